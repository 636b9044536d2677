"""`CellPart`, the base of the kinds that are answered in a notebook cell of their own."""

from typing import Generic, TypeVar

from workings.solutions.definition.cells import CellStep, Piece
from workings.solutions.explaining.clues import Clues
from workings.solutions.language.expression import Node
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import BasePart, Worked
from workings.solutions.rendering.filled_text import Filled
from workings.solutions.worked_arithmetic import Working

AnyCellStep = TypeVar("AnyCellStep", bound=CellStep)


class CellPart(BasePart[AnyCellStep], Generic[AnyCellStep]):
    control = "cell"
    needs_room = False
    takes_mistakes = False
    shows_earlier_mistakes = False
    quoting = ""

    @classmethod
    def check(cls, step: AnyCellStep, checker: Checker, names: Names) -> None:
        """Its cells hold no expressions, and a starter need not be valid Python."""

    def markdown(self, text: str) -> Filled:
        """The text as it is written, with its pictures embedded."""
        return Filled(self.key.givens.with_pictures(text), [])

    def shown_source(self, piece: Piece) -> str:
        """What students see in one of its cells."""
        return self.markdown(piece.source) if piece.role == "text" else piece.source

    @property
    def form(self) -> str:
        return "your own words" if self.step.is_written else "Python"

    @property
    def starter(self) -> str:
        return "" if self.step.is_written else (self.step.starter or "").rstrip()

    @property
    def answer(self) -> str:
        return str(self.step.model or "# These tests have no cell of their own.").rstrip()

    @property
    def trees(self) -> list[Node]:
        return []

    def needs(self, clues: Clues) -> str:
        return ""

    def worked(self, working: Working) -> Worked:
        if self.step.is_written:
            return Worked([], self.markdown(self.answer))
        return Worked([], "", code=self.answer)
