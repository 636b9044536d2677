"""Marks one problem: has each part's kind read and judge its answer, and scores the verdicts."""

import warnings
from collections.abc import Iterable, Mapping

from workings.autograder.diagnosis.mistake_messages import plainly
from workings.autograder.kinds.judgements import blank
from workings.autograder.kinds.marker import is_undeclared
from workings.autograder.kinds.registry import marker_of
from workings.autograder.marking.computed_answers import Computed
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import WRONG, Judgement, PartResult, ProblemResult, Verdict
from workings.autograder.reading.notation.characters import EQUALS, Unreadable
from workings.autograder.reading.typed_text import MAX_PROSE, as_one_text, as_typed, is_blank
from workings.solutions.key import Key
from workings.solutions.parts import Part, part_of, parts_of

_STUCK = (Verdict.BLANK, *WRONG)
# The verdicts are in order from the worst to the best.
_STANDING = (
    Verdict.INCORRECT,
    Verdict.PARTIAL,
    Verdict.MISTAKE,
    Verdict.IMPRECISE,
    Verdict.FOLLOW_THROUGH,
    Verdict.CORRECT,
)


def mark(key: Key, answers: Mapping[str, object]) -> ProblemResult:
    """Marks one problem. A part that is absent from `answers` is blank."""
    return mark_parts(key, [(part, answers.get(part.name)) for part in parts_of(key)])


def mark_parts(key: Key, answered: Iterable[tuple[Part, object]], in_full: bool = False) -> ProblemResult:
    """`answered` holds every part of the problem, in order. `in_full` changes only the text of `accepted`."""
    answered = list(answered)
    work = StudentWork(key, in_full)
    results = _mark_by(work, answered)
    for other in key.alternatives if key.graph.conventions and _may_gain(results) else ():
        answers = [(part_of(other, part.name), answer) for part, answer in answered]
        for name, result in _mark_by(StudentWork(other, in_full), answers).items():
            if other.convention and _is_better(result, results[name], key):
                result.accepted = f"{result.accepted} (with {other.convention.description})".strip()
                results[name] = result
        if not _may_gain(results):
            break
    for part, answer in answered:
        _diagnose(part, answer, work, results[part.name])
    return ProblemResult(key.problem.id, results)


def _diagnose(part: Part, answer: object, work: StudentWork, result: PartResult) -> None:
    """Only an undeclared slip or a line of work is looked into, so a plain right answer costs nothing."""
    if (
        result.verdict in _STANDING
        and (is_undeclared(result, part.key) or EQUALS.search(result.typed))
        and not part.step.is_code
    ):
        try:
            typed = as_typed(answer.value if isinstance(answer, Computed) else answer)
            result.diagnosis, result.slips = marker_of(part.kind).diagnose(typed, part, work, result)
        except (Unreadable, ArithmeticError):
            return
        except Exception as fault:
            # The marks are settled, so a fault in the search must not stop a class's grading.
            warnings.warn(f"The search for a slip failed in {part.key.problem.id}: {fault!r}", stacklevel=1)


def _may_gain(results: Mapping[str, PartResult]) -> bool:
    return any(each.verdict in _STANDING[:-1] for each in results.values())


def _is_better(result: PartResult, so_far: PartResult, key: Key) -> bool:
    """Whether marking by another convention did better. It never overrides a declared mistake."""
    if so_far.mistake in key.mistakes or not {result.verdict, so_far.verdict} <= {*_STANDING}:
        return False
    standings = [(each.score or 0, _STANDING.index(each.verdict)) for each in (result, so_far)]
    return standings[0] > standings[1]


def _mark_by(work: StudentWork, answered: list[tuple[Part, object]]) -> dict[str, PartResult]:
    results: dict[str, PartResult] = {}
    for part, answer in answered:
        work.reach(part.name)
        result = _mark_part(part, answer, work)
        if work.fault and result.verdict in WRONG and part.name in work.diverged:
            result.verdict, result.score, result.message = Verdict.NEEDS_REVIEW, None, _unmarked(work.fault)
        is_own_work = work.has_chosen and result.verdict is Verdict.FOLLOW_THROUGH
        if is_own_work and not any(each.verdict in WRONG for each in results.values()):
            result.verdict, result.message = Verdict.CORRECT, "Correct."
        results[part.name] = result
    return results


def _mark_part(part: Part, answer: object, work: StudentWork) -> PartResult:
    shown, judgement = _judge(part, answer, work)
    verdict = judgement.verdict
    return PartResult(
        verdict,
        None if verdict is Verdict.NEEDS_REVIEW else judgement.credit * part.points,
        part.points,
        _printable(judgement.message),
        _printable(shown[:MAX_PROSE]),
        judgement.read_as,
        judgement.mistake,
        plainly(part.key, part.step.hint) if verdict in _STUCK else "",
        numbers=work.written.get(part.name, ()),
        accepted=judgement.accepted,
        line=judgement.line,
    )


def _judge(part: Part, answer: object, work: StudentWork) -> tuple[str, Judgement]:
    """The answer as it is shown back to the student, and the judgement on it."""
    shown, calls = "", None
    if isinstance(answer, Computed):
        if answer.failure:
            verdict = Verdict.NEEDS_REVIEW if answer.awaits_review else Verdict.UNREADABLE
            return answer.code, Judgement(verdict, answer.failure)
        shown, calls, answer = answer.code, answer.calls, answer if answer.data else answer.value
    try:
        if answer is not None and not isinstance(answer, str) and part.step.is_code:
            marker = marker_of(part.kind)
            judgement = marker.judge(marker.read_value(answer, part), part, work)
            return shown or judgement.read_as, judgement
        if calls and part.starter:
            return shown, marker_of(part.kind).judge(calls, part, work)
        typed = as_typed(answer)
        if is_blank(typed):
            return "", blank()
        shown, marker = shown or as_one_text(typed), marker_of(part.kind)
        return shown, marker.judge(marker.read(typed, part), part, work)
    except Unreadable as why:
        return shown, Judgement(Verdict.UNREADABLE, str(why))
    except ArithmeticError as cause:
        # One answer must not stop a class's marking, and a fault in the grader must not score as a zero.
        return shown, Judgement(Verdict.NEEDS_REVIEW, _unmarked(cause))


def _unmarked(cause: ArithmeticError) -> str:
    return f"This could not be marked ({cause}). A person will look."


def _printable(text: str) -> str:
    """Replaces lone surrogates, which JSON allows but which could not be written to any report."""
    return text if text.isascii() else text.encode(errors="replace").decode()
