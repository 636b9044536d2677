"""What release 0.1 stored must open and grade alike in every later release. Never remake this fixture.

Its four students are simulated, and its secret guards nothing. A sheet has 17 automatic points, 10 of prose.
"""

import re

import pytest
from classroom import run
from releases import Release, reported, scores

from workings.course.accounts.links import holder_of
from workings.store.course import Course

RELEASE = Release("0.1")
FIXTURE = RELEASE.folder


@pytest.fixture
def course(tmp_path):
    return RELEASE.copy_to(tmp_path)


def test_stored_and_new_work_get_the_same_marks(course):
    run("grade", course, FIXTURE / "unsubmitted.ipynb", "--assignment", "hw", "--submitted-at", "2027-01-20")
    students = reported(course, "hw")
    assert [(each["status"], each["score"], each["pending"], each["max_score"]) for each in students] == [
        # All right, and one point of prose from a TA.
        ("graded", 18, 8, 27),
        # One slip, and half taken off for a day late.
        ("graded", 8, 10, 27),
        ("unreadable", None, 0, 27),
        # All right, within an extension.
        ("graded", 17, 10, 27),
    ]
    assert students[1]["problems"]["temperature-05"]["parts"]["scaled"]["mistake"] == "skipped_temperature"
    assert students[0]["problems"]["shapes-01"]["parts"]["explain"]["comment"] == "And columns?"
    assert students[0]["flags"] == []


def test_no_grade_moves_in_a_report_or_a_regrade(course, tmp_path):
    earned = {"001": (18, 8), "002": (8, 10), "003": (None, 0), "004": (None, 0)}
    assert scores(course, "hw") == earned
    run("export", course, "feedback", "-a", "hw", "--out", tmp_path / "feedback.zip")
    assert {each["id"]: (each["score"], each["pending"]) for each in reported(course, "hw")} == earned
    assert "To take that back" in run("regrade", course, "-a", "hw", "--apply").err
    assert scores(course, "hw") == earned


def test_handouts_are_written_again_with_the_same_numbers(course, tmp_path):
    (roster := tmp_path / "roster.csv").write_text("id,name\n004,Simulated 004\n005,Simulated 005")
    assert "5 handouts (1 new)" in run("generate", course, "--assignment", "hw", "--roster", roster).err
    issued = re.compile(r"WK-[-0-9A-Z]+|rectangle is \d+ by \d+|scores [-\d., ]+ into")
    old, new = (
        set(issued.findall(path.read_text()))
        for path in (FIXTURE / "unsubmitted.ipynb", course / "hw/handouts/004.ipynb")
    )
    assert len(old) == 3
    assert new == old


def test_problem_files_links_and_practice_notebooks_still_work(course):
    assert "1 problem passed" in run("verify", course, "--seeds", 2).err
    with Course(course) as opened:
        assert holder_of(opened, "xdf5k4qs2gnmiiu2xmuk7kg5rrjrkbmd") == ("hw", "001")
    assert [line["score"] for line in run("check", FIXTURE / "practice.ipynb", "--json").lines] == [4]
