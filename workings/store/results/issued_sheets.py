"""Turns a stored sheet into keys, and marks an attempt against them."""

from collections.abc import Mapping

from workings.autograder.marking.borrowed_numbers import judge_sheet
from workings.autograder.marking.rules_version import VERSION
from workings.autograder.marking.sheet_result import mark_sheet
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.definition.catalog import Problem
from workings.solutions.key import Key
from workings.solutions.key_cache import key_for
from workings.solutions.variant import Variant
from workings.store.records import Attempt, Contents, Issued, StoredResult


def variant_of(contents: Contents, issued: Issued, problem: Problem) -> Variant:
    shared = issued.shared_by(problem) or {}
    orders = issued.orders.get(problem.id, {})
    return Variant(
        issued.givens[problem.id],
        shared,
        orders,
        contents.has_instructions,
        issued.stored.get(problem.id, {}),
    )


def key_of(contents: Contents, issued: Issued, problem: Problem) -> Key:
    return key_for(problem, variant_of(contents, issued, problem), contents.decimals)


def sheet_of(contents: Contents, issued: Issued, problems: Mapping[int, Problem]) -> Sheet:
    """`problems` are the assignment's, by number. Of a pool, the sheet has only some."""
    drawn = {number: each for number, each in problems.items() if each.id in issued.givens}
    return Sheet([Question(number, key_of(contents, issued, each)) for number, each in drawn.items()])


def result_on(sheet: Sheet, contents: Contents, attempt: Attempt) -> StoredResult:
    marked = mark_sheet(sheet, attempt.answers)
    results = {
        question.number: each.parts for question, each in zip(sheet.questions, marked.results, strict=True)
    }
    # Borrowed numbers show over several problems, and a try has only one.
    waiting, doubt = (judge_sheet(marked) if results and not attempt.numbers else None) or ((), "")
    return StoredResult(
        contents=contents.digest, rules=VERSION, results=results, held=list(waiting), doubt=doubt
    )
