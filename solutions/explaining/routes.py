"""Finds how a formula is reached: by differentiating, by integrating, or by rewriting another.

Authors often give only the answer, so it is compared with the formulas that come before it.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from workings.solutions.explaining.differentiation import derivative_lines, differentiating_rules, first_line
from workings.solutions.explaining.formula_lines import (
    agree,
    chain,
    is_short,
    latex,
    multiplied_out,
    slope_of,
    terms_with_signs,
    varies,
    with_blanks,
)
from workings.solutions.explaining.integration import integral, integral_lines, integrating_rules
from workings.solutions.formulas.binding import BoundFormula, bind, presentable
from workings.solutions.formulas.terms import is_sum
from workings.solutions.formulas.trees import uses
from workings.solutions.key import Key
from workings.solutions.language.expression import Call, Node, names_in, parsed
from workings.solutions.language.printing import as_text
from workings.solutions.language.quantity import Undefined

_DIFFERENTIATING = re.compile(
    r"(?i)deriv|differentia|slope|gradient|\brate\b|marginal|accelerat|velocity|densit"
    r"|[A-Za-z]'+\s*[($]|\\partial|\\frac\{d|\bd\w ?/ ?d\w"
)
_INTEGRATING = re.compile(
    r"(?i)integra|antideriv|primitive|\\int|∫|position|displacement|velocity|\barea\b|cumulative"
)
_REWRITING = {
    "expanded": "Multiply every term of each bracket by every term of the next. Then collect the like terms.",
    "factored": (
        "Take out any common factor first. If a quadratic is left, look for two numbers that give "
        "its product and its sum."
    ),
}
_SIMPLIFYING = (
    "Factor the top and bottom of any fraction, cancel what they share, and collect the like terms."
)


@dataclass(frozen=True)
class Route:
    """The plain route: the numbers are put into the author's formula."""

    start: Node
    result: Node

    def lines(self) -> list[str]:
        is_tidied = (
            is_short(self.start)
            and latex(self.start) != latex(self.result)
            and agree(self.start, self.result)
        )
        return [chain(latex(self.start), self.result, about=self.start)] if is_tidied else []

    def hints(self) -> list[str]:
        return []


@dataclass(frozen=True)
class _Rewriting(Route):
    form: str

    def lines(self) -> list[str]:
        terms = terms_with_signs(self.start) if self.form == "expanded" and is_short(self.start) else []
        pieces = []
        with suppress(Undefined):
            pairs = [(each, multiplied_out(each)) for each in terms if len(terms) > 1]
            pieces = [chain(latex(each), whole, about=each) for each, whole in pairs if is_sum(whole)]
        return [*pieces, *super().lines()]

    def hints(self) -> list[str]:
        outline = with_blanks(self.result)
        return [
            _REWRITING.get(self.form, _SIMPLIFYING),
            outline and f"Aim for ${outline}$, with a number in each box.",
        ]


@dataclass(frozen=True)
class _Differentiating(Route):
    letter: str
    is_partial: bool
    # The question prints the formula that is differentiated, so a hint may.
    is_shown: bool

    def lines(self) -> list[str]:
        with suppress(Undefined):
            return derivative_lines(self.start, self.letter, self.result, self.is_partial)
        return []

    def hints(self) -> list[str]:
        fixed = "Treat the other letters as fixed numbers. " if self.is_partial else ""
        line = (
            first_line(self.start, self.letter, self.is_partial)
            if self.is_shown and is_short(self.start)
            else ""
        )
        return [fixed + differentiating_rules(self.start, self.letter), line]


@dataclass(frozen=True)
class _Integrating(Route):
    letter: str
    is_indefinite: bool
    is_shown: bool

    def lines(self) -> list[str]:
        with suppress(Undefined):
            lines = integral_lines(self.start, self.result, self.letter)
            fixing = f"The value that the question gives fixes the constant: ${latex(self.result)}$"
            return lines if self.is_indefinite or not lines else [*lines, fixing]
        return []

    def hints(self) -> list[str]:
        constant = (
            "Add an arbitrary constant."
            if self.is_indefinite
            else "Then use a known value to fix the constant."
        )
        line = (
            " + ".join(integral(each, self.letter) for each in terms_with_signs(self.start))
            if self.is_shown and is_short(self.start)
            else ""
        )
        return [
            f"{integrating_rules(self.start, self.result, self.letter)} {constant}",
            line and f"Start from ${line}$.",
        ]


def route_to(
    key: Key,
    name: str,
    result: Node,
    letters: tuple[str, ...],
    shown: Sequence[Node],
    is_indefinite: bool,
    form: str,
) -> Route:
    """`result` is the step's answer, and `shown` holds the formulas in the question."""
    source = parsed(key.graph.sources[name])
    shown = [presentable(each) for each in shown if names_in(each) & {*letters}]
    with suppress(Undefined):
        if is_indefinite:
            integrand = next((each for each in shown if agree(result, each, letters[0])), None)
            return _Integrating(
                integrand or slope_of(result, letters[0]), result, letters[0], True, bool(integrand)
            )
        if isinstance(source, Call) and source.function == "derivative":
            start = presentable(bind(source.arguments[0], key.values, letters))
            letter = as_text(source.arguments[1]).strip("'") if len(source.arguments) > 1 else letters[0]
            printed = next((each for each in shown if agree(each, start)), None)
            is_part = bool(names_in(source) & key.graph.asked.keys())
            return _Differentiating(
                start if is_part or not printed else printed,
                result,
                letter,
                len(letters) > 1,
                bool(printed) and not is_part,
            )
        if route := next(_recognised(key, name, result, letters, shown, form), None):
            return route
    # Earlier formulas would be written in untidied, so only givens are shown being put in.
    has_formulas = any(isinstance(key.values.get(each), BoundFormula) for each in names_in(source))
    is_plain = not has_formulas and not uses(source, "derivative")
    return Route(bind(source, key.values, letters) if is_plain else result, result)


def _recognised(
    key: Key, name: str, result: Node, letters: tuple[str, ...], shown: Sequence[Node], form: str
) -> Iterator[Route]:
    ask, names = key.graph.steps[name].ask or "", list(key.graph.steps)
    earlier = (key.values.get(each) for each in reversed(names[: names.index(name)]))
    starts = [
        *shown,
        *(
            presentable(each.tree)
            for each in earlier
            if isinstance(each, BoundFormula) and each.letters == letters
        ),
    ]
    words = f"{ask} {key.graph.definition.statement}"
    for start in starts if _DIFFERENTIATING.search(words) else ():
        for letter in letters:
            if varies(start, letter) and agree(start, result, letter):
                yield _Differentiating(start, result, letter, len(letters) > 1, start in shown)
    for start in starts if _INTEGRATING.search(words) else ():
        if varies(result, letters[0]) and agree(result, start, letters[0]):
            yield _Integrating(start, result, letters[0], False, start in shown)
    for start in shown if form else ():
        if agree(start, result):
            yield _Rewriting(start, result, form)
