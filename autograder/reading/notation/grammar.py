"""The one grammar of typed mathematics. Import it late, as Lark takes a while to load.

The grammar says how signs bind. Where people disagree on that, as in 1/2x, the builder refuses, unless it
has been told which of the two readings to take.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any, Literal

import lark

from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.notation.scanner import Grouping, Token, Unclear
from workings.autograder.reading.notation.vocabulary import INVERSES, TAKE_SEVERAL
from workings.solutions.formulas.trees import ONE, call, joined
from workings.solutions.language.expression import (
    Call,
    ExpressionError,
    Name,
    Node,
    Number,
    decimal,
    names_in,
)
from workings.solutions.language.functions.declaration import Trait
from workings.solutions.language.library import having

# Where a rule could either end or go on, it goes on: sin 2x takes the x, and sin(x)^2 squares the sine.
_GRAMMAR = r"""
?start: either | either IF either ELSE start -> cases
?either: both | either OR both -> join
?both: chain | both AND chain -> join
?chain: sum (RELATION sum)*
?sum: product | sum SIGN product -> join
?product: signed (TIMES signed | factor)*
?signed: factor | SIGN signed -> sign
?factor: raised{atom} | bare

?raised{base}: marked{base} | marked{base} POWER signed -> power
?marked{base}: base | marked{base} AFTER -> mark
?atom: plain | group | call
?plain: leaf | root | PAIR argument argument -> pair
?argument: leaf | group
leaf: NUMBER | NAME
root: ROOT atom
group: OPEN start (COMMA start)* CLOSE

call: head group
bare: head SIGN? raised{plain}+ | head raised{call} | head bare
head: FUNCTION [UNDER argument] [POWER index]
?index: argument | SIGN argument -> sign

%declare NUMBER NAME FUNCTION ROOT PAIR OPEN CLOSE COMMA SIGN TIMES POWER UNDER AFTER
%declare RELATION AND OR IF ELSE
"""
# These may have their arguments in square brackets, as in C[5, 2].
_TAKE_TWO_COUNTS = {*having(Trait.COUNTING)} & TAKE_SEVERAL
_ENCLOSING = {"()": "", "[]": "", "{}": "", "||": "abs", "⌊⌋": "floor", "⌈⌉": "ceil"}


@dataclass(frozen=True, slots=True)
class _Piece:
    """A tree, with as much of how it was written as its neighbours need."""

    node: Node
    first: Token
    shape: Literal["number", "name", "group", "fraction", "call", "bare", "root", "power", "other"]
    # A power's base and exponent, what stands under a root or after a bare function, or a group's entries.
    inner: tuple["_Piece", ...] = ()
    # Rebuilds the tree with another last operand. It is set where that operand's end is unclear, as in ln 2x.
    rebuilt: Callable[[Node], Node] | None = None

    @property
    def is_constant(self) -> bool:
        return names_in(self.node) <= {"e", "pi"}

    @property
    def is_function(self) -> bool:
        return self.first.type in ("FUNCTION", "ROOT")


# Each factor, with the sign before it if it has one.
_Factors = list[tuple[Token | None, _Piece]]


@dataclass(frozen=True, slots=True)
class _Head:
    token: Token
    base: _Piece | None
    exponent: _Piece | None

    def applied(self, *arguments: Node) -> Node:
        name, exponent = self.token.value, self.exponent.node if self.exponent else None
        if name == "python log":
            name = "ln" if len(arguments) == 1 else "log"
        if self.base:
            if name != "log":
                raise ExpressionError(f"{name} takes no base")
            match self.base.node:
                case Number(base) if base in (2, 10):
                    name = f"log{base}"
                case base_node:
                    arguments = (*arguments, base_node)
        if name == "^" and len(arguments) != 2:
            raise ExpressionError("a power is written pow(x, y) or x^y")
        if exponent == Call("negate", (ONE,)):
            if name not in INVERSES:
                raise Unreadable(
                    f"{name}^-1 could be an inverse or a reciprocal. Write out the one you mean."
                )
            name, exponent = INVERSES[name], None
        if name in having(Trait.TAKES_AN_ANGLE):
            arguments = tuple(map(_in_radians, arguments))
        return Call("^", (Call(name, arguments), exponent)) if exponent else Call(name, arguments)


def _in_radians(node: Node) -> Node:
    if not isinstance(node, Call):
        return node
    return Call("radians" if node.function == "°" else node.function, tuple(map(_in_radians, node.arguments)))


def _root(radicand: Node, index: Node) -> Node:
    match index:
        case Number(2 | 3 as degree):
            return call("sqrt" if degree == 2 else "cbrt", radicand)
    return Call("^", (radicand, Call("/", (ONE, index))))


def _is_numeric_fraction(piece: _Piece) -> bool:
    return piece.shape == "fraction" and all(isinstance(each.node, Number) for each in piece.inner)


def _check_side_by_side(left: _Piece, right: _Piece, is_arithmetic: bool) -> None:
    """Refuses two factors with no sign between them that may be no product."""
    if left.shape == "number" and _is_numeric_fraction(right):
        raise Unreadable("This could be a mixed number or a product. Write it as a decimal, or with + or *.")
    # 3!2! and (1/2)6 are products, but (x + 1)2 may be a power that has lost its sign.
    is_closed = is_arithmetic and left.shape in ("group", "call", "other")
    if right.first.type == "NUMBER" and not is_closed and (left.shape == "number" or right.shape != "power"):
        raise ExpressionError("a sign such as * or ^ is missing before a number")


def _unclear_before(left: _Piece, right: _Piece) -> str:
    """The operator in the left factor that might also cover the right one, if no sign is between them."""
    if right.first.is_apart or right.is_function:
        return ""
    if left.shape == "bare" or (left.shape == "root" and left.inner[0].shape in ("number", "name")):
        return left.first.value if left.shape == "bare" else "the root sign"
    if left.shape != "power" or left.inner[1].shape in ("group", "call", "fraction"):
        return ""
    # x^2y and e^x(x + 1) are products to everyone. e^2x and x^ny are not.
    base, exponent = left.inner
    is_clear = not base.is_constant if exponent.is_constant else right.first.type == "OPEN"
    return "" if is_clear else "the ^ sign"


def _unclear_across(left: _Piece, sign: str, right: _Piece) -> str:
    """The same, with * or / between them. ln x / x and ln 20 / ln 2 are clear, but ln x / 2 is not."""
    if left.shape != "bare" or right.is_function or (sign == "*" and not left.inner[0].is_constant):
        return ""
    is_clear = (
        sign == "/" and left.inner[0].node == (right.inner[0] if right.shape == "power" else right).node
    )
    return "" if is_clear else left.first.value


def _extended(left: _Piece, sign: str, right: _Piece) -> _Piece:
    """The left factor, with the right one taken into its last operand."""
    assert left.rebuilt
    operand = replace(left.inner[-1], node=call(sign, left.inner[-1].node, right.node))
    return replace(left, node=left.rebuilt(operand.node), inner=(*left.inner[:-1], operand))


def _is_coefficient(top: _Piece, slash: Token, bottom: _Piece, following: _Piece) -> bool:
    """A fraction of two numbers is set apart from what follows, as in 1/3 x^3."""
    is_tight = not slash.is_apart and not bottom.first.is_apart
    return top.shape == bottom.shape == "number" and is_tight and following.first.is_apart


@lark.v_args(inline=True)
class _Builder(lark.Transformer[Any, _Piece]):
    def __init__(self, grouping: Grouping | None, is_arithmetic: bool) -> None:
        super().__init__(visit_tokens=False)
        self.grouping, self.is_arithmetic = grouping, is_arithmetic

    def _settled(self, what: str) -> Grouping:
        if self.grouping is None:
            raise Unclear(what)
        return self.grouping

    def leaf(self, token: Token) -> _Piece:
        if token.type == "NAME":
            return _Piece(Name(token.value), token, "name")
        return _Piece(Number(decimal(token.value)), token, "number")

    def join(self, left: _Piece, sign: Token, right: _Piece) -> _Piece:
        return _Piece(Call(sign.value, (left.node, right.node)), left.first, "other")

    def cases(self, chosen: _Piece, _: Token, test: _Piece, __: Token, otherwise: _Piece) -> _Piece:
        return _Piece(Call("if", (test.node, chosen.node, otherwise.node)), chosen.first, "other")

    def chain(self, *items: Any) -> _Piece:
        links = zip(items[1::2], pairwise(items[::2]), strict=True)
        nodes = [Call(sign.value, (left.node, right.node)) for sign, (left, right) in links]
        return _Piece(joined("and", nodes), items[0].first, "other")

    def product(self, *items: Any) -> _Piece:
        factors: _Factors = [(None, items[0])]
        for before, item in pairwise(items):
            if isinstance(item, _Piece):
                self._add_factor(factors, before if isinstance(before, Token) else None, item)
        node = factors[0][1].node
        for sign, factor in factors[1:]:
            node = call(sign.value if sign else "*", node, factor.node)
        return _Piece(node, items[0].first, "other")

    def _add_factor(
        self, factors: list[tuple[Token | None, _Piece]], sign: Token | None, new: _Piece
    ) -> None:
        last_sign, last = factors[-1]
        if not sign:
            _check_side_by_side(last, new, self.is_arithmetic)
        unclear = _unclear_across(last, sign.value, new) if sign else _unclear_before(last, new)
        if unclear and self._settled(unclear).of_others:
            factors[-1] = last_sign, _extended(last, sign.value if sign else "*", new)
        elif (
            not sign
            and last_sign
            and last_sign.value == "/"
            and not _is_coefficient(factors[-2][1], last_sign, last, new)
            and self._settled("the / sign").of_slash
        ):
            # Dividing by each factor in turn is the same as dividing by their product.
            factors.append((last_sign, new))
        else:
            factors.append((sign, new))

    def sign(self, sign: Token, operand: _Piece) -> _Piece:
        if sign.value != "-":
            return operand
        inner = operand.rebuilt
        rebuilt = (lambda last: call("negate", inner(last))) if inner else None
        return replace(operand, node=call("negate", operand.node), rebuilt=rebuilt)

    def power(self, base: _Piece, _: Token, exponent: _Piece) -> _Piece:
        is_loose_root = base.shape == "root" and base.inner[0].shape == "name"
        if is_loose_root or (base.shape == "call" and base.inner[0].first.value == "|"):
            raise Unclear(base.first.value)
        raised = partial(call, "^", base.node)
        return _Piece(raised(exponent.node), base.first, "power", (base, exponent), raised)

    def mark(self, operand: _Piece, mark: Token) -> _Piece:
        if operand.shape == "other":
            raise Unreadable("!! could be a double factorial or a factorial taken twice. Write it out.")
        return _Piece(Call(mark.value, (operand.node,)), operand.first, "other")

    def pair(self, command: Token, one: _Piece, other: _Piece) -> _Piece:
        if command.value == "root":
            return _Piece(_root(other.node, one.node), command, "call", (other,))
        shape: Literal["fraction", "call"] = "fraction" if command.value == "/" else "call"
        return _Piece(Call(command.value, (one.node, other.node)), command, shape, (one, other))

    def root(self, sign: Token, under: _Piece) -> _Piece:
        def rooted(node: Node) -> Node:
            return (
                _root(node, Number(Fraction(sign.value))) if sign.value.isdigit() else call(sign.value, node)
            )

        return _Piece(rooted(under.node), sign, "root", (under,), rooted)

    def group(self, opening: Token, *items: Any) -> _Piece:
        entries, brackets = items[::2], opening.value + items[-1].value
        nodes = tuple(each.node for each in entries)
        if len(nodes) > 1 or brackets == "set {}":
            return _Piece(Call(brackets, nodes), opening, "group", entries)
        if brackets not in _ENCLOSING:
            raise ExpressionError(f"the bracket {brackets[0]} is closed by {brackets[1]}")
        node = Call(_ENCLOSING[brackets], nodes) if _ENCLOSING[brackets] else nodes[0]
        return _Piece(node, opening, "group", entries)

    def head(self, name: Token, _: Any, base: _Piece | None, __: Any, exponent: _Piece | None) -> _Head:
        return _Head(name, base, exponent)

    def call(self, head: _Head, group: _Piece) -> _Piece:
        brackets = ("()", "[]") if head.token.value in _TAKE_TWO_COUNTS else ("()",)
        is_list = isinstance(group.node, Call) and group.node.function in brackets
        arguments = group.node.arguments if isinstance(group.node, Call) and is_list else (group.node,)
        return _Piece(head.applied(*arguments), head.token, "call", (group,))

    def bare(self, head: _Head, *items: Any) -> _Piece:
        factors = [self.sign(*items[:2]), *items[2:]] if isinstance(items[0], Token) else items
        for left, right in pairwise(factors):
            is_exponential = right.shape == "power" and right.inner[0].is_constant
            if right.is_function or is_exponential or (right.first.is_apart and not left.is_constant):
                raise Unclear(head.token.value)
        argument = self.product(*factors)
        return _Piece(head.applied(argument.node), head.token, "bare", (argument,), head.applied)


_PARSER = lark.Lark(_GRAMMAR, parser="lalr", lexer="basic")


def parse(tokens: list[Token], grouping: Grouping | None, is_arithmetic: bool) -> Node:
    """Several entries in brackets come back as a call named for those brackets, such as `(]`."""
    parser: Any = _PARSER.parse_interactive("")
    try:
        for token in tokens:
            parser.feed_token(token)
        return _Builder(grouping, is_arithmetic).transform(parser.feed_eof()).node
    except lark.UnexpectedToken as error:
        raise ExpressionError(_what_is_amiss(tokens, error.token)) from None
    except lark.exceptions.VisitError as error:
        raise error.orig_exc from None


def _what_is_amiss(tokens: list[Token], unexpected: object) -> str:
    kinds = [each.type for each in tokens]
    if kinds.count("OPEN") != kinds.count("CLOSE"):
        return (
            "a bracket is never closed"
            if kinds.count("OPEN") > kinds.count("CLOSE")
            else "a bracket is never opened"
        )
    place = next((place for place, each in enumerate(tokens) if each is unexpected), len(tokens))
    if place and kinds[place - 1] == "FUNCTION":
        return "a function needs brackets round its number, as in ln(2)"
    if place == len(tokens):
        return "something is missing at the end"
    return f"something is missing or out of place at “{tokens[place].value}”"
