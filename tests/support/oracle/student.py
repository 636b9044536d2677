"""A student's habits, and the page on which they work one problem."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from random import Random

from oracle.calculator import DISPLAY, Row, each, listed, log2

ROUND, CUT = ROUND_HALF_UP, ROUND_DOWN
SHEET_DECIMALS = 4


@dataclass(frozen=True)
class Student:
    # None keeps every digit.
    decimals: int | None = SHEET_DECIMALS
    mode: str = ROUND
    # With a seed, the decimals and the mode are picked afresh for every number.
    whim: int | None = None
    # Rounds a part that is asked to fewer places to just those.
    keeps_to_asked_places: bool = False
    # Writes rounded numbers down, but goes on from the calculator's memory.
    carries_digits: bool = False
    # For want of a log2 key, divides two rounded logarithms from this one: `ln` or `log10`.
    changes_base_with: object = None
    # Where a part can be reached in two ways, takes the second.
    takes_other_route: bool = False
    # The id of a declared mistake.
    mistake: str | None = None
    # The name of a step in which one digit goes wrong.
    mistypes: str | None = None


EXACT = Student(decimals=None)


class Page:
    """Each step takes its right value, and by keyword the value that each mistake gives instead."""

    def __init__(self, student):
        self.student = student
        self.steps = []
        # What is written down for each part that has a value.
        self.written = {}
        # The last place asked of each part, such as 0.0001.
        self.units = {}
        # What is typed after a part's numbers.
        self._suffixes = {}
        self.known_mistakes = set()
        # The parts at which the student's mistake is made afresh, and not merely carried on.
        self.slipped_at = []
        self._has_just_slipped = False
        self._whim = None if student.whim is None else Random(student.whim)

    @property
    def answers(self):
        return {
            name: ", ".join(map(str, listed(value))) + self._suffixes[name]
            for name, value in self.written.items()
        }

    def step(self, name, value, **mistakes):
        """A step that is not asked for."""
        return self._work(name, value, mistakes, SHEET_DECIMALS, None)[1]

    def part(self, name, value, places=SHEET_DECIMALS, figures=None, unit="", is_strict=False, **mistakes):
        """A part that `is_strict` must be written to exactly its figures."""
        self._suffixes[name] = f" {unit}".rstrip()
        written, carried = self._work(name, value, mistakes, places, figures)
        if is_strict:
            written = written.quantize(Decimal(10) ** -_places(written, places, figures), self.student.mode)
        if self._has_just_slipped:
            self.slipped_at.append(name)
            self._has_just_slipped = False
        if all(number.is_finite() for number in listed(written)):
            self.written[name] = written
            self.units[name] = Decimal(10) ** -_places(listed(written)[0], places, figures)
        return carried

    def either(self, usual, other):
        return other if self.student.takes_other_route else usual

    def log2(self, value):
        if not (key := self.student.changes_base_with):
            return log2(value)
        return self.rounded(key(value)) / self.rounded(key(2))

    def rounded(self, value):
        """Scratch work, rounded like any step."""
        return each(lambda number: self._round(DISPLAY.plus(number), SHEET_DECIMALS, None), value)

    def _work(self, name, value, mistakes, places, figures):
        self.steps.append(name)
        self.known_mistakes.update(mistakes)
        if self.student.mistake in mistakes:
            value, self._has_just_slipped = mistakes[self.student.mistake], True
        value = each(DISPLAY.plus, value)
        if name == self.student.mistypes:
            value = _mistyped(value, is_whole=places == 0)
        written = each(lambda number: self._round(number, places, figures), value)
        return written, value if self.student.carries_digits else written

    def _round(self, number, places, figures):
        decimals, mode = self.student.decimals, self.student.mode
        if self._whim:
            decimals, mode = self._whim.choice([4, 4, 5, 6, None]), self._whim.choice([ROUND, CUT])
        if decimals is None or not number.is_finite() or (places == 0 and number == int(number)):
            return number
        if not figures and not (self.student.keeps_to_asked_places and places < SHEET_DECIMALS):
            places = max(places, decimals)
        return number.quantize(Decimal(10) ** -_places(number, places, figures), mode)


def _places(number, places, figures):
    return figures - 1 - number.adjusted() if figures else places


def _mistyped(value, is_whole):
    """The second significant digit of the first entry moved by 3, or a whole number moved by 1."""
    if isinstance(value, Row):
        return Row([_mistyped(value[0], is_whole), *value[1:]])
    if is_whole:
        return value + 1
    unit = Decimal(10) ** (value.adjusted() - 1 if value else -1)
    return value + unit.copy_sign(value) * (3 if abs(value) // unit % 10 < 7 else -3)
