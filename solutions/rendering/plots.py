"""Draws the plots in a statement, as SVG and as characters for a terminal.

A text alternative lists the data, never what is worked out from it: no quartile, no bin's count, no formula.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from markupsafe import Markup

from workings.solutions.language.quantity import Real, Undefined
from workings.solutions.language.rounding import show_briefly
from workings.solutions.rendering.charts import Chart, round_step
from workings.solutions.rendering.templates import render

MAX_BINS = 60
_SAMPLES = 200
_COLUMNS, _ROWS = 56, 14

Point = tuple[float, float]
# A function gives None where it has no value.
Curve = Callable[[float], float | None]


class Series(NamedTuple):
    """A list of numbers, with each as it is printed."""

    label: str
    values: Sequence[Real]
    shown: Sequence[str]


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    ticks: list[tuple[float, str]]
    step: float = 1

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


@dataclass(frozen=True)
class Plot:
    description: str
    x: Axis
    y: Axis
    title: str = ""
    dots: list[Point] = field(default_factory=list)
    # Each box is given by two opposite corners.
    boxes: list[tuple[Point, Point]] = field(default_factory=list)
    # Each line comes with its position in the legend.
    lines: list[tuple[int, list[Point]]] = field(default_factory=list)
    legend: list[str] = field(default_factory=list)
    height: int = 220

    @cached_property
    def html(self) -> Markup:
        left = 30 + 7 * max(len(label) for _, label in self.y.ticks)
        top, width = 12 + 18 * (bool(self.title) + bool(self.legend)), 380

        def across(x: float) -> float:
            return round(width * self.x.share(x), 1)

        def down(y: float) -> float:
            return round(self.height * (1 - max(-9, min(9, self.y.share(y)))), 1)

        longest = 7 * max(len(label) for _, label in self.x.ticks)
        # Labels that would touch are slanted, and need more room below.
        slant = longest * 2 // 3 if longest * len(self.x.ticks) > width else 0
        frame = {"slant": slant, "left": left, "top": top, "width": width, "across": across, "down": down}
        return Markup(render("html/plot.svg.j2", plot=self, **frame))

    @property
    def markdown(self) -> str:
        return Chart(self.html, self.description).markdown

    @property
    def plain(self) -> str:
        # The height is chosen so that ticks are a whole number of rows apart.
        steps = (self.y.high - self.y.low) / self.y.step
        rows = round(steps * min(4, max(1, round(_ROWS / steps))))
        grid = [[" "] * (_COLUMNS + 1) for _ in range(rows + 1)]
        for (x, y), mark in self._marks():
            if 0 <= self.x.share(x) <= 1 and 0 <= self.y.share(y) <= 1:
                grid[round(rows * (1 - self.y.share(y)))][round(_COLUMNS * self.x.share(x))] = mark
        sides = {round(rows * (1 - self.y.share(value))): label for value, label in self.y.ticks}
        margin, foot = max(map(len, sides.values())), ""
        for value, label in self.x.ticks:
            if (start := margin + 2 + round(_COLUMNS * self.x.share(value)) - len(label) // 2) > len(foot):
                foot = foot.ljust(start) + label
        lines = [
            self.title,
            "   ".join([self.y.label, *map("{} {}".format, "*+x", self.legend)]).strip(),
            *(f"{sides.get(row, ''):>{margin}} |{''.join(marks)}" for row, marks in enumerate(grid)),
            f"{'':{margin}} +{'-' * (_COLUMNS + 1)}",
            foot,
            self.x.label.center(margin + _COLUMNS),
            self.description,
        ]
        return "\n".join(line.rstrip() for line in lines if line.strip())

    def _marks(self) -> Iterator[tuple[Point, str]]:
        for (left, bottom), (right, top) in self.boxes:
            for level in range(_ROWS * 2 + 1):
                y = bottom + (top - bottom) * level / (_ROWS * 2)
                yield from ((point, "#") for point in _along((left, y), (right, y), _COLUMNS))
        for order, points in self.lines:
            for start, end in pairwise(points):
                mark = "*+x"[order] if len(points) > 2 else "|" if start[0] == end[0] else "-"
                yield from ((point, mark) for point in _along(start, end, _COLUMNS // len(points) * 2 + 2))
        yield from ((dot, "o") for dot in self.dots)


def _along(start: Point, end: Point, steps: int) -> list[Point]:
    shares = [step / steps for step in range(steps + 1)]
    return [(start[0] + (end[0] - start[0]) * each, start[1] + (end[1] - start[1]) * each) for each in shares]


def _tick(value: Real) -> tuple[float, str]:
    return float(value), show_briefly(Fraction(f"{float(value):.12g}")).replace("-", "−")


def _axis(label: str, values: Sequence[Real], is_exact: bool = False, least_step: float = 0) -> Axis:
    """An axis from a round number below the values to one above them, unless `is_exact`."""
    low, high = float(min(values)), float(max(values))
    if math.isclose(low, high, rel_tol=1e-9):
        low, high = low - (abs(low) / 10 or 1), high + (abs(high) / 10 or 1)
    longest = max(len(f"{each:.6g}") for each in (round(low), round(high)))
    step = round_step(max((high - low) / (10 if longest < 5 else 6), least_step))
    if not is_exact:
        low, high = step * math.floor(low / step + 1e-9), step * math.ceil(high / step - 1e-9)
    marks = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return Axis(label, low, high, [_tick(step * each) for each in marks], step)


def _padded(values: Sequence[Real]) -> list[Real]:
    """Keeps a point off the frame, without crossing zero for it."""
    low, high = min(values), max(values)
    margin = (high - low) / 50
    return [
        low - margin if low < 0 else max(0, low - margin),
        high + margin if high > 0 else min(0, high + margin),
    ]


def xy_plot(
    points: tuple[Series, Series] | None,
    curves: Mapping[str, Curve],
    over: Series | None,
    between: Sequence[Real],
    y_label: str,
) -> Plot:
    """A scatter plot, graphs of functions, or both."""
    xs, ys = points or (Series(over.label if over else "", [], []), Series(y_label, [], []))
    if len(xs.values) != len(ys.values):
        raise Undefined(f"lists of {len(xs.values)} and {len(ys.values)} entries cannot be paired")
    ends = [float(each) for each in over.values] if over else []
    x = _axis(xs.label, [*ends, *(_padded(xs.values) if points else ())], is_exact=not points)
    samples = [_sampled(curve, *ends) for curve in curves.values()]
    heights = _without_poles([y for each in samples for _, y in each if y is not None])
    if curves and not heights:
        raise Undefined("it has no value anywhere in its span")
    label = ys.label or (next(iter(curves)) if len(curves) == 1 else "")
    y = _axis(label, between or _padded([*ys.values, *heights]), is_exact=bool(between))

    words = []
    if points:
        pairs = ", ".join(f"({one}, {other})" for one, other in zip(xs.shown, ys.shown, strict=True))
        words.append(f"Scatter plot of {ys.label} against {xs.label}. The points are {pairs}.")
    words += [f"Graph of {name} against {x.label}. {_route(curve, *ends)}" for name, curve in curves.items()]
    return Plot(
        " ".join(words),
        x,
        y,
        dots=[(float(one), float(other)) for one, other in zip(xs.values, ys.values, strict=True)],
        lines=[(order, run) for order, each in enumerate(samples) for run in _unbroken(each, y)],
        legend=[] if list(curves) == [label] else list(curves),
    )


def _sampled(curve: Curve, low: float, high: float) -> list[tuple[float, float | None]]:
    xs = [low + (high - low) * step / _SAMPLES for step in range(_SAMPLES + 1)]
    return [(x, curve(x)) for x in xs]


def _without_poles(heights: list[float]) -> list[float]:
    """Drops the few huge values beside an asymptote, which would flatten the rest of the graph."""
    ordered = sorted(heights)
    body = ordered[len(ordered) // 20 : len(ordered) - len(ordered) // 20]
    return body if body and 0 < 6 * (body[-1] - body[0]) < ordered[-1] - ordered[0] else ordered


def _unbroken(samples: list[tuple[float, float | None]], axis: Axis) -> list[list[Point]]:
    runs: list[list[Point]] = [[]]
    for x, y in samples:
        if y is None or (runs[-1] and abs(axis.share(y) - axis.share(runs[-1][-1][1])) > 1):
            runs.append([])
        if y is not None:
            runs[-1].append((x, y))
    return [run for run in runs if len(run) > 1]


def _route(curve: Curve, low: float, high: float) -> str:
    # The points avoid round numbers, so as not to give away the roots and turning points that are asked for.
    places = 2 - math.floor(math.log10(high - low))
    xs = [round(low + (high - low) * (step + 0.43) / 12, places) for step in range(12)]
    points = [f"({x:g}, {y:.3g})" for x in xs if (y := curve(x)) is not None]
    return f"It passes near {', '.join(points)}."


def histogram(data: Series, width: Real | None, start: Real, y_label: str) -> Plot:
    """A bin holds its left edge and not its right."""
    values = [Fraction(each) for each in data.values]
    rough = float(max(values) - min(values)) / (math.log2(len(values)) + 2) or 1
    step, edge = Fraction(f"{round_step(rough):g}" if width is None else width), Fraction(start)
    if step <= 0 or (max(values) - min(values)) / step > MAX_BINS:
        raise Undefined(f"its `width` must be positive, and give at most {MAX_BINS} bins")
    counts = Counter((each - edge) // step for each in values)
    edges = [edge + step * each for each in range(min(counts), max(counts) + 2)]
    ticks = [_tick(each) for each in edges[:: len(edges) // 12 + 1]]
    return Plot(
        f"Histogram of {data.label}, in bins of width {show_briefly(step)} from {show_briefly(edges[0])}. "
        f"It is drawn from the values {', '.join(data.shown)}.",
        Axis(data.label, float(edges[0] - step / 3), float(edges[-1] + step / 3), ticks),
        _axis(y_label or "Count", [0, max(counts.values()) + 0.5], least_step=1),
        boxes=[
            ((float(edge + step * place), 0), (float(edge + step * (place + 1)), count))
            for place, count in sorted(counts.items())
        ],
    )


def box_plot(groups: Sequence[Series], x_label: str) -> Plot:
    """Quartiles are the medians of the halves. Whiskers reach the last values within 1.5 IQR of the box."""
    lines, boxes, dots = [], [], []
    for level, group in zip(range(len(groups), 0, -1), groups, strict=True):
        values, half = sorted(Fraction(each) for each in group.values), len(group.values) // 2
        if not half:
            raise Undefined("a box needs at least two values")
        lower, upper = median(values[:half]), median(values[-half:])
        reach = (upper - lower) * 3 / 2
        inside = [each for each in values if lower - reach <= each <= upper + reach]
        dots += [(float(each), float(level)) for each in values if not inside[0] <= each <= inside[-1]]
        boxes.append(((float(lower), level - 0.25), (float(upper), level + 0.25)))
        for start, end in ((inside[0], lower), (upper, inside[-1])):
            lines.append((0, [(float(start), float(level)), (float(end), float(level))]))
        for mark, size in ((inside[0], 0.12), (median(values), 0.25), (inside[-1], 0.12)):
            lines.append((0, [(float(mark), level - size), (float(mark), level + size)]))
    names = [(float(len(groups) - position), group.label) for position, group in enumerate(groups)]
    listed = " ".join(f"{group.label} is drawn from the values {', '.join(group.shown)}." for group in groups)
    x = _axis(x_label, _padded([value for group in groups for value in group.values]))
    y = Axis("", 0.5, len(groups) + 0.5, names)
    description = f"Box plot{f' of {x_label}' if x_label else ''}. {listed}"
    return Plot(description, x, y, dots=dots, boxes=boxes, lines=lines, height=56 * len(groups))


def bar_plot(label: str, categories: Sequence[str], heights: Series) -> Plot:
    if len(categories) != len(heights.values):
        raise Undefined(f"it has {len(categories)} categories and {len(heights.values)} heights")
    listed = "; ".join(map("{}, {}".format, categories, heights.shown))
    is_whole = all(each == round(each) for each in heights.values)
    return Plot(
        f"Bar chart of {heights.label} by {label}: {listed}.",
        Axis(label, -0.6, len(categories) - 0.4, [(float(at), name) for at, name in enumerate(categories)]),
        _axis(heights.label, [0, *heights.values], least_step=is_whole),
        boxes=[((at - 0.35, 0), (at + 0.35, float(each))) for at, each in enumerate(heights.values)],
    )
