"""A small model of a course over a term. It knows the manual's rules, and no code of ours.

`hw` is the rectangle: its area, a part of that area, and a sentence worth 2 points. The timed `quiz` and the
`exam` on paper have a rectangle with no sentence, and the mastery homework `drill` has two of them.
"""

from collections import namedtuple
from itertools import combinations
from math import ceil

File = namedtuple("File", "student hour area part sentence is_aside")
DEFAULTS = {
    "due": None,
    "late_penalty": 0,
    "counts": "latest",
    "divisor": 2,
    "weight": 1,
    "drop": 0,
    "factor": 1,
}
POINTS = {"hw": 4, "quiz": 2, "drill": 4, "exam": 2}
LIMIT = 30


class Term:
    """Facts by subject. Times are whole hours from a moment when the clocks do not change."""

    def __init__(self, sides, sections):
        self.sides = sides
        self.facts = {("section of", student): each for student, each in sections.items()}
        # For each action: what it replaced, and what it put there.
        self.actions = {}
        # What students have done, which no undo takes back. The quiz goes by minutes from the term's start.
        self.minute, self.started, self.typed, self.quizzes, self.tries = 0, {}, {}, {}, {}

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
                files = sorted(self.files(student).values(), key=lambda each: each.hour)
                days = [self.days_late(each) for each in files] or [0]
                late = days[-1] if self.get("counts") == "latest" else min(days)
                grade = "graded", whole * max(0, 1 - late * self.get("late_penalty") / 100), 0
            else:
                grade = "unreadable" if self.files(student) else "missing", None, 0
            grades[student] = *grade, bool(self.get("excused", student))
        return grades

    def quiz_ends(self, student):
        allowed = LIMIT * self.get("factor", student) + (self.get("extra minutes", student) or 0)
        return max(self.started[student] + allowed, self.get("time until", student) or 0)

    def is_in_the_quiz(self, student):
        return student in self.started and self.minute <= self.quiz_ends(student)

    def hand_in_quizzes(self):
        """What was typed is handed in when the time runs out."""
        for student in [
            each for each in self.typed if not (self.is_in_the_quiz(each) or self.get("dropped", each))
        ]:
            self.quizzes[student] = self.typed.pop(student)

    def percents(self, student):
        """Of each assignment that counts towards their total."""
        status, score, _, is_excused = self.grades()[student]
        due = self.due(student)
        missing = 0 if status == "missing" and due is not None and due < 0 else None
        tries = [max(each) for (who, _), each in self.tries.items() if who == student]
        scores = {
            "hw": None if is_excused else missing if score is None else score,
            "quiz": self.quizzes.get(student),
            "drill": sum(tries) if tries else None,
            "exam": self.get("paper", student) if self.get("paper", student) is not None else 0,
        }
        counting = (name for name in scores if not (self.get("draft", name) or self.get("deleted", name)))
        return {name: 100 * scores[name] / POINTS[name] for name in counting if scores[name] is not None}

    def totals(self):
        """Every way of dropping is tried, and the best is kept."""
        totals = dict.fromkeys(self.sides)
        for student in self.grades():
            weighted = [(each, self.get("weight", name)) for name, each in self.percents(student).items()]
            means = [
                sum(percent * weight for percent, weight in kept) / sum(weight for _, weight in kept)
                for kept in combinations(weighted, max(1, len(weighted) - self.get("drop")))
            ]
            totals[student] = round(max(means), 6) if means else None
        return totals
