"""Expands a step once for a whole class, where the trees of its entries do not depend on its numbers."""

from functools import cache, cached_property, lru_cache

from workings.solutions.explaining.true_lines import Line, line_of
from workings.solutions.language.evaluate import Values
from workings.solutions.language.expression import Call, Name, Node, Number, names_in, parse, walk
from workings.solutions.language.functions.operators import CONDITIONS
from workings.solutions.language.library import BY_ENTRY, CONSTANTS, NAMED, compiled, resolve
from workings.solutions.language.per_entry import entry_trees
from workings.solutions.language.quantity import Quantity, exactly
from workings.solutions.language.shapes import is_plain_list

# Longer sums and lists are shortened.
MAX_TERMS = 12
_PLAIN = {*BY_ENTRY, "[]", "join", "sum", "cumsum", "product"} - {each.name for each in CONDITIONS}


class PlainStep:
    def __init__(self, source: str, stand_ins: Values) -> None:
        self.trees = entry_trees(compiled(source), stand_ins)
        calls = [each for each in walk(parse(source)) if isinstance(each, Call)]
        sums = [
            entry_trees(resolve(each.arguments[0]), stand_ins) for each in calls if each.function == "sum"
        ]
        # With no stages, its entries are all that a worked solution shows.
        self.has_stages = any(len(terms) > MAX_TERMS for terms in sums) or any(
            NAMED[each.function].has_working for each in calls if each.function in NAMED
        )

    @cached_property
    def lines(self) -> list[Line | None]:
        return list(map(line_of, self.trees))


def plain_step(source: str, values: Values) -> PlainStep | None:
    """None unless the formula is arithmetic on numbers and lists, with nothing to choose, count or sort."""
    if (names := _names_if_plain(source)) is None:
        return None
    lengths: list[tuple[str, int | None]] = []
    for name in names:
        value = values.get(name, CONSTANTS.get(name, ""))
        if type(value) is Quantity:
            lengths.append((name, None))
        elif value and is_plain_list(value):
            lengths.append((name, len(value)))
        else:
            return None
    return _plain_step(source, *lengths)


@lru_cache(maxsize=2048)
def _plain_step(source: str, *lengths: tuple[str, int | None]) -> PlainStep:
    one = exactly(1)
    return PlainStep(source, {name: (one,) * length if length else one for name, length in lengths})


@cache
def _names_if_plain(source: str) -> frozenset[str] | None:
    tree = compiled(source)
    return names_in(tree) if all(map(_is_plain, walk(tree))) else None


def _is_plain(node: Node) -> bool:
    match node:
        case Call("at", [Name(), Number()]) | Name() | Number():
            return True
    return isinstance(node, Call) and node.function in _PLAIN
