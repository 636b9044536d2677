"""Numbers are drawn and work is marked before the write lock is taken."""

import csv
import sqlite3
from contextlib import closing

import pytest
from classroom import run

from workings.actions.accommodations import Accommodate
from workings.course.assignments import issuing
from workings.course.grades import marks_sheet
from workings.errors import WorkingsError
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext
from workings.store.results import stored_results

WHY = ("--why", "A reason.")


@pytest.fixture
def watch(room, monkeypatch):
    """Gives a list that says, for each call of a function, whether another program could write then."""

    def start(module, name):
        function, was_free = getattr(module, name), []

        def watched(*arguments, **named):
            with closing(sqlite3.connect(room.course / "gradebook.sqlite", timeout=0)) as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                    was_free.append(True)
                except sqlite3.OperationalError:
                    was_free.append(False)
            return function(*arguments, **named)

        monkeypatch.setattr(module, name, watched)
        return was_free

    return start


def test_reissuing(room, watch):
    was_free = watch(issuing, "draw")
    with Course(room.course) as course:
        hw = Assignment.open(course, "hw")
        Accommodate("hw", hw.students[:2], new_numbers=True).apply(course, ActionContext("a TA", "A reason."))
        assert [hw.current_sheet(each).issue for each in hw.students] == [2, 2, 1]
    assert was_free == [True, True]


def test_new_numbers_are_refused_if_the_problems_changed_while_they_were_drawn(room):
    with Course(room.course) as course:
        hw, context = Assignment.open(course, "hw"), ActionContext("a TA", "A reason.")
        drawn = issuing.draw_new_sheets(hw, hw.students, context)
        room.edit("area / 2", "area / 4")
        room.do("regrade", "--apply", *WHY)
        with pytest.raises(WorkingsError, match="Nothing was saved"):
            issuing.save_new_sheets(hw, drawn, context)
        assert [hw.current_sheet(each).issue for each in hw.students] == [1, 1, 1]


def test_undoing_a_regrade_after_more_work_has_come_in(room, watch):
    room.edit("area / 2", "area / 4")
    room.do("regrade", "--apply", *WHY)
    regrade = room.last_action()
    assert room.grade(path=room.hand_in("001.ipynb", room.work("001")))["001"]["score"] == 1
    was_free = watch(stored_results, "result_on")
    run("undo", room.course, regrade)
    assert was_free == [True] and room.grades()["001"]["score"] == 2


def test_entering_a_sheet_of_marks(room, watch):
    room.grade(path=room.hand_in("001.ipynb", room.work("001")))
    with (room.folder / "marks.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("id", "part", "score"), ("001", "q1_explain", 2)])
    was_free = watch(marks_sheet, "find_part")
    room.do("marks import", room.folder / "marks.csv")
    assert was_free == [True] and room.grades()["001"]["score"] == 4
