"""What release 0.2 stored must open whole in every later release. Never remake this fixture.

It is a backup of a used course. Its people are simulated, and its secret, key and password guard nothing.
001 to 003 are in section A, and 004 and 005 in B. 006 handed in hw1, and was dropped.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from unittest.mock import Mock

import pytest
from classroom import run
from releases import Release, client_for, history, scores, words

from workings import api
from workings.course.accounts import staff
from workings.store.course import Course

RELEASE = Release("0.2")
FIXTURE, TOKENS, link, log_in = RELEASE.folder, RELEASE.tokens, RELEASE.link, RELEASE.log_in

# The score, and the points that are pending, from what each student did.
GRADES = {
    # 4 automatic points and 2 of prose. A wrong key for one part was put right by a regrade.
    "hw1": {
        # A slip, and then all right at a second attempt.
        "001": (6, 0),
        # One item of the rubric, and two days late at 10% a day.
        "002": (4, 0),
        # Added the sides, and was given half of that mark on appeal. One item of the rubric.
        "003": (4.5, 0),
        # In time by section B's deadline. Nobody has marked the prose.
        "004": (4, 2),
        "005": (None, 0),
    },
    # 15 kinds of answer, and one problem of a pool. The best attempt counts.
    "quiz": {
        "001": (16, 0),
        # Two wrong answers in the page, and then four.
        "002": (14, 0),
        # New numbers, and a draft.
        "003": (None, 0),
        # An unreadable file, and a mark for the whole.
        "004": (12, 0),
        # Excused.
        "005": (None, 0),
    },
    # A softmax of 4 points, and three problems of two steps. It was renamed, and its marks are held.
    "drill": {
        "001": (10, 0),
        # Both began all three from one wrong number. Only 003 has been granted the follow-through.
        "002": (4, 3),
        "003": (7, 0),
        # One slip, in the attempt that staff chose. A later one is all right.
        "004": (9, 0),
        "005": (None, 0),
    },
}
# hw1 has weight 2, and the assignment that helps least is dropped.
TOTALS = {"001": 100, "002": (2 * 400 / 6 + 87.5) / 3, "003": 75, "004": (75 + 90) / 2, "005": 0}


@pytest.fixture
def course(tmp_path):
    return RELEASE.copy_to(tmp_path)


@pytest.fixture
def web(course):
    with client_for(course) as client:
        yield client


@pytest.mark.parametrize("name", GRADES)
def test_the_grades_are_what_each_student_earned(course, name):
    assert scores(course, name) == GRADES[name]


def test_the_totals_are_the_same_here_and_in_a_backup(course, tmp_path):
    run("backup", course, "--out", tmp_path / "backup.zip")
    shutil.unpack_archive(tmp_path / "backup.zip", tmp_path / "restored")
    for folder in (course, tmp_path / "restored"):
        totals = {each["id"]: each["percent"] for each in run("totals", folder, "--json").lines}
        assert totals == pytest.approx(TOTALS, abs=0.01)


def test_the_history_shows_what_was_undone(course):
    [excusal] = [each for each in history(course) if each["undone_by"]]
    assert (excusal["who"], excusal["why"]) == ("Simulated Instructor", "Ill.")


def test_old_actions_can_be_undone(course):
    actions = {each["why"]: each["id"] for each in history(course)}
    for why in ("Left the course.", "The method was right on paper.", "B meets on Fridays."):
        api.open_course(course).undo(actions[why])
    # 004 is now three days late.
    assert scores(course, "hw1") == GRADES["hw1"] | {"003": (4, 0), "004": (2.8, 2), "006": (4, 2)}
    api.open_course(course).undo(actions["It was only a trial."])
    assert list(scores(course, "scratch")) == ["001", "002", "003", "004", "005", "006"]


def test_a_handout_and_a_marks_sheet_that_were_out_can_still_come_in(course):
    # All right, on the last day of an extension. The sheet gives 004 both points of prose.
    run("grade", course, FIXTURE / "unsubmitted.ipynb", "-a", "hw1", "--submitted-at", "2025-03-14 12:00")
    run("marks", "import", course, FIXTURE / "marks.csv", "-a", "hw1")
    assert scores(course, "hw1") == GRADES["hw1"] | {"004": (6, 0), "005": (4, 2)}


def test_a_handout_is_written_again_from_the_gradebooks_own_copy(course):
    shutil.rmtree(course / "problems" / "lab")
    run("generate", course, "-a", "hw1")
    issued = re.compile(r"WK-[-0-9A-Z]+|rectangle is \d+ by \d+|girths of [\d, ]+|svg\+xml;base64,[\w+/]+")
    old, new = (
        set(issued.findall(path.read_text(encoding="utf-8")))
        for path in (FIXTURE / "unsubmitted.ipynb", course / "hw1" / "handouts" / "005.ipynb")
    )
    assert len(old) == 4
    assert new == old


def test_a_saved_assignment_can_be_set_again(course):
    run("generate", course, "--from", FIXTURE / "quiz.yaml", "-a", "again")
    assert [each["max_score"] for each in api.open_course(course).grades("again")] == [16] * 5


def test_the_practice_notebook_still_checks(course):
    # The function is left blank, and the softmax skips the temperature.
    lines = run("check", FIXTURE / "practice.ipynb", "--course", course, "--json").lines
    assert [(each["problem"], each["score"]) for each in lines] == [("lab-03", 14), ("temperature-05", 3)]


def test_students_links_open_what_they_did(web):
    for student in TOTALS:
        for name in ("course", "hw1", "quiz"):
            assert f"Simulated {student}" in words(web.get(link(name, student)))
    assert web.get(f"/s/{TOKENS['revoked']}").status_code == 404
    assert "You have half the mark." in words(web.get(link("hw1", "003")))
    assert "And the columns?" in words(web.get(f"{link('hw1', '002')}/attempts/1"))
    assert "You count the rows." in web.get(f"{link('hw1', '002')}/attempts/1/file").text
    assert "drill (not released)" in words(web.get(link("course", "001")))
    assert "One of each kind" in words(web.get(f"{link('course', '001')}/practice"))


def test_a_draft_can_still_be_submitted(web, course):
    home = link("quiz", "003")
    assert "3 attempts left" in words(web.get(home))
    [version] = re.findall('name="version" value="([^"]*)"', web.get(f"{home}/submit").text)
    web.post(f"{home}/submit", data={"version": version}).raise_for_status()
    # It held four answers, all right.
    assert scores(course, "quiz")["003"] == (4, 0)


def test_staff_sign_in_with_their_passwords_and_roles(web):
    assert web.post("/login", data={"name": "Simulated TA", "password": "another"}).status_code == 403
    log_in(web, "Simulated TA").raise_for_status()
    assert "Is it not a hyperbola?" in words(web.get("/staff/a/quiz/work?student=002"))
    assert web.get("/staff/people").status_code == 403
    web.cookies.clear()
    log_in(web, "Simulated Instructor").raise_for_status()
    # The platform called them an instructor, and that was changed here.
    assert "Simulated Teacher TA" in words(web.get("/staff/people"))


def test_an_invitation_works_until_it_expires(web, course, monkeypatch):
    frozen_at = datetime.fromisoformat(history(course)[-1]["when"]).timestamp()
    for days, status in ((6, 200), (8, 404)):
        monkeypatch.setattr(staff, "time", Mock(**{"time.return_value": frozen_at + days * 86400}))
        assert web.get(f"/join/{TOKENS['invitation']}").status_code == status


def test_the_platform_and_the_outbox_are_kept_and_nothing_is_sent(web):
    log_in(web, "Simulated Instructor").raise_for_status()
    platform, outbox = (words(web.get(f"/staff/{each}")) for each in ("platform", "outbox"))
    assert "Simulated course-1" in platform
    assert "Simulated Stranger" in platform
    assert [each["kid"] for each in web.get("/lti/keys").json()["keys"]] == [TOKENS["key id"]]
    assert "Nothing is being sent" in outbox
    # Two scores went. Of five links and a reply, one link was put off and one refused.
    assert re.search(r"Scores 2 0 0 Email\D+4 1 1", outbox)


def test_no_score_that_would_clear_a_grade_is_left_to_be_sent(course):
    rows = {
        "003": ('{"gradingProgress": "Pending"}', "waiting", "", "dropped"),
        "004": ('{"gradingProgress": "Failed"}', "refused", "still unpublished", "dropped"),
        "005": ('{"scoreGiven": 1}', "refused", "still unpublished", "waiting"),
        "006": ('{"scoreGiven": 1}', "refused", "not a student", "refused"),
    }
    with closing(sqlite3.connect(course / "gradebook.sqlite")) as db, db:
        for student, (*row, _) in rows.items():
            db.execute(
                "INSERT INTO outbox (student, body, state, fault, channel, subject) "
                "VALUES (?, ?, ?, ?, 'score', 'a')",
                (student, *row),
            )
    with Course(course) as opened:
        sql = opened.gradebook.sql
        assert dict(sql("SELECT student, state FROM outbox WHERE subject = 'a'")) == {
            student: row[-1] for student, row in rows.items()
        }
        delivered = sql(
            "SELECT delivered FROM outbox WHERE channel = 'score' AND delivered != '' ORDER BY id"
        )
        assert [json.loads(each)["scoreGiven"] for (each,) in delivered] == [6, 4]
