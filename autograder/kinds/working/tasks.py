"""The two things that a working can be: solving a condition, and simplifying an expression."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from workings.autograder.kinds.algebraic.part import is_condition
from workings.autograder.kinds.working.following.final_lines import is_an_answer
from workings.autograder.kinds.working.following.findings import Findings
from workings.autograder.kinds.working.following.simplifying import follow_simplifying
from workings.autograder.kinds.working.following.solution_sets import solutions_of
from workings.autograder.kinds.working.following.solving import follow_solving
from workings.autograder.kinds.working.model.simplifying import final_form, is_in_form, simplifying_lines
from workings.autograder.kinds.working.model.solving import route_from, solving_lines
from workings.autograder.reading.lines.statements import Statement
from workings.solutions.formulas.binding import bound, simplest_number
from workings.solutions.formulas.conditions import condition_as_text, is_solved
from workings.solutions.formulas.equivalence import likeness
from workings.solutions.formulas.intervals import (
    Intervals,
    as_condition,
    have_same_ends,
    is_closed_alike,
    is_finite,
)
from workings.solutions.formulas.regions import solve
from workings.solutions.formulas.simplicity import is_worked_out
from workings.solutions.formulas.terms import arrangement
from workings.solutions.formulas.trees import (
    Letter,
    Likeness,
    Rounded,
    Undecided,
    as_rounded,
    rounded_in,
    uses,
    with_numbers,
)
from workings.solutions.language.expression import Node, Number
from workings.solutions.language.library import resolve
from workings.solutions.language.quantity import Undefined, Value, exactly
from workings.solutions.language.tidy_formula import tidy

FORMS = {
    "simplified": "simplified",
    "expanded": "multiplied out, with like terms collected",
    "factored": "fully factored",
}


@dataclass(frozen=True)
class Task:
    """Any method may raise Undecided."""

    start: Node
    variable: str
    decimals: int
    # The author's own lines, if any.
    written: tuple[Node, ...] = ()

    @cached_property
    def shown_start(self) -> Node:
        """As a student writes it, with what earlier steps gave rounded."""

        def shortened(each: Number) -> Node:
            if not isinstance(each, Rounded):
                return each
            size = float(each.value)
            return Number(
                Fraction(
                    f"{size:.{self.decimals}f}" if abs(size) >= 0.1 else f"{size:.{max(self.decimals, 3)}g}"
                )
            )

        return tidy(with_numbers(self.start, shortened))

    @cached_property
    def model(self) -> list[Node]:
        """The lines of a right working, after the start."""
        if self.written:
            return list(self.written)
        lines = self._found_lines()
        return lines if self.accepts(lines) else [self._bare_answer()]

    @cached_property
    def has_a_right_model(self) -> bool:
        return self.accepts(self.model)

    def accepts(self, lines: Sequence[Node]) -> bool:
        return self.follow([Statement(number, each) for number, each in enumerate(lines, start=1)]).is_right

    def _found_lines(self) -> list[Node]:
        raise NotImplementedError

    def _bare_answer(self) -> Node:
        raise NotImplementedError

    def follow(self, statements: Sequence[Statement]) -> Findings:
        raise NotImplementedError

    def lines_from(self, line: Node) -> list[Node] | None:
        """The lines that would finish the working from this one. None if no method is known."""
        raise NotImplementedError

    def is_met_by(self, line: Node) -> bool:
        """The line has the start's solutions, or its value."""
        raise NotImplementedError

    @property
    def is_done(self) -> bool:
        """The start leaves nothing to do."""
        raise NotImplementedError

    @property
    def value(self) -> Value:
        """What later steps see."""
        raise NotImplementedError

    @property
    def goal(self) -> str:
        """What the last line must be, to follow "Go on until"."""
        raise NotImplementedError


@dataclass(frozen=True)
class Solving(Task):
    @property
    def numbers(self) -> Intervals:
        return solutions_of(self.start, self.variable)

    def _found_lines(self) -> list[Node]:
        lines = solving_lines(self.shown_start, self.variable, self.decimals)
        # A fraction made of rounded numbers would look exact.
        return [*lines[:-1], self._bare_answer()] if rounded_in(self.start) else lines

    def _bare_answer(self) -> Node:
        return as_condition(self.numbers, self.variable, self.decimals)

    def follow(self, statements: Sequence[Statement]) -> Findings:
        return follow_solving(self.start, statements, self.variable, self.decimals)

    def lines_from(self, line: Node) -> list[Node] | None:
        if is_an_answer(line, self.variable):
            return []
        lines, is_complete = route_from(tidy(line), self.variable)
        if not is_complete:
            return None
        # An inequality whose route ends in its critical values needs one more line, for the answer.
        if lines and uses(lines[-1], "==") and not uses(line, "=="):
            return [*lines, lines[-1]]
        return lines or [tidy(line)]

    def is_met_by(self, line: Node) -> bool:
        theirs = solve(resolve(line), self.variable, looks_far=True)
        return have_same_ends(theirs, self.numbers, self.decimals) and is_closed_alike(theirs, self.numbers)

    @property
    def is_done(self) -> bool:
        return is_solved(self.shown_start, self.variable) and not uses(self.start, "and", "or")

    @property
    def value(self) -> Value:
        """One solution is a number, and several are a list. Anything else is only text."""
        if not (self.numbers and is_finite(self.numbers)):
            return condition_as_text(self._bare_answer())
        found = tuple(exactly(simplest_number(each.place)).within(each.margin) for each in self.numbers[::2])
        return found if found[1:] else found[0]

    @property
    def goal(self) -> str:
        return (
            f"{self.variable} stands alone and the numbers are worked out, or say in words which numbers fit"
        )


@dataclass(frozen=True)
class Simplifying(Task):
    form: str = "simplified"

    @cached_property
    def final(self) -> Node:
        return self.written[-1] if self.written else final_form(self.shown_start, self.form, self.variable)

    def _found_lines(self) -> list[Node]:
        return simplifying_lines(self.shown_start, self.final)

    def _bare_answer(self) -> Node:
        return self.final

    def is_final(self, line: Node, final: Node) -> bool:
        return not self._restates(line) and is_in_form(line, final, self.form, self.variable)

    def _restates(self, line: Node) -> bool:
        """x^2 * x^3 is arranged as x^5 is, but it has work left."""
        return arrangement(line) == arrangement(self.shown_start) and is_worked_out(self.shown_start)

    def follow(self, statements: Sequence[Statement]) -> Findings:
        return follow_simplifying(self.start, statements, self.variable, self.decimals, self._ends)

    def _ends(self, line: Node, is_own: bool) -> bool:
        """After a slip, the student's own expression decides how simple it can be made."""
        if self.is_final(line, self.final):
            return True
        with suppress(Undecided, Undefined):
            return (
                is_own
                and not self.written
                and self.is_final(line, final_form(line, self.form, self.variable))
            )
        return False

    def lines_from(self, line: Node) -> list[Node] | None:
        with suppress(Undecided, Undefined):
            if self.is_final(line, self.final):
                return []
            return (
                None if self.written else simplifying_lines(line, final_form(line, self.form, self.variable))
            )
        return None

    def is_met_by(self, line: Node) -> bool:
        theirs = as_rounded(resolve(line), self.decimals) if rounded_in(self.start) else resolve(line)
        return likeness(theirs, resolve(self.start), (Letter(self.variable),)) is Likeness.SAME

    @property
    def is_done(self) -> bool:
        return self._restates(self.final)

    @property
    def value(self) -> Value:
        return bound(self.start, (self.variable,))

    @property
    def goal(self) -> str:
        return f"it is {FORMS[self.form]}"


@lru_cache(maxsize=1024)
def task_for(
    start: Node, variable: str, decimals: int, written: tuple[Node, ...] = (), form: str = "simplified"
) -> Task:
    """Students with the same numbers share a task, and so its model working."""
    if is_condition(start):
        return Solving(start, variable, decimals, written)
    return Simplifying(start, variable, decimals, written, form)
