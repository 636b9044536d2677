"""Email to students. None holds a mark, and a link is written in only as it is sent."""

import json
import secrets

from workings.common.students import Student
from workings.common.tokens import digest_of
from workings.course.accounts.links import tokens_of
from workings.course.grades.scoring import grade_student
from workings.platforms.smtp import MailServer
from workings.solutions.rendering.templates import render
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import Address, Topic
from workings.store.outbox import Channel, Item, Outbox
from workings.store.records import Ruling

_CURSOR = "email is in the outbox up to"
_HOLD = "hold_marks"
_SUBJECTS = {
    "link": "Your link to your homework",
    "again": "Your link to your homework, as you asked",
    "marks": "Your marks for {assignment} are out",
    "reply": "A reply to your request about {assignment}",
}


def _subject(kind: str, assignment: str = "", key: str = "") -> str:
    return json.dumps([kind, assignment, key])


def subject_line(item: Item, names: dict[str, str]) -> str:
    """`names` has what to call each assignment, by its id."""
    kind, id_, _ = json.loads(item.subject)
    return _SUBJECTS[kind].format(assignment=names.get(id_, id_))


def email_links(course: Course) -> int:
    """To all who have not been sent their present link at their present address. Returns how many."""
    book = course.gradebook
    with book.transaction():
        reachable = [each for each in book.students().values() if each.is_enrolled and each.email]
        tokens = tokens_of(course, reachable)
        news = [
            Outbox(book).put(
                Channel.EMAIL, each.id, _subject("link"), digest_of(tokens[each.id] + each.email)
            )
            for each in reachable
        ]
    return sum(news)


def ask_for_link(course: Course, address: str) -> None:
    """It does the same whoever asks. The roster is looked at later, so that the time taken tells nothing."""
    course.gradebook.link_requests.add(address.casefold())


class Notices:
    """The outbox's route to the mail server."""

    channel = Channel.EMAIL

    def __init__(self, course: Course, server: MailServer, url: str) -> None:
        self._course, self._server, self._url = course, server, url
        self._book, self._outbox = course.gradebook, Outbox(course.gradebook)
        self._outbox.claim_as_original()
        # What happened before email was first set up is no news.
        if self._book.fact(_CURSOR) is None:
            self._book.set_fact(_CURSOR, str(self._book.head()))

    def collect(self) -> None:
        book = self._book
        if book.link_requests.has_any():
            students = book.students().values()
            with book.transaction():
                asked = book.link_requests.take_all()
                for each in (each for each in students if each.email.casefold() in asked):
                    self._outbox.put(self.channel, each.id, _subject("again"), secrets.token_hex(8))
        if book.fact(_CURSOR) != str(book.head()):
            with book.transaction():
                self._follow(int(book.fact(_CURSOR) or 0))
                book.set_fact(_CURSOR, str(book.head()))

    def _follow(self, cursor: int) -> None:
        book = self._book
        entries = book.setting_and_ruling_entries(cursor, _HOLD, Ruling.REPLY)
        for entry, (topic, id_, student, key), body in entries:
            if topic == Topic.DECISION and body:
                self._outbox.put(self.channel, student, _subject("reply", id_, key), digest_of(body))
            elif book.as_of(entry - 1).get(Address(Topic.SETTING, id_, key=key)) == "true" != body:
                for each in book.students_with(id_, Topic.ATTEMPT, Topic.DECISION):
                    self._outbox.put(self.channel, each, _subject("marks", id_), str(entry))

    def deliver(self, item: Item) -> str:
        course, (kind, id_, key) = self._course, json.loads(item.subject)
        assignment = Assignment.with_id(course, id_) if id_ else None
        student = assignment.student(item.student) if assignment else self._book.student(item.student)
        if not (student and student.is_enrolled and student.email):
            return ""
        if id_ and not (assignment and _still_holds(assignment, student, key)):
            return ""
        link = f"{self._url}/s/{tokens_of(assignment or course, [student])[student.id]}"
        title, heading = course.settings.title, assignment.heading if assignment else ""
        text = render(
            "text/email.txt.j2", kind=kind, student=student, title=title, assignment=heading, link=link
        )
        subject = (f"{title}: " if title else "") + subject_line(item, {id_: heading})
        self._server.send(student.email, title or "workings", subject, text)
        return item.body


def _still_holds(assignment: Assignment, student: Student, reply: str) -> bool:
    if assignment.policy.draft:
        return False
    if reply:
        return bool(
            assignment.course.gradebook.get(Address(Topic.DECISION, assignment.id, student.id, reply))
        )
    return not assignment.policy.hold_marks and grade_student(assignment, student).score is not None
