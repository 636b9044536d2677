"""Keys for small problems that a test writes itself."""

from pathlib import Path

import yaml

from workings.autograder.marking.engine import mark
from workings.solutions.definition.catalog import ProblemSet
from workings.solutions.key import Key
from workings.solutions.variant import Variant


def problem_of(givens, steps, hidden=(), **more):
    """A step that is text alone is asked, and is a calculation."""
    shown = " and ".join(f"{{{{ {name} }}}}" for name in givens if name not in hidden)
    definition = {
        "title": "A test",
        "statement": f"You are given {shown}.",
        "givens": {name: {"is": str(value)} for name, value in givens.items()},
        "steps": {
            name: {"is": step, "ask": "Find it."} if isinstance(step, str) else step
            for name, step in steps.items()
        },
    }
    text = yaml.safe_dump(definition | more, sort_keys=False)
    [problem] = ProblemSet("own", Path("own"), {"own.yaml": text.encode()}).problems
    return problem


def key_of(givens, steps, **more):
    return Key(problem_of(givens, steps, **more), Variant(givens))


def last_result(key, *answers):
    """The answers go to the last parts, and any before those are blank."""
    names = list(key.graph.asked)[-len(answers) :]
    return mark(key, dict(zip(names, answers, strict=True))).parts[names[-1]]


def told(key, *answers):
    diagnosis = last_result(key, *answers).diagnosis
    return diagnosis.says if diagnosis else ""
