"""A course that release 0.1 made and used. Never remake this fixture. Its students are simulated.

In `hw`, 001 was given 0.5 for a wrong area and then corrected it; 002 was late as the clocks changed, and has
appealed twice; 003 has new numbers and a draft; 004 uploaded after the last report; 005 is excused.
`quiz` and `quiz2` have other rosters: Six gains a SIS id between them, and Seven has the id of hw's 001.
"""

import csv
import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from classroom import run

from workings.autograder.otter.bundle import Settings, open_copy
from workings.common.times import now as this_moment
from workings.course.accounts import links
from workings.course.accounts.staff import Staff
from workings.course.grades.regrade_requests import appeals_of
from workings.course.submissions.drafts import typed_since
from workings.course.submissions.eligibility import eligibility_of
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.migrations import upgrade

FIXTURE = Path(__file__).parents[2] / "fixtures" / "release-0.1-term"
TOKENS = json.loads((FIXTURE / "tokens.json").read_text())


@pytest.fixture
def course(tmp_path):
    return shutil.copytree(FIXTURE / "course", tmp_path / "course")


def report(course, name="hw"):
    run("export", course, "feedback", "-a", name, "--out", course.parent / "feedback.zip")
    return {each["id"]: each for each in old_report(course, name)}


def old_report(course, name="hw"):
    return json.loads((course / name / "reports" / "grades.json").read_text(encoding="utf-8"))["students"]


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return [db.execute("PRAGMA user_version").fetchone(), *db.iterdump()]


def test_no_grade_moves_and_the_old_file_is_kept(course):
    old, before = old_report(course), dump(course / "gradebook.sqlite")
    new = report(course)
    fields = ("status", "score", "pending", "days_late", "penalty", "excused")
    for each in old:
        if each["id"] != "004":
            assert [new[each["id"]][name] for name in fields] == [each[name] for name in fields]
    assert list(new) == ["001", "002", "003", "004", "005"]
    assert (new["004"]["score"], new["004"]["days_late"]) == (1, 0)
    assert new["001"]["problems"]["shapes-01"]["parts"]["explain"]["comment"] == "Good."
    assert list(report(course, "quiz")) == ["004", "76", "001-quiz"]
    assert dump(course / "gradebook-format-1.sqlite") == before


def test_what_the_new_rules_would_change_waits_for_a_regrade(course):
    rows = [" ".join(line.split()) for line in run("regrade", course, "-a", "hw").out.splitlines()[1:]]
    assert rows == [
        "001 q1_area marked, 0.5 of 1 correct, 1 of 1",
        "002 total 1.6 of 4, 2 pending, 2 days late 1.8 of 4, 2 pending, 1 day late",
    ]
    assert [report(course)[each]["score"] for each in ("001", "002")] == [3.5, 1.6]
    run("regrade", course, "-a", "hw", "--apply")
    assert [each["score"] for each in old_report(course)[:2]] == [4, 1.8]


def test_the_old_report_is_the_record_for_its_own_attempt_only(course):
    """As if release 0.1's rules had been harsher with 002, and its report were out of date for 003."""
    students = old_report(course)
    for each, typed in ((students[1], None), (students[2], "1")):
        part = each["problems"]["shapes-01"]["parts"]["area"]
        part |= {"verdict": "incorrect", "score": 0, "typed": typed or part["typed"]}
    (course / "hw/reports/grades.json").write_text(json.dumps({"students": students}))
    assert [report(course)[each]["score"] for each in ("002", "003")] == [0.8, 1]
    assert "002 q1_area incorrect, 0 of 1 correct" in " ".join(run("regrade", course, "-a", "hw").out.split())


@pytest.mark.parametrize("content", [None, "", '{"students": [{"id"', "[]"])
def test_a_report_that_is_gone_or_damaged_is_done_without(course, content):
    path = course / "hw/reports/grades.json"
    path.unlink() if content is None else path.write_text(content)
    assert [each["score"] for each in report(course).values()] == [3.5, 1.6, 1, 1, None]


def test_one_person_is_one_student_and_two_people_are_two(course):
    totals = {each["id"]: each for each in run("totals", course, "--json").lines}
    assert totals["76"]["assignments"] == {"hw": None, "quiz": 100, "quiz2": None}
    assert [totals[each]["name"] for each in ("001", "001-quiz")] == ["Simulated 001", "Simulated Seven"]
    assert (len(totals), totals["004"]["section"]) == (7, "B")
    assert run("key", course, "-a", "quiz2", "--student", "006", "--json").lines[0]["student"] == "76"


def test_links_drafts_logins_and_requests_all_come_through(course):
    with Course(course) as opened:
        for name, tokens in TOKENS["links"].items():
            assignment = Assignment.open(opened, name)
            now = links.tokens_of(assignment, assignment.students)
            assert list(now.values()) == list(tokens.values())
            assert [links.holder_of(opened, each) for each in tokens.values()] == [
                (name, each) for each in now
            ]
        hw, staff = Assignment.open(opened, "hw"), Staff(opened.gradebook)
        assert typed_since(eligibility_of(hw, hw.student("003"), this_moment())) == {"q1_area": "12345"}
        assert staff.logged_in(TOKENS["login"]).name == "Simulated TA"
        assert staff.log_in("Simulated TA", "simulated password")
        asked = [
            (each.request.value, each.reply and each.reply.value)
            for each in appeals_of(hw, hw.student("002"))
        ]
        assert asked == [("Please look.", "It is right."), ("Once more.", None)]
    queue = run("queue", course, "-a", "hw").out
    assert "nobody.ipynb" in queue and "attempts are kept" not in queue
    evidence = run("explain", course, "-a", "hw", "-s", "001").out
    assert "Why: First look." in evidence and "version 1 of the rules" in evidence


def test_an_old_marks_sheet_and_an_old_otter_zip_still_work(course, tmp_path):
    with (FIXTURE / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"score": "1"} for row in csv.DictReader(file) if row["part"] == "q1_explain"]
    with (tmp_path / "marks.csv").open("w", encoding="utf-8", newline="") as file:
        (writer := csv.DictWriter(file, list(rows[0]))).writeheader()
        writer.writerows(rows)
    assert "Entered 3 rows" in run("marks", "import", course, tmp_path / "marks.csv", "-a", "hw").err
    with open_copy(FIXTURE / "course", Settings(assignment="hw")) as assignment:
        assert len(assignment.students) == 5


def test_a_migration_that_fails_leaves_the_gradebook_as_it_was(course, monkeypatch):
    before = dump(course / "gradebook.sqlite")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(upgrade, "finish_pending_marks", lambda *_: 1 / 0)
        Course(course)
    assert dump(course / "gradebook.sqlite") == before
    assert report(course)["001"]["score"] == 3.5


def shape(path):
    with closing(sqlite3.connect(path)) as db:
        rows = db.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL")
        return {name: sql.replace('"', "").split() for name, sql in rows}


@pytest.mark.parametrize("release", ["release-0.1", "release-0.1-term", "release-0.2"])
def test_an_upgraded_gradebook_has_the_tables_of_a_new_one_and_all_its_files(release, tmp_path):
    old = shutil.copytree(FIXTURE.with_name(release) / "course", tmp_path / "old")
    with closing(sqlite3.connect(old / "gradebook.sqlite")) as db:
        files = {digest: zlib.decompress(each) for digest, each in db.execute("SELECT * FROM files")}
    with Course(old) as course, Course.create(tmp_path / "new"):
        assert files and {digest: course.gradebook.file(digest) for digest in files} == files
    assert shape(old / "gradebook.sqlite") == shape(tmp_path / "new" / "gradebook.sqlite")


def test_a_secret_that_was_swapped_before_the_upgrade_is_noticed(course):
    (course / "secret.txt").write_text("f" * 64)
    export = (
        "export",
        course,
        "links",
        "-a",
        "hw",
        "--out",
        course / "l.csv",
        "--public-url",
        "https://hw.example.edu",
    )
    assert "is not the secret" in run(*export, fails=True).err
