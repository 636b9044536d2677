"""Random answers to the algebraic kinds. sympy, which takes no part in these verdicts, is the referee."""

import random

import sympy

from workings.autograder.marking.engine import mark

t = sympy.Symbol("t", real=True)


def typed(expression):
    return str(expression).replace("log", "ln")


def polynomial(dice, degree):
    return sympy.prod(dice.randint(1, 3) * t - dice.randint(-6, 6) for _ in range(degree))


def test_a_rewritten_formula_is_right_and_a_changed_one_is_not(problem):
    dice = random.Random(1)
    for _ in range(10):
        inner = dice.choice([sympy.sin, sympy.exp, sympy.cosh, abs])(
            dice.randint(1, 3) * t + dice.randint(-3, 3)
        )
        key = polynomial(dice, 2) * inner + polynomial(dice, 1) / (t**2 + dice.randint(1, 5))
        written = problem(
            f"steps: {{x: {{ask: a, variables: [t], formula: '{typed(key).replace('Abs', 'abs')}'}}}}"
        )
        for rewritten in (sympy.expand(key, trig=True), sympy.together(key)):
            assert written.verdict(typed(rewritten)) == "correct", (key, rewritten)
            assert written.verdict(typed(rewritten + t / 10**9)) == "incorrect", (key, rewritten)


def test_a_region_is_what_sympy_solves_it_to_be(problem):
    dice = random.Random(2)
    for _ in range(25):
        top, bottom = (
            polynomial(dice, dice.randint(1, 4)).expand(),
            (t - sympy.Rational(1, 7)) ** dice.randint(0, 2),
        )
        sign = dice.choice(["<", "<=", ">", ">="])
        solved = sympy.solveset(sympy.Rel(top / bottom, 0, sign), t, sympy.S.Reals)
        written = problem(f"steps: {{x: {{ask: a, region: '({top}) / ({bottom}) {sign} 0'}}}}")
        assert written.verdict(solved.as_relational(t) if solved else "none") == "correct", (
            top,
            bottom,
            sign,
        )
        assert written.verdict((solved | sympy.Interval(50, 51)).as_relational(t) & (t < 99)) != "correct"


EVERY_KIND = """
steps:
  f: {ask: a, formula: abs(t) * y, variables: [t, y], form: factored}
  g: {ask: a, formula: 'derivative(derivative(f)) + at(f, [f, f])', variables: [t, y]}
  n: {ask: a, is: 'at(g, [1, 2])'}
  h: {ask: a, formula: t^2, variables: [t, y], up_to: constant}
  line: {ask: a, equation: y = f + 1, variables: [t, y]}
  part: {ask: a, region: 't > at(f, [1, 2])'}
"""
SHAPES = [
    "{}+{}", "{}-{}", "({})({})", "({})/({})", "({})^({})", "|{}|", "({})!", "sin({})", "exp({})", "ln({})",
    "sqrt({})", "floor({})", "max({}, {})", "choose({}, {})", "round({}, {})", "tanh({})",
    "asin({})", "[{}, {}]", "log({}, {})", "sum({})", "sinh({})",
]  # fmt: skip
LEAVES = ["t"] * 5 + ["0", "1", "2", "0.5", "99", "1e300", "1e-300", "e", "pi"]


def monster(dice, depth):
    if not depth or dice.random() < 0.2:
        return dice.choice(LEAVES)
    return dice.choice(SHAPES).format(monster(dice, depth - 1), monster(dice, depth - 1))


def test_any_formula_gets_a_verdict(problem):
    dice, key = random.Random(3), problem(EVERY_KIND).key
    for _ in range(12):
        one, other = monster(dice, 4), monster(dice, 3)
        answers = {
            "f": one,
            "g": other,
            "n": 5,
            "h": f"{one}+C",
            "line": f"y={other}",
            "part": f"{one}<{other}+t",
        }
        results = mark(key, answers).parts
        assert results["f"].verdict in ("incorrect", "unreadable", "needs_review"), one
