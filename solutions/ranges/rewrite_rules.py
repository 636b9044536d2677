"""The rewrite rules for other routes to the same number, which a student may take.

A pattern is matched against the operations that made a number, across named steps. A letter stands for any
number, and inside `sum` for one in each term. A route counts only where its exact value is the same, so a
rule need not say when it holds.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, Name, Node, Number
from workings.solutions.language.library import BY_ENTRY, compiled
from workings.solutions.language.quantity import Quantity, add_all, single
from workings.solutions.language.rounding import StepRounding

Letters: TypeAlias = Mapping[str, Quantity | tuple[Quantity, ...]]

# These routes are how the function is taught, or is worked on a calculator that lacks the key. All of their
# rounding is allowed for.
BY_HAND = {
    "exp(x)": ["e^x"],
    "log2(x)": ["ln(x) / ln(2)", "log10(x) / log10(2)"],
    "log(x, b)": ["ln(x) / ln(b)", "log10(x) / log10(b)"],
    "p * log2(x)": ["p * ln(x) / ln(2)", "p * log10(x) / log10(2)"],
    **{f"x^{n}": [" * ".join("x" * n)] for n in range(3, 13)},
    "sum((x - m)^2)": ["sum(x^2) - len(x) * m^2", "len(x) * (mean(x^2) - m^2)"],
    "sum((x - a) * (y - b))": ["sum(x * y) - len(x) * (a * b)", "len(x) * (mean(x * y) - a * b)"],
}
# These routes are algebraic rearrangements. A student who takes one must keep enough digits for it, so only
# some of their rounding is allowed for.
DETOURS = {
    "a / b": ["a * (1 / b)"],
    "a / b if b != round(b, 3)": ["1 / (b / a)"],
    "a * b / c": ["a / c * b", "b / c * a"],
    "a * (b / c)": ["a * b / c", "a / c * b"],
    "a * b * c": ["a * c * b", "b * c * a"],
    "a / (b * c)": ["a / b / c", "a / c / b"],
    "a / b / c": ["a / (b * c)", "a / c / b"],
    "a / (b / c)": ["a * c / b", "a / b * c", "c / b * a"],
    "(a + b) / c": ["a / c + b / c"],
    "(a - b) / c": ["a / c - b / c"],
    "sum(a) / c": ["sum(a / c)"],
    "(a + b) * c": ["a * c + b * c"],
    "(a - b) * c": ["a * c - b * c"],
    "sum(a * c)": ["sum(a) * c"],
    "a / (a + b)": ["1 - b / (a + b)", "1 / (1 + b / a)"],
    "a / sum(b)": ["1 - (sum(b) - a) / sum(b)"],
    "(a + b)^2": ["a^2 + 2 * (a * b) + b^2"],
    "(a - b)^2": ["a^2 - 2 * (a * b) + b^2"],
    "a^2 - b^2": ["(a - b) * (a + b)"],
    "(a * b)^n": ["a^n * b^n"],
    "(a / b)^n": ["a^n / b^n"],
    "a^n if n < 0": ["1 / a^-n", "(1 / a)^-n"],
    "a^n if n != 2 and a != round(a)": ["exp(n * ln(a))", "(a^2)^(n / 2)"],
    "sqrt(a * b)": ["sqrt(a) * sqrt(b)"],
    "sqrt(a / b)": ["sqrt(a) / sqrt(b)"],
    "sqrt(a) * sqrt(b)": ["sqrt(a * b)"],
    "a / sqrt(b)": ["sqrt(a^2 / b)", "a * sqrt(b) / b"],
    "exp(a) if a < 0": ["1 / exp(-a)"],
    "exp(a + b)": ["exp(a) * exp(b)"],
    "exp(a - b)": ["exp(a) / exp(b)"],
    "exp(a * b)": ["exp(a)^b"],
    "exp(a / b)": ["exp(a)^(1 / b)"],
    "exp(a) / sum(exp(b))": ["1 / sum(exp(b - a))", "exp(a - ln(sum(exp(b))))"],
    "ln(a) if a < 1": ["-ln(1 / a)"],
    "ln(a * b)": ["ln(a) + ln(b)"],
    "ln(a / b)": ["ln(a) - ln(b)"],
    "ln(a^n)": ["n * ln(a)"],
    "log2(a)": ["ln(a) * (1 / ln(2))", "log10(a) * (1 / log10(2))"],
    "log2(a / b)": ["log2(a) - log2(b)"],
    "sum(p * log2(exp(s) / z))": ["(sum(p * s) - ln(z)) / ln(2)"],
    "sum((x - a) * (y - b)) / k / (sum((x - a)^2) / k)": ["correlation(x, y) * stdev(y) / stdev(x)"],
}

OPERATIONS: dict[str, Callable[..., Quantity]] = BY_ENTRY | {"sum": add_all}


class _Rule(NamedTuple):
    pattern: Call
    condition: str
    routes: list[Node]
    is_detour: bool


@cache
def _rules() -> dict[Callable[..., Quantity], list[_Rule]]:
    """The rules, indexed by the outermost operation of their pattern."""
    rules: dict[Callable[..., Quantity], list[_Rule]] = {}
    for table in (BY_HAND, DETOURS):
        for text, routes in table.items():
            written, _, condition = text.partition(" if ")
            pattern = compiled(written)
            assert isinstance(pattern, Call)
            rule = _Rule(pattern, condition, [compiled(each) for each in routes], table is DETOURS)
            rules.setdefault(OPERATIONS[pattern.function], []).append(rule)
    return rules


def routes_to(number: Quantity) -> Iterator[tuple[Node, Letters, bool]]:
    """Each route, the numbers that its letters stand for, and whether it is a detour."""
    for rule in _rules().get(number.origin[0], ()) if number.origin else ():
        for letters in _matches(rule.pattern, number, {}):
            if not rule.condition or single(calculate(rule.condition, letters)).value:
                yield from ((route, letters, rule.is_detour) for route in rule.routes)
                break


def _matches(pattern: Node, number: Quantity, letters: Letters) -> Iterator[Letters]:
    if isinstance(pattern, Name):
        known = letters.get(pattern.name, number)
        if isinstance(known, Quantity) and (known is number or known.value == number.value):
            yield {pattern.name: number, **letters}
    elif isinstance(pattern, Number):
        if number.value == pattern.value:
            yield letters
    elif isinstance(pattern, Call):
        origin = number.origin
        while origin and type(origin[0]) is StepRounding:
            origin = origin[1].origin
        if origin and origin[0] is OPERATIONS[pattern.function]:
            yield from _argument_matches(pattern, origin[1:], letters)


def _argument_matches(pattern: Call, arguments: tuple[Quantity, ...], letters: Letters) -> Iterator[Letters]:
    first, last = pattern.arguments[0], pattern.arguments[-1]
    if pattern.function == "sum":
        terms = [found for each in arguments if (found := next(_matches(first, each, {}), None))]
        if len(terms) == len(arguments):
            yield {**{name: _column([term[name] for term in terms]) for name in terms[0]}, **letters}
    elif len(arguments) == 1:
        yield from _matches(first, arguments[0], letters)
    else:
        for left, right in (arguments, arguments[::-1]) if pattern.function in "+*" else (arguments,):
            for found in _matches(first, left, letters):
                yield from _matches(last, right, found)


def _column(numbers: list[Any]) -> Quantity | tuple[Quantity, ...]:
    """A letter's number in each term of a sum, or one number if it is the same in all, as a mean is."""
    return numbers[0] if all(each is numbers[0] for each in numbers) else tuple(numbers)
