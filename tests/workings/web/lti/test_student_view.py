"""Canvas's Test Student gets a sheet that works as a student's does, and counts nowhere."""

import re
import sqlite3
from contextlib import closing

import pytest
from classroom import run, sides_in
from isolation import require_isolation
from launching import launch
from lms import CLAIM, ROLE
from page_forms import press

from workings.errors import WorkingsError
from workings.integrations import lti_users
from workings.integrations.lti_connection import connected as connection_of
from workings.platforms.lti.messages import Person

ROLES = [f"{ROLE}#Learner", "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"]


def enter(connected, user, assignment="hw"):
    served, lms = connected
    claims = {f"{CLAIM}roles": ROLES, f"{CLAIM}custom": {"workings_assignment": assignment}}
    # Not even a student's email may lead to their sheet.
    return launch(lms, served.web, claims, user=user, email="simulated001@example.edu").url.path


def submit(web, link, **answers):
    web.post(f"{link}/answer", data=answers | {"sheet": web.fields(web.get(f"{link}/answer"), "sheet")[0]})
    return web.words(press(web, web.get(f"{link}/submit"), "Submit"))


def stored(served):
    with closing(sqlite3.connect(served.course.gradebook.database.path)) as db:
        # These two move with every launch, and as the server follows the journal.
        return [each for each in db.iterdump() if not re.search("lti_nonces|lti_columns", each)]


def test_it_is_marked_and_leaves_nothing_in_the_gradebook(connected):
    served, web = connected[0], connected[0].web
    before, link = stored(served), enter(connected, "test-1")
    [(width, height)] = sides_in(web.read(f"{link}/answer"))
    assert (width, height) not in [served.room.sides(f"00{each}") for each in range(1, 6)]
    feedback = submit(web, link, q1_area=width + height, q1_half=(width + height) / 2, q1_explain="Rows.")
    assert all(each in feedback for each in ("Student View", "You added the sides.", "1 of 4 points"))
    web.post(f"{link}/regrade", data={"part": "1.1", "reason": "Look again."}).raise_for_status()
    web.get(f"{link}/practice/statistics-01?seed=1").raise_for_status()
    assert sides_in(web.get(f"{link}/notebook").text) == [(width, height)]
    assert enter(connected, "test-1") == link and "1 of 4 points" in web.read(f"{link}/attempts/1")
    assert web.get(f"{enter(connected, 'reset')}/attempts/1").status_code == 404
    assert stored(served) == before
    assert "Student View" not in web.read(served.link("001"))


def test_it_follows_the_settings_and_starts_over_with_new_problems(connected):
    room, web, link = connected[0].room, connected[0].web, enter(connected, "test-2")
    submit(web, link, q1_area=1, q1_half=1, q1_explain="Rows.")
    assert web.get(f"{link}/solutions").status_code == 400
    room.do("settings", "--feedback", "solutions")
    assert "Every row holds" in web.read(f"{link}/solutions") and web.get(f"{link}/attempts/1").is_success
    room.do("settings", "--feedback", "hints")
    room.add_problem(2)
    room.do("assignment change", "--set", "shapes", "--why", "One more")
    assert len(sides_in(web.read(f"{link}/answer"))) == 2 and web.get(f"{link}/attempts/1").status_code == 404
    assert "hw" in web.read(enter(connected, "test-2", assignment=""))


def test_its_code_is_run_beside_a_students_attempt_of_the_same_number(connected):
    require_isolation()
    served, web = connected[0], connected[0].web
    served.room.set_second("--problem", "programming-01")
    links = [enter(connected, "test-3", "hw2"), served.link("002", "hw2")]
    for link in links:
        box = (
            web.get(f"{link}/answer").text.partition("<textarea")[2].partition('name="')[2].partition('"')[0]
        )
        submit(web, link, **{box: "def standard_error(s, n): return s / n ** 0.5"})
        web.until(f"{link}/attempts/1", "Correct")


def test_it_can_start_a_timed_quiz_and_take_a_try_at_mastery(connected):
    served, web = connected[0], connected[0].web
    for name, *options in [("quiz", "--time-limit", 10), ("drill", "--mode", "mastery")]:
        run("generate", served.room.course, "-a", name, "--problem", "shapes-01", *options)
    quiz, drill = (enter(connected, "test-4", name) for name in ("quiz", "drill"))
    assert not sides_in(web.read(f"{quiz}/answer")) and sides_in(web.post(f"{quiz}/start").text)
    page = web.get(f"{drill}/problems/1")
    assert "Worked solution" in press(web, page, "Check", q1_area=1, q1_half=1, q1_explain="Rows.").text
    assert sides_in(web.read(f"{drill}/problems/1")) not in ([], sides_in(page.text))


def test_it_is_never_enrolled_from_the_platforms_list(connected):
    with pytest.raises(WorkingsError, match=r"Left out Test Student .* test student"):
        listed = [Person(user="test-1", name="Test Student", roles=ROLES)]
        lti_users.roster_of(connection_of(connected[0].course.gradebook), listed)
