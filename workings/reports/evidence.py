"""Lists the attempts, results and decisions behind one student's marks, for `workings explain`."""

from collections.abc import Iterator

from workings.autograder.marking.results import describe
from workings.autograder.marking.sheet_result import MarkedPart
from workings.common.times import show_time
from workings.course.grades.scoring import Grade, with_attempt
from workings.reports.accepted_ranges import Accepted, accepted_ranges
from workings.reports.history import describe_action
from workings.solutions.rendering.markup import as_plain
from workings.store.journal import Topic
from workings.store.records import Attempt, Ruling


def evidence(grade: Grade) -> Iterator[str]:
    assignment, book = grade.assignment, grade.assignment.course.gradebook
    student, zone = grade.student, assignment.course.zone
    heading = f"{student.id} {student.name}: {grade.status}"
    if grade.score is not None:
        heading += f", {grade.score:g} of {grade.max_score:g}, {grade.pending:g} pending"
    yield heading + (", excused" if grade.is_excused else "")
    if grade.due:
        due = show_time(grade.due, zone)
        if grade.total and not grade.total.may_be_late:
            yield f"Due {due}. The mark for the whole was given as final, so it loses nothing if late."
        else:
            yield f"Due {due}. Days late: {grade.days_late}. Points taken off: {grade.penalty:g}."
    for attempt in grade.attempts:
        moment = show_time(attempt.submitted_at, zone)
        when = f"submitted {moment}" if moment else "no submission time"
        counts = " (counts)" if grade.counts(attempt) else ""
        yield f"Attempt {attempt.id}{counts}: {describe_attempt(grade, attempt)}, {when}"
    yield from (f"Flag: {flag}" for flag in grade.flags)
    if grade.stored_result:
        yield (
            f"Marked by version {grade.stored_result.rules} of the rules, "
            f"and edition {grade.stored_result.contents[:8]} of the problems."
        )
    for each in book.decision_history(assignment.id, student.id):
        subject, when = (
            f"{each.ruling} {'' if each.ruling in (Ruling.DISMISS, Ruling.SCAN) else each.variable}".strip(),
            show_time(each.when, zone),
        )
        origin = f" ({each.origin})" if each.origin else ""
        yield f"Decision: {subject}: {_decided(each.value)}{origin}. By {each.who}, {when}. Why: {each.why}"
    for action in reversed(book.staff_actions(assignment.id, student.id)):
        changes = [each for each in book.changes(action.id) if each.address.student == student.id]
        if action.undoes or any(each.address.topic is not Topic.DECISION for each in changes):
            what, when = (
                " ".join(describe_action(assignment.course, action, changes)),
                show_time(action.when, zone),
            )
            yield f"Action {action.id}: {what} By {action.who}, {when}. Why: {action.why}"


def describe_attempt(grade: Grade, attempt: Attempt) -> str:
    if attempt.numbers:
        results = with_attempt(grade, attempt).results.items()
        tried = [f"a try at problem {n}, {each.score:g} of {each.max_score:g}" for n, each in results]
        return tried[0] if tried else "a try at a problem that has been removed"
    return attempt.file_name + (" (submitted when the time ran out)" if attempt.is_automatic else "")


def parts_evidence(grade: Grade, parts: list[MarkedPart]) -> Iterator[str]:
    number, ranges = None, accepted_ranges(grade)
    for marked in parts:
        if marked.question.number != number:
            number = marked.question.number
            yield f"\nProblem {number}. {as_plain(marked.question.statement)}"
        yield from _part(marked, ranges.get(marked.variable))


def _decided(value: float | str | None) -> str:
    if value is None:
        return "withdrawn"
    return value if isinstance(value, str) else f"{value:g}"


def _part(marked: MarkedPart, accepted: Accepted | None) -> Iterator[str]:
    part, result = marked.part, marked.result
    yield f"  {marked.variable}: {describe(result)}. {result.message}".rstrip()
    if (beneath := result.automatic) and not part.is_prose:
        mistake = f" ({beneath.mistake})" if beneath.mistake else ""
        yield f"    automatic {describe(beneath)}{mistake}. {beneath.message}"
    if diagnosis := (result.automatic or result).diagnosis:
        yield f"    diagnosis {diagnosis.says}"
    if result.typed:
        yield f"    typed     {result.typed}"
    if result.read_as:
        yield f"    read as   {result.read_as}"
    yield from (f"    rubric    {as_plain(item)}" for item in part.rubric if part.is_prose)
    if part.is_prose and result.accepted:
        yield f"    checks    {result.accepted}"
    if accepted:
        yield f"    accepted  {accepted.applied}"
        if accepted.applied != accepted.key:
            yield f"    key       {accepted.key}"
