"""Cells that are marked by tests or by a person, from an imported notebook to a grade."""

import json
import subprocess
import sys

import pytest
from authors_notebooks import DOT, NBGRADER, OTTER, ImportedCourse, code, question, raw
from classroom import run

from workings.autograder.marking.engine import mark
from workings.autograder.notebook_answers import find_typed, slots_of
from workings.autograder.sandbox.limits import Limits
from workings.autograder.sandbox.runner import Sandbox
from workings.generators.draw import Drawer
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.definition.catalog import Catalog

DOUBLE, TOTAL = "def double(x):\n    return 2 * x", "total = double(sum(ages))"


def scores(parts):
    return [each["score"] for each in parts.values()]


def cell_of(handout, label):
    return next(each for each in handout["cells"] if each["id"] == label)


@pytest.fixture(scope="module")
def otter(tmp_path_factory):
    return ImportedCourse(tmp_path_factory.mktemp("otter"), OTTER, students=9)


@pytest.fixture(scope="module")
def graded(otter):
    work = [otter.handout(n, q1=DOUBLE, q2=TOTAL) for n in range(9)]
    work[0] = otter.handout(0)
    work[1] = otter.handout(1, q1=DOUBLE, q2=TOTAL, why="It adds.")
    work[2] = otter.handout(2, q1="def double(x):\n    return abs(2 * x)", q2=TOTAL)
    work[3] = otter.handout(3, q1="import os\ndef double(x):\n    return 2 * x or os._exit(1)", q2=TOTAL)
    for cell in work[4]["cells"]:
        cell.pop("id"), cell.pop("metadata")
    work[5] = otter.handout(5, q2=TOTAL)
    work[5]["cells"].insert(work[5]["cells"].index(cell_of(work[5], "q1_q1-answer-1")) + 1, code(DOUBLE))
    work[6]["cells"] = [each for each in work[6]["cells"] if "-tests-" not in each["id"]]
    cell_of(work[7], "q1_q1-answer-1")["source"] += "\n" + cell_of(work[7], "q1_q1-tests-1")["source"]
    work[7]["cells"].remove(cell_of(work[7], "q1_q1-tests-1"))
    work[8] = otter.handout(8, q1=DOUBLE, q2=f"1 / 0\n{TOTAL}")
    return otter.graded(work)


def test_untouched_cells_are_blank(graded):
    assert [each["verdict"] for each in graded[0].values()] == ["blank"] * 3


def test_tests_run_in_their_place_and_a_person_marks_the_rest(graded):
    assert scores(graded[1]) == [4, 1, None]
    assert graded[1]["why"]["typed"] == "It adds."


def test_each_test_earns_its_points_and_a_crash_costs_only_its_own(graded):
    assert (scores(graded[2]), scores(graded[3])) == ([2.5, 1, 0], [3, 1, 0])
    assert "Try zero." in graded[3]["q1"]["message"]


@pytest.mark.parametrize("student", [4, 5, 6, 7], ids=["no metadata", "new cell", "tests deleted", "merged"])
def test_cells_out_of_place_cost_nothing(graded, student):
    assert scores(graded[student]) == [4, 1, 0]


def test_a_cell_stops_at_its_first_error(graded):
    assert scores(graded[8]) == [4, 0, 0]
    assert "ZeroDivisionError" in graded[8]["q2"]["message"]


def test_nothing_hidden_reaches_a_handout_or_a_message(otter, graded):
    shown = "".join(each["source"] for each in otter.handout()["cells"][1:]) + graded[2]["q1"]["message"]
    assert "1 hidden test did not pass" in shown
    assert [each for each in ("-777", "1554", "0 * 111", "of 999") if each in shown] == []


def test_visible_tests_run_with_nothing_installed(otter, tmp_path):
    cells = otter.handout(q1="def double(x):\n    return x * x + 1", q2="total = 60")["cells"]
    script = "\n".join(each["source"] for each in cells if each["cell_type"] == "code")
    ran = subprocess.run([sys.executable, "-S", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert [line.strip() for line in ran.stdout.splitlines()[1:]] == [
        "Test 1 FAILED: it gave 1, where it should give 0. Try zero.",
        "Test 2 FAILED: it gave 5, where it should give 4.",
        "Test 1 passed.",
        "Test 2 passed.",
    ]


def test_the_keys_own_answers_earn_full_marks(otter):
    [variant] = run("show", "own-01", "--course", otter.course, "--seed", 1, "--json").lines
    assert scores(otter.marked(**{name: x["answer"] for name, x in variant["parts"].items()})) == [4, 1, None]


def test_tests_are_not_exported_by_a_course_that_runs_no_python(tmp_path):
    course = ImportedCourse(tmp_path, OTTER).course
    (course / "course.yaml").write_text("format: 1\n")
    told = run("export", course, "otter", "-a", "hw", "--out", tmp_path / "autograder.zip", fails=True).err
    assert "has not chosen to run any" in told


def test_a_hang_costs_only_its_own_test(otter):
    key = Drawer.for_seed(1).key(Catalog(otter.course / "problems").problem("own-01"))
    sheet = Sheet([Question(1, key)])
    typed = {"q1_q1": "def double(x):\n    while x == 0: pass\n    return 2 * x", "q1_q2": TOTAL}
    with Sandbox(Limits(seconds_per_cell=2), allow_unisolated=True) as sandbox:
        ran = sandbox.run(find_typed(typed, slots_of(sheet)), sheet.parts).answers
    assert mark(key, {name[3:]: each for name, each in ran.items()}).score == 3 + 1


def test_nbgraders_cells_give_partial_credit_and_keep_their_locks(tmp_path):
    course = ImportedCourse(tmp_path, NBGRADER, students=2)
    right = course.handout(0, half="def half(x):\n    return x / 2", show="print(half(3))")
    cell_of(right, "q1_half-code-1")["source"] = "LIMIT = 3"
    cell_of(right, "q1_show-answer-1")["outputs"] = [{"data": {"image/png": DOT}}]
    graded = course.graded([right, course.handout(1, half="def half(x):\n    return x // 2")])
    assert (scores(graded[0]), scores(graded[1])) == ([5, None, None], [1, 0, None])
    assert "<img" in (course.course / "hw" / "feedback" / "0.html").read_text(encoding="utf-8")
    assert (
        "777"
        not in json.dumps([x["source"] for x in course.handout()["cells"][1:]]) + graded[1]["half"]["message"]
    )


def test_function_tests_seeds_and_verify(tmp_path):
    config = "tests: {ok_format: false}\nseed: {variable: seed, autograder_value: 7, student_value: 1}"
    tests = [
        code("def test_a(x):\n    assert x == 14\ntest_a(x)"),
        code("def test_b(env):\n    assert env['x'] > 0"),
    ]
    asked = question("name: q\nall_or_nothing: true", "Set x.", code("x = 2 * seed # SOLUTION"), tests)
    course = ImportedCourse(tmp_path, [raw(f"# ASSIGNMENT CONFIG\n{config}"), code("seed = 7"), *asked])
    assert cell_of(course.handout(), "q1_q-code-1")["source"] == "seed = 1"
    assert scores(course.marked(q="x = 2")) == [0]
    run("verify", course.course, "--seeds", 2)
    course.problem.write_text(course.problem.read_text().replace("2 * seed", "3 * seed"))
    assert "Test 1 raised AssertionError" in run("verify", course.course, "--seeds", 2, fails=True).err


def test_a_plain_rerun_takes_up_the_answers_whose_tests_were_edited(tmp_path):
    course = ImportedCourse(tmp_path, OTTER)
    course.graded([course.handout(q1=DOUBLE, q2=TOTAL)])
    course.problem.write_text(course.problem.read_text().replace("total > 0", "total > 1"))
    run("regrade", course.course, "-a", "hw", "--apply")
    assert scores(course.graded([])[0]) == [4, None, 0]
    run("assignment", "rerun", course.course, "-a", "hw")
    assert scores(course.graded([])[0]) == [4, 1, 0]
