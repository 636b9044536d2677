"""Gives format 1's attempts their markings, and ties people's marks to answers, so that no grade moves.

Format 1 stored no marks. Where its grades.json shows the marks of an attempt, those are the record.
"""

import json
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from workings.autograder.marking.computed_answers import Computed
from workings.autograder.marking.results import PartResult, Verdict
from workings.autograder.reading.typed_text import MAX_PROSE, is_blank
from workings.generators.handouts.sheet import Question
from workings.store.assignment import Assignment
from workings.store.deadlines import days_late, deadline_terms, extension_in
from workings.store.decisions import Standing
from workings.store.gradebook import as_body, decision_address
from workings.store.journal import ActionContext
from workings.store.mark_basis import CARRIED, answer_basis, as_shown, terms_of
from workings.store.policy_choices import Counts
from workings.store.records import Attempt, Decision, Marking, Ruling
from workings.store.stored_results import marking_of

_ON_A_PART = (Ruling.MARK, Ruling.COMMENT)
_REPORTED_FIELDS = ("score", "max_score", "message", "typed", "read_as", "mistake", "hint")


class Work(NamedTuple):
    """All of one student's, and their entry in grades.json."""

    attempts: list[Attempt]
    decisions: list[Decision]
    entry: dict[str, Any]


def reported(assignment: Assignment) -> dict[str, dict[str, Any]]:
    """By student. Empty if the report is gone or damaged, as it was never promised to last."""
    try:
        report = json.loads((assignment.folder / "reports" / "grades.json").read_bytes())
        return {each["id"]: each for each in report["students"]}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def carry_over(assignment: Assignment, context: ActionContext, work: Work) -> None:
    book = assignment.course.gradebook
    latest = {(each.ruling, each.variable, ""): each for each in work.decisions}
    standing = {subject: each for subject, each in latest.items() if each.value is not None}
    fresh = [(each, marking) for each in work.attempts if (marking := marking_of(assignment, each))]
    # Attempts that came in after the report was written are not in it.
    known = {each.id for each in work.attempts[: work.entry.get("attempts", 0)]}
    shown = {
        each.id: _as_reported(assignment, each, marking, work) for each, marking in fresh if each.id in known
    }
    marked = []
    for attempt, marking in fresh:
        is_passed_over = attempt.id in known and not shown[attempt.id] and any(shown.values())
        update: dict[str, Any] = shown.get(attempt.id, {}) | {
            "was_outscored": is_passed_over and assignment.policy.counts is Counts.BEST,
            "held": [],
            "doubt": "",
            "lateness": _lateness(assignment, attempt, standing),
        }
        marked.append((attempt, marking.model_copy(update=update)))
        book.save_marking(context, assignment.id, attempt, as_body(marked[-1][1]))
    for decision in _rebased(assignment, work, standing, marked):
        book.put(context, decision_address(assignment.id, decision), as_body(decision))


def _as_reported(assignment: Assignment, attempt: Attempt, fresh: Marking, work: Work) -> dict[str, Any]:
    """The fields of the marking that the report overrules. Empty, unless it shows this very attempt."""
    problems, results = work.entry.get("problems") or {}, {}
    for number, parts in fresh.results.items():
        shown = problems.get(assignment.contents.problems[number], {}).get("parts", {})
        answers = {name: attempt.answers.get(f"q{number}_{name}", "") for name in parts}
        if shown.keys() != parts.keys() or any(
            shown[n]["typed"] != _typed(a, shown[n]) for n, a in answers.items()
        ):
            return {}
        results[number] = {name: _result(shown[name], each, answers[name]) for name, each in parts.items()}
    # The same answers on another sheet are another attempt.
    twins = [each for each in work.attempts if each.answers == attempt.answers]
    if len({each.sheet for each in twins}) > 1 and not _is_at(attempt, work.entry.get("submitted_at")):
        return {}
    return {"results": results, "rules": 1}


def _is_at(attempt: Attempt, moment: str | None) -> bool:
    when = attempt.submitted_at
    return bool(when and moment and when.replace(microsecond=0) == datetime.fromisoformat(moment))


def _typed(answer: str | Computed, shown: dict[str, Any]) -> str:
    """As format 1's report gave it."""
    text = answer.code if isinstance(answer, Computed) else answer
    is_empty = shown["verdict"] in ("blank", "marked") and not shown["typed"]
    return "" if is_empty and (isinstance(answer, Computed) or is_blank(text)) else text[:MAX_PROSE]


def _result(shown: dict[str, Any], fresh: PartResult, answer: str | Computed) -> PartResult:
    verdict = Verdict(shown["verdict"])
    has_run_since = verdict is Verdict.NEEDS_REVIEW and isinstance(answer, Computed) and not answer.failure
    if verdict is Verdict.MARKED or has_run_since:
        # The report does not say what the engine made of it.
        return replace(fresh, typed=shown["typed"], read_as=shown["read_as"] or fresh.read_as)
    fields = {name: shown[name] for name in _REPORTED_FIELDS}
    return replace(
        fresh, verdict=verdict, **fields, accepted=fresh.accepted if verdict is fresh.verdict else ""
    )


def _lateness(assignment: Assignment, attempt: Attempt, standing: Standing) -> tuple[str, int] | None:
    """Format 1's count of days, where it differs: it went by 24 hours, and an extension always set a date."""
    policy, extension = assignment.policy, extension_in(standing)
    latest = max(filter(None, (policy.due, extension)), default=None)
    if attempt.submitted_at and latest:
        overdue = attempt.submitted_at.replace(second=0, microsecond=0).timestamp() - latest.timestamp()
        days = math.ceil(overdue / 86400) if overdue > policy.grace_minutes * 60 else 0
    else:
        days = int(attempt.platform_says_late and not extension)
    due = policy.due and latest
    is_same = days == days_late(assignment, attempt, due, standing)
    return None if is_same else (deadline_terms(assignment, due, standing), days)


def _rebased(
    assignment: Assignment, work: Work, standing: Standing, marked: list[tuple[Attempt, Marking]]
) -> Iterator[Decision]:
    """The decisions in order, each with the basis that format 2 gives it."""
    requests = Counter[str]()
    for each in work.decisions:
        if each.ruling in _ON_A_PART:
            if standing.get((each.ruling, each.variable, "")) is each:
                yield from _on_answers(assignment, each, marked)
            else:
                # It stays on record, and matches no answer.
                yield each.model_copy(update={"basis": "replaced"})
        elif each.ruling in (Ruling.APPEAL, Ruling.REPLY):
            requests[each.variable] += each.ruling is Ruling.APPEAL
            yield each.model_copy(update={"basis": str(requests[each.variable])})
        elif each.ruling is Ruling.DISMISS:
            yield each.model_copy(update={"value": float(max((one.id for one in work.attempts), default=0))})
        else:
            yield each


def _on_answers(
    assignment: Assignment, decision: Decision, marked: list[tuple[Attempt, Marking]]
) -> list[Decision]:
    """Format 1 applied a mark to every attempt. It stays on each until a regrade takes it off the others."""
    number, _, name = decision.variable.removeprefix("q").partition("_")
    bases: dict[str, bool] = {}
    for attempt, marking in marked:
        if result := marking.results.get(int(number), {}).get(name):
            issued, problem = (
                assignment.course.gradebook.sheet(attempt.sheet),
                assignment.problems[int(number)],
            )
            parts = Question(int(number), assignment.key(issued, problem)).parts
            was_seen = any(each.name == name and as_shown(each, result) == decision.basis for each in parts)
            basis = answer_basis(issued, problem, attempt.answers.get(decision.variable), result)
            bases[basis] = bases.get(basis, False) or was_seen
    if not bases:
        return [decision]
    # If it fits no answer, then the rubric or the points have changed since.
    terms = terms_of(assignment.problems[int(number)], name) if any(bases.values()) else decision.basis
    return [
        decision.model_copy(
            update={
                "basis": basis,
                "terms": terms,
                "origin": CARRIED * (any(bases.values()) and not was_seen),
            }
        )
        for basis, was_seen in sorted(bases.items(), key=lambda each: each[1])
    ]
