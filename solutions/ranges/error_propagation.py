"""Propagates rounding errors through the operations that made a number, using affine forms."""

import math
from contextlib import suppress
from functools import cache, partial
from typing import Any

from workings.solutions.language.evaluate import broadcast
from workings.solutions.language.expression import Call, Name, Node, Number
from workings.solutions.language.library import CONSTANTS
from workings.solutions.language.quantity import Quantity, Real, exactly
from workings.solutions.language.rounding import StepRounding, places_for_figures
from workings.solutions.ranges.affine import Form, apply
from workings.solutions.ranges.rewrite_rules import OPERATIONS, Letters, routes_to

# The most that one detour may move the result of an operation, in units of the last place kept.
DETOUR_UNITS = 10
_FEWEST_DETOUR_UNITS, _DETOUR_SHARE = 2, 0.03
# A student keeps this many figures of a number that the decimals would show as 0.
_FIGURES_OF_A_TINY_NUMBER = 4


class ErrorPropagator:
    def __init__(self, figures: int, is_instructed: bool = False) -> None:
        # The fewest significant figures that are kept of a small number in scratch work.
        self._figures = figures
        # The student is told to keep those figures of every number, in place of the decimals.
        self._is_instructed = is_instructed
        self._forms: dict[Quantity, Form] = {}
        # A given is cached by the places that are kept of it, as those depend on the step that uses it.
        self._givens: dict[tuple[Quantity, int | None], Form] = {}
        self._pieces: dict[tuple[object, ...], Form] = {}

    def form(self, number: Quantity, step: StepRounding) -> Form:
        if not number.origin:
            return self._given(number, step)
        # This uses its own stack, as a running total can be a thousand operations deep.
        pending = [] if number in self._forms else [(number, step)]
        while pending:
            node, step = pending[-1]
            operation, *arguments = node.origin or (None,)
            step = operation if type(operation) is StepRounding else step
            if missing := [(each, step) for each in arguments if each.origin and each not in self._forms]:
                pending += missing
            elif pending.pop()[0] not in self._forms:
                self._forms[node] = self._work(node, step)
        return self._forms[number]

    def _work(self, node: Quantity, step: StepRounding) -> Form:
        assert node.origin
        operation, arguments = node.origin[0], [self.form(each, step) for each in node.origin[1:]]
        if operation is step:
            value, is_kept = arguments[0].value, self._is_instructed and not step.is_fixed
            places = self._places(value, step, self._figures) if is_kept else step.precision.places_at(value)
            return arguments[0].rounded(places, is_scratch=False)
        if operation is Quantity.spanning:
            return arguments[0].reaching(arguments[1:])
        try:
            is_exact = not any(each.errors for each in arguments)
            form = Form.of(exactly(node.value)) if is_exact else apply(operation, arguments)
        except (ArithmeticError, ValueError):
            # Rounding can leave the function's domain. No student goes on from there, so the coarse range is
            # used.
            return Form.of(node)
        return self._with_other_routes(node, form, step)

    def _with_other_routes(self, node: Quantity, form: Form, step: StepRounding) -> Form:
        places = self._places(form.value, step, self._figures)
        most = detour_limit(form.value, 10.0**-places)
        by_hand: list[Form] = []
        detours: list[Form] = []
        for route, letters, is_detour in routes_to(node):
            with suppress(ArithmeticError, ValueError):
                other = self._follow(route, letters, step, self._figures)
                if isinstance(other, Form) and math.isclose(other.value, form.value, rel_tol=1e-9):
                    goes_down, goes_up = form.low - other.low > most, other.high - form.high > most
                    if is_detour and (goes_down or goes_up):
                        # The detour is too rough, as when 1/900 is cut to 0.0011. A student who takes it must
                        # keep more figures, so it is worked again with those.
                        near = form.value if goes_down else other.low, form.value if goes_up else other.high
                        detours.append(Form(form.value, *near, {}))
                        other = self._follow(route, letters, step, places - places_for_figures(form.value, 0))
                    (detours if is_detour else by_hand).append(other)
        if self._is_instructed and form.is_sharp and form.errors:
            # After a detour, 1.005 can stand as 1.0049999, and be cut off there.
            by_hand.append(Form.of(form.within(10.0**-places / 100)))
        rounded = form.reaching(by_hand).rounded(places)
        return rounded.with_detours([each.rounded(places) for each in detours], most)

    def _given(self, number: Quantity, step: StepRounding) -> Form:
        """A constant such as e is typed in rounded, and a long measurement may be."""
        if not (form := self._givens.get((number, None))):
            form = self._givens[number, None] = Form.of(number)
        if number.is_sharp and not isinstance(number.value, float):
            return form
        if (subject := (number, self._places(form.value, step, self._figures))) not in self._givens:
            rounded, is_constant = form.rounded(subject[1]), isinstance(number.value, float)
            self._givens[subject] = rounded if is_constant else form.with_detours([rounded], math.inf)
        return self._givens[subject]

    def _follow(self, route: Node, letters: Letters, step: StepRounding, figures: int) -> Any:
        """Works a route on the numbers that its letters stand for, giving a form or a tuple of forms."""
        if isinstance(route, Name):
            bound = letters.get(route.name) or CONSTANTS[route.name]
            if isinstance(bound, tuple):
                return tuple(self.form(each, step) for each in bound)
            return self.form(bound, step)
        if isinstance(route, Number):
            return _literal(route.value)
        assert isinstance(route, Call)
        arguments = [self._follow(each, letters, step, figures) for each in route.arguments]
        function, first = route.function, arguments[0]
        if function == "len":
            return _literal(len(first) if isinstance(first, tuple) else 1)
        if function == "sum":
            return self._piece(function, step, figures, *first if isinstance(first, tuple) else [first])
        if tuple in map(type, arguments):
            return broadcast(partial(self._piece, function, step, figures), arguments)
        return self._piece(function, step, figures, *arguments)

    def _piece(self, function: str, step: StepRounding, figures: int, *arguments: Form) -> Form:
        """One rounded operation of a route. It is cached, as routes share many pieces, such as ln(2)."""
        if (found := self._pieces.get(piece := (function, step, figures, arguments))) is None:
            found = apply(OPERATIONS[function], arguments)
            found = self._pieces[piece] = found.rounded(self._places(found.value, step, figures))
        return found

    def _places(self, value: float, step: StepRounding, figures: int) -> int:
        if self._is_instructed:
            return places_for_figures(value, max(figures, self._figures))
        return _scratch_places(value, step, figures)


class Propagators:
    """A propagator for each number of figures. A key's parts share them, so each step is done once."""

    def __init__(self) -> None:
        self._kept: dict[tuple[int, bool], ErrorPropagator] = {}

    def keeping(self, figures: int, is_instructed: bool = False) -> ErrorPropagator:
        return self._kept.setdefault((figures, is_instructed), ErrorPropagator(figures, is_instructed))


def detour_limit(value: float, unit: float) -> float:
    """The most that one detour may move a result. Ten units would be a large share of a small number."""
    return min(DETOUR_UNITS * unit, max(_FEWEST_DETOUR_UNITS * unit, _DETOUR_SHARE * abs(value)))


@cache
def _literal(number: Real | int) -> Form:
    return Form.of(exactly(number))


def _scratch_places(value: float, step: StepRounding, figures: int) -> int:
    """The decimal places that are kept of a number in a step's scratch work."""
    if not value:
        return step.decimals
    if step.precision.significant:
        asked = step.precision.places_at(value)
        return max(min(max(step.decimals, asked), asked + 1), places_for_figures(value, figures))
    if abs(value) < 10.0**-step.decimals:
        figures = max(figures, _FIGURES_OF_A_TINY_NUMBER)
    return max(step.decimals, places_for_figures(value, figures))
