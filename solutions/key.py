"""The answers to one variant: exact values, accepted ranges, and where each declared mistake leads."""

from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from workings.solutions.caching import cached_on_first
from workings.solutions.definition.catalog import Problem
from workings.solutions.definition.kind_registry import kind_module
from workings.solutions.definition.yaml_source import Source
from workings.solutions.graph import Graph, graph_of
from workings.solutions.language.evaluate import Functions, Values, calculate
from workings.solutions.language.expression import Node
from workings.solutions.language.functions.not_finite import from_word
from workings.solutions.language.library import BY_ENTRY, by_hand, compiled, names_used
from workings.solutions.language.per_entry import entry_trees
from workings.solutions.language.quantity import Quantity, Undefined, Value, exactly, is_whole, single, whole
from workings.solutions.language.rounding import DEFAULT_DECIMALS, Precision, StepRounding
from workings.solutions.language.shapes import NotFinite, flat, is_plain_list, reshaped
from workings.solutions.python_names import IMPORTS, names_read
from workings.solutions.ranges.allowance import (
    HUGE,
    TINY,
    Allowance,
    Ranges,
    RoundingAllowance,
    is_huge,
    is_tiny,
    tiny_allowance,
)
from workings.solutions.ranges.conventions import Convention
from workings.solutions.ranges.error_propagation import Propagators
from workings.solutions.ranges.kept_figures import KeptFigures
from workings.solutions.ranges.stated_ranges import moved_to, stated_allowances
from workings.solutions.rendering.filled_text import Filled, Scope
from workings.solutions.step_kind import kind_of
from workings.solutions.variant import Variant, values_of

# Steps in Python find their evaluator among the values under this name, which no given can have.
AUTHORS_PYTHON = "python()"

__all__ = ["AUTHORS_PYTHON", "Key", "Ranges", "UndefinedStep", "overlap"]


def overlap(one: Ranges, other: Ranges) -> bool:
    """Every entry's range meets its counterpart. Lists that differ in one entry do not overlap."""
    return len(one) == len(other) and all(map(_meets, one, other))


def _meets(one: Quantity, other: Quantity) -> bool:
    # Two large whole numbers can be equal as floats.
    are_counts = one.is_sharp and other.is_sharp and is_whole(one.value) and is_whole(other.value)
    return one.value == other.value if are_counts else one.meets(other)


def _values_of(allowance: Allowance) -> tuple[object, ...]:
    return tuple(each.value for each in allowance.coarse)


class UndefinedStep(Undefined):
    def __init__(self, step: str, source: Source, cause: Undefined) -> None:
        super().__init__(f"the step `{step}` has no value, as {cause}")
        self.step, self.where, self.cause = step, source.where, cause


@cached_on_first
def _roundings(graph: Graph, decimals: int) -> dict[str, StepRounding]:
    return {
        name: StepRounding(
            Precision(step.figures, significant=True)
            if step.figures
            else Precision(decimals if step.places is None else step.places),
            max(decimals, step.places or 0),
            is_fixed=not step.ask and (step.places is not None or step.figures is not None),
        )
        for name, step in graph.calculations.items()
    }


@cached_on_first
def _functions(graph: Graph, decimals: int) -> dict[str, Functions]:
    return {
        name: BY_ENTRY if name in graph.counting else by_hand(rounding.decimals)
        for name, rounding in _roundings(graph, decimals).items()
    }


class Key:
    """Raises UndefinedStep if the problem cannot be worked with these givens."""

    def __init__(
        self,
        problem: Problem,
        variant: Variant,
        decimals: int = DEFAULT_DECIMALS,
        convention: Convention | None = None,
        original: "Key | None" = None,
    ) -> None:
        """With a `convention`, this is an alternative to `original`, and asks for the same precision."""
        self.problem, self.variant, self.decimals = problem, variant, decimals
        self.convention, self._original = convention, original
        self.graph = graph = graph_of(problem)
        borrowed = {
            full: variant.shared[name] for full, name in graph.borrowed.items() if name in variant.shared
        }
        # All that a student may see before solutions are released.
        self.givens = Scope(
            values_of(borrowed | variant.givens, graph.givens), graph.styles, problem.set.pictures
        )
        self.values = {**graph.constants, **self.givens.values, **(convention.values if convention else {})}
        self._roundings: dict[str, StepRounding] = (
            original._roundings if original else _roundings(graph, decimals)
        )
        self._functions = _functions(graph, decimals)
        self._propagators = Propagators()
        self._kept_figures = KeptFigures(self._propagators)
        self._allowances: dict[str, list[Allowance]] = {}
        # Each mistake's values, and how many of the steps that it reaches have been worked.
        self._mistaken: dict[str, tuple[dict[str, Value], int]] = {}
        if graph.code:
            self.values[AUTHORS_PYTHON] = self.python
        for name in graph.worked:
            self.values[name] = self.work(name, self.values)
            if not original and self._is_huge(name):
                self._roundings = {**self._roundings, name: replace(self._roundings[name], precision=HUGE)}
                self.values[name] = self.work(name, self.values)

    def __reduce__(self) -> tuple[type["Key"], tuple[Problem, Variant, int]]:
        # Compiled formulas cannot be pickled, so the key is rebuilt from its arguments.
        return Key, (self.problem, self.variant, self.decimals)

    @cached_property
    def python(self) -> Any:
        """The `AuthorsPython` of this variant. It needs the sandbox, which lies in a later layer."""
        return (
            self._original.python
            if self._original
            else kind_module("python", "evaluation").AuthorsPython(self)
        )

    @property
    def variant_to_store(self) -> Variant:
        """With what its Python has given so far, which after certification is every asked value."""
        if not (self.graph.code or any(each.python for each in self.graph.files.values())):
            return self.variant
        return replace(self.variant, stored=self.python.to_store())

    @property
    def setup(self) -> str:
        """The Python that this student starts from."""
        # A problem of notebook cells makes its own imports, so it needs neither numpy nor pandas.
        if not (self.graph.code or self.graph.setup):
            return ""
        used = names_read(self.graph.setup)
        givens = [f"{name} = {datum!r}" for name, datum in self.variant.givens.items() if name in used]
        return "\n\n".join(filter(None, [IMPORTS, "\n".join([*givens, self.graph.setup]).strip()]))

    def _is_huge(self, name: str) -> bool:
        step = self.graph.calculations.get(name)
        if not step or not step.ask or step.figures or step.places == 0:
            return False
        return is_huge(flat(self.values[name]), has_places=step.places is not None)

    @cached_property
    def shown_texts(self) -> list[Filled]:
        """The question as a student sees it, from which a part's default form is found."""
        if not self.variant.has_instructions:
            return []
        definition = self.graph.definition
        displayed = [text for display in definition.show for text in display.texts]
        asks = [step.ask for step in self.graph.asked.values()]
        return [self.givens.fill(text) for text in (definition.statement, *displayed, *asks) if text]

    @property
    def original(self) -> "Key":
        """The key that the sheet was printed from."""
        return self._original or self

    @cached_property
    def alternatives(self) -> list["Key"]:
        """The same variant, worked with printed tables or with other customary values of its constants."""
        found = []
        for convention in () if self.convention else self.graph.conventions_at(self.values):
            with suppress(Undefined):
                found.append(Key(self.problem, self.variant, self.decimals, convention, self))
        return found

    def figures_to_keep(self, name: str) -> int | None:
        """The significant figures that a student is told to keep, or None if the decimals are enough."""
        return self.original._figures_later(name)()

    def _figures_later(self, name: str) -> Callable[[], int | None]:
        """An allowance holds this. If it held the key, only the garbage collector could free them."""
        step = self.graph.calculations[name]
        is_exempt = step.tolerance or step.places == 0 or step.may_be_infinite or name in self.tiny
        if is_exempt or not self.variant.has_instructions:
            return lambda: None
        return partial(self._kept_figures.needed, name, self.values[name], self._roundings[name])

    def precision(self, name: str) -> Precision:
        """The precision that the student is asked for."""
        return TINY if name in self.tiny else self._roundings[name].precision

    def set_precision(self, name: str) -> Precision:
        """The precision that the step or the assignment sets, before any allowance for a tiny answer."""
        return self._roundings[name].precision

    @cached_property
    def tiny(self) -> set[str]:
        """The parts whose answer could round to 0, and which therefore ask for significant figures."""
        if self._original:
            return self._original.tiny
        return {
            name
            for name, step in self.graph.calculations.items()
            if step.ask and not step.tolerance and is_tiny(flat(self.values[name]), self.set_precision(name))
        }

    def work(self, name: str, values: Values, formula: Source | None = None) -> Value:
        """Works one step from these values. Its range allows for rounding the result."""
        formula = formula or self.graph.worked[name]
        try:
            if name not in self._roundings:
                step = self.graph.steps[name]
                return self.as_written(kind_of(step).value_of(step, formula, values))
            return self._rounded(name, formula, values)
        except Undefined as cause:
            raise UndefinedStep(name, formula, cause) from None

    def as_written(self, value: Value) -> Value:
        """Allows for rounding the numbers that a step gives without being a calculation."""
        if isinstance(value, tuple):
            return tuple(map(self.as_written, value))
        rounding = StepRounding(Precision(self.decimals), self.decimals)
        return rounding(value) if isinstance(value, Quantity) else value

    def rework(self, name: str, values: Values) -> Value:
        """Works one calculation, using the earlier parts in `values` wherever it can."""
        return self._rounded(name, self.graph.reusing[name], values)

    def _rounded(self, name: str, formula: str | Node, values: Values) -> Value:
        value, rounding = calculate(formula, values, self._functions[name]), self._roundings[name]
        if isinstance(value, Quantity):
            return rounding(value)
        if isinstance(value, NotFinite) or self.graph.calculations[name].may_be_infinite:
            return from_word(value)
        return (
            tuple(map(rounding, value))
            if is_plain_list(value)
            else reshaped(map(rounding, flat(value)), value)
        )

    def allowance(self, name: str, value: Value) -> Allowance:
        """The numbers that are accepted for this value at this part."""
        step, numbers, rounding = self.graph.calculations[name], flat(value), self._roundings[name]
        if step.tolerance and (stated := self._stated(name)):
            return stated[0] if value is self.values[name] else moved_to(value, stated[0], bool(step.figures))
        if step.tolerance:
            absolute, relative = float(step.tolerance.absolute), float(step.tolerance.relative)
            exact = (exactly(each.value) for each in numbers)
            return Allowance(tuple(each.within(max(absolute, relative * abs(each.low))) for each in exact))
        if step.places == 0:
            return Allowance(numbers, unrounded=tuple(exactly(each.value) for each in numbers))
        if name in self.tiny and is_tiny(numbers, rounding.precision):
            return tiny_allowance(numbers, rounding.precision)
        # A key may be shared by a whole class, so only work on its own values is cached in it.
        propagators = self._propagators if value is self.values[name] else None
        return RoundingAllowance(numbers, rounding, self.original._figures_later(name), propagators)

    def _stated(self, name: str) -> list[Allowance]:
        step = self.graph.calculations[name]
        try:
            return stated_allowances(step, self.givens.values, self.values[name])
        except Undefined as cause:
            raise UndefinedStep(name, step.formula, cause) from None

    def allowances(self, name: str) -> list[Allowance]:
        """The allowance for the answer, and then for a second answer if the author allows one."""
        if name not in self._allowances:
            step, found = self.graph.calculations[name], [self.allowance(name, self.values[name])]
            if step.also:
                found.append(self.allowance(name, self.work(name, self.values, step.also)))
            self._allowances[name] = found + self._stated(name)[1:] if step.tolerance else found
        return self._allowances[name]

    def accepted(self, name: str) -> list[Ranges]:
        """Every range that is correct at a part. It takes a millisecond or so to work out."""
        return [each.ranges for each in self.every_allowance(name)]

    def every_allowance(self, name: str) -> list[Allowance]:
        """This key's allowances, and then those of the alternative keys that give another answer."""
        if not self.alternatives:
            return self.allowances(name)
        found: dict[tuple[object, ...], Allowance] = {}
        for key in self.alternatives:
            with suppress(Undefined):
                found = {_values_of(each): each for each in key.allowances(name)} | found
        own = self.allowances(name)
        return [
            *own,
            *(each for values, each in reversed(found.items()) if values not in map(_values_of, own)),
        ]

    def fewest_entries(self, name: str) -> int:
        stop = self.graph.calculations[name].may_stop_at
        try:
            return whole(calculate(stop, self.values)) if stop else len(flat(self.values[name]))
        except Undefined as cause:
            raise UndefinedStep(name, stop or Source(""), cause) from None

    def holds(self, name: str, condition: Source, values: Values) -> Quantity:
        try:
            return single(calculate(condition, values))
        except Undefined as cause:
            raise UndefinedStep(name, condition, cause) from None

    @cached_property
    def mistakes(self) -> dict[str, Mapping[str, Source]]:
        """The changes that each mistake makes, for those that apply to these givens."""
        return {
            str(name): mistake.changes
            for name, mistake in self.graph.definition.mistakes.items()
            if (not mistake.when or self.holds(name, mistake.when, self.values).value)
            and not (mistake.changes and all(self._is_the_method(*each) for each in mistake.changes.items()))
        }

    def _is_the_method(self, name: str, change: Source) -> bool:
        """A limit has cases, and what is a mistake in one is the right method in another."""
        step = self.graph.calculations.get(name)
        if not step or not step.may_be_infinite:
            return False
        with suppress(Undefined):
            if isinstance(self.values[name], NotFinite):
                return self.work_wrongly(name, self.values, change) == self.values[name]
            wrong, right = (entry_trees(compiled(each), self.values) for each in (change, step.formula))
            return wrong == right
        return False

    def mistaken(self, mistake: str, name: str) -> Value | None:
        """What a mistake gives at a step. None if it leaves the step alone, or has no value there."""
        reach = self.graph.reach[mistake]
        # Steps are worked only as far as is asked, as marking seldom needs the later ones.
        return self._after(mistake, reach.index(name) + 1).get(name) if name in reach else None

    def after(self, mistake: str) -> Values:
        """Every value, as a student who makes this mistake has it."""
        return self._after(mistake, len(self.graph.reach[mistake]))

    def _after(self, mistake: str, steps: int) -> Values:
        values, done = self._mistaken.get(mistake) or (self.values, 0)
        if done < steps:
            values = dict(values)
            for step in self.graph.reach[mistake][done:steps]:
                self._redo(mistake, step, values)
            self._mistaken[mistake] = values, steps
        return values

    def _redo(self, mistake: str, step: str, values: dict[str, Value]) -> None:
        del values[step]
        try:
            values[step] = self.work_wrongly(step, values, self.mistakes[mistake].get(step))
        except Undefined:
            # The wrong method has no value here, so this step and those that need it are left out.
            return

    def mistaken_allowances(self, name: str, avoided: Mapping[str, Set[str]] = {}) -> dict[str, Allowance]:
        """What counts as each mistake at this step. `avoided` holds the steps where each was not made."""
        reached = (
            (
                each,
                self._made_after(each, name, avoided[each])
                if avoided.get(each)
                else self.mistaken(each, name),
            )
            for each in self.mistakes
        )
        return {mistake: self.allowance(name, value) for mistake, value in reached if value is not None}

    def _made_after(self, mistake: str, name: str, avoided: Set[str]) -> Value | None:
        """What a mistake gives if it is made only at the steps that are not in `avoided`."""
        values, diverged = dict(self.values), set[str]()
        for step in self.graph.reach[mistake]:
            if step not in avoided and (step in self.mistakes[mistake] or self.graph.needs[step] & diverged):
                self._redo(mistake, step, values)
                diverged.add(step)
        return values.get(name) if name in diverged else None

    def work_wrongly(self, name: str, values: Values, change: Source | None) -> Value:
        """Works a step with a mistake's formula, in which the step's own name stands for its right value."""
        if not change:
            return self.work(name, values)
        change = self.graph.steps[name].in_source_form(change)
        if name in (names_read if name in self.graph.code else names_used)(change):
            source, functions = self.graph.worked[name], self._functions.get(name)
            right = calculate(source, values, functions) if functions else self.work(name, values)
            values = {**values, name: right}
        return self.work(name, values, change)

    @cached_property
    def everything(self) -> Scope:
        """The scope for worked solutions and rubrics, which may show steps as well as givens."""
        # Trailing zeros are kept where figures are asked for: to 3 figures, 2.5 is written 2.50.
        precisions = {name: self.precision(name) for name in self.graph.calculations}
        styles = {name: partial(each.show, trim=not each.significant) for name, each in precisions.items()}
        return Scope(self.values, {**self.givens.styles, **styles}, self.givens.pictures)
