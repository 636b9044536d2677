"""A class works a pandas problem. What is right is found here from each handout's own data."""

import base64
import csv
import io
import json
import re
import sqlite3
import zlib
from unittest import mock

import pytest
from classroom import Classroom, run
from trips import TRIPS, DataClassroom, all_trips

from workings.autograder.kinds.python_function.probes import outcomes
from workings.autograder.sandbox.runner import Sandbox
from workings.autograder.sandbox.supplies import libraries_in
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import problems_at

WORK = {
    "001": {},
    "002": {"clean": "trips.dropna()"},
    "003": {"clean": "trips", "longest": 'def longest(t, n):\n    return t.nlargest(n, "minutes")'},
    "004": {
        "clean": 'trips.dropna(subset=["minutes"]).reset_index()',
        "by_hour": 'q1_clean.groupby("hour", as_index=False).minutes.mean().round(4)[::-1]',
        "busiest": '"park"',
    },
    "005": {"long": "17", "share": "0.085", "busiest": '__import__("os")._exit(1)'},
}


def data_in(handout):
    """As the handout's own cell would write it."""
    cell = next(
        each for each in json.loads(handout.read_text("utf-8"))["cells"] if each["id"] == "data-files"
    )
    [packed] = re.findall(r'(?s)"""(.*?)"""', "".join(cell["source"]))
    return zlib.decompress(base64.b64decode(packed)).decode()


def verdicts(room, student):
    return {
        name: each["verdict"]
        for name, each in room.grades()[student]["problems"]["shapes-01"]["parts"].items()
    }


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = DataClassroom(tmp_path_factory.mktemp("trips"), len(WORK))
    for student, changes in WORK.items():
        room.hand_in(f"{student}.ipynb", room.work(student, **changes))
    room.jobs, carry_out = [], Sandbox.carry_out

    def watched(sandbox, job):
        room.jobs.append(repr(job.tasks))
        return carry_out(sandbox, job)

    with mock.patch.object(Sandbox, "carry_out", watched):
        room.grade()
    return room


def test_each_student_gets_their_own_rows_and_the_key_is_from_those(room):
    samples = [data_in(room.handout(each)).splitlines() for each in WORK]
    assert all(len(set(each)) == 201 and set(each) <= set(all_trips().splitlines()) for each in samples)
    assert len({tuple(each) for each in samples}) == len(WORK)
    for line, rows in zip(room.do("key", "--json").lines, samples, strict=True):
        count = sum(float(each["minutes"] or 0) > line["givens"]["limit"] for each in csv.DictReader(rows))
        assert line["parts"]["long"]["answer"] == count


def test_other_styles_are_right_and_one_slip_costs_one_mark(room):
    assert [each["score"] for each in room.grades().values()] == [6, 5, 4.5, 6, 4]
    assert room.part("002", "clean")["mistake"] == "any_column"
    assert verdicts(room, "002")["by_hour"] == verdicts(room, "005")["share"] == "follow_through"
    missing = sum(not each["minutes"] for each in csv.DictReader(io.StringIO(data_in(room.handout("003")))))
    assert f"{missing} rows too many: a missing value was kept" in room.feedback("003")
    assert "longest(trips, 0) should raise ValueError" in room.part("003", "longest")["message"]
    assert "crashed Python" in room.part("005", "busiest")["message"]


def test_no_worker_has_both_a_students_code_and_the_authors(room):
    theirs = [each for each in room.jobs if "q1_" in each]
    assert len(theirs) == len(WORK) < len(room.jobs)
    assert not any("value_counts" in each or "n must be" in each or "recipes" in each for each in theirs)
    assert "dropna" not in room.handout("001").read_text("utf-8")


def test_hints_show_no_value_of_a_step_in_python(room):
    from workings.generators.draw import Drawer
    from workings.solutions.definition.catalog import Catalog
    from workings.solutions.hints import hint_ladder
    from workings.solutions.parts import parts_of

    parts = {
        each.name: each
        for each in parts_of(Drawer.for_seed(1).key(Catalog.of_course(room.course).problem("shapes-01")))
    }
    hints = " ".join(hint for part in parts.values() for hint in hint_ladder(part))
    assert "`groupby`" in hints
    assert str(parts["long"].answer) not in hints
    assert "your answer to “How many trips were long" in hint_ladder(parts["share"])[0]


def test_edited_data_changes_nothing_and_a_right_sheet_needs_no_run_of_the_authors(tmp_path):
    room = DataClassroom(tmp_path, 1)
    notebook = json.loads(room.work("001", clean="trips[trips.minutes > 0][::-1].reset_index(drop=True)"))
    cell = next(each for each in notebook["cells"] if each["id"] == "data-files")
    cell["source"] = 'open("trips.csv", "w").write("id,minutes")'
    room.hand_in("001.ipynb", json.dumps(notebook))
    (room.course / "course.yaml").write_text("format: 1\n")
    assert room.grade()["001"]["score"] == 6

    # A wrong answer does need it, and must then wait.
    room.hand_in("001.ipynb", room.work("001", clean="trips.dropna()"))
    room.grade()
    assert room.part("001", "clean")["score"] is None
    assert {"incorrect", "mistake"}.isdisjoint(verdicts(room, "001").values())


def test_later_steps_go_on_from_the_students_own_index_and_over_a_blank(tmp_path):
    problem = TRIPS.replace("(clean.minutes > limit).sum()", "clean.index.max()")
    room = DataClassroom(tmp_path, 2, problem)
    own = {"clean": 'trips.dropna(subset="minutes").reset_index(drop=True)', "long": "len(q1_clean) - 1"}
    room.hand_in("001.ipynb", room.work("001", **own))
    own = {"clean": "trips.head(50)", "long": None, "share": "49 / 200"}
    room.hand_in("002.ipynb", room.work("002", **own))
    assert room.grade()["001"]["score"] == 6
    assert verdicts(room, "002")["share"] == "follow_through"


def test_each_call_of_a_function_gets_the_setup_as_it_was():
    def one_more(counts):
        counts["Park"] += 1
        return counts["Park"]

    setup = "from pandas import DataFrame\ncounts = {'Park': 1}"
    assert outcomes(one_more, "f", setup, {}, ["f(counts)", "f(counts)"]) == [{"returned": 2}] * 2


def test_the_givens_are_drawn_again_where_a_mistake_gives_the_right_answer(tmp_path):
    problem = """\
title: Squares
givens: {side: {from: 2, to: 4}}
statement: A square has sides of {{ side }}.
steps: {area: {python: side ** 2, ask: Find its area.}}
mistakes: {doubled: {area: side * 2, say: You doubled the side.}}
"""
    room = Classroom(tmp_path, 1)
    run("init", room.course, "--run-python")
    room.problem.write_text(problem, encoding="utf-8")
    [own] = problems_at(room.problem.parent)
    assert 2 in {Drawer.for_seed(seed).first_draw(own).variant.givens["side"] for seed in range(6)}
    assert {Drawer.for_seed(seed).key(own).variant.givens["side"] for seed in range(6)} == {3, 4}


def test_a_sheet_gets_other_data_where_a_mistake_gives_the_right_answer(tmp_path):
    problem = """\
title: Gaps
statement: Each row of `trips.csv` is one trip.
files: {trips.csv: {rows: all-trips.csv, count: 10}}
setup: trips = pd.read_csv("trips.csv")
steps: {timed: {python: trips.minutes.count(), ask: How many trips have a duration?}}
mistakes: {every_row: {timed: len(trips), say: You counted every row.}}
"""
    # A tenth of the trips have no duration, so about one sample in three has no such trip.
    room = DataClassroom(tmp_path, 6, problem)
    students = [f"{number:03}" for number in range(1, 7)]
    samples = [data_in(room.handout(each)) for each in students]
    assert all(any(not row["minutes"] for row in csv.DictReader(io.StringIO(each))) for each in samples)

    # A problem that is added later reads the data that was handed out.
    room.problem.with_name("shapes-02.yaml").write_text(problem.replace("len(trips)", "11"), encoding="utf-8")
    room.do("assignment change", "--set", "shapes", "-p", "1-2")
    assert [data_in(room.handout(each)) for each in students] == samples


def test_a_regrade_goes_by_the_corrected_python(tmp_path):
    room = DataClassroom(tmp_path, 2)
    room.hand_in("001.ipynb", room.work("001"))
    room.hand_in("002.ipynb", room.work("002", by_hour='q1_clean.groupby("hour").minutes.median()'))
    assert [each["score"] for each in room.grade().values()] == [6, 5]
    room.edit("minutes.mean()", "minutes.median()")
    room.do("regrade", "--apply")
    assert [each["score"] for each in room.grades().values()] == [5, 6]


def test_a_strangers_python_is_not_run_unasked(tmp_path):
    room = Classroom(tmp_path)
    room.add_problem(2, "title: t\nstatement: s\nsteps: {x: {python: 1 + 1, ask: What is it}}\n")
    stray = tmp_path / "stray.yaml"
    stray.write_text(room.problem.with_name("shapes-02.yaml").read_text())
    with mock.patch.object(Sandbox, "carry_out", side_effect=AssertionError):
        refusals = [
            run("generate", room.course, "-a", "hw2", "--set", "shapes", fails=True),
            run("show", "shapes-02", "--seed", 1, "--course", room.course, fails=True),
            run("verify", stray, fails=True),
        ]
    assert all("run_python: true" in each.err for each in refusals)
    run("verify", stray, "--run-python", "--seeds", 2)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("minutes.mean()", "minutes.meen()", "`by_hour` has no value, as it raised AttributeError"),
        ("minutes.mean()", "minutes.mean(", "not valid Python"),
        ("minutes.mean()", "minutes", "a SeriesGroupBy, which a student cannot be asked for"),
        ("(clean.minutes", "(claen.minutes", "`claen` is not known here"),
        ("(clean.minutes", "(clean.minuets", "`long` has no value"),
        ("count: 200", "count: 4000", "has 3,000 rows"),
        ("rows: all-trips.csv", "rows: ../../secret.txt", "outside the set"),
        ("  trips.csv: {", "  ../trips.csv: {", "cannot name a student's file"),
        ('read_csv("trips.csv")', 'read_csv("tirps.csv")', "`setup` raised FileNotFoundError"),
        (", raises: ValueError", "", "the model raises ValueError"),
        ("clean: trips.dropna()", "clean: 'trips[trips.minutes.notna()]'", "gives a right answer"),
    ],
)
def test_an_authors_fault_is_named(room, old, new, said):
    folder = room.course / "problems" / "faulty"
    folder.mkdir(exist_ok=True)
    (folder / "all-trips.csv").write_text(all_trips())
    (folder / "faulty-01.yaml").write_text(TRIPS.replace(old, new))
    assert said in run("verify", folder, "--seeds", 1, fails=True).err


def test_a_file_that_the_givens_and_the_question_name_is_given(tmp_path):
    problem = (
        "title: t\ngivens: {day: {rows: all-trips.csv, columns: [hour]}}\n"
        "statement: Read all-trips.csv.\n"
        "steps: {x: {is: 3000 + day.hour * 0, ask: How many rows are there}}\n"
    )
    room = DataClassroom(tmp_path, 1, problem)
    assert data_in(room.handout("001")) == all_trips()
    notebook = json.loads(room.handout("001").read_text("utf-8"))
    cell = next(each for each in notebook["cells"] if each["id"] == "q1-answers")
    cell["source"] = "import pandas as pd\nq1_x = len(pd.read_csv('all-trips.csv'))"
    room.hand_in("001.ipynb", json.dumps(notebook))
    assert room.grade()["001"]["score"] == 1


def test_the_gradebook_keeps_no_copy_of_a_large_sample_or_its_right_answer(tmp_path):
    room = DataClassroom(
        tmp_path, 2, TRIPS.replace("count: 200", "count: 30000, replace: true").replace("3)", "1)")
    )
    room.hand_in("001.ipynb", room.work("001", clean='trips.dropna(subset="minutes")', longest=None))
    assert room.grade()["001"]["score"] == 5
    with sqlite3.connect(room.course / "gradebook.sqlite") as book:
        [(longest,)] = book.execute("SELECT max(length(body)) FROM journal")
    assert longest < 20_000 < len(data_in(room.handout("001"))) / 10


def test_a_library_that_only_the_student_imports_is_loaded_before_their_time_starts():
    code = "import os\nif True:\n    from sklearn.tree import DecisionTreeClassifier\nimport pandas.__main__"
    assert {each.partition(".")[0] for each in libraries_in(code)} == {"sklearn", "pandas"}
    assert "pandas.__main__" not in libraries_in(code)


@pytest.mark.parametrize(
    ("top", "foot"),
    [
        ("", ""),
        ("Trips of 2024\n\n", "Total,2470,\n"),
        ("Trips,,\n,,\n# exported today\n", "\nMean,123.5,\n"),
    ],
)
def test_a_sample_has_the_heading_and_no_title_or_totals(tmp_path, top, foot):
    (folder := tmp_path / "own").mkdir()
    (folder / "all.csv").write_text(top + ",a,b\n" + "".join(f"{n},{n * n},x\n" for n in range(20)) + foot)
    (folder / "own-01.yaml").write_text(
        "title: t\nfiles: {a.csv: {rows: all.csv, count: 20}}\nstatement: x\nsteps: {x: {is: 3, ask: What}}\n"
    )
    lines = Drawer.for_seed(1).key(problems_at(folder)[0]).python.file("a.csv").decode().splitlines()
    assert lines == [",a,b", *(f"{n},{n * n},x" for n in range(20))]
