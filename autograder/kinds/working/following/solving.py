"""Follows the working for an equation or an inequality, by the numbers for which each line holds.

A line follows if it has the solutions of the line before, or is one of its cases. It may gain solutions in
the ways that squaring and clearing denominators do, and is at fault only if they are never rejected. After a
slip, the working is followed from the student's own line.
"""

from collections.abc import Sequence
from dataclasses import replace

from workings.autograder.kinds.working.following.cases import Cases, are_pieces, nearest_pieces
from workings.autograder.kinds.working.following.explanations import Explainer
from workings.autograder.kinds.working.following.final_lines import is_an_answer
from workings.autograder.kinds.working.following.solution_sets import SolutionSets, finite_places
from workings.autograder.kinds.working.following.suppositions import with_suppositions
from workings.autograder.kinds.working.following.trail import MAX_FAULTS, Stage, Trail
from workings.autograder.reading.lines.statements import Role, Statement
from workings.solutions.formulas.conditions import EVERYTHING, IN_WORDS, NOTHING, comparisons_in, is_solved
from workings.solutions.formulas.intervals import (
    REALS,
    Intervals,
    as_condition,
    complement,
    difference,
    intersection,
    is_finite,
    is_within,
    pieces_of,
    union,
)
from workings.solutions.formulas.trees import joined, uses
from workings.solutions.language.expression import Node, names_in


def follow_solving(start: Node, statements: Sequence[Statement], variable: str, decimals: int) -> Trail:
    """Raises Undecided."""
    return _Follower(SolutionSets(start, variable, decimals)).follow(statements)


class _Follower:
    def __init__(self, sets: SolutionSets) -> None:
        self.sets, self.variable, self.explainer = sets, sets.variable, Explainer(sets)
        self.is_an_equation = uses(sets.start, "==")
        # The latest line that states the whole problem, and not one case of it.
        self.stated = Statement(0, sets.start)
        self.trail = Trail([Stage(self.stated, sets.start)])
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

    def follow(self, statements: Sequence[Statement]) -> Trail:
        statements = [replace(each, tree=self.sets.settled(each.tree)) for each in statements]
        statements = list(with_suppositions(statements, self.sets))
        for position, statement in enumerate(statements):
            if len(self.trail.faults) >= MAX_FAULTS:
                return self.trail
            self.later = [
                each
                for each in statements[position + 1 :]
                if each.role is Role.CLAIM and not self._is_arithmetic(each)
            ]
            self._take(statement)
            self.earlier.append(statement)
        self._finish()
        return self.trail

    def _numbers(self, statement: Statement) -> Intervals:
        return self.sets.of(statement.tree, statement.is_approximate)

    def _is_arithmetic(self, statement: Statement) -> bool:
        return statement.tree not in IN_WORDS and self.variable not in names_in(statement.tree)

    @property
    def _current(self) -> list[Statement]:
        return [case.latest for case in self.cases.each] or [self.stated]

    @property
    def _has_a_solved_line(self) -> bool:
        return any(is_solved(each.tree, self.variable) for each in self._current)

    def _take(self, statement: Statement) -> None:
        numbers = self._numbers(statement)
        if statement.role is Role.REJECTION:
            self._reject(statement, numbers)
            return
        if self._is_a_check(statement, numbers):
            return
        if not self._follows(statement, numbers):
            if self._is_an_aside(statement, numbers):
                return
            self._gain(statement, numbers)
            if not (self._follows(statement, numbers) or self._splits(statement, numbers)):
                self._slip(statement, numbers)
        self.sets.note(numbers)
        self.sets.credit(statement)
        if self.is_an_equation and is_solved(statement.tree, self.variable):
            # A value that is given again stands, although it was rejected before.
            self.rejected = difference(self.rejected, numbers)
        word = "and" if self.cases.are_all_needed else "or"
        self.trail.stages.append(Stage(statement, joined(word, [each.tree for each in self._current])))

    def _is_a_check(self, statement: Statement, numbers: Intervals) -> bool:
        """A line of numbers alone is a check or side work, unless the letter has just cancelled."""
        if not self._is_arithmetic(statement):
            return False
        is_concluded = not self.later or self.later[0].tree in IN_WORDS
        return self._has_a_solved_line or not (numbers == self.whole or is_concluded)

    def _follows(self, statement: Statement, numbers: Intervals) -> bool:
        """Takes a line that restates the problem, concludes it, or is one of a full set of cases."""
        if numbers == self.whole or self._concludes(statement, numbers):
            self._restate(statement, numbers)
            return True
        for whole, needed in self.before_slips:
            if numbers in (whole, needed) and not is_within(numbers, self.whole):
                self.needed = needed
                self._restate(statement, numbers)
                return True
        for cases in [self.cases] if self.cases.each else self._ways_to_split():
            own = cases.view(numbers)
            if self._is_a_part(cases, numbers) and (
                own in (each.numbers for each in cases.each) or self._completes(cases, own)
            ):
                self._add_case(cases, statement, numbers)
                return True
        return False

    def _ways_to_split(self) -> list[Cases]:
        return [Cases()] if self.is_an_equation else [Cases(), Cases(are_all_needed=True)]

    def _concludes(self, statement: Statement, numbers: Intervals) -> bool:
        """It keeps all that is needed, and drops what was gained."""
        if not (is_within(self.needed, numbers) and is_within(numbers, self.whole)):
            return False
        if not (is_finite(self.whole) and numbers):
            return numbers == self.needed
        # Of x = 4 and x = -1 on two lines, neither rejects the other. But x = 4 once more does.
        solved = [case.numbers for case in self.cases.each if is_solved(case.latest.tree, self.variable)]
        return is_solved(statement.tree, self.variable) and is_within(numbers, union(*solved))

    def _restate(self, statement: Statement, numbers: Intervals) -> None:
        self.stated, self.whole, self.cases = statement, numbers, Cases()

    def _is_a_part(self, cases: Cases, numbers: Intervals) -> bool:
        if self.is_an_equation:
            return are_pieces(numbers, self.whole) or (
                not is_finite(self.whole)
                and bool(numbers)
                and numbers != self.whole
                and is_within(numbers, self.whole)
            )
        whole = cases.view(self.needed if cases.are_all_needed else self.whole)
        return numbers not in (self.whole, self.needed, REALS, ()) and is_within(cases.view(numbers), whole)

    def _later_parts(self, cases: Cases) -> list[Intervals]:
        return [cases.view(each) for each in map(self._numbers, self.later) if self._is_a_part(cases, each)]

    def _completes(self, cases: Cases, own: Intervals) -> bool:
        kept = (case.numbers for case in (cases.apart_from(own) if own else cases.each))
        return is_within(cases.view(self.needed), union(own, *kept, *self._later_parts(cases)))

    def _add_case(self, cases: Cases, statement: Statement, numbers: Intervals) -> None:
        self.cases = cases
        cases.add(statement, cases.view(numbers), self.stated, cases.view(self.whole))

    def _splits(self, statement: Statement, numbers: Intervals) -> bool:
        """Takes one case of several, although the others may never come."""
        for cases in [self.cases] if self.cases.each else self._ways_to_split():
            if are_pieces(cases.view(numbers), cases.view(self.whole)):
                self._add_case(cases, statement, numbers)
                return True
        return False

    def _is_an_aside(self, statement: Statement, numbers: Intervals) -> bool:
        """A restriction, the critical values of an inequality, or a case that comes to nothing."""
        tree = statement.tree
        if not numbers:
            return self._is_an_empty_case(statement)
        if tree == EVERYTHING or self._is_arithmetic(statement):
            return False
        if not self.is_an_equation and all(each.function == "==" for each in comparisons_in(tree)):
            return self._takes_critical_values(statement, numbers)
        if self.is_an_equation and not uses(tree, "=="):
            is_harmless = is_within(self.needed, numbers)
            if self._has_a_solved_line and (is_harmless or is_finite(complement(numbers))):
                self._reject(statement, complement(numbers))
            return (
                is_harmless
                or bool(self.later)
                or (self._has_a_solved_line and is_finite(complement(numbers)))
            )
        if (
            self.is_an_equation
            or numbers == REALS
            or not is_within(self.sets.domain(self.sets.start), numbers)
        ):
            return False
        if self._has_a_solved_line:
            self._reject(statement, complement(numbers))
        return True

    def _is_an_empty_case(self, statement: Statement) -> bool:
        last = self.earlier[-1]
        sources = [last] if statement.tree == NOTHING else self.earlier
        may_be_empty = any(self.explainer.has_an_empty_case(each.tree) for each in sources)
        if statement.tree == NOTHING:
            is_faulty = any(each.statement is last for each in self.trail.faults)
            may_be_empty = (may_be_empty and bool(self.later)) or (not self._numbers(last) and not is_faulty)
        elif uses(statement.tree, "and") and not self.is_an_equation:
            may_be_empty = True
        is_covered = self._completes(self.cases, ()) or self.needed in map(self._numbers, self.later)
        was_given = not self.cases.each and self.stated.line and is_solved(self.stated.tree, self.variable)
        return may_be_empty and bool(is_covered or was_given)

    def _takes_critical_values(self, statement: Statement, numbers: Intervals) -> bool:
        if are_pieces(numbers, self.whole) and not self.later:
            return False
        boundary = union(
            self.sets.boundary(self.stated.tree), self.sets.boundary(self.sets.start), self.own_boundary
        )
        if is_within(numbers := self._numbers(statement), boundary):
            self.sets.credit(statement)
            return True
        if not self.later:
            return False
        equations = [each for each in self.earlier if uses(each.tree, "==")]
        before = equations[-1] if equations else self.stated
        self.trail.add_fault(self.explainer.slip(statement, before, numbers, boundary))
        self.trail.stages.append(Stage(statement, self.trail.stages[-1].tree))
        self.own_boundary = union(boundary, self.sets.note(numbers))
        return True

    def _gain(self, statement: Statement, numbers: Intervals) -> None:
        """Notes the numbers that an honest step adds, which must be rejected by the end."""
        if not (extra := difference(numbers, self.whole)) or self.cases.are_all_needed:
            return
        sources = [(case.latest, intersection(case.numbers, self.needed)) for case in self.cases.each]
        for before, kept in [*reversed(sources), (self.stated, self.needed)]:
            if self._may_gain(
                statement, before, extra, keeps_all=is_within(kept, numbers), keeps_some=bool(kept)
            ):
                self.gains.append((statement, before, self.sets.note(extra)))
                self.whole = union(self.whole, extra)
                return

    def _may_gain(
        self, statement: Statement, before: Statement, extra: Intervals, keeps_all: bool, keeps_some: bool
    ) -> bool:
        if is_solved(before.tree, self.variable) and is_solved(statement.tree, self.variable):
            return False
        if not keeps_all:
            return (
                self.is_an_equation
                and uses(before.tree, "abs")
                and is_within(extra, self.sets.with_other_signs(before.tree))
            )
        if (
            keeps_some
            and is_finite(extra)
            and self.is_an_equation
            and not is_solved(statement.tree, self.variable)
        ):
            return True
        allowed = union(complement(self.sets.domain(before.tree)), self.sets.with_other_signs(before.tree))
        return is_within(extra, allowed)

    def _reject(self, statement: Statement, numbers: Intervals) -> None:
        if (
            not is_finite(self.whole)
            and is_finite(numbers)
            and statement.role is Role.REJECTION
            and not self._has_a_solved_line
        ):
            return
        if lost := intersection(self.needed, numbers):
            self.trail.add_fault(self.explainer.wrong_rejection(statement, self._current[-1], lost))
            self.trail.stages.append(Stage(statement, self.trail.stages[-1].tree))
            self.needed = difference(self.needed, numbers)
        self.rejected = union(self.rejected, numbers)

    def _slip(self, statement: Statement, numbers: Intervals) -> None:
        self.before_slips.append((self.whole, self.needed))
        if self.own_boundary and finite_places(numbers) <= finite_places(self.own_boundary):
            self.own_boundary = ()
        elif self._slips_in_a_case(statement, numbers):
            return
        else:
            before = self._current[-1]
            if self.is_an_equation and self.needed and is_finite(numbers) and is_within(self.needed, numbers):
                self.trail.add_fault(self.explainer.gain(statement, before, difference(numbers, self.whole)))
                self._restate(statement, numbers)
                return
            self.trail.add_fault(self.explainer.slip(statement, before, numbers, self.whole))
        self._restate(statement, numbers)
        self.needed, self.gains = self._still_needed(numbers), []

    def _still_needed(self, numbers: Intervals) -> Intervals:
        """A student who checks in the question is right to reject what an earlier slip led to."""
        asks_for_a_check = self.is_an_equation and self.sets.corners(self.sets.start)
        return intersection(numbers, self.sets.answer) if asks_for_a_check else numbers

    def _slips_in_a_case(self, statement: Statement, numbers: Intervals) -> bool:
        if (len(comparisons_in(statement.tree)) > 1 and not self.cases.each) or not finite_places(numbers):
            return False
        for cases in [self.cases] if self.cases.each else self._ways_to_split():
            own, later = cases.view(numbers), self._later_parts(cases)
            left_off = [
                each
                for each in cases.each
                if not is_an_answer(each.latest.tree, self.variable) and each.numbers not in later
            ]
            missing = pieces_of(difference(cases.view(self.whole), union(cases.covered, *later)))
            if len(own) >= len(cases.view(self.whole)) or not (left_off or missing):
                continue
            old = nearest_pieces([each.numbers for each in left_off] or missing, own)
            before = next((each.latest for each in left_off if is_within(each.numbers, old)), self.stated)
            fault = self.explainer.slip(statement, before, numbers, cases.view(old))
            is_a_sign_slip = {*map(abs, finite_places(old))} == {*map(abs, finite_places(own))}
            fault.is_a_slip = fault.is_a_slip or is_a_sign_slip or bool(cases.each or later)
            self.trail.add_fault(fault)
            self.whole = cases.view(union(difference(cases.view(self.whole), old), own))
            self.needed = cases.view(union(difference(cases.view(self.needed), old), self._still_needed(own)))
            cases.each = [each for each in cases.each if not is_within(each.numbers, old)]
            self._add_case(cases, statement, numbers)
            return True
        return False

    def _finish(self) -> None:
        cases, trail = self.cases, self.trail
        if cases.each and not cases.are_all_needed:
            self._drop_unneeded_cases()
        numbers = difference(cases.view(cases.covered) if cases.each else self.whole, self.rejected)
        if missing := difference(cases.view(self.needed), cases.view(numbers)) if cases.each else ():
            case = min(
                (each for each in cases.each if intersection(each.source_numbers, missing)),
                key=lambda each: len(each.source_numbers),
                default=cases.each[0],
            )
            explain = self.explainer.gain if cases.are_all_needed else self.explainer.loss
            trail.add_fault(explain(case.first, case.source, missing))
        trail.is_finished = all(map(self._is_final, self._current))
        if not trail.is_finished:
            return
        for statement, before, extra in self.gains:
            if kept := intersection(extra, difference(numbers, self.needed)):
                trail.add_fault(self.explainer.gain(statement, before, kept))
        if not trail.faults and numbers != self.sets.answer:
            trail.add_fault(
                self.explainer.slip(self._current[-1], self.earlier[0], numbers, self.sets.answer)
            )
        trail.is_rough = not finite_places(numbers) <= self.sets.given | finite_places(self.rejected)
        trail.outcome = as_condition(numbers, self.variable)

    def _drop_unneeded_cases(self) -> None:
        """A case that could only give an extraneous value need not be finished."""
        kept = [
            each
            for each in self.cases.each
            if self._is_final(each.latest) or intersection(each.numbers, self.needed)
        ]
        self.cases.each = kept or self.cases.each

    def _is_final(self, statement: Statement) -> bool:
        if (numbers := self._numbers(statement)) and is_finite(numbers) and is_within(numbers, self.rejected):
            return True
        if not statement.line or not is_an_answer(statement.tree, self.variable):
            return False
        # x > 1 and x > 3 has yet to be put together.
        ends = [each for each in numbers if each not in REALS]
        return (
            self.is_an_equation or bool(self.cases.each) or len(comparisons_in(statement.tree)) <= len(ends)
        )
