"""Judges an answer that is made of numbers, by trying each of `CHECKS` until one gives a verdict."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from workings.autograder.diagnosis import declared_mistakes, slips
from workings.autograder.diagnosis.mistake_messages import SLIPS, explain_mistakes
from workings.autograder.diagnosis.misused_functions import misuses_at
from workings.autograder.kinds.number.part import NumberPart
from workings.autograder.marking import quantities
from workings.autograder.marking.comparison import Comparison
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import CREDIT, RIGHT, Judgement, Verdict
from workings.autograder.marking.written_numbers import Reading, Written
from workings.autograder.reading.numbers import may_convert
from workings.solutions.language.printing import as_text
from workings.solutions.language.quantity import all_hold
from workings.solutions.ranges.allowance import Allowance, Ranges, RoundingAllowance, show_ranges

OWN_WORK = " (from the student's own earlier answers)"
OR_WIDER = " (or wider)"
_FOLLOWS = "Right, given your own earlier answer. That slip costs you nothing more here."
_AMBIGUOUS = "Your answer could be read in more than one way, and was read as"


class NumericKind(Protocol):
    """What differs between a number, a list, a matrix and the other kinds that are made of numbers."""

    def spelt(self, reading: Reading, part: NumberPart) -> str: ...

    def rearrangements(self, ranges: Ranges, part: NumberPart) -> Iterator[tuple[str, Ranges]]: ...

    def count_right(
        self, numbers: Sequence[float], candidates: Sequence[Ranges], part: NumberPart
    ) -> tuple[int, int]: ...


@dataclass(slots=True)
class _Finding:
    verdict: Verdict
    message: str
    # The value that the answer was recognised as, which later steps are worked from.
    source: Allowance | None = None
    mistake: str | None = None
    accepted_by: Allowance | None = None

    @property
    def rank(self) -> tuple[float, bool]:
        """More credit is better. At equal credit, `correct` and a named mistake beat the other verdicts."""
        return CREDIT.get(self.verdict, 0), self.verdict in (Verdict.CORRECT, Verdict.MISTAKE)


def _wrong_unit(case: Comparison) -> _Finding | None:
    """The unit is not the one asked for, and cannot be converted to it."""
    for numeral in case.answer.reading:
        if numeral.wrong_unit:
            message = slips.explain_wrong_unit(numeral.wrong_unit, case.step)
            if not any(map(case.is_in, case.right)) and (found := _declared_mistake(case)):
                return replace(found, message=f"{message} {found.message}")
            return _Finding(Verdict.MISTAKE, message, mistake="wrong_unit")
    return None


def _stops_too_early(case: Comparison) -> _Finding | None:
    """A list lacks entries that are required, so it can only be a mistake or incorrect."""
    if not case.is_too_short:
        return None
    if source := next(filter(case.is_in, case.right), None):
        return _Finding(Verdict.INCORRECT, "Your list stops too early.", source, accepted_by=source)
    return _first_finding(case, _WRONG_ANSWER_CHECKS)


def _in_range(case: Comparison) -> _Finding | None:
    """The answer is inside the key's accepted range."""
    for each in case.right:
        if case.is_accepted_by(each):
            return _Finding(Verdict.CORRECT, "Correct.", each, accepted_by=each)
    return None


def _follows_from_wrong_answers(case: Comparison) -> _Finding | None:
    """The answer is right, given the student's own earlier wrong answer."""
    for each in case.followed:
        if case.is_accepted_by(each):
            return _Finding(Verdict.FOLLOW_THROUGH, _FOLLOWS, each, accepted_by=each)
    return None


def _follows_from_accepted_answers(case: Comparison) -> _Finding | None:
    """The answer is worked from earlier answers that were accepted, such as a rounded slope."""
    if case.step.places == 0 or case.work.has_slipped_before(case.name) or case.is_plainly_explained:
        return None
    if (value := case.work.from_written(case.name)) is None:
        return None
    own = case.key.allowance(case.name, value)
    if case.is_in(own) and not any(case.is_in(each) for _, each in case.mistakes):
        return _Finding(Verdict.CORRECT, "Correct.", accepted_by=own)
    return None


def _rounded_too_far(case: Comparison) -> _Finding | None:
    """The answer is a right value, written to fewer places than asked."""
    for each in filter(case.is_roughly_in, case.creditable):
        # A declared mistake that happens to give a short number must not earn half marks.
        is_in = case.is_in if case.answer.fits(each.coarse, roughly=True) else case.is_roughly_in
        if not any(map(is_in, case.rivals(each))) and (found := _judge_rounding(case, each)):
            return found
    return None


def _judge_rounding(case: Comparison, source: Allowance) -> _Finding | None:
    """A short number keeps the whole mark if it is precise enough in the student's own unit."""
    is_precise = case.answer.is_exact_enough_for(source) and all(
        allowed.holds(float(numeral.value)) or quantities.is_precise_enough(numeral, case.precision)
        for numeral, allowed in zip(case.answer.reading, source.foreseen, strict=False)
    )
    if is_precise and not any(map(case.is_roughly_in, case.rivals(source))):
        if source in case.followed:
            return _Finding(Verdict.FOLLOW_THROUGH, _FOLLOWS, source)
        return _Finding(Verdict.CORRECT, "Correct.", source)
    if is_precise or case.answer.is_true_rounding_of(source):
        message = f"This has been rounded too far. Give it to {case.precision}."
        return _Finding(Verdict.IMPRECISE, message, source)
    return None


def _declared_mistake(case: Comparison) -> _Finding | None:
    """The answer is where one of the author's declared mistakes leads."""
    for is_in in (case.is_in, case.is_roughly_in):
        if matching := {mistake: each for mistake, each in case.mistakes if is_in(each)}:
            made = declared_mistakes.likeliest(case.work, matching)
            return _Finding(Verdict.MISTAKE, explain_mistakes(case.key, made), matching[made[0]], made[0])
    return None


def _misused_function(case: Comparison) -> _Finding | None:
    """The answer is where a usual wrong way to work one of the functions leads."""
    for mistake, message, wrong in misuses_at(case.work, case.name):
        if case.answer.fits(wrong.coarse, roughly=True):
            return _Finding(Verdict.MISTAKE, message, mistake=mistake)
    return None


def _general_slip(case: Comparison) -> _Finding | None:
    """The answer is right but for its sign, its order, or a percentage in place of a proportion."""
    for right in [each.ranges for each in case.creditable]:
        for slip, ranges in slips.slips_from(right, case.step, case.rearrangements):
            if case.answer.fits(ranges, roughly=True):
                return _Finding(Verdict.MISTAKE, SLIPS[slip], Allowance(ranges), slip)
    return None


def _unconverted_unit(case: Comparison) -> _Finding | None:
    """The answer is right but for a conversion between units."""
    unit = case.step.unit or ""
    for each in case.creditable if may_convert(case.step) else ():
        if source := slips.unconverted(case.answer.as_read, each.ranges, unit, case.precision):
            message = slips.explain_unconverted(case.answer.reading[0], unit)
            return _Finding(Verdict.MISTAKE, message, Allowance(source), "unconverted_unit")
    return None


def _zero_for_tiny(case: Comparison) -> _Finding | None:
    """The answer is 0, where the key is very small."""
    if case.name in case.key.tiny and not any(case.answer.numbers):
        message = f"The answer is small, but it is not 0. Give it to {case.precision}."
        return _Finding(Verdict.INCORRECT, message)
    return None


def _breaks_sanity_rule(case: Comparison) -> _Finding | None:
    """The answer breaks a rule that the student could have checked, such as adding to 1."""
    numbers, precision = case.answer.numbers, case.precision
    # Allow for the student's own rounding: 0.33, 0.33, 0.33 adds to 1 nearly enough, but 0.8, 0.3 does not.
    finest = max(2, *(each.places or 0 for each in case.answer.reading))
    rounding = 0 if precision.significant else 0.5 * 10.0**-finest
    slack = max(precision.unit_at(max(map(abs, numbers)) or 1e-300), rounding)
    for rule in case.part.rules:
        if not rule.passes(numbers, 0 if case.step.places == 0 else slack):
            wording = rule.wording(is_list=isinstance(case.key.values[case.name], tuple))
            return _Finding(Verdict.INCORRECT, f"This cannot be right: {wording}.")
    return None


CHECKS = (
    # These two come first, as they cost the mark even when the numbers are right.
    _wrong_unit,
    _stops_too_early,
    # The rest follow the table of verdicts in docs/tas/marking.md.
    _in_range,
    _follows_from_wrong_answers,
    _follows_from_accepted_answers,
    _rounded_too_far,
    _declared_mistake,
    _misused_function,
    _general_slip,
    _unconverted_unit,
    _zero_for_tiny,
    _breaks_sanity_rule,
)
_WRONG_ANSWER_CHECKS = CHECKS[CHECKS.index(_declared_mistake) :]


def _first_finding(case: Comparison, checks: Sequence[Callable[[Comparison], _Finding | None]]) -> _Finding:
    for check in checks:
        if finding := check(case):
            return finding
    return _Finding(Verdict.INCORRECT, "This is not right.")


def judge(readings: list[Reading], part: NumberPart, work: StudentWork, kind: NumericKind) -> Judgement:
    """Checks each way to read the answer, and takes the one that does best."""
    if len(readings) == 1 and (plain := _plainly_right(readings[0], part, work, kind)):
        return plain
    rearrangements = partial(kind.rearrangements, part=part)
    case = Comparison(readings[0], part, work, rearrangements)
    finding, is_ambiguous = _first_finding(case, CHECKS), False
    for reading in readings[1:]:
        other = Comparison(reading, part, work, rearrangements)
        is_ambiguous |= other.answer.values != case.answer.values
        if (found := _first_finding(other, CHECKS)).rank > finding.rank:
            case, finding = other, found
    finding = _with_required_figures(case, finding)
    read_as, accepted = kind.spelt(case.answer.reading, part), _ranges_applied(case, finding)
    judgement = Judgement(finding.verdict, finding.message, read_as, finding.mistake, accepted=accepted)
    if part.step.partial and finding.verdict not in RIGHT:
        _give_partial_credit(case, judgement, kind)
    _record(case, finding)
    if is_ambiguous:
        first, *others = case.answer.reading
        working = f"{as_text(first.arithmetic.tree)} = " if first.arithmetic and not others else ""
        judgement.message += f" {_AMBIGUOUS} {working}{read_as}."
    return judgement


def _plainly_right(
    reading: Reading, part: NumberPart, work: StudentWork, kind: NumericKind
) -> Judgement | None:
    """This is a fast path. Most answers are the key's own numbers, rounded, and `CHECKS` would only agree."""
    step, right = part.step, part.key.allowances(part.name)[0]
    if not isinstance(right, RoundingAllowance) or step.figures_required or len(reading) != len(right.coarse):
        return None
    for each in reading:
        if each.places is None or each.wrong_unit or each.rounding_error:
            return None
    answer = Written(reading, part)
    is_in = all_hold(right.coarse, answer.numbers) and all_hold(right.rounded, answer.numbers)
    if not (is_in and answer.is_exact_enough_for(right)):
        return None
    work.record_right(part.name, answer.numbers)
    accepted = show_ranges(right.rounded) + OR_WIDER
    return Judgement(Verdict.CORRECT, "Correct.", kind.spelt(answer.reading, part), accepted=accepted)


def _with_required_figures(case: Comparison, finding: _Finding) -> _Finding:
    """With `figures_required`, a right value with more or fewer figures than asked is imprecise."""
    figures = case.step.figures_required and finding.verdict in RIGHT and case.step.figures
    if figures and not all(quantities.has_figures(each, figures) for each in case.answer.reading):
        message = f"The value is right, but it must be written to exactly {case.precision}."
        return replace(finding, verdict=Verdict.IMPRECISE, message=message)
    return finding


def _give_partial_credit(case: Comparison, judgement: Judgement, kind: NumericKind) -> None:
    """Each entry that is right, or follows from the student's own work, earns its share."""
    numbers = case.answer.numbers_for_a_share(case.creditable)
    right, total = kind.count_right(numbers, [each.ranges for each in case.creditable], case.part)
    if right < total:
        judgement.credit_for(right, total, "entries")


def _ranges_applied(case: Comparison, finding: _Finding) -> str:
    """The ranges that the answer was held to, for staff. In a plain case, only their inner part is known."""
    by = finding.accepted_by
    if by and by not in case.right and case.work.in_full:
        return show_ranges(by.ranges) + OWN_WORK
    shown = []
    for each in [by] if by else case.creditable:
        inner = case.answer.plainly_in(each) if by else case.is_plainly_explained and each.inner
        text = show_ranges(inner) + OR_WIDER if inner and each.may_be_wider else show_ranges(each.ranges)
        shown.append(text if each in case.right else text + OWN_WORK)
    return ", or ".join(shown)


def _record(case: Comparison, finding: _Finding) -> None:
    """Notes the answer for follow-through. The key's number counts as right, even in a wrong unit."""
    the_keys, source = case.right[0], finding.source
    is_right = finding.accepted_by is the_keys or (finding.accepted_by and not source)
    if is_right or (finding.mistake not in case.key.mistakes and case.is_in(the_keys)):
        case.work.record_right(case.name, case.answer.numbers)
        return
    case.work.record(case.name, case.answer.values, source.carried if source else None, finding.mistake)
    if source is the_keys:
        case.work.got_right.add(case.name)
