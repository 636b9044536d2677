"""Two staff act at random, from stale pages, twice over, with undos and restarts. A model follows along."""

import os
import random
import re
from collections import Counter, namedtuple
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from classroom import RECTANGLE, Classroom
from oracle.term import File, Term

from workings.actions.accommodations import Accommodate
from workings.actions.assignments import ChangeSettings, Regrade
from workings.actions.marks import GiveMark, GiveTotal, WithdrawMark
from workings.actions.roster import Drop, MoveToSection
from workings.actions.submissions import BringBack, ChooseAttempt, GiveFile, GradeFiles, SetAside, SetTime
from workings.actions.undo import Undo
from workings.course.grades import overrides, regrade_requests
from workings.course.grades.scoring import grade_student
from workings.course.submissions import file_decisions
from workings.course.submissions.attempts import Instructions
from workings.errors import WorkingsError
from workings.reports import queue
from workings.reports.summary_cache import SummaryCache
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext

SECTIONS = {"001": "A", "002": "A", "003": "B"}
PARTS = {"area": "q1_area", "part": "q1_half", "sentence": "q1_explain"}
STEPS = 150
# What the model should then hold, and whether a refusal is to be expected even of a fresh page.
Move = namedtuple("Move", "action wanted may_be_refused", defaults=[False])
Page = namedtuple("Page", "revision facts")


def moment(hour):
    return None if hour is None else datetime(2027, 6, 1, tzinfo=UTC) + timedelta(hours=hour)


class Simulation:
    def __init__(self, room, seed):
        self.room, self.dice = room, random.Random(seed)
        room.roster.write_text(
            "\n".join(["id,section", *(f"{id_},{each}" for id_, each in SECTIONS.items())])
        )
        room.do("generate", "--roster", room.roster)
        self.model = Term({each: room.sides(each) for each in SECTIONS}, SECTIONS)
        # Handouts leave the folder when their student is dropped.
        self.handouts = {each: room.handout(each).read_bytes() for each in SECTIONS}
        self.hours = iter(self.dice.sample(range(1, 400), 399))
        self.pages, self.sent, self.seen, self.given = {}, [], Counter(), set()
        self.course = None
        self.restart()

    def restart(self):
        if self.course:
            self.course.gradebook.close()
        self.course, self.summaries = Course(self.room.course), SummaryCache()

    @property
    def hw(self):
        return Assignment.open(self.course, "hw")

    def person(self, id_):
        return self.course.gradebook.student(id_)

    def hour(self):
        return self.dice.choice([None, 100, 200, 300])

    def settings(self, student, page):
        """The whole form is sent, as the page showed it, with one thing changed."""
        shown = {name: self.model.get(name, facts=page.facts) for name in ("due", "late_penalty", "counts")}
        options = {"due": self.hour(), "late_penalty": self.dice.choice([0, 12.5, 50])}
        options["counts"] = self.dice.choice(["latest", "first", "best", "on-time"])
        name = self.dice.choice(list(options))
        form = shown | {name: options[name]}
        form["due"] = moment(form["due"])
        wanted = {(name,): options[name]} if options[name] != shown[name] else {}
        return Move(ChangeSettings("hw", form), wanted)

    def section_due(self, student, page):
        section, hour = self.dice.choice("AB"), self.hour()
        return Move(
            Accommodate("hw", sections=[section], until=moment(hour)),
            {("section due", section): hour},
        )

    def extend(self, student, page):
        hour = self.hour()
        return Move(
            Accommodate("hw", [self.person(student)], until=moment(hour)),
            {("extension", student): hour},
        )

    def excuse(self, student, page):
        value = self.dice.choice([None, True])
        return Move(
            Accommodate("hw", [self.person(student)], excused=bool(value)),
            {("excused", student): value},
        )

    def drop(self, student, page):
        student, value = "003", self.dice.choice([None, None, True])
        return Move(
            Drop([self.person(student)], undo=not value),
            {("dropped", student): value},
        )

    def move(self, student, page):
        section = self.dice.choice("AB")
        return Move(
            MoveToSection([self.person(student)], section),
            {("section of", student): section},
        )

    def next_number(self):
        return 1 + sum(each[0] == "file" for each in self.model.facts)

    def hand_in(self, student, page):
        (width, height), pick = self.model.sides[student], self.dice.choice
        area = pick([width * height, width * height, width + height, None])
        owner = pick([student, student, student, ""])
        part = pick([None, area / 2, area / 4]) if area == width * height and owner else None
        file = File(owner, next(self.hours), area, part, pick(["", "Rows.", "Columns."]), False)
        self.room.handout(student).write_bytes(self.handouts[student])
        text = self.room.work(
            student, q1_area=area, q1_half=part or "...", q1_explain=f'"""{file.sentence}"""'
        )
        text = "broken" if area is None else text if owner else re.sub(r"WK-[-\w]+", "", text)
        path = self.room.hand_in(f"at {file.hour}/{owner or 'stray'}.ipynb", text + " " * file.hour)
        told = Instructions(submitted_at=moment(file.hour))
        return Move(GradeFiles("hw", path, told), {("file", self.next_number()): file})

    def some_file(self):
        files = [
            (subject[1], each) for subject, each in self.model.facts.items() if subject[0] == "file" and each
        ]
        return self.dice.choice(files) if files else (0, None)

    def give(self, student, page):
        number, file = self.some_file()
        # Given to the same student again, it would be the attempt that they already have.
        if not file or file.student or (number, student) in self.given:
            return None
        self.given.add((number, student))
        wanted = {
            ("file", number): file._replace(is_aside=True),
            ("file", self.next_number()): file._replace(student=student),
        }
        return Move(
            GiveFile("hw", number, self.person(student)),
            wanted,
            file.is_aside,
        )

    def set_aside(self, student, page):
        (number, file), value = self.some_file(), self.dice.random() < 0.6
        return file and Move(
            (SetAside if value else BringBack)("hw", number),
            {("file", number): file._replace(is_aside=value)},
        )

    def set_time(self, student, page):
        (number, file), hour = self.some_file(), next(self.hours)
        if not file or not file.student:
            return None
        return Move(
            SetTime("hw", number, moment(hour)),
            {("file", number): file._replace(hour=hour)},
        )

    def choose(self, student, page):
        readable = [number for number, each in self.model.files(student).items() if each.area is not None]
        number = self.dice.choice([None, *readable])
        return Move(
            ChooseAttempt("hw", self.person(student), number),
            {("choice", student): number},
        )

    def mark(self, student, page):
        name, score, who = (
            self.dice.choice(list(PARTS)),
            self.dice.choice([None, 0, 0.5, 1]),
            self.person(student),
        )
        if not (file := self.model.counted(student)):
            action = WithdrawMark("hw", who) if score is None else GiveTotal("hw", who, score)
            return Move(action, {("whole", student): score})
        wanted = {("mark", student, name, getattr(file, name)): score}
        if score is None:
            return Move(WithdrawMark("hw", who, PARTS[name]), wanted)
        return Move(GiveMark("hw", who, overrides.Entry(PARTS[name], score)), wanted)

    def regrade(self, student, page):
        divisor = self.dice.choice([2, 4])
        self.room.problem.write_text(RECTANGLE.replace("area / 2", f"area / {divisor}"), encoding="utf-8")
        self.restart()
        return Move(Regrade("hw"), {("divisor",): divisor}) if self.dice.random() < 0.7 else None

    def undo(self, student, page):
        if not self.model.actions:
            return None
        number = self.dice.choice(list(self.model.actions)[-6:])
        is_last = number == max(self.model.actions)
        return Move(Undo(number), self.model.undoing(number), not is_last)

    def step(self, number):
        dice, model, book = self.dice, self.model, self.course.gradebook
        who = dice.choice(["first TA", "second TA"])
        if who not in self.pages or dice.random() < 0.6:
            self.pages[who] = Page(book.head(), dict(model.facts))
        page = self.pages[who]
        kind = dice.choice([*MOVES, "hand_in", "hand_in", "mark", "mark", "undo", "undo"])
        student = dice.choice([each for each in SECTIONS if not model.get("dropped", each)])
        if not (move := getattr(self, kind)(student, page)):
            return
        context = ActionContext(who, "For a test.", form=str(number), seen=page.revision)
        is_stale, before = page.revision < self.course.gradebook.head(), model.grades()
        unseen = [
            each
            for each in model.differing(move.wanted)
            if model.get(*each) != model.get(*each, facts=page.facts)
        ]
        try:
            preview = move.action.preview(self.course, context) if dice.random() < 0.1 else None
            self.check()
            outcome = move.action.apply(self.course, context, with_reports=False)
        except WorkingsError:
            assert is_stale or move.may_be_refused, kind
            self.seen["refused"] += 1
            return
        assert kind == "undo" or not unseen, "A stale page overwrote what its sender had not seen."
        assert outcome.action or not model.differing(move.wanted), kind
        if outcome.action:
            model.record(outcome.action.id, move.wanted)
            self.sent.append((move, context, outcome))
            self.seen[kind] += 1
        assert not preview or (preview.changes, preview.effects) == (outcome.changes, outcome.effects)
        moved = {each for each in SECTIONS if before.get(each) != model.grades().get(each)}
        assert moved <= {each.student.id for each in outcome.effects}, kind

    def send_again(self):
        move, context, first = self.dice.choice(self.sent)
        again = move.action.apply(
            self.course, replace(context, token=f"again {self.dice.random()}"), with_reports=False
        )
        assert (again.action, again.changes) == (first.action, first.changes)

    def check(self):
        hw, expected = self.hw, self.model.grades()
        reported = {row.student.id: row for row in self.summaries.report(hw).rows}
        for found in (reported, {each.id: grade_student(hw, each) for each in hw.students}):
            assert {
                id_: (each.status, each.score, each.pending, each.is_excused) for id_, each in found.items()
            } == expected

    def empty_the_queue(self):
        hw, by = self.hw, ActionContext("first TA", "Clearing up.")
        for student in hw.students:
            if (grade := grade_student(hw, student)).attempt:
                regrade_requests.appeal(grade, "q1_area", "Please look.")
        report = self.summaries.report(hw)
        assert report.waiting
        for each in report.unmatched:
            file_decisions.set_aside(hw, each.id, by)
        for row, request in report.appeals:
            regrade_requests.reply(hw, row.student, request.variable, "It stands.", by)
        queue.dismiss(
            hw, {row.student.id: list(map(queue.note_id, notes)) for row, notes in report.queue}, by
        )
        assert self.summaries.report(hw).waiting == 0


MOVES = [
    "settings", "section_due", "extend", "excuse", "drop", "move", "hand_in", "give", "set_aside", "set_time",
    "choose", "mark", "regrade", "undo",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(int(os.environ.get("WORKINGS_TERMS", "4"))))
def test_every_grade_matches_the_model(tmp_path, seed):
    simulation = Simulation(Classroom(tmp_path), seed)
    for number in range(STEPS):
        simulation.step(number)
        if simulation.sent and simulation.dice.random() < 0.1:
            simulation.send_again()
        if simulation.dice.random() < 0.05:
            simulation.restart()
        simulation.check()
    simulation.empty_the_queue()
    simulation.check()
    simulation.course.gradebook.close()
    assert all(simulation.seen[each] for each in ("undo", "refused", "hand_in", "mark"))
