"""Checks that every expression and text in a definition parses, and uses only names that it may."""

from collections.abc import Callable, Collection, Iterable, Mapping

from workings.problems.errors import DefinitionError, suggest
from workings.problems.givens import Drawn, Given, Shared
from workings.problems.model import Mistake, ProblemFile, SetFile
from workings.problems.source import Source
from workings.problems.steps import Calculation, Choice, Formula, Ordering, Prose, Step
from workings.solutions import sanity
from workings.solutions.expression import ExpressionError, Node, names_in
from workings.solutions.library import CONSTANTS, compiled
from workings.solutions.text import split_at_slots


def given_names(givens: Mapping[Source, Given], prefix: str = "") -> set[str]:
    names: set[str] = set()
    for name, given in givens.items():
        sample = given.one_of[0] if given.one_of else None
        fields = [f".{key}" for key in sample] if isinstance(sample, dict) else [""]
        names.update(f"{prefix}{name}{field}" for field in fields)
    return names


class Checker:
    def __init__(self, steps: Collection[str] = ()) -> None:
        self.steps = steps
        self.used: set[str] = set()

    def expressions(self, sources: Iterable[Source | None], names: Collection[str]) -> None:
        for source in filter(None, sources):
            self._check(source, source.where, names, lambda text: [compiled(text)])

    def texts(self, sources: Iterable[Source | None], names: Collection[str]) -> None:
        for source in filter(None, sources):
            _, slots = split_at_slots(source)
            self.expressions([Source(slot.expression, source.where) for slot in slots], names)

    def _check(
        self, text: str, where: str, names: Collection[str], parse: Callable[[str], list[Node]]
    ) -> None:
        try:
            used = {name for node in parse(text) for name in names_in(node)}
        except ExpressionError as error:
            raise DefinitionError(where, f"cannot read `{text[:80]}`: {str(error).rstrip('.')}.") from None
        for name in sorted(used - {*names, *CONSTANTS}):
            if name in self.steps:
                cure = "Formulas can use only earlier steps, and what students see early can use only givens."
                raise DefinitionError(where, f"the step `{name}` cannot be used here. {cure}")
            raise DefinitionError(where, f"`{name}` is not known here. {suggest(name, names)}")
        self.used |= used

    def givens(self, drawn: Drawn, outer: Collection[str]) -> set[str]:
        known = set(outer)
        for name, given in drawn.givens.items():
            self.expressions([given.formula], known)
            known |= given_names({name: given})
        self.expressions(drawn.require, known)
        return known

    def step(self, step: Step, givens: set[str], earlier: set[str], everything: set[str]) -> None:
        self.texts([step.ask, step.hint], givens)
        self.texts([step.note], everything)
        match step:
            case Calculation():
                self.expressions([step.formula], earlier)
                self.expressions([step.also, step.may_stop_at], everything)
                for text in step.sanity:
                    self._check(text, text.where, givens, _rule_arguments)
            case Choice():
                for option in step.options.values():
                    self.texts([option.text, option.say], givens)
                    self.expressions([option.right], earlier)
            case Ordering():
                self.texts(step.lines.values(), givens)
            case Formula():
                self.expressions([step.formula], {*givens, *step.variables})
            case Prose():
                self.texts([step.model, *step.rubric], everything)


def _rule_arguments(text: str) -> list[Node]:
    return [argument for _, argument in sanity.declared(text) if argument]


def check_shared(block: Shared) -> None:
    checker = Checker()
    names = checker.givens(block, ())
    checker.texts([block.title, block.text, *block.table, *(chart.title for chart in block.charts)], names)
    checker.expressions(
        [*block.table.values(), *(axis for each in block.charts for axis in (each.x, each.y))], names
    )


def check_problem(problem: ProblemFile, common: SetFile) -> set[str]:
    """Returns every name that the problem uses."""
    checker = Checker(problem.steps)
    givens = checker.givens(problem, _shared_names(problem, common))
    everything = givens | {name for name, step in problem.steps.items() if isinstance(step, Calculation)}
    checker.texts([problem.title], ())
    checker.texts([problem.statement], givens)
    checker.texts([problem.check], everything)
    if picture := problem.picture:
        checker.texts([picture.title, *picture.bars], everything)
        checker.expressions(picture.bars.values(), everything)

    earlier, visible = set(givens), {}
    for name, step in problem.steps.items():
        if name in problem.givens:
            raise DefinitionError(name.where, f"`{name}` is both a given and a step. Rename one.")
        checker.step(step, givens, earlier, everything)
        if isinstance(step, Calculation):
            earlier.add(name)
            visible[name] = set(earlier)
        elif isinstance(step, Formula):
            visible[name] = {*givens, *step.variables}

    for name, mistake in problem.mistakes.items():
        _check_changes(checker, name, mistake, visible)
        checker.expressions([mistake.when], everything)
        advice = [mistake, *([common.mistakes[name]] if name in common.mistakes else [])]
        if not any(each.say for each in advice):
            raise DefinitionError(name.where, f"`{name}` needs `say:`, to tell the student what happened.")
        checker.texts([text for each in advice for text in (each.say, each.spot)], givens)
    return checker.used


def _shared_names(problem: ProblemFile, common: SetFile) -> set[str]:
    if not problem.uses:
        return set()
    if problem.uses not in common.shared:
        message = f"set.yaml has no shared block `{problem.uses}`. {suggest(problem.uses, common.shared)}"
        raise DefinitionError(problem.uses.where, message)
    check_shared(common.shared[problem.uses])
    return given_names(common.shared[problem.uses].givens, prefix=f"{problem.uses}.")


def _check_changes(checker: Checker, name: str, mistake: Mistake, visible: Mapping[Source, set[str]]) -> None:
    for step, formula in mistake.changes.items():
        if step not in visible:
            message = (
                f"`{name}` changes `{step}`, which is no calculation or formula. {suggest(step, visible)}"
            )
            raise DefinitionError(formula.where, message)
        checker.expressions([formula], visible[Source(step)])
