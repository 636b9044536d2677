"""Compares the kind and the data of two plots. What it says never holds a value from the second."""

import re
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from workings.autograder.kinds.plot.description import MAX_NUMBERS, NAMES, Layer, Panel, Plot

# As shares of the values' size: what rounding may move, and what an eye could not see.
_ROUNDING, _UNSEEN = 0.01, 0.002
_PAIRING = 0.05


class Match(IntEnum):
    SAME = 0
    UNSURE = 1
    DIFFERENT = 2


class Finding(NamedTuple):
    match: Match
    says: str = ""


_SAME = Finding(Match.SAME)
_UNKNOWN = Finding(Match.UNSURE, "It has something that the checks cannot read.")


def _different(says: str) -> Finding:
    return Finding(Match.DIFFERENT, says)


def _unsure(says: str) -> Finding:
    return Finding(Match.UNSURE, says)


def compare(theirs: Plot, ours: Plot, places: int) -> tuple[Finding, list[tuple[Panel, Panel]]]:
    """The finding, and each of their panels with the one that it stands for."""
    chosen = [each for each in theirs.panels if each.is_chosen or len(theirs.panels) == len(ours.panels)]
    finding, pairs = _paired(theirs.panels, ours.panels, places)
    if len(theirs.panels) != len(ours.panels):
        if len(chosen) == len(ours.panels) and (own := _paired(chosen, ours.panels, places))[0] == _SAME:
            return own
        if (
            len(theirs.panels) < len(ours.panels)
            or len(chosen) != len(ours.panels)
            or finding.match is not Match.DIFFERENT
        ):
            return _unsure("It has another number of panels than was expected."), []
    if finding.match is Match.DIFFERENT and theirs.has_rivals:
        return _unsure(f"The code drew several figures, and the last was taken. {finding.says}"), []
    return finding, pairs


def _paired(theirs: list[Panel], ours: list[Panel], places: int) -> tuple[Finding, list[tuple[Panel, Panel]]]:
    left, findings, pairs = list(theirs), [], []
    for panel in ours[: len(left)]:
        with np.errstate(all="ignore"):
            tried = [_panels(each, panel, places) for each in left]
        findings.append(best := min(tried, key=lambda each: each.match))
        pairs.append((left.pop(tried.index(best)), panel))
    return max(findings, key=lambda each: each.match), pairs


def _panels(theirs: Panel, ours: Panel, places: int) -> Finding:
    if any(each.kind == "other" for each in ours.layers):
        return _UNKNOWN
    left, findings = list(theirs.layers), []
    tried = {id(own): [(_layers(each, own, places), each) for each in left] for own in ours.layers}
    # Layers that match are paired first, so that one which does not cannot take another's partner.
    for match in Match:
        for own in ours.layers:
            for finding, each in tried.get(id(own), ()):
                if finding and finding.match is match and any(each is other for other in left):
                    findings.append(finding)
                    left = [other for other in left if other is not each]
                    del tried[id(own)]
                    break
    lacking = [each for each in ours.layers if id(each) in tried]
    worst = max(findings, key=lambda each: each.match, default=_SAME)
    if any(each.kind == "other" for each in left):
        return _UNKNOWN
    if worst.match is not Match.SAME and left and any(each.kind != "reference" for each in left):
        kinds = {each.kind for each in ours.layers}
        if any(each.kind in kinds for each in left):
            return _unsure("Its data is split in another way than was expected.")
    if lacking and findings:
        says = "Something that was asked for is not drawn."
        return _different(says if worst.match is not Match.DIFFERENT else f"{says} {worst.says}")
    if lacking:
        return _different(f"It is another kind of plot than was asked for: you drew {NAMES[left[0].kind]}.")
    # A level or upright line, such as a mean or an error bar, takes nothing from the plot.
    if worst.match is Match.SAME and not all(
        each.kind in ("reference", "line") and _position(each) for each in left
    ):
        return _unsure("It shows what was asked for, and more besides.")
    return worst


def _layers(theirs: Layer, ours: Layer, places: int) -> Finding | None:
    """None if they are of different kinds."""
    match theirs.kind, ours.kind:
        case ("scatter", "scatter") | ("line", "line"):
            return _points(theirs, ours, places)
        case ("bar", "bar") | ("box", "box") | ("pie", "pie"):
            return _entries(theirs, ours, places)
        case "histogram", "histogram":
            return _histograms(theirs, ours, places)
        case "bar", "histogram":
            return _bars_for_histogram(theirs, ours)
        case "histogram", "bar":
            return _bars_for_histogram(ours, theirs)
        case ("reference", "reference" | "line") | ("line", "reference"):
            return _references(theirs, ours, places)
    return None


def _numbers(theirs: list[float], ours: list[float], places: int, are_means: bool = False) -> Match:
    if len(theirs) != len(ours):
        return Match.DIFFERENT
    if not ours:
        return Match.SAME
    one, other = np.array(theirs), np.array(ours)
    gap, size = np.abs(one - other).max(), np.ptp(other) if are_means else np.abs(other).max()
    if gap <= max(min(10.0**-places, _ROUNDING * size), 1e-8 * np.abs(other).max()):
        return Match.SAME
    if are_means:
        return Match.UNSURE if gap <= _UNSEEN * size else Match.DIFFERENT
    # Fewer decimals than an answer needs still draw the same picture.
    is_rounded = any(
        np.allclose(one, one.round(digits), rtol=1e-9, atol=0) and gap <= 0.500001 * 10.0**-digits
        for digits in range(places)
    )
    return Match.SAME if is_rounded and gap <= _ROUNDING * size else Match.DIFFERENT


def _count(theirs: Layer, ours: Layer, noun: str) -> Finding:
    return _different(f"It has too {'many' if theirs.count > ours.count else 'few'} {noun}.")


def _points(theirs: Layer, ours: Layer, places: int) -> Finding:
    if theirs.straight and ours.straight:
        # A straight line is the same line through whichever points it is drawn.
        ends = np.array([ours.x[0], ours.x[-1]])
        one, other = (np.polyval(each, ends) for each in (theirs.straight, ours.straight))
        gap, rise = np.abs(one - other).max(), np.ptp(other) or np.abs(other).max()
        if gap <= _UNSEEN * rise:
            is_as_long = theirs.x[-1] - theirs.x[0] >= np.ptp(ends) / 2
            return _SAME if is_as_long else _unsure("The line is right, but covers little of the range.")
        if gap <= 10 * _UNSEEN * rise:
            return _unsure("The line is close to the one that was expected.")
    if theirs.count != ours.count:
        if theirs.straight and ours.straight:
            return _different("The line is not in the right place.")
        if ours.kind == "line" and _is_same_curve(theirs, ours):
            return _unsure("It may be the same curve, drawn through other points.")
        return _count(theirs, ours, "points")
    return _as_many_points(theirs, ours, places)


def _as_many_points(theirs: Layer, ours: Layer, places: int) -> Finding:
    def alike(one: list[float], other: list[float]) -> Match:
        return _numbers(one, other, places, ours.count > MAX_NUMBERS)

    across, up = alike(theirs.x, ours.x), alike(theirs.y, ours.y)
    is_paired = np.abs(np.subtract(theirs.pairing, ours.pairing)).max() <= _PAIRING
    if across is up is Match.SAME and is_paired and theirs.measures == ours.measures:
        if theirs.doubles_back and not ours.doubles_back:
            return _unsure("It has the right points, but the line doubles back, as they are not sorted.")
        return _SAME
    if is_paired and alike(theirs.x, ours.y) is alike(theirs.y, ours.x) is Match.SAME:
        return _different("The axes are swapped: what belongs along the bottom is up the side.")
    # Names and dates can be placed in many ways, so a difference there proves nothing.
    doubts = [
        Match.UNSURE if {one, other} != {"numbers"} and (match or one != other) else match
        for match, one, other in zip((across, up), theirs.measures, ours.measures, strict=True)
    ]
    if max(doubts) is Match.UNSURE:
        return _unsure("Its values are close to those expected, or are placed in another way.")
    if max(doubts) is Match.SAME:
        return _different("Each axis has the right values, but they are not paired as in the data.")
    wrong = [name for name, each in zip(("x", "y"), doubts, strict=True) if each is Match.DIFFERENT]
    return _different(f"The values on the {' axis and the '.join(wrong)} axis are not right.")


def _is_same_curve(theirs: Layer, ours: Layer) -> bool:
    """A function can be drawn on any grid, and the grids of both are then even and fine."""
    for each in (theirs, ours):
        steps = np.diff(each.x)
        if each.count < 10 or each.measures[0] != "numbers" or steps.max() > 2.1 * steps.min():
            return False
    spans = [(theirs.x, ours.x), (theirs.y, ours.y)]
    return all(
        max(abs(one[0] - other[0]), abs(one[-1] - other[-1])) <= 0.25 * np.ptp(other) for one, other in spans
    )


def _references(theirs: Layer, ours: Layer, places: int) -> Finding | None:
    one, other = (_position(each) for each in (theirs, ours))
    if not one or not other:
        return None
    is_same = one[0] == other[0] and _numbers([one[1]], [other[1]], places) is Match.SAME
    return _SAME if is_same else _different("The reference line is not in the right place.")


def _position(line: Layer) -> tuple[str, float] | None:
    """Of a line that is level or upright."""
    return next(((name, each[0]) for name, each in [("x", line.x), ("y", line.y)] if len({*each}) == 1), None)


def _name(text: str) -> str:
    with suppress(ValueError):
        return f"{float(text.replace('−', '-')):.8g}"
    return re.sub(r"\W+", "", text.casefold().removesuffix(" 00:00:00"))


def _entries(theirs: Layer, ours: Layer, places: int) -> Finding:
    noun = {"bar": "bars", "box": "boxes", "pie": "slices"}[ours.kind]
    one, other = ([(_name(name), numbers) for name, numbers in each.entries] for each in (theirs, ours))
    if len(one) != len(other):
        # Some libraries draw a bar of no height for a group that is empty, and some draw none.
        one, other = ([each for each in entries if any(each[1])] for entries in (one, other))
    if theirs.edges and ours.edges and _numbers(theirs.edges, ours.edges, places) is not Match.SAME:
        return _unsure("It may be the same histogram, with other bins.")
    if len(one) != len(other):
        return _count(theirs, ours, noun)

    def are_alike(by_name: bool) -> bool:
        first, second = (
            [x for _, numbers in sorted(entries, key=None if by_name else lambda e: e[1]) for x in numbers]
            for entries in (one, other)
        )
        return _numbers(first, second, places) is Match.SAME

    if not are_alike(by_name=False):
        return _different(f"The {noun} do not show the right values.")
    if theirs.is_stacked != ours.is_stacked:
        return _unsure("The bars have the right heights, but are stacked in another way.")
    if len(other) > 1 and sorted(name for name, _ in one) != sorted(name for name, _ in other):
        return _unsure(f"The {noun} show the right values, under other names than were expected.")
    return _SAME if are_alike(by_name=True) else _different(f"The {noun} have each other's names.")


def _histograms(theirs: Layer, ours: Layer, places: int) -> Finding:
    if theirs.count != ours.count:
        # Bins that are chosen by hand can leave out the last few values.
        is_cut = theirs.edges and (theirs.edges[0] > ours.x[0] or theirs.edges[-1] < ours.x[-1])
        is_within = ours.x[0] <= np.median(theirs.x) <= ours.x[-1]
        if (
            is_cut
            and is_within
            and 0.9 * ours.count <= theirs.count < ours.count
            and theirs.edges[0] % 1 == 0
        ):
            return _unsure("Its bins may leave out some of the values.")
        return _count(theirs, ours, "values in it")
    match = _numbers(theirs.x, ours.x, places, ours.count > MAX_NUMBERS)
    if match is Match.UNSURE:
        return _unsure("Its values are close to those expected.")
    if match is Match.DIFFERENT:
        return _different("It is a histogram of other values than were asked for.")
    if theirs.is_cumulative != ours.is_cumulative:
        return _different(f"It should {'not ' if theirs.is_cumulative else ''}be cumulative.")
    return _SAME


def _bars_for_histogram(bars: Layer, histogram: Layer) -> Finding | None:
    """Some libraries draw a histogram as plain bars. Their running total must keep pace with the values."""
    heights = np.array([height for _, [height] in bars.entries])
    is_all_counted = heights.sum() == histogram.count
    doubt = _unsure("It may be the same histogram, with one drawn as plain bars.")
    if not bars.edges:
        return doubt if is_all_counted else None
    if bars.edges[-1] < np.median(histogram.x) or bars.edges[0] > np.median(histogram.x):
        return _different("It is a histogram of other values than were asked for.")
    if not is_all_counted or histogram.is_cumulative:
        return doubt
    # Each entry of `x` stands for a run of values, and the runs differ a little in length.
    runs = np.cumsum([0, *map(len, np.array_split(np.empty((histogram.count, 0)), len(histogram.x)))])
    slack = int(histogram.count > MAX_NUMBERS)
    least = runs[np.maximum(np.searchsorted(histogram.x, bars.edges, "left") - slack, 0)]
    most = runs[np.minimum(np.searchsorted(histogram.x, bars.edges, "right") + slack, len(histogram.x))]
    counts = np.cumsum([0, *heights])
    return _SAME if len(heights) >= 4 and ((least <= counts) & (counts <= most)).all() else doubt
