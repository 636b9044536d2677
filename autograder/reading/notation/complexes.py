"""Works out arithmetic that is written with i or j."""

from workings.solutions.formulas.trees import ZERO, call
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import Call, Node
from workings.solutions.language.functions.complexes import as_complex
from workings.solutions.language.library import resolve
from workings.solutions.language.quantity import Undefined, exactly
from workings.solutions.language.shapes import Complex

LETTERS = ("i", "j")
_VALUES = dict.fromkeys(LETTERS, Complex(exactly(0), exactly(1)))


def complex_value(tree: Node) -> Complex:
    """Raises Undefined."""
    return as_complex(calculate(_with_complex_roots(resolve(tree)), _VALUES))


def _with_complex_roots(node: Node) -> Node:
    """A root that has no real value, such as sqrt(-4), is taken of a complex number."""
    if not isinstance(node, Call):
        return node
    node = Call(node.function, tuple(map(_with_complex_roots, node.arguments)))
    if node.function in ("sqrt", "^"):
        try:
            calculate(node, _VALUES)
        except Undefined:
            return call(node.function, call("complex", node.arguments[0], ZERO), *node.arguments[1:])
    return node
