"""Reads typed mathematics into an expression tree: arithmetic, formulas, equations and inequalities."""

import re
from functools import lru_cache
from itertools import product

from workings.autograder.reading.notation import vocabulary
from workings.autograder.reading.notation.characters import Unreadable, tidy
from workings.autograder.reading.notation.scanner import Grouping, Unclear, scan
from workings.solutions.language.expression import MAX_DEPTH, Call, ExpressionError, Node, walk
from workings.solutions.language.library import resolve

FUNCTIONS = frozenset(vocabulary.FUNCTIONS)
_LISTS = ("[]", "()", "{}", "set {}")


# This is cached, as many students in a class type the same formula.
@lru_cache(maxsize=1024)
def read_tree(text: str, variables: tuple[str, ...] = ()) -> Node:
    """Arithmetic, or a formula in these letters, as written. Pass it through `resolve` to evaluate it."""
    return checked(_parsed(text, variables, is_condition=False))


def read_trees(text: str, variables: tuple[str, ...] = ()) -> list[Node]:
    """Every fair reading of arithmetic such as 1/6(21), starting with a calculator's."""
    try:
        return [read_tree(text, variables)]
    except Unclear:
        groupings = (Grouping(slash, others) for others, slash in product((False, True), repeat=2))
        return list(dict.fromkeys(checked(_parsed(text, variables, False, each)) for each in groupings))


@lru_cache(maxsize=1024)
def read_condition(text: str, variables: tuple[str, ...]) -> Node:
    """Relations and intervals, joined by `and` and `or`. Pass each side and end through `checked`.

    An interval is a call named for its brackets, such as `(]`, and {1, 2} is `set {}`.
    `∞`, `∅` and `reals` are names.
    """
    return _parsed(text, variables, is_condition=True)


def checked(tree: Node) -> Node:
    """The tree, if it is arithmetic and every function in it is rightly used."""
    tree = _normalised(tree)
    try:
        for node in walk(tree):
            if isinstance(node, Call) and node.function == "°":
                raise ExpressionError("degrees can stand only inside sin, cos or tan")
            if isinstance(node, Call) and node.function[0] in "([{|⌊⌈" and node.function != "[]":
                raise ExpressionError("its brackets do not match")
        resolve(tree)
    except ExpressionError as error:
        raise _unreadable(error) from None
    return tree


def _unreadable(error: object) -> Unreadable:
    return Unreadable(f"This could not be read: {str(error).rstrip('.')}.")


def _parsed(
    text: str, variables: tuple[str, ...], is_condition: bool, grouping: Grouping | None = None
) -> Node:
    text = tidy(text)
    if re.search(r"(?<![\w^_.])\d+\s+\d+\s*/\s*\d", text):
        raise Unreadable(
            f"“{text}” could be a mixed number or a product. Write it as a decimal, or with + or *."
        )
    if re.search(r"[xX*] *10-\d+$", text):
        raise Unreadable(f"“{text}” could be a power of ten or a subtraction. Write a power as 10^-3.")
    if "x" in variables and re.search(r"\d *x *10\^", text):
        raise Unreadable("The x before 10^ could be the letter or mean times. Write * for times.")
    try:
        tokens = scan(text, variables, is_condition)
        from workings.autograder.reading.notation.grammar import parse

        tree = parse(tokens, grouping, is_arithmetic=not variables)
    except ExpressionError as error:
        raise _unreadable(error) from None
    except RecursionError:
        tree = None
    if tree is None or _is_too_deep(tree):
        raise _unreadable(f"it is nested more than {MAX_DEPTH} deep")
    return tree


def _is_too_deep(tree: Node) -> bool:
    level = [tree]
    for _ in range(MAX_DEPTH + 1):
        level = [each for node in level if isinstance(node, Call) for each in node.arguments]
    return bool(level)


def _normalised(node: Node) -> Node:
    match node:
        # log(20) / log(2) is the same in every base, so a bare log is no ambiguity there.
        case Call("/", [top, Call("log", [base])]) if natural := _natural(top):
            return _normalised(Call("/", (natural, Call("ln", (base,)))))
        # Where a number belongs, braces are only brackets.
        case Call("set {}", [inside]):
            return _normalised(inside)
        case Call(function, arguments):
            return Call("[]" if function in _LISTS else function, tuple(map(_normalised, arguments)))
    return node


def _natural(node: Node) -> Node | None:
    """A product or a negative that ends in a bare log, with ln in its place."""
    match node:
        case Call("log", [number]):
            return Call("ln", (number,))
        case Call("*" | "negate" as function, [*others, last]) if natural := _natural(last):
            return Call(function, (*others, natural))
    return None
