"""The worked solution of a variant, derived from its steps. All text here is Markdown."""

import math
from dataclasses import dataclass, field

from workings.problems.steps import Calculation, Choice, Formula, Ordering, Step
from workings.solutions import sanity
from workings.solutions.exact import exact_forms, exact_latex
from workings.solutions.expression import Call, Node, names_in, parse
from workings.solutions.key import Key
from workings.solutions.library import compiled
from workings.solutions.parts import Part, parts_of
from workings.solutions.printing import as_latex, number_as_latex
from workings.solutions.quantity import Real, entries
from workings.solutions.rounding import round_half_up, show_briefly
from workings.solutions.spread import named_entries, spread

# Longer sums and lists are shown by their result alone.
_MAX_TERMS = 12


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


@dataclass(frozen=True)
class Solution:
    steps: list[WorkedStep]
    check: str

    @property
    def is_rounded(self) -> bool:
        """More than one step shows a rounded result."""
        return sum(any(r"\approx" in line for line in step.lines) for step in self.steps) > 1


def solve(key: Key) -> Solution:
    exact, rounded = exact_forms(key), _rounded_entries(key)
    numbers = {name: key.everything.style(name)(each.value) for name, each in named_entries(key.values)}
    steps = []
    for name, step in key.graph.steps.items():
        part = Part(key, name, step)
        note = key.everything.fill(step.note) if step.note else ""
        if isinstance(step, Calculation):
            forms = [exact_latex(each) for each in exact[name]] if step.ask else []
            answer = _with_unit(part.shown_answer, step.unit) if step.ask else ""
            lines = _lines(key, name, numbers, rounded)
            note = note or ("" if step.ask else f"Work out {name.replace('_', ' ')}.")
            steps.append(WorkedStep(name, part.ask, note, lines, _exact_list(key, name, forms), answer))
        else:
            steps.append(_other_step(part, step, note))
    return Solution(steps, _closing_check(key))


def _with_unit(answer: str, unit: str | None) -> str:
    return answer + {None: "", "proportion": "", "percent": "%"}.get(unit, f" {unit}")


def _is_rounded(key: Key, name: str, number: Real) -> bool:
    return round_half_up(number, key.precision(name).places_at(float(number))) != number


def _rounded_entries(key: Key) -> set[str]:
    return {
        entry
        for name in key.graph.calculations
        for entry, number in named_entries({name: key.values[name]})
        if _is_rounded(key, name, number.value)
    }


def _lines(key: Key, name: str, numbers: dict[str, str], rounded: set[str]) -> list[str]:
    trees = spread(compiled(key.graph.calculations[name].formula), key.values)
    style = key.everything.style(name)
    lines = []
    for tree, result in zip(trees, entries(key.values[name]), strict=True):
        shown = number_as_latex(style(result.value))
        if isinstance(tree, Call) and _depth(tree) <= _MAX_TERMS:
            is_near = _is_rounded(key, name, result.value) or not rounded.isdisjoint(names_in(tree))
            sign = r"\approx" if is_near else "="
            shown = f"{as_latex(tree, numbers)} {sign} {shown}"
        lines.append(f"${shown}$")
    return lines if len(lines) <= _MAX_TERMS else [f"{len(lines)} values, from {lines[0]} to {lines[-1]}"]


def _depth(tree: Node) -> int:
    depth, level = 0, [tree]
    while level:
        depth, level = (
            depth + 1,
            [each for node in level if isinstance(node, Call) for each in node.arguments],
        )
    return depth


def _exact_list(key: Key, name: str, forms: list[str | None]) -> str:
    """The exact forms, unless the decimals say as much, or an entry has neither."""
    numbers = [each.value for each in entries(key.values[name])]
    # Floats make sin(π/6) a hair less than a half.
    ends_soon = [math.isclose(round_half_up(each, 6), each, rel_tol=1e-12) for each in numbers]
    if not any(forms) or all(ends_soon) or not all(map(any, zip(forms, ends_soon, strict=True))):
        return ""
    return ", ".join(f"${form or show_briefly(each)}$" for form, each in zip(forms, numbers, strict=True))


def _other_step(part: Part, step: Step, note: str) -> WorkedStep:
    answer = part.shown_answer
    if isinstance(step, Choice | Ordering):
        lines = [f"**{letter}**: {part.options[letter]}" for letter in answer.split(", ")]
    elif isinstance(step, Formula):
        lines = [f"${as_latex(parse(answer), {})}$"]
        answer = f"`{answer}`"
    else:
        lines = []
    return WorkedStep(part.name, part.ask, note, lines, answer=answer, rubric=list(part.rubric))


def _closing_check(key: Key) -> str:
    if key.graph.definition.check:
        return key.everything.fill(key.graph.definition.check)
    for part in reversed(parts_of(key)):
        if isinstance(part.step, Calculation) and (rules := sanity.rules_of(part.step, key.givens.values)):
            is_list = isinstance(key.values[part.name], tuple)
            wording = ", and ".join(rule.wording(is_list) for rule in rules)
            return f"For `{part.name}`, {wording}. That holds for {part.shown_answer}."
    return ""
