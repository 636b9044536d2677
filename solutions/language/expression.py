"""Parses the expression language into a small tree. Nothing outside the whitelist gets through."""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import TypeAlias

MAX_LENGTH = 1000
MAX_DEPTH = 50
MAX_EXPONENT = 300
_LARGEST = Decimal(1).scaleb(MAX_EXPONENT)


class ExpressionError(ValueError):
    """Text that is not an expression. The message is a clause that says why."""


@dataclass(frozen=True, slots=True)
class Number:
    value: Fraction | float


@dataclass(frozen=True, slots=True)
class Word:
    text: str


@dataclass(frozen=True, slots=True)
class Name:
    name: str


@dataclass(frozen=True, slots=True)
class Call:
    """A function or an operator."""

    function: str
    arguments: tuple["Node", ...]


Node: TypeAlias = Number | Word | Name | Call

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.MatMult: "@",
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=",
    ast.And: "and", ast.Or: "or", ast.Not: "not", ast.USub: "negate",
}  # fmt: skip
_DECIMAL = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:[eE]([-+]?\d+))?")
# Python misreads `^` and a lone `=`, and refuses leading zeros, so these are rewritten before parsing. Quoted
# words are matched only so that they are left alone.
_IN_PYTHON = {"^": "**", "=": "=="}
_NOT_PYTHON = re.compile(r"""('[^']*'|"[^"]*")|(\^|(?<![<>=!])=(?!=))|(?<![\w.])(?<![eE][-+])0+(?=\d)""")


def parse(text: str) -> Node:
    if len(text) > MAX_LENGTH:
        raise ExpressionError(f"it is longer than {MAX_LENGTH} characters")
    python = _NOT_PYTHON.sub(lambda match: match[1] or _IN_PYTHON.get(match[2], ""), " ".join(text.split()))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(python, mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ExpressionError("a bracket, a number or a sign such as * is missing or out of place") from None
    return _Translator(python).translate(tree.body, 0)


# For an author's expressions, which are few and are read again for every student.
parsed = cache(parse)


def decimal(text: str) -> Fraction:
    """The exact value of an unsigned number as written."""
    match = _DECIMAL.fullmatch(text)
    if not match:
        raise ExpressionError(f"{text} is not an ordinary number")
    if abs(int(match[1] or 0)) > MAX_EXPONENT or (value := Decimal(text)) > _LARGEST:
        raise ExpressionError(f"numbers must lie between 1e-{MAX_EXPONENT} and 1e{MAX_EXPONENT} in size")
    return Fraction(*value.as_integer_ratio())


class _Translator:
    def __init__(self, python: str) -> None:
        self.source = python.encode()

    def translate(self, node: ast.expr, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise ExpressionError(f"it is nested more than {MAX_DEPTH} deep")
        match node:
            case ast.Constant(str(text)):
                return Word(text)
            case ast.Constant(bool(truth)):
                return Name(str(truth).lower())
            case ast.Constant(int(value)) if self._text(node)[:2].lower() in ("0b", "0o", "0x"):
                return Number(decimal(str(value)))
            case ast.Constant():
                return Number(decimal(self._text(node)))
            case ast.Name(name):
                return Name(name)
            case ast.Attribute(owner, field) if isinstance(base := self.translate(owner, depth + 1), Name):
                return Name(f"{base.name}.{field}")
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.translate(operand, depth + 1)
            case ast.Compare(left, [first, *rest], [middle, *others]) if rest:
                halves: list[ast.expr] = [
                    ast.Compare(left, [first], [middle]),
                    ast.Compare(middle, rest, others),
                ]
                return self.translate(ast.BoolOp(ast.And(), halves), depth + 1)
        function, arguments = self._as_call(node)
        return Call(function, tuple(self.translate(each, depth + 1) for each in arguments))

    def _as_call(self, node: ast.expr) -> tuple[str, list[ast.expr]]:
        match node:
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return _OPERATORS[type(operator)], [left, right]
            case ast.UnaryOp(operator, operand) if type(operator) in _OPERATORS:
                return _OPERATORS[type(operator)], [operand]
            case ast.Compare(left, [operator], [right]) if type(operator) in _OPERATORS:
                return _OPERATORS[type(operator)], [left, right]
            case ast.BoolOp(operator, operands):
                return _OPERATORS[type(operator)], operands
            case ast.IfExp(condition, chosen, otherwise):
                return "if", [condition, chosen, otherwise]
            case ast.List(entries) | ast.Tuple(entries) if entries:
                return "[]", entries
            case ast.Subscript(entries_of, position):
                return "at", [entries_of, position]
            case ast.Call(ast.Name(function), arguments, []):
                return function, arguments
        raise ExpressionError(f"`{self._text(node)}` is not allowed")

    def _text(self, node: ast.expr) -> str:
        return self.source[getattr(node, "col_offset", 0) : node.end_col_offset].decode()


def walk(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Call):
        for argument in node.arguments:
            yield from walk(argument)


def names_in(node: Node) -> frozenset[str]:
    return frozenset(each.name for each in walk(node) if isinstance(each, Name))


def substitute(node: Node, replacements: Mapping[str, Node]) -> Node:
    if isinstance(node, Name):
        return replacements.get(node.name, node)
    if isinstance(node, Call):
        return Call(node.function, tuple(substitute(each, replacements) for each in node.arguments))
    return node
