"""Whole sheets as honest students who slip, and students who copy, would fill them in."""

from decimal import Decimal, localcontext

from oracle.calculator import ARITHMETIC, Row
from oracle.methods import METHODS, decimals, work
from oracle.student import Page, Student

CAREFUL = Student()


def _one_digit(number, random):
    digits = list(f"{number:.4f}".rstrip("0"))
    position = random.choice([at for at, each in enumerate(digits) if each.isdigit()])
    digits[position] = random.choice([each for each in "0123456789" if each != digits[position]])
    return Decimal("".join(digits))


def _swapped_digits(number, random):
    text = f"{number:.4f}"
    spots = [at for at in range(len(text) - 1) if text[at : at + 2].isdigit() and text[at] != text[at + 1]]
    at = random.choice(spots or [len(text) - 2])
    return Decimal(text[:at] + text[at + 1] + text[at] + text[at + 2 :])


def _moved_point(number, random):
    return number * Decimal(10) ** random.choice([-1, 1])


def _miscalculated(number, random):
    return number * Decimal(random.choice([random.uniform(0.4, 0.95), random.uniform(1.05, 2.5)]))


def _in_one_entry(change, value, random):
    if not isinstance(value, Row):
        return change(value, random)
    position = random.randrange(len(value))
    return Row(change(each, random) if at == position else each for at, each in enumerate(value))


def _slipped(value, random):
    change = random.choice([_one_digit, _swapped_digits, _moved_point, _miscalculated, None])
    if change:
        return _in_one_entry(change, value, random)
    # One wrong number on the calculator, used for every entry.
    return value * _miscalculated(Decimal(1), random)


class _SlipPage(Page):
    def __init__(self, step, random):
        super().__init__(CAREFUL)
        self.slip_at, self.random = step, random

    def _work(self, name, value, *rest):
        if name == self.slip_at:
            value = _slipped(value if isinstance(value, Row) else Decimal(value), self.random)
        return super()._work(name, value, *rest)


def careful(problem, givens):
    return work(problem, givens, CAREFUL).answers


def with_a_slip(problem, givens, random, at_the_start=False):
    """One given is miscopied or one step goes wrong, and the rest is worked faithfully from there."""
    steps, values = (
        work(problem, givens, CAREFUL).steps,
        {name: decimals(each) for name, each in givens.items()},
    )
    page = _SlipPage(steps[0] if at_the_start else random.choice(steps), random)
    # A small whole number may be a position in a list.
    copied = [name for name, each in givens.items() if each not in range(10)]
    if copied and random.random() < 0.2:
        name, page.slip_at = random.choice(copied), None
        values[name] = _in_one_entry(_one_digit, values[name], random)
    with localcontext(ARITHMETIC):
        METHODS[problem](page, **values)
    return page.answers


def invented_chain(random):
    """A softmax of two numbers out of the air, right at every later step."""
    scores = [random.randint(1, 40) / 10 for _ in range(2)]
    return careful("temperature-04", {"scores": sorted(scores, reverse=True), "T": 1})
