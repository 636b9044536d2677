"""Lists the formulas that differ from a given one by a single slip."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple, TypeAlias, TypeVar

from workings.autograder.diagnosis.operation_edits import Change, changes_to, with_operands
from workings.autograder.diagnosis.slip_kinds import KINDS
from workings.solutions.formulas.trees import COMPARISONS, ONE, call, number
from workings.solutions.language.expression import Call, Name, Node, Number, Word, parse, walk
from workings.solutions.language.library import NAMED
from workings.solutions.language.printing import as_text

# Where a node is: the position of each argument on the way down from the root.
Path: TypeAlias = tuple[int, ...]
Label = TypeVar("Label")

# These are a single key on a calculator, so nobody slips inside their definitions.
_ONE_KEY = ("radians", "degrees", "argmin", "any", "all", "column")
_MOST_OPERANDS = 12
# These kinds add an operation. Where another kind gives the same value, that one says more.
ADDED_KINDS = {
    "doubled", "halved", "misplaced_point", "scaled", "reciprocal", "off_by_one", "extra_factor",
    "extra_division", "extra_term", "extra_subtraction", "extra_square", "extra_square_root", "extra_minus",
}  # fmt: skip
# These change or add a number, and so often give the value of quite another working.
NUMERIC_KINDS = ADDED_KINDS - {"reciprocal"}
NUMERIC_KINDS |= {"wrong_number", "exchanged_numbers", "one_too_many", "one_too_few", "complement"}
# What each of these slips is to a student, when it is made in a denominator.
_BELOW_THE_LINE = {"left_out_a_factor": "left_out_a_division"}


class Sort(Enum):
    """What an operand is. One is mistaken only for another of its shape."""

    WHOLE = auto()
    # Between 0 and 1, so it may be a probability.
    SHARE = auto()
    NUMBER = auto()
    LIST = auto()
    MATRIX = auto()
    LETTER = auto()

    @property
    def shape(self) -> "Sort":
        return Sort.NUMBER if self in (Sort.WHOLE, Sort.SHARE, Sort.LETTER) else self


def sort_of_number(value: float) -> Sort:
    return Sort.WHOLE if value.is_integer() else Sort.SHARE if 0 < value < 1 else Sort.NUMBER


class Edit(NamedTuple):
    kind: str
    # The whole formula, with the slip in it.
    tree: Node
    # The operands that the kind's wording names.
    about: tuple[Node, ...] = ()
    # The first node that it changes.
    path: Path = ()


def places(node: Node, path: Path = ()) -> Iterator[tuple[Path, Node]]:
    """Every node but those in a condition, each before its operands."""
    yield path, node
    if isinstance(node, Call) and node.function not in COMPARISONS:
        for position, each in enumerate(node.arguments):
            if node.function != "if" or position:
                yield from places(each, (*path, position))


def node_at(tree: Node, path: Path) -> Node:
    for position in path:
        assert isinstance(tree, Call)
        tree = tree.arguments[position]
    return tree


def replaced(tree: Node, path: Path, new: Node) -> Node:
    if not path:
        return new
    assert isinstance(tree, Call)
    arguments = list(tree.arguments)
    arguments[path[0]] = replaced(arguments[path[0]], path[1:], new)
    return Call(tree.function, tuple(arguments))


def _edit(tree: Node, changes: Mapping[Path, Change]) -> Edit:
    for path, change in changes.items():
        tree = replaced(tree, path, change.becomes)
    path, first = next(iter(changes.items()))
    is_alike = all(each.about == first.about for each in changes.values())
    return Edit(first.kind, tree, first.about if is_alike else (), path)


def _once_and_throughout(tree: Node, alike: Iterable[dict[Path, Change]]) -> Iterator[Edit]:
    """A slip is made at one place, or at every place that is like it."""
    for changes in alike:
        if len(changes) > 1:
            yield _edit(tree, changes)
        yield from (_edit(tree, {path: change}) for path, change in changes.items())


def outline(node: Node) -> object:
    """The tree without its numbers and names."""
    return (node.function, *map(outline, node.arguments)) if isinstance(node, Call) else None


def operation_edits(tree: Node) -> Iterator[Edit]:
    alike: defaultdict[object, dict[Path, Change]] = defaultdict(dict)
    for path, node in places(tree):
        if isinstance(node, Call):
            shape = outline(node)
            for rule, change in changes_to(node):
                is_below = change.kind in _BELOW_THE_LINE and _is_below_the_line(tree, path)
                alike[shape, rule][path] = (
                    change._replace(kind=_BELOW_THE_LINE[change.kind]) if is_below else change
                )
            for rule, change in enumerate(_inside_definition(node)):
                alike[shape, "inside", rule][path] = change
    return _once_and_throughout(tree, alike.values())


def _is_below_the_line(tree: Node, path: Path) -> bool:
    """The node is a factor of a denominator."""
    is_below = False
    for position in path:
        assert isinstance(tree, Call)
        is_below = tree.function in ("*", "/") and is_below != (tree.function == "/" and position == 1)
        tree = tree.arguments[position]
    return is_below


def _inside_definition(node: Call) -> Iterator[Change]:
    """A function such as variance is worked by hand, so a slip can be made inside it."""
    function = NAMED.get(node.function)
    if function and isinstance(function.body, str) and not function.typed and node.function not in _ONE_KEY:
        operands = dict(zip(function.parameters, node.arguments, strict=False))
        for edit in operation_edits(parse(function.body)):
            yield with_operands(Change(edit.kind, edit.tree, edit.about), operands)


def _literals(tree: Node) -> dict[Node, Sort]:
    return {each: sort_of_number(float(each.value)) for each in walk(tree) if isinstance(each, Number)}


def _plus(operand: Node, amount: int) -> Node:
    if isinstance(operand, Number):
        return Number(operand.value + amount)
    return call("+" if amount > 0 else "-", operand, ONE)


def _changes_to_operand(operand: Node, sorts: Mapping[Node, Sort], others: list[Node]) -> Iterator[Change]:
    sort = sorts[operand]
    for other in others:
        if other != operand and sorts[other].shape is sort.shape:
            yield Change("wrong_number", other, (other, operand))
    if sort is Sort.WHOLE:
        for kind, other in (("one_too_many", _plus(operand, 1)), ("one_too_few", _plus(operand, -1))):
            yield Change(kind, other, (other, operand))
    if sort is Sort.SHARE:
        yield Change("complement", call("-", ONE, operand), (operand,))
    if isinstance(operand, Name) and sort is not Sort.LETTER:
        yield Change("lost_a_sign", call("negate", operand), (operand,))


def operand_edits(tree: Node, known: Mapping[Node, Sort]) -> Iterator[Edit]:
    """`known` holds the names and numbers that a student has to hand."""
    sorts = {**_literals(tree), **known}
    found: defaultdict[Node, list[Path]] = defaultdict(list)
    for path, node in places(tree):
        if not isinstance(node, Call) and node in sorts:
            found[node].append(path)
    others = list(dict.fromkeys([*found, *known]))[:_MOST_OPERANDS]
    for operand, paths in found.items():
        changes = _changes_to_operand(operand, sorts, others)
        yield from _once_and_throughout(tree, (dict.fromkeys(paths, each) for each in changes))
    for one, other in combinations(list(found)[:_MOST_OPERANDS], 2):
        if sorts[one].shape is sorts[other].shape:
            exchange = Change("exchanged_numbers", other, (one, other))
            back = exchange._replace(becomes=one)
            yield _edit(tree, dict.fromkeys(found[one], exchange) | dict.fromkeys(found[other], back))


def additions(tree: Node, known: Mapping[Node, Sort]) -> Iterator[Edit]:
    """The edits that add an operation."""
    for kind, sign in (("doubled", "*"), ("halved", "/")):
        yield Edit(kind, call(sign, tree, number(2)))
        yield from (Edit("misplaced_point", call(sign, tree, number(each))) for each in (10, 100, 1000))
        yield from (Edit("scaled", call(sign, tree, number(each))) for each in (3, 4, 60))
    yield Edit("reciprocal", call("/", ONE, tree))
    yield Edit("extra_minus", call("negate", tree))
    yield from (Edit("rearranged", call(each, tree)) for each in ("reverse", "transpose"))
    yield from (Edit("extra_function", call(each, tree)) for each in ("abs", "ln", "exp"))
    yield from (Edit("off_by_one", call(sign, tree, ONE)) for sign in "+-")
    signs = {"*": "extra_factor", "/": "extra_division", "+": "extra_term", "-": "extra_subtraction"}
    for operand in list({**known, **_literals(tree)})[:_MOST_OPERANDS]:
        yield from (Edit(kind, call(sign, tree, operand), (operand,)) for sign, kind in signs.items())
    for path, node in places(tree):
        if not (path and isinstance(node, Number)):
            yield Edit("extra_square", replaced(tree, path, call("^", node, number(2))), path=path)
            yield Edit("extra_square_root", replaced(tree, path, call("sqrt", node)), path=path)
        if path and isinstance(node, Call):
            yield Edit("extra_minus", replaced(tree, path, call("negate", node)), path=path)


def likeliest_first(edits: list[tuple[Label, Edit]]) -> list[tuple[Label, Edit]]:
    """A kind's weight is shared between its edits, and a slip deep in a formula is the less likely."""
    counts = Counter(edit.kind for _, edit in edits)

    def likelihood(edit: Edit) -> float:
        return KINDS[edit.kind].weight / counts[edit.kind] / (1 + len(edit.path) / 4)

    return sorted(edits, key=lambda each: -likelihood(each[1]))


def as_source(tree: Node) -> str:
    """The tree as an author would type it into a problem file."""

    def spelt(node: Node) -> Node:
        match node:
            case Word(text):
                return Name(repr(text))
            case Call("[]", entries):
                return Name(f"[{', '.join(map(as_source, entries))}]")
            case Call("@", sides):
                return Name(f"({' @ '.join(_bracketed(each) for each in sides)})")
            case Call(function, arguments):
                return Call(function, tuple(map(spelt, arguments)))
        return node

    text = as_text(spelt(tree))
    return text[1:-1] if isinstance(tree, Call) and tree.function == "@" else text


def _bracketed(node: Node) -> str:
    is_operator = isinstance(node, Call) and node.function not in NAMED and node.function != "[]"
    return f"({as_source(node)})" if is_operator else as_source(node)
