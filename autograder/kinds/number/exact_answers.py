"""Finds the parts that leave nothing to round, such as a sum of givens, a median or a molar mass."""

from fractions import Fraction

from workings.solutions.caching import cached_on_first
from workings.solutions.graph import Graph
from workings.solutions.key import Key
from workings.solutions.language.expression import Call, Name, Node, Number, names_in, parse
from workings.solutions.language.functions.declaration import Trait
from workings.solutions.language.library import ends_in, having
from workings.solutions.language.shapes import flat

_KEEP_DECIMALS_ENDING = {"+", "-", "*", "@", "negate", "[]", *having(Trait.KEEPS_DECIMALS_ENDING)}


def needs_no_rounding(key: Key, name: str) -> bool:
    """The author set no precision, and the answer is from a table or ends within the decimals kept.

    The formula must make it end. Were it enough that 6 / 3 happens to, the wording would hint at the answer.
    """
    if name in _from_a_table(key.graph):
        return True
    return name in _ending_steps(key.graph) and all(
        isinstance(each.value, Fraction) and each.is_sharp and 10**key.decimals % each.value.denominator == 0
        for each in flat(key.values[name])
    )


@cached_on_first
def _from_a_table(graph: Graph) -> set[str]:
    return {
        name
        for name, step in graph.calculations.items()
        if step.places is None and not step.figures and ends_in(step.formula, Trait.FROM_A_TABLE)
    }


@cached_on_first
def _ending_steps(graph: Graph) -> set[str]:
    known, found = set(graph.givens), set()
    for name, step in graph.calculations.items():
        tree = parse(step.formula)
        if step.places == 0:
            known.add(name)
        elif step.places is None and not step.figures and not step.may_be_infinite and _ends(tree, known):
            known.add(name)
            # An answer that uses no given, or only names one, could be any number for all a student knows.
            if isinstance(tree, Call) and names_in(tree):
                found.add(name)
    return found


def _ends(node: Node, known: set[str]) -> bool:
    match node:
        case Number():
            return True
        case Name(name):
            # A field of a record is named as `record.field`.
            return name.partition(".")[0] in known
        case Call("/", [top, Number(Fraction() as bottom)]):
            # Only a divisor of a power of ten leaves a decimal that ends.
            return bottom != 0 and 10**12 % bottom == 0 and _ends(top, known)
        case Call("^", [base, Number(power)]):
            return power % 1 == 0 and _ends(base, known)
        case Call(function, arguments):
            return function in _KEEP_DECIMALS_ENDING and all(_ends(each, known) for each in arguments)
    return False
