"""The forms that staff fill in at random in the stateful test, each with what the model should then hold."""

import re
from collections import namedtuple
from datetime import timedelta

from classroom import RECTANGLE
from oracle.term import File
from page_forms import form

PARTS = {"area": "q1_area", "part": "q1_half", "sentence": "q1_explain"}
HW, QUEUE = "/staff/a/hw", "/staff/a/hw/queue"
# A form with what is typed in it, what the model should then hold, and whether a fresh page may be refused.
Move = namedtuple("Move", "form typed wanted may_be_refused", defaults=[False])
# Some of a page.
Piece = namedtuple("Piece", "text")
NEW_FILE = ("file", "new")

STAFF_MOVES = [
    "settings", "rules", "publish", "delete", "section_due", "extend", "drop", "move", "time_factor",
    "more_time", "paper", "hand_in", "give", "set_aside", "set_time", "choose", "mark", "regrade", "undo",
]  # fmt: skip
# The forms that may be sent long after their page was drawn.
LEFT_OPEN = {"settings", "rules", "section_due", "extend", "move", "set_aside", "set_time", "mark", "paper"}


def answers(sides, right, number=1):
    """With this many of its two points. With one, the half follows from a wrong area."""
    area = sides[0] * sides[1] + (0 if right == 2 else 100)
    return {f"q{number}_area": area, f"q{number}_half": area / 2 if right else 7}


class StaffMoves:
    """Each move takes a member of staff and a student. The simulation supplies the course, model and dice."""

    def moment(self, hour):
        return "" if hour is None else f"{self.clock.start + timedelta(hours=hour):%Y-%m-%dT%H:%M}"

    def hour(self):
        # The term's own clock never moves as far as the first of these that is still to come.
        return self.dice.choice([None, -100, 100, 200, 300])

    def changing(self, wanted):
        """A field that is left as the page showed it asks for nothing."""
        return self.model.differing(wanted)

    def form_at(self, who, page, action):
        """For a page that has several buttons of one name."""
        markup = who.get(page).text
        start = markup.index(f'<form method="post" action="{action}')
        part = Piece(markup[start : markup.index("</form>", start)])
        return form(who, part, "")

    def settings(self, who, student):
        options = {"due": self.hour(), "late_penalty": self.dice.choice([0, 12.5, 50])}
        options["counts"] = self.dice.choice(["latest", "first", "best", "on-time"])
        name = self.dice.choice(list(options))
        typed = {name: self.moment(options[name]) if name == "due" else options[name]}
        return Move(
            form(who, f"{HW}/manage", "Save the settings"), typed, self.changing({(name,): options[name]})
        )

    def rules(self, who, student):
        name, weight, drop = (
            self.dice.choice(["hw", "quiz", "drill"]),
            self.dice.choice([1, 2, 5]),
            self.dice.choice([0, 1, 2]),
        )
        wanted = self.changing({("weight", name): weight, ("drop",): drop})
        return Move(
            form(who, "/staff/gradebook", "Save the rules"),
            {f"weight-{name}": weight, "drop_lowest": drop},
            wanted,
        )

    def publish(self, who, student):
        name = self.dice.choice(["quiz", "drill"])
        is_draft = self.model.get("draft", name)
        if not is_draft and self.dice.random() < 0.6:
            return None
        sent = form(who, f"/staff/a/{name}/manage", "Publish" if is_draft else "Make it a draft")
        return Move(sent, {}, {("draft", name): None if is_draft else True})

    def delete(self, who, student):
        if self.model.get("deleted", "exam"):
            last = max(number for number, each in self.model.actions.items() if ("deleted", "exam") in each)
            return self.undo(who, student, last)
        return Move(form(who, "/staff/a/exam/manage", "Delete"), {}, {("deleted", "exam"): True})

    def section_due(self, who, student):
        section, hour = self.model.get("section of", student), self.hour()
        wanted = self.changing({("section due", section): hour})
        return Move(
            form(who, f"{HW}/manage", "Save the sections"), {f"until-{section}": self.moment(hour)}, wanted
        )

    def extend(self, who, student):
        hour, excused = self.hour(), self.dice.choice([None, None, True])
        sent = form(who, f"{HW}/student?student={student}", "Save the exceptions")
        typed = {"until": self.moment(hour), "excused": ["yes"] if excused else []}
        return Move(sent, typed, self.changing({("extension", student): hour, ("excused", student): excused}))

    def drop(self, who, student):
        is_dropped = self.model.get("dropped", "003")
        if not is_dropped and self.dice.random() < 0.5:
            return None
        sent = form(
            who,
            "/staff/students" + ("?show=dropped" if is_dropped else ""),
            "Bring" if is_dropped else "Drop",
        )
        return Move(sent, {"student": "003"}, {("dropped", "003"): None if is_dropped else True})

    def move(self, who, student):
        section = self.dice.choice("AB")
        return Move(
            form(who, "/staff/students", "Move"),
            {"student": student, "to": section},
            {("section of", student): section},
        )

    def time_factor(self, who, student):
        factor, sent = (
            self.dice.choice([1, 1.5]),
            form(who, f"/staff/students/one?student={student}", "Save the details"),
        )
        return Move(sent, {"time_factor": factor}, self.changing({("factor", student): factor}))

    def more_time(self, who, student):
        model = self.model
        if student in model.started:
            wanted = {("time until", student): max(model.quiz_ends(student), model.minute) + 7}
        else:
            wanted = {("extra minutes", student): (model.get("extra minutes", student) or 0) + 7}
        return Move(
            form(who, "/staff/a/quiz/clocks", "Give the ticked"), {"student": student, "minutes": 7}, wanted
        )

    def paper(self, who, student):
        if self.model.get("deleted", "exam"):
            return self.delete(who, student)
        right, sent = self.dice.choice([0, 1, 2]), form(who, f"/staff/a/exam/paper?code={student}", "Save")
        return Move(sent, answers(self.papers[student], right, 2), self.changing({("paper", student): right}))

    def hand_in(self, who, student):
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
        upload = (f"{owner or 'stray'}.ipynb", (text + " " * (200 + file.hour)).encode())
        typed = {"submissions": upload, "at": self.moment(file.hour)}
        return Move(form(who, f"{HW}/manage", "Grade it"), typed, {NEW_FILE: file})

    def some_file(self, is_wanted):
        files = [
            (subject[1], each) for subject, each in self.model.facts.items() if subject[0] == "file" and each
        ]
        files = [
            each for each in files if is_wanted(*each) and not self.model.get("dropped", each[1].student)
        ]
        return self.dice.choice(files) if files else (0, None)

    def give(self, who, student):
        number, file = self.some_file(lambda n, each: not (each.student or each.is_aside or n in self.given))
        if not file:
            return None
        self.given.add(number)
        wanted = {("file", number): file._replace(is_aside=True), NEW_FILE: file._replace(student=student)}
        return Move(self.form_at(who, QUEUE, f'{QUEUE}/files/{number}"'), {"student": student}, wanted)

    def set_aside(self, who, student):
        number, file = self.some_file(lambda _, each: each.student)
        if not file:
            return None
        action = f"{QUEUE}/files/{number}/{'back' if file.is_aside else 'aside'}"
        wanted = {("file", number): file._replace(is_aside=not file.is_aside)}
        return Move(self.form_at(who, f"{HW}/work?student={file.student}", action), {}, wanted)

    def set_time(self, who, student):
        (number, file), hour = (
            self.some_file(lambda _, each: each.student and not each.is_aside),
            next(self.hours),
        )
        if not file:
            return None
        sent = self.form_at(who, f"{HW}/work?student={file.student}", f"{QUEUE}/files/{number}/time")
        return Move(sent, {"at": self.moment(hour)}, {("file", number): file._replace(hour=hour)})

    def choose(self, who, student):
        readable = [number for number, each in self.model.files(student).items() if each.area is not None]
        if not readable[1:]:
            return None
        number = self.dice.choice([None, *readable])
        sent = self.form_at(who, f"{HW}/work?student={student}", f"{HW}/work/count")
        return Move(sent, {"attempt": number or ""}, {("choice", student): number})

    def mark(self, who, student):
        name, score = self.dice.choice(list(PARTS)), self.dice.choice([None, 0, 0.5, 1])
        page, typed = (
            f"{HW}/work?student={student}",
            {"withdraw": "yes"} if score is None else {"score": score},
        )
        if not (file := self.model.counted(student)):
            return Move(form(who, page, "Save the mark"), typed, {("whole", student): score})
        markup = who.get(page).text.partition(f'id="{PARTS[name]}"')[2]
        sent = form(who, Piece(markup), "Save the mark")
        return Move(sent, typed, {("mark", student, name, getattr(file, name)): score})

    def regrade(self, who, student):
        divisor = self.dice.choice([2, 4])
        self.room.problem.write_text(RECTANGLE.replace("area / 2", f"area / {divisor}"), encoding="utf-8")
        return Move(form(who, f"{HW}/problems", "See what"), {}, {("divisor",): divisor})

    def undo(self, who, student, number=None):
        if not self.model.actions:
            return None
        number = number or self.dice.choice(list(self.model.actions)[-6:])
        page = who.get(f"/staff/history/{number}")
        if f'action="/staff/history/{number}/undo"' not in page.text:
            return None
        return Move(
            form(who, page, "Undo"), {}, self.model.undoing(number), number != max(self.model.actions)
        )
