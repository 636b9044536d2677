"""The wrong workings that are tried at a part: each has one edit, to one of the steps that lead to it."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from workings.autograder.diagnosis import edits
from workings.autograder.diagnosis.edits import Edit, Sort
from workings.autograder.diagnosis.float_program import Floats, Program, as_floats, is_numeric
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Slip
from workings.solutions.formulas.trees import ONE, call, number
from workings.solutions.graph import Graph
from workings.solutions.language.expression import Call, ExpressionError, Name, Node, names_in, parse, walk
from workings.solutions.language.library import resolve

# The search is bounded by these counts: the steps that are edited, the edits to each that are listed, the
# candidates that are kept, and the nodes that are visited to build them.
MAX_STEPS, MAX_EDITS, MAX_CANDIDATES, MAX_NODES = 8, 3000, 800, 100_000


class Candidate(NamedTuple):
    step: str
    edit: Edit
    slot: int


class Candidates:
    """It depends on no student's numbers, so a class shares one."""

    def __init__(self, graph: Graph, part: str, trees: Mapping[str, Node], sorts: Mapping[str, Sort]) -> None:
        """`trees` are the formulas that may be edited, in order, with the part's own last."""
        self.graph, self.part, self.trees, self._sorts = graph, part, trees, sorts
        self.program = Program()
        self._resolved = {name: self._in_full(name, tree) for name, tree in trees.items()}
        self._sizes = {name: sum(1 for _ in walk(tree)) for name, tree in self._resolved.items()}
        self._slots: dict[str, int] = {}
        for name, tree in self._resolved.items():
            self._slots[name] = self.program.add(tree, self._slots)
        # The slot of the working with no slip in it, and the names and numbers that it reads.
        self.right = self._slots[part]
        self.operands = dict(self.program.leaves)
        self.listed = list(islice(self._candidates(), MAX_CANDIDATES))

    def _in_full(self, step: str, tree: Node) -> Node:
        return resolve(call("set", tree) if is_set(self.graph, step) else tree)

    def _candidates(self) -> Iterator[Candidate]:
        # Where two steps could hold the same slip, the later one is taken.
        listed = [
            (step, edit)
            for step in list(self.trees)[::-1]
            for edit in islice(self._edits_to(step), MAX_EDITS)
        ]
        seen, nodes = {self.right}, 0
        for step, edit in edits.likeliest_first(listed):
            try:
                slots = {**self._slots, step: self.program.add(self._in_full(step, edit.tree), self._slots)}
            except ExpressionError:
                continue
            for later in self._after[step]:
                slots[later] = self.program.add(self._resolved[later], slots)
            if (slot := slots[self.part]) not in seen:
                seen.add(slot)
                yield Candidate(step, edit, slot)
            nodes += sum(self._sizes[each] for each in (step, *self._after[step]))
            if nodes > MAX_NODES:
                return

    @cached_property
    def _after(self) -> dict[str, list[str]]:
        """The steps that each one leads to."""
        after: dict[str, list[str]] = {}
        for name, tree in self.trees.items():
            used = names_in(tree)
            for earlier, reached in after.items():
                reached += [name] if not used.isdisjoint([earlier, *reached]) else []
            after[name] = []
        return after

    def _edits_to(self, step: str) -> Iterator[Edit]:
        tree, order = self.trees[step], list(self.graph.steps)
        later = order[order.index(step) :]
        used = names_in(tree)
        names = sorted((each for each in self._sorts if each not in later), key=lambda each: each not in used)
        known: dict[Node, Sort] = {Name(each): self._sorts[each] for each in names}
        for edit in edits.operation_edits(tree):
            # Where what is left out cannot be named, it says more to name the step that was reached.
            is_earlier_step = isinstance(edit.tree, Name) and edit.tree.name in self.graph.calculations
            if not (is_earlier_step and step == self.part and Call in map(type, edit.about)):
                yield edit
        if step == self.part:
            yield from self._other_results(tree)
        if self._sorts.get(step) is Sort.SHARE:
            yield Edit("complement", call("-", ONE, tree))
        for path, node in edits.places(tree):
            if isinstance(node, Name) and node.name in self.graph.calculations:
                for places in range(4) if self._sorts.get(node.name) is not Sort.WHOLE else ():
                    rounded = edits.replaced(tree, path, call("round", node, number(places)))
                    yield Edit("rounded_early", rounded, path=path)
        yield from edits.operand_edits(tree, known)
        yield from edits.additions(tree, known)

    def _other_results(self, tree: Node) -> Iterator[Edit]:
        for step in self.graph.calculations:
            if step in self.graph.behind.get(self.part, self.trees) and step != self.part:
                yield Edit("stopped_early", Name(step), (Name(step),))
            elif step != self.part and step in self.graph.asked:
                yield Edit("another_part", Name(step))
        for path, node in edits.places(resolve(tree)):
            if len(path) > 1 and isinstance(node, Call):
                yield Edit("gave_a_piece", node, path=path)

    def slip(self, candidate: Candidate) -> Slip:
        return Slip(candidate.step, edits.as_source(candidate.edit.tree), candidate.edit.kind)


def is_set(graph: Graph, step: str) -> bool:
    return graph.steps[step].in_source_form(source := graph.sources[step]) == f"set({source})"


def formula_of(graph: Graph, step: str) -> Node:
    """The step's formula as its author typed it."""
    tree = parse(graph.sources[step])
    return tree.arguments[0] if isinstance(tree, Call) and is_set(graph, step) else tree


@lru_cache(maxsize=1024)
def _unseen_steps(graph: Graph, part: str, answered: frozenset[str], right: frozenset[str]) -> list[str]:
    """The calculations behind a part where a slip would not have shown in an earlier answer."""
    confirmed = {each for name in right for each in graph.behind[name]}
    needed, found = set(graph.needs[part]), []
    for name in reversed(graph.calculations):
        if name in needed and name not in answered and name not in confirmed:
            needed |= graph.needs[name]
            found.append(name)
    return found[: MAX_STEPS - 1][::-1]


@lru_cache(maxsize=256)
def _candidates_for(
    graph: Graph, part: str, tree: Node | None, steps: tuple[str, ...], sorts: tuple[tuple[str, Sort], ...]
) -> Candidates:
    trees = {each: formula_of(graph, each) for each in steps}
    return Candidates(graph, part, trees | {part: tree or formula_of(graph, part)}, dict(sorts))


def _sort_of(value: Floats) -> Sort:
    return edits.sort_of_number(value) if not value.ndim else Sort.LIST if value.ndim == 1 else Sort.MATRIX


def student_values(part: str, work: StudentWork) -> dict[str, Floats]:
    """What the student had to hand: their own earlier values, and the key's from this part on."""
    key, order = work.key, list(work.key.graph.steps)
    values = key.values | {
        each: work.values[each] for each in order[: order.index(part)] if each in work.values
    }
    return {name: as_floats(value) for name, value in values.items()}


def candidates_at(
    part: str,
    work: StudentWork,
    values: Mapping[str, Floats],
    tree: Node | None = None,
    letters: tuple[str, ...] = (),
) -> Candidates:
    """`tree` stands in for the part's own formula."""
    graph, order = work.key.graph, list(work.key.graph.steps)
    earlier = frozenset(order[: order.index(part)])
    steps = _unseen_steps(graph, part, earlier.intersection(work.written), earlier & work.got_right)
    # No edit reads a later step. Leaving those out lets more students share one list of candidates.
    later = order[order.index(part) + 1 :]
    sorts = {
        name: _sort_of(value)
        for name, value in values.items()
        if name not in later and is_numeric(value) and np.size(value)
    }
    sorts |= dict.fromkeys(letters, Sort.LETTER)
    return _candidates_for(graph, part, tree, tuple(steps), tuple(sorts.items()))
