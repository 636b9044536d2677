"""Reads an equation, or a region typed as inequalities, as intervals or in set notation."""

import re

from workings.autograder.reading.notation.arithmetic import checked, read_condition
from workings.autograder.reading.notation.characters import Unreadable, open_brackets, tidy
from workings.solutions.formulas.conditions import EVERYTHING, NOTHING
from workings.solutions.formulas.trees import COMPARISONS, call, joined, uses
from workings.solutions.language.expression import Call, Name, Node, names_in

_INFINITY, _REALS, _EMPTY = Name("∞"), Name("reals"), Name("∅")
_SETS = {_REALS: EVERYTHING, _EMPTY: NOTHING}
_INTERVALS = ("()", "(]", "[)", "[]")
_OPPOSITES = {"<": ">=", ">": "<=", "==": "!=", "and": "or"}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}
_ALL = re.compile(r"(?:all|any|every) (?:reals?(?: numbers?)?|numbers?|values?|\w)|all", re.IGNORECASE)
EMPTY_SET = re.compile(
    r"(?:there (?:is|are) )?no (?:real |such )?(?:(?:solution|value|root|zero|number)s?|\w)(?: exists?)?|none"
    r"|(?:the )?empty(?: set)?|\\?\{ *\\?\}|set\(\)|[Ø∅]|\\emptyset|\\varnothing",
    re.IGNORECASE,
)
# {x : x > 2} and {x ∈ R | x > 2}.
_SET_BUILDER = re.compile(
    r"(?:\\left)?\\?\{\s*\\?\w+\s*(?:(?:∈|\\?in\b)\s*(?:R|\\mathbb ?\{R\})\s*)?"
    r"(?::|\||\\mid)(.*?)(?:\\right)?\\?\}"
)
# {(x, y) : y < x} and {(x, y) ∈ R^2 | y < x}.
_SET_OF_POINTS = re.compile(
    r"(?:\w *= *)?(?:\\left)?\\?\{ *\([\w ,\\]+\)[^:|<>=]*?(?::|\||\\mid)(.*?)(?:\\right)?\\?\}"
)
# R \ {2} and [0, 6] \ [0, 2].
_WITHOUT = re.compile(r"(?<=[R)\]]) *\\(?: *(?=\\?\{)| *(?=[(\[][^,;]*[,;]))")
# Python's (x < 1) | (x > 2), and C's ||.
_OR_BAR = re.compile(r"([<>=][^|]*\)\s*)\|(?=\s*\([^|]*[<>=])|([<>=][^|]*\s)\|\|(?=\s)")


def read_equation(text: str, variables: tuple[str, ...]) -> Node:
    return _equation(read_condition(text, variables))


def _equation(node: Node) -> Node:
    match node:
        case Call("==", sides):
            return Call("==", tuple(map(one_side, sides)))
        # In y = 2(x + 1) = 2x + 2, the middle is working.
        case Call("and", [first, Call("==", [middle, last])]):
            match _equation(first):
                case Call("==", [start, same]) if same == one_side(middle):
                    return call("==", start, one_side(last))
        case Call("or", cases):
            return Call("or", tuple(map(_equation, cases)))
    raise Unreadable("This is not one equation. Write both sides, with one = between them.")


def one_side(node: Node) -> Node:
    """The tree, if it can be one side of an equation."""
    if uses(node, *COMPARISONS, "and", "or", "in") or names_in(node) & {"∞", "∅", "reals"}:
        raise Unreadable("A comparison, a set or infinity stands where a number belongs.")
    if uses(tree := checked(node), "[]"):
        raise Unreadable("A list stands where one number belongs.")
    return tree


def read_region(text: str, variable: str) -> Node:
    """The condition on the variable, made of comparisons, `and` and `or`."""
    text = tidy(text)
    if _ALL.fullmatch(text) or EMPTY_SET.fullmatch(text):
        return EVERYTHING if _ALL.fullmatch(text) else NOTHING
    if builder := _SET_BUILDER.fullmatch(text):
        text = builder[1]
    text = _WITHOUT.sub(" - ", text)
    return _condition(_joined_by_words(text, (variable,)), Name(variable))


def read_inequalities(text: str, variables: tuple[str, ...]) -> Node:
    """A condition on several letters. As in a system of inequalities, a comma or a new line means "and"."""
    text = tidy(text)
    if builder := _SET_OF_POINTS.fullmatch(text):
        text = builder[1]
    # Beside an "or", it would be unclear how much the comma joins.
    if not re.search(r"(?i)\bor\b|\\(?:lor|vee|cup)|[\u2228\u222a]", text):
        text = _joined_by_and(text)
    return _inequalities(_joined_by_words(text, variables), variables)


def _joined_by_and(text: str) -> str:
    pieces = [""]
    for piece in re.split(r"(\s*(?:[;\n]|,(?!\d)|(?<!\d),)\s*(?:and\b)?)", text):
        is_closed = open_brackets(pieces[-1]) == 0
        if is_closed and re.match(r"\s*[,;\n]", piece):
            pieces.append("")
        else:
            pieces[-1] += piece
    # In x, y >= 0, the first letter shares the comparison of the second.
    for place in reversed(range(len(pieces) - 1)):
        if re.fullmatch(r"\w+", pieces[place]) and (
            shared := re.fullmatch(r"\w+( *[<>≤≥\\].*)", pieces[place + 1])
        ):
            pieces[place] += shared[1]
    return " and ".join(filter(None, pieces))


def _inequalities(node: Node, variables: tuple[str, ...]) -> Node:
    match node:
        case Call("and" | "or" as word, sides):
            return Call(word, tuple(_inequalities(each, variables) for each in sides))
        case Call(sign, sides) if sign in COMPARISONS and names_in(node) & {*variables}:
            return _comparison(sign, *sides)
    raise Unreadable(f"Write an inequality in {', '.join(variables)}, or several joined by “and” or “or”.")


def _joined_by_words(text: str, variables: tuple[str, ...]) -> Node:
    text = _OR_BAR.sub(lambda bar: f"{bar[1] or bar[2]} or ", text)
    if re.search(
        r"[<>≤≥≠=][^][(){},;<>≤≥≠=]*[,;][^][(){},;<>≤≥≠=]*[<>≤≥≠=]", re.sub(r"(?<=\d),(?=\d)", "", text)
    ):
        raise Unreadable("A comma could mean “and” or “or”. Write the word that you mean.")
    return read_condition(text, variables)


def _condition(node: Node, variable: Name) -> Node:
    match node:
        case Call("and" | "or" as word, sides):
            return Call(word, tuple(_condition(each, variable) for each in sides))
        case Call("in" | "==", [left, members]) if left == variable and _is_a_set(members):
            return _condition(members, variable)
        case Call(sign, [left, right]) if sign in COMPARISONS:
            if variable.name not in names_in(node):
                raise Unreadable(f"Each inequality must have {variable.name} in it.")
            return _comparison(sign, left, right)
        case Call(brackets, [low, high]) if brackets in _INTERVALS:
            above = _comparison("<" if brackets[0] == "(" else "<=", _end(low, variable), variable)
            below = _comparison("<" if brackets[1] == ")" else "<=", variable, _end(high, variable))
            return joined("and", [each for each in (above, below) if each != EVERYTHING] or [EVERYTHING])
        case Call("set {}", points):
            return joined("or", [call("==", variable, one_side(_end(each, variable))) for each in points])
        case Call("-", [whole, removed]) if _is_a_set(whole) and _is_a_set(removed):
            rest = _negated(_condition(removed, variable))
            return rest if whole == _REALS else call("and", _condition(whole, variable), rest)
        case Name() if node in _SETS:
            return _SETS[node]
    name = variable.name
    raise Unreadable(f"Write inequalities, such as 1 < {name} <= 3, or intervals, such as (1, 3].")


def _negated(condition: Node) -> Node:
    if not isinstance(condition, Call):
        return NOTHING if condition == EVERYTHING else EVERYTHING
    is_joined = condition.function in ("and", "or")
    sides = tuple(map(_negated, condition.arguments)) if is_joined else condition.arguments
    return Call(_OPPOSITES[condition.function], sides)


def _is_a_set(node: Node) -> bool:
    if isinstance(node, Call):
        return node.function in (*_INTERVALS, "set {}") or (
            node.function in ("-", "or", "and") and _is_a_set(node.arguments[0])
        )
    return node in _SETS


def _end(node: Node, variable: Name) -> Node:
    if variable.name in names_in(node):
        raise Unreadable(f"The ends of an interval are numbers, with no {variable.name} in them.")
    return node


def _comparison(sign: str, left: Node, right: Node) -> Node:
    """Every number lies between the two infinities."""
    heights = [(side == _INFINITY) - (side == call("negate", _INFINITY)) for side in (left, right)]
    if not any(heights):
        return call(sign, one_side(left), one_side(right))
    return EVERYTHING if sign[0] in ("!", "<" if heights[0] < heights[1] else ">") else NOTHING
