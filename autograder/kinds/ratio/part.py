"""The question, key and worked solution for a ratio."""

from functools import cached_property
from typing import Any

from workings.autograder.kinds.exact.part import ExactPart
from workings.solutions.definition.yaml_source import Source
from workings.solutions.explaining.clues import Clues
from workings.solutions.key import Ranges
from workings.solutions.language.evaluate import Values
from workings.solutions.language.expression import Call
from workings.solutions.language.quantity import entries, is_whole
from workings.solutions.language.rounding import Precision
from workings.solutions.parts import Unfair, Worked
from workings.solutions.worked_arithmetic import Working

_LOWEST = r"\bsimplest|\bsimplif|\blowest|\breduce|\bsmallest (?:whole|integer)"
_ONE_TO_N, _N_TO_ONE = r"(?<![\d.])1 *(?::|\\colon|to) *[a-z]\b", r"\b[a-z] *(?::|\\colon|to) *1(?!\.?\d)"
# Whole terms that are larger than this say less than a decimal does.
_LARGEST_SHOWN = 10_000


class RatioPart(ExactPart):
    kind = "ratio"

    @cached_property
    def unit_term(self) -> int | None:
        """The position of the term that must be 1, where the question asks for 1 : n or n : 1."""
        if self.step.form:
            return None
        return 0 if self.says(_ONE_TO_N) else -1 if self.says(_N_TO_ONE) else None

    @cached_property
    def needs_lowest_terms(self) -> bool:
        if self.step.form:
            return self.step.form != "any"
        return self.unit_term is None and bool(self.says(_LOWEST))

    @property
    def precision(self) -> Precision:
        """For terms that are decimals. Their scale is the student's choice, so it is in figures."""
        if self.step.places:
            return Precision(self.step.places)
        return Precision(self.step.figures or 3, significant=True)

    @property
    def description(self) -> str:
        letters = list("abcdefgh"[: len(self.numbers)])
        if self.unit_term is not None:
            letters = ["n", "n"] if len(letters) == 2 else letters
            letters[self.unit_term] = "1"
        rest = " in lowest terms" if self.needs_lowest_terms else f", with any decimal to {self.precision}"
        return f"a ratio {' : '.join(letters)}{rest}"

    @property
    def details(self) -> dict[str, Any]:
        return {}

    def expected(self, values: Values, change: Source | None = None) -> Ranges:
        return entries(self.value(values, change))

    @property
    def shown_answer(self) -> str:
        terms = [each.value for each in self.numbers]
        is_short = self.needs_lowest_terms or max(*terms, -min(terms)) <= _LARGEST_SHOWN
        if self.unit_term is None and is_short and all(map(is_whole, terms)):
            return " : ".join(map(str, terms))
        unit = terms[self.unit_term or 0] or next(filter(None, terms))
        return " : ".join(
            "1" if each == unit else self.precision.show(each / unit, trim=True) for each in terms
        )

    @property
    def latitude(self) -> str:
        is_free = self.unit_term is None and not self.needs_lowest_terms
        return self.shown_answer + (", or any multiple" if is_free else "")

    def worked(self, working: Working) -> Worked:
        lines, terms = working.list_inside(self.name)
        about = "" if all(each.is_exact for each in terms) else "about "
        ratio = f"The ratio is {about}${' : '.join(each.latex for each in terms)}$."
        is_finished = [each.text for each in terms] == self.shown_answer.split(" : ")
        scaling = "" if is_finished else " Multiply or divide every term by one number."
        return Worked([*lines, ratio + scaling], self.shown_answer if self.step.ask else "")

    def hints(self, clues: Clues) -> list[str]:
        tree = clues.tree(self.step.formula)
        terms = tree.arguments[0] if isinstance(tree, Call) else tree
        is_at_hand = clues.needs.is_read_off(terms)
        return ["" if is_at_hand else clues.rule(terms, "The terms are"), self.general_hint]

    @property
    def general_hint(self) -> str:
        return (
            "Put the terms in the order that the question names them, and in one unit. You may then "
            "multiply or divide them all by the same number."
        )

    def unfairness(self) -> Unfair | None:
        where = self.step.formula.where
        if self.needs_lowest_terms and not all(is_whole(each.value) for each in self.numbers):
            return Unfair(where, f"`{self.name}` has no lowest terms", "Round its terms, or add `form: any`.")
        if self.unit_term is not None and not self.numbers[self.unit_term].value:
            return Unfair(where, f"`{self.name}` has a 0 where a 1 is asked for", "Change the givens.")
        return None


PART = RatioPart
