"""Compares one reading of a numeric answer with the key, the student's own work and the declared mistakes."""

from functools import cached_property

from workings.autograder.diagnosis import declared_mistakes
from workings.autograder.diagnosis.declared_mistakes import Mistakes
from workings.autograder.diagnosis.slips import Slips
from workings.autograder.kinds.number.part import NumberPart
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.written_numbers import Reading, Written
from workings.solutions.language.quantity import all_hold
from workings.solutions.ranges.allowance import Allowance


class Comparison:
    """What the checks in `numeric` share. Ranges are slow to work out, so each is found when first needed."""

    def __init__(self, reading: Reading, part: NumberPart, work: StudentWork, rearrangements: Slips) -> None:
        self.part, self.step, self.work, self.rearrangements = part, part.step, work, rearrangements
        self.key, self.name = part.key, part.name
        self.precision = self.key.precision(self.name)
        self.answer = Written(reading, part)
        # What is right by the key: the answer, and then any second answer that the author allows.
        self.right = self.key.allowances(self.name)

    @cached_property
    def followed(self) -> list[Allowance]:
        """What is right here, given the student's earlier wrong answers."""
        return [self.key.allowance(self.name, value) for value in self.work.followed(self.name)]

    @property
    def creditable(self) -> list[Allowance]:
        return [*self.right, *self.followed]

    @cached_property
    def mistakes(self) -> Mistakes:
        return [*self._first_mistakes, *self._further_mistakes]

    @cached_property
    def _first_mistakes(self) -> Mistakes:
        return declared_mistakes.from_the_givens(self.work, self.name)

    @cached_property
    def _further_mistakes(self) -> Mistakes:
        return declared_mistakes.from_own_answers(self.work, self.name)

    def rivals(self, allowance: Allowance) -> list[Allowance]:
        """The mistakes that can cost the mark. Under follow-through, one that was made earlier cannot."""
        return [each for _, each in (self.mistakes if allowance in self.right else self._further_mistakes)]

    @property
    def is_too_short(self) -> bool:
        """The author lets the list stop early, but it stops before the last entry that is required."""
        return bool(self.step.may_stop_at) and len(self.answer.reading) < self.key.fewest_entries(self.name)

    @cached_property
    def is_plainly_explained(self) -> bool:
        """A quick look, without the full ranges, shows that the answer is right or is a declared mistake."""
        plainly_in = self.answer.plainly_in
        return any(map(plainly_in, self.creditable)) or any(plainly_in(each) for _, each in self.mistakes)

    def is_in(self, allowance: Allowance) -> bool:
        return self._needs_full_range(allowance) and self.answer.is_in(allowance)

    def is_roughly_in(self, allowance: Allowance) -> bool:
        """The answer is a number in this range, rounded to fewer places than asked."""
        if not self.answer.may_be_rough:
            return False
        if self._needs_full_range(allowance):
            return self.answer.is_roughly_in(allowance)
        return self.answer.fits(allowance.inner, roughly=True)

    def is_accepted_by(self, allowance: Allowance) -> bool:
        return self.is_in(allowance) and not self._is_a_rival_mistake(allowance)

    def _needs_full_range(self, allowance: Allowance) -> bool:
        """False for an answer that is far from this range and plainly comes from another."""
        return self.answer.is_close_to(allowance) or not self.is_plainly_explained

    def _is_a_rival_mistake(self, allowance: Allowance) -> bool:
        """The room left for other routes must not admit a declared mistake that the coarse range excludes.

        Only mistakes that start from the same values count. Another lands in this range by chance alone.
        """
        if self.answer.fits(allowance.coarse):
            return False
        rivals = self._first_mistakes if allowance in self.right else self._further_mistakes
        return any(
            self.answer.is_in(each)
            and not all_hold(allowance.coarse, [float(one.value) for one in each.coarse])
            for _, each in rivals
            if self.answer.is_close_to(each)
        )
