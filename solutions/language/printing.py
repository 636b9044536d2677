"""Writes an expression tree as LaTeX, or as text that can be typed back."""

import re
from collections.abc import Callable, Iterable, Mapping

from workings.solutions.language.expression import Call, Name, Node, Number, Word, names_in
from workings.solutions.language.library import CONSTANTS, NAMED
from workings.solutions.language.rounding import show_briefly
from workings.solutions.language.shapes import matrix_latex

_CASES, _EITHER, _BOTH, _RELATION, _SUM, _PRODUCT, _POWER, _ATOM = range(8)
_BINDING = {"+": _SUM, "-": _SUM, "negate": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_ORDINARY_DIGITS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_GREEK = re.compile(
    "alpha|beta|[Gg]amma|[Dd]elta|epsilon|zeta|eta|[Tt]heta|kappa|[Ll]ambda|mu|nu|xi|pi|rho|[Ss]igma|tau|"
    "[Pp]hi|chi|[Pp]si|[Oo]mega"
)
# An author writes lam for lambda, which is a keyword in Python.
_OTHER_NAMES = {"π": "pi", "lam": "lambda"}
_SYMBOL = re.compile(rf"({_GREEK.pattern}|[^\W\d_])(?:_?(\d+)|_([A-Za-z]))?")
_RELATIONS = {"==": "=", "!=": r"\ne", "<=": r"\le", ">=": r"\ge", "<": "<", ">": ">"}
_WORDS = {word: rf"\;\text{{{word}}}\;" for word in ("and", "or", "if", "else")}
# Matches a factor that needs no multiplication sign before it, as in 2x, 3(x + 1) and x sin(x).
_NEEDS_NO_TIMES = re.compile(r"\{*(?:[^\W\d]|\\(?!text|frac|binom))")

# The second space tells a list's own commas from those inside its entries.
_BETWEEN_ENTRIES = ",  "

# A node's text and its precedence, which decides whether it needs brackets.
Printed = tuple[str, int]


def _infix(call: Call, show: Callable[[Node], Printed], signs: Mapping[str, str], brackets: str) -> Printed:
    binding = _BINDING[call.function]

    def operand(node: Node, needs: int) -> str:
        text, holds = show(node)
        return text if holds >= needs else brackets.format(text)

    if call.function == "negate":
        return f"-{operand(call.arguments[0], _PRODUCT)}", binding
    left, right = call.arguments
    is_power = call.function == "^"
    sign = signs.get(call.function, f" {call.function} ")
    return operand(left, _ATOM if is_power else binding) + sign + operand(right, binding + 1), binding


def _condition(node: Node, show: Callable[[Node], Printed], signs: Mapping[str, str]) -> Printed | None:
    """A comparison, several of them joined by words, or a choice between two cases."""

    def operand(each: Node, needs: int) -> str:
        text, holds = show(each)
        return text if holds >= needs else f"({text})"

    def spelt(sign: str) -> str:
        return f" {signs.get(sign, sign)} "

    match node:
        case Call(
            "and", [Call("<" | "<=", [_, middle]) as first, Call("<" | "<=" as sign, [same, high])]
        ) if middle == same:
            return show(first)[0] + spelt(sign) + operand(high, _SUM), _RELATION
        case Call("and" | "or" as word, sides):
            holds = _BOTH if word == "and" else _EITHER
            return spelt(word).join(operand(each, holds) for each in sides), holds
        case Call("if", [test, chosen, otherwise]):
            start = operand(chosen, _SUM) + spelt("if") + operand(test, _EITHER)
            return start + spelt("else") + show(otherwise)[0], _CASES
        case Call(sign, sides) if sign in _RELATIONS:
            return spelt(sign).join(operand(each, _SUM) for each in sides), _RELATION
    return None


def _leaf(text: str) -> Printed:
    return text, _SUM if text.startswith("-") else _PRODUCT if "×" in text else _ATOM


def as_text(node: Node) -> str:
    def show(each: Node) -> Printed:
        match each:
            case Number(value):
                return _leaf(f"{float(value):.15g}")
            case Name(text) | Word(text):
                return text, _ATOM
            case _ if condition := _condition(each, show, {"==": "="}):
                return condition
            case Call(function, arguments) if function not in _BINDING:
                return f"{function}({', '.join(map(as_text, arguments))})", _ATOM
        return _infix(each, show, {"^": "^"}, "({})")

    return show(node)[0]


def number_as_latex(shown: str) -> str:
    return re.sub(
        r" × 10(.+)", lambda power: rf" \times 10^{{{power[1].translate(_ORDINARY_DIGITS)}}}", shown
    )


def as_latex(node: Node, numbers: Mapping[str, str]) -> str:
    """`numbers` holds the printed value of each name that is to be replaced."""

    def show(each: Node) -> Printed:
        match each:
            case Number(value):
                return number_as_latex(show_briefly(value)), _leaf(show_briefly(value))[1]
            case Name(name) if name in numbers:
                return number_as_latex(numbers[name]), _leaf(numbers[name])[1]
            case Name(text) | Word(text):
                return _name_as_latex(text), _ATOM
            case Call("*", [left, right]) if _has_variable(each, numbers):
                is_one_term = not isinstance(left, Call) or left.function in ("negate", "*")
                return _side_by_side(show(left), show(right), is_one_term)
        return _condition(each, show, _RELATIONS | _WORDS) or _call_as_latex(each, show)

    return show(node)[0]


def is_symbol(name: str) -> bool:
    """A name that prints as a variable does: x, theta, w1 or x_i."""
    return bool(_SYMBOL.fullmatch(name))


def spelt_out(names: Iterable[str]) -> str:
    """Letters as a question names them, with lambda for lam."""
    return ", ".join(_OTHER_NAMES.get(name, name) for name in names)


def _has_variable(node: Node, numbers: Mapping[str, str]) -> bool:
    return any(name not in numbers and name not in CONSTANTS for name in names_in(node))


def _side_by_side(first: Printed, second: Printed, starts_with_one_term: bool) -> Printed:
    left, right = (text if holds > _SUM else rf"\left({text}\right)" for text, holds in (first, second))
    # People write -6x, and not (-6)x.
    is_signed = starts_with_one_term and first[0].startswith("-")
    between = " " if _NEEDS_NO_TIMES.match(right) else r" \cdot "
    return (first[0] + between + right, _SUM) if is_signed else (left + between + right, _PRODUCT)


def _name_as_latex(name: str) -> str:
    if name in ("inf", "infinity", "∞"):
        return r"\infty"
    if not (symbol := _SYMBOL.fullmatch(_OTHER_NAMES.get(name, name))):
        return rf"\text{{{name.replace('_', ' ')}}}"
    letter, index = symbol[1], symbol[2] or symbol[3]
    return (letter if len(letter) == 1 else rf"\{letter}") + (f"_{{{index}}}" if index else "")


def _call_as_latex(call: Call, show: Callable[[Node], Printed]) -> Printed:
    if call.function in ("+", "-", "*", "negate"):
        return _infix(call, show, {"*": r" \times "}, r"\left({}\right)")
    printed = [show(each) for each in call.arguments]
    texts = [text for text, _ in printed]
    terms = [text if holds == _ATOM else rf"\left({text}\right)" for text, holds in printed]
    if special := _built_value(call, printed, terms):
        return special
    match call:
        case Call("/", [Call("sin", angle), Call("cos", same)]) if angle == same:
            return _call_as_latex(Call("tan", angle), show)
        # radians(x) has been expanded to x * π / 180, and is printed as x°.
        case Call("sin" | "cos" | "tan", [Call("/", [Call("*", [degrees, Name("π")]), Number(180)])]):
            text, holds = show(degrees)
            texts = [(text if holds == _ATOM else rf"\left({text}\right)") + r"^\circ"]
    if call.function == "/":
        return rf"\frac{{{texts[0]}}}{{{texts[1]}}}", _POWER
    if call.function == "^":
        return f"{{{terms[0]}}}^{{{texts[1]}}}", _POWER
    if call.function in NAMED and (form := NAMED[call.function].latex):
        # A list has brackets of its own.
        form = form.replace(r"\left(#1\right)", "#1") if _is_a_list(call.arguments[0]) else form
        return re.sub(
            r"([#@])(\d)", lambda gap: (texts if gap[1] == "#" else terms)[int(gap[2]) - 1], form
        ), _POWER
    declared = NAMED.get(call.function)
    name = _name_as_latex(
        declared.noun if declared and declared.noun and not declared.typed else call.function
    )
    is_one_list = len(texts) == 1 and _is_a_list(call.arguments[0])
    return name + (texts[0] if is_one_list else rf"\left({', '.join(texts)}\right)"), _POWER


def _is_a_list(node: Node) -> bool:
    return isinstance(node, Call) and node.function == "[]"


def _built_value(call: Call, printed: list[Printed], terms: list[str]) -> Printed | None:
    """A list, a matrix, an entry, a sum over a list or a complex number."""
    texts = [text for text, _ in printed]
    match call.function, call.arguments:
        case "[]", [Call("[]"), *_]:
            rows = (text.removeprefix(r"\left(").removesuffix(r"\right)") for text in texts)
            return matrix_latex(row.split(_BETWEEN_ENTRIES) for row in rows), _ATOM
        case "[]", _:
            return rf"\left({_BETWEEN_ENTRIES.join(texts)}\right)", _ATOM
        case "@", _:
            return r" \, ".join(
                text if holds > _SUM else term for (text, holds), term in zip(printed, terms, strict=True)
            ), _PRODUCT
        case "at", _:
            return f"{{{terms[0]}}}_{{{texts[1]}}}", _ATOM
        case "sum", [inside] if not _is_a_list(inside):
            return rf"\sum {texts[0] if printed[0][1] > _SUM else terms[0]}", _SUM
        case "complex", _ if re.fullmatch(r"-?[\d.]+", texts[1]):
            return (
                f"{texts[0]} {'-' if texts[1][0] == '-' else '+'} {re.sub('^1$', '', texts[1].lstrip('-'))}i",
                _SUM,
            )
        case "complex", _:
            return rf"{texts[0]} + {terms[1]} \, i", _SUM
    return None
