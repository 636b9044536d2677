"""Reads and judges a formula."""

import re
from contextlib import suppress

from workings.autograder.diagnosis.mistake_messages import SLIPS
from workings.autograder.kinds.algebraic.marker import AlgebraicMarker, not_right, too_rough
from workings.autograder.kinds.formula.fields import Formula
from workings.autograder.kinds.formula.part import FORMS, FormulaPart
from workings.autograder.kinds.judgements import slip
from workings.autograder.kinds.marker import is_undeclared
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import RIGHT, Findings, Judgement, PartResult, Verdict
from workings.autograder.reading.notation.arithmetic import read_tree
from workings.autograder.reading.notation.characters import last_side
from workings.autograder.reading.notation.constants import added_constants, with_any_constants, without_remark
from workings.autograder.reading.notation.scanner import has_cases
from workings.autograder.reading.typed_text import Typed, as_one_text
from workings.solutions.definition.step import Step
from workings.solutions.formulas.binding import BoundFormula, bound
from workings.solutions.formulas.trees import (
    ZERO,
    Likeness,
    Undecided,
    as_roughly_rounded,
    as_rounded,
    call,
    constants_in,
    number,
    rounded_in,
)
from workings.solutions.language.expression import Name, Node, names_in, substitute
from workings.solutions.language.library import resolve
from workings.solutions.language.quantity import Undefined
from workings.solutions.language.tidy_formula import tidy


class FormulaMarker(AlgebraicMarker[FormulaPart]):
    def read(self, typed: Typed, part: FormulaPart) -> Node:
        text, variables = as_one_text(typed), part.variables
        text = without_remark(text) if part.step.has_constants else text
        # In a formula with cases, only an equals sign before the first of them can end a label.
        text = re.sub(r"^(?:(?!\bif\b)[^=])*=", "", text) if has_cases(text) else last_side(text)
        text, constants = _constants_typed(text, part.step)
        return read_tree(text, tuple(dict.fromkeys([*variables, *constants])))

    def fits(self, reading: Node, expected: list[Node], part: FormulaPart) -> bool:
        # The constant gets an arbitrary value and not 1, so that C * f(x) cannot pass for f(x).
        return part.alike([_with_constant(reading, part, number("1.37"))], expected)

    def judge(self, reading: Node, part: FormulaPart, work: StudentWork) -> Judgement:
        judgement = super().judge(reading, part, work)
        step = part.step
        is_explained = judgement.mistake in part.key.mistakes
        if step.constants:
            self._go_on_from_family(reading, part, work, judgement.verdict)
        elif (
            judgement.verdict is not Verdict.CORRECT or step.also or step.up_to or part.name in work.diverged
        ):
            self._go_on_from(_with_constant(reading, part, ZERO), part, work, is_explained)
        if judgement.credit and (fault := self._fault_of_form(reading, part)):
            fault.read_as = judgement.read_as
            return fault
        return judgement

    def _go_on_from(self, tree: Node, part: FormulaPart, work: StudentWork, is_explained: bool) -> None:
        """Records the formula for follow-through, unless it has no value or is an unexplained constant."""
        if rounded_in(part.bound(part.key.values)):
            tree = as_rounded(tree, part.key.decimals)
        work.adopt(part.name, None)
        with suppress(Undefined, Undecided):
            if (is_explained or names_in(tree) & part.step.own_names) and part.is_valued(tree):
                work.adopt(part.name, bound(tree, part.symbols))

    def _go_on_from_family(self, tree: Node, part: FormulaPart, work: StudentWork, verdict: Verdict) -> None:
        """Later steps know the author's constants, so a right family is kept in the author's form."""
        constants = constants_in(tree, part.variables)
        if verdict is Verdict.CORRECT:
            work.rejoin(part.name)
        elif len(constants) > len(part.step.constants) and verdict not in RIGHT:
            work.adopt(part.name, None)
        elif verdict not in RIGHT:
            names = {
                theirs: Name(str(ours)) for theirs, ours in zip(constants, part.step.constants, strict=False)
            }
            self._go_on_from(substitute(tree, names), part, work, is_explained=False)

    def _right(self, reading: Node, part: FormulaPart, work: StudentWork) -> Judgement | None:
        """Equal roots call for another form, so Ae^x + Be^x does not follow from them."""
        judgement = super()._right(reading, part, work)
        if judgement and judgement.verdict is Verdict.FOLLOW_THROUGH and part.lacks_constants(reading):
            own = (work.values.get(each) for each in part.key.graph.needs[part.name] & work.diverged)
            # A constant that an earlier formula of theirs lacked has been paid for there.
            return judgement if any(isinstance(each, BoundFormula) for each in own) else None
        return judgement

    def _fault_of_form(self, reading: Node, part: FormulaPart) -> Judgement | None:
        if not part.is_in_form(reading):
            return slip("wrong_form", f"This is equal to the answer, but it is not {FORMS[part.wanted]}.")
        if not part.step.up_to:
            return None
        from workings.solutions.formulas.equivalence import is_arbitrary

        if is_arbitrary(resolve(reading), constants_in(reading, part.variables), part.letters_and_spans):
            return None
        return slip("missing_constant", "The rest is right, but add a constant that can be any number: + C.")

    def otherwise(self, reading: Node, part: FormulaPart, work: StudentWork) -> Judgement:
        expectations = [each for expected_answer in self.expectations(part, work) for each in expected_answer]
        if part.step.constants:
            from workings.autograder.kinds.formula.family_mistakes import mistake_in

            if found := next(filter(None, (mistake_in(reading, each, part) for each in expectations)), None):
                return found
        if self.fits(call("negate", reading), expectations, part):
            return slip("flipped_sign", SLIPS["flipped_sign"])
        theirs = _with_constant(reading, part, number("1.37"))
        if part.likeness(theirs, expectations[0]) is Likeness.NARROWER:
            return not_right("It has no value in some places where the answer has one.")
        rough = as_roughly_rounded(theirs)
        if any(rounded_in(each) and part.likeness(rough, each) is Likeness.SAME for each in expectations):
            return too_rough(part)
        if part.likeness(theirs, expectations[0], may_round=True) is Likeness.SAME:
            return not_right("Give its numbers exactly, as 1/3 or ln(2), and not as rounded decimals.")
        return not_right()

    def diagnose(self, typed: Typed, part: FormulaPart, work: StudentWork, result: PartResult) -> Findings:
        if not is_undeclared(result, part.key) or part.step.constants:
            return Findings()
        # This loads numpy, which a right answer has no need of.
        from workings.autograder.diagnosis import wrong_formulas

        formula = _with_constant(self.read(typed, part), part, ZERO)
        return wrong_formulas.diagnose(tidy(formula) if part.step.up_to else formula, part, work).after(
            result
        )

    def own_names(self, names: frozenset[str], step: Step | None) -> frozenset[str]:
        constants = (x for x in names if isinstance(step, Formula) and x in _constants_typed(x, step)[1])
        return super().own_names(names, step).union(constants)


def _constants_typed(text: str, step: Formula) -> tuple[str, list[str]]:
    if step.constants:
        return with_any_constants(text, tuple(map(str, step.variables)))
    return text, added_constants(text) if step.up_to else []


def _with_constant(reading: Node, part: FormulaPart, value: Node) -> Node:
    return (
        substitute(reading, dict.fromkeys(constants_in(reading, part.variables), value))
        if part.step.up_to
        else reading
    )


MARKER = FormulaMarker()
