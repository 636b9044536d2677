"""Makes the givens and the steps of a question whose answer is a formula."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from fractions import Fraction

from workings.generators.dice import Dice
from workings.platforms.importing.banks.problems.accuracy import accuracy_settings
from workings.platforms.importing.banks.problems.draft import Draft, Settings, plain
from workings.platforms.importing.banks.problems.numerical import OVERLAPS, unit_settings
from workings.platforms.importing.banks.question import Calculated, Formula, LeftOut, Question, Variable
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, Node, Number, names_in
from workings.solutions.language.printing import as_text
from workings.solutions.language.quantity import Undefined, Value, exactly, single
from workings.solutions.rendering.filled_text import SLOT

_LONG = 60
_POINTS = 10


def givens_of(question: Question) -> Settings:
    variables, samples = question.variables, question.samples
    givens = {name: _given(each) for name, each in variables.items()}
    if _has_typed_values(question):
        rows = list({tuple(map(plain, each.values.values())): None for each in samples})
        if len(variables) == 1:
            givens = {name: {"one_of": [value for (value,) in rows]} for name in variables}
        else:
            givens = {"drawn": {"one_of": [dict(zip(variables, row, strict=True)) for row in rows]}}
            givens |= {name: {"is": f"drawn.{name}"} for name in variables}
    return givens | {
        name: {"is": as_text(tree), "figures": n} for name, (tree, n) in question.rounded.items()
    }


def _given(variable: Variable) -> Settings:
    step = Decimal(1).scaleb(-variable.places)
    low, high = (
        (end / step).to_integral_value(way) * step
        for end, way in ((variable.low, ROUND_CEILING), (variable.high, ROUND_FLOOR))
    )
    if low >= high:
        return {"is": plain(low if low == high else variable.low)}
    return {"from": plain(low), "to": plain(high), **({"step": plain(step)} if step != 1 else {})}


def _has_typed_values(question: Question) -> bool:
    """Values that the ranges cannot give were typed in by the author, and may belong together."""
    values = [pair for each in question.samples for pair in each.values.items()]
    return not all(_can_draw(question.variables[name], value) for name, value in values)


def _can_draw(variable: Variable, value: Decimal) -> bool:
    half = Decimal(5).scaleb(-variable.places - 1)
    is_in_range = variable.low - half <= value <= variable.high + half
    return is_in_range and Fraction(value) % Fraction(2 * half) == 0


def calculated_steps(part: Calculated, name: str, draft: Draft, keeps_tolerance: bool) -> dict[str, Settings]:
    """The steps on the way, and then the answer under `name`."""
    right = [each for each in part.answers if each.is_right]
    if not right:
        raise LeftOut("none of its answers earns the whole mark")
    # The same formula may be listed again with another tolerance.
    key = max((each for each in right if each.tree == right[0].tree), key=lambda each: each.tolerance)
    others = list(dict.fromkeys(each.tree for each in right if each.tree != key.tree))
    if len(others) > 1:
        raise LeftOut("it has more than two right formulas")
    points = _sample_points(draft.question, part)
    values = [x for each in points if (x := _value(key.tree, each)) is not None]

    steps = _needed(part.steps, [each.tree for each in part.answers])
    used = {name for tree in (key.tree, *steps.values()) for name in names_in(tree)}
    slots = [slot[0] for slot in SLOT.findall(draft.question.text)]
    shown = set(re.findall(r"\w+", " ".join(slots)))
    if any(each.low < each.high and x in used - shown for x, each in draft.question.variables.items()):
        draft.losses.append("The answer depends on a value that the text does not show")
    step: Settings = {"is": _source(key.tree)}
    if (halves := _halves(key.tree)) and not steps:
        steps, step = halves, {"is": " / ".join(halves)}
    step |= {"also": _source(others[0])} if others else {}
    step |= unit_settings(part.units) | accuracy_settings(key, part, values, draft, keeps_tolerance)
    for each in part.answers:
        if not each.is_right:
            _add_mistake(each, key, points, name, draft)
    return {each: {"is": _source(tree)} for each, tree in steps.items()} | {name: step}


def _source(tree: Node) -> str | float:
    return plain(float(tree.value)) if isinstance(tree, Number) else as_text(tree)


def _sample_points(question: Question, part: Calculated) -> list[dict[str, Value]]:
    """A few values that the givens can take, each with the steps worked."""
    rows = [each.values for each in question.samples[:_POINTS]]
    if not _has_typed_values(question):
        dice = Dice("sample points")
        rows = [{name: _drawn(x, dice) for name, x in question.variables.items()} for _ in range(_POINTS)]
    points: list[dict[str, Value]] = [{name: exactly(Fraction(x)) for name, x in row.items()} for row in rows]
    for point in points:
        for name, tree in part.steps.items():
            if (value := _value(tree, point)) is not None:
                point[name] = exactly(value)
    return points


def _drawn(variable: Variable, dice: Dice) -> Decimal:
    share = Decimal(dice.below(1001)) / 1000
    return Decimal(f"{variable.low + share * (variable.high - variable.low):.{variable.places}f}")


def _value(tree: Node, point: Mapping[str, Value]) -> float | None:
    try:
        return float(single(calculate(as_text(tree), point)).value)
    except Undefined:
        return None


def _needed(steps: dict[str, Node], answers: list[Node]) -> dict[str, Node]:
    used = {name for each in answers for name in names_in(each)}
    for name in reversed(steps):
        used |= names_in(steps[name]) if name in used else set()
    return {name: tree for name, tree in steps.items() if name in used}


def _halves(tree: Node) -> dict[str, Node]:
    """A long fraction reads better in two steps."""
    if not isinstance(tree, Call) or tree.function != "/" or len(as_text(tree)) < _LONG:
        return {}
    is_even = all(len(as_text(each)) > _LONG // 4 for each in tree.arguments)
    return dict(zip(("numerator", "denominator"), tree.arguments, strict=True)) if is_even else {}


def _add_mistake(
    wrong: Formula, key: Formula, points: list[dict[str, Value]], name: str, draft: Draft
) -> None:
    pairs = [(_value(wrong.tree, each), _value(key.tree, each)) for each in points]
    margins = {"rel_tol" if key.is_relative else "abs_tol": 2 * float(key.tolerance)}
    clear = sum(
        one is not None and other is not None and not math.isclose(one, other, **margins)
        for one, other in pairs
    )
    # Draws where a mistake gives the right answer are turned down, so it must differ in most.
    if 2 * clear < len(pairs):
        draft.losses += [OVERLAPS] if wrong.feedback else []
        wrong = replace(wrong, feedback="")
    draft.add_mistake(name, _source(wrong.tree), wrong)
