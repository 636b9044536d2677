"""The worked solution of a variant, derived from its steps. All text here is Markdown."""

from dataclasses import dataclass, field

from workings.solutions.key import Key
from workings.solutions.parts import part_of, parts_of
from workings.solutions.worked_arithmetic import Working


@dataclass(frozen=True)
class WorkedStep:
    name: str
    ask: str
    note: str
    lines: list[str]
    exact: str = ""
    # Empty for an unasked step.
    answer: str = ""
    rubric: list[str] = field(default_factory=list)
    # This is Python source, not Markdown.
    code: str = ""


@dataclass(frozen=True)
class Solution:
    steps: list[WorkedStep]
    check: str

    @property
    def is_rounded(self) -> bool:
        """More than one step shows a rounded result."""
        return sum(any(r"\approx" in line for line in step.lines) for step in self.steps) > 1


def solve(key: Key) -> Solution:
    working, steps = Working(key), []
    for name, step in key.graph.steps.items():
        part = part_of(key, name)
        note = key.everything.fill(step.note) if step.note else ""
        note = note or ("" if step.ask else f"Work out {name.replace('_', ' ')}.")
        lines, answer, exact, code = part.worked(working)
        steps.append(WorkedStep(name, part.ask, note, lines, exact, answer, list(part.rubric), code))
    return Solution(steps, _closing_check(key))


def _closing_check(key: Key) -> str:
    if key.graph.definition.check:
        return key.everything.fill(key.graph.definition.check)
    for part in reversed(parts_of(key)):
        if rules := [rule for rule in part.rules if rule.name != "whole"]:
            is_list = isinstance(key.values[part.name], tuple)
            wording = ", and ".join(rule.wording(is_list) for rule in rules)
            return f"For `{part.name}`, {wording}. That holds for {part.shown_answer}."
    return ""
