"""Converts trees to sympy, whose exact values are used to check the floating-point ones.

Import this late, as sympy loads slowly. Trees are converted node by node, so sympy never parses any text.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Any, TypeAlias

import sympy

from workings.solutions.key import Key
from workings.solutions.language.expression import Call, Name, Node, Number, walk
from workings.solutions.language.functions.declaration import NoExactForm
from workings.solutions.language.library import FUNCTIONS, compiled
from workings.solutions.language.per_entry import entry_name, entry_trees, named_entries

Exact: TypeAlias = Any

_MAX_TERMS, _MAX_NODES, _MAX_BITS = 300, 1000, 20_000
_FUNCTIONS: dict[str, Callable[..., Exact]] = {
    name: getattr(sympy, each.sympy) if isinstance(each.sympy, str) else partial(each.sympy, sympy)
    for name, each in FUNCTIONS.items()
    if each.sympy
}
_CONSTANTS = {"e": sympy.E, "pi": sympy.pi, "π": sympy.pi, "true": sympy.S.One, "false": sympy.S.Zero}


def to_sympy(node: Node, known: Mapping[str, Exact]) -> Exact:
    match node:
        case Number(Fraction() as value):
            return sympy.Rational(value.numerator, value.denominator)
        case Name(name) if (found := known.get(name, _CONSTANTS.get(name))) is not None:
            return found
        case Call(function, arguments) if function in _FUNCTIONS:
            return _FUNCTIONS[function](*[to_sympy(each, known) for each in arguments])
    raise NoExactForm


def exact_values(key: Key) -> dict[str, list[Exact | None]]:
    """Every entry of every calculation, or None where it has no closed form."""
    known: dict[str, Exact | None] = {}
    found: dict[str, list[Exact | None]] = {}
    for name, value in key.values.items():
        if name in key.graph.calculations:
            trees = entry_trees(compiled(key.graph.calculations[name].formula), key.values)
        else:
            trees = tuple(Number(each.value) for _, each in named_entries({name: value}))
        found[name] = [_try_exact(tree, known) for tree in trees]
        for position, exact in enumerate(found[name]):
            known[entry_name(name, position) if isinstance(value, tuple) else name] = exact
    return {name: found[name] for name in key.graph.calculations}


def _try_exact(tree: Node, known: Mapping[str, Exact]) -> Exact | None:
    try:
        exact = to_sympy(tree, known) if sum(1 for _ in walk(tree)) <= _MAX_TERMS else None
    except NoExactForm:
        return None
    return exact if exact is not None and _is_short(exact) else None


def _is_short(exact: Exact) -> bool:
    """Bounds the size of an exact form, which doubles with each step that uses the one before it twice."""
    nodes = list(islice(sympy.preorder_traversal(exact), _MAX_NODES + 1))
    digits = sum(each.p.bit_length() + each.q.bit_length() for each in nodes if each.is_Rational)
    return len(nodes) <= _MAX_NODES and digits <= _MAX_BITS
