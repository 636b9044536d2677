"""Applies people's decisions and the assignment's partial credits to one attempt's stored result."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from workings.autograder.marking.results import CREDIT, PartResult, ProblemResult, Verdict
from workings.store.assignment import Assignment
from workings.store.decisions import Standing
from workings.store.records import Attempt, Decision, Ruling, StoredResult, problem_number
from workings.store.results.mark_basis import CARRIED, answer_basis, is_same_answer, terms_of

GRANTED, REFUSED = "granted", "refused"
_ON_A_PART = (Ruling.MARK, Ruling.COMMENT)
_HELD = "This follows from your own earlier answer. A person will look at where that answer came from."
_NOT_GRANTED = "This follows from numbers that are not those on your sheet, so it earns no mark."


@dataclass
class Judged:
    results: dict[int, ProblemResult] = field(default_factory=dict)
    # The marks and comments that belong to these answers, by ruling and answer. The newest is last.
    given: dict[tuple[Ruling, str], list[Decision]] = field(default_factory=dict)
    # Answers whose mark stands, but was given on other terms.
    to_confirm: set[str] = field(default_factory=set)
    # Follow-through marks that wait for a person.
    held: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    def latest(self, ruling: Ruling, variable: str) -> Decision | None:
        return next(reversed(self.given.get((ruling, variable), [])), None)


class Scored(NamedTuple):
    """One readable attempt, with people's decisions applied."""

    attempt: Attempt
    stored_result: StoredResult
    judged: Judged
    days_late: int
    share_lost: float


def basis_at(assignment: Assignment, attempt: Attempt, stored_result: StoredResult, variable: str) -> str:
    number, name = problem_number(variable), variable.partition("_")[2]
    issued, problem = assignment.numbers_of(attempt), assignment.problems[number]
    return answer_basis(issued, problem, attempt.answers.get(variable), stored_result.results[number][name])


def withdrawn_points(stored_result: StoredResult, decisions: Standing) -> tuple[float, float]:
    """What the problems that have left the sheet earned, and out of what.

    Nobody can mark those any more, so an answer that was still waiting for a person gets its points.
    """
    in_order = sorted(decisions.values(), key=lambda each: each.when)
    marks = {each.variable: float(each.value or 0) for each in in_order if each.ruling is Ruling.MARK}
    parts = {
        f"q{n}_{name}": part for n, each in stored_result.withdrawn.items() for name, part in each.items()
    }
    earned = (
        min(each.max_score, marks.get(variable, each.max_score if each.score is None else each.score))
        for variable, each in parts.items()
    )
    return sum(earned), sum(each.max_score for each in parts.values())


def judge(
    assignment: Assignment, attempt: Attempt, stored_result: StoredResult, decisions: Standing
) -> Judged:
    judged, policy = Judged(), assignment.policy
    credits = {
        Verdict.FOLLOW_THROUGH: policy.follow_through_credit,
        Verdict.IMPRECISE: policy.imprecise_credit,
    }
    factors = {
        verdict: each / CREDIT[verdict] for verdict, each in credits.items() if each != CREDIT[verdict]
    }
    about: dict[str, list[Decision]] = {}
    for each in sorted(decisions.values(), key=lambda each: each.when):
        if each.ruling in _ON_A_PART:
            about.setdefault(each.variable, []).append(each)
    ruling = decisions.get((Ruling.FOLLOW_THROUGH, "", attempt.digest))
    for number, stored in stored_result.results.items():
        parts = dict(stored)
        for name, result in stored.items() if factors or about or stored_result.held else ():
            variable = f"q{number}_{name}"
            if result.verdict in factors:
                result = replace(result, score=(result.score or 0) * factors[result.verdict])
            if variable in about:
                basis = basis_at(assignment, attempt, stored_result, variable)
                own = [each for each in about[variable] if is_same_answer(each.basis, basis)]
                result = _with_marks(
                    judged, variable, result, own, terms_of(assignment.problems[number], name)
                )
            if variable in stored_result.held and result.verdict is Verdict.FOLLOW_THROUGH:
                result = _held(result, ruling)
                judged.held += [] if ruling else [variable]
            parts[name] = result
        judged.results[number] = ProblemResult(assignment.contents.problems[number], parts)
    if judged.held:
        judged.flags.append(stored_result.doubt)
    return judged


def _held(result: PartResult, ruling: Decision | None) -> PartResult:
    if not ruling:
        return replace(result, verdict=Verdict.NEEDS_REVIEW, score=None, message=_HELD, automatic=result)
    if ruling.value == REFUSED:
        return replace(result, verdict=Verdict.MARKED, score=0, message=_NOT_GRANTED, automatic=result)
    return result


def _with_marks(
    judged: Judged, variable: str, result: PartResult, own: list[Decision], terms: str
) -> PartResult:
    for each in own:
        judged.given.setdefault((each.ruling, variable), []).append(each)
    mark, comment = (judged.latest(ruling, variable) for ruling in _ON_A_PART)
    if mark and (mark.terms != terms or mark.origin == CARRIED):
        judged.to_confirm.add(variable)
        judged.flags.append(
            f"{variable}: {'the answer has' if mark.origin == CARRIED else 'its rubric or its points have'} "
            f"changed since {mark.who} gave the mark. It still stands. Give it again to confirm it."
        )
    if mark:
        score = min(float(mark.value or 0), result.max_score)
        result = replace(
            result, verdict=Verdict.MARKED, score=score, message="", hint="", diagnosis=None, automatic=result
        )
    return replace(result, comment=str(comment.value)) if comment else result
