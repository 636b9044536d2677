"""Finds how many significant figures a student must keep, where later operations magnify rounding."""

import math

from workings.solutions.language.library import BY_ENTRY
from workings.solutions.language.quantity import Quantity, Value, add, add_all, as_float, negate, power
from workings.solutions.language.rounding import StepRounding, places_for_figures
from workings.solutions.language.shapes import flat
from workings.solutions.ranges.allowance import ALL_FIGURES, MAGNIFIED, Ranges, RoundingAllowance, half_width
from workings.solutions.ranges.error_propagation import Propagators
from workings.solutions.ranges.rewrite_rules import routes_to

# A calculator shows 10 figures, and holds 12.
_FEWEST, _DISPLAYED, _MOST = 5, 10, 12
# What the quick bound allows each operation for its other routes, in units of the last place.
_UNITS_AN_OPERATION = 4
_EXP = BY_ENTRY["exp"]


class KeptFigures:
    """Serves the parts of one key, and caches the error bounds that they share."""

    def __init__(self, propagators: Propagators) -> None:
        self._propagators = propagators
        self._bounds: dict[Quantity, float] = {}
        self._found: dict[str, int | None] = {}

    def needed(self, part: str, value: Value, step: StepRounding) -> int | None:
        """The fewest figures that bring the range within bounds. None if the decimals already do."""
        if part not in self._found:
            self._found[part] = self._fewest(flat(value), step)
        return self._found[part]

    def _fewest(self, numbers: Ranges, step: StepRounding) -> int | None:
        sizes = [as_float(each.value) for each in numbers]
        limits = [MAGNIFIED.at(size, step.precision) for size in sizes]
        # A quick bound comes first, as propagating errors for every part would slow drawing many times over.
        if all(self._bound(each, step) <= limit for each, limit in zip(numbers, limits, strict=True)):
            return None

        def widths(figures: int | None) -> list[float]:
            allowance = RoundingAllowance(numbers, step, lambda: figures, self._propagators)
            return [half_width(each) for each in allowance.foreseen]

        def is_within(found: list[float]) -> bool:
            return all(width <= limit for width, limit in zip(found, limits, strict=True))

        if is_within(usual := widths(None)):
            return None
        # Keeping more figures cannot remove the uncertainty of a measured given, so the limits allow for it.
        limits = [max(limit, 2 * width) for limit, width in zip(limits, widths(ALL_FIGURES), strict=True)]
        if is_within(usual):
            return None
        largest = max(map(abs, sizes))
        of_the_answer = step.precision.places_at(largest) - places_for_figures(largest, 0)
        fewest = max(_FEWEST, min(of_the_answer, _DISPLAYED))
        return next((figures for figures in range(fewest, _MOST) if is_within(widths(figures))), _MOST)

    def _bound(self, number: Quantity, step: StepRounding) -> float:
        """An upper bound on how far rounding can move the number, in which no errors cancel."""
        bounds, pending = self._bounds, [(number, step)]
        while pending:
            node, step = pending[-1]
            operation, *arguments = node.origin or (None,)
            step = operation if type(operation) is StepRounding else step
            if missing := [(each, step) for each in arguments if each.origin and each not in bounds]:
                pending += missing
                continue
            errors = [bounds[each] if each.origin else _of_a_given(each, step) for each in arguments]
            bounds[pending.pop()[0]] = _of_an_operation(node, errors, step) if operation else 0
        return bounds[number]


def _unit(number: Quantity, step: StepRounding) -> float:
    scratch = 10.0**-step.decimals
    return max(scratch, step.precision.unit_at(number.low) / 10) if step.precision.significant else scratch


def _of_a_given(number: Quantity, step: StepRounding) -> float:
    return 0 if number.is_sharp and type(number.value) is not float else _unit(number, step)


def _of_an_operation(node: Quantity, errors: list[float], step: StepRounding) -> float:
    assert node.origin
    operation, *arguments = node.origin
    value = as_float(node.value)
    if type(operation) is StepRounding:
        return errors[0] + (step.precision.unit_at(value) if errors[0] or not node.is_sharp else 0.0)
    routes = list(routes_to(node)) if operation is add_all and any(errors) else None
    if routes and not all(is_detour for *_, is_detour in routes):
        # The shortcut formula for a sum of squares subtracts two large numbers, so it has no quick bound.
        return math.inf
    carried: float = 0
    if any(errors):
        centres = [as_float(each.value) for each in arguments]
        try:
            moved = operation(*[Quantity(x, x - by, x + by) for x, by in zip(centres, errors, strict=True)])
        except (ArithmeticError, ValueError):
            return math.inf
        carried = max(moved.high - value, value - moved.low)
    elif type(node.value) is not float and round(value, step.decimals) == value:
        return 0
    if operation in (add, negate) or routes == []:
        # It has no other route, so it adds only its own rounding.
        return carried + _unit(node, step)
    # A power that is worked by hand magnifies the rounding of its base, or of its first factors.
    by_hand: float = abs(value * arguments[-1].low) / 2 if operation is _EXP or operation is power else 0
    return carried + (_UNITS_AN_OPERATION + by_hand) * _unit(node, step)
