"""Follows the working for an equation or an inequality, by the numbers for which each line holds.

A line follows if it has the solutions of the line before, or is one of its cases. It may gain solutions in
the ways that squaring and clearing denominators do, and is at fault only if they are never rejected. After a
slip, the working is followed from the student's own line.
"""

from collections.abc import Sequence
from dataclasses import replace

from workings.autograder.kinds.working.following.asides import is_a_check, takes_an_aside
from workings.autograder.kinds.working.following.cases import Cases, are_pieces, nearest_pieces
from workings.autograder.kinds.working.following.final_lines import is_an_answer
from workings.autograder.kinds.working.following.findings import MAX_FAULTS, Findings, Stage
from workings.autograder.kinds.working.following.solution_sets import SolutionSets, finite_places
from workings.autograder.kinds.working.following.state import State
from workings.autograder.kinds.working.following.suppositions import with_suppositions
from workings.autograder.reading.lines.statements import Role, Statement
from workings.solutions.formulas.conditions import comparisons_in, is_solved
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
from workings.solutions.language.expression import Node


def follow_solving(start: Node, statements: Sequence[Statement], variable: str, decimals: int) -> Findings:
    """Raises Undecided."""
    return _Follower(SolutionSets(start, variable, decimals)).follow(statements)


class _Follower(State):
    def follow(self, statements: Sequence[Statement]) -> Findings:
        statements = [replace(each, tree=self.sets.settled(each.tree)) for each in statements]
        statements = list(with_suppositions(statements, self.sets))
        for position, statement in enumerate(statements):
            if len(self.findings.faults) >= MAX_FAULTS:
                return self.findings
            self.later = [
                each
                for each in statements[position + 1 :]
                if each.role is Role.CLAIM and not self.is_arithmetic(each)
            ]
            self._take(statement)
            self.earlier.append(statement)
        self._finish()
        return self.findings

    def _take(self, statement: Statement) -> None:
        numbers = self.numbers_of(statement)
        if statement.role is Role.REJECTION:
            self.reject(statement, numbers)
            return
        if is_a_check(self, statement, numbers):
            return
        if not self._follows(statement, numbers):
            if takes_an_aside(self, statement, numbers):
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
        self.findings.stages.append(Stage(statement, joined(word, [each.tree for each in self.current])))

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
            if self.is_a_part(cases, numbers) and (
                own in (each.numbers for each in cases.each) or self.completes(cases, own)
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
        if numbers == self.needed and not self.later and is_solved(self.stated.tree, self.variable):
            return True
        # Of x = 4 and x = -1 on two lines, neither rejects the other. But x = 4 once more does.
        solved = [case.numbers for case in self.cases.each if is_solved(case.latest.tree, self.variable)]
        return is_solved(statement.tree, self.variable) and is_within(numbers, union(*solved))

    def _restate(self, statement: Statement, numbers: Intervals) -> None:
        self.stated, self.whole, self.cases = statement, numbers, Cases()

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

    def _slip(self, statement: Statement, numbers: Intervals) -> None:
        self.before_slips.append((self.whole, self.needed))
        if self.own_boundary and finite_places(numbers) <= finite_places(self.own_boundary):
            self.own_boundary = ()
        elif self._slips_in_a_case(statement, numbers):
            return
        else:
            before = self.current[-1]
            if self.is_an_equation and self.needed and is_finite(numbers) and is_within(self.needed, numbers):
                self.findings.add_fault(
                    self.explainer.gain(statement, before, difference(numbers, self.whole))
                )
                self._restate(statement, numbers)
                return
            self.findings.add_fault(self.explainer.slip(statement, before, numbers, self.whole))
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
            own, later = cases.view(numbers), self.later_parts(cases)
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
            self.findings.add_fault(fault)
            self.whole = cases.view(union(difference(cases.view(self.whole), old), own))
            self.needed = cases.view(union(difference(cases.view(self.needed), old), self._still_needed(own)))
            cases.each = [each for each in cases.each if not is_within(each.numbers, old)]
            self._add_case(cases, statement, numbers)
            return True
        return False

    def _finish(self) -> None:
        cases, findings = self.cases, self.findings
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
            findings.add_fault(explain(case.first, case.source, missing))
        findings.is_finished = all(map(self._is_final, self.current))
        if not findings.is_finished:
            return
        # A student who has kept the wrong one of two values has made one slip.
        for statement, before, extra in () if missing else self.gains:
            if kept := intersection(extra, difference(numbers, self.needed)):
                findings.add_fault(self.explainer.gain(statement, before, kept))
        if not findings.faults and numbers != self.sets.answer:
            findings.add_fault(
                self.explainer.slip(self.current[-1], self.earlier[0], numbers, self.sets.answer)
            )
        findings.is_rough = not finite_places(numbers) <= self.sets.given | finite_places(self.rejected)
        findings.outcome = as_condition(numbers, self.variable)

    def _drop_unneeded_cases(self) -> None:
        """A case that could only give an extraneous value need not be finished."""
        kept = [
            each
            for each in self.cases.each
            if self._is_final(each.latest) or intersection(each.numbers, self.needed)
        ]
        self.cases.each = kept or self.cases.each

    def _is_final(self, statement: Statement) -> bool:
        if (
            (numbers := self.numbers_of(statement))
            and is_finite(numbers)
            and is_within(numbers, self.rejected)
        ):
            return True
        if not statement.line or not is_an_answer(statement.tree, self.variable):
            return False
        # x > 1 and x > 3 has yet to be put together.
        ends = [each for each in numbers if each not in REALS]
        return (
            self.is_an_equation or bool(self.cases.each) or len(comparisons_in(statement.tree)) <= len(ends)
        )
