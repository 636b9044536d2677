"""Digests that tie a person's mark to the answer, the rubric and the points that they saw."""

import hashlib
import json

from workings.autograder.marking.computed_answers import Computed
from workings.autograder.marking.results import PartResult
from workings.solutions.definition.catalog import Problem
from workings.solutions.graph import graph_of
from workings.solutions.parts import Part
from workings.store.records import Issued

# The origin of a mark that format 1 carried over from the answer that it was given for.
CARRIED = "carried over"


def _digest(*seen: object) -> str:
    # The letter keeps a spreadsheet from taking it for a number.
    return "x" + hashlib.sha256(json.dumps(seen).encode()).hexdigest()[:11]


def answer_basis(issued: Issued, problem: Problem, answer: object, result: PartResult) -> str:
    """Digests of the answer as it was written, and as it was understood. `result` is the engine's."""
    numbers = [
        issued.givens[problem.id],
        issued.orders.get(problem.id),
        issued.shared_by(problem),
    ]
    value = answer.value if isinstance(answer, Computed) else None
    # The same words or code beside another picture are another answer.
    pictures = answer.pictures if isinstance(answer, Computed) else []
    # So is the same line of Python with another value.
    data = [answer.data] if isinstance(answer, Computed) and answer.data else []
    digests = [_digest(numbers, result.typed.split(), value, *(pictures or data))]
    if result.read_as:
        digests.append(_digest(numbers, result.read_as, result.verdict, result.mistake, result.score))
    return " ".join(digests)


def is_same_answer(one: str, other: str) -> bool:
    """Either digest is enough: 1/2 is the same answer as 0.5, and a regrade changes no answer."""
    return not set(one.split()).isdisjoint(other.split())


def terms_of(problem: Problem, part: str) -> str:
    """Changes when the rubric or the points do."""
    step = graph_of(problem).steps[part]
    return _digest(getattr(step, "rubric", []), float(step.points))


def as_shown(part: Part, result: PartResult) -> str:
    """Changes when the answer, the student's numbers, the rubric or the points do."""
    return _digest(result.typed, result.read_as, part.key.variant.givens, part.rubric, part.points)
