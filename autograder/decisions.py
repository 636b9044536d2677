"""Records what people decide, with who, when and why, and says which decisions still stand."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from workings.autograder.assignment import Assignment
from workings.autograder.platforms.roster import Student
from workings.autograder.records import Decision, Ruling
from workings.autograder.results import PartResult
from workings.autograder.settings import Feedback
from workings.autograder.times import now, show_time
from workings.problems.errors import WorkingsError
from workings.solutions.parts import Part

# By ruling, and by the answer's name where the ruling concerns one.
Standing: TypeAlias = dict[tuple[Ruling, str], Decision]


@dataclass(frozen=True)
class Author:
    who: str
    why: str

    def __post_init__(self) -> None:
        if not self.why.strip():
            raise WorkingsError("Give a reason, for the gradebook's record.")

    def decide(
        self,
        assignment: Assignment,
        ruling: Ruling,
        value: float | str | None,
        student: Student | None = None,
        variable: str = "",
        basis: str = "",
    ) -> None:
        decision = Decision(
            ruling=ruling,
            student=student.id if student else "",
            variable=variable,
            value=value,
            basis=basis,
            who=self.who,
            when=now(),
            why=self.why,
        )
        assignment.course.gradebook.add_decision(assignment.name, decision)

    def change_policy(self, assignment: Assignment, changes: Mapping[str, object]) -> Assignment:
        with assignment.course.gradebook.transaction():
            summary = ", ".join(f"{setting} = {value}" for setting, value in changes.items())
            self.decide(assignment, Ruling.SETTINGS, summary)
            return assignment.with_policy(changes)


def standing(assignment: Assignment, student: Student) -> Standing:
    history = assignment.course.gradebook.decisions(assignment.name, student.id)
    latest = {(decision.ruling, decision.variable): decision for decision in history}
    return {subject: decision for subject, decision in latest.items() if decision.value is not None}


def due_date(assignment: Assignment, decisions: Standing) -> datetime | None:
    """An extension never brings the date forward, even if the class's date has since moved past it."""
    extension = decisions.get((Ruling.EXTENSION, ""))
    dates = [
        assignment.record.policy.due,
        datetime.fromisoformat(str(extension.value)) if extension else None,
    ]
    return max(filter(None, dates), default=None)


def shown_due_date(assignment: Assignment, student: Student) -> str:
    return show_time(due_date(assignment, standing(assignment, student)), assignment.course.zone)


def feedback_level(assignment: Assignment, decisions: Standing, moment: datetime) -> Feedback:
    """Released solutions wait for a student who can still hand in work under an extension."""
    policy, due = assignment.record.policy, due_date(assignment, decisions)
    is_extended = (Ruling.EXTENSION, "") in decisions and due and not policy.days_late(moment, due)
    return Feedback.HINTS if policy.feedback is Feedback.SOLUTIONS and is_extended else policy.feedback


def basis_of(part: Part, result: PartResult) -> str:
    """Changes when the answer, the student's numbers, the rubric or the points do."""
    seen = [result.typed, result.read_as, part.key.variant.givens, part.rubric, part.points]
    # The letter keeps a spreadsheet from taking it for a number.
    return "x" + hashlib.sha256(json.dumps(seen).encode()).hexdigest()[:11]
