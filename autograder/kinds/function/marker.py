"""Judges a Python function by what it returned when it was called in the sandbox."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from workings.autograder.diagnosis.mistake_messages import explain_mistakes
from workings.autograder.kinds.function.inputs import key_at, meets_requirements, nearby
from workings.autograder.kinds.function.part import FunctionPart
from workings.autograder.kinds.marker import Marker
from workings.autograder.marking.computed_answers import Call
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement, Verdict
from workings.autograder.reading.python_source import parse_source
from workings.autograder.reading.typed_text import Typed
from workings.errors import counted
from workings.solutions.key import Key
from workings.solutions.language.quantity import Undefined, all_hold
from workings.solutions.language.shapes import flat
from workings.solutions.ranges.allowance import Ranges, is_tiny, tiny_allowance

# A share of the value, for the error of floats in a long calculation.
_FLOAT_ERROR = 1e-9
_MAX_SHOWN = 200


class FunctionMarker(Marker[FunctionPart, list[Call]]):
    def read(self, typed: Typed, part: FunctionPart) -> list[Call]:
        """Checks that the source parses. It has not been run, so there are no calls to judge."""
        parse_source(typed if isinstance(typed, str) else "\n".join(typed))
        return []

    def shown(self, reading: list[Call], part: FunctionPart) -> list[str]:
        return []

    def judge(self, reading: list[Call], part: FunctionPart, work: StudentWork) -> Judgement:
        trials = list(_trials(reading, part))
        if not trials:
            why = "on inputs that suit the problem" if reading else "yet"
            return Judgement(Verdict.NEEDS_REVIEW, f"This is code, and it has not been run {why}.")
        failed = next((each for each in trials if not each.gives(None)), None)
        if not failed:
            return Judgement(Verdict.CORRECT, f"Correct on {counted(len(trials), 'call')} with other inputs.")
        mistakes = part.key.graph.advice
        if made := [each for each in mistakes if all(trial.gives(each) for trial in [failed, *trials])]:
            message = f"{explain_mistakes(part.key, made)} For example, {failed}."
            return Judgement(Verdict.MISTAKE, message, mistake=made[0])
        return Judgement(Verdict.INCORRECT, f"This is not right: {failed}.{failed.advice()}")


@dataclass
class _Trial:
    call: Call
    part: FunctionPart
    key: Key
    # The inputs are one of the author's cases, where a tie must be decided exactly.
    is_case: bool

    def gives(self, mistake: str | None) -> bool:
        """The call returned what this mistake leads to, or with None what is right."""
        if self._fits(self.key, mistake):
            return True
        # In floats, 0.6 + 0.3 does not reach 0.9. Either side of such an edge is right.
        for inputs in () if self.is_case or self.call.failure else nearby(self.call.inputs):
            with suppress(Undefined):
                if self._fits(key_at(self.part.key, inputs), mistake):
                    return True
        return False

    def _fits(self, key: Key, mistake: str | None) -> bool:
        name, output = self.part.step.returns, self.call.output
        value, allowances = key.values[name], key.allowances(name)
        if mistake in key.mistakes and name in key.graph.reach[mistake]:
            if (wrong := key.mistaken(mistake, name)) is None:
                # The wrong method has no value here.
                return bool(self.call.failure)
            value, allowances = wrong, [key.allowance(name, wrong)]
        # Code may round at the named steps, but it gets none of the margin for routes by hand.
        candidates = [each.carried for each in allowances]
        if self._is_on_a_tiny_scale:
            candidates = [tiny_allowance(each, key.set_precision(name)).ranges for each in candidates]
        return _shape(output) == _shape(value) and any(_holds(each, output) for each in candidates)

    @cached_property
    def _is_on_a_tiny_scale(self) -> bool:
        """The result for the student's own givens rounds to 0, and returning 0 must not pass."""
        key, name = self.part.key, self.part.step.returns
        has_tolerance = key.graph.calculations[name].tolerance
        return not has_tolerance and is_tiny(flat(key.values[name]), key.set_precision(name))

    def advice(self) -> str:
        shape = _shape(self.key.values[self.part.step.returns])
        if self.call.failure or _shape(self.call.output) == shape:
            return ""
        wanted = f"a list of {' lists of '.join(map(str, shape))} numbers" if shape else "one number"
        return f" It must return {wanted} there."

    def __str__(self) -> str:
        arguments = ", ".join(_brief(each) for each in self.call.inputs.values())
        outcome = self.call.failure or f"returned {_brief(self.call.output)}"
        return f"{self.part.step.function_name}({arguments}) {outcome}"


def _trials(calls: list[Call], part: FunctionPart) -> Iterator[_Trial]:
    """The calls that can be judged.

    Inputs are drawn apart from the student's other givens, so some may not suit.
    """
    cases = part.step.fixed_inputs
    for call in calls:
        with suppress(Undefined):
            key, is_case = key_at(part.key, call.inputs), call.inputs in cases
            if list(call.inputs) == part.step.inputs and (is_case or meets_requirements(key)):
                yield _Trial(call, part, key, is_case)


def _shape(value: object) -> tuple[int, ...]:
    """The length of each level of lists, or -1 where they differ or there is no value."""
    if not isinstance(value, list | tuple):
        return (-1,) if value is None else ()
    inner = {_shape(each) for each in value} or {()}
    return (len(value), *(inner.pop() if len(inner) == 1 else [-1]))


def _flat(output: Any) -> list[float]:
    return [each for inner in output for each in _flat(inner)] if isinstance(output, list) else [output]


def _holds(ranges: Ranges, output: Any) -> bool:
    widened = [each.within(_FLOAT_ERROR * (abs(float(each.value)) or 1)) for each in ranges]
    return len(ranges) == len(numbers := _flat(output)) and all_hold(widened, numbers)


def _brief(value: object) -> str:
    shown = re.sub(r"\d+\.\d{9,}", lambda number: f"{float(number[0]):.8g}", repr(value))
    return shown if len(shown) <= _MAX_SHOWN else f"{shown[:_MAX_SHOWN]}…"


MARKER = FunctionMarker()
