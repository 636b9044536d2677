"""Registering a platform, and whom its launches and its roster let in."""

import html
import re
import time
from urllib.parse import parse_qsl, urlsplit

import pytest
from classroom import run
from launching import CROSS_SITE, NO_PROSE, begin, last, launch, student
from lms import CLAIM, ROLE

from workings.integrations import lti_handshake


def test_the_roster_is_previewed_enrolled_and_undone(linked, eventually):
    served, lms = linked
    book, teacher = served.course.gradebook, served.instructor

    def member(user, email, role="Learner", **more):
        return {
            "user_id": user,
            "name": f"Simulated {user}",
            "email": email,
            "roles": [f"{ROLE}#{role}"],
            **more,
        }

    lms.members = [
        member("t1", "teacher@example.edu", "Instructor"),
        member("u1", "Simulated001@example.edu"),
        member("new", None, lis_person_sourcedid="900"),
        member("gone", "gone@example.edu", status="Inactive"),
        member("mixed", "simulated002@example.edu", lis_person_sourcedid="003"),
    ]
    served.upload("001", **NO_PROSE)
    before = book.students()
    preview = teacher.do("/staff/platform/roster", preview="yes")
    assert "Left out Simulated mixed" in teacher.until(preview.url.path, "would change").text
    assert book.students() == before
    teacher.until(teacher.do("/staff/platform/roster").url.path, "Enrolled")
    assert list(book.students()) == [*before, "900"]
    # 001 has never launched, and is known now.
    eventually(lambda: last(lms, "u1") == ("FullyGraded", 2))
    assert "no sheet" in launch(lms, served.web, user="new").text
    run("undo", served.room.course, book.staff_actions()[0].id, "--why", "Too early")
    assert book.students() == before


def test_a_launch_is_never_matched_by_a_guess(connected):
    served, lms = connected
    launch(lms, served.web, **student(1)).raise_for_status()
    number = {f"{CLAIM}lis": {"person_sourcedid": "003"}}
    for claims, who in [
        (None, {"user": "same name", "name": "Simulated 004"}),
        (None, {"user": "taken email", "email": "simulated001@example.edu"}),
        (number, {"user": "two students", "email": "simulated004@example.edu"}),
        (number, {"user": "equal by chance", "name": "Simulated Stranger"}),
    ]:
        refused = launch(lms, served.web, claims, **who)
        assert (refused.status_code, "not found on the roster" in refused.text) == (403, True), who
    assert launch(lms, served.web, number, user="u3", name="Simulated 003").url.path == served.link("003")
    caller = served.web.fields(served.instructor.get("/staff/platform"), "caller")[-1]
    served.instructor.do("/staff/platform/match", caller=caller, student="004").raise_for_status()
    assert launch(lms, served.web, user="same name").url.path == served.link("004")
    # The platform's id outlasts a change of email.
    assert launch(lms, served.web, user="u1", email="simulated002@example.edu").url.path == served.link("001")
    run("drop", served.room.course, "--student", "004", "--why", "Left")
    assert launch(lms, served.web, user="same name").status_code == 403


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"aud": "client-2"}, "not registered"),
        ({"aud": ["client-1", "client-2"]}, "another tool"),
        ({"azp": "client-2"}, "another tool"),
        ({"aud": []}, "could not be read"),
        ({"iss": "https://elsewhere.invalid"}, "not found"),
        ({f"{CLAIM}deployment_id": "deployment-2"}, "not recognised"),
        ({f"{CLAIM}context": {"id": "course-2"}}, "not connected"),
        ({f"{CLAIM}context": None}, "of a course"),
        ({"exp": int(time.time()) - 5}, "expired"),
        ({"exp": None}, "missing"),
        ({"nonce": "another"}, "another request"),
        ({"sub": None}, "Must have a user"),
        ({f"{CLAIM}roles": [f"{ROLE}#Mentor"]}, "does not list you"),
        (
            {f"{CLAIM}roles": [ROLE.replace("membership", "institution/person#Instructor")]},
            "does not list you",
        ),
    ],
)
def test_a_wrong_claim_is_refused(connected, claims, cause):
    served, lms = connected
    refused = launch(lms, served.web, claims, **student(1))
    assert refused.status_code in (400, 403) and cause in refused.text


def test_a_launch_works_once_in_time_and_in_its_own_browser(connected, monkeypatch):
    served, lms = connected
    browser, victim = served.caller(), served.caller()
    assert launch(lms, browser, {"iat": int(time.time()) + 30}, **student(1)).url.path == served.link("001")
    assert "Signature verification failed" in launch(lms, browser, {}, signer="forger", **student(1)).text
    browser.cookies.clear()
    form = begin(lms, browser, **student(1))
    [(name, proof)] = browser.cookies.items()
    # Another site knows the proof of a launch that it began, but cannot make a victim's browser give it.
    assert (
        victim.post("/lti/launch", data=form | {"proof": proof}, headers=CROSS_SITE).url.path == "/lti/launch"
    )
    assert victim.post("/lti/resume", data=form | {"proof": proof}, headers=CROSS_SITE).status_code == 403
    assert "did not begin in this browser" in victim.post("/lti/resume", data=form).text
    assert browser.post("/lti/launch", data=form).url.path == served.link("001")
    assert (
        "used already" in browser.post("/lti/launch", data=form, headers={"Cookie": f"{name}={proof}"}).text
    )
    monkeypatch.setattr(lti_handshake, "SECONDS", -1)
    stale = browser.get(lms.click(**student(1)), headers={"Sec-Fetch-Dest": "iframe"}).text
    proof, onward = (
        html.unescape(re.search(f'data-{name}="([^"]*)', stale)[1]) for name in ("proof", "onward")
    )
    form = lms.answer(dict(parse_qsl(urlsplit(onward).query)))
    assert "has expired" in browser.post("/lti/resume", data=form | {"proof": proof}).text


def test_roles_give_accounts_of_their_own(connected):
    served, lms = connected

    def enter(roles, **who):
        browser = served.caller()
        page = launch(lms, browser, {f"{CLAIM}roles": roles}, **who)
        for ticket in browser.fields(page, "ticket"):
            assert served.caller().post("/lti/staff", data={"ticket": f"{ticket} x"}).status_code == 400
            browser.post("/lti/staff", data={"ticket": ticket}).raise_for_status()
            assert "used already" in served.caller().post("/lti/staff", data={"ticket": ticket}).text
        return browser.get("/staff/people", follow_redirects=False).status_code

    teacher, assistant = (
        [f"{ROLE}#Instructor"],
        [f"{ROLE}#Instructor", f"{ROLE}/Instructor#TeachingAssistant"],
    )
    namesake = {"user": "a1", "name": "Simulated Instructor"}
    assert enter(assistant, **namesake) == 403
    assert (
        "Only an instructor"
        in launch(lms, served.web, {f"{CLAIM}roles": assistant}, choosing=True, **namesake).text
    )
    assert "Only an instructor" in launch(lms, served.web, choosing=True, **student(1)).text
    assert enter(teacher, **namesake) == 200
    served.instructor.do("/staff/people/role", name="Simulated Instructor (2)", role="TA").raise_for_status()
    assert enter(teacher, **namesake) == 403
    served.instructor.do("/staff/people/remove", name="Simulated Instructor (2)").raise_for_status()
    assert enter(teacher, **namesake) == enter(assistant, **namesake) == 303
    assert enter([*assistant, f"{ROLE}#Learner"], **student(1)) == 303


def test_a_slip_in_the_registration_is_named_and_nothing_typed_is_lost(served):
    typed = {
        "kind": "moodle",
        "site": "https://moodle.example.edu/learn/",
        "client_id": "c",
        "deployment_id": "1",
    }
    for site in ("moodle.example.edu", "http://moodle.example.edu", "https://a.edu; script-src *"):
        page = served.instructor.do("/staff/platform", **typed | {"site": site})
        assert "web address”" in page.text and served.web.fields(page, "client_id") == ["c"]
    page = served.instructor.do("/staff/platform", **typed)
    assert served.web.fields(page, "site") == ["https://moodle.example.edu"]
    assert served.web.fields(page, "issuer") == ["https://moodle.example.edu/learn"]
    assert served.web.fields(page, "token_url") == ["https://moodle.example.edu/learn/mod/lti/token.php"]
