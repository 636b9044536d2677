"""Draws certified variants.

A draw depends only on its source and the problem. All the problems that share a block are drawn together,
so the choice of problems on a sheet changes nobody's numbers.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Self, TypeVar

from workings.errors import DefinitionError, WorkingsError
from workings.generators.certify import ACCEPTED, COARSE, Rejected, View, cancels, certify, check_margins
from workings.generators.dice import Dice
from workings.generators.givens import draw_givens, has_book_values
from workings.solutions.caching import cached_on_first
from workings.solutions.definition.catalog import Problem, ProblemSet
from workings.solutions.definition.fields import Datum
from workings.solutions.definition.files import DATA_SEED
from workings.solutions.definition.givens import Drawn
from workings.solutions.formulas.terms import TooLarge
from workings.solutions.graph import Graph, graph_of
from workings.solutions.key import Key, UndefinedStep
from workings.solutions.key_cache import key_for
from workings.solutions.language.evaluate import Values
from workings.solutions.language.quantity import Miswritten
from workings.solutions.language.rounding import DEFAULT_DECIMALS
from workings.solutions.variant import Variant, values_of

MAX_DRAWS = 1000
# How often one problem redraws its own givens before its whole group starts again.
MAX_DRAWS_IN_GROUP = 20
_UNCERTIFIED_ROUNDS = 40
# If more than this many draws fail only by their accepted ranges, the first of them is used.
_MAX_NEAR_DRAWS = 10
_MAX_DRAWS_WITH_PYTHON = 5
# A mistake that cancels out in this many draws is taken to do so in all.
_TRIAL_DRAWS = 100
# If none of this many trial draws passes by its coarse ranges, certification uses the accepted ones.
_TRIALS_OF_A_VIEW = 12

Result = TypeVar("Result")


@dataclass
class Drawer:
    """Draws the variants of one student, one seed, or the book."""

    source: tuple[str | int, ...]
    decimals: int = DEFAULT_DECIMALS
    is_book: bool = False
    # The seed of the data files, in place of the one that `source` gives.
    data_seed: int | None = None
    # For each problem, how often each rule turned a draw down.
    rejections: dict[Problem, Counter[str]] = field(default_factory=dict)
    _keys: dict[Problem, Key] = field(default_factory=dict)

    @classmethod
    def for_seed(cls, seed: int, decimals: int = DEFAULT_DECIMALS) -> Self:
        return cls(("seed", seed), decimals)

    @classmethod
    def for_book(cls) -> Self:
        return cls(("book",), is_book=True)

    def key(self, problem: Problem) -> Key:
        if problem not in self._keys:
            graph = graph_of(problem)
            try:
                if graph.block:
                    group = self._drawn_with(graph)
                    self._keys |= _retry(partial(self._draw_group, group), MAX_DRAWS)
                else:
                    self._keys[problem] = self._draw_one(graph, {}, 0, MAX_DRAWS, _view(graph, self.decimals))
            except Rejected as rejected:
                message = f"found no fair variant of {problem.id}: {rejected.rule}. {rejected.cure}"
                raise DefinitionError(rejected.where, message) from None
        return self._keys[problem]

    def keys(self, problems: Iterable[Problem]) -> list[Key]:
        return [self.key(problem) for problem in problems]

    def uncertified(self, problem: Problem) -> Iterator[Key]:
        """The draws in order, without certifying them. Any release's rules would have picked one of these."""
        graph = graph_of(problem)
        for round_number in range(_UNCERTIFIED_ROUNDS if graph.block else 1):
            with suppress(Rejected):
                shared = self._draw_shared(graph, round_number) if graph.block else {}
                sample = self._sampler(graph, shared, round_number)
                for _ in range(_draws_in_group(graph) if graph.block else MAX_DRAWS):
                    with suppress(Rejected, UndefinedStep):
                        yield sample()

    def first_draw(self, problem: Problem) -> Key:
        """One try, which is not certified. It may raise Rejected or UndefinedStep."""
        graph = graph_of(problem)
        return self._sampler(graph, self._draw_shared(graph, 0) if graph.block else {}, 0)()

    def _drawn_with(self, graph: Graph) -> list[Graph]:
        return _group(graph, self.decimals)

    def _givens(self, drawn: Drawn, prefix: str, dice: Dice, outer: Values) -> dict[str, Datum]:
        """`prefix` is what the problem puts before the names of these givens."""
        return draw_givens(drawn, dice, outer, self.is_book)

    def _draw_shared(self, graph: Graph, round_number: int) -> dict[str, Datum]:
        assert graph.block is not None
        dice = Dice(*self.source, "shared", graph.problem.set.name, graph.definition.uses or "", round_number)
        return self._givens(graph.block, f"{graph.definition.uses}.", dice, {})

    def _draw_group(self, group: list[Graph], round_number: int) -> dict[Problem, Key]:
        shared = self._draw_shared(group[0], round_number)
        return {
            each.problem: self._draw_one(each, shared, round_number, _draws_in_group(each)) for each in group
        }

    def _sampler(self, graph: Graph, shared: dict[str, Datum], round_number: int) -> Callable[[], Key]:
        dice = Dice(*self.source, "problem", graph.problem.id, round_number)
        outer = values_of({full: shared[name] for full, name in graph.borrowed.items()}, graph.givens)

        def sample() -> Key:
            givens = self._givens(graph.definition, "", dice, outer)
            if not all(each.is_shared for each in graph.files.values()):
                # One seed serves a whole sheet, so problems that name the same file get the same rows.
                own = Dice(*self.source, "files").below(10**12)
                givens[DATA_SEED] = own if self.data_seed is None else self.data_seed
            try:
                return key_for(graph.problem, Variant(givens, shared, _orders(graph, dice)), self.decimals)
            except UndefinedStep as error:
                if isinstance(error.cause, TooLarge):
                    raise DefinitionError(error.where, f"{error}. Write it out in a shorter form.") from None
                if isinstance(error.cause, Miswritten):
                    raise DefinitionError(error.where, f"{error.cause}. Correct it.") from None
                raise

        return sample

    def _draw_one(
        self, graph: Graph, shared: dict[str, Datum], round_number: int, draws: int, view: View = COARSE
    ) -> Key:
        sample = self._sampler(graph, shared, round_number)
        is_fixed = self.is_book and any(
            has_book_values(each) for each in (graph.definition, graph.block) if each
        )

        # These draws pass, but a mistake comes near the accepted range. Marking then has to refuse some
        # honest work, so they are a last resort.
        near: list[Key] = []
        is_harmless = partial(_always_cancels, graph)

        def attempt(_: int) -> Key:
            try:
                key = sample()
                if key.graph.code:
                    return _with_python(key, view, near)
                if not is_fixed:
                    checkpoints = certify(key, view, is_harmless)
                    near.append(key)
                    if len(near) > _MAX_NEAR_DRAWS:
                        return near[0]
                    check_margins(key, checkpoints)
            except UndefinedStep as error:
                if error.step in graph.code:
                    # Drawing again seldom helps, and each try is a run.
                    raise DefinitionError(error.where, f"{error}. Correct it.") from None
                raise Rejected(error.where, str(error), "Correct it, or change the givens.") from None
            return key

        try:
            return _retry(attempt, draws, self.rejections.setdefault(graph.problem, Counter()))
        except Rejected:
            if near:
                return near[0]
            raise


def _with_python(key: Key, view: View, tried: list[Key]) -> Key:
    """The data stays the same however often the givens are drawn, so a few tries are enough."""
    tried.append(key)
    try:
        certify(key, view)
    except Rejected:
        if len(tried) < _MAX_DRAWS_WITH_PYTHON:
            raise
    return key


@cached_on_first
def _view(graph: Graph, decimals: int) -> View:
    """Which ranges to certify by. Where errors cancel, the coarse ones would reject most fair draws."""
    if graph.code:
        return COARSE
    trials = list(islice(Drawer(("trial",), decimals).uncertified(graph.problem), _TRIALS_OF_A_VIEW))
    for view in (COARSE, ACCEPTED):
        for key in trials:
            with suppress(Rejected, UndefinedStep):
                certify(key, view, partial(_always_cancels, graph))
                return view
    return COARSE


@cached_on_first
def _always_cancels(graph: Graph, mistake: str, name: str) -> bool:
    """The mistake cancels out at this part in every trial draw, so redrawing would not make it show."""
    trials = islice(Drawer(("trial",)).uncertified(graph.problem), _TRIAL_DRAWS)
    return all(cancels(key, mistake, name) for key in trials if mistake in key.mistakes)


def _draws_in_group(graph: Graph) -> int:
    return MAX_DRAWS_IN_GROUP if any(not given.formula for given in graph.definition.givens.values()) else 1


def _group(graph: Graph, decimals: int) -> list[Graph]:
    """The problems that are drawn with this one. A broken draft is left out, and fails on its own."""
    members = _drawable_members(graph.problem.set, str(graph.definition.uses), decimals)
    return members if graph in members else [graph]


@cached_on_first
def _drawable_members(within: ProblemSet, block: str, decimals: int) -> list[Graph]:
    members = []
    for problem in within.problems:
        with suppress(WorkingsError, Rejected):
            if problem.definition.uses == block:
                graph = graph_of(problem)
                _retry(partial(Drawer(("trial",), decimals)._draw_group, [graph]), MAX_DRAWS)
                members.append(graph)
    return members


def _retry(attempt: Callable[[int], Result], limit: int, tally: Counter[str] | None = None) -> Result:
    """The first attempt that is not rejected. Failing that, raises the commonest rejection."""
    rejections: list[Rejected] = []
    for number in range(limit):
        try:
            return attempt(number)
        except Rejected as rejected:
            # A copy has no traceback, which would keep every key of the sheet until the next collection.
            rejections.append(Rejected(rejected.where, rejected.rule, rejected.cure))
            if tally is not None:
                tally[rejected.rule] += 1
    [(rule, _)] = Counter(each.rule for each in rejections).most_common(1)
    raise next(each for each in rejections if each.rule == rule)


def _orders(graph: Graph, dice: Dice) -> dict[str, list[str]]:
    orders: dict[str, list[str]] = {}
    for name, step in graph.steps.items():
        options = [str(each) for each in step.option_texts]
        while options and (name not in orders or step.gives_itself_away(orders[name])):
            orders[name] = dice.shuffled(options) if step.is_shuffled else options
    return orders
