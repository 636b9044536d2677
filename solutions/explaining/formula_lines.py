"""Prints lines of algebra, and holds what the working of derivatives, integrals and equations shares."""

import math
from contextlib import suppress
from functools import lru_cache

from workings.solutions.explaining.figures import Figure
from workings.solutions.explaining.true_lines import APPROXIMATELY, value_of
from workings.solutions.formulas.binding import presentable
from workings.solutions.formulas.derivatives import derivative
from workings.solutions.formulas.simplicity import size_of
from workings.solutions.formulas.terms import as_whole, collected, is_sum, signed_terms
from workings.solutions.formulas.trees import call, joined, node_count
from workings.solutions.language.expression import Call, Name, Node, Number, names_in, walk
from workings.solutions.language.library import CONSTANTS, resolve
from workings.solutions.language.printing import as_latex
from workings.solutions.language.quantity import Undefined
from workings.solutions.language.rounding import show_briefly
from workings.solutions.language.tidy_formula import tidy

# Longer formulas would not fit on a line, so their working is left out.
_MAX_NODES, _MAX_MULTIPLIED = 80, 6
BLANK, _BOX = r"\square", "a box"
_WORTH_COLLECTING = 0.7
_PLACES = (0.37, 1.21, -0.58, 2.9, 7.3, -3.4, 23.7)


def latex(tree: Node) -> str:
    return as_latex(tree, {})


def is_short(tree: Node) -> bool:
    return node_count(tree) <= _MAX_NODES


def prints_exactly(tree: Node) -> bool:
    numbers = (each.value for each in walk(tree) if isinstance(each, Number))
    return all(Figure.spelt(each, show_briefly(each)).is_exact for each in numbers)


def chain(start: str, *sides: Node, about: Node | None = None, ending: str = "") -> str:
    """`start = side = side`, with no side repeated. `about` is the formula that `start` holds."""
    is_exact = all(prints_exactly(each) for each in (*sides, about) if each)
    texts = dict.fromkeys([start, *(latex(each) + ending for each in sides)])
    return "$" + f" {'=' if is_exact else APPROXIMATELY} ".join(texts) + "$"


def with_blanks(tree: Node) -> str:
    """The LaTeX of a formula with a box for each number but its exponents. Empty if it has no such number."""

    def blanked(node: Node) -> Node:
        match node:
            case Call("^", [base, Number()]) if names_in(base):
                return call("^", blanked(base), node.arguments[1])
            case Call(function, arguments) if names_in(node) - CONSTANTS.keys():
                return Call(function, tuple(map(blanked, arguments)))
            case Name() | Number(0):
                return node
        return Name(_BOX)

    outline = blanked(tree)
    return as_latex(outline, {_BOX: BLANK}) if _BOX in names_in(outline) and outline != Name(_BOX) else ""


def varies(tree: Node, letter: str) -> bool:
    return letter in names_in(tree)


def terms_with_signs(tree: Node) -> list[Node]:
    """The terms of a sum, with those that are subtracted negated."""
    return [term if sign > 0 else tidy(call("negate", term)) for sign, term in signed_terms(tree)]


def core_of(term: Node, letter: str) -> Node:
    """A term without its sign and its constant factors."""
    match term:
        case Call("negate", [inside]):
            return core_of(inside, letter)
        case Call("*" | "/", [kept, fixed]) if not varies(fixed, letter):
            return core_of(kept, letter)
        case Call("*", [fixed, kept]) if not varies(fixed, letter):
            return core_of(kept, letter)
    return term


def replaced(tree: Node, old: Node, new: Node) -> Node:
    if tree == old:
        return new
    if isinstance(tree, Call):
        return Call(tree.function, tuple(replaced(each, old, new) for each in tree.arguments))
    return tree


@lru_cache(maxsize=4096)
def slope_of(tree: Node, letter: str) -> Node:
    """The derivative, tidied. Raises Undefined."""
    slope = presentable(derivative(resolve(tree), letter))
    # Collecting reorders the factors, which is worth it only where it saves a good deal.
    shorter = presentable(collected(slope))
    return shorter if size_of(shorter) <= _WORTH_COLLECTING * size_of(slope) else slope


def multiplied_out(tree: Node) -> Node:
    def unrolled(node: Node) -> Node:
        match node:
            case Call("^", [base, power]) if is_sum(base) and 1 < (as_whole(power) or 0) <= _MAX_MULTIPLIED:
                return joined("*", [unrolled(base)] * (as_whole(power) or 1))
            case Call(function, arguments):
                return Call(function, tuple(map(unrolled, arguments)))
        return node

    return collected(unrolled(tree))


def agree(one: Node, other: Node, slope_in: str = "") -> bool:
    """The two have the same values at a few places. With `slope_in`, the first one's derivative is taken."""
    with suppress(Undefined):
        one = derivative(resolve(one), slope_in) if slope_in else one
        letters, agreed = sorted((names_in(one) | names_in(other)) - CONSTANTS.keys()), 0
        for place in _PLACES:
            point = {letter: place * (1 + position / 7) for position, letter in enumerate(letters)}
            ours, theirs = value_of(one, **point), value_of(other, **point)
            if ours is not None and theirs is not None:
                if not math.isclose(ours, theirs, rel_tol=1e-9):
                    return False
                if (agreed := agreed + 1) == 3:
                    break
        return agreed > 1
    return False
