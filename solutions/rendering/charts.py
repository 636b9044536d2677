"""Draws small SVG line and bar charts, each with a text alternative that lists its numbers."""

import math
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from workings.solutions.language.rounding import show_briefly
from workings.solutions.rendering.templates import render

_LEFT, _TOP, _PLOT_HEIGHT = 52, 30, 140


@dataclass(frozen=True)
class Chart:
    svg: Markup
    description: str

    @property
    def markdown(self) -> str:
        """Notebook viewers strip inline SVG from Markdown, but show it as an image."""
        # Jupyter would take dollar signs for maths, and a bracket would end the description.
        words = self.description.translate(str.maketrans("[]$", "()\uff04", "\\"))
        return f"![{words}](data:image/svg+xml;base64,{b64encode(self.svg.encode()).decode()})"


@dataclass(frozen=True)
class _Axis:
    ticks: list[tuple[str, float]]
    height_of: Callable[[float], float]


def round_step(rough: float) -> float:
    """The smallest of 1, 2, 5, 10, 20 and so on that is at least this large."""
    decade = 10.0 ** math.floor(math.log10(rough))
    return next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= rough * 0.999)


def _axis(values: Sequence[float], log: bool = False) -> _Axis:
    if log and min(values) > 0:
        low, high = math.floor(math.log10(min(values))), math.floor(math.log10(max(values))) + 1
        marks = [10.0**power for power in range(low, high + 1, (high - low) // 7 + 1)]
        scale: Callable[[float], float] = math.log10
    else:
        least, most = min(0, *values), max(0, *values)
        # Counts get whole-number ticks.
        rough = max((most - least) / 5, all(isinstance(each, int) for each in values)) or 1
        step = round_step(rough)
        first, last = math.floor(least / step), math.ceil(most / step - 1e-9)
        marks = [step * index for index in range(first, max(last, first + 1) + 1)]
        scale = float
    bottom, top = scale(marks[0]), scale(max(marks[-1], *values))

    def height_of(value: float) -> float:
        return round(_TOP + _PLOT_HEIGHT * (top - scale(value)) / (top - bottom), 1)

    labels = [f"{mark:,.0f}" if 1000 <= mark < 1e7 else f"{mark:.3g}" for mark in marks]
    return _Axis(list(zip(labels, map(height_of, marks), strict=True)), height_of)


def _chart(title: str, description: str, width: int, axis: _Axis, **shapes: object) -> Chart:
    frame = {"width": width, "left": _LEFT, "bottom": _TOP + _PLOT_HEIGHT, "ticks": axis.ticks}
    svg = render("html/chart.svg.j2", title=title, description=description, **frame, **shapes)
    return Chart(Markup(svg), description)


def line_chart(title: str, x_name: str, xs: Sequence[float], ys: Sequence[float], log: bool) -> Chart:
    width, axis, pairs = 280, _axis(ys, log), list(zip(xs, ys, strict=False))
    span = max(xs) - min(xs) or 1
    points = [
        (round(_LEFT + 12 + (width - _LEFT - 28) * (x - min(xs)) / span, 1), axis.height_of(y))
        for x, y in pairs
    ]
    labels = [(show_briefly(x), left) for x, (left, _) in zip(xs, points, strict=False)]
    listed = "; ".join(f"{show_briefly(y)} at {x_name} = {show_briefly(x)}" for x, y in pairs)
    return _chart(title, f"{title}: {listed}.", width, axis, points=points, labels=labels, x_name=x_name)


def bar_chart(
    title: str, categories: Sequence[str], series: Mapping[str, Sequence[float]], x_name: str = ""
) -> Chart:
    axis = _axis([value for values in series.values() for value in values])
    width = min(640, max(420, _LEFT + len(categories) * (34 * len(series) + 22)))
    slot = (width - _LEFT - 8) / len(categories)
    thickness, zero = min(44.0, slot * 0.84 / len(series)), axis.height_of(0)
    bars = []
    for order, values in enumerate(series.values()):
        for position, value in enumerate(values):
            left = _LEFT + slot * (position + 0.5) + thickness * (order - len(series) / 2)
            end = axis.height_of(value)
            label = f"{value:.0f}" if value == round(value) else f"{value:.2f}"
            top, height = min(end, zero), round(abs(zero - end), 1)
            bars.append((order, round(left, 1), top, round(thickness - 2, 1), height, label))
    labels = [(name, round(_LEFT + slot * (position + 0.5), 1)) for position, name in enumerate(categories)]
    listed = " ".join(f"{name}: {_in_words(categories, values)}." for name, values in series.items())
    legend = list(series) if len(series) > 1 else []
    return _chart(
        title, f"{title}. {listed}", width, axis, bars=bars, labels=labels, legend=legend, x_name=x_name
    )


def _in_words(categories: Sequence[str], values: Sequence[float]) -> str:
    return "; ".join(f"{category}, {value:.4g}" for category, value in zip(categories, values, strict=False))
