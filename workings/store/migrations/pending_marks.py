"""Finishes what the step from format 1 left pending, with this release's engine and records.

It runs in the same transaction as the steps. What the old report showed of an attempt is the record. The
engine supplies only what the report did not show, and ties people's marks to the answers that they were for.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from workings.autograder.marking.computed_answers import Computed
from workings.autograder.marking.results import PartResult, Verdict
from workings.generators.handouts.sheet import Sheet
from workings.solutions.definition.catalog import Problem
from workings.store.gradebook import Gradebook, as_body, decision_address
from workings.store.journal import ActionContext
from workings.store.records import Attempt, Decision, Issued, StoredResult
from workings.store.results.issued_sheets import result_on, sheet_of
from workings.store.results.mark_basis import CARRIED, answer_basis, as_shown, terms_of

# From the digest of an edition to its problems by id.
ProblemsIn: TypeAlias = Callable[[str], Mapping[str, Problem]]


class _Work(NamedTuple):
    attempt: Attempt
    issued: Issued
    sheet: Sheet
    result: StoredResult


def finish_pending_marks(book: Gradebook, problems_in: ProblemsIn) -> None:
    if not book.sql("SELECT 1 FROM sqlite_master WHERE name = 'pending_marks'"):
        return
    # The token is that of the step's own action, which this continues.
    context = ActionContext("workings", "Carried over from format 1.", is_staff=False, token="from format 1")
    for (row,) in book.sql("SELECT rowid FROM pending_marks ORDER BY rowid"):
        [(assignment, text)] = book.sql("SELECT assignment, item FROM pending_marks WHERE rowid = ?", row)
        item = json.loads(text)
        works = [_marked(book, assignment, each, problems_in) for each in item["attempts"]]
        for work in works:
            book.save_result(context, assignment, work.attempt, as_body(work.result))
        for mark in item["marks"]:
            for decision in _tied_to_answers(Decision.model_validate(mark), works):
                book.put(context, decision_address(assignment, decision), as_body(decision))
    book.sql("DROP TABLE pending_marks")


def _marked(book: Gradebook, assignment: str, known: dict[str, Any], problems_in: ProblemsIn) -> _Work:
    attempt, contents = book.attempt_numbered(assignment, known["id"]), book.contents(assignment)
    assert attempt
    issued, by_id = book.sheet(attempt.sheet), problems_in(contents.edition)
    sheet = sheet_of(contents, issued, {number: by_id[id_] for number, id_ in contents.problems.items()})
    fresh, reported = result_on(sheet, contents, attempt), known["reported"]
    for number, parts in fresh.results.items():
        for name, part in parts.items():
            if shown := reported.get(variable := f"q{number}_{name}"):
                parts[name] = _as_reported(shown, part, attempt.answers.get(variable, ""))
    result = StoredResult(
        contents=fresh.contents,
        rules=1 if reported else fresh.rules,
        results=fresh.results,
        lateness=known["lateness"],
        was_outscored=known["was_outscored"],
    )
    return _Work(attempt, issued, sheet, result)


def _as_reported(shown: dict[str, Any], fresh: PartResult, answer: str | Computed) -> PartResult:
    verdict = Verdict(shown["verdict"])
    has_run_since = verdict is Verdict.NEEDS_REVIEW and isinstance(answer, Computed) and not answer.failure
    if verdict is Verdict.MARKED or has_run_since:
        # The report does not say what the engine made of it.
        return replace(fresh, typed=shown["typed"], read_as=shown["read_as"] or fresh.read_as)
    accepted = fresh.accepted if verdict is fresh.verdict else ""
    fields: dict[str, Any] = {**shown, "verdict": verdict, "accepted": accepted}
    return replace(fresh, **fields)


def _tied_to_answers(decision: Decision, works: list[_Work]) -> list[Decision]:
    """Format 1 applied a mark to every attempt. It stays on each until a regrade takes it off the others."""
    # For each answer, whether it is the one that the person saw.
    bases: dict[str, bool] = {}
    terms = decision.basis
    for attempt, issued, sheet, stored in works:
        for question in sheet.questions:
            for part in (each for each in question.parts if question.variable(each) == decision.variable):
                result, problem = stored.results[question.number][part.name], question.key.problem
                basis = answer_basis(issued, problem, attempt.answers.get(decision.variable), result)
                bases[basis] = bases.get(basis, False) or as_shown(part, result) == decision.basis
                # A mark that fits no answer keeps the old terms, as its rubric or points have changed since.
                terms = terms_of(problem, part.name) if bases[basis] else terms
    fits_one = any(bases.values())
    return [
        decision.model_copy(
            update={"basis": basis, "terms": terms, "origin": CARRIED if fits_one and not was_seen else ""}
        )
        for basis, was_seen in sorted(bases.items(), key=lambda each: each[1])
    ] or [decision]
