"""One registration for a department: making it, and the courses that its launches make, copy and open."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest import mock

import pytest
from classroom import PLAIN, Classroom, filled, run, sides_in
from launching import CROSS_SITE, TEACHER, add_link, begin, form_on, launch, press, set_up, student
from lms import CLAIM, REGISTRATION_TOKEN, Platform

from workings.integrations import outbox_sender

COLLEAGUE = {"user": "t2", "role": "instructor", "name": "Simulated Colleague"}


@contextmanager
def running(lms):
    try:
        yield lms
    finally:
        lms.stop()


def invitation(served, lms):
    """The administrator's page about the platform, and the one-time address on it."""
    page = served.admin.do("/staff/platforms", address=lms.url).raise_for_status()
    return page, re.search('id="invitation">([^<]*)', page.text)[1]


def register(browser, lms, address, **changes):
    sent = {"openid_configuration": f"{lms.url}/configuration", "registration_token": REGISTRATION_TOKEN}
    return browser.post(address, data=sent | changes)


@pytest.fixture(scope="module")
def department(serving_department, tmp_path_factory):
    """Registered once. Each test has courses of its own in it."""
    with (
        mock.patch.object(outbox_sender, "REST_SECONDS", 0.02),
        serving_department(tmp_path_factory.mktemp("department"), prefix="/maths") as served,
        running(Platform()) as lms,
    ):
        assert "is registered" in register(served.web, lms, invitation(served, lms)[1]).text
        yield served, lms


def enrol(folder, *numbers):
    rows = [f"00{each},Simulated 00{each},simulated00{each}@example.edu" for each in numbers]
    (roster := folder / "roster.csv").write_text("\n".join(["id,name,email", *rows]))
    run("enrol", folder, "--roster", roster)


def make(served, lms, context, *assignments):
    """By a first launch. Returns its folder, with student 001 and a rectangle in each assignment."""
    lms.course, folder = context, served.folder / f"simulated-{context}"
    made = press(served.web, launch(lms, served.web, link=99, **TEACHER), -2, zone="Europe/London")
    assert "Your course has been made" in made.text and "Nobody is enrolled" in made.text
    (folder / "problems" / "shapes").mkdir()
    (folder / "problems" / "shapes" / "shapes-01.yaml").write_text(PLAIN)
    enrol(folder, 1)
    for each in assignments:
        run("generate", folder, "-a", each, "--set", "shapes")
    return folder


def hand_in(served, lms, folder, link, name="hw", is_half_right=True):
    """Student 001 opens the link, and gets the area right. Each of the two parts is worth 1."""
    home = launch(lms, served.web, link=link, **student(1)).raise_for_status()
    assert home.url.path.startswith(f"/maths/{folder.name}/s/")
    [(width, height)] = sides_in(served.web.read(f"{home.url}/answer"))
    answers = {"q1_area": width * height, "q1_half": width * height / 2 if is_half_right else 1}
    notebook = filled(folder / name / "handouts" / "001.ipynb", answers)
    served.web.upload(str(home.url), json.dumps(notebook)).raise_for_status()


def test_one_registration_returns_two_courses_scores_with_a_column_locked(department, eventually):
    served, lms = department
    grades, stats = lms.gradebook.grades, make(served, lms, "stats", "hw", "quiz")
    locked, quiz = add_link(lms, served.web, "hw"), add_link(lms, served.web, "quiz")
    lms.gradebook.locked.add(locked)
    hand_in(served, lms, stats, locked)
    eventually(lambda: any(each["column"] == locked for each in lms.gradebook.calls))
    hand_in(served, lms, stats, quiz, "quiz")
    # Canvas makes a deployment for each course that adds the tool.
    with mock.patch.object(lms.consumer, "deployment_id", "deployment-2"):
        logic = make(served, lms, "logic", "hw")
        other = add_link(lms, served.web, "hw")
        hand_in(served, lms, logic, other, is_half_right=False)
    eventually(lambda: {(quiz, "u1"), (other, "u1")} <= grades.keys())
    assert [grades.get((each, "u1")) for each in (locked, quiz, other)] == [None, 100, 50]
    lms.course, teacher = "stats", served.caller(stats.name)
    [teacher.csrf] = set(teacher.fields(press(teacher, launch(lms, teacher, link=quiz, **TEACHER)), "csrf"))
    assert "answered 500" in teacher.read("/staff/outbox")
    assert teacher.get(f"{served.url}/{logic.name}/staff").url.path == f"/maths/{logic.name}/login"
    lms.gradebook.locked.clear()
    teacher.do("/staff/outbox/retry")
    assert eventually(lambda: grades.get((locked, "u1"))) == 100
    assert lms.requests.count("/registrations") == 1


def test_next_term_is_a_copy_whose_links_and_scores_are_its_own(department, eventually):
    served, lms = department
    old = make(served, lms, "spring", "hw")
    old_link = add_link(lms, served.web, "hw")
    run("assignment", "rename", old, "-a", "hw", "--to", "first")
    served.admin.do(f"/staff/courses/{old.name}/archive").raise_for_status()
    assert launch(lms, served.web, link=old_link, **student(1)).status_code == 410
    lms.course, link = "autumn", lms.copy_link(old_link)
    early = launch(lms, served.web, link=link, **student(1))
    assert (early.status_code, "has not set up" in early.text) == (403, True)
    stranger = launch(lms, served.web, link=link, **COLLEAGUE)
    assert old.name not in stranger.text
    assert "not an instructor of that course" in press(served.web, stranger, copy=old.name).text
    history = {f"{CLAIM}custom": {"workings_assignment": "hw", "workings_history": "spring,winter"}}
    offer = launch(lms, served.web, history, link=link, **TEACHER)
    assert served.web.fields(offer, "copy")[0] == old.name
    assert "Copy it instead" in press(served.web, offer, connect=old.name).text
    assert "has been copied" in press(served.web, offer, copy=old.name).text
    assert "not found on the roster" in launch(lms, served.web, link=link, **student(1)).text
    enrol(new := served.folder / "simulated-autumn", 1)
    assert "no sheet for 1 student" in launch(lms, served.web, link=link, **TEACHER).text
    run("generate", new, "-a", "first")
    hand_in(served, lms, new, link, "first")
    assert eventually(lambda: lms.gradebook.grades.get((link, "u1"))) == 100
    assert not any(each["column"] == old_link for each in lms.gradebook.calls)


def test_double_clicks_and_two_instructors_make_one_course(department):
    served, lms = department
    lms.course, before = "rush", set(served.department.names())
    offers = [launch(lms, served.web, link=99, **each) for each in (TEACHER, COLLEAGUE)]
    assert "Nothing was done. The time zone" in press(served.web, offers[0], -2, zone="Nowhere").text
    with ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(lambda offer: press(served.web, offer, -2).text, offers * 2))
    assert sorted("set up already" in each for each in pages) == [False, True, True, True]
    assert all("an instructor. " in served.web.words(mock.Mock(text=each)) for each in pages)
    assert set(served.department.names()) - before == {"simulated-rush"}
    action, hidden = form_on(offers[0], -2)
    forged = hidden["launch"].replace("rush", "other")
    assert "out of date" in served.web.post(action, data={"launch": forged}).text


def test_a_course_with_a_password_is_connected_and_disconnected(department):
    served, lms = department
    run("init", served.folder / "mine")
    lms.course, owner = "own", served.instructor("mine")
    assert re.search(f"has already registered [^,]*{lms.url}", owner.read("/staff/platform"))
    offer = launch(lms, served.web, link=99, **COLLEAGUE)
    typed = {"address": f"{served.url}/mine/staff", "name": "Simulated Instructor", "connect": ""}
    for wrong in ({"password": "a wrong password"}, {"address": "../mine", "password": "simulated password"}):
        assert "do not match" in press(served.web, offer, -1, **typed | wrong).text
    assert "now connected" in press(served.web, offer, -1, **typed, password="simulated password").text
    assert "Connected to Simulated own" in owner.read("/staff/platform")
    # Only the department can hand a launch over, and its launches pass at no course's own addresses.
    assert owner.get("/lti/arrival").status_code == 404
    assert (
        owner.post("/lti/launch", data=begin(lms, owner, **COLLEAGUE), headers=CROSS_SITE).status_code == 404
    )
    owner.do("/staff/platform/remove").raise_for_status()
    assert "has not set up" in launch(lms, served.web, link=99, **student(1)).text
    assert "now connected" in press(owner, launch(lms, owner, link=99, **COLLEAGUE), connect="mine").text


def test_a_course_is_told_that_its_administrator_has_yet_to_register(serving_department, tmp_path):
    run("init", tmp_path / "mine")
    with serving_department(tmp_path) as served:
        served.admin.do("/staff/platforms", address="https://lms.example.edu").raise_for_status()
        told = served.instructor("mine").read("/staff/platform")
        assert "has not done so yet" in told and "lms.example.edu" not in told


def test_only_the_administrators_address_registers_and_only_its_platform_is_called(department):
    served, registered = department
    with running(Platform()) as lms:
        page, address = invitation(served, lms)
        assert invitation(served, lms)[1] == address
        assert served.web.post(page.url, data=lms.registration).status_code == 403
        assert register(served.web, lms, f"{address}0").status_code == 404
        shown = served.web.get(address, params={"openid_configuration": f"{lms.url}/configuration"})
        assert f"frame-ancestors {lms.url};" in shown.headers["content-security-policy"]
        assert not lms.requests
        heard = len(registered.requests)
        assert "Nothing was registered" in register(served.web, registered, address).text
        for name in ("issuer", "registration_endpoint", "jwks_uri"):
            with mock.patch.dict(lms.configuration, {name: "" if name == "jwks_uri" else registered.url}):
                assert "Nothing was registered" in register(served.web, lms, address).text
        assert len(registered.requests) == heard and "/registrations" not in lms.requests
        assert "answered 401" in register(served.web, lms, address, registration_token="old").text
        assert all("is registered" in register(served.web, lms, address).text for _ in range(2))
        assert lms.requests.count("/registrations") == 2
        assert register(served.web, lms, address, registration_token="another").status_code == 404
        # The other platform's course of the same id, and its user of the same id, are nothing to this one.
        make(served, registered, "twin")
        lms.course = "twin"
        offer = launch(lms, served.web, **TEACHER)
        assert "Make the course" in offer.text and "simulated-twin" not in offer.text
        elsewhere = registered.consumer.launch_url.replace("launch", "setup")
        assert "out of date" in served.web.post(elsewhere, data=form_on(offer)[1]).text
        served.admin.do(f"{page.url}/remove").raise_for_status()
        assert served.web.get(lms.click(**TEACHER)).status_code == 404


def test_a_platform_is_registered_by_hand_with_a_pasted_key(department):
    served, _ = department
    with running(Platform()) as lms:
        page, address = invitation(served, lms)
        launch_url, login_url, _ = re.findall(r"<code>([^<]*)", page.text)
        lms.add_tool(login_url, launch_url, public_key=re.search(r"-----BEGIN PUBLIC[^<]*", page.text)[0])
        typed = lms.registration | {"deployment_id": "deployment-0, deployment-1"}
        assert "Client ID" in served.admin.do(str(page.url), **typed | {"client_id": ""}).text
        served.admin.do(str(page.url), **typed).raise_for_status()
        assert served.web.get(address).status_code == 404
        make(served, lms, "manual", "hw")
        assert lms.links[add_link(lms, served.web, "hw")]["url"] == launch_url
        assert "not recognised" in launch(lms, served.web, {f"{CLAIM}deployment_id": "x"}, **TEACHER).text


def test_a_course_that_moves_in_keeps_its_own_registration(serving, serving_department, eventually, tmp_path):
    room = Classroom(tmp_path, problem=PLAIN)
    with serving(room) as alone, running(Platform(alone.url)) as lms:
        set_up(alone, lms)
    lms.start()
    with running(lms), serving_department(tmp_path, port=int(alone.url.rpartition(":")[2])) as served:
        served.department.root_course = "course"
        home = served.web.get(lms.click(**student(1)))
        home = press(served.web, home, **dict(re.findall(r'name="(\w+)" value="([^"]*)"', home.text)))
        assert home.url.path.startswith("/course/s/")
        served.web.upload(str(home.url), room.work("001")).raise_for_status()
        assert eventually(lambda: lms.gradebook.grades) == {(0, "u1"): 100}
