"""A small model of one assignment over a term. It knows the manual's rules, and no code of ours.

The problem is the rectangle: its area, a part of that area, and a sentence worth 2 points.
"""

from collections import namedtuple
from math import ceil

File = namedtuple("File", "student hour area part sentence is_aside")
DEFAULTS = {"due": None, "late_penalty": 0, "counts": "latest", "divisor": 2}


class Term:
    """Facts by subject. Times are whole hours from a moment when the clocks do not change."""

    def __init__(self, sides, sections):
        self.sides = sides
        self.facts = {("section of", student): each for student, each in sections.items()}
        # For each action: what it replaced, and what it put there.
        self.actions = {}

    def get(self, *subject, facts=None):
        return (self.facts if facts is None else facts).get(subject, DEFAULTS.get(subject[0]))

    def differing(self, wanted):
        return {subject: value for subject, value in wanted.items() if self.get(*subject) != value}

    def record(self, action, wanted):
        changes = self.differing(wanted)
        self.actions[action] = {subject: (self.get(*subject), value) for subject, value in changes.items()}
        self.facts |= changes

    def undoing(self, action):
        return {subject: before for subject, (before, _) in self.actions[action].items()}

    def files(self, student):
        found = {each[1]: file for each, file in self.facts.items() if each[0] == "file" and file}
        return {
            number: file for number, file in found.items() if file.student == student and not file.is_aside
        }

    def due(self, student):
        usual = self.get("section due", self.get("section of", student))
        usual = self.get("due") if usual is None else usual
        return None if usual is None else max(usual, self.get("extension", student) or usual)

    def days_late(self, file):
        due = self.due(file.student)
        return 0 if due is None or file.hour <= due else ceil((file.hour - due) / 24)

    def score(self, file):
        """The points earned after any penalty, and those that are pending."""
        width, height = self.sides[file.student]
        automatic = {
            "area": int(file.area == width * height),
            "part": int(file.part == width * height / self.get("divisor")),
            "sentence": None if file.sentence else 0,
        }
        given = {name: self.get("mark", file.student, name, getattr(file, name)) for name in automatic}
        marks = [automatic[name] if given[name] is None else given[name] for name in automatic]
        kept = max(0, 1 - self.days_late(file) * self.get("late_penalty") / 100)
        return sum(filter(None, marks)) * kept, 2 * marks.count(None)

    def counted(self, student):
        readable = {number: file for number, file in self.files(student).items() if file.area is not None}
        if (chosen := self.get("choice", student)) in readable:
            return readable[chosen]
        if not (files := sorted(readable.values(), key=lambda each: each.hour)):
            return None
        return {
            "latest": files[-1],
            "first": files[0],
            "best": max(reversed(files), key=lambda each: self.score(each)[0]),
            "on-time": ([each for each in files if not self.days_late(each)] or files[:1])[-1],
        }[self.get("counts")]

    def grades(self):
        """Each enrolled student's status, score, pending points, and whether they are excused."""
        grades = {}
        for student in (each for each in self.sides if not self.get("dropped", each)):
            if file := self.counted(student):
                grade = "graded", *self.score(file)
            elif (whole := self.get("whole", student)) is not None:
                grade = "graded", whole, 0
            else:
                grade = "unreadable" if self.files(student) else "missing", None, 0
            grades[student] = *grade, bool(self.get("excused", student))
        return grades
