"""Regions, typed as inequalities, intervals and sets."""

import pytest

from workings.errors import DefinitionError

# A key, the answer that is printed for it, and the spellings for each verdict.
TABLE = {
    ("t^2 > 4", "t < -2 or t > 2"): {
        "correct": [
            "t<-2 or t>2",
            "2<t OR -2>t",
            "|t|>2",
            "t^2-4>0",
            "(-inf,-2) U (2,inf)",
            "(-∞, −2)\u222a(2, +∞)",
            "(-oo,-2)u(2,oo)",
            r"(-\infty, -2) \cup (2, \infty)",
            "]-∞;-2[ \u222a ]2;∞[",
            "(t<-2) | (t>2)",
            "t ∈ (-inf,-2) or (2, infinity)",
            "{t : t<-2 or t>2}",
            "{t ∈ \u211d | |t|>2}",
            "t < -2 || t > 2",
            r"\left(-\infty,-2\right)\cup\left(2,\infty\right)",
            "-inf < t < -2 or 2 < t < np.inf",
            "t<-2 or t>2 or t>3",
        ],
        "wrong_ends": ["t<=-2 or t>=2", "t<-2 or t≥2", "(-inf,-2] U [2,inf)"],
        "wrong_side": ["-2<t<2", "[-2,2]"],
        "incorrect": [
            "t>2",
            "t<-2 and t>2",
            "-2>t>2",
            "t<-2 or t>2.00001",
            "t>4 or t<-4",
            "all real numbers",
        ],
        "unreadable": [
            "t<-2, t>2",
            "s>2",
            "t>±2",
            "2",
            "t",
            "3>2",
            "(2,t)",
            "(1,2,3)",
            "t>",
            [2, 3],
            "t>(1, 2)",
        ],
    },
    ("1 < t <= 2.5", "1 < t <= 2.5"): {
        "correct": [
            "(1,2.5]",
            "(1; 2,5]",
            "]1, 5/2]",
            "1<t≤2,5",
            "2.5>=t>1",
            "t>1 and t=<2.5",
            "t in (1, 2.5]",
            "t = (1, 2.5]",
            r"1 \lt t \le \frac{5}{2}",
            "(1,2] U (2,2.5]",
            "(1,9) ∩ [0,2.5]",
            "(t>1) & (t<=2.5)",
            "(2t-5)/(t-1)<=0",
        ],
        "wrong_ends": ["[1,2.5]", "(1,2.5)", "[1,2.5)", "[1,2.5["],
        "incorrect": ["t>1 or t<=2.5", "(2.5,1]", "(1,2) U (2,2.5]"],
    },
    ("t != 2", "t < 2 or t > 2"): {
        "correct": ["t≠2", "t<>2", "R \\ {2}", r"\mathbb{R}\setminus\{2\}", "t ∈ R - {2}", "(t-2)^2>0"],
        "incorrect": ["R"],
    },
    ("t * (t^2 - 6 * t + 9) <= 0", "t <= 0 or t = 3"): {"correct": ["(-inf,0] U {3}"], "incorrect": ["t<=0"]},
    ("t^2 < 2", "-sqrt(2) < t < sqrt(2)"): {
        "correct": ["(-√2, √2)", "-1.4142<t<1.4142"],
        "incorrect": ["(-1.41, 1.41)"],
    },
    ("3 * t >= 1", "t >= 1 / 3"): {
        "correct": ["[1/3, inf)", "t>=0.3333", "-6t<=-2"],
        "wrong_side": ["t<=1/3"],
    },
    ("1 / t >= 1", "0 < t <= 1"): {"incorrect": ["t<=1"], "wrong_ends": ["[0,1]"]},
    ("sqrt(t - 1) < 2", "1 <= t < 5"): {"incorrect": ["t<5"]},
    ("ln(t) < -30", "0 < t < 9.35762296884017e-14"): {"correct": ["0<t<e^-30"], "incorrect": ["0<t<e^-31"]},
    ("2^t > 1000000", "t > 19.9315685693242"): {"correct": ["t>6/log10(2)", "t>19.9316"]},
    ("t^3 - 303 * t^2 + 30602 * t > 1030200", "100 < t < 101 or t > 102"): {"incorrect": ["t>102"]},
    ("sin(t) >= 0.5 and 0 < t < 7 - 1", "pi / 6 <= t <= 5 * pi / 6"): {"correct": ["[π/6, 5π/6]"]},
    ("t^2 >= 0", "all real numbers"): {"correct": ["\u211d", "(-inf, inf)", "all t"], "incorrect": ["t>=0"]},
    ("t^2 < 0", "no solution"): {"correct": ["∅", "{}", "none"], "incorrect": ["t=0"]},
}


def step(key, more=""):
    return f"steps:\n  x: {{ask: a, region: '{key}', {more}}}"


@pytest.mark.parametrize(
    ("key", "answer", "verdict"),
    [
        (key, answer, verdict)
        for (key, _), verdicts in TABLE.items()
        for verdict, answers in verdicts.items()
        for answer in answers
    ],
)
def test_verdict(problem, key, answer, verdict):
    assert problem(step(key)).verdict(answer) == verdict


@pytest.mark.parametrize(("key", "solved"), TABLE)
def test_the_key_is_printed_solved_and_is_accepted(problem, key, solved):
    written = problem(step(key, "form: solved"))
    assert written.part().answer == solved
    assert written.verdict(solved) == "correct"


def test_a_key_that_repeats_for_ever_is_refused(problem):
    with pytest.raises(DefinitionError, match="repeats too far"):
        problem(step("sin(t) > 0.5")).part().verify()


def test_the_question_itself_is_refused_where_it_must_be_solved(problem):
    assert problem(step("t^2 > 4", "form: solved")).verdict("t^2 > 4") == "unreadable"


CUTOFF = """
givens: {a: {one_of: [2]}}
steps:
  c: {ask: a, is: sqrt(a)}
  x: {ask: a, region: t > 100 * c}
mistakes:
  two_sided: {x: abs(t) > 100 * c, say: s}
"""


@pytest.mark.parametrize(
    ("earlier", "answer", "verdict"),
    [
        ("1.4142", "t > 141.42", "correct"),
        ("1.4142", "t > 141.4214", "correct"),
        ("1.4142", "t > 141", "incorrect"),
        ("3", "(300, inf)", "follow_through"),
        ("3", "[300, inf)", "wrong_ends"),
        ("3", "|t| > 300", "two_sided"),
    ],
)
def test_rounding_follow_through_and_mistakes(problem, earlier, answer, verdict):
    assert problem(CUTOFF).verdict(answer, c=earlier) == verdict


@pytest.mark.parametrize(
    ("key", "message"), [("t > s", "`s` and `t`"), ("2 > 1", "has none"), ("t + 1", "condition")]
)
def test_a_faulty_key_is_named(problem, key, message):
    with pytest.raises(DefinitionError, match=message):
        problem(step(key))
