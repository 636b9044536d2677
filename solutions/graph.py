"""The dependency graph of a problem's steps, built once its definition has been checked."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from workings.solutions.caching import cached_on_first
from workings.solutions.data_files.student_files import files_of
from workings.solutions.definition.calculation import Calculation
from workings.solutions.definition.catalog import Problem
from workings.solutions.definition.givens import Given
from workings.solutions.definition.model import Advice
from workings.solutions.definition.step import Step
from workings.solutions.definition.yaml_source import Source
from workings.solutions.definition_checks import check_problem
from workings.solutions.language.constants import PHYSICAL
from workings.solutions.language.evaluate import Values, calculate
from workings.solutions.language.expression import Call, Name, Node, names_in, walk
from workings.solutions.language.library import LOOKUPS, compiled, names_used
from workings.solutions.language.quantity import Undefined, Value
from workings.solutions.python_names import names_read
from workings.solutions.ranges.conventions import Convention, conventions_for
from workings.solutions.variant import styles_of


class Graph:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.definition = definition = problem.definition
        self.common = problem.set.definition
        checked = check_problem(definition, self.common)
        self.constants = {name: PHYSICAL[name][0] for name in checked.built_in if name in PHYSICAL}
        self._built_in = checked.built_in
        self.conventions = conventions_for(checked.built_in)

        self.steps: dict[str, Step] = {str(name): step for name, step in definition.steps.items()}
        self.calculations = {name: step for name, step in self.steps.items() if isinstance(step, Calculation)}
        # The expression of each step that later ones can use. Every calculation is among them.
        self.sources = {name: step.source for name, step in self.steps.items() if step.source}
        # The Python of each step that has that instead. `worked` holds both sorts, in order.
        self.code = {name: step.code for name, step in self.steps.items() if step.code}
        self.worked = {name: text for name, step in self.steps.items() if (text := step.source or step.code)}
        # The names that any expression or text reads.
        self.mentioned = checked.used
        imports = sorted({step.imports for step in self.steps.values()})
        self.setup = "\n".join(
            each.strip() for each in (*imports, self.common.setup, definition.setup) if each
        )
        self.points = {name: float(step.points) for name, step in self.steps.items()}
        self.asked = {name: step for name, step in self.steps.items() if step.ask}
        self.total_points = sum(self.points[name] for name in self.asked)
        self.lead_up = dict(self._lead_ups())
        self.givens: dict[str, Given] = {str(name): given for name, given in definition.givens.items()}
        self.block = self.common.shared[definition.uses] if definition.uses else None
        # The shared givens that this problem reads, by their full name and their name in the block.
        self.borrowed: dict[str, str] = {}
        for name, given in self.block.givens.items() if self.block else ():
            full_name = f"{definition.uses}.{name}"
            if any(f"{each}.".startswith(f"{full_name}.") for each in checked.used):
                self.borrowed[full_name] = name
                self.givens[full_name] = given
        self.styles = styles_of(self.givens)
        self.needs = {name: self.names_in(name, each) for name, each in self.worked.items()}
        self.files = files_of(problem)

        # These steps are whole numbers or lead to one. They are exact, so no by-hand route is allowed for.
        counts = {name for name, step in self.calculations.items() if step.places == 0}
        self.counting = {name for name in self.calculations if counts.intersection(self._downstream([name]))}
        self.advice = {str(name): self._advice(name, each) for name, each in definition.mistakes.items()}
        self.reach = {str(name): self._downstream(each.changes) for name, each in definition.mistakes.items()}
        self.checkpoints = {
            str(name): self._checkpoints(name, each.changes) for name, each in definition.mistakes.items()
        }

    def names_in(self, step: str, text: str) -> frozenset[str]:
        """The names that this step would read if `text` were its formula, or its Python."""
        if step not in self.code:
            return names_used(text) - self.steps[step].own_names
        earlier = list(self.worked)[: list(self.worked).index(step)]
        return names_read(text) & {*earlier, *self.givens}

    @cached_property
    def lookups(self) -> list[Call]:
        """The calls whose tables depend on what they look up."""
        nodes = (node for step in self.calculations.values() for node in walk(compiled(step.formula)))
        return [node for node in nodes if isinstance(node, Call) and node.function in LOOKUPS]

    def conventions_at(self, values: Values) -> list[Convention]:
        """The conventions of the variant that has these values."""
        looked_up: dict[str, tuple[Value, ...]] = {}
        for call in self.lookups:
            with suppress(Undefined):
                looked_up[call.function] = (
                    *looked_up.get(call.function, ()),
                    calculate(call.arguments[0], values),
                )
        return conventions_for(self._built_in, looked_up) if looked_up else self.conventions

    @cached_property
    def has_python(self) -> bool:
        """Students answer it in Python, so they are given its setup."""
        return bool(self.code or self.setup or any(step.is_code for step in self.steps.values()))

    @cached_property
    def reusing(self) -> dict[str, Node]:
        """Each calculation's tree, with the name of an earlier part wherever it repeats that part.

        For example, intercept(x, y) works the slope out again, but a student would use their own slope.
        """
        earlier: dict[Node, Name] = {}

        def shortened(node: Node) -> Node:
            if not isinstance(node, Call):
                return node
            return earlier.get(node) or Call(node.function, tuple(map(shortened, node.arguments)))

        trees = {}
        for name, step in self.calculations.items():
            trees[name] = shortened(compiled(step.formula))
            if step.ask:
                earlier[compiled(step.formula)] = Name(name)
        return trees

    @cached_property
    def reusers(self) -> set[str]:
        return {name for name, tree in self.reusing.items() if tree != compiled(self.sources[name])}

    @cached_property
    def behind(self) -> dict[str, list[str]]:
        """The earlier calculations that a student may use on the way to each, in order."""
        found: dict[str, list[str]] = {}
        for name, tree in self.reusing.items():
            used = names_in(tree) & found.keys()
            reached = used.union(*[found[each] for each in used])
            found[name] = [each for each in found if each in reached]
        return found

    def _lead_ups(self) -> Iterator[tuple[str, list[str]]]:
        """Each part, and the calculations since the part before, its own included."""
        since: list[str] = []
        for name, step in self.steps.items():
            if name in self.worked:
                since.append(name)
            if step.ask:
                yield name, since
                since = []

    def _downstream(self, starts: Iterable[str]) -> list[str]:
        """These calculations and all that depend on them, in order."""
        reached = set(starts)
        for name, needs in self.needs.items():
            if needs & reached:
                reached.add(name)
        return [name for name in self.needs if name in reached]

    def _checkpoints(self, mistake: str, changed: Iterable[str]) -> dict[str, bool]:
        """The steps where a mistake must show: those it changes, the first parts it reaches, and final parts.

        Each comes with whether the mistake is new there.
        """
        found, unseen = dict[str, bool](), set[str]()
        # What Python gives depends on the student's data, which no other draw would change.
        if not self.code.keys().isdisjoint(self.reach[mistake]):
            return found
        for name in self.reach[mistake]:
            is_fresh = name in changed or bool(self.needs[name] & unseen)
            if not self.steps[name].ask:
                unseen |= {name} if is_fresh else set()
                found |= {name: True} if name in changed else {}
            elif is_fresh or not any(self.steps[later].ask for later in self._downstream([name])[1:]):
                found[name] = is_fresh
        return {name: is_fresh for name, is_fresh in found.items() if name in self.calculations}

    def _advice(self, mistake: Source, own: Advice) -> Advice:
        """A mistake's own wording, falling back on the set's."""
        common = self.common.mistakes.get(mistake, own)
        return Advice.model_construct(say=own.say or common.say, spot=own.spot or common.spot)


@cached_on_first
def graph_of(problem: Problem) -> Graph:
    return Graph(problem)
