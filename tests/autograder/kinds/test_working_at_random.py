"""A simulated student who knows nothing of the marker: whole-number algebra, with slips at known lines."""

import random
from fractions import Fraction

import pytest

from workings.solutions.formulas.intervals import End, contains, difference, intersection, union

TURNED = {"=": "=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


def polynomial(*coefficients):
    """From the highest power down."""
    powers = ["x^2", "x", ""][-len(coefficients) :]
    terms = [f"{size}{power}" for size, power in zip(coefficients, powers, strict=True) if size]
    return " + ".join(terms).replace("+ -", "- ") or "0"


class Student:
    """Each method gives a start and its lines. `slip` is the step at which one number goes wrong."""

    def __init__(self, seed, slip=None):
        self.dice, self.slip = random.Random(seed), slip

    def at(self, step, number):
        return number if step != self.slip else -number if number % 2 else number + 1

    def numbers(self, count):
        return [size * self.dice.choice([1, -1]) for size in self.dice.sample(range(2, 12), count)]

    def linear(self):
        a, b, c, d = self.numbers(4)
        sign = self.dice.choice(list(TURNED))
        opened = self.at(1, a * b)
        rest = self.at(2, d - opened)
        last = TURNED[sign] if (a < c) != (self.slip == 3 and sign != "=") else sign
        root = Fraction(rest, a - c) + (self.slip == 3 and sign == "=")
        return f"{a} * (x + {b}) {sign} {c} * x + {d}", [
            f"{polynomial(a, opened)} {sign} {polynomial(c, d)}",
            f"{a - c}x {sign} {rest}",
            f"x {last} {root}",
        ]

    def fractions(self):
        (a, b), (c, d) = self.dice.sample(range(2, 9), 2), self.numbers(2)
        cleared = self.at(1, b * c)
        rest = self.at(2, a * d - cleared)
        return f"(x + {c}) / {a} = (x + {d}) / {b}", [
            f"{polynomial(b, cleared)} = {polynomial(a, a * d)}",
            f"{b - a}x = {rest}",
            f"x = {Fraction(self.at(3, rest), b - a)}",
        ]

    def quadratic(self):
        r, s = self.numbers(2)
        own = self.at(2, r)
        cases = self.dice.choice([" or x = ", ", ", " and x = "])
        return f"x^2 + {-r - s} * x = {-r * s}", [
            f"{polynomial(1, -r - s, r * s)} = 0",
            f"({polynomial(1, -own)})({polynomial(1, -s)}) = 0",
            f"x = {own + 20 * (self.slip == 3)}{cases}{s}",
        ]

    def absolute(self):
        a, b, c = map(abs, self.numbers(3))
        low = self.at(1, -c)
        high = self.at(2, c + b)
        return f"abs({a} * x - {b}) = {c}", [
            f"{a}x - {b} = {c} or {a}x - {b} = {low - (low == c)}",
            f"{a}x = {high} or {a}x = {low - (low == c) + b}",
            f"x = {Fraction(high + 20 * (self.slip == 3), a)} or x = {Fraction(low - (low == c) + b, a)}",
        ]

    def radical(self):
        """Its square has a second root, at which the right side is negative. The slip is to keep that."""
        k, shift = self.dice.randint(2, 9), self.dice.randint(1, 9)
        root, false = shift + k + 1, shift - k
        inside = k * (k + 1) - shift
        return f"sqrt(x + {inside}) = x - {shift}", [
            f"{polynomial(1, inside)} = (x - {shift})^2",
            f"{polynomial(1, -root - false, root * false)} = 0",
            f"x = {root} or x = {false}",
            *([] if self.slip else [self.dice.choice([f"x = {root}", f"reject x = {false}"])]),
        ]

    def simplified(self):
        a, b, c, d = self.numbers(4)
        opened = self.at(1, c * d)
        return f"{a} * (x + {b}) + {c} * (x + {d})", [
            f"{polynomial(a, a * b)} + {polynomial(c, opened)}",
            polynomial(self.at(2, a + c), a * b + opened),
        ]

    def typed(self, lines):
        """In one of the ways that people lay a working out."""
        layout = self.dice.choice(["{1}", "{0}. {1}", "⇒ {1}", "so {1}", "  {1}  "])
        text = self.dice.choice(["\n", "\n\n", "\r\n"]).join(
            layout.format(*each) for each in enumerate(lines, 1)
        )
        return text.replace("-", "−").replace("^2", "²") if self.dice.random() < 0.3 else text


SLIPS = {"linear": 3, "fractions": 3, "quadratic": 3, "absolute": 3, "radical": 1, "simplified": 2}
SEEDS = range(5)


@pytest.mark.parametrize("method", SLIPS)
def test_honest_work_is_right_and_a_slip_is_found_and_costs_part_of_the_mark(question, method):
    for seed in SEEDS:
        start, honest = getattr(Student(seed), method)()
        problem = question(f'working: "{start}"')
        assert problem.verdict(Student(seed).typed(honest)) == "correct", (start, honest)
        assert problem.verdict(problem.part().answer) == "correct", start
        for slip in range(1, SLIPS[method] + 1):
            _, lines = getattr(student := Student(seed, slip), method)()
            if lines != honest:
                result = problem.marked(student.typed(lines))
                assert (result.line, 0.5 <= result.score < 1) == (slip, True), (start, lines, result.message)
                padded = problem.marked("\n".join(each for each in lines for _ in range(3)))
                assert padded.score == result.score, (start, lines)
                assert problem.marked("\n".join(lines[-1:] * 4)).score == 0, (start, lines)


@pytest.mark.parametrize("method", SLIPS)
def test_the_working_for_other_numbers_seldom_earns_anything(question, method):
    """It may by chance be one number away from this problem's."""
    workings = [getattr(Student(seed), method)() for seed in SEEDS]
    pairs = [(start, lines) for start, _ in workings for other, lines in workings[:4] if other != start]
    scores = [question(f'working: "{start}"').marked("\n".join(lines)).score for start, lines in pairs]
    assert sum(map(bool, scores)) <= 0.25 * len(scores)


PIECES = [
    *"0123456789.,;:-+*/^()[]{}<>|=±≈x\n '#", " or ", " and ", "sqrt(", "ln ", "abs(", "1e300", "1e-300",
    "9" * 40, " so ", "=>", " (rejected)", "check ", "if ", "let u = ", "u", "no solution",
    "all real numbers", "≠", "x = ", "inf", "\\", "\ud800", "0.3333", "/0", "^0",
    "^-1", "^99", "case 1:", "✗", "= =", "!", "b^2-4ac",
]  # fmt: skip


@pytest.mark.parametrize("method", SLIPS)
def test_any_text_gets_a_verdict(question, method):
    start, lines = getattr(Student(0), method)()
    problem, dice, verdicts = question(f'working: "{start}"'), random.Random(method), set()
    for _ in range(60):
        typed = list("\n".join(lines))
        for _ in range(dice.randint(1, 2)):
            place = dice.randint(0, len(typed))
            typed[place : place + dice.randint(0, 2)] = [dice.choice(PIECES) * dice.choice([1] * 8 + [2, 90])]
        result = problem.marked("".join(typed))
        assert result.score is None or 0 <= result.score <= 1
        verdicts.add(result.verdict)
    assert {"unreadable", "partial"} <= verdicts


def test_sets_of_numbers_combine_as_their_members_do():
    dice, samples = random.Random(1), [each / 2 for each in range(-1, 14)]

    def drawn():
        places = sorted(dice.sample(range(7), 4))
        ends = [End(place, dice.random() < 0.5) for place in places]
        members = {end.place for end in ends if end.is_closed}
        inside = {x for x in samples if places[0] < x < places[1] or places[2] < x < places[3]}
        return tuple(ends), members | inside

    for _ in range(100):
        (one, first), (other, second) = drawn(), drawn()
        for operation, members in (
            (union, first | second),
            (intersection, first & second),
            (difference, first - second),
        ):
            assert {x for x in samples if contains(operation(one, other), x)} == members
