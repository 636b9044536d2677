"""Sends each student's score to a platform's gradebook, through the outbox."""

import json
from typing import Any

from workings.course.grades.scoring import Grade, Status, grade_student
from workings.integrations.lti_connection import Connection, Tools, connection_of
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import Topic
from workings.store.outbox import Channel, Item, Outbox
from workings.store.tables.lti import Column

# A score with no number clears the platform's.
NO_SCORE = {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
_WHOLE_CLASS = {Topic.CONTENTS, Topic.SETTING, Topic.DECISION, Topic.NAME, Topic.PLATFORM}


def score_of(grade: Grade) -> dict[str, Any]:
    """Only a final mark has a number, as Canvas shows any that it is given as the grade."""
    if grade.assignment.policy.draft:
        return NO_SCORE
    if grade.is_excused:
        return {**NO_SCORE, "comment": "Excused."}
    if grade.status is Status.MISSING:
        return NO_SCORE
    said: dict[str, Any] = {"activityProgress": "Submitted"}
    if grade.attempt and grade.attempt.submitted_at:
        # Without this, the platform would count the work late by the time that its mark arrived.
        said["submission"] = {"submittedAt": grade.attempt.submitted_at.isoformat(timespec="milliseconds")}
    if grade.score is None:
        return {**said, "gradingProgress": "Failed"}
    if grade.assignment.policy.hold_marks:
        return {**said, "gradingProgress": "Pending"}
    if grade.pending or grade.judged.held or grade.judged.to_confirm:
        return {**said, "gradingProgress": "PendingManual"}
    number = {"scoreGiven": round(grade.score, 4), "scoreMaximum": grade.max_score} if grade.max_score else {}
    return {**said, **number, "activityProgress": "Completed", "gradingProgress": "FullyGraded"}


class Scores:
    """The outbox's route to the platform. An item's subject is its column."""

    channel = Channel.SCORE

    def __init__(self, course: Course, tools: Tools) -> None:
        self._course, self._tools, self._outbox = course, tools, Outbox(course.gradebook)

    def collect(self) -> None:
        book = self._course.gradebook
        if not (connection := connection_of(book)):
            return
        head = book.head()
        for column in (each for each in connection.columns() if each.revision < head):
            scores = _changed(self._course.as_of(head), connection, column)
            with book.transaction():
                if not book.lti.advance_column(column, head):
                    continue
                for student, (user, score) in scores.items():
                    # To say "nothing yet" unasked would clear a grade that was typed into the platform.
                    if score != NO_SCORE or self._outbox.last(self.channel, student, column.url):
                        self._outbox.put(
                            self.channel, student, column.url, json.dumps({**score, "userId": user})
                        )

    def deliver(self, item: Item) -> bool:
        book, score = self._course.gradebook, json.loads(item.body)
        connection, student = connection_of(book), book.student(item.student)
        if not (connection and student and student.is_enrolled):
            return False
        names = book.assignment_names()
        is_wanted = any(
            each.url == item.subject and each.assignment in names for each in connection.columns()
        )
        if not is_wanted or student.aliases.get(connection.alias) != score["userId"]:
            return False
        self._tools.of(connection).services.put_score(item.subject, score)
        return True


def _changed(course: Course, connection: Connection, column: Column) -> dict[str, tuple[str, dict[str, Any]]]:
    """The platform's id and the score of each student whom the journal names after the column's cursor."""
    book = course.gradebook
    changes = book.changed_since(column.revision, column.assignment)
    if not changes or not (assignment := Assignment.with_id(course, column.assignment)):
        return {}
    ids = {student for student, _, _ in changes if student}
    if any(topic in _WHOLE_CLASS for student, topic, _ in changes if not student):
        ids.update(book.students_with(assignment.id, Topic.ATTEMPT, Topic.DECISION))
    found = {}
    for student in filter(None, map(book.student, sorted(ids))):
        if student.is_enrolled and (user := student.aliases.get(connection.alias)):
            is_set = assignment.current_sheet(student)
            found[student.id] = user, score_of(grade_student(assignment, student)) if is_set else NO_SCORE
    return found
