"""Fixtures for writing a small problem and marking answers to it."""

import pytest

from workings.autograder.marking.engine import mark
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog
from workings.solutions.parts import part_of


class Written:
    def __init__(self, key):
        self.key = key

    def part(self, name="x"):
        return part_of(self.key, name)

    def marked(self, answer, **earlier):
        """The result at the step `x`."""
        return mark(self.key, {**earlier, "x": answer}).parts["x"]

    def verdict(self, answer, **earlier):
        """The verdict, or the name of the mistake."""
        result = self.marked(answer, **earlier)
        return result.mistake or result.verdict

    def check(self, cases):
        """`cases` holds the spellings for each verdict, with a bar between them."""
        wanted = {typed: verdict for verdict, spellings in cases.items() for typed in spellings.split("|")}
        assert {typed: self.verdict(typed) for typed in wanted} == wanted


@pytest.fixture(scope="session")
def problem(tmp_path_factory):
    """Draws a problem from its YAML, which needs no title or statement."""
    drawn = {}

    def write(text, statement="s"):
        text = f"title: t\nstatement: |\n  {statement}\n{text}"
        if text not in drawn:
            folder = tmp_path_factory.mktemp("set")
            (folder / "own.yaml").write_text(text, encoding="utf-8")
            drawn[text] = Written(Drawer.for_seed(1).key(Catalog(folder).problem("own")))
        return drawn[text]

    return write


@pytest.fixture(scope="session")
def question(problem):
    """A problem of one step, from that step's settings."""
    return lambda settings, statement="s": problem(f"steps:\n  x: {{ask: Answer., {settings}}}", statement)
