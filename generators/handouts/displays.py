"""Fills a statement, with its tables and plots, from one student's givens."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest

from workings.errors import DefinitionError
from workings.solutions.definition.attachments import PICTURE, file_name, uncommented, why_absent
from workings.solutions.definition.catalog import SET_FILE, Problem
from workings.solutions.definition.displays import Display
from workings.solutions.definition.yaml_source import Source
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.quantity import Real, Undefined, entries, exactly, single
from workings.solutions.language.shapes import items
from workings.solutions.rendering import plots
from workings.solutions.rendering.filled_text import Filled, Scope, show
from workings.solutions.rendering.markup import Illustrated, Inset, as_plain
from workings.solutions.rendering.tables import Table


def illustrated(text: Source | None, displays: Sequence[Display], scope: Scope) -> str:
    opening = scope.fill(text) if text else Filled("", [])
    return Illustrated([opening, *(_shown(each, scope) for each in displays)]) if displays else opening


def picture_faults(problem: Problem) -> list[str]:
    """Why each faulty picture would not reach a student. Such a problem can still be marked."""
    within, faults = problem.set, []
    for file in (problem.path.name, SET_FILE):
        text = uncommented(within.content(file))
        for picture in PICTURE.finditer(text):
            line, name = text.count("\n", 0, picture.start()) + 1, file_name(picture[2])
            where = f"{within.folder / file}, line {line}"
            if name not in within.files and not name.startswith("data:"):
                faults.append(f"{where}: {why_absent(within.folder, name)}")
            elif name in within.files and name not in within.pictures:
                faults.append(f"{where}: `{name}` is not a picture. Use a PNG, JPEG or SVG file.")
            elif not picture[1].strip():
                faults.append(f"{where}: `{name[:60]}` has no description. Write one between `![` and `]`.")
    return faults


def _shown(display: Display, scope: Scope) -> Filled | Inset:
    if display.text:
        return scope.fill(display.text)
    try:
        if display.table:
            return _table(display, scope)
        plot = _Plotter(display, scope).plot()
    except Undefined as cause:
        raise DefinitionError(
            display.texts[0].where, f"this cannot be shown, as {cause}. Correct it."
        ) from None
    title = _label(display.title, scope)
    description = _label(display.alt, scope) or (
        f"{title}. {plot.description}" if title else plot.description
    )
    return replace(plot, title=title, description=description)


def _table(display: Display, scope: Scope) -> Table:
    lists = [[scope.fill(heading), *_cells(column, scope)] for heading, column in display.table.items()]
    rows = list(zip_longest(*lists, fillvalue="not given"))
    title = scope.fill(display.title) if display.title else ""
    return Table(rows, display.across, title)


def _cells(column: Source | list[Source], scope: Scope) -> list[str]:
    if isinstance(column, list):
        return [
            text for cell in column for text in ([scope.fill(cell)] if cell.quoted else _cells(cell, scope))
        ]
    style = scope.style(column)
    return [
        each if isinstance(each, str) else Filled.number(show(each, style))
        for each in items(calculate(column, scope.values))
    ]


def _label(text: Source | None, scope: Scope) -> str:
    return " ".join(as_plain(scope.fill(text)).split()) if text else ""


class _Plotter:
    def __init__(self, display: Display, scope: Scope) -> None:
        self.display, self.scope = display, scope

    def plot(self) -> plots.Plot:
        display, axis = self.display, _label(self.display.axis, self.scope)
        if display.histogram:
            width, start = (self._number(each) if each else None for each in (display.width, display.start))
            return plots.histogram(self._series(display.histogram)[0], width, start or 0, axis)
        if display.box:
            return plots.box_plot(self._series(display.box), axis)
        if display.bars:
            (label, names), heights = display.bars.items()
            categories = [as_plain(each) for each in _cells(names, self.scope)]
            return plots.bar_plot(_label(label, self.scope), categories, self._series(dict([heights]))[0])
        points = self._series(display.scatter)
        return plots.xy_plot(
            (points[0], points[1]) if points else None,
            {_label(label, self.scope): self._curve(formula) for label, formula in display.graph.items()},
            next((plots.Series(name, self._span(ends), []) for name, ends in display.over.items()), None),
            self._span(display.between) if display.between else [],
            axis,
        )

    def _number(self, expression: Source) -> Real:
        return single(calculate(expression, self.scope.values)).value

    def _span(self, ends: list[Source]) -> list[Real]:
        low, high = map(self._number, ends)
        if low >= high:
            raise Undefined("a span must run from a smaller number to a larger one")
        return [low, high]

    def _series(self, lists: Mapping[Source, Source | list[Source]]) -> list[plots.Series]:
        found = []
        for label, column in lists.items():
            expression = f"[{', '.join(column)}]" if isinstance(column, list) else column
            values = [each.value for each in entries(calculate(expression, self.scope.values))]
            if not values:
                raise Undefined(f"`{expression}` is empty")
            shown = list(map(self.scope.style(expression), values))
            found.append(plots.Series(_label(label, self.scope), values, shown))
        return found

    def _curve(self, formula: Source) -> plots.Curve:
        [variable], values = self.display.over, dict(self.scope.values)

        def height(x: float) -> float | None:
            values[variable] = exactly(x)
            with suppress(Undefined):
                return float(single(calculate(formula, values)).value)
            return None

        return height
