"""Where the working for an equation or an inequality stands, part of the way through it."""

from workings.autograder.kinds.working.following.cases import Cases, are_pieces
from workings.autograder.kinds.working.following.explanations import Explainer
from workings.autograder.kinds.working.following.findings import Findings, Stage
from workings.autograder.kinds.working.following.solution_sets import SolutionSets
from workings.autograder.reading.lines.statements import Role, Statement
from workings.solutions.formulas.conditions import IN_WORDS, is_solved
from workings.solutions.formulas.intervals import (
    REALS,
    Intervals,
    difference,
    intersection,
    is_finite,
    is_within,
    union,
)
from workings.solutions.formulas.trees import uses
from workings.solutions.language.expression import names_in


class State:
    def __init__(self, sets: SolutionSets) -> None:
        self.sets, self.variable, self.explainer = sets, sets.variable, Explainer(sets)
        self.is_an_equation = uses(sets.start, "==")
        # The latest line that states the whole problem, and not one case of it.
        self.stated = Statement(0, sets.start)
        self.findings = Findings([Stage(self.stated, sets.start)])
        # The numbers that are still candidates, and those of them that the answer must hold.
        self.whole = self.needed = sets.answer
        self.cases = Cases()
        self.rejected: Intervals = ()
        # Each line that gained numbers, with the line before it.
        self.gains: list[tuple[Statement, Statement, Intervals]] = []
        # `whole` and `needed` before each slip, as a student may go back to them.
        self.before_slips: list[tuple[Intervals, Intervals]] = []
        # The critical values of an inequality, where the student has found them wrongly.
        self.own_boundary: Intervals = ()
        self.earlier: list[Statement] = [self.stated]
        self.later: list[Statement] = []

    def numbers_of(self, statement: Statement) -> Intervals:
        return self.sets.of(statement.tree, statement.is_approximate)

    def is_arithmetic(self, statement: Statement) -> bool:
        return statement.tree not in IN_WORDS and self.variable not in names_in(statement.tree)

    @property
    def current(self) -> list[Statement]:
        return [case.latest for case in self.cases.each] or [self.stated]

    @property
    def has_a_solved_line(self) -> bool:
        return any(is_solved(each.tree, self.variable) for each in self.current)

    def is_a_part(self, cases: Cases, numbers: Intervals) -> bool:
        if self.is_an_equation and is_finite(self.whole):
            return are_pieces(numbers, self.whole)
        whole = cases.view(self.needed if cases.are_all_needed else self.whole)
        return numbers not in (self.whole, self.needed, REALS, ()) and is_within(cases.view(numbers), whole)

    def later_parts(self, cases: Cases) -> list[Intervals]:
        return [cases.view(each) for each in map(self.numbers_of, self.later) if self.is_a_part(cases, each)]

    def completes(self, cases: Cases, own: Intervals) -> bool:
        kept = (case.numbers for case in (cases.apart_from(own) if own else cases.each))
        return is_within(cases.view(self.needed), union(own, *kept, *self.later_parts(cases)))

    def reject(self, statement: Statement, numbers: Intervals) -> None:
        if (
            not is_finite(self.whole)
            and is_finite(numbers)
            and statement.role is Role.REJECTION
            and not self.has_a_solved_line
        ):
            return
        if lost := intersection(self.needed, numbers):
            self.findings.add_fault(self.explainer.wrong_rejection(statement, self.current[-1], lost))
            self.findings.stages.append(Stage(statement, self.findings.stages[-1].tree))
            self.needed = difference(self.needed, numbers)
        self.rejected = union(self.rejected, numbers)
