"""Goes through a problem or a shared block, and has each of its expressions and texts checked."""

from collections.abc import Mapping

from workings.errors import DefinitionError, suggest
from workings.solutions.definition.givens import Shared
from workings.solutions.definition.model import Mistake, ProblemFile, SetFile
from workings.solutions.definition.yaml_source import Source
from workings.solutions.name_checker import Checker, Names, given_names
from workings.solutions.step_kind import kind_of


def check_shared(block: Shared) -> None:
    checker = Checker()
    names = checker.givens(block, ())
    checker.texts([block.title, block.text, *(chart.title for chart in block.charts)], names)
    checker.expressions([axis for each in block.charts for axis in (each.x, each.y)], names)
    checker.displays(block.displays, names)


def check_problem(problem: ProblemFile, common: SetFile) -> Checker:
    """Returns the checker, which has noted the names and functions that the problem uses."""
    checker = Checker(problem.steps)
    givens = checker.givens(problem, _shared_names(problem, common))
    everything = givens | {name for name, step in problem.steps.items() if step.source or step.code}
    checker.texts([problem.title], ())
    checker.texts([problem.statement], givens)
    checker.displays(problem.show, givens)
    files = [*common.files.values(), *problem.files.values()]
    checker.expressions([each.count for each in files], givens)
    checker.setup([common.setup, problem.setup], givens)
    for file in files:
        checker.python(file.python, {*givens, "rng"})
    checker.texts([problem.check], everything)
    if picture := problem.picture:
        checker.texts([picture.title, *picture.bars], everything)
        checker.expressions(picture.bars.values(), everything)

    # Only the steps' functions and constants count, as a student never works out the givens.
    checker.built_in.clear()
    earlier, visible = set(givens), {}
    for name, step in problem.steps.items():
        if name in problem.givens:
            raise DefinitionError(name.where, f"`{name}` is both a given and a step. Rename one.")
        checker.texts([step.ask, step.hint], givens)
        checker.texts([step.note], everything)
        kind_of(step).check(step, checker, Names(givens, earlier, everything))
        if step.source or step.code:
            earlier.add(name)
        if kind_of(step).takes_mistakes:
            visible[name] = earlier | step.own_names

    for name, mistake in problem.mistakes.items():
        _check_changes(checker, name, mistake, visible)
        checker.expressions([mistake.when], everything)
        advice = [mistake, *([common.mistakes[name]] if name in common.mistakes else [])]
        if not any(each.say for each in advice):
            raise DefinitionError(name.where, f"`{name}` needs `say:`, to tell the student what happened.")
        checker.texts([text for each in advice for text in (each.say, each.spot)], givens)
    return checker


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
            unused = {*visible, *Mistake.model_fields} - mistake.model_fields_set
            message = f"`{name}` cannot change `{step}`. {suggest(step, unused)}"
            raise DefinitionError(formula.where, message)
        kind = kind_of(checker.steps[Source(step)])
        kind.check_change(formula, checker, visible[Source(step)])
