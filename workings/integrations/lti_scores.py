"""Sends each student's score to a platform's gradebook, through the outbox."""

import json
import logging
import math
from collections.abc import Iterator

from workings.common.delivery_errors import Refused
from workings.integrations.lti_connection import connection_of
from workings.integrations.lti_signing import Tools
from workings.integrations.score_messages import Score, columns_of, has_number, is_clear, score_for
from workings.platforms.lti.services import Services
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import Topic
from workings.store.outbox import Channel, Item, Outbox, State
from workings.store.tables.lti import Column

_WHOLE_CLASS = {Topic.CONTENTS, Topic.SETTING, Topic.DECISION, Topic.NAME, Topic.PLATFORM}
# Stands for a score that could not be worked out. Sending it tries again, and lists the failure.
_UNKNOWN = "{}"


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
            news = dict(self._news(self._course.as_of(head), column, connection.alias))
            with book.transaction():
                if not book.lti.advance_column(column, head):
                    continue
                for student, body in news.items():
                    self._queue(student, column.url, body)

    def _queue(self, student: str, url: str, body: str) -> None:
        last = self._outbox.last(self.channel, student, url)
        if not body:
            self._outbox.withdraw(self.channel, student, url)
        # What staff have given up stays so until the score changes.
        elif not (last and (last.state, last.body) == (State.GIVEN_UP, body)):
            self._outbox.put(self.channel, student, url, body)

    def _news(self, course: Course, column: Column, alias: str) -> Iterator[tuple[str, str]]:
        """What to queue for each student whose score may have changed. Empty text takes back what waits."""
        book = course.gradebook
        if not (changes := book.changed_since(column.revision, column.assignment)):
            return
        assignment = Assignment.with_id(course, column.assignment)
        ids = {student for student, _, _ in changes if student}
        if any(topic in _WHOLE_CLASS for student, topic, _ in changes if not student):
            ids.update(book.students_with(column.assignment, Topic.ATTEMPT, Topic.DECISION))
        for student in sorted(ids):
            try:
                score = score_for(assignment, student, alias)
                if score and (has_number(score) or self._may_clear(course, column, student, score)):
                    yield student, json.dumps(score)
                else:
                    yield student, ""
            except Exception:
                logging.getLogger(__name__).exception("A score could not be worked out.")
                yield student, _UNKNOWN

    def _may_clear(self, course: Course, column: Column, student: str, clear: Score) -> bool:
        """Only a number that we sent, and only for an action of staff whose preview said so."""
        last = self._outbox.last(self.channel, student, column.url)
        if not (last and column.revision and _number_held(last, clear)):
            return False
        if last.is_unsent and is_clear(json.loads(last.body)):
            return True
        book = course.gradebook
        spans = (book.span(each.id) for each in book.staff_actions(column.assignment, student))
        for span in (each for each in spans if each[1] > column.revision):
            before, after = (_score_at(course.as_of(each), column, student) for each in span)
            if is_clear(after) and before is not None and not is_clear(before):
                return True
        return False

    def deliver(self, item: Item) -> str:
        """The score is worked out again, so that one that has been held back or changed since never goes."""
        connection = connection_of(self._course.gradebook)
        columns = connection.columns() if connection else []
        column = next((each for each in columns if each.url == item.subject), None)
        if not (connection and column and (score := _score_at(self._course, column, item.student))):
            return ""
        held = _number_held(item, score)
        if is_clear(score) and not (held and is_clear(json.loads(item.body))):
            return ""
        services = self._tools.of(connection).services
        is_same = all(score.get(each) == held.get(each) for each in ("scoreGiven", "scoreMaximum"))
        if held and (is_same or is_clear(score)):
            _check_unchanged(services, column.url, held)
        submission = _delivered(item, score).get("submission")
        services.put_score(column.url, score, is_new_work=score.get("submission", submission) != submission)
        # A clear leaves the platform's record of the submission, so work that is brought back is not new.
        return json.dumps(score if has_number(score) else {**score, "submission": submission})


def _score_at(course: Course, column: Column, student: str) -> Score | None:
    assignment = Assignment.with_id(course, column.assignment)
    return score_for(assignment, student, columns_of(assignment).alias)


def _delivered(item: Item, score: Score) -> Score:
    """What the platform last took for the same user."""
    found: Score = json.loads(item.delivered or "{}")
    return found if found.get("userId") == score["userId"] else {}


def _number_held(item: Item, score: Score) -> Score:
    return found if has_number(found := _delivered(item, score)) else {}


def _check_unchanged(services: Services, url: str, sent: Score) -> None:
    """A clear, or the same number over again, must not wipe a grade that a teacher has typed there."""
    if not (found := services.result(url, sent["userId"])):
        return
    given, out_of = found
    # The platform rounds what it has scaled.
    if not math.isclose(given, out_of * sent["scoreGiven"] / sent["scoreMaximum"], abs_tol=0.006):
        raise Refused(
            f"The platform has {given:g} of {out_of:g}, which is not what was last sent from here, so it was "
            "left. To keep it, give this up. Otherwise clear it there, and try again."
        )
