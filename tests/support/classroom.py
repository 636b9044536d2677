"""A small course for tests, driven through the command line."""

import contextlib
import copy
import csv
import io
import json
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from workings.cli.main import main

# Its answers can be worked out in a test at a glance.
RECTANGLE = """\
title: A rectangle
givens:
  width: {from: 11, to: 499}
  height: {from: 503, to: 997}
statement: A rectangle is {{ width }} by {{ height }}.
steps:
  area: {is: width * height, ask: Find its area., places: 0, hint: Multiply the sides.}
  half: {is: area / 2, ask: Find half of that.}
  explain:
    ask: Why multiply?
    rubric: [Mentions rows., Mentions columns.]
    model: Every row holds the same number of squares.
mistakes:
  added: {area: width + height, say: You added the sides.}
"""
# With nothing for a person to mark.
PLAIN = RECTANGLE[: RECTANGLE.index("  explain:")]


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(*arguments, stdin="", fails=False):
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["workings", *map(str, arguments)]),
        mock.patch.object(sys, "stdin", io.StringIO(stdin)),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            main()
            code = 0
        except SystemExit as stop:
            code = stop.code
    assert bool(code) == fails, err.getvalue()
    return Ran(code, out.getvalue(), err.getvalue())


def sides_in(text):
    """Of each rectangle on a page or a handout."""
    return [(int(width), int(height)) for width, height in re.findall(r"rectangle is (\d+) by (\d+)", text)]


def filled(handout, answers):
    """The notebook with text typed after each named answer's `=`."""
    notebook = json.loads(Path(handout).read_text(encoding="utf-8"))
    for cell in notebook["cells"]:
        if (own := cell.get("id", "").removesuffix("-answer-1")) in answers:
            # A cell of its own holds the source itself, where a line holds a text that gives it.
            cell["source"] = [cell["source"][0], eval(answers[own])]
        elif cell["cell_type"] == "code":
            for position, line in enumerate(cell["source"]):
                if (name := re.match(r"(\w+) = ", line)) and name[1] in answers:
                    cell["source"][position] = f"{name[0]}{answers[name[1]]}\n"
    return notebook


class Classroom:
    """Students 001, 002 and so on, with the rectangle as hw."""

    def __init__(self, folder, size=3, problem=RECTANGLE, options=()):
        self._place(folder)
        run("init", self.course, "--time-zone", "America/New_York")
        (self.course / "secret.txt").write_text("0123456789abcdef" * 4)
        self.problem.parent.mkdir()
        self.problem.write_text(problem, encoding="utf-8")
        self.inbox.mkdir()
        self.enrol([f"{number:03}" for number in range(1, size + 1)], *(options or ("--set", "shapes")))

    def _place(self, folder):
        self.folder, self.course, self.inbox = folder, folder / "course", folder / "inbox"
        self.roster = folder / "roster.csv"
        self.problem = self.course / "problems" / "shapes" / "shapes-01.yaml"

    def copied_to(self, folder):
        """A classroom of a test's own. Copying one is far quicker than making it again."""
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)
        twin = copy.copy(self)
        twin._place(folder)
        return twin

    def do(self, command, *arguments, fails=False):
        return run(*command.split(), self.course, *arguments, "--assignment", "hw", fails=fails)

    def enrol(self, ids, *options, fails=False):
        rows = [f"{each},Simulated {each},simulated{each}@example.edu" for each in ids]
        self.roster.write_text("\n".join(["id,name,email", *rows]), encoding="utf-8")
        return self.do("generate", "--roster", self.roster, *options, fails=fails)

    def handout(self, student):
        return self.course / "hw" / "handouts" / f"{student}.ipynb"

    def sides(self, student):
        """Read off the handout, as a student would."""
        return sides_in(self.handout(student).read_text(encoding="utf-8"))[0]

    def work(self, student, **changes):
        width, height = self.sides(student)
        answers = {"q1_area": width * height, "q1_half": width * height / 2, "q1_explain": '"""Rows."""'}
        return json.dumps(filled(self.handout(student), answers | changes), indent=1)

    def hand_in(self, name, text):
        path = self.inbox / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def grade(self, *options, path=None):
        self.do("grade", path or self.inbox, *options)
        return self.grades()

    def report(self):
        return json.loads((self.course / "hw" / "reports" / "grades.json").read_text(encoding="utf-8"))

    def grades(self):
        return {each["id"]: each for each in self.report()["students"]}

    def part(self, student, name):
        return self.grades()[student]["problems"]["shapes-01"]["parts"][name]

    def feedback(self, student):
        return (self.course / "hw" / "feedback" / f"{student}.html").read_text(encoding="utf-8")

    def course_links(self):
        """By student, as paths."""
        out = self.folder / "links.csv"
        run("links", self.course, "--public-url", "http://localhost", "--out", out)
        with out.open(encoding="utf-8-sig") as file:
            return {row["id"]: row["link"].removeprefix("http://localhost") for row in csv.DictReader(file)}

    def set_second(self, *options):
        run("generate", self.course, "-a", "hw2", "--set", "shapes", "--title", "The second", *options)

    def add_problem(self, number, text=PLAIN):
        self.problem.with_name(f"shapes-{number:02}.yaml").write_text(text, encoding="utf-8")

    def totals(self):
        return {each["id"]: each for each in run("totals", self.course, "--json").lines}

    def last_action(self):
        return run("history", self.course, "--json").lines[-1]["id"]

    def edit(self, old, new):
        text = self.problem.read_text(encoding="utf-8")
        assert old in text
        self.problem.write_text(text.replace(old, new), encoding="utf-8")
