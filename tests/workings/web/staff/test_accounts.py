import re

import pytest
from page_forms import agree, form, press, undo

from workings.course.accounts.staff import Member, Role

PEOPLE, PASSWORD, OTHER = "/staff/people", "simulated password", "Simulated Colleague"


def link_in(page):
    return re.search(r"/join/\w+", page.text)[0]


def signs_in(served, name, password=PASSWORD):
    return served.caller().post("/login", data={"name": name, "password": password}).status_code == 200


@pytest.fixture
def colleague(served):
    return served.caller().join(served.invitation(OTHER, Role.INSTRUCTOR))


def test_a_reset_keeps_the_role_and_the_account_and_its_link_survives_a_reload(served, colleague):
    boss, staff = served.instructor, served.site.services.staff
    invite = form(boss, PEOPLE, "Invite")
    page = invite.send(name=OTHER.lower(), role="TA")
    link = link_in(page)
    again = [invite.send(name=OTHER.lower(), role="TA"), boss.get(page.url), boss.do(PEOPLE, name=OTHER)]
    assert {link_in(each) for each in again} == {link}
    late = form(boss, PEOPLE, "Withdraw the link")
    press(boss, PEOPLE, "Withdraw the link")
    assert served.web.get(link).status_code == 404 and signs_in(served, OTHER)
    boss.do(PEOPLE, name=OTHER)
    boss.do(f"{PEOPLE}/withdraw", name=OTHER)
    assert signs_in(served, OTHER) and "/join/" not in boss.get(PEOPLE).text

    served.caller().post(
        link_in(press(boss, PEOPLE, "Reset the password")), data={"password": "a newer password"}
    )
    late.send()
    assert staff.member(OTHER) == Member(OTHER, Role.INSTRUCTOR)
    assert signs_in(served, OTHER, "a newer password") and not signs_in(served, OTHER)
    assert f"{OTHER} set a new password" in boss.read("/staff/history")
    assert "/join/" not in invite.send(name=OTHER.lower(), role="TA").text
    journal = served.course.gradebook.sql("SELECT body FROM journal UNION SELECT record FROM actions")
    assert "argon2" not in str(journal)


def test_a_change_of_role_and_a_removal_are_undone(served, colleague):
    boss = served.instructor
    demoted = agree(boss, press(boss, PEOPLE, "Make TA"))
    assert f"Role of {OTHER} changed from instructor to TA" in demoted.text
    assert colleague.get(PEOPLE).status_code == 403
    assert colleague.do(form(boss, demoted, "Undo").action).status_code == 403
    restored = undo(boss, demoted)
    assert colleague.get(PEOPLE).status_code == 200
    # That would demote them again, and nobody changes their own role.
    assert colleague.do(form(boss, restored, "Undo").action).status_code == 403

    removed = agree(boss, press(boss, PEOPLE, "Remove"))
    assert colleague.get("/staff").url.path == "/login" and not signs_in(served, OTHER)
    assert f"{OTHER} is back on the staff, as instructor" in undo(boss, removed).text
    assert signs_in(served, OTHER)

    agree(boss, press(boss, PEOPLE, "Remove"))
    colleague.join(link_in(press(boss, PEOPLE, "Invite", name=OTHER, role="TA")))
    assert served.site.services.staff.member(OTHER).role is Role.TA


def test_staff_change_their_own_password(served):
    ta, elsewhere, new = served.ta, served.caller(), "a newer password"
    elsewhere.post("/login", data={"name": "Simulated TA", "password": PASSWORD})
    change = form(ta, "/staff/account", "Change the password")
    assert "not your present" in change.send(old_password="a guess", password=new, password_again=new).text
    assert "twice alike" in change.send(old_password=PASSWORD, password=new, password_again="x").text
    for _ in range(2):
        done = change.send(old_password=PASSWORD, password=new, password_again=new)
        assert "Simulated TA set a new password" in done.text and "Undo" not in done.text
    other = dict.fromkeys(("password", "password_again"), "a third password")
    assert change.send(old_password=PASSWORD, **other).status_code == 400
    assert signs_in(served, "Simulated TA", new) and not signs_in(served, "Simulated TA")
    assert elsewhere.get("/staff").url.path == "/login"


def test_a_second_click_on_join_signs_in_too(served):
    link, typed = served.invitation(OTHER), {"name": OTHER, "password": PASSWORD}
    assert [served.caller().post(link, data=typed).url.path for _ in range(2)] == ["/staff", "/staff"]
    assert served.caller().post(link, data=typed | {"password": "another password"}).status_code == 404


def test_signing_in_returns_to_the_page_asked_for_and_to_no_other_site(served):
    assert served.ta.csrf
    caller, wanted, typed = served.caller(), "/staff/a/hw/work?student=002", {"name": "Simulated TA"}
    refused = press(caller, wanted, "Sign in", **typed, password="a wrong guess")
    assert press(caller, refused, "Sign in", password=PASSWORD).url.raw_path.decode() == wanted
    for target in (
        "//elsewhere.invalid",
        "https://elsewhere.invalid/staff",
        "/staff\\x",
        "/staffs",
        "/staff\n:",
    ):
        sent = typed | {"password": PASSWORD, "next": target}
        assert caller.post("/login", data=sent, follow_redirects=False).headers["location"] == "/staff"
