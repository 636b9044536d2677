"""Pages and summaries that are made in the pass that marks, against those made from the gradebook."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from classroom import PLAIN, Classroom, run

from workings.course.submissions import downloads
from workings.errors import WorkingsError
from workings.reports import publishing, while_grading
from workings.reports.while_grading import GradingReporter
from workings.store.assignment import Assignment
from workings.store.course import Course


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path, size=6, problem=PLAIN, options=("--set", "shapes", "--due", "2020-01-10"))


@pytest.fixture
def second_pass(monkeypatch):
    """The ids of the students whose pages were made from the gradebook."""
    seen, write = [], publishing._write_page
    monkeypatch.setattr(
        publishing, "_write_page", lambda grade: (seen.append(grade.student.id), write(grade))
    )
    return seen


def files_of(room):
    return {
        each.name: each.read_text("utf-8") for each in (room.course / "hw").glob("feedback/*")
    }, room.report()


def made_afresh(room):
    with closing(sqlite3.connect(room.course / "gradebook.sqlite")) as database, database:
        database.execute("DELETE FROM summaries")
    shutil.rmtree(room.course / "hw" / "feedback")
    with Course(room.course) as course:
        publishing.publish(Assignment.open(course, "hw"))
    return files_of(room)


def test_one_pass_gives_what_the_gradebook_gives(room, second_pass):
    room.hand_in("001.ipynb", room.work("001"))
    room.grade("--submitted-at", "2020-01-09 12:00")
    (room.inbox / "001.ipynb").unlink()
    second_pass.clear()

    width, height = room.sides("002")
    room.hand_in("001 again.ipynb", room.work("001", q1_half=3))
    room.hand_in("002.ipynb", room.work("002", q1_area=width + height, q1_half=(width + height) / 2))
    room.hand_in("003.ipynb", room.work("003"))
    room.hand_in("003 (1).ipynb", room.work("003", q1_area="two"))
    room.hand_in("004.ipynb", room.work("004")[:-400])
    room.hand_in("005.ipynb", room.work("005", q1_half="sum([1, 2])"))
    room.hand_in("stranger.ipynb", "{}")
    grades = room.grade("--submitted-at", "2020-01-12 12:00")

    # Two files, a broken one and none are left to the second pass.
    assert second_pass == ["003", "004", "006"]
    assert (grades["002"]["days_late"], grades["001"]["attempts"]) == (2, 2)
    assert "Follows from your own answer" in room.feedback("002")
    assert files_of(room) == made_afresh(room)


@pytest.mark.parametrize("is_saved", [False, True])
@pytest.mark.parametrize(
    ("change", "shown"),
    [
        (("settings", "--hold-marks"), "Your marks have not been released yet."),
        (("excuse", "--student", "001", "--why", "Ill."), "You are excused"),
    ],
)
def test_a_change_made_during_the_run_is_on_the_page(room, monkeypatch, change, shown, is_saved):
    keep = GradingReporter.keep

    def keep_beside_another_person(reporter, prepared):
        if is_saved:
            keep(reporter, prepared)
        room.do(*change)
        if not is_saved:
            keep(reporter, prepared)

    monkeypatch.setattr(GradingReporter, "keep", keep_beside_another_person)
    room.hand_in("001.ipynb", room.work("001"))
    room.grade()
    assert shown in room.feedback("001")
    assert files_of(room) == made_afresh(room)


def test_a_page_that_cannot_be_written_stops_nobody_from_being_graded(room):
    (room.course / "hw" / "feedback" / "001.html" / "in the way").mkdir(parents=True)
    for each in ("001", "002"):
        room.hand_in(f"{each}.ipynb", room.work(each))
    assert "was saved, but" in room.do("grade", room.inbox, fails=True).err
    assert [each["percent"] for each in run("totals", room.course, "--json").lines[:2]] == [100, 100]


def test_a_page_that_cannot_be_made_loses_no_marks(room, monkeypatch):
    def fail(_):
        raise WorkingsError("There is no page.")

    room.hand_in("001.ipynb", room.work("001"))
    for module in (while_grading, publishing):
        monkeypatch.setattr(module, "homework_page", fail)
    assert "There is no page." in room.do("grade", room.inbox, fails=True).err
    assert room.totals()["001"]["percent"] == 100


def test_a_sheet_that_is_reissued_during_the_run_is_marked(room, monkeypatch):
    room.hand_in("001.ipynb", re.sub(r"WK(-\w{4}){4}", "", room.work("001")))
    find = downloads.find_submissions

    def find_after_a_reissue(path):
        room.do("reissue", "--student", "001", "--why", "Lost.")
        return find(path)

    monkeypatch.setattr(downloads, "find_submissions", find_after_a_reissue)
    assert room.grade()["001"]["status"] == "graded"
    assert files_of(room) == made_afresh(room)
