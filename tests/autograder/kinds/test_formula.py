"""Formulas: which are the same, the forms that can be asked for, and what follows from a wrong one."""

import pytest

from workings.autograder.marking.engine import mark
from workings.errors import DefinitionError
from workings.solutions.formulas import symbolic_proof

T = "variables: [t]"
# A key and its settings, then the answers for each verdict.
TABLE = {
    ("(t + 1)^2", T): {
        "correct": "t^2+2t+1; (1+t)(t+1); t(t+2)+1; (-t-1)²; y = t^2+2t+1; (t+1)^3/(t+1); |t+1|^2",
        "incorrect": "t^2+1; t^2+2t+1.000001; (t-1)^2; (t+1)|t+1|; 0",
        "flipped_sign": "-(t+1)^2",
        "unreadable": "(s+1)^2; (t+1)^; t2+2t+1; t^2+2t+1 > 0",
    },
    ("choose(n, 2)", "variables: {n: [0, 20]}"): {
        "correct": "n*(n-1)/2; n!/(2!(n-2)!); C(n,n-2); (n^2-n)/2",
        "incorrect": "n(n+1)/2; n!/2",
    },
    ("n * (n - 1) / 2", "variables: {n: [2, 20]}"): {"correct": "choose(n,2); n!/(2(n-2)!)"},
    ("factorial(n)", "variables: [n]"): {"correct": "n(n-1)!; (n+1)!/(n+1)", "incorrect": "(n-1)!; n^n"},
    ("choose(n, k) * p^k", "variables: {n: [1, 9], k: [0, 9], p: [0.1, 0.9]}"): {
        "correct": "n!/(k!(n-k)!)*p^k",
        "incorrect": "n!/(k!)*p^k",
    },
    ("(-1)^n / n", "variables: {n: [1, 10]}"): {
        "correct": "(-1)^n*(1/n); -(-1)^(n+1)/n; cos(pi n)/n; 1/((-1)^n n)",
        "incorrect": "1/n; -1/n",
        "flipped_sign": "(-1)^(n-1)/n",
    },
    ("(-1)^n * t^n", "variables: {n: [0, 9], t: [-1, 1]}"): {"correct": "(-t)^n", "incorrect": "|t|^n"},
    ("cos(pi * n)", "variables: [n], whole: [n]"): {"correct": "(-1)^n"},
    ("abs(t)", "variables: {t: [-1, 6]}"): {
        "correct": "sqrt(t^2); max(t,-t); t sgn(t); t^2/|t|",
        "incorrect": "t",
    },
    ("t", "variables: {t: [-0.001, 600]}"): {"incorrect": "|t|; sqrt(t^2); max(t, 0); sqrt(t)^2"},
    ("t", "variables: {t: [0, 6]}"): {"correct": "|t|; sqrt(t)^2; e^ln(t)"},
    ("abs((t - 2) * (t - 2.001))", "variables: {t: [-9, 9]}"): {"incorrect": "(t-2)(t-2.001)"},
    ("t^2 - 4.001 * t + 4.002", "variables: {t: [-9, 9]}"): {"incorrect": "|t^2-4.001t+4.002|"},
    ("abs(exp(t) - t - 1.000001)", "variables: {t: [-7, 9]}"): {"incorrect": "e^t-t-1.000001"},
    ("abs(s - t + 5.9)", "variables: {s: [0, 6], t: [0, 6]}"): {"incorrect": "s-t+5.9"},
    ("abs(t - 100)", T): {"correct": "|100-t|", "incorrect": "100-t"},
    ("sqrt(t - 5.99)", "variables: {t: [-1, 6]}"): {"correct": "(t-5.99)^0.5", "incorrect": "t-5.99"},
    ("sqrt(t - 70)", T): {"correct": "√(4t-280)/2", "incorrect": "√(t-71)"},
    ("ceil(t)", T): {"correct": "-floor(-t)", "incorrect": "floor(t)+1"},
    ("t if t > 0 else 0", T): {
        "correct": "max(0,t); (t+|t|)/2; f(t) = 0 if t <= 0 else t; t*(1 if t>=0 else 0)",
        "incorrect": "t; t if t > 1 else 0; t if 0<t and t<50 else 0",
        "unreadable": "t if t > 0; t else 0",
    },
    ("ln(s * t)", "variables: [s, t]"): {
        "correct": "ln s + ln t; ln(ts)",
        "incorrect": "ln(s)ln(t); ln(s+t)",
    },
    ("ln(t^2)", "variables: {t: [-3, 3]}"): {"correct": "2ln|t|", "incorrect": "2 ln t"},
    ("cbrt(t)", T): {"correct": "t^(1/3); ∛t", "incorrect": "|t|^(1/3); t^0.3333"},
    ("1", T): {"correct": "sin^2 t + cos^2 t; cosh(t)^2-sinh(t)^2; t/t; sec²t-tan²t", "incorrect": "t/|t|"},
    ("0", T): {"correct": "t-t; sin(2t)-2sin t cos t; ln(e^t)-t", "incorrect": "1e-40; 1/(t-t)"},
    ("asin(sin(t))", T): {"incorrect": "t"},
    ("1 - tanh(t)^2", "variables: {t: [-200, 200]}"): {"correct": "sech^2(t)", "incorrect": "0"},
    ("exp(-t)", "variables: {t: [200, 300]}"): {"correct": "1/e^t", "incorrect": "0; e^(-2t)"},
    ("t / 3", T): {"correct": "1/3 t; 2t/6", "incorrect": "0.3333t"},
    ("1 / (t * (t + 1))", T): {"correct": "1/t-1/(t+1)", "incorrect": "1/t+1/(t+1)"},
    ("2^t", f"{T}, also: '[2^(t + 1), 2^(t - 1)]'"): {"correct": "2^t; 2*2^t; 2^t/2", "incorrect": "4*2^t"},
    ("t^3 / 3", f"{T}, up_to: constant"): {
        "correct": "t^3/3 + C; c + t³/3; 1/3 t^3 - K; (t^3 + C)/3; t^3/3 + 5 + 2C; t^3/3 + const; t^3/3 + A; "
        "t^3/3 + C_1",
        "missing_constant": "t^3/3; t^3/3 + 7; t^3/3 + C^2; t^3/3 + C - C",
        "incorrect": "t^3 + C; 2t + C; t^3/3 + Ct; Ct^3/3; C; t! + C",
        "flipped_sign": "C - t^3/3",
    },
    ("ln(abs(t))", f"{T}, up_to: constant"): {
        "correct": "ln|t| + C; ln|2t| + C; ln|Ct|; ln(t^2)/2 + C",
        "incorrect": "ln(t) + C",
    },
    ("sin(t)^2 / 2", f"{T}, up_to: constant"): {"correct": "-cos(2t)/4 + C; C - cos^2(t)/2"},
    ("k * t", "variables: [t, k], up_to: constant"): {"correct": "kt + C", "missing_constant": "kt + k"},
    ("(t + 2) * (t + 3)", f"{T}, form: expanded"): {
        "correct": "t^2+5t+6; 6+5*t+t*t",
        "wrong_form": "(t+2)(t+3); t(t+5)+6; t^2+2t+3t+6; t^2+5(t+1)+1; t^2-(-5t-6); t^2+5t+2+4",
        "incorrect": "t^2+6",
    },
    ("(s - t / 2)^2", "variables: [s, t], form: expanded"): {
        "correct": "s^2-st+t^2/4; 0.25t²-ts+s²",
        "wrong_form": "(4s^2-4st+t^2)/4; s^2-st/2-ts/2+t^2/4",
    },
    ("2 * t^4 - 32", f"{T}, form: factored"): {
        "correct": "2(t-2)(t+2)(t^2+4); -2(2-t)(t+2)(4+t²)",
        "wrong_form": "2t^4-32; 2(t^4-16); 2(t^2-4)(t^2+4); (2t-4)(t+2)(t^2+4); 2(t-2)(t+2)(t^2+4)+0",
        "incorrect": "(t-2)(t+2)(t^2+4)",
    },
    ("t^2 - t + 1 / 4", f"{T}, form: factored"): {"correct": "(t-1/2)^2; (2t-1)^2/4; (t-0.5)(t-0.5)"},
    ("t * exp(t) + exp(t)", f"{T}, form: factored"): {"correct": "e^t(t+1)", "wrong_form": "te^t+e^t"},
    ("(s^2 - t^2) / (t^2 + t)", "variables: [s, t], form: factored"): {
        "correct": "(s-t)(s+t)/(t(t+1))",
        "wrong_form": "(s-t)(s+t)/(t^2+t)",
    },
}


def step(key, settings):
    return f"steps:\n  x: {{ask: a, formula: '{key}', {settings}}}"


@pytest.mark.parametrize(
    ("key", "settings", "answer", "verdict"),
    [
        (*written, answer, verdict)
        for written, verdicts in TABLE.items()
        for verdict, answers in verdicts.items()
        for answer in answers.split("; ")
    ],
)
def test_verdict(problem, key, settings, answer, verdict):
    assert problem(step(key, settings)).verdict(answer) == verdict


@pytest.mark.parametrize(("key", "settings"), TABLE)
def test_the_key_is_accepted(problem, key, settings):
    written = problem(step(key, settings))
    assert written.verdict(written.part().answer) == "correct"


def test_what_sampling_cannot_settle_is_proved_or_left_to_a_person(problem, monkeypatch):
    written = problem(step("sqrt(t - 10)", "variables: {t: [0, 5]}"))
    assert not written.part().has_value()
    assert written.verdict("sqrt(4t - 40)/2") == "correct"
    monkeypatch.setattr(symbolic_proof, "SECONDS", 0.001)
    result = written.marked("sqrt(9t - 90)/3")
    assert (result.verdict, result.score) == ("needs_review", None)


def test_an_answer_built_to_be_slow_is_left_to_a_person(problem):
    nothing = "+".join(f"0sqrt(choose(t,t/{each})^2+t!^2)" for each in range(2, 30))
    assert problem(step("t", T)).verdict(f"t+{nothing}") == "needs_review"


CHAIN = """
givens: {a: {one_of: [2]}}
steps:
  m: {ask: a, is: a / 3}
  f: {ask: a, formula: m * t^3 + t, variables: [t]}
  x: {ask: a, formula: derivative(f), variables: [t]}
  height: {ask: a, is: 'at(f, 3)'}
  rise: {ask: a, is: 'at(x, 2)'}
mistakes:
  kept_the_power: {x: 3 * m * t^3 + 1, say: s}
  halved: {f: f / 2, say: s}
"""


@pytest.mark.parametrize(
    ("answers", "verdicts"),
    [
        (["2/3", "2t^3/3 + t", "2t^2 + 1", "21", "9"], ["correct"] * 5),
        (["0.6667", "0.6667t^3 + t", "2.0001t^2 + 1", "21.0009", "9.0004"], ["correct"] * 5),
        (
            ["2/3", "0.67t^3 + t", "2.01t^2 + 1", "21.09", "9.04"],
            ["correct", "imprecise", *["follow_through"] * 3],
        ),
        (["5", "5t^3 + t", "15t^2 + 1", "138", "61"], ["incorrect", *["follow_through"] * 4]),
        (["5", "2t^3/3 + t", "2t^2 + 1", "21", "9"], ["incorrect", *["correct"] * 4]),
        (["2/3", "t^3/3 + t/2", "t^2 + 1/2", "10.5", "4.5"], ["correct", "halved", *["follow_through"] * 3]),
        (
            ["2/3", "2t^3/3 + t", "2t^3 + 1", "21", "17"],
            ["correct", "correct", "kept_the_power", "correct", "follow_through"],
        ),
        (["2/3", "", "", "10.5", "17"], ["correct", "blank", "blank", "halved", "kept_the_power"]),
        (["2/3", "7", "0", "7", "0"], ["correct", *["incorrect"] * 4]),
        (
            ["2/3", "1/(t-3)", "t", "4", "2"],
            ["correct", "incorrect", "incorrect", "incorrect", "follow_through"],
        ),
    ],
)
def test_numbers_and_formulas_follow_from_each_other(problem, answers, verdicts):
    results = mark(problem(CHAIN).key, dict(zip(["m", "f", "x", "height", "rise"], answers, strict=True)))
    assert [each.mistake or each.verdict for each in results.parts.values()] == verdicts


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("variables: [t], whole: [n]", "not in `variables`"),
        ("variables: [s]", "`t` is not known"),
        ("variables: []", "variables"),
    ],
)
def test_a_faulty_step_is_named(problem, settings, message):
    with pytest.raises(DefinitionError, match=message):
        problem(step("t", settings))


ROOTS = """
steps:
  f: {formula: (2 * t - 1) * (t^2 - 2), variables: [t], ask: Find it.}
  x: {set: roots(f), ask: Solve it.}
"""


@pytest.mark.parametrize(
    ("f", "zeros", "verdict"),
    [
        (None, "1/2, ±1.4142", "correct"),
        (None, "0.5, 1.4142", "incorrect"),
        ("(t - 3)^2 (t + 4)", "3, -4", "follow_through"),
        ("e^t - 5", "1.6094", "follow_through"),
        ("t^2 + 1", "1, -1", "incorrect"),
        ("|t| - t", "0, 5", "incorrect"),
    ],
)
def test_roots_follow_from_the_students_own_formula(problem, f, zeros, verdict):
    assert problem(ROOTS).verdict(zeros, f=f) == verdict
