"""Finds the figure that some code drew, in a student's worker or in an author's."""

import io
import re
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, wraps
from typing import Any, NamedTuple

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from PIL import Image

from workings.autograder.data_values.encoding import encode
from workings.autograder.kinds.plot.describing import describe, note_calls, panels_in
from workings.autograder.kinds.plot.description import Plot
from workings.autograder.kinds.python.probes import evaluate
from workings.autograder.pictures import MAX_SIDE, as_picture
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.sandbox.protocol import Reply, Task
from workings.autograder.sandbox.worker.session import Failed, Session

_DOTS_PER_INCH = 90
_MAGIC = re.compile(r"^%matplotlib.*", re.MULTILINE)
_OTHER_PLOTTERS = ("plotly", "altair", "bokeh", "plotnine", "holoviews")
# The rest of these have other uses too, so they count only where the answer itself comes from one.
_OTHER_LIBRARIES = (*_OTHER_PLOTTERS, "seaborn", "PIL", "IPython")
# The latest figures, whether open or closed. Each is stale if it was drawn on since it was last looked at.
_recent: deque[Any] = deque(maxlen=20)
# By the variable of a plot: the figures that its statements drew on, and how any of those failed.
_drawn: dict[str, list[Any]] = {}
_failures: dict[str, list[Reply]] = {}


class _Taken(NamedTuple):
    figure: Any
    # The axes that the answer line holds.
    chosen: list[Any]
    has_rivals: bool


def warm_up() -> None:
    """This loads the fonts and the code that drawing needs, while the font cache is still in reach."""
    import pandas as pd

    # A worker sees none of the system's fonts, and to look for one would build the whole cache again.
    own = matplotlib.get_data_path()
    fontManager.ttflist = [each for each in fontManager.ttflist if each.fname.startswith(own)]
    axes = pd.DataFrame({"x": [1, 2], "y": [1, 3]}).plot.scatter(x="x", y="y", title="A title")
    axes.hist([1, 2])
    _described(_Taken(axes.figure, [], False), with_picture=True)
    plt.close("all")


@cache
def _follow_figures() -> None:
    make, save = Figure.__init__, Figure.savefig

    @wraps(make)
    def made(figure: Any, *arguments: Any, **options: Any) -> None:
        make(figure, *arguments, **options)
        _recent.append(figure)

    @wraps(save)
    def saved(figure: Any, *arguments: Any, **options: Any) -> None:
        save(figure, *arguments, **options)
        figure.stale = True

    Figure.__init__, Figure.savefig = made, saved  # type: ignore[method-assign,assignment]
    # In a notebook, showing a figure also closes it. pyplot sets attributes on whatever `show` is.
    plt.show = wraps(plt.show)(lambda *_, **__: plt.close("all"))
    note_calls()


def _drawn_on() -> list[Any]:
    """Since this was last asked."""
    figures = [each for each in _recent if each.stale]
    for each in figures:
        each.stale = False
    return figures


class _Watcher:
    """Gives each cell, and each plot in a cell, an empty page to draw on."""

    def __init__(self, variables: set[str]) -> None:
        self._variables, self._cell, self._plot = variables, -1, ""

    def before(self, task: Task) -> None:
        plot = next((each for each in task.changes if each in self._variables), "")
        if task.cell != self._cell or (plot and self._plot and plot != self._plot):
            plt.close("all")
        if task.cell != self._cell:
            _drawn.clear()
            _failures.clear()
            self._cell, self._plot = task.cell, ""
        self._plot = plot or self._plot

    def after(self, task: Task, reply: Reply) -> None:
        figures = _drawn_on()
        for variable in self._variables.intersection(task.changes):
            _drawn.setdefault(variable, []).extend(figures)
            _failures.setdefault(variable, []).extend([reply] if reply.failure else [])


def watch(session: Session, tasks: list[Task]) -> None:
    _follow_figures()
    session.watchers.append(_Watcher({each.take for each in tasks}))


def take(session: Session, task: Task, is_quoted: bool) -> str:
    value, figures = session.names.get(task.take), _drawn.get(task.take, [])
    failures = _failures.get(task.take, [])
    if is_quoted:
        value, figures = _run(_MAGIC.sub("", session.value_of(task.take)), session.names)
    for failure in failures:
        if failure.awaits_review:
            raise Failed(failure)
    if found := _figure_among(value, figures):
        return encode(_described(found, with_picture=True))
    if failures:
        raise Failed(failures[0])
    libraries = {type(each).__module__.partition(".")[0] for each in (value, *session.names.values())}
    if libraries.intersection(_OTHER_PLOTTERS) or type(value).__module__.startswith(_OTHER_LIBRARIES):
        why = "This was not drawn with matplotlib, so a person will look at it."
        raise Failed(Reply(failure=why, awaits_review=True))
    raise Unreadable("This draws no plot. Put the code that draws it here, with the answer.")


def drawn_by(code: str, names: dict[str, Any], with_picture: bool) -> dict[str, Any]:
    """For an author's Python."""
    _follow_figures()
    if found := _figure_among(*_run(code, names)):
        return _described(found, with_picture)
    raise Unreadable("it draws nothing with matplotlib")


def _run(code: str, names: dict[str, Any]) -> tuple[Any, list[Any]]:
    plt.close("all")
    _drawn_on()
    value = None
    # The last line need not give a value.
    with suppress(Unreadable):
        value = evaluate(code, names)
    return value, _drawn_on()


def _figure_among(value: Any, drawn: list[Any]) -> _Taken | None:
    """The figure that the value belongs to, or else the last that was drawn on."""
    artists = list(_artists_in(value))
    axes = [each if isinstance(each, Axes) else each.axes for each in artists if not isinstance(each, Figure)]
    # The figure of a subfigure is the whole one, and the figure of that is itself.
    named = [each.figure.figure for each in artists if each.figure]
    named, drawn = ([each for each in figures if panels_in(each)] for figures in (named, drawn[::-1]))
    return _Taken([*named, *drawn][0], axes, len({*(named or drawn)}) > 1) if named or drawn else None


def _artists_in(value: Any, depth: int = 3) -> Iterator[Any]:
    if isinstance(value, Artist):
        yield value
    elif type(value).__module__.startswith("seaborn") and hasattr(value, "figure"):
        yield value.figure
    elif depth and isinstance(value, Mapping):
        yield from _artists_in(list(value.values()), depth)
    elif depth and (isinstance(value, list | tuple) or getattr(value, "dtype", None) == np.dtype(object)):
        for each in list(getattr(value, "flat", value))[:100]:
            yield from _artists_in(each, depth - 1)


def _described(taken: _Taken, with_picture: bool) -> dict[str, Any]:
    plot = Plot(
        panels=describe(taken.figure, taken.chosen),
        picture=_picture(taken.figure) if with_picture else "",
        has_rivals=taken.has_rivals,
    )
    return plot.model_dump(exclude_defaults=True)


def _picture(figure: Any) -> str:
    canvas: Any = FigureCanvasAgg(figure)
    figure.set_dpi(min(_DOTS_PER_INCH, MAX_SIDE / max(figure.get_size_inches())))
    canvas.draw()
    # A notebook fits the picture to what was drawn. That takes as long again, so it is done only if needed.
    if _is_cut_off(figure, np.asarray(canvas.buffer_rgba())):
        box = figure.get_tightbbox(canvas.get_renderer()).padded(0.1)
        dots = min(_DOTS_PER_INCH, MAX_SIDE / max(box.size))
        figure.savefig(io.BytesIO(), format="raw", dpi=dots, bbox_inches=box)
    return as_picture(Image.fromarray(np.asarray(canvas.buffer_rgba())))


def _is_cut_off(figure: Any, pixels: Any) -> bool:
    """Something is drawn up to an edge, or stands beyond one."""
    pieces = [*figure.axes, *figure.legends, *figure.texts]
    for axes in figure.axes:
        pieces += [axes.get_legend(), axes.title, axes.xaxis.label, axes.yaxis.label, *axes.texts]
    corners = (corner for each in filter(None, pieces) for corner in each.get_window_extent().corners())
    edges = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    return bool((edges != edges[0]).any()) or not all(figure.bbox.contains(*each) for each in corners)
