"""A preview says what the action would do, and touches nothing."""

import pickle
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from classroom import run

from workings.course.grades import accommodations
from workings.reports.summary_cache import gather
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext
from workings.store.policy import Policy
from workings.store.sqlite.rehearsal import Rehearsal

WHY = ("--why", "A reason.")
ACTIONS = {
    "excuse": lambda room: ("excuse", room.course, "-a", "hw", "--student", "001", *WHY),
    "extend": lambda room: ("extend", room.course, "-a", "hw", "-s", "002", "--attempts", 2, *WHY),
    "reissue": lambda room: ("reissue", room.course, "-a", "hw", "--student", "001", *WHY),
    "mark": lambda room: (
        *("marks", "give", room.course, "-a", "hw", "-s", "001", "--part", "q1_explain", "--score", 1),
        *WHY,
    ),
    "settings": lambda room: (
        "settings",
        room.course,
        "-a",
        "hw",
        "--due",
        "2001-01-01",
        "--late-penalty",
        9,
    ),
    "grade": lambda room: ("grade", room.course, room.hand_in("3.ipynb", room.work("003")), "-a", "hw"),
    "generate": lambda room: ("generate", room.course, "-a", "hw2", "--set", "shapes"),
    "undo": lambda room: ("undo", room.course, room.last_action()),
}


@pytest.fixture
def graded(room):
    room.hand_in("1.ipynb", room.work("001"))
    room.hand_in("2.ipynb", room.work("002", q1_half=1))
    room.grade("--submitted-at", "2001-01-02")
    return room


def contents_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def set_weight(course, weight):
    course.gradebook.save_settings(ActionContext("a TA", "Why not."), "hw", Policy, {"weight": weight})


def weight(course):
    return Assignment.open(course, "hw").policy.weight


@pytest.mark.parametrize("name", ACTIONS)
def test_a_preview_gives_the_actions_account_and_changes_no_byte(graded, name):
    command, before = ACTIONS[name](graded), contents_of(graded.course)
    previewed = [line for line in run(*command, "--dry-run").err.splitlines() if "preview" not in line]
    assert contents_of(graded.course) == before
    assert previewed
    assert run(*command).err.splitlines()[: len(previewed)] == previewed


def test_others_write_during_a_rehearsal_and_neither_sees_the_other(room):
    with Course(room.course) as course:
        set_weight(course, 2)
        with course.rehearsal() as copy:
            with copy.gradebook.transaction():
                copy.gradebook.set_fact("a fact", "rehearsed")
                accommodations.excuse(
                    hw := Assignment.open(copy, "hw"), [hw.student("001")], ActionContext("a TA", "Ill.")
                )
                with closing(sqlite3.connect(room.course / "gradebook.sqlite", timeout=0)) as other:
                    other.execute("BEGIN IMMEDIATE")
                set_weight(course, 3)
            assert weight(copy) == 2
            set_weight(copy, 4)
            assert (weight(course), weight(copy)) == (3, 4)
            assert (course.gradebook.fact("a fact"), copy.gradebook.fact("a fact")) == (None, "rehearsed")
        assert course.gradebook.decisions("hw", "001") == []


def test_a_failed_transaction_is_taken_back_within_a_rehearsal(room):
    with Course(room.course) as course, course.rehearsal() as copy:
        set_weight(copy, 2)
        with pytest.raises(ZeroDivisionError), copy.gradebook.transaction():
            copy.gradebook.set_fact("a fact", "lost")
            set_weight(copy, 3)
            raise ZeroDivisionError
        assert (weight(copy), copy.gradebook.fact("a fact")) == (2, None)


def test_threads_processes_and_further_rehearsals_see_what_was_rehearsed(room):
    with Course(room.course) as course, course.rehearsal() as copy, ThreadPoolExecutor(1) as thread:
        set_weight(copy, 2)
        copy.gradebook.set_fact("a fact", "rehearsed")
        set_weight(course, 3)
        assert thread.submit(weight, copy).result() == 2
        with pickle.loads(pickle.dumps(copy)) as sent:
            assert (weight(sent), sent.gradebook.fact("a fact")) == (2, "rehearsed")
        with copy.rehearsal() as inner:
            set_weight(inner, 5)
            assert (weight(inner), weight(copy), weight(course)) == (5, 2, 3)


def test_a_report_can_be_made_in_a_rehearsal(graded):
    with Course(graded.course) as course:
        with course.rehearsal() as copy:
            hw = Assignment.open(copy, "hw")
            accommodations.excuse(hw, [hw.student("002")], ActionContext("a TA", "Ill."))
            assert [row.is_excused for row in gather(hw).rows] == [False, True, False]
        assert not any(row.is_excused for row in gather(Assignment.open(course, "hw")).rows)


@pytest.mark.parametrize("name", ACTIONS)
def test_no_query_of_a_preview_reads_a_whole_table(graded, name, monkeypatch):
    execute, scans, seen = Rehearsal._execute, set(), set()

    def explained(self, query, parameters):
        if query.startswith(("SELECT", "UPDATE")) and query not in seen:
            seen.add(query)
            plan = " ".join(row[-1] for row in execute(self, f"EXPLAIN QUERY PLAN {query}", parameters))
            is_last_row = query.endswith("DESC LIMIT 1") and "TEMP B-TREE" not in plan
            if re.search(r"SCAN (own|main\.(actions|files))", plan) and not is_last_row:
                scans.add(query)
        return execute(self, query, parameters)

    monkeypatch.setattr(Rehearsal, "_execute", explained)
    run(*ACTIONS[name](graded), "--dry-run")
    assert seen and not scans
