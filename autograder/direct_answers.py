"""Marks one problem's answers that are given directly, first calling any that is a Python function."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import replace

from workings.autograder.kinds.function.fields import PythonFunction
from workings.autograder.kinds.function.inputs import draw_inputs
from workings.autograder.marking.computed_answers import Call, Computed
from workings.autograder.marking.engine import mark
from workings.autograder.marking.results import ProblemResult
from workings.autograder.sandbox.runner import Sandbox
from workings.solutions.key import Key
from workings.solutions.parts import parts_of

_NOT_RUN = "This is code, and this system could not run it safely, so it is not marked."


def run_and_mark(key: Key, answers: Mapping[str, object], sandbox: Sandbox) -> ProblemResult:
    """The sandbox starts only if an answer is source to run."""
    steps = {name: step for name, step in key.graph.asked.items() if isinstance(step, PythonFunction)}
    if not steps and not key.graph.has_python:
        return mark(key, answers)
    # These are imported late, as they are slow to load and most problems have no code.
    from workings.autograder.notebook_answers import find_typed
    from workings.autograder.notebooks.slots import Slot

    parts = {
        each.name: each
        for each in parts_of(key)
        if each.name in steps or each.step.is_code or each.control == "cell"
    }
    slots = [Slot(name, 0, each.kind, each.step, key.problem) for name, each in parts.items()]
    outcome = sandbox.run(find_typed(answers, slots), parts)
    ran = {
        name: each if outcome.is_final else replace(each, failure=_NOT_RUN, awaits_review=True)
        for name, each in outcome.answers.items()
    }
    for name, step in steps.items():
        if callable(function := answers.get(name)):
            ran[name] = _called_here(function, key, step)
    return mark(key, {**answers, **ran})


def _called_here(function: Callable[..., object], key: Key, step: PythonFunction) -> Computed:
    """Calls a function outside the sandbox.

    Only the Python API can pass one, so it is the caller's own code.
    """
    from workings.autograder.sandbox.worker.function_calls import call, describe

    calls = []
    for inputs in draw_inputs(key.problem, step):
        try:
            calls.append(Call(inputs, call(function, deepcopy(list(inputs.values())), step.arrays)))
        except Exception as error:
            calls.append(Call(inputs, failure=describe(error)))
    return Computed(getattr(function, "__name__", step.function_name), calls=calls)
