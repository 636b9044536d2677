import os
import subprocess
import sys
from functools import partial
from itertools import count, islice, takewhile

import pytest
from busywork import dying_unless_in, with_process
from classroom import RECTANGLE, Classroom

from workings.common import cores, progress
from workings.common.cores import across_cores, keeping_helpers


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(cores, "usable_cores", lambda: 3)
    monkeypatch.setattr(cores, "_SECONDS_FOR_A_HELPER", 1e-9)


def test_a_short_job_starts_no_helper(monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", None)
    assert list(across_cores(abs, [-1, 2, -3])) == [1, 2, 3]


def test_results_keep_their_order_and_little_is_read_ahead(eager):
    taken, processes = count(), set()
    for expected, (number, process) in enumerate(islice(across_cores(with_process, taken), 2000)):
        assert number == expected
        processes.add(process)
        if len(processes) == 3:
            break
    assert len(processes) == 3
    assert next(taken) <= number + 10


def test_nothing_is_lost_when_a_helper_dies(eager, tmp_path):
    sign = tmp_path / "died"
    numbers = takewhile(lambda _: not sign.exists(), range(2000))
    results = list(across_cores(partial(dying_unless_in, os.getpid(), sign), numbers))
    assert sign.exists()
    assert results == list(range(len(results)))


def test_an_error_reaches_the_caller(eager):
    with pytest.raises(ValueError, match="seven"):
        list(across_cores(int, ["1"] * 50 + ["seven"]))


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    (tmp_path / "script.py").write_text(
        "import itertools, operator, os\n"
        "from workings.common import cores\n"
        "cores.usable_cores, cores._SECONDS_FOR_A_HELPER = lambda: 2, 1e-9\n"
        "open('runs', 'a').write('ran')\n"
        "processes = cores.across_cores(operator.call, itertools.repeat(os.getpid))\n"
        "assert any(each != os.getpid() for each in processes)\n"
    )
    subprocess.run([sys.executable, "script.py"], cwd=tmp_path, check=True, timeout=60)
    assert (tmp_path / "runs").read_text() == "ran"


@pytest.fixture
def given(eager, monkeypatch):
    """The outcome of each batch that a helper is given."""
    outcomes, give = [], cores._Helper.give
    monkeypatch.setattr(progress, "_BATCH", 1)
    monkeypatch.setattr(cores, "usable_cores", lambda: 2)
    # It is given work before it has started, so that even a small class reaches it.
    monkeypatch.setattr(cores._Helper, "has_room", True)
    monkeypatch.setattr(cores._Helper, "give", lambda *each: outcomes.append(give(*each)) or outcomes[-1])
    return outcomes


def test_a_helper_is_kept_for_the_next_job_and_no_longer(given):
    def last_process():
        return list(across_cores(with_process, range(3)))[-1][1]

    with keeping_helpers():
        kept = last_process()
        assert last_process() == kept != os.getpid()
        assert list(across_cores(abs, [-1, -2, -3])) == [1, 2, 3]
    assert last_process() != kept


def test_helpers_issue_and_grade_a_class(given, tmp_path):
    room = Classroom(tmp_path)
    for student, changes in {"001": {}, "002": {"q1_half": 1}, "003": {}}.items():
        room.hand_in(f"{student}.ipynb", room.work(student, **changes))
    room.grade()
    assert [each["score"] for each in room.report()["students"]] == [2, 1, 2]
    assert len(list((room.course / "hw" / "feedback").iterdir())) == 3
    # Two students each: drawn, given handouts, and marked and reported in one pass. Each action also compares
    # their grades with before, and grading compares their totals.
    assert [each.exception() for each in given] == [None] * 12


def test_code_that_a_helper_finds_is_run_with_what_its_problem_says(given, tmp_path):
    room = Classroom(tmp_path, problem=RECTANGLE.replace("places: 0,", "places: 0, unit: cm^2,"))
    for student in ("001", "002", "003"):
        width, height = room.sides(student)
        # Only the problem's own unit turns this line into a number for the code below it.
        area = f'"{width * height * 100} mm^2"'
        room.hand_in(f"{student}.ipynb", room.work(student, q1_area=area, q1_half="float(q1_area) / 2"))
    assert [each["score"] for each in room.grade("--run-unisolated").values()] == [2, 2, 2]
    assert not any(each.exception() for each in given)


def test_a_file_that_comes_twice_counts_alike_in_any_batch(monkeypatch, room):
    monkeypatch.setattr(progress, "_BATCH", 1)
    for position, half in enumerate([{}, {"q1_half": 1}, {}]):
        path = room.hand_in(f"{position}/001.ipynb", room.work("001", **half))
        os.utime(path, (1e9 + 60 * position,) * 2)
    # The last saved counts, and it is right.
    assert room.grade()["001"]["score"] == 2
