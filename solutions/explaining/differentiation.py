"""The working of a derivative: term by term, and by the product, quotient and chain rules."""

from collections.abc import Iterator
from functools import lru_cache

from workings.solutions.explaining.formula_lines import (
    chain,
    core_of,
    is_short,
    latex,
    replaced,
    slope_of,
    terms_with_signs,
    varies,
)
from workings.solutions.formulas.terms import is_sum
from workings.solutions.formulas.trees import ONE, call, number
from workings.solutions.language.expression import Call, Name, Node, Number, substitute, walk
from workings.solutions.language.tidy_formula import tidy

_MAX_LINES = 10
_INSIDE = "the inside"
_RULES = {
    "Product rule": "For a product, $(uv)' = u'v + uv'$.",
    "Quotient rule": "For a quotient, $(u / v)' = (u'v - uv') / v^2$.",
    "Chain rule": (
        "For a function of a function, differentiate the outside, and multiply by the derivative of "
        "the inside."
    ),
    "Power rule": "For a power, multiply by the exponent, and then lower the exponent by 1.",
}


def operator(tree: Node, letter: str, is_partial: bool = False) -> str:
    sign = r"\partial " if is_partial else "d"
    return rf"\frac{{{sign}}}{{{sign}{latex(Name(letter))}}}\left({latex(tree)}\right)"


def _rule_for(core: Node, letter: str) -> str:
    """One of `_RULES`, or nothing for a sum or a standard derivative."""
    if not isinstance(core, Call) or is_sum(core):
        return ""
    varying = [each for each in core.arguments if varies(each, letter)]
    if core.function in ("*", "/") and len(varying) == 2:
        return "Product rule" if core.function == "*" else "Quotient rule"
    if len(varying) == 1 and varying != [Name(letter)]:
        return "Chain rule"
    return "Power rule" if core.function == "^" and varying == [core.arguments[0]] else ""


def differentiating_rules(tree: Node, letter: str) -> str:
    """The rules that this derivative needs, in words."""
    needed = {_rule_for(core_of(each, letter), letter) for each in walk(tree) if varies(each, letter)}
    opening = ["Differentiate one term at a time."] if is_sum(tree) else []
    rules = [wording for name, wording in _RULES.items() if name in needed]
    return (
        " ".join([*opening, *rules]) or "A constant factor stays as it is. Differentiate what it multiplies."
    )


def first_line(tree: Node, letter: str, is_partial: bool) -> str:
    """A sentence that applies the first rule, with no derivative worked out."""
    core = core_of(tree, letter)

    def unworked(node: Node) -> str:
        return operator(node, letter, is_partial)

    rule = _rule_for(core, letter)
    varying = [each for each in core.arguments if varies(each, letter)] if isinstance(core, Call) else []
    if rule == "Chain rule":
        return f"Start with the derivative of the inside, ${unworked(varying[0])}$."
    if rule in ("Product rule", "Quotient rule"):
        return (
            f"The rule's first function is ${latex(varying[0])}$, and its second is "
            f"${latex(varying[1])}$. Start with ${unworked(varying[0])}$."
        )
    return f"Start from ${' + '.join(map(unworked, terms_with_signs(tree)))}$."


@lru_cache(maxsize=1024)
def derivative_lines(
    tree: Node, letter: str, result: Node | None = None, is_partial: bool = False
) -> list[str]:
    """The working, which ends in `result` if that is given. Raises Undefined."""
    if not is_short(tree):
        return []
    lines = list(dict.fromkeys(_Differentiator(letter, is_partial).lines(tree, result)))
    return lines[-_MAX_LINES:]


def _times(one: Node, other: Node) -> Node:
    return other if one == ONE else one if other == ONE else call("*", one, other)


class _Differentiator:
    def __init__(self, letter: str, is_partial: bool) -> None:
        self.letter, self.is_partial = letter, is_partial

    def lines(self, tree: Node, result: Node | None = None) -> Iterator[str]:
        core = core_of(tree, self.letter)
        rule, ends = _rule_for(core, self.letter), [result or self._slope(tree)]
        pieces = terms_with_signs(core) if is_sum(core) else []
        if rule and isinstance(core, Call):
            pieces = [each for each in core.arguments if varies(each, self.letter)]
            ends.insert(0, replaced(tree, core, self._applied(rule, core, pieces[0])))
        elif pieces:
            ends.insert(0, self._slope(tree))
        for piece in pieces:
            if piece != Name(self.letter) and varies(piece, self.letter):
                yield from self._inner(piece)
        line = chain(operator(tree, self.letter, self.is_partial), *ends, about=tree)
        yield f"{rule}: {line}" if rule else f"Together: {line}" if len(pieces) > 2 else line

    def _inner(self, piece: Node) -> Iterator[str]:
        # A straight line's slope needs no working of its own.
        if isinstance(slope := self._slope(piece), Number):
            yield chain(operator(piece, self.letter, self.is_partial), slope, about=piece)
        else:
            yield from self.lines(piece)

    def _slope(self, tree: Node) -> Node:
        return slope_of(tree, self.letter)

    def _applied(self, rule: str, core: Call, inside: Node) -> Node:
        """The rule with its pieces put in, before it is tidied."""
        u, v = core.arguments[0], core.arguments[-1]
        if rule == "Power rule":
            return call("*", v, tidy(call("^", u, call("-", v, ONE))))
        if rule == "Chain rule":
            outer = slope_of(replaced(core, inside, Name(_INSIDE)), _INSIDE)
            return _times(substitute(outer, {_INSIDE: inside}), self._slope(inside))
        crossed = _times(self._slope(u), v), _times(u, self._slope(v))
        if rule == "Product rule":
            return call("+", *crossed)
        return call("/", call("-", *crossed), call("^", v, number(2)))
