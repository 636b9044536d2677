"""What a question can ask of a plot besides its kind and its data, such as labels."""

import re
from collections.abc import Collection, Iterator

import numpy as np

from workings.autograder.kinds.plot.description import Layer, Panel
from workings.autograder.kinds.plot.fields import Detail

_ASKED_BY: dict[Detail, str] = {
    "title": r"\btitle",
    "legend": r"\blegend",
    "bins": r"(?:\d|\b(?:five|six|eight|ten|twelve|fifteen|twenty))\S* (?:\S+ )?bins"
    r"|\bbins?\b[^.,]{0,20}(?:\d|width|wide)",
    "density": r"\bdensity|\bnormali[sz]ed",
    "scale": r"\blog(?:arithmic)?\b",
    "colours": r"\bcolou?r",
    "order": r"\b(?:sort|ascending|descending|in order)|est first|est to \w+est",
    "direction": r"\b(?:horizontal|vertical) (?:bar|box|hist)",
}
_ONE_AXIS: dict[Detail, str] = {
    "xlabel": r"\b(?:x|horizontal)\b[- ](?:axis|label)",
    "ylabel": r"\b(?:y|vertical)\b[- ](?:axis|label)",
}
_ASKS_FOR_LABELS = (
    r"\blabel\w* (?:\S+ ){0,4}\S*ax[ie]s|\bax[ie]s (?:\S+ ){0,2}label|\blabel (?:it|them|both)\b"
)
_LABELLED = r"\blabell?ed (?:\w+ )?(?:plot|chart|graph|histogram)|\b(?:with|and|add) labels\b|\b[xy][- ]label"


def asked_in(question: str) -> set[Detail]:
    text = " ".join(re.sub(r"[$`*]", "", question).casefold().split())
    # What a question forbids or leaves open, it does not ask for.
    text = re.sub(r"\b(?:no|not|without|any|optional)\b[^.,;]*", "", text)
    asked = {detail for detail, pattern in _ASKED_BY.items() if re.search(pattern, text)}
    if found := re.search(f"(?:{_ASKS_FOR_LABELS}|{_LABELLED})[^.]*", text):
        words = text[max(found.start() - 12, 0) : found.end()] if found[0].startswith("ax") else found[0]
        named = {detail for detail, pattern in _ONE_AXIS.items() if re.search(pattern, words)}
        asked |= named if named and not re.search(r"\baxes|\bboth|\beach", words) else set(_ONE_AXIS)
    return asked


def faults(pairs: list[tuple[Panel, Panel]], asked: Collection[Detail], question: str) -> list[str]:
    """Each pair is a student's panel and the model's, which have the same data."""
    found = (
        fault
        for theirs, ours in pairs
        for fault in (*_in_words(theirs, ours, asked, question), *_in_drawing(theirs, ours, asked))
    )
    return list(dict.fromkeys(found))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.casefold()))


def _in_words(theirs: Panel, ours: Panel, asked: Collection[Detail], question: str) -> Iterator[str]:
    is_turned = theirs.layers[0].is_horizontal != ours.layers[0].is_horizontal
    across, up = (theirs.ylabel, theirs.xlabel) if is_turned else (theirs.xlabel, theirs.ylabel)
    x, y = ("y", "x") if is_turned else ("x", "y")
    quoted = [_words(each) for each in re.findall(r'["“]([^"“”]+)["”]', question)]
    for detail, text, model, missing in [
        ("xlabel", across, ours.xlabel, f"The {x} axis has no label."),
        ("ylabel", up, ours.ylabel, f"The {y} axis has no label."),
        ("title", theirs.title, ours.title, "It has no title."),
    ]:
        if detail in asked and not text:
            yield missing
        elif detail in asked and _words(model) in quoted and not _words(model) <= _words(text):
            yield f"“{text}” is not the wording that was asked for."
    # Words that both labels have tell nothing.
    only_x, only_y = _words(ours.xlabel) - _words(ours.ylabel), _words(ours.ylabel) - _words(ours.xlabel)
    are_crossed = only_y & _words(across) and only_x & _words(up)
    if (
        {"xlabel", "ylabel"} & {*asked}
        and are_crossed
        and not (only_x & _words(across) or only_y & _words(up))
    ):
        yield "Each axis has the other's label."
    if "legend" in asked and not theirs.has_legend:
        yield "It has no legend."


def _in_drawing(theirs: Panel, ours: Panel, asked: Collection[Detail]) -> Iterator[str]:
    is_turned = theirs.layers[0].is_horizontal != ours.layers[0].is_horizontal
    if "scale" in asked and theirs.scales[:: -1 if is_turned else 1] != ours.scales:
        yield "An axis does not have the scale that was asked for."
    if "direction" in asked and is_turned:
        yield "It does not run in the direction that was asked for."
    for model in ours.layers:
        own = [each for each in theirs.layers if each.kind == model.kind or (each.edges and model.edges)]
        if not own:
            continue
        if "bins" in asked and model.edges and not any(_same_bins(x, model) for x in own):
            yield "It does not have the bins that were asked for."
        if "density" in asked and own[0].is_density != model.is_density:
            yield f"Its heights should be {'densities' if model.is_density else 'counts'}."
        if "colours" in asked and model.colours > 1 and own[0].colours < min(model.colours, 3):
            yield "The groups are not told apart by colour."
        # Horizontal bars can be read from the top or from the bottom.
        orders = _orders(own[0], is_either=own[0].is_horizontal or model.is_horizontal)
        if "order" in asked and _orders(model) and not _orders(model) & orders:
            yield "It is not in the order that was asked for."


def _same_bins(theirs: Layer, ours: Layer) -> bool:
    """As many bins, or bins as wide, as either may have been asked for."""
    if len(theirs.edges) < 2 or len(ours.edges) < 2:
        return False
    widths = [np.diff(each.edges).mean() for each in (theirs, ours)]
    return len(theirs.edges) == len(ours.edges) or bool(np.isclose(widths[0], widths[1], atol=0))


def _orders(layer: Layer, is_either: bool = False) -> set[int]:
    """1 if its bars or boxes rise, and -1 if they fall."""
    steps = np.diff([numbers[len(numbers) // 2] for _, numbers in layer.entries])
    found = {sign for sign in (1, -1) if layer.entries and (sign * steps >= 0).all()}
    return {1, -1} if found and is_either else found
