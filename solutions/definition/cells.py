"""The YAML fields of a step that is answered in a notebook cell of its own, among the author's cells."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from workings.solutions.definition.fields import Definition, Text
from workings.solutions.definition.step import Step


class GivenCell(Definition):
    """A cell that students are given. Neither sort is filled in, so `{{ }}` stays as it is."""

    text: Text | None = None
    """Markdown."""
    code: Text | None = None
    """Python."""
    locked: bool = False
    """The grader runs this code, whatever the student's copy says."""

    @model_validator(mode="after")
    def _is_one_sort(self) -> Self:
        if bool(self.text) == bool(self.code):
            raise ValueError("needs either `text:` or `code:` in each cell.")
        return self


GivenCells = Annotated[list[GivenCell], Field(max_length=500)]


class Piece(NamedTuple):
    """One cell of a step's stretch of the notebook."""

    role: Literal["text", "code", "ask", "answer", "tests"]
    source: str = ""
    is_locked: bool = False
    # For a cell of tests, their positions among the step's.
    tests: tuple[int, ...] = ()


def pieces_of(cells: list[GivenCell]) -> Iterator[Piece]:
    for each in cells:
        yield Piece("code" if each.code else "text", (each.code or each.text or "").rstrip(), each.locked)


class CellStep(Step):
    before: GivenCells = []
    """The cells above the question."""
    ask: Text
    below: GivenCells = []
    """The cells between the question and the student's own."""
    starter: Text | None = None
    """What the student's cell holds at first."""
    model: Text | None = None
    """The same cell, with a model answer."""
    after: GivenCells = []
    """The cells that follow."""

    @property
    def is_written(self) -> bool:
        """The student's cell is Markdown."""
        return False

    @property
    def is_code(self) -> bool:
        return not self.is_written

    @property
    def closing_pieces(self) -> list[Piece]:
        """What a kind puts under the student's cell."""
        return []

    @property
    def pieces(self) -> list[Piece]:
        return [
            *pieces_of(self.before),
            Piece("ask"),
            *pieces_of(self.below),
            *([Piece("answer", self.starter.rstrip())] if self.starter else []),
            *self.closing_pieces,
            *pieces_of(self.after),
        ]

    def labelled(self, variable: str) -> dict[str, Piece]:
        """Its cells, by the labels that they carry in a handout."""
        found, counts = {}, dict[str, int]()
        for piece in self.pieces:
            counts[piece.role] = counts.get(piece.role, 0) + 1
            found[f"{variable}-{piece.role}-{counts[piece.role]}"] = piece
        return found

    def is_untouched(self, source: str) -> bool:
        return "".join(source.split()) in ("", "".join((self.starter or "").split()))
