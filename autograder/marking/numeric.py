"""Judges a number or a list of numbers. The first verdict that fits is given."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from workings.autograder.diagnosis.mistake_messages import explain_mistakes
from workings.autograder.kinds.number.part import NumberPart
from workings.autograder.marking import quantities
from workings.autograder.marking.follow_through import Trail
from workings.autograder.marking.results import CREDIT, RIGHT, Judgement, Verdict
from workings.autograder.marking.written_numbers import Reading, Written
from workings.autograder.reading.numbers import may_convert
from workings.solutions.language.printing import as_text
from workings.solutions.language.quantity import Undefined, all_hold, exactly, multiply, negate
from workings.solutions.ranges.allowance import Allowance, Ranges, show_ranges

if TYPE_CHECKING:
    from workings.autograder.kinds.number.marker import NumberMarker

OWN_WORK = " (from the student's own earlier answers)"
OR_WIDER = " (or wider)"
_FOLLOWS = "Right, given your own earlier answer. That slip costs you nothing more here."
_AMBIGUOUS = "Your answer could be read in more than one way, and was read as"
SLIPS = {
    "percent_for_proportion": "You gave a percentage, and a proportion is asked for: 50% is 0.5.",
    "proportion_for_percent": "You gave a proportion, and a percentage is asked for: 0.5 is 50%.",
    "flipped_sign": "A sign has been flipped. Go through your work and look for a lost or an extra minus.",
    "reversed_list": "Your list is back to front. Keep the order that the question uses.",
    "transposed": "Your rows and columns are swapped.",
    "conjugate": "The imaginary part has the wrong sign. Remember that i times i is -1.",
}


@dataclass(slots=True)
class _Finding:
    verdict: Verdict
    message: str
    # What the answer was recognised as coming from.
    source: Allowance | None = None
    mistake: str | None = None
    # The allowance that accepted the answer.
    by: Allowance | None = None

    @property
    def standing(self) -> tuple[float, bool]:
        return CREDIT.get(self.verdict, 0), self.verdict in (Verdict.CORRECT, Verdict.MISTAKE)


def judge(readings: list[Reading], part: NumberPart, trail: Trail, marker: "NumberMarker") -> Judgement:
    """Judges each reading, and takes the one that does best."""
    examiner = _Examiner(readings[0], part, marker, trail)
    finding = examiner.examine()
    is_ambiguous = False
    for reading in readings[1:]:
        rival = _Examiner(reading, part, marker, trail)
        is_ambiguous |= rival.answer.values != examiner.answer.values
        if (other := rival.examine()).standing > finding.standing:
            examiner, finding = rival, other
    figures = part.step.figures_required and finding.verdict in RIGHT and part.step.figures
    if figures and not all(quantities.has_figures(each, figures) for each in examiner.answer.reading):
        message = f"The value is right, but it must be written to exactly {examiner.precision}."
        finding = replace(finding, verdict=Verdict.IMPRECISE, message=message)
    tally = examiner.tally() if part.step.partial and finding.verdict not in RIGHT else None
    read_as = marker.spelt(examiner.answer.reading, part)
    judgement = Judgement(
        finding.verdict, finding.message, read_as, finding.mistake, accepted=examiner.applied(finding)
    )
    examiner.record(finding)
    if tally and tally[0] < tally[1]:
        judgement.credit_for(*tally, "entries")
    if is_ambiguous:
        first, *others = examiner.answer.reading
        working = f"{as_text(first.arithmetic.tree)} = " if first.arithmetic and not others else ""
        judgement.message += f" {_AMBIGUOUS} {working}{read_as}."
    return judgement


class _Examiner:
    def __init__(self, reading: Reading, part: NumberPart, marker: "NumberMarker", trail: Trail) -> None:
        self.part, self.step, self.trail, self.marker = part, part.step, trail, marker
        self.key, self.name = part.key, part.name
        self.precision = self.key.precision(self.name)
        self.answer = Written(reading, part)
        self.right = self.key.allowances(self.name)

    def examine(self) -> _Finding:
        answer = self.answer
        for each in answer.reading:
            if each.wrong_unit:
                return self._wrong_unit(each.wrong_unit)
        if not self.step.may_stop_at or len(answer.reading) >= self.key.fewest_entries(self.name):
            if finding := self._credited() or self._from_accepted_answers() or self._too_rough():
                return finding
        elif source := next(filter(self._is_in, self.right), None):
            return _Finding(Verdict.INCORRECT, "Your list stops too early.", source, by=source)
        return self._declared_mistake() or self._slip() or self._unexplained()

    def tally(self) -> tuple[int, int]:
        """How many entries are right or follow from the student's own work, and out of how many."""
        allowances = [*self.right, *self._followed]
        numbers = self.answer.numbers_for_a_share(allowances)
        return self.marker.tally(numbers, [each.ranges for each in allowances], self.part)

    def record(self, finding: _Finding) -> None:
        """Tells the trail. A number can be the key's and still lose the mark, as for its unit."""
        the_keys = self.right[0]
        is_right = finding.by is the_keys or (finding.by and not finding.source)
        if is_right or (finding.mistake not in self.key.mistakes and self._is_in(the_keys)):
            self.trail.record_right(self.name, self.answer.numbers)
        else:
            self.trail.record(
                self.name,
                self.answer.values,
                finding.source.carried if finding.source else None,
                finding.mistake,
            )
            if finding.source is the_keys:
                self.trail.got_right.add(self.name)

    def applied(self, finding: _Finding) -> str:
        """The ranges that the answer was held to. In a plain case, only their inner part is known."""
        if finding.by and finding.by not in self.right and self.trail.in_full:
            return show_ranges(finding.by.ranges) + OWN_WORK
        shown = []
        for each in [finding.by] if finding.by else [*self.right, *self._followed]:
            inner = self.answer.plainly_in(each) if finding.by else self._is_plainly_explained and each.inner
            text = show_ranges(inner) + OR_WIDER if inner and each.may_be_wider else show_ranges(each.ranges)
            shown.append(text + OWN_WORK * (each not in self.right))
        return ", or ".join(shown)

    def _is_in(self, allowance: Allowance) -> bool:
        return self._is_worth_a_look(allowance) and self.answer.is_in(allowance)

    def _is_roughly_in(self, allowance: Allowance) -> bool:
        if not self.answer.may_be_rough:
            return False
        if self._is_worth_a_look(allowance):
            return self.answer.is_roughly_in(allowance)
        return self.answer.fits(allowance.inner, roughly=True)

    def _is_worth_a_look(self, allowance: Allowance) -> bool:
        """Working a range out is costly, and needless for an answer that plainly comes from elsewhere."""
        return self.answer.is_close_to(allowance) or not self._is_plainly_explained

    @cached_property
    def _is_plainly_explained(self) -> bool:
        plainly_in = self.answer.plainly_in
        return any(map(plainly_in, [*self.right, *self._followed])) or any(
            plainly_in(each) for _, each in self._mistakes
        )

    @cached_property
    def _followed(self) -> list[Allowance]:
        """What is right here, given the student's earlier wrong answers."""
        return [self.key.allowance(self.name, value) for value in self.trail.followed(self.name)]

    def _credited(self) -> _Finding | None:
        for each in self.right:
            if self._is_in(each) and not self._is_a_mistake(each):
                return _Finding(Verdict.CORRECT, "Correct.", each, by=each)
        for each in self._followed:
            if self._is_in(each) and not self._is_a_mistake(each):
                return _Finding(Verdict.FOLLOW_THROUGH, _FOLLOWS, each, by=each)
        return None

    def _is_a_mistake(self, allowance: Allowance) -> bool:
        """Allowing for other routes must not let in a declared mistake that the coarse range keeps out."""
        return not self.answer.fits(allowance.coarse) and any(
            self.answer.is_in(each)
            and not all_hold(allowance.coarse, [float(one.value) for one in each.coarse])
            for _, each in self._rivals(allowance)
            if self.answer.is_close_to(each)
        )

    def _from_accepted_answers(self) -> _Finding | None:
        """Whatever route gave the earlier answers, what follows from accepted ones is accepted."""
        if self.step.places == 0 or self.trail.has_slipped_before(self.name) or self._is_plainly_explained:
            return None
        if (value := self.trail.from_written(self.name)) is None:
            return None
        own = self.key.allowance(self.name, value)
        if self._is_in(own) and not any(self._is_in(each) for _, each in self._mistakes):
            return _Finding(Verdict.CORRECT, "Correct.", by=own)
        return None

    def _too_rough(self) -> _Finding | None:
        for each in filter(self._is_roughly_in, [*self.right, *self._followed]):
            # A wrong method that happens to give a short number earns nothing by it.
            is_in = self._is_in if self.answer.fits(each.coarse, roughly=True) else self._is_roughly_in
            if not any(is_in(other) for _, other in self._rivals(each)) and (found := self._rounded(each)):
                return found
        return None

    def _rounded(self, source: Allowance) -> _Finding | None:
        """A rounding of the range, which in the student's own unit may be all that was asked."""
        is_fair = self.answer.is_exact_enough_for(source) and all(
            allowed.holds(float(numeral.value)) or quantities.is_precise_enough(numeral, self.precision)
            for numeral, allowed in zip(self.answer.reading, source.foreseen, strict=False)
        )
        if not is_fair or any(self._is_roughly_in(each) for _, each in self._rivals(source)):
            if not is_fair and not self.answer.is_true_rounding_of(source):
                return None
            message = f"This has been rounded too far. Give it to {self.precision}."
            return _Finding(Verdict.IMPRECISE, message, source)
        if source in self._followed:
            return _Finding(Verdict.FOLLOW_THROUGH, _FOLLOWS, source)
        return _Finding(Verdict.CORRECT, "Correct.", source)

    def _rivals(self, allowance: Allowance) -> list[tuple[str, Allowance]]:
        """The mistakes that an answer must not be. One that is being followed through is no rival."""
        return self._mistakes if allowance in self.right else self._second_slips

    @cached_property
    def _mistakes(self) -> list[tuple[str, Allowance]]:
        """Where each leads here, unless the student's own right answers rule it out."""
        reach = self.key.graph.reach
        avoided = {
            each: self.trail.ruling_out(each) for each in self.key.mistakes if self.name in reach[each]
        }
        return [*self.key.mistaken_allowances(self.name, avoided).items(), *self._second_slips]

    @cached_property
    def _second_slips(self) -> list[tuple[str, Allowance]]:
        return [
            (mistake, self.key.allowance(self.name, value))
            for mistake, changes in self.key.mistakes.items()
            if self.name in changes and (value := self.trail.with_second_slip(self.name, changes[self.name]))
        ]

    def _declared_mistake(self) -> _Finding | None:
        matching = {mistake: each for mistake, each in self._mistakes if self._is_in(each)}
        matching = matching or {
            mistake: each for mistake, each in self._mistakes if self._is_roughly_in(each)
        }
        if not matching:
            return None
        fewest = min(map(self._contradictions, matching))
        likeliest = [mistake for mistake in matching if self._contradictions(mistake) == fewest]
        message = explain_mistakes(self.key, likeliest)
        return _Finding(Verdict.MISTAKE, message, matching[likeliest[0]], likeliest[0])

    def _contradictions(self, mistake: str) -> int:
        """How many of the student's earlier answers this mistake would not have given."""
        return sum(self.trail.contradicts(mistake, name) for name in self.trail.written)

    def _slips(self, ranges: Ranges) -> Iterator[tuple[str, Ranges]]:
        if self.step.unit == "proportion":
            # What follows from a wild answer can be too large to multiply.
            with suppress(Undefined):
                yield "percent_for_proportion", tuple(multiply(each, exactly(100)) for each in ranges)
        if self.step.unit == "percent":
            yield "proportion_for_percent", tuple(multiply(each, exactly(0.01)) for each in ranges)
        yield "flipped_sign", tuple(map(negate, ranges))
        yield from self.marker.disorders(ranges, self.part)

    def _slip(self) -> _Finding | None:
        candidates = [each.ranges for each in (*self.right, *self._followed)]
        for slip, ranges in (each for candidate in candidates for each in self._slips(candidate)):
            if self.answer.fits(ranges, roughly=True):
                return _Finding(Verdict.MISTAKE, SLIPS[slip], Allowance(ranges), slip)
        for candidate in candidates if may_convert(self.step) else ():
            if source := quantities.unconverted(
                self.answer.as_read, candidate, self.step.unit or "", self.precision
            ):
                message = quantities.explain_unconverted(self.answer.reading[0], self.step.unit or "")
                return _Finding(Verdict.MISTAKE, message, Allowance(source), "unconverted_unit")
        return None

    def _wrong_unit(self, unit: str) -> _Finding:
        asked = "as a proportion" if self.step.unit == "proportion" else f"in {self.step.unit}"
        message = f"You gave this in {unit}, but it is asked for {asked}."
        if may_convert(self.step):
            message = (
                f"You gave this in {unit}, which measures another kind of quantity than {self.step.unit}."
            )
        if found := None if any(map(self._is_in, self.right)) else self._declared_mistake():
            return replace(found, message=f"{message} {found.message}")
        return _Finding(Verdict.MISTAKE, message, mistake="wrong_unit")

    def _unexplained(self) -> _Finding:
        if self.name in self.key.tiny and not any(self.answer.numbers):
            message = f"The answer is small, but it is not 0. Give it to {self.precision}."
            return _Finding(Verdict.INCORRECT, message)
        # 0.33, 0.33, 0.33 is near enough to adding to 1, but 0.8, 0.3 is not.
        finest = max(2, *(each.places or 0 for each in self.answer.reading))
        rounding = 0 if self.precision.significant else 0.5 * 10.0**-finest
        slack = max(self.precision.unit_at(max(map(abs, self.answer.numbers)) or 1e-300), rounding)
        slack *= self.step.places != 0
        for rule in self.part.rules:
            if not rule.passes(self.answer.numbers, slack):
                wording = rule.wording(is_list=isinstance(self.key.values[self.name], tuple))
                return _Finding(Verdict.INCORRECT, f"This cannot be right: {wording}.")
        return _Finding(Verdict.INCORRECT, "This is not right.")
