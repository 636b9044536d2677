"""Warns of problems that can be drawn and marked, but not fairly."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from workings.errors import WorkingsError, counted
from workings.generators.draw import Drawer
from workings.generators.handouts.displays import picture_faults
from workings.generators.spare_variants import spare_key
from workings.generators.verification.hidden_givens import (
    accepted,
    answers_differ,
    givens_behind,
    unreadable_givens,
)
from workings.solutions.definition.catalog import SHIPPED, Problem
from workings.solutions.graph import graph_of
from workings.solutions.key import Key
from workings.solutions.language.quantity import Quantity, Undefined
from workings.solutions.language.rounding import DEFAULT_DECIMALS
from workings.solutions.parts import Part, parts_of
from workings.solutions.ranges.allowance import half_width
from workings.solutions.rendering.markup import as_plain

# The seeds are fixed, so that every command and page gives the same warnings.
SEEDS = 24
# Each of these is a run of the author's Python.
_SEEDS_WITH_PYTHON = 6
# A range is too wide if it exceeds both this many units of the last place and this share of the value.
_WIDE_UNITS, _WIDE_SHARE = 1000, 0.001
# An author's own tolerance is too wide if it exceeds this share of the value in most variants.
_WIDE_TOLERANCE = 0.5
# Options that are all shorter than this are words or numbers, whose lengths tell nothing.
_SENTENCE = 16
_UNLIKELY = 0.05
_ROWS_NAMED = 5


class FairnessWarning(NamedTuple):
    kind: str
    where: str
    message: str

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


def warnings_for(problems: Sequence[Problem], decimals: int = DEFAULT_DECIMALS) -> list[str]:
    """The warnings to show before these are handed out. The shipped sets have none at the usual decimals."""
    unproven = [
        each for each in problems if decimals != DEFAULT_DECIMALS or each.set.folder.parent != SHIPPED
    ]
    found = find_warnings(unproven, decimals).values()
    return list(dict.fromkeys(str(warning) for warnings in found for warning in warnings))


def find_warnings(problems: Sequence[Problem], decimals: int) -> dict[Problem, list[FairnessWarning]]:
    """Each problem's warnings.

    One that cannot be drawn or shown has none, as that is reported as a failure.
    """
    drawers = [Drawer.for_seed(seed, decimals) for seed in range(SEEDS)]
    found: dict[Problem, list[FairnessWarning]] = {problem: [] for problem in problems}
    choices: defaultdict[str, list[_Choice]] = defaultdict(list)
    for problem in problems:
        try:
            count = _SEEDS_WITH_PYTHON if graph_of(problem).code else SEEDS
            keys = [drawer.key(problem) for drawer in drawers[:count]]
            # For each part, that part in every variant.
            parts = list(zip(*map(parts_of, keys), strict=True))
            found[problem] += _in_one_problem(keys, parts)
            choices[problem.set.name] += filter(None, map(_as_choice, parts))
            found[problem] += _in_practice(problem, found[problem])
        except (WorkingsError, Undefined):
            continue
    for in_one_set in choices.values():
        for problem, warning in _revealing_lengths(in_one_set):
            found[problem].append(warning)
    return {problem: list(dict.fromkeys(warnings)) for problem, warnings in found.items()}


def _in_one_problem(keys: list[Key], parts: list[tuple[Part, ...]]) -> Iterator[FairnessWarning]:
    for fault in picture_faults(keys[0].problem):
        yield FairnessWarning("picture", *fault.split(": ", 1))
    yield from (FairnessWarning(*each) for each in unreadable_givens(keys))
    yield from _summary_rows(keys[0])
    yield from _constant_answers(parts)
    for variants in parts:
        yield from _too_small(variants)
        yield from _too_wide(variants)
        if part := next((each for each in variants if not each.has_value()), None):
            fault = f"`{part.name}`, as {part.answer}, has no value on the spans of its `variables`"
            yield FairnessWarning(
                "no_value", _where(part), f"{fault}, so answers cannot be compared. Move the spans."
            )


def _in_practice(problem: Problem, known: list[FairnessWarning]) -> list[FairnessWarning]:
    """The faults that only the values for practice bring. Nobody gains by copying an answer there."""
    if not (keys := list(filter(None, (spare_key(problem, seed) for seed in range(SEEDS))))):
        return []
    told = {(each.kind, each.where) for each in known}
    return [
        each._replace(message=f"with the values under `practice`, {each.message}")
        for each in _in_one_problem(keys, list(zip(*map(parts_of, keys), strict=True)))
        if each.kind != "constant_answer" and (each.kind, each.where) not in told
    ]


def _summary_rows(key: Key) -> Iterator[FairnessWarning]:
    for given in key.graph.givens.values():
        if given.rows and (rows := given.table.summaries):
            named = ", ".join(f"{number} (`{label}`)" for number, label in islice(rows.items(), _ROWS_NAMED))
            fault = f"`{given.rows}` has {counted(len(rows), 'row')} of totals or means, left out: {named}."
            yield FairnessWarning(
                "summary_row", given.rows.where, f"{fault} Delete such a row, or rename it if it is data."
            )


def _where(part: Part) -> str:
    where: str = (part.step.source or part.step.ask).where
    return where


def _too_small(variants: Sequence[Part]) -> Iterator[FairnessWarning]:
    if tiny := [part for part in variants if part.name in part.key.tiny]:
        part = tiny[0]
        size = max(abs(float(each.value)) for each in part.ranges[0])
        fault = f"`{part.name}` can be as small as {size:.2g}, which can be 0 at the decimals asked for"
        cure = "Give everyone `figures: 3`, or use a smaller unit."
        yield FairnessWarning(
            "tiny_answer", _where(part), f"{fault}. Such a variant asks for figures instead. {cure}"
        )


def _too_wide(variants: Sequence[Part]) -> Iterator[FairnessWarning]:
    first = variants[0]
    widest = [
        (max((each for answer in accepted(part) for each in answer), key=half_width), part)
        for part in variants
        if accepted(part)
    ]
    if widest and first.step.tolerance:
        wide = [number for number, _ in widest if _share(number) > _WIDE_TOLERANCE and number.value]
        wide, cure = wide if 2 * len(wide) > len(widest) else [], "Narrow its `tolerance`."
    else:
        wide = [
            number
            for number, part in widest
            if units_wide(part, number) > _WIDE_UNITS and _share(number) > _WIDE_SHARE
        ]
        cure = "Ask for fewer `places` here, or for more in the earlier steps."
    if wide:
        number = max(wide, key=half_width)
        fault = f"`{first.name}` accepts answers {half_width(number):.2g} away from {float(number.value):.6g}"
        yield FairnessWarning(
            "wide_range", _where(first), f"{fault}, so wrong work can earn its mark. {cure}"
        )


def units_wide(part: Part, number: Quantity) -> float:
    """Half a range's width, in units of the last place asked."""
    return half_width(number) / part.key.precision(part.name).unit_at(float(number.value))


def _share(number: Quantity) -> float:
    return half_width(number) / (abs(float(number.value)) or 1e-300)


def _constant_answers(parts: list[tuple[Part, ...]]) -> Iterator[FairnessWarning]:
    """Warns of an answer that is the same in every variant.

    If another part varies, a constant choice is allowed, and so is a number that uses no given, such as log
    2.
    """
    constant = [each for each in parts if _one_answer_fits_all(each)]
    for variants in constant:
        first = variants[0]
        is_alone = len(constant) == len(parts)
        # A step with neither an expression nor options, such as a function to write, is the same for all.
        if not (first.step.source or (first.letters and is_alone)):
            continue
        behind = givens_behind(first.key.graph, first.name)
        names = first.key.givens.values if is_alone and first.ranges else behind
        if any(_numbers_vary(variants, name) for name in names):
            fault = f"the numbers vary but the answer to `{first.name}` does not, so it can be copied."
            yield FairnessWarning(
                "constant_answer", _where(first), f"{fault} Check its formula, or widen the givens."
            )


def _one_answer_fits_all(variants: Sequence[Part]) -> bool:
    return any(not any(answers_differ(part, copied) for part in variants) for copied in variants)


def _numbers_vary(variants: Sequence[Part], given: str) -> bool:
    values = [part.key.givens.values.get(given) for part in variants]
    # Two quantities are equal only if they are one object, so they are compared as they are written.
    return not isinstance(values[0], str) and len(set(map(repr, values))) > 1


class _Choice(NamedTuple):
    part: Part
    # These are the shares of variants in which the right option is the longest, shortest, or far the longest.
    longest: float
    shortest: float
    stands_out: float


def _as_choice(variants: Sequence[Part]) -> _Choice | None:
    """None unless one option of several is to be picked, and they are sentences."""
    signs = []
    for part in variants:
        lengths = {letter: len(as_plain(text)) for letter, text in part.options.items()}
        if str(part.answer) not in lengths or max(lengths.values()) < _SENTENCE:
            return None
        right = lengths.pop(str(part.answer))
        others = max(lengths.values())
        signs.append((right > others, right < min(lengths.values()), right > max(2 * others, others + 30)))
    return _Choice(variants[0], *(sum(each) / len(signs) for each in zip(*signs, strict=True)))


def _revealing_lengths(choices: list[_Choice]) -> Iterator[tuple[Problem, FairnessWarning]]:
    told = set()
    for extreme in ("longest", "shortest"):
        affected = [each.part for each in choices if getattr(each, extreme) > 0.75]
        chances = [1 / len(each.part.letters) for each in choices]
        if len(affected) > 1.5 * sum(chances) and _chance_of_at_least(len(affected), chances) < _UNLIKELY:
            for part in affected:
                told.add(part)
                fault = f"the right option of `{part.name}` is the {extreme}"
                tally = (
                    f"as in {len(affected)} of {len(choices)} choices, where chance gives {sum(chances):.1f}"
                )
                yield (
                    part.key.problem,
                    FairnessWarning("option_length", _where(part), f"{fault}, {tally}. Reword some."),
                )
    for part in (each.part for each in choices if each.stands_out > 0.75 and each.part not in told):
        fault = f"the right option of `{part.name}` is over twice as long as any other. Reword some."
        yield part.key.problem, FairnessWarning("option_length", _where(part), fault)


def _chance_of_at_least(count: int, chances: list[float]) -> float:
    # The chance of each number of successes so far.
    spread = [1.0]
    for chance in chances:
        spread = [a * (1 - chance) + b * chance for a, b in zip([*spread, 0], [0, *spread], strict=True)]
    return sum(spread[count:])
