"""Rules that a right answer obeys, and that a student can check without the key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, permutations
from typing import NamedTuple

from workings.errors import suggest
from workings.solutions.definition.calculation import Calculation
from workings.solutions.language.evaluate import Values, calculate
from workings.solutions.language.expression import Call, ExpressionError, Name, Node, parse
from workings.solutions.language.library import resolve
from workings.solutions.language.quantity import as_float, entries
from workings.solutions.language.rounding import show_briefly

Numbers = Sequence[float]


@dataclass(frozen=True)
class _Test:
    # `{it}` is "it" or "each number", and `{}` is the argument.
    wording: str
    # Takes the answer, the argument, and how far rounding may have moved an entry.
    passes: Callable[[Numbers, Numbers, float], bool]


def _ranked_like(answer: Numbers, model: Numbers, slack: float) -> bool:
    pairs = permutations(zip(model, answer, strict=False), 2)
    return not any(one[0] > other[0] and one[1] < other[1] - slack for one, other in pairs)


TESTS = {
    "probability": _Test("{it} must lie between 0 and 1", lambda xs, _, s: all(0 <= x <= 1 + s for x in xs)),
    "whole": _Test("{it} must be a whole number", lambda xs, _, s: all(x == round(x) for x in xs)),
    "sums_to_one": _Test("the numbers must add to 1", lambda xs, _, s: abs(sum(xs) - 1) <= s * len(xs)),
    "sums_to": _Test("the numbers must add to {}", lambda xs, a, s: abs(sum(xs) - a[0]) <= s * len(xs)),
    "at_least": _Test("{it} must be at least {}", lambda xs, a, s: min(xs) >= a[0] - s),
    "at_most": _Test("{it} must be at most {}", lambda xs, a, s: max(xs) <= a[0] + s),
    "rising": _Test("the numbers must never fall", lambda xs, _, s: all(a <= b for a, b in pairwise(xs))),
    "ranked_like": _Test("the numbers must rank in the same order as {}", _ranked_like),
    "signed_like": _Test(
        "{it} must have the same sign as its match in {}",
        lambda xs, a, s: all(x * model >= 0 for x, model in zip(xs, a, strict=False)),
    ),
}


class Rule(NamedTuple):
    name: str
    argument: tuple[float, ...]

    def passes(self, answer: Numbers, slack: float) -> bool:
        return TESTS[self.name].passes(answer, self.argument, slack)

    def wording(self, is_list: bool, single: str = "it") -> str:
        shown = ", ".join(show_briefly(each) for each in self.argument)
        return TESTS[self.name].wording.format(shown, it="each number" if is_list else single)


@cache
def declared(text: str) -> list[tuple[str, Node | None]]:
    """Parses a step's `sanity` setting into each rule's name and argument."""
    tree = parse(text)
    found: list[tuple[str, Node | None]] = []
    for node in tree.arguments if isinstance(tree, Call) and tree.function == "[]" else [tree]:
        name = node.function if isinstance(node, Call) else node.name if isinstance(node, Name) else text
        arguments = node.arguments if isinstance(node, Call) else ()
        if name not in TESTS:
            raise ExpressionError(f"`{name}` is not a sanity rule. {suggest(name, TESTS)}")
        takes_argument = "{}" in TESTS[name].wording
        if len(arguments) != takes_argument:
            raise ExpressionError(f"this rule is written {name}{'(value)' if takes_argument else ''}")
        found.append((name, resolve(arguments[0]) if arguments else None))
    return found


def rules_of(step: Calculation, givens: Values) -> list[Rule]:
    rules = [Rule("probability", ())] if step.unit == "proportion" else []
    if step.places == 0:
        rules.append(Rule("whole", ()))
    for name, argument in (rule for text in step.sanity for rule in declared(text)):
        numbers = entries(calculate(argument, givens)) if argument else ()
        rules.append(Rule(name, tuple([as_float(each.value) for each in numbers])))
    return rules
