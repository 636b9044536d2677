"""Renders a table in a statement as HTML, as Markdown and as aligned text."""

from dataclasses import dataclass

from markupsafe import Markup

from workings.solutions.rendering.markup import as_plain
from workings.solutions.rendering.templates import render

_TERMINAL_WIDTH = 78


@dataclass(frozen=True)
class Table:
    """Every cell is Markdown. The first row holds the headings. If `across`, it is shown on its side."""

    rows: list[tuple[str, ...]]
    across: bool = False
    title: str = ""

    @property
    def _laid_out(self) -> list[tuple[str, ...]]:
        return list(zip(*self.rows, strict=True)) if self.across else self.rows

    @property
    def html(self) -> Markup:
        return Markup(render("html/table.html.j2", table=self))

    @property
    def markdown(self) -> str:
        first, *rest = [[" ".join(_without_bars(cell).split()) for cell in row] for row in self._laid_out]
        rest = [[f"**{row[0]}**" if self.across and row[0] else row[0], *row[1:]] for row in rest]
        lines = [f"| {' | '.join(row)} |" for row in (first, ["--:"] * len(first), *rest)]
        return (f"**{self.title}**\n\n" if self.title else "") + "\n".join(lines)

    @property
    def plain(self) -> str:
        rows = [[as_plain(cell) for cell in row] for row in self._laid_out]
        widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
        if self.across and sum(widths) > _TERMINAL_WIDTH:
            return Table(self.rows, title=self.title).plain
        lines = ["".join(map(str.rjust, row, widths)).rstrip() for row in rows]
        return "\n".join([as_plain(self.title), *lines] if self.title else lines)


def _without_bars(cell: str) -> str:
    """Escapes each bar, which would end a Markdown cell.

    In maths an escaped bar means ‖, so commands are used.
    """
    pieces = cell.split("$")
    pieces[::2] = (each.replace(r"\|", "|").replace("|", r"\|") for each in pieces[::2])
    pieces[1::2] = (each.replace(r"\|", r"\Vert ").replace("|", r"\vert ") for each in pieces[1::2])
    return "$".join(pieces)
