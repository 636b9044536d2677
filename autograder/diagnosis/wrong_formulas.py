"""Diagnoses a wrong formula, by its values at a few points."""

from functools import lru_cache

import numpy as np

from workings.autograder.diagnosis.candidates import candidates_at, student_values
from workings.autograder.diagnosis.chance import MAX_CHANCE, bits_of_tree
from workings.autograder.diagnosis.edits import ADDED_KINDS
from workings.autograder.diagnosis.expression_pieces import members
from workings.autograder.diagnosis.float_program import NO_VALUE, Floats, is_numeric, values_of
from workings.autograder.diagnosis.shown_working import ShownWorking, is_too_long
from workings.autograder.diagnosis.slip_kinds import KINDS
from workings.autograder.diagnosis.wording import OPENING, Words, quoted
from workings.autograder.kinds.formula.part import FormulaPart
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import MOST_SLIPS, Diagnosis, Findings
from workings.solutions.formulas.binding import BoundFormula, presentable
from workings.solutions.formulas.derivatives import derivative
from workings.solutions.formulas.trees import Letter, rounded_in
from workings.solutions.graph import Graph
from workings.solutions.language.expression import Call, Name, Node, names_in, parse, substitute
from workings.solutions.language.library import resolve
from workings.solutions.language.quantity import Undefined
from workings.solutions.language.tidy_formula import tidy

# Shares of a letter's span, with no simple relation between them.
_POINTS = np.array([0.1372, 0.8619, 0.3947, 0.6283, 0.2591, 0.7418, 0.5077])
_DEFAULT_SPAN = (0.2, 2.3)
_FEWEST_POINTS, _HIGHEST_POWER = 4, 6
_EXACT, _ROUNDED = 1e-9, 1e-3


def _sample_points(letters: tuple[Letter, ...]) -> dict[str, Floats]:
    points = {}
    for position, letter in enumerate(letters):
        low, high = map(float, letter.span or ((2, 12) if letter.is_whole else _DEFAULT_SPAN))
        spread = low + (high - low) * np.roll(_POINTS, 2 * position) ** (1 + position / 7)
        points[letter.name] = np.round(spread) if letter.is_whole else spread
    return points


@lru_cache(maxsize=256)
def _written_out(graph: Graph, part: str, own: tuple[tuple[str, Node], ...]) -> Node:
    """The step's formula with earlier ones written in and derivatives taken, and the givens still as names.

    `own` holds the student's formulas, where they are not the key's.
    """

    def letters_of(step: str) -> list[str]:
        return list(map(str, getattr(graph.steps.get(step), "variables", ())))

    def letters_in(node: Node) -> list[str]:
        if isinstance(node, Call) and node.function == "derivative":
            return letters_in(node.arguments[0]) or letters_of(part)
        return letters_of(node.name) if isinstance(node, Name) and node.name != part else []

    def written(node: Node) -> Node:
        match node:
            case Name(name) if letters_in(node):
                return dict(own).get(name) or written(parse(graph.sources[name]))
            case Call("derivative", [inside, *named]):
                letter = named[0].name if named and isinstance(named[0], Name) else letters_in(node)[0]
                return checked(tidy(derivative(resolve(written(inside)), letter)))
            case Call("at", [inside, place]) if letters := letters_in(inside):
                places = place.arguments if isinstance(place, Call) and place.function == "[]" else (place,)
                return checked(
                    substitute(written(inside), dict(zip(letters, map(written, places), strict=False)))
                )
            case Call(function, arguments):
                return checked(Call(function, tuple(map(written, arguments))))
        return node

    def checked(tree: Node) -> Node:
        if is_too_long(tree):
            raise Undefined("it is too long to search")
        return tree

    return written(parse(graph.sources[part]))


class Search:
    def __init__(self, typed: Node, part: FormulaPart, work: StudentWork) -> None:
        self._tree, self._part, self._work = typed, part, work
        self._values = student_values(part.name, work)
        self._points = _sample_points(part.letters_and_spans)
        self._words = Words(part.key, part.name, (), part.variables)
        earlier = {name: value for name, value in self._values.items() if name != part.name}
        self._own = tuple(
            (name, value.tree)
            for name, value in earlier.items()
            if isinstance(value, BoundFormula) and value != part.key.values[name]
        )
        self._right_tree = presentable(part.bound(part.key.values | work.values))
        self._slack = _ROUNDED if rounded_in(part.bound(part.key.values)) else _EXACT
        [self._typed, self._right] = map(self._row, values_of([typed, self._right_tree], self._points))
        self._valued = np.isfinite(self._typed) & np.isfinite(self._right)

    def _row(self, value: Floats) -> Floats:
        is_row = is_numeric(value) and value.shape in ((), _POINTS.shape)
        return np.broadcast_to(value if is_row else NO_VALUE, _POINTS.shape)

    def _is_constant(self, row: Floats, size: Floats) -> bool:
        """It varies by no more than the error in numbers of this size."""
        return bool(np.ptp(row[self._valued]) <= self._slack * np.abs(size[self._valued]).max())

    def _are_alike(self, one: Floats, other: Floats) -> bool:
        if self._part.step.up_to:
            return self._is_constant(one - other, other)
        return bool((np.abs(one - other) <= self._slack * np.abs(other))[self._valued].all())

    def findings(self) -> Findings:
        if self._valued.sum() < _FEWEST_POINTS or self._are_alike(self._typed, self._right):
            return Findings()
        part, values = self._part, self._values | self._points
        tree = _written_out(part.key.graph, part.name, self._own)
        candidates = candidates_at(part.name, self._work, self._values, tree, part.variables)
        worked = candidates.program.run(candidates.program.inputs(values))
        rows = {rank: self._row(worked[each.slot]) for rank, each in enumerate(candidates.listed, start=1)}
        alike = [rank for rank, row in rows.items() if self._are_alike(row, self._typed)]
        alike.sort(key=lambda rank: candidates.listed[rank - 1].edit.kind in ADDED_KINDS)
        # For an antiderivative, one that fits without the help of the constant is the likelier.
        alike.sort(key=lambda rank: not np.allclose(rows[rank], self._typed, self._slack, equal_nan=True))
        fitting = [(rank, candidates.listed[rank - 1]) for rank in alike]
        fitting = [each for each in fitting if each[1].edit.kind != "another_part"][:MOST_SLIPS]
        # A slip on top of the student's own formula is no formula that a class can share.
        slips = () if self._own else tuple(candidates.slip(each) for _, each in fitting)
        for rank, (step, edit, _) in fitting:
            if KINDS[edit.kind].is_told and rank * 2 ** -bits_of_tree(self._tree) <= MAX_CHANCE:
                return Findings(
                    Diagnosis(step, f"{OPENING} {self._words.clause(edit.kind, step, edit.about)}."), slips
                )
        says = self._from_its_pieces() if names_in(self._tree) & self._points.keys() else ""
        return Findings(Diagnosis(part.name, says) if says else None, slips)

    def _from_its_pieces(self) -> str:
        if is_too_long(self._tree) or is_too_long(self._right_tree):
            return ""
        shown = ShownWorking(self._tree, self._right_tree, self._points, self._words, self._slack)
        return self._by_term() or shown.repair() or shown.right_pieces()

    def _by_term(self) -> str:
        """Finds one wrong coefficient, whatever form the author's own formula has."""
        missing, terms = self._right - self._typed, [each.tree for each in members(self._tree, "+")]
        if self._is_constant(self._typed, self._typed) or bits_of_tree(self._tree) < -np.log2(MAX_CHANCE):
            return ""
        if self._is_constant(ratio := self._right / self._typed, ratio):
            return "This looks right but for a constant factor. Check the numbers that multiply or divide it."
        if self._is_constant(missing, self._right):
            return "The terms that have a letter in them look right. Check the constant term."
        for term, value in zip(terms, map(self._row, values_of(terms, self._points)), strict=True):
            if len(terms) > 1 and self._is_constant(ratio := missing / value, ratio):
                return f"The other terms look right, so check the size and the sign of {quoted(term)}."
        powers = (each**power for each in self._points.values() for power in range(1, _HIGHEST_POWER + 1))
        if len(terms) > 1 and any(self._is_constant(missing / each, missing / each) for each in powers):
            return "The terms that you have look right, but one seems to be missing."
        return ""


def diagnose(typed: Node, part: FormulaPart, work: StudentWork) -> Findings:
    with np.errstate(all="ignore"):
        return Search(typed, part, work).findings()
