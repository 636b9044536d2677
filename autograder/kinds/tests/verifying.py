"""Runs a problem's model answers against its tests, just as a student's would be."""

from workings.autograder.direct_answers import run_and_mark
from workings.autograder.kinds.tests.fields import TestsStep
from workings.autograder.marking.results import Verdict
from workings.autograder.sandbox.runner import Sandbox
from workings.solutions.key import Key
from workings.solutions.parts import parts_of


def model_fault(key: Key) -> tuple[str, str] | None:
    """Where and how the first model answer that loses points does so."""
    parts = parts_of(key)
    # Whoever allowed the Python trusts it, so it runs even without isolation.
    with Sandbox(allow_unisolated=True) as sandbox:
        results = run_and_mark(key, {each.name: each.answer for each in parts}, sandbox).parts
    for part in parts:
        if isinstance(part.step, TestsStep) and (result := results[part.name]).verdict is not Verdict.CORRECT:
            if result.verdict is Verdict.BLANK:
                return part.step.ask.where, f"`{part.name}` has a `model` that is the same as its `starter`."
            why = result.accepted or result.message
            return part.step.ask.where, f"the model answer of `{part.name}` does not pass its tests. {why}"
    return None
