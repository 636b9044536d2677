"""Finds what a piece of Python binds or changes, without running it."""

import ast
import re
import warnings
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

Result = TypeVar("Result")

MAX_PARSED = 50_000
# Stands for names that cannot be listed, as after `from math import *`.
ANY_NAME = "*"

_MUTATORS = {
    "add", "append", "clear", "discard", "extend", "fill", "insert", "pop", "remove", "resize", "reverse",
    "setdefault", "sort", "update",
}  # fmt: skip
_TIMING_MAGIC = re.compile(r"^([ \t]*)%time +", re.MULTILINE)
_OTHER_MAGIC = re.compile(r"^([ \t]*)(?:%[a-z]|![^=]).*", re.MULTILINE)
_BINDS_ANYTHING = re.compile(r"%(?:pylab|run)\b|run_line_magic\(.(?:pylab|run)\b|\bexec\(|\bglobals\(\)")
# Most lines are like this, and need no parsing.
_ONE_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*) *=[^=;\n]*", re.ASCII)
_LOOKS_DEFINED = re.compile(r"(?:def|class) +(\w+)")
_LOOKS_CHANGED = re.compile(
    rf"(?:^|: )[ \t]*(?:for (\w+)|([\w,][\w, ]*)(?:\[[^]\n]{{0,80}}\] *)?[-+*/]{{0,2}}=(?!=)"
    rf"|(\w+)\.(?:{'|'.join(_MUTATORS)})\()",
    re.MULTILINE,
)


def parse(source: str) -> ast.Module | None:
    if len(source) > MAX_PARSED:
        return None
    try:
        # The warnings filter is global, so it is changed only for text that can cause a warning.
        if re.search(r"\\|[\d.][a-df-z]", source):
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(source)
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def parse_expression(source: str) -> ast.expr | None:
    match parse(source):
        case ast.Module([ast.Expr(expression)]):
            return expression
    return None


def is_empty_function(source: str) -> bool:
    """The source is a function whose body is still the handout's three dots."""
    match source.startswith("def ") and parse(source):
        case ast.Module([ast.FunctionDef(body=[ast.Expr(ast.Constant(value))])]):
            return value is ...
    return False


def remembered_if_short(function: Callable[[str], Result]) -> Callable[[str], Result]:
    """Caches a function of short lines, which recur across a class.

    Long ones are not cached, to bound memory.
    """
    remembering = lru_cache(maxsize=4096)(function)
    return lambda source: (remembering if len(source) <= 200 else function)(source)


@remembered_if_short
def names_changed(source: str) -> frozenset[str]:
    """The global names that a statement binds or alters in place, or would if it were valid."""
    names = {ANY_NAME} if _BINDS_ANYTHING.search(source) else set()
    if plain := _ONE_ASSIGNMENT.fullmatch(source):
        return frozenset(names | {plain[1]})
    tree = parse(source) or parse(_OTHER_MAGIC.sub(r"\1pass", _TIMING_MAGIC.sub(r"\1", source)))
    if tree is None:
        return frozenset(names | _seemingly_changed(source))
    waiting: list[ast.AST] = [tree]
    while waiting:
        node = waiting.pop()
        names.update(_changed_by(node))
        if isinstance(node, ast.comprehension):
            waiting += [node.iter, *node.ifs]
        elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda):
            waiting += ast.iter_child_nodes(node)
    return frozenset(names)


def _seemingly_changed(broken: str) -> set[str]:
    if definition := _LOOKS_DEFINED.match(broken):
        return {definition[1]}
    targets = " ".join("".join(groups) for groups in _LOOKS_CHANGED.findall(broken))
    return set(targets.replace(",", " ").split())


def _changed_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()):
            return [name]
        case ast.alias(name, nickname):
            return [nickname or name.partition(".")[0]]
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            shared = [
                each for inner in ast.walk(node) if isinstance(inner, ast.Global) for each in inner.names
            ]
            return [name, *shared]
        case ast.Subscript(owner, _, ast.Store() | ast.Del()) | ast.Attribute(owner, _, ast.Store()):
            return _root(owner)
        case ast.Expr(ast.Call(ast.Attribute(owner, method))) if method in _MUTATORS:
            return _root(owner)
    return []


def _root(node: ast.expr) -> list[str]:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []
