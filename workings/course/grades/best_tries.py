"""Joins a student's best try at each problem of a mastery homework into one piece of work."""

from collections.abc import Sequence

from workings.course.grades.attempt_scores import Judged, Scored
from workings.store.assignment import Assignment
from workings.store.records import Issued, problem_number
from workings.store.results.sheet_changes import added_to


def best_tries(tries: Sequence[Scored]) -> dict[int, Scored]:
    """By problem. Of equal tries the later counts. A whole sheet is a try at each of its problems."""

    def worth(scored: Scored, number: int) -> float:
        # Pending points count here, or a person would never be shown the try that may turn out best.
        result = scored.judged.results[number]
        return round((result.score + result.pending) * (1 - scored.share_lost), 9)

    best: dict[int, Scored] = {}
    for each in tries:
        for number in each.judged.results:
            if number not in best or worth(each, number) >= worth(best[number], number):
                best[number] = each
    return dict(sorted(best.items()))


def joined(assignment: Assignment, tries: Sequence[Scored], best: dict[int, Scored]) -> Scored:
    """It has the id and time of the latest try that counts. A problem with no try has no result."""
    last = max(best.values() or tries, key=lambda each: each.attempt.id)
    sheet = assignment.course.gradebook.sheets(assignment.id, last.attempt.student)[-1]
    seen = {number for each in tries for number in each.attempt.problems_seen}

    def counts(variable: str, scored: Scored) -> bool:
        return best.get(problem_number(variable)) is scored

    judged = Judged({number: each.judged.results[number] for number, each in best.items()})
    answers: dict[str, object] = {}
    for each in (each for each in tries if any(each is other for other in best.values())):
        answers |= {name: answer for name, answer in each.attempt.answers.items() if counts(name, each)}
        judged.given |= {key: given for key, given in each.judged.given.items() if counts(key[1], each)}
        judged.to_confirm |= {name for name in each.judged.to_confirm if counts(name, each)}
        judged.held += [name for name in each.judged.held if counts(name, each)]
        judged.flags += each.judged.flags
    stored = {
        "results": {number: each.stored_result.results[number] for number, each in best.items()},
        "unseen": [number for number in added_to(assignment, sheet) if number not in seen],
        "withdrawn": {n: parts for each in tries for n, parts in each.stored_result.withdrawn.items()},
        "held": [name for each in tries for name in each.stored_result.held if counts(name, each)],
    }
    earned = sum(result.score for result in judged.results.values())
    lost = sum(judged.results[number].score * each.share_lost for number, each in best.items())
    return Scored(
        last.attempt.model_copy(update={"answers": answers, "numbers": _numbers(assignment, sheet, best)}),
        last.stored_result.model_copy(update=stored),
        judged,
        max((each.days_late for each in best.values()), default=0),
        lost / earned if earned else 0,
    )


def _numbers(assignment: Assignment, sheet: Issued, best: dict[int, Scored]) -> Issued:
    givens, orders, shared, stored = {}, {}, {}, {}
    for number, scored in best.items():
        issued, problem = assignment.numbers_of(scored.attempt), assignment.problems[number]
        givens[problem.id] = issued.givens[problem.id]
        if problem.id in issued.orders:
            orders[problem.id] = issued.orders[problem.id]
        if problem.id in issued.stored:
            stored[problem.id] = issued.stored[problem.id]
        if (own := issued.shared_by(problem)) is not None:
            shared[problem.id] = own
    return sheet.model_copy(update={"givens": givens, "orders": orders, "shared": shared, "stored": stored})
