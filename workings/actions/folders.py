"""Brings the files in a course's folder into line with what an action did."""

import json
import shutil
from collections import defaultdict

from workings.common.progress import Progress, quietly
from workings.course.assignments.handouts import write_handouts
from workings.reports.class_report import Report
from workings.reports.publishing import publish
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionRecord, Address, Topic

# All that is ever written into an assignment's folder, and can be written again.
_WRITTEN = ("handouts", "reports", "feedback", "keys")
_ON_A_HANDOUT = {"title", "due", "otter"}


def refresh_handouts(course: Course, action: ActionRecord, progress: Progress = quietly) -> None:
    book, concerned = course.gradebook, defaultdict[str, set[str]](set)
    for topic, id_, student, key in book.addresses(action.id):
        if topic is Topic.NAME:
            _follow_name(course, action, key)
            concerned[key].add("")
        elif topic is Topic.STUDENT:
            for each in book.assignment_names():
                concerned[each].add(student)
        elif topic in (Topic.SHEET, Topic.CONTENTS) or (topic is Topic.SETTING and key in _ON_A_HANDOUT):
            concerned[id_].add(student)
    for id_, students in concerned.items():
        if assignment := Assignment.with_id(course, id_):
            write_handouts(assignment, progress, None if "" in students else students)


def _follow_name(course: Course, action: ActionRecord, id_: str) -> None:
    book, address = course.gradebook, Address(Topic.NAME, key=id_)
    old, new = (json.loads(book.as_of(each).get(address) or "null") for each in book.span(action.id))
    if not old or not (folder := course.folder / old).is_dir():
        return
    target = new and course.folder / new
    if target and (not target.exists() or target.samefile(folder)):
        folder.rename(target)
        return
    for name in _WRITTEN:
        shutil.rmtree(folder / name, ignore_errors=True)
    if not any(folder.iterdir()):
        folder.rmdir()


def refresh_reports(course: Course, action: ActionRecord, progress: Progress = quietly) -> list[Report]:
    """Of each assignment that the action bears on, once it has any work or a report."""
    book = course.gradebook
    addresses = book.addresses(action.id)
    ids = {each.key if each.topic is Topic.NAME else each.assignment for each in addresses}
    renamed = {each.key for each in addresses if each.topic is Topic.NAME}
    return [
        publish(each, progress, everyone=each.id in renamed)
        for each in Assignment.all_of(course)
        if ids & {"", each.id} and (book.has_attempts(each.id) or (each.folder / "reports").exists())
    ]
