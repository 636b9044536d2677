"""A student's practice, as their link remembers it, and what their homework says they should practise."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from workings.autograder.diagnosis.mistake_messages import plainly
from workings.common.students import Student
from workings.course.grades.scoring import grade_student
from workings.practice.menu import Menu
from workings.practice.tutoring import Outcome, Record
from workings.solutions.definition.catalog import Problem
from workings.solutions.definition.yaml_source import Source
from workings.solutions.graph import graph_of
from workings.store.assignment import Assignment
from workings.store.gradebook import Gradebook
from workings.store.policy_choices import Feedback

_MOST = 5
_MOST_PROBLEMS = 3

# The parts of a problem that practice asks now. A closed problem has none.
Asked = Callable[[Problem], Collection[str]]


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
    # The id of that slip, if it is a declared mistake.
    mistake: str
    problems: list[Problem]


def suggestions(
    assignments: Iterable[Assignment], student: Student, menu: Menu, record: Record, asked: Asked
) -> list[Suggestion]:
    """Named slips first, and the newest homework first. Nothing is said that their feedback would not say."""
    shown = (
        each for each in reversed(list(assignments)) if not (each.policy.hold_marks or each.policy.draft)
    )
    losses = sorted(
        (loss for each in shown for loss in _losses(each, student)), key=lambda each: not each.slip
    )
    found: dict[tuple[str, str], Suggestion] = {}
    for loss in losses:
        subject = loss.problem.set.name, loss.slip or loss.problem.id
        if subject not in found and (problems := _exercising(loss, menu, record, asked)):
            found[subject] = Suggestion(loss.place, loss.slip, loss.mistake, problems)
        if len(found) == _MOST:
            break
    return list(found.values())


class _Loss(NamedTuple):
    place: str
    problem: Problem
    part: str
    mistake: str
    slip: str


def _losses(assignment: Assignment, student: Student) -> Iterator[_Loss]:
    if not (marked := grade_student(assignment, student).marked):
        return
    names_slips = assignment.policy.feedback is not Feedback.VERDICTS
    for question, outcome in zip(marked.sheet.questions, marked.results, strict=True):
        key = question.key
        for position, part in enumerate(question.parts, start=1):
            result = outcome.parts[part.name]
            if result.score is None or result.score >= result.max_score:
                continue
            mistake, slip = "", ""
            if names_slips and result.mistake in key.graph.advice:
                mistake, slip = result.mistake, plainly(key, key.graph.advice[result.mistake].say)
            elif names_slips and result.diagnosis:
                slip = result.diagnosis.says
            yield _Loss(
                f"{assignment.heading}, {question.number}.{position}", key.problem, part.name, mistake, slip
            )


def _exercising(loss: _Loss, menu: Menu, record: Record, asked: Asked) -> list[Problem]:
    """The problems that now ask a part where this slip would show."""

    def exercises(problem: Problem) -> bool:
        if problem.id == loss.problem.id:
            return loss.part in asked(problem)
        if not (mistake := problem.definition.mistakes.get(Source(loss.mistake))) or not (
            parts := asked(problem)
        ):
            return False
        # Where the slip is made at a part that is withheld, a later part would only carry it.
        graph = graph_of(problem)
        first = [name for name, is_new in graph.checkpoints[loss.mistake].items() if is_new]
        return any(name in parts for name in (*mistake.changes, *first))

    within = sorted(
        menu.sets.get(loss.problem.set.name, ()),
        key=lambda each: (record.outcome(each) is Outcome.SOLVED, each.id != loss.problem.id),
    )
    return list(islice(filter(exercises, within), _MOST_PROBLEMS))
