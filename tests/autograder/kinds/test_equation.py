"""Equations: which spellings have the same solutions."""

import pytest

from workings.errors import DefinitionError

TABLE = {
    ("y = 2 * t + 1", "[t, y]"): {
        "correct": "y=2t+1; 2t+1=y; y-2t=1; 2t-y+1=0; 3y=6t+3; t=(y-1)/2; y-3=2(t-1); (y-1)/t=2; y==2*t+1; "
        "y = 2(t+1)-1 = 2t+1; e^y=e^(2t+1); y(t^2+1)=(2t+1)(t^2+1); 1/y=1/(2t+1); πy=π(2t+1); y^3=(2t+1)^3",
        "extra_solutions": "ty=t(2t+1); y^2=(2t+1)^2; |y|=|2t+1|; y=2t+1 or t=70; sin(y)=sin(2t+1)",
        "lost_solutions": "ln y=ln(2t+1); √y=√(2t+1)",
        "incorrect": "y=2t; y=2t+1.00001; y=-2t-1; t=2y+1; 0=1; y=y; y=3; (y-2t-1)^2=0; y=2t+1+1e-20",
        "unreadable": "2t+1; y>2t+1; y=2s+1; y=; y=1 and t=0; y=±t; y=[1,2]",
    },
    ("y = 2 * t + 1", "{t: [1, 2], y: [1, 2]}"): {"correct": "y-1=2t", "extra_solutions": "ty=t(2t+1)"},
    ("t^2 = 4", "[t]"): {
        "correct": "t^2-4=0; (t-2)(t+2)=0; t=2 or t=-2; |t|=2; t^4=16; t=4/t",
        "lost_solutions": "t=2",
        "extra_solutions": "t^3=4t",
        "incorrect": "t^2=-4; t=4",
    },
    ("(t - 1)^2 = 0", "[t]"): {"correct": "t^2+1=2t; t+1/t=2", "incorrect": "t=1"},
    ("t^2 + 1 = 0", "[t]"): {"correct": "2t^2=-2", "incorrect": "t^2+2=0; 1=0"},
    ("t^2 + y^2 = 0.01", "[t, y]"): {
        "correct": "y^2=0.01-t^2; sqrt(t²+y²)=0.1",
        "lost_solutions": "y=sqrt(0.01-t^2)",
    },
    ("(t - 50)^2 + (y + 70)^2 = 9", "[t, y]"): {
        "correct": "t^2+y^2-100t+140y+7391=0",
        "incorrect": "(t+50)^2+(y-70)^2=9; (t-50)^2+(y+70)^2=3",
    },
    ("1 / f = 1 / u + 1 / v", "[f, u, v]"): {
        "correct": "f=uv/(u+v); uv=f(u+v); 1/u=1/f-1/v",
        "incorrect": "f=u+v",
    },
    ("y = exp(2 * t)", "[t, y]"): {"correct": "ln y=2t; t=ln(y)/2; ye^(-2t)=1", "incorrect": "y=2e^t"},
    ("y = sqrt(t)", "[t, y]"): {"correct": "y-t^0.5=0", "extra_solutions": "y^2=t"},
    ("m * h = m * v^2 / 2", "[m, h, v], positive: [m, v]"): {
        "correct": "2h=v^2; v=√(2h)",
        "incorrect": "h=v^2",
    },
    ("y = t", "[t, y], also: y = -t"): {"correct": "t=y; t+y=0"},
}


def step(key, variables):
    return f"steps:\n  x: {{ask: a, equation: '{key}', variables: {variables}}}"


@pytest.mark.parametrize(
    ("key", "variables", "answer", "verdict"),
    [
        (*written, answer, verdict)
        for written, verdicts in TABLE.items()
        for verdict, answers in verdicts.items()
        for answer in answers.split("; ")
    ],
)
def test_verdict(problem, key, variables, answer, verdict):
    assert problem(step(key, variables)).verdict(answer) == verdict


LINE = """
givens: {a: {one_of: [2]}}
steps:
  m: {ask: a, is: a / 3}
  x: {ask: a, equation: y - 1 = m * (t - 5), variables: [t, y]}
mistakes:
  swapped: {x: y - 5 = m * (t - 1), say: s}
  upside_down: {m: 3 / a, say: s}
"""


@pytest.mark.parametrize(
    ("slope", "answer", "verdict"),
    [
        ("2/3", "3y = 2t - 7", "correct"),
        ("0.6667", "y = 0.6667t - 2.3335", "correct"),
        ("0.6667", "y = 0.6667t - 2.3333", "correct"),
        ("0.6667", "y = 0.67t - 2.35", "incorrect"),
        ("4", "y = 4t - 19", "follow_through"),
        ("2/3", "y = 4t - 19", "incorrect"),
        ("2/3", "3y = 2t + 13", "swapped"),
        ("4", "y = 4t + 1", "swapped"),
        ("", "y = 1.5t - 6.5", "upside_down"),
    ],
)
def test_rounding_follow_through_and_mistakes(problem, slope, answer, verdict):
    assert problem(LINE).verdict(answer, m=slope) == verdict


def test_the_key_is_written_with_its_numbers(problem):
    assert problem(LINE).part().answer == "y - 1 = 2 / 3 * (t - 5)"


def test_a_key_with_no_equals_sign_is_named(problem):
    with pytest.raises(DefinitionError, match="one = sign"):
        problem(step("2 * t + 1", "[t]"))
