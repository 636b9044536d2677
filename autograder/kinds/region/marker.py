"""Reads and judges a region, such as an inequality or a union of intervals."""

import re

from workings.autograder.kinds.algebraic.marker import AlgebraicMarker, not_right
from workings.autograder.kinds.judgements import slip
from workings.autograder.kinds.region.part import RegionPart
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.notation.conditions import read_region
from workings.autograder.reading.typed_text import Typed, as_one_text
from workings.solutions.formulas.conditions import is_solved
from workings.solutions.formulas.intervals import Intervals, complement, have_same_ends
from workings.solutions.language.expression import Call, Node

_INEQUALITY = re.compile(r"[<>≤≥≠=]|\\[lg][et](?!ft)")


class RegionMarker(AlgebraicMarker[RegionPart]):
    def read(self, typed: Typed, part: RegionPart) -> Node:
        if isinstance(typed, list) and len(typed) != 1:
            raise Unreadable("A list does not say which ends are included. Put the interval in quotes.")
        [variable] = part.variables
        condition = read_region(text := as_one_text(typed), variable)
        if part.wanted != "any" and not is_solved(condition, variable):
            raise Unreadable(f"Solve it, so that {variable} stands alone, as in {variable} > 2.")
        if part.wanted == ("intervals" if _INEQUALITY.search(text) else "inequalities"):
            raise Unreadable(f"Write it as {part.wanted}.")
        return condition

    def fits(self, reading: Node, expected: Intervals, part: RegionPart) -> bool:
        return part.alike(part.solve(reading), expected)

    def otherwise(self, reading: Node, part: RegionPart, work: StudentWork) -> Judgement:
        theirs, places = part.solve(reading), part.key.decimals
        for expected_answer in self.expectations(part, work):
            if have_same_ends(theirs, expected_answer, places):
                return slip(
                    "wrong_ends", "The ends are in the right places. Check which of them are included."
                )
            if (
                len(expected_answer) > 1
                and theirs
                and have_same_ends(theirs, complement(expected_answer), places)
            ):
                return slip("wrong_side", "These are the numbers on the other side. Test one of them.")
        if not theirs and isinstance(reading, Call):
            return not_right("No number meets all that you wrote. Two separate pieces are joined by “or”.")
        return not_right()


MARKER = RegionMarker()
