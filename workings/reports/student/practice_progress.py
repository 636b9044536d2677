"""A student's practice, as their link remembers it, and what their homework says they should practise."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from workings.autograder.diagnosis.mistake_messages import plainly
from workings.common.students import Student
from workings.course.grades.scoring import grade_student
from workings.practice.menu import Menu
from workings.practice.tutoring import Outcome, Record
from workings.solutions.definition.catalog import Problem
from workings.store.assignment import Assignment
from workings.store.gradebook import Gradebook
from workings.store.policy_choices import Feedback

_MOST = 5
_MOST_PROBLEMS = 3


def load_record(book: Gradebook, student: Student) -> Record:
    rows = book.practice.outcomes(student.id)
    return Record({problem: (seed, Outcome(outcome)) for problem, seed, outcome in rows})


def note_outcome(book: Gradebook, student: Student, problem: str, seed: int, outcome: Outcome) -> Record:
    with book.transaction():
        record = load_record(book, student)
        record.note(problem, seed, outcome)
        book.practice.save(student.id, problem, *record.latest[problem])
    return record


@dataclass(frozen=True)
class Suggestion:
    # Where the marks were lost, such as "Homework 1, 8.3".
    place: str
    # The slip as their feedback put it. Empty where it has no name.
    slip: str
    problems: list[Problem]


def suggestions(
    assignments: Iterable[Assignment], student: Student, menu: Menu, record: Record
) -> list[Suggestion]:
    """Named slips first, and the newest homework first. Nothing is said that their feedback would not say."""
    found: dict[tuple[str, str], Suggestion] = {}
    for assignment in reversed(list(assignments)):
        if not (assignment.policy.hold_marks or assignment.policy.draft):
            for subject, suggestion in _from(assignment, student, menu, record):
                found.setdefault(subject, suggestion)
    return sorted((each for each in found.values() if each.problems), key=lambda each: not each.slip)[:_MOST]


def _from(
    assignment: Assignment, student: Student, menu: Menu, record: Record
) -> Iterator[tuple[tuple[str, str], Suggestion]]:
    if not (marked := grade_student(assignment, student).marked):
        return
    names_slips = assignment.policy.feedback is not Feedback.VERDICTS
    for question, outcome in zip(marked.sheet.questions, marked.results, strict=True):
        problem, advice = question.key.problem, question.key.graph.advice
        for position, part in enumerate(question.parts, start=1):
            result = outcome.parts[part.name]
            if result.score is None or result.score >= result.max_score:
                continue
            mistake = result.mistake if names_slips and result.mistake in advice else ""
            within = menu.sets.get(problem.set.name, ())
            alike = [each for each in within if each.id == problem.id or mistake in each.definition.mistakes]
            alike.sort(key=lambda each: (record.outcome(each) is Outcome.SOLVED, each.id != problem.id))
            slip = plainly(question.key, advice[mistake].say) if mistake else ""
            place = f"{assignment.heading}, {question.number}.{position}"
            yield (problem.set.name, slip or problem.id), Suggestion(place, slip, alike[:_MOST_PROBLEMS])
