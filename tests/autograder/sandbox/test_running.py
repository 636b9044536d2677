"""Running a notebook's code, and what is reported when it fails."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from workings.autograder.sandbox.limits import Limits
from workings.autograder.sandbox.protocol import decode_reply
from workings.autograder.sandbox.runner import Sandbox
from workings.solutions.definition.calculation import Calculation


def values(outcome):
    return {variable: answer.value for variable, answer in outcome.answers.items()}


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("import numpy as np\nq1_numbers = np.array([1, 3]) / 4", ["0.25", "0.75"]),
        ("from fractions import Fraction\nq1_numbers = Fraction(1, 8)", "0.125"),
        ("import sympy\nq1_numbers = sympy.sqrt(9) / 2", "1.5"),
        ("x = 3\nq1_numbers = x^2 − 1", "8"),
        ("open = sum = 2\nq1_numbers = open + sum", "4"),
        ("!pip install torch\n%pip install torch\n%matplotlib inline\n%time x = 2\nq1_numbers = x", "2"),
        ("%%capture\nx = 2\nq1_numbers = x", "2"),
        ("import functools\n@functools.cache\ndef f(x):\n\n    return x\n# note\nq1_numbers = f(2)", "2"),
        ("try:\n    1 / 0\nexcept Exception:\n    q1_numbers = 1\nfinally:\n    q1_numbers += 1", "2"),
        ("x = dict(\na = 1,\nb = 2\n)\n  q1_numbers = x['b']", "2"),
        ("q1_numbers = []\nfor x in (1, 2):\n    q1_numbers.append(x)", ["1", "2"]),
        ("import asyncio\nx = await asyncio.sleep(0, 2)\nq1_numbers = x", "2"),
    ],
)
def test_code_gives_its_value(sandbox, run, source, value):
    outcome = run(sandbox, source)
    assert (values(outcome), outcome.flags, outcome.is_final) == ({"q1_numbers": value}, [], True)


def test_a_module_that_the_notebook_writes_can_be_imported(sandbox, run):
    outcome = run(sandbox, "%%writefile mine.py\nx = 2", "import mine\nq1_number = mine.x")
    assert values(outcome) == {"q1_number": "2"}


def test_an_answer_is_its_value_when_its_cell_ends(sandbox, run):
    outcome = run(
        sandbox, "x = [1]\nq1_numbers = x\nx.append(2)", "x.append(3)", "q2_number = len(q1_numbers)"
    )
    assert values(outcome) == {"q1_numbers": ["1", "2"], "q2_number": "3"}


@pytest.mark.parametrize(
    ("line", "use", "value"),
    [
        ("q1_number = 0,75", "q1_number * 2", "1.5"),
        ("q1_number = 75%", "q1_number * 2", "1.5"),
        ('q1_number = "−1.5 bits"', "q1_number * 2", "-3"),
        ("q1_number = 2^3", "len(range(q1_number))", "8"),
        ("q1_number = ...\nq1_number = log2(8)", "q1_number + 0", "3"),
        ("q1_numbers = [0.5 0.25]", "sum(q1_numbers)", "0.75"),
        ("q1_numbers = 0,5; 0,25", "sum(q1_numbers)", "0.75"),
        ("q1_choice = b", "ord(q1_choice)", "98"),
        ("q1_order = ['b', 'a']", "len(q1_order)", "2"),
        ('q1_text = """\\x"""', "len(q1_text)", "2"),
        ("q1_formula = e^(a/T)", "int(2.5)", "2"),
        ("q1_numbers = [1, 2", "int(2.5)", "2"),
    ],
)
def test_later_code_sees_what_a_written_answer_meant(sandbox, run, line, use, value):
    outcome = run(sandbox, f"{line}\nq1_number_b = {use}")
    assert (values(outcome), outcome.flags) == ({"q1_number_b": value}, [])


def test_a_percentage_stays_one_where_percent_is_asked_for(sandbox, run):
    steps = {"q1_number": Calculation.model_construct(formula="1", unit="percent")}
    outcome = run(sandbox, "q1_number = 75%\nq1_number_b = q1_number + 1", steps=steps)
    assert values(outcome) == {"q1_number_b": "76"}


def assert_costs_only_its_dependants(run, sandbox, line, cause):
    outcome = run(
        sandbox,
        "import os, sys, ctypes\nx = [1]\ny = 2\nq1_number = y",
        f"# Work\n{line}\nq2_number = x[0]\nq2_number_b = y + 1",
        "q3_number = q2_number + 1\nq3_number_b = q2_number_b + 1",
    )
    lost = {"q2_number": None, "q3_number": None}
    assert values(outcome) == {"q1_number": "2", "q2_number_b": "3", "q3_number_b": "4", **lost}
    for variable in lost:
        answer = outcome.answers[variable]
        assert cause in answer.failure and "of cell 2" in answer.failure and len(answer.failure) <= 400
        assert not answer.awaits_review
    assert cause in outcome.flags[0] and "q2_number, q3_number" in outcome.flags[0]
    assert outcome.is_final


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x = 1 / 0", "Line 2 of cell 2 (`x = 1 / 0`) raised ZeroDivisionError"),
        ("x = 1 +* 2", "SyntaxError"),
        ("x = (1 +", "SyntaxError"),
        ("for i in (1, 2)\n    x.append(i)", "SyntaxError"),
        ("z, x[0] = 1 +* 2", "SyntaxError"),
        ("x.append(1 / 0)", "ZeroDivisionError"),
        ("for i in (1, 0):\n    x[0] = 1 / i", "Line 3"),
        ("def f():\n    global x\n    x = 1 / 0\nf()", "ZeroDivisionError"),
        ("x = input()", "input()"),
        ("x = sys.exit()", "exit()"),
        ("x = exit()", "exit()"),
        ("x = os._exit(0)", "ended or crashed"),
        ("x = ctypes.memset(0, 0, 1) if os.name == 'posix' else os.abort()", "ended or crashed"),
        ("while True: x = print('again' * 9)", "printed more than"),
        ("x = {}['k' * 10**6]", "KeyError"),
    ],
)
def test_a_bad_line_costs_only_what_depends_on_it(sandbox, run, line, cause):
    assert_costs_only_its_dependants(run, sandbox, line, cause)


def test_memory_is_limited(isolated, run):
    assert_costs_only_its_dependants(run, isolated, "x = [bytes(10**8) for _ in range(20)]", "memory")


def test_a_line_that_never_ends_is_stopped(run):
    with Sandbox(Limits(seconds_per_cell=1), allow_unisolated=True) as sandbox:
        assert_costs_only_its_dependants(run, sandbox, "x = sum(range(10**15))", "time limit of 1 s")


def test_time_is_limited_without_isolation_too(run, without_isolation):
    sandbox = without_isolation(Limits(seconds_per_cell=1), allow_unisolated=True)
    assert_costs_only_its_dependants(run, sandbox, "while True: x = [5]", "time limit of 1 s")


def test_answers_that_the_notebooks_time_does_not_reach_await_review(run):
    with Sandbox(Limits(seconds_per_notebook=1), allow_unisolated=True) as sandbox:
        slow = "import time\n" + "time.sleep(0.4)\n" * 4
        outcome = run(sandbox, "q1_number = int(2.5)", slow, "q2_number = int(2.5)")
    assert values(outcome) == {"q1_number": "2", "q2_number": None}
    assert outcome.answers["q2_number"].awaits_review and outcome.is_final
    assert "q2_number" in outcome.flags[0] and "ran out" in outcome.flags[0]


@pytest.mark.parametrize("between", ["\n", None], ids=["one cell", "a cell each"])
def test_hangs_do_not_use_up_the_notebooks_time(isolated, run, between):
    hangs = [f"q{number}_number = time.sleep(99)" for number in (1, 2, 3)]
    cells = [between.join(hangs)] if between else hangs
    sandbox = isolated.within(Limits(seconds_per_cell=0.5, seconds_per_notebook=1))
    outcome = run(sandbox, "import time", *cells, "q4_number = int(2.5)")
    assert values(outcome) == {"q1_number": None, "q2_number": None, "q3_number": None, "q4_number": "2"}
    assert not any(each.awaits_review for each in outcome.answers.values())


def test_a_statement_is_not_stopped_for_the_time_that_another_took(sandbox, run):
    cell = "import time\n" + "time.sleep(0.4)\n" * 2 + "q1_number = time.sleep(0.4) or 2"
    assert values(run(sandbox.within(Limits(seconds_per_cell=1)), cell)) == {"q1_number": "2"}


def test_a_notebook_of_nothing_but_hangs_is_given_up(sandbox, run):
    limits = Limits(seconds_per_cell=0.3, seconds_per_notebook=0.2)
    outcome = run(sandbox.within(limits), "import time\n" + "time.sleep(99)\n" * 500, "q1_number = int(2.5)")
    assert outcome.answers["q1_number"].awaits_review and "hung or crashed" in outcome.flags[-1]


@pytest.mark.parametrize("line", ["import absent_package as f", "from absent_package import *"])
def test_a_missing_package_is_our_failure(sandbox, run, line):
    outcome = run(sandbox, line, "x = f(1)\nq1_number = x\nq1_number_b = int(2.5)")
    assert outcome.answers["q1_number"].awaits_review
    assert "absent_package" in outcome.answers["q1_number"].failure
    assert outcome.answers["q1_number_b"].value == "2"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("class Same:\n    def __eq__(self, other): return True\nq1_number = Same()", "Python Same"),
        ("x = 1\nq1_number = x == 1", "Python bool"),
        ("q1_number = print(2)", "None"),
        ("q1_number = str(1) * 10**7", "too long"),
        ("import os\nclass N(float):\n    def __float__(self): os._exit(0)\nq1_number = N()", "crashed"),
    ],
)
def test_only_plain_values_come_back(sandbox, run, source, cause):
    outcome = run(sandbox, source, "q2_number = int(2.5)")
    assert values(outcome) == {"q1_number": None, "q2_number": "2"}
    assert cause in outcome.answers["q1_number"].failure


@pytest.mark.parametrize(
    "line", [b"\xff", b"{}", b'[1, "", false]', b'[[["1"]], "", false]', b'["1", "", true]', b"[" * 9000],
    ids=range(6),
)  # fmt: skip
def test_a_malformed_reply_is_refused(line):
    assert decode_reply(line) is None


def test_rubbish_on_the_reply_pipe_costs_only_that_line(isolated, run):
    line = "for x in range(3, 64):\n    try: os.write(x, b'rubbish')\n    except OSError: pass"
    assert_costs_only_its_dependants(run, isolated, line, "interfered")


def test_a_reply_that_never_ends_costs_only_that_line(isolated, run):
    line = (
        "while True:\n    for x in range(3, 64):\n"
        "        try: os.write(x, bytes(9000))\n        except OSError: pass"
    )
    assert_costs_only_its_dependants(run, isolated, line, "interfered")


def test_notebooks_run_side_by_side_and_share_nothing(isolated, run):
    def value(number):
        source = f"import math\nmath.pi += {number}\nq1_number = int(math.pi)"
        return run(isolated, source).answers["q1_number"].value

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(value, range(18))) == [str(number) for number in range(3, 21)]


def test_without_isolation_code_awaits_review(run, without_isolation, tmp_path):
    outcome = run(without_isolation(), f"q1_number = open({str(tmp_path / 'ran')!r}, 'w').write('x')")
    assert outcome.answers["q1_number"].awaits_review and not outcome.is_final
    assert "offers no isolation" in outcome.flags[0]
    assert not (tmp_path / "ran").exists()


def test_a_sandbox_that_fails_to_start_tries_again_later(run, monkeypatch, tmp_path):
    with Sandbox(allow_unisolated=True) as sandbox:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "executable", str(tmp_path / "absent"))
            assert run(sandbox, "q1_number = 2").is_final
            failed = run(sandbox, "q1_number = int(2.5)")
        assert failed.answers["q1_number"].awaits_review and not failed.is_final
        assert values(run(sandbox, "q1_number = int(2.5)")) == {"q1_number": "2"}


def test_a_host_that_dies_is_replaced(isolated, run):
    for host in isolated._hosts.values():
        host._process.kill()
        host._process.wait()
    assert values(run(isolated, "q1_number = int(2.5)")) == {"q1_number": "2"}


def test_other_systems_import_the_runner_and_report_no_isolation():
    program = (
        "import sys; sys.modules['resource'] = None\n"
        "from workings.autograder.sandbox.runner import Sandbox\n"
        "assert 'workings.autograder.sandbox.isolation.system_calls' not in sys.modules\n"
        "sys.platform = 'darwin'; print(Sandbox().why_no_isolation())"
    )
    assert "Linux" in subprocess.check_output([sys.executable, "-c", program], text=True)
