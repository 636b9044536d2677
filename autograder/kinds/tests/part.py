"""The question, key and worked solution for code that is marked by tests."""

import json
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

from workings.autograder.kinds.python.permission import require_permission
from workings.autograder.kinds.python.recipes import digest_of
from workings.autograder.kinds.tests.cell_part import CellPart
from workings.autograder.kinds.tests.fields import TestsStep
from workings.errors import DefinitionError, counted
from workings.solutions.definition.catalog import Problem
from workings.solutions.definition.cells import Piece
from workings.solutions.definition.kind_registry import kind_module
from workings.solutions.parts import Unfair

# The variants on which each problem's model answers have passed.
_VERIFIED: WeakKeyDictionary[Problem, set[str]] = WeakKeyDictionary()


def _literal(text: str) -> str:
    """As Python, and as easy to read as it can be."""
    if "\n" in text and "'''" not in text and not text.endswith(("'", "\\")):
        return f"r'''{text}'''"
    return repr(text)


class TestsPart(CellPart[TestsStep]):
    kind = "tests"

    @cached_property
    def digest(self) -> str:
        """It changes when outcomes that were stored no longer hold."""
        return digest_of([each.to_run for each in self.step.tests])

    def unfairness(self) -> Unfair | None:
        # Students must not be handed work that could not be marked.
        require_permission(self.key.problem)
        return None

    def verify_thoroughly(self) -> None:
        # This is loaded by name, as marking imports this module.
        model_fault = kind_module(self.kind, "verifying").model_fault
        passed = _VERIFIED.setdefault(self.key.problem, set())
        if (variant := json.dumps(self.key.variant.givens)) not in passed:
            if fault := model_fault(self.key):
                raise DefinitionError(*fault)
            passed.add(variant)

    @property
    def accepted(self) -> str:
        return f"code that passes its {counted(len(self.step.tests), 'test')}"

    @property
    def general_hint(self) -> str:
        return "Call your code on a small example, and compare what it gives with what the question asks."

    def shown_source(self, piece: Piece) -> str:
        if piece.role != "tests":
            return super().shown_source(piece)
        shown = []
        for position in piece.tests:
            if source := self.step.tests[position].to_show:
                output = [source["output"]] if source.get("output") else []
                lines = [f"# Test {position + 1}", source.get("code") or source["function"]]
                shown.append("\n".join([*lines, *("# gives: " + x.replace("\n", "\n# ") for x in output)]))
        return "\n\n".join([*shown, *self._hidden_note(piece)])

    def runnable_source(self, piece: Piece) -> str:
        """A cell of tests as a handout has it. Plain code stands as it is, and the rest need `run_tests`."""
        visible = {each: self.step.tests[each] for each in piece.tests if self.step.tests[each].to_show}
        if all(each.to_show.keys() == {"code"} and not each.if_failed for each in visible.values()):
            return self.shown_source(piece)
        calls = []
        for position, test in visible.items():
            messages = {"if_passed": test.if_passed, "if_failed": test.if_failed}
            fields = {"name": f"Test {position + 1}", **test.to_show, **messages}
            pairs = (f"{name!r}: {_literal(str(each))}" for name, each in fields.items() if each is not None)
            calls.append(f"    {{{', '.join(pairs)}}},")
        return "\n".join([*self._hidden_note(piece), "run_tests(", "    globals(),", *calls, ")"])

    def _hidden_note(self, piece: Piece) -> list[str]:
        has_hidden = any(self.step.tests[each].is_secret for each in piece.tests)
        return ["# There are hidden tests too, which run when your work is marked."] if has_hidden else []

    @property
    def runner_source(self) -> str:
        """The text of `running.py` without its docstring, if a cell of its tests calls that."""
        pieces = [each for each in self.step.pieces if each.tests]
        if all(self.runnable_source(each) == self.shown_source(each) for each in pieces):
            return ""
        return Path(__file__).with_name("running.py").read_text(encoding="utf-8").split('"""', 2)[2].strip()


PART = TestsPart
