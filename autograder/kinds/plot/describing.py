"""Reads a matplotlib figure into a `description`. It runs inside the sandbox."""

import inspect
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache, wraps
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.container import BarContainer
from matplotlib.lines import Line2D
from matplotlib.patches import Wedge

from workings.autograder.kinds.plot.description import (
    MAX_BARS,
    MAX_LAYERS,
    MAX_NUMBERS,
    MAX_PANELS,
    MAX_WORDS,
    Kind,
    Layer,
    Measure,
    Panel,
)

# An artist with this attribute is part of a histogram or a box plot. It holds what was noted of that call.
_CALL = "_workings_call"
_OTHER = Layer(kind="other")


@cache
def note_calls() -> None:
    """The values behind a histogram or a box plot cannot be read off its shapes, so they are noted."""
    for name in ("hist", "bxp"):
        setattr(Axes, name, _noting(name, getattr(Axes, name)))


def _noting(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def noted(axes: Any, *arguments: Any, **options: Any) -> Any:
        before = set(_artists(axes))
        result = method(axes, *arguments, **options)
        call: list[Any] = ["other", None]
        with suppress(Exception):
            given = inspect.signature(method).bind(axes, *arguments, **options).arguments
            call = [name, list(_histograms(given, result[1])) if name == "hist" else _boxes(given)]
        for artist in set(_artists(axes)) - before:
            setattr(artist, _CALL, call)
        return result

    return noted


def _artists(axes: Any) -> list[Any]:
    return [*axes.lines, *axes.collections, *axes.patches, *axes.images, *axes.tables]


def panels_in(figure: Any) -> list[Any]:
    return [each for each in figure.axes if _artists(each) and not hasattr(each, "_colorbar")]


def describe(figure: Any, chosen: Collection[Any]) -> list[Panel]:
    panels = panels_in(figure)
    if len(panels) > MAX_PANELS:
        return [Panel(layers=[_OTHER])]
    return [_panel(figure, each, each in chosen) for each in panels]


def _panel(figure: Any, axes: Any, is_chosen: bool) -> Panel:
    try:
        layers = list(_layers(axes)) if axes.name == "rectilinear" else []
    except (ValueError, TypeError, LookupError, AttributeError):
        layers = []
    layers = (
        [each for position, each in enumerate(layers) if each not in layers[:position]]
        if len(layers) <= MAX_LAYERS
        else []
    )
    # Panels often share one label.
    xlabels = [axes.get_xlabel(), figure.get_supxlabel(), *(each.get_xlabel() for each in figure.axes)]
    ylabels = [axes.get_ylabel(), figure.get_supylabel(), *(each.get_ylabel() for each in panels_in(figure))]
    titles = [*map(axes.get_title, ("center", "left", "right")), figure.get_suptitle()]
    legends = [*figure.legends, *(each.get_legend() for each in figure.axes)]
    return Panel(
        layers=layers or [_OTHER],
        xlabel=_first(xlabels),
        ylabel=_first(ylabels),
        title=_first(titles),
        has_legend=any(each and each.get_texts() for each in legends)
        or any(hasattr(each, "_colorbar") for each in figure.axes),
        scales=(axes.get_xscale(), axes.get_yscale()),
        is_chosen=is_chosen,
    )


def _first(texts: list[str]) -> str:
    text = next((each.strip() for each in texts if each.strip()), "")
    return text[:MAX_WORDS].encode(errors="replace").decode()


def _layers(axes: Any) -> Iterator[Layer]:
    artists = [each for each in _artists(axes) if each.get_visible()]
    calls = {id(call): call for each in artists if (call := getattr(each, _CALL, None))}.values()
    artists = [each for each in artists if not hasattr(each, _CALL)]
    yield from (each for name, noted in calls if name == "hist" for each in noted)
    if boxes := [each for name, noted in calls if name == "bxp" for each in noted]:
        yield _named("box", axes, boxes)
    present = set(artists)
    bars = {
        bar: each.orientation == "horizontal"
        for each in axes.containers
        if isinstance(each, BarContainer)
        for bar in each
        if bar in present
    }
    if bars:
        yield _bars(axes, bars)
    if slices := [each for each in artists if isinstance(each, Wedge)]:
        shares = [(_first([str(each.get_label())]), [(each.theta2 - each.theta1) / 360]) for each in slices]
        yield Layer(kind="pie", count=len(shares), entries=shares)
    points, colours, is_unknown = list[Any](), set[Any](), any(name == "other" for name, _ in calls)
    for artist in artists:
        if isinstance(artist, PathCollection):
            points.append(np.ma.asarray(artist.get_offsets(), float).filled(np.nan))
            shades: Any = artist.get_facecolor() if artist.get_array() is None else artist.get_array()
            colours.update(np.asarray(each).tobytes() for each in shades[:: len(shades) // 500 + 1])
        elif not isinstance(artist, Line2D):
            is_unknown |= artist not in bars and not isinstance(artist, Wedge)
        elif artist.get_transform() != axes.transData:
            yield _reference(axes, artist)
        elif artist.get_linestyle() == "None" or not artist.get_linewidth():
            points.append(np.asarray(artist.get_xydata()))
            colours.add(np.array(to_rgba(artist.get_color())).tobytes())
        else:
            yield from _points("line", axes, np.asarray(artist.get_xydata()))
    if points:
        yield from _points("scatter", axes, np.concatenate(_without_repeats(points)), len(colours))
    if is_unknown:
        yield _OTHER


def _without_repeats(sets: list[Any]) -> list[Any]:
    """The same points, drawn again on top, change nothing that is seen. A lone point may truly recur."""
    return list({each.tobytes() if len(each) > 4 else id(each): each for each in sets}.values())


def _summary(values: Any) -> list[float]:
    runs = np.array_split(np.sort(values), min(len(values), MAX_NUMBERS))
    return [float(f"{each.mean():.10g}") for each in runs]


def _points(kind: Kind, axes: Any, points: Any, colours: int = 1) -> Iterator[Layer]:
    if not len(points := points[np.isfinite(points).all(axis=1)]):
        return
    steps = np.diff(points[:, 0])
    (x, across), (y, up) = _along(axes.xaxis, points[:, 0], kind), _along(axes.yaxis, points[:, 1], kind)
    scores = sum((each - each.mean()) / each.std() if np.ptp(each) else 0 * each for each in (x, y))
    straight = None
    if kind == "line" and np.ptp(x) and across == up == "numbers":
        slope = (y[x.argmax()] - y[x.argmin()]) / np.ptp(x)
        intercept = y[x.argmin()] - slope * x.min()
        if np.abs(slope * x + intercept - y).max() <= 1e-4 * np.ptp(y):
            straight = (slope, intercept)
    yield Layer(
        kind=kind,
        count=len(x),
        x=_summary(x),
        y=_summary(y),
        pairing=np.round(_summary(scores), 4).tolist(),
        measures=(across, up),
        straight=straight,
        doubles_back=kind == "line" and bool((steps > 0).any() and (steps < 0).any()),
        colours=colours,
    )


def _along(axis: Any, positions: Any, kind: Kind) -> tuple[Any, Measure]:
    """Libraries put names and dates at different positions, so these are known by their ranks."""
    if _has_dates(axis):
        return (np.unique(positions, return_inverse=True)[1] * 1.0 if kind == "line" else positions), "dates"
    if names := _names_on(axis):
        places, which = np.unique(positions, return_inverse=True)
        if all(each in names for each in places):
            own = [names[each] for each in places]
            with suppress(ValueError):
                return np.array(own, float)[which], "numbers"
            return np.unique(own, return_inverse=True)[1][which] * 1.0, "names"
        return positions, "names"
    return positions, "numbers"


def _has_dates(axis: Any) -> bool:
    converter = axis.get_converter() if hasattr(axis, "get_converter") else axis.converter
    return any(each in type(converter).__name__ for each in ("Date", "Period"))


def _names_on(axis: Any) -> dict[float, str]:
    """By position. It is empty for an axis whose ticks only measure."""
    if mapping := getattr(axis.units, "_mapping", None):
        return {float(place): _first([str(name)]) for name, place in mapping.items()}
    formatter = axis.get_major_formatter()
    is_fixed = type(axis.get_major_locator()).__name__ == "FixedLocator"
    if not is_fixed or type(formatter).__name__ not in ("FixedFormatter", "FuncFormatter"):
        return {}
    places = axis.get_majorticklocs()
    names = zip(places, formatter.format_ticks(places), strict=True)
    return {float(place): _first([str(name)]) for place, name in names if str(name).strip()}


def _reference(axes: Any, line: Any) -> Layer:
    x, y = line.get_xydata()[0]
    if line.get_transform() == axes.get_yaxis_transform():
        return Layer(kind="reference", y=[y])
    return Layer(kind="reference", x=[x]) if line.get_transform() == axes.get_xaxis_transform() else _OTHER


def _histograms(given: dict[str, Any], edges: Any) -> Iterator[Layer]:
    values = given["x"]
    if isinstance(values, str):
        values = given["data"][values]
    if isinstance(values, list | tuple) and np.ndim(values[0]):
        sets = list(values)
    else:
        sets = list(np.asarray(values).reshape(len(values), -1).T)
    for each in sets:
        if given.get("weights") is not None or np.asarray(each).dtype.kind in "USMm":
            raise ValueError
        numbers = np.asarray(each, float)
        if len(numbers := numbers[(numbers >= edges[0]) & (numbers <= edges[-1])]):
            yield Layer(
                kind="histogram",
                count=len(numbers),
                x=_summary(numbers),
                edges=[float(f"{edge:.10g}") for edge in edges[: MAX_BARS + 1]],
                is_horizontal=given.get("orientation") == "horizontal",
                is_density=bool(given.get("density")),
                is_cumulative=bool(given.get("cumulative")),
            )


def _boxes(given: dict[str, Any]) -> list[tuple[float, list[float], bool]]:
    boxes, positions = given["bxpstats"], given.get("positions")
    is_horizontal = given.get("vert") is False or given.get("orientation") == "horizontal"
    return [
        (float(place), [float(box[each]) for each in ("q1", "med", "q3")], is_horizontal)
        for place, box in zip(
            range(1, len(boxes) + 1) if positions is None else positions, boxes, strict=True
        )
    ]


def _bars(axes: Any, bars: dict[Any, bool]) -> Layer:
    shapes, spans, is_stacked = [], [], False
    for bar, is_horizontal in bars.items():
        sides = [(bar.get_x(), bar.get_width()), (bar.get_y(), bar.get_height())]
        (start, width), (base, height) = sides[::-1] if is_horizontal else sides
        if width and np.isfinite(height):
            shapes.append((start + width / 2, [float(height)], is_horizontal))
            spans.append((start, start + width))
            is_stacked |= bool(base)
    layer = _named("bar", axes, shapes)
    starts, ends = np.sort(spans, axis=0).T
    if len(spans) > 1 and np.allclose(starts[1:], ends[:-1], rtol=0, atol=1e-6 * (ends[-1] - starts[0])):
        layer.edges = [*starts.tolist(), float(ends[-1])]
    layer.is_stacked = is_stacked
    return layer


def _named(kind: Kind, axes: Any, shapes: list[tuple[float, list[float], bool]]) -> Layer:
    """Each shape is named by its nearest tick, or else by its position."""
    is_horizontal = shapes[0][2]
    names = _names_on(axes.yaxis if is_horizontal else axes.xaxis)
    entries = [
        (names[min(names, key=lambda tick: abs(tick - place))] if names else f"{place:.8g}", numbers)
        for place, numbers, _ in sorted(shapes[: MAX_BARS + 1], key=lambda shape: shape[0])
    ]
    return Layer(kind=kind, count=len(entries), entries=entries, is_horizontal=is_horizontal)
