"""The worked solution of a variant, derived from its steps. All text here is Markdown."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from markupsafe import Markup, escape

from workings.solutions.caching import cached_on_first
from workings.solutions.explaining.true_lines import APPROXIMATELY
from workings.solutions.explaining.wording import quoted_ask
from workings.solutions.graph import Graph
from workings.solutions.key import Key
from workings.solutions.language.expression import Call, parsed
from workings.solutions.language.library import NAMED
from workings.solutions.language.quantity import Quantity
from workings.solutions.parts import Part, part_of
from workings.solutions.rendering.charts import Chart
from workings.solutions.rendering.markup import typeset
from workings.solutions.rendering.templates import from_macro
from workings.solutions.worked_arithmetic import Working

# The steps are kept for this many sets of givens in each problem.
_MAX_KEPT = 256
_ACTIONS = {"+": "Add", "-": "Subtract", "*": "Multiply", "/": "Divide", "^": "Raise to the power"}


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

    def html(self, part: Part | None) -> str:
        """The part gives the model's figure, for a kind that has one."""
        picture = part.picture if part else ""
        texts = bool(self.ask), bool(self.note), bool(self.code), bool(self.answer), bool(self.exact)
        return _piece("step", *texts, len(self.lines), len(self.rubric)).format(
            ask=self.ask and typeset(self.ask),
            note=self.note and typeset(self.note, inline=False),
            lines=list(map(typeset, self.lines)),
            code=self.code and escape(self.code),
            figure=picture and from_macro("html/pieces.html.j2", "figures", [], "", picture),
            rubric=list(map(typeset, self.rubric)),
            answer=self.answer and typeset(self.answer),
            exact=self.exact and typeset(self.exact),
        )


@dataclass(frozen=True)
class Solution:
    steps: list[WorkedStep]
    check: str

    @property
    def is_rounded(self) -> bool:
        """More than one step shows a rounded result."""
        return sum([APPROXIMATELY in " ".join(step.lines) for step in self.steps]) > 1

    def html(self, is_open: bool, parts: Iterable[Part], chart: Chart | None) -> Markup:
        by_name = {part.name: part for part in parts}
        return Markup(
            _piece("whole", is_open, self.is_rounded, bool(self.check)).format(
                steps="".join([step.html(by_name.get(step.name)) for step in self.steps]),
                check=self.check and typeset(self.check),
                chart=chart.svg if chart else "",
            )
        )


@lru_cache(maxsize=1024)
def _piece(name: str, *arguments: Hashable) -> str:
    return from_macro("html/solution.html.j2", name, *arguments)


def solve(key: Key, parts: Iterable[Part] = ()) -> Solution:
    """`parts` are those of this key that the caller has made already."""
    made = {part.name: part for part in parts}
    every_part = [made.get(name) or part_of(key, name) for name in key.graph.steps]
    working, kept, steps = Working(key), _kept_steps(key), []
    for part in every_part:
        steps.append(kept.get(part.name) or _worked_step(part, working))
        # Each student has the options in an order of their own.
        if not part.letters:
            kept[part.name] = steps[-1]
    return Solution(steps, _closing_check(key, every_part))


@cached_on_first
def _steps_by_givens(_graph: Graph, _decimals: int) -> dict[str, dict[str, WorkedStep]]:
    return {}


def _kept_steps(key: Key) -> dict[str, WorkedStep]:
    """The steps that were worked for another student with the same givens. The caller adds to them."""
    graph, variant = key.graph, key.variant
    if variant.shared or key.convention or graph.has_python or graph.files:
        return {}
    known, givens = _steps_by_givens(graph, key.decimals), repr((variant.givens, variant.has_instructions))
    return known.setdefault(givens, {}) if len(known) < _MAX_KEPT else known.get(givens, {})


def _worked_step(part: Part, working: Working) -> WorkedStep:
    key, step = part.key, part.step
    note = key.everything.fill(step.note) if step.note else ""
    note = note or ("" if step.ask else _default_note(key, part.name))
    lines, answer, exact, code = part.worked(working)
    return WorkedStep(part.name, part.ask, note, lines, exact, answer, list(part.rubric), code)


def _default_note(key: Key, name: str) -> str:
    """Says what an unasked step does. Its id is the author's shorthand, which no student has seen."""
    source = key.graph.sources.get(name)
    tree = parsed(source) if source else None
    if isinstance(tree, Call) and tree.function in NAMED and (noun := NAMED[tree.function].noun):
        return f"Find the {noun}."
    if name not in key.graph.calculations:
        return "Write down the formula."
    if not isinstance(tree, Call):
        return "Note this value." if isinstance(key.values[name], Quantity) else "Note these values."
    action = (
        _ACTIONS.get(tree.function)
        if not any(isinstance(each, Call) and each.function != tree.function for each in tree.arguments)
        else None
    )
    users = (each for each in key.graph.asked if name in key.graph.behind.get(each, ()))
    goal = next(users, None)
    return f"{action or 'Work this out'}{f', on the way to {quoted_ask(key, goal)}' if goal else ''}."


def _closing_check(key: Key, parts: Sequence[Part]) -> str:
    if key.graph.definition.check:
        return key.everything.fill(key.graph.definition.check)
    for part in reversed(parts):
        if part.step.ask and (rules := [rule for rule in part.rules if rule.name != "whole"]):
            is_list = isinstance(key.values[part.name], tuple)
            wording = ", and ".join(
                rule.wording(is_list, "it" if place else "the answer") for place, rule in enumerate(rules)
            )
            leeway = ", up to rounding" if any(rule.name.startswith("sums_to") for rule in rules) else ""
            return f"In {quoted_ask(key, part.name)}, {wording}. That holds for {part.shown_answer}{leeway}."
    return ""
