"""Sweeps a problem over many seeds, and reports how well its definition holds up."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from workings.errors import DefinitionError, WorkingsError
from workings.generators.draw import Drawer
from workings.generators.handouts.notebook import practice_notebook
from workings.generators.handouts.sheet import Question, Sheet
from workings.generators.spare_variants import spare_key
from workings.generators.verification.fairness_warnings import FairnessWarning, find_warnings, units_wide
from workings.generators.verification.hidden_givens import accepted, givens_behind
from workings.solutions.definition.catalog import Problem
from workings.solutions.graph import graph_of
from workings.solutions.key import Key
from workings.solutions.language.quantity import Undefined
from workings.solutions.language.rounding import DEFAULT_DECIMALS
from workings.solutions.language.shapes import flat
from workings.solutions.parts import parts_of
from workings.solutions.rendering.markup import as_html
from workings.solutions.rendering.templates import render

# Each variant of a problem in Python takes a run or two.
SEEDS_WITH_PYTHON = 10
# Rendering and sympy are slow, and find their faults in the first few seeds.
THOROUGH_SEEDS = 5
# A failing seed is slow, as it uses up all its draws, so a broken problem is dropped after this many.
MAX_FAILURES = 5


@dataclass
class Findings:
    problem: Problem
    variants: Counter[str] = field(default_factory=Counter)
    # The different variants that were drawn with the values for practice.
    spares: set[str] = field(default_factory=set)
    # Draws turned down by the author's own `require`, and by certification.
    filtered: Counter[str] = field(default_factory=Counter)
    redrawn: Counter[str] = field(default_factory=Counter)
    # Half the width of the widest range, in units of the last place asked, and its part.
    widest: tuple[float, str] = (0, "")
    # How many seeds give two mistakes the same value at a part: (part, mistake, mistake).
    twins: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    # Each failure's message, by its seed or under "book".
    failures: dict[str, str] = field(default_factory=dict)
    warnings: list[FairnessWarning] = field(default_factory=list)

    @property
    def redraw_rate(self) -> float:
        return self.redrawn.total() / max(1, self.redrawn.total() + self.variants.total())

    @property
    def sharing_rate(self) -> float:
        """The chance that two students get the same variant."""
        seeds = self.variants.total()
        return sum(count * (count - 1) for count in self.variants.values()) / max(1, seeds * (seeds - 1))

    @property
    def figures(self) -> dict[str, str]:
        return {
            "redrawn": f"{self.redraw_rate:.1%}",
            "distinct": f"{len(self.variants)} of {self.variants.total()}",
            "two share": f"{self.sharing_rate:.2%}",
            "widest range": f"±{self.widest[0]:.1f} at {self.widest[1]}" if self.widest[1] else "-",
        }

    def as_json(self) -> dict[str, object]:
        return {
            "problem": self.problem.id,
            "seeds": self.variants.total(),
            "distinct": len(self.variants),
            "distinct_for_practice": len(self.spares),
            "sharing_rate": self.sharing_rate,
            "redraw_rate": self.redraw_rate,
            "redraws": dict(self.filtered + self.redrawn),
            "widest_range": {"part": self.widest[1], "units_in_last_place": round(self.widest[0], 2)},
            "indistinguishable": [
                {"part": part, "mistakes": pair, "seeds": count}
                for (part, *pair), count in self.twins.items()
            ],
            "failures": self.failures,
            "warnings": [{"kind": each.kind, "message": str(each)} for each in self.warnings],
        }

    def examine(self, drawer: Drawer, label: str, is_thorough: bool) -> None:
        with self._noting_failure(label):
            key = drawer.key(self.problem)
            if not drawer.is_book:
                self._tally(key, drawer)
            _check(key, is_thorough)

    def examine_spare(self, seed: int, is_thorough: bool) -> None:
        """Holds a variant with the values for practice to the same rules."""
        with self._noting_failure(f"practice seed {seed}"):
            if key := spare_key(self.problem, seed):
                self.spares.add(_identity(key))
                _check(key, is_thorough)

    @contextmanager
    def _noting_failure(self, label: str) -> Iterator[None]:
        try:
            yield
        except WorkingsError as error:
            self.failures[label] = str(error)
        except Undefined as cause:
            self.failures[label] = f"{getattr(cause, 'where', self.problem.path)}: {cause}. Correct it."

    def _tally(self, key: Key, drawer: Drawer) -> None:
        self.variants[_identity(key)] += 1
        for rule, count in drawer.rejections.get(self.problem, {}).items():
            (self.filtered if rule.endswith("does not hold") else self.redrawn)[rule] += count
        for part in parts_of(key):
            for number in (each for answer in accepted(part) for each in answer):
                self.widest = max(self.widest, (units_wide(part, number), part.name))
            self.twins.update((part.name, *pair) for pair in part.indistinguishable())


def _identity(key: Key) -> str:
    """What tells two students' variants apart. Shared givens count only where a step reads them."""
    graph, variant = key.graph, key.variant
    read = {f"{given}." for name in graph.asked for given in givens_behind(graph, name)}
    shared = [
        variant.shared[name]
        for full, name in graph.borrowed.items()
        if any(each.startswith(f"{full}.") for each in read)
    ]
    # Where there are numbers to work with, shuffled options do not stop copying.
    return json.dumps([variant.givens, shared, {} if graph.calculations else variant.orders])


def _check(key: Key, is_thorough: bool) -> None:
    for part in parts_of(key):
        part.verify()
    if is_thorough:
        _check_thoroughly(key)


def _check_thoroughly(key: Key) -> None:
    from workings.solutions.sympy_values import exact_values

    for name, exact in exact_values(key).items():
        for form, number in zip(exact, flat(key.values[name]), strict=True):
            margin = 1e-3 * key.precision(name).unit_at(float(number.value)) + 1e-12 * abs(
                float(number.value)
            )
            if form is not None and abs(complex(form.evalf(30)) - float(number.value)) > margin:
                message = f"`{name}` comes to {float(number.value)}, but exactly it is {form.evalf(17)}."
                cure = "Rewrite it so that it does not subtract nearly equal large numbers."
                raise DefinitionError(key.graph.calculations[name].formula.where, f"{message} {cure}")
    for part in parts_of(key):
        part.verify_thoroughly()
    sheet = Sheet([Question(1, key)])
    practice_notebook(sheet, "")
    page = render("html/sheets.html.j2", title="", sheets=[sheet], with_solutions=True)
    for mistake in key.mistakes:
        advice = key.graph.advice[mistake]
        page += "".join(as_html(key.givens.fill(text)) for text in (advice.say, advice.spot) if text)
    if stray := re.search(r"<mi>(\\\w+)|<span class=\"math inline\"><code>([^<]*)", page):
        raise WorkingsError(
            f"{key.problem.path}: cannot typeset `{stray[1] or stray[2]}`. Correct the LaTeX."
        )


def _has_python_steps(problem: Problem) -> bool:
    # A faulty problem has been reported by its first seed.
    with suppress(WorkingsError):
        return bool(graph_of(problem).code)
    return False


def sweep(
    problems: Sequence[Problem],
    seeds: Iterable[int],
    decimals: int = DEFAULT_DECIMALS,
    seeds_with_python: int = SEEDS_WITH_PYTHON,
) -> list[Findings]:
    findings = [Findings(problem) for problem in problems]
    book = Drawer.for_book()
    for each in findings:
        each.examine(book, "book", is_thorough=True)
    for position, seed in enumerate(seeds):
        drawer = Drawer.for_seed(seed, decimals)
        for each in findings:
            if position >= seeds_with_python and _has_python_steps(each.problem):
                continue
            if len(each.failures) < MAX_FAILURES:
                each.examine(drawer, f"seed {seed}", is_thorough=position < THOROUGH_SEEDS)
            # A fault of the problem itself would only be told twice.
            if not each.failures:
                each.examine_spare(seed, is_thorough=position < THOROUGH_SEEDS)
    for each, warnings in zip(findings, find_warnings(problems, decimals).values(), strict=True):
        each.warnings = warnings
    return findings
