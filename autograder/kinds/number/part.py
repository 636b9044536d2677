"""The question, key and worked solution for one number. The other numeric kinds build on it."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING, Any, Self

from workings.autograder.kinds.number.exact_answers import needs_no_rounding
from workings.autograder.kinds.number.forms import (
    NumberForm,
    is_in_lowest_terms,
    is_simplified,
    spelt_exactly,
)
from workings.errors import DefinitionError
from workings.solutions import sanity
from workings.solutions.definition.calculation import Calculation
from workings.solutions.definition.fields import MAX_DIGITS, Datum, as_datum
from workings.solutions.explaining.clues import Clues
from workings.solutions.explaining.formula_lines import latex
from workings.solutions.explaining.solving import solving_lines, solving_rule
from workings.solutions.key import Ranges, overlap
from workings.solutions.language.expression import Node
from workings.solutions.language.quantity import Quantity, Value, entries, is_whole
from workings.solutions.language.rounding import round_half_up, show_briefly
from workings.solutions.language.shapes import NotFinite, flat
from workings.solutions.name_checker import Checker, Names
from workings.solutions.parts import BasePart, InQuiz, Unfair, Worked
from workings.solutions.ranges.allowance import show_ranges
from workings.solutions.rendering.filled_text import Style, show
from workings.solutions.rendering.markup import as_plain
from workings.solutions.rendering.sign_cleanup import MATHS
from workings.solutions.worked_arithmetic import Working

if TYPE_CHECKING:
    from workings.autograder.kinds.number.shown_equations import ShownEquation

_UNIT_WORDING = {None: "", "proportion": " from 0 to 1", "times": ""}
_PLURAL_UNITS = ("bits", "nats", "bytes", "tokens", "percentage points")
_AT_HAND = "No new arithmetic is needed. Say what each value that you have means, and pick out what is asked."


class NumberPart(BasePart[Calculation]):
    kind = "number"
    in_quiz = InQuiz.NUMBERS

    @classmethod
    def fits(cls, step: Calculation, value: Value | None) -> bool:
        return isinstance(value, Quantity) or (isinstance(value, NotFinite) and not step.ask)

    @classmethod
    def check(cls, step: Calculation, checker: Checker, names: Names) -> None:
        checker.expressions([step.formula], names.earlier)
        checker.expressions([step.also, step.may_stop_at], names.everything)
        checker.expressions([step.tolerance.ranges] if step.tolerance else [], names.givens)
        for text in step.sanity:
            checker.trees(text, names.givens, _rule_arguments)

    @property
    def numbers(self) -> Ranges:
        return flat(self.key.values[self.name])

    @cached_property
    def wanted(self) -> NumberForm | None:
        """The form that the answer must have, or None if any arithmetic is accepted."""
        from workings.autograder.kinds.number.shown_answers import shown_arithmetic, shows_another_unit

        step, key = self.step, self.key.original
        if step.plain:
            return NumberForm(converts=False)
        if step.form == "any" or (not step.form and "plain" in step.model_fields_set):
            return None
        if step.form:
            is_exact = step.form == "simplified"
            return NumberForm(is_exact and not self._has_exact_spellings, fraction=True, exact=is_exact)
        if shows_another_unit(key, self.name):
            return NumberForm(converts=False)
        shown = list(shown_arithmetic(key, self.name))
        if not shown:
            return None
        is_exact = bool(self.says(r"\bsimplif|\bexact|\bsurd")) and not any(map(is_simplified, shown))
        return NumberForm(fraction=not any(map(is_in_lowest_terms, shown)), exact=is_exact)

    @property
    def takes_a_factor(self) -> bool:
        """A factor may stand outside the list or the matrix, unless to multiply by it is the task."""
        from workings.autograder.kinds.number.shown_answers import is_a_given_scaled

        return self.step.form == "any" or not is_a_given_scaled(self.key.original, self.name)

    @property
    def _has_exact_spellings(self) -> bool:
        return all(spelt_exactly(each.value) for each in self.numbers)

    @property
    def _is_exact(self) -> bool:
        """The part asks for an exact form, and refuses decimals."""
        return bool(self.step.form and self.wanted and not self.wanted.decimal)

    @property
    def noun(self) -> str:
        if self._is_exact:
            return "simplified number" if self.step.form == "simplified" else "fraction"
        return f"{'plain ' if self.wanted else ''}{'whole ' if self.step.places == 0 else ''}number"

    @property
    def measure(self) -> str:
        """The unit and the precision, as they follow the noun."""
        step, wanted = self.step, self.wanted
        unit = _UNIT_WORDING.get(step.unit, f" in {step.unit}")
        if step.unit_required:
            unit = f"{unit} with the unit" if wanted and not wanted.converts else " with a unit"
        if self._is_exact:
            return f"{unit}, with no decimals" if step.form == "simplified" else f"{unit} in lowest terms"
        if step.places == 0 or (not wanted and needs_no_rounding(self.key.original, self.name)):
            return unit
        precision = f"{unit}, to {'exactly ' if step.figures_required else ''}{self.key.precision(self.name)}"
        if wanted and wanted.exact:
            return f"{precision}, or in a simplified exact form"
        has_fractions = any(isinstance(each.value, Fraction) and each.value % 1 for each in self.numbers)
        is_fraction = wanted and wanted.fraction and has_fractions
        return f"{precision}, or as a fraction in lowest terms" if is_fraction else precision

    @property
    def style(self) -> Style:
        if self._is_exact:
            return lambda number: spelt_exactly(number) or show_briefly(number)
        if self.step.places == 0:
            return lambda number: f"{round_half_up(number, 0):f}"
        return self.key.everything.style(self.name)

    def unfairness(self) -> Unfair | None:
        spelt = [spelt_exactly(each.value) or "π" for each in self.numbers] if self._is_exact else []
        if self.step.form == "lowest_terms" and any(sign in each for each in spelt for sign in "√π"):
            return Unfair(self.step.formula.where, f"`{self.name}` is no fraction", "Ask for `simplified`.")
        return None

    @property
    def _keeping(self) -> str:
        figures = not self._is_exact and self.key.figures_to_keep(self.name)
        return f"; keep at least {figures} significant figures in your working" if figures else ""

    @property
    def form(self) -> str:
        return self.description + self._keeping

    @property
    def description(self) -> str:
        return f"a {self.noun}{self.measure}"

    @property
    def quoting(self) -> str:
        return super().quoting if self.step.unit_required else ""

    @property
    def quiz_measure(self) -> str:
        unit = _UNIT_WORDING.get(self.step.unit, f" in {self.step.unit}")
        precision = "with no decimals" if self.step.places == 0 else f"to {self.key.precision(self.name)}"
        return f"{unit}, {precision}{self._keeping}"

    @property
    def quiz_losses(self) -> list[str]:
        lost = [
            name for name in ("unit_required", "figures_required", "may_stop_at") if getattr(self.step, name)
        ]
        if self.step.places == 0 and any(abs(each.low) >= 10**MAX_DIGITS for each in self.numbers):
            lost.append("places")
        return [*lost, "form"] if self._is_exact else lost

    @property
    def self_check(self) -> dict[str, Any]:
        length = {} if self.step.may_stop_at else {"length": len(self.numbers)}
        wishes = {"counts": self.step.places == 0, "needs_unit": self.step.unit_required}
        return {"numeric": True, **length, **{wish: True for wish, is_made in wishes.items() if is_made}}

    @property
    def answer(self) -> Datum:
        # A JSON number cannot hold a unit, trailing zeros or an exact form, so such an answer is given as
        # text.
        is_text = self.step.unit_required or self.step.figures_required or self._is_exact
        return self.shown_answer if is_text else as_json(self.key.values[self.name])

    @property
    def shown_answer(self) -> str:
        return self._shown_numbers + (f" {self.step.unit}" if self.step.unit_required else "")

    @property
    def _shown_numbers(self) -> str:
        return show(self.key.values[self.name], self.style)

    @property
    def details(self) -> dict[str, Any]:
        precision = self.key.precision(self.name)
        asked = {"figures" if precision.significant else "places": precision.digits, "unit": self.step.unit}
        kept = self.key.figures_to_keep(self.name)
        return asked | ({"keep_figures": kept} if kept else {})

    @property
    def ranges(self) -> list[Ranges]:
        if not self.step.tolerance and not self.step.also:
            return [self.numbers]
        return [each.coarse for each in self.key.allowances(self.name)]

    @property
    def latitude(self) -> str:
        return ", or ".join(map(show_ranges, self.key.accepted(self.name)))

    @property
    def rules(self) -> list[sanity.Rule]:
        return sanity.rules_of(self.step, self.key.givens.values)

    @property
    def unit_after(self) -> str:
        return {None: "", "proportion": "", "percent": "%"}.get(self.step.unit, f" {self.step.unit}")

    def worked(self, working: Working) -> Worked:
        if not self.step.ask:
            return Worked(working.lines(self.name), "")
        # A quantity with a unit and a set precision is a measurement, so no exact form is shown for it.
        is_measured = self.unit_after.strip("%") and (self.step.places or self.step.figures)
        exact = "" if is_measured else working.exact(self.name)
        lines = working.lines(self.name)
        if not lines and (equation := self._equation):
            lines = solving_lines(*equation, [each.value for each in self.numbers], self.key.decimals)
        shown = self._shown_numbers
        is_singular = shown == "1" and self.step.unit in _PLURAL_UNITS
        return Worked(lines, shown + (self.unit_after[:-1] if is_singular else self.unit_after), exact)

    @cached_property
    def _equation(self) -> "ShownEquation | None":
        """What the answer solves, where the step only names givens that the question does not print."""
        from workings.autograder.kinds.number.shown_equations import equation_solved_by

        clues = Clues(self.key, self.name)
        tree = clues.tree(self.step.formula)
        if not clues.needs.is_read_off(tree) or not all(
            map(clues.needs.is_hidden, clues.needs.reached([tree]))
        ):
            return None
        return equation_solved_by(self.key, [each.value for each in self.numbers])

    def hints(self, clues: Clues) -> list[str]:
        tree = clues.tree(self.step.formula)
        if equation := self._equation:
            solve = f"Solve ${latex(equation.left)} = {latex(equation.right)}$."
            return [f"{solve} {solving_rule(*equation)}"]
        if clues.needs.is_read_off(tree):
            reached = clues.needs.reached([tree])
            is_at_hand = bool(reached) and not any(map(clues.needs.is_hidden, reached))
            return [_AT_HAND if is_at_hand else self.general_hint]
        rule, line = clues.rule(tree), clues.first_line(tree)
        if not rule and not line and self.step.also and overlap(self.ranges[0], self.ranges[-1]):
            other = clues.tree(self.step.also)
            # The second route serves only if it needs no later part.
            if {*clues.earlier_parts(other)} <= {*self.key.graph.behind[self.name]}:
                rule, line = clues.rule(other), clues.first_line(other)
        return [each for each in (rule, line) if each and not self._is_stated_in(each)] or [self.general_hint]

    def _is_stated_in(self, hint: str) -> bool:
        """With some numbers, as in 3 / 4 or -2, the first line is the answer as it stands."""
        return any(_bare(as_plain(each)) == _bare(self._shown_numbers) for each in re.findall(MATHS, hint))

    @property
    def general_hint(self) -> str:
        rules = ", and ".join(
            each.wording(len(self.numbers) > 1, "the answer") for each in self.rules if not each.argument
        )
        check = f" As a check, {rules}." if rules else ""
        return f"Decide what each number in the question means, and which of them settle this one.{check}"

    def verify(self) -> None:
        numbers = [float(each.value) for each in self.numbers]
        for rule in self.rules:
            if rule.name != "whole" and not rule.passes(numbers, 1e-5 * max(map(abs, numbers))):
                fault = f"the answer to `{self.name}` breaks its own rule: {rule.wording(len(numbers) > 1)}."
                cure = "Correct the formula, the unit or the rule."
                raise DefinitionError(self.step.formula.where, f"{fault} {cure}")

    def indistinguishable(self) -> list[tuple[str, str]]:
        ranges = {name: each.coarse for name, each in self.key.mistaken_allowances(self.name).items()}
        return [(one, other) for one, other in combinations(ranges, 2) if overlap(ranges[one], ranges[other])]

    def misfit(self, issued: Self) -> str:
        return "" if len(self.ranges[0]) == len(issued.numbers) else f"`{self.name}` now has another length"


def _bare(text: str) -> str:
    return re.sub(r"[\s(){}]", "", text).replace("−", "-").replace("sqrt", "√")


def _rule_arguments(text: str) -> list[Node]:
    return [argument for _, argument in sanity.declared(text) if argument]


def as_json(value: Value) -> Datum:
    if isinstance(value, tuple):
        return [as_json(each) for each in value]
    number = entries(value)[0].value
    return as_datum(Decimal(int(number))) if is_whole(number) else float(number)


PART = NumberPart
