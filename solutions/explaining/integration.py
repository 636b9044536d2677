"""The working of an integral, found from the antiderivative that the author gave."""

from functools import lru_cache
from typing import NamedTuple

from workings.solutions.explaining.differentiation import derivative_lines
from workings.solutions.explaining.formula_lines import (
    agree,
    chain,
    core_of,
    is_short,
    latex,
    replaced,
    slope_of,
    terms_with_signs,
    varies,
)
from workings.solutions.formulas.binding import presentable
from workings.solutions.formulas.terms import collected, factors_of, is_sum
from workings.solutions.formulas.trees import ONE, call, joined, number
from workings.solutions.language.expression import Call, Name, Node, Number, names_in, walk
from workings.solutions.language.tidy_formula import tidy

# The antiderivative of each function that can be the dv of an integration by parts, with its sign.
_UNDONE = {"exp": ("exp", 1), "sin": ("cos", -1), "cos": ("sin", 1)}


class _Parts(NamedTuple):
    u: Node
    v: Node


def integral(tree: Node, letter: str) -> str:
    inside = rf"\left({latex(tree)}\right)" if is_sum(tree) or latex(tree)[0] == "-" else latex(tree)
    return rf"\int {inside} \, d{latex(Name(letter))}"


def _power_of(term: Node, letter: str) -> Node | None:
    match core_of(term, letter):
        case Name():
            return ONE
        case Call("^", [Name(name), power]) if name == letter and not varies(power, letter):
            return power
    return None


def _inside_of(term: Node, letter: str) -> Node | None:
    """What is substituted for, if this term of the antiderivative is a function of a function."""
    core = core_of(term, letter)
    varying = [each for each in core.arguments if varies(each, letter)] if isinstance(core, Call) else []
    match varying:
        case [Call("abs", [Name()])]:
            return None
        case [Call("abs", [inside])] | [Call() as inside]:
            return inside
    return None


def _by_parts(integrand: Node, letter: str) -> _Parts | None:
    """For a polynomial times an exponential, a sine, a cosine or a logarithm."""
    x = Name(letter)
    for factor, power in factors_of(integrand):
        match factor:
            case Call("^", [Name("e"), inside]):
                function = "exp"
            case Call(function, [inside]):
                pass
            case _:
                continue
        rest = tidy(replaced(integrand, factor, ONE))
        if power != 1 or not varies(inside, letter):
            continue
        if (
            function in _UNDONE
            and varies(rest, letter)
            and isinstance(rate := slope_of(inside, letter), Number)
        ):
            undone, sign = _UNDONE[function]
            return _Parts(rest, presentable(call("/", call("*", number(sign), call(undone, inside)), rate)))
        degree = _power_of(rest, letter) if varies(rest, letter) else number(0)
        if function == "ln" and isinstance(degree, Number) and degree.value != -1:
            raised = Number(degree.value + 1)
            scale = replaced(rest, core_of(rest, letter), ONE) if varies(rest, letter) else rest
            return _Parts(factor, presentable(call("/", call("*", scale, call("^", x, raised)), raised)))
    return None


def _terms(result: Node, letter: str) -> list[Node]:
    """The terms of the antiderivative, if each is the integral of one term. Otherwise none."""
    terms = [each for each in terms_with_signs(result) if varies(each, letter)]
    is_product = any(
        isinstance(core := core_of(each, letter), Call) and sum(varies(x, letter) for x in core.arguments) > 1
        for each in terms
    )
    return [] if is_product else terms


def integrating_rules(integrand: Node, result: Node, letter: str) -> str:
    """The methods that this integral needs, in words."""
    terms = _terms(result, letter)
    if not terms and _by_parts(integrand, letter):
        return (
            r"Integrate by parts: $\int u \, dv = uv - \int v \, du$. Take a $u$ that gets simpler "
            r"when differentiated."
        )
    rules = ["Integrate one term at a time."] if len(terms) > 1 else []
    if any(_power_of(each, letter) for each in terms):
        rules.append("For a power, raise the exponent by 1, and divide by the new exponent.")
    if any(_inside_of(each, letter) for each in terms):
        rules.append("For a function of a function, substitute for the inside, and divide by its derivative.")
    return " ".join(
        [*rules, "Look for a function whose derivative this is, and check by differentiating."][:2]
    )


@lru_cache(maxsize=1024)
def integral_lines(integrand: Node, result: Node, letter: str) -> list[str]:
    """`result` is an antiderivative, with no arbitrary constant. Raises Undefined."""
    if not is_short(result):
        return []
    letters = {each for node in walk(result) for each in names_in(node)}
    ending, spare = " + K" if "C" in letters else " + C", "w" if "u" in letters else "u"
    terms = _terms(result, letter)
    varying = tidy(
        joined("+", [each for each in terms_with_signs(result) if varies(each, letter)] or [result])
    )
    whole = chain(integral(integrand, letter), varying, about=integrand, ending=ending)
    if not terms:
        if lines := _parts_lines(integrand, varying, letter, ending):
            return [*lines, f"Together: {whole}"]
        return [whole, "Check by differentiating.", *derivative_lines(varying, letter, integrand)]
    lines = [
        _term_line(each, integrand if len(terms) == 1 else slope_of(each, letter), letter, ending, spare)
        for each in terms
    ]
    return [*lines, f"Together: {whole}"] if len(terms) > 1 else lines


def _parts_lines(integrand: Node, result: Node, letter: str, ending: str) -> list[str]:
    parts = _by_parts(integrand, letter)
    if not parts or not agree(call("*", parts.u, slope_of(parts.v, letter)), integrand):
        return []
    product = tidy(call("*", parts.u, parts.v))
    left = presentable(collected(call("*", parts.v, slope_of(parts.u, letter))))
    rest = presentable(collected(call("-", product, result)))
    split = f"${integral(integrand, letter)} = {latex(product)} - {integral(left, letter)}$"
    return [
        f"By parts, differentiate ${latex(parts.u)}$ and integrate the rest: {split}",
        chain(integral(left, letter), rest, about=left, ending=ending),
    ]


def _term_line(term: Node, slope: Node, letter: str, ending: str, spare: str) -> str:
    start, power = integral(slope, letter), _power_of(term, letter)
    if isinstance(power, Number) and power != ONE and not is_sum(slope) and _power_of(slope, letter):
        raised = replaced(slope, core_of(slope, letter), call("/", core_of(term, letter), power))
        return f"Raise the exponent, and divide by it: {chain(start, raised, term, ending=ending)}"
    line = chain(start, term, about=slope, ending=ending)
    if inside := _inside_of(term, letter):
        return (
            f"Substitute ${spare} = {latex(inside)}$, whose derivative is "
            f"${latex(slope_of(inside, letter))}$: {line}"
        )
    return line
