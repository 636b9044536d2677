"""Lays out one calculation, with a line for each stage that its functions would otherwise hide."""

import re
from contextlib import suppress

from workings.solutions.caching import cached_on_first
from workings.solutions.explaining.differentiation import derivative_lines
from workings.solutions.explaining.elimination import echelon_of
from workings.solutions.explaining.figures import Figure, Figures
from workings.solutions.explaining.formula_lines import latex
from workings.solutions.explaining.plain_steps import MAX_TERMS
from workings.solutions.explaining.solving import root_lines
from workings.solutions.explaining.true_lines import APPROXIMATELY, Line, filled_in, line_of, result_latex
from workings.solutions.formulas.binding import BoundFormula, presentable
from workings.solutions.formulas.trees import COMPARISONS, call, joined, uses
from workings.solutions.graph import Graph
from workings.solutions.key import Key
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.expression import (
    Call,
    Name,
    Node,
    Number,
    names_in,
    parsed,
    substitute,
)
from workings.solutions.language.functions.complexes import as_complex
from workings.solutions.language.functions.declaration import Function, Method
from workings.solutions.language.functions.whole_numbers import with_powmod
from workings.solutions.language.library import FUNCTIONS, NAMED, compiled, resolve
from workings.solutions.language.per_entry import MAX_EXPANDED, entry_name, entry_trees
from workings.solutions.language.quantity import Quantity, Undefined, Value
from workings.solutions.language.quantity import is_whole as is_whole_number
from workings.solutions.language.shapes import (
    Complex,
    NotFinite,
    flat,
    is_complex_list,
    is_matrix,
    items,
    matrix_latex,
    reshaped,
)

_MAX_LISTED = 60
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_IN_WORDS = {
    "<": "below",
    "<=": "at most",
    ">": "above",
    ">=": "at least",
    "==": "equal to",
    "!=": "other than",
}


class Layout:
    """The lines that lead up to one step's own arithmetic."""

    def __init__(self, key: Key, step: str, figures: Figures) -> None:
        self.key, self.step, self.figures, self.values = key, step, figures, figures.named_values
        self.lines: list[str] = []
        # What has been worked out already, at an earlier step or stage, and the name of its value.
        self._known: dict[Node, Node] = {}
        self._last: Node | None = None
        self._has_complex = False

    def _listed(self, name: str) -> str:
        texts = [each.latex for each in self.figures.of(name)]
        if isinstance(value := self.values[name], NotFinite):
            return value
        if is_matrix(value):
            return f"${matrix_latex(reshaped(texts, value))}$"
        if isinstance(value, Complex):
            return f"${result_latex(self.figures.of(name))}$"
        if is_complex_list(value):
            texts = list(map(result_latex, reshaped(self.figures.of(name), value)))
        return listed([f"${each}$" for each in texts], _MAX_LISTED, ", ")

    def entries(self, tree: Node, name: str) -> list[str]:
        """The LaTeX for each entry of the value with this name: its arithmetic, or else just the number."""
        if isinstance(value := self.values[name], NotFinite):
            return [rf"\text{{{value}}}"]
        if isinstance(value, Complex):
            whole = self._in_parts(tree)
            is_bare = (
                isinstance(whole, Call)
                and whole.function == "complex"
                and Call not in map(type, whole.arguments)
            )
            return [
                result_latex(self.figures.of(name))
                if is_bare
                else Line(whole).equal_to(self.figures.of(name), self.figures)
            ]
        return filled_in(map(line_of, entry_trees(resolve(tree), self.values)), name, self.figures)

    def unfolded_step(self, source: str) -> Node:
        """A step's formula, with a name for each value that `lines` now works out."""
        tree = compiled(source)
        self._has_complex = uses(tree, "complex") or any(
            isinstance(self.values.get(each), Complex) for each in names_in(tree)
        )
        return self._unfolded(parsed(source), is_whole=True)

    def worked_out(self, tree: Node) -> list[Figure]:
        """Adds the lines for a part of a formula, and gives its numbers."""
        self._stage("", tree)
        return self.figures.of(self.figures.add(self._value(tree)).name)

    def ends_with(self, tree: Node) -> bool:
        """The last line gives this value."""
        return tree == self._last

    def reason(self, condition: Node) -> str:
        """The comparisons of single numbers that settle a condition, as they turn out. It may be empty."""
        if isinstance(condition, Call) and condition.function in ("and", "or", "not"):
            return " and ".join(filter(None, map(self.reason, condition.arguments)))
        if not isinstance(condition, Call) or condition.function not in COMPARISONS:
            return ""
        with suppress(Undefined):
            if all(isinstance(self._value(each), Quantity) for each in condition.arguments):
                sides = [
                    self._stage("", each) if isinstance(each, Call) else each for each in condition.arguments
                ]
                holds = flat(self._value(condition))[0].value
                sign = condition.function if holds else _OPPOSITES[condition.function]
                shown = Line(call(sign, *sides)).holding(self.figures)
                return shown and f"${shown}$"
        return ""

    def _value(self, tree: Node) -> Value:
        return calculate(resolve(tree), self.values)

    def _stage(self, label: str, formula: Node, is_read_off: bool = False) -> Node:
        """Works a formula out on a line of its own, once. With no label, only arithmetic is shown."""
        if known := self._known.get(formula) or self._earlier_step(formula):
            return known
        tree = formula if is_read_off else self._unfolded(formula, is_whole=True)
        if isinstance(tree, Name) and tree != formula:
            self._known[formula] = tree
            return tree
        kept = self._known[formula] = self.figures.add(self._value(tree))
        entries = [] if is_read_off else self.entries(tree, kept.name)
        if any(map(has_arithmetic, entries)):
            shown = listed([f"${each}$" for each in entries], MAX_TERMS, "; ")
            shown += f", giving {self._listed(kept.name)}" if is_matrix(self.values[kept.name]) else ""
        else:
            shown = self._listed(kept.name) if label else ""
        if shown:
            self.lines.append(f"{label}: {shown}" if label else shown)
            self._last = kept
        return kept

    def _earlier_step(self, formula: Node) -> Name | None:
        return _earlier_formulas(self.key.graph, self.step).get(formula)

    # Writing out what a function hides

    def _unfolded(self, node: Node, is_whole: bool = False) -> Node:
        """`is_whole` is for a formula that has a line to itself."""
        if not isinstance(node := with_powmod(node), Call):
            return node
        if worked := self._in_whole_numbers(node) or self._of_chemicals(node):
            return worked
        match node:
            case Call("if", [test, chosen, otherwise]) if isinstance(holds := self._value(test), Quantity):
                if reason := self.reason(test):
                    self.lines.append(f"Here {reason}.")
                return self._unfolded(chosen if holds.value else otherwise, is_whole)
            case Call("at" | "roots" | "derivative", [inside, *_]) if isinstance(
                formula := self._value(inside), BoundFormula
            ):
                return self._of_formula(node, formula, is_whole)
            case Call("sum", [terms]) if short := self._shortened_sum(terms):
                return short
            case Call("rank" | "det", [matrix]) if reduced := self._reduced(node, matrix):
                return reduced
        function = NAMED.get(node.function)
        if function and function.methods and (is_whole or function.noun):
            if not is_whole and self._method(function, node):
                return self._stage(_sentence_case(function.noun), node)
            if is_whole and (method := self._method(function, node)):
                return self._followed(method, function, node)
        if function and function.tables and function.noun and not is_whole:
            return self._stage(_sentence_case(function.noun), node)
        # A set only gathers its members, so they keep the line.
        keeps_line = is_whole and node.function == "set"
        unfolded = Call(node.function, tuple(self._unfolded(each, keeps_line) for each in node.arguments))
        return self._of_complex(unfolded, is_whole) if self._has_complex else unfolded

    def _of_chemicals(self, node: Call) -> Node | None:
        function = NAMED.get(node.function)
        if not function or not function.of_chemicals:
            return None
        label, arithmetic = function.of_chemicals(*map(self._value, node.arguments))
        is_read_off = not isinstance(arithmetic, Call)
        shown = arithmetic if isinstance(arithmetic, Call) else node
        return self._earlier_step(node) or self._stage(label, shown, is_read_off)

    def _in_whole_numbers(self, node: Call) -> Node | None:
        """A function that writes its own lines, where its arguments are whole numbers."""
        function = NAMED.get(node.function)
        if not function or not function.lines:
            return None
        if known := self._known.get(node) or self._earlier_step(node):
            return known
        values = [self._value(each) for each in node.arguments]
        numbers = [x.value for each in values for x in flat(each)]
        if not all(map(is_whole_number, numbers)) or not (
            function.on_lists or tuple not in map(type, values)
        ):
            return None
        for each in node.arguments:
            if isinstance(each, Call):
                self._stage("", each)
        self.lines += function.lines(*map(int, numbers))
        self._last = self._known[node] = self.figures.add(self._value(node))
        return self._last

    def _arguments(self, function: Function, node: Call) -> dict[str, Node]:
        if "..." in function.parameters and len(node.arguments) > 1:
            return {function.parameters[0]: Call("join", node.arguments)}
        return dict(zip(function.parameters, node.arguments, strict=False))

    def _method(self, function: Function, node: Call) -> Method | None:
        for method in function.methods:
            with suppress(Undefined):
                holds = self._value(
                    substitute(parsed(method.when or "true"), self._arguments(function, node))
                )
                if isinstance(holds, Quantity) and holds.value:
                    return method
        return None

    def _followed(self, method: Method, function: Function, node: Call) -> Node:
        names = self._arguments(function, node)
        if method.stages or sum(map(method.result.count, names)) > 2:
            names = {
                name: self._stage("", each) if isinstance(each, Call) else each
                for name, each in names.items()
            }

        def shown(gap: re.Match[str]) -> str:
            argument = names.get(gap[1])
            if argument is None:
                return gap[0]
            return (
                self._listed(argument.name)
                if isinstance(argument, Name) and argument.name in self.values
                else f"${latex(argument)}$"
            )

        for stage in method.stages:
            formula = parsed(stage.formula)
            is_read_off = isinstance(formula, Call) and formula.function == node.function
            label = re.sub(r"(?<!_)\{(\w+)\}", shown, stage.label)
            names[stage.name] = self._stage(label, substitute(formula, names), is_read_off)
        return self._unfolded(substitute(parsed(method.result), names))

    def _shortened_sum(self, terms: Node) -> Node | None:
        """A count, or a sum that is too long to write out."""
        if known := self._known.get(total := call("sum", terms)):
            return known
        count = len(items(self._value(terms)))
        match terms:
            case Call(sign, [values, limit]) if (
                sign in COMPARISONS and count > 1 and isinstance(self._value(limit), Quantity)
            ):
                self._stage("", values)
                bound = self._stage("", limit)
                shown = self._listed(bound.name) if isinstance(bound, Name) else ""
                label = f"Of the {count} values, the number {_IN_WORDS[sign]} {shown}"
            case Call("and" | "or" | "not" | "<" | "<=" | ">" | ">=" | "==" | "!=", _) if count > 1:
                label = f"Of the {count} cases, the number that fit"
            case _ if count > MAX_TERMS:
                self._stage("", terms)
                label = f"Sum of all {count}"
            case _:
                return None
        return self._stage(label, total, is_read_off=True)

    def _reduced(self, node: Call, matrix: Node) -> Node | None:
        """A rank, or a determinant that is too large to expand, by row operations."""
        value, is_rank = self._value(matrix), node.function == "rank"
        if not (is_rank or len(items(value)) > MAX_EXPANDED) or not (echelon := echelon_of(value)):
            return None
        self._stage("", matrix)
        self.lines.append(echelon.line)
        if is_rank:
            return self._stage("Rows that are not all 0", node, is_read_off=True)
        product = joined("*", (Number(row[place]) for place, row in enumerate(echelon.rows)))
        if echelon.swaps % 2:
            return self._stage("Product of the diagonal, negated for the swap", call("negate", product))
        return self._stage("Product of the diagonal", product)

    def _of_formula(self, node: Call, formula: BoundFormula, is_whole: bool) -> Node:
        """The derivative, the roots or a value of a formula."""
        inside, *rest = node.arguments
        self._unfolded(inside)
        tree, letters = presentable(formula.tree), formula.letters
        if node.function == "at":
            places = self._unfolded(rest[0])
            if is_whole:
                return Call("at", (inside, places))
            figures = [Figure.scratch(each.value, self.key.decimals) for each in flat(self._value(places))]
            where = ", ".join(
                f"${latex(Name(letter))} {'=' if each.is_exact else APPROXIMATELY} {each.latex}$"
                for letter, each in zip(letters, figures, strict=False)
            )
            return self._stage(f"At {where}", node) if len(figures) == len(letters) else node
        if node not in self._known:
            value = self._value(node)
            self._known[node] = node
            if node.function == "roots":
                self.lines += root_lines(
                    tree, letters[0], [each.value for each in flat(value)], self.key.decimals
                )
            else:
                letter = str(self._value(rest[0])) if rest else letters[0]
                self.lines += derivative_lines(tree, letter, is_partial=len(letters) > 1)
        return node

    # Complex numbers

    def _of_complex(self, node: Call, is_whole: bool) -> Node:
        """Each complex operation gets a line, and a product or a quotient gets one for each part."""
        if node.function == "complex" or not isinstance(self._value(node), Complex):
            return node
        if not is_whole:
            return self._stage("", node)
        operands = [self._value(each) for each in node.arguments]
        if node.function in ("*", "/") and isinstance(operands[1], Complex):
            parts = [Number(x.value) for each in operands for x in as_complex(each)]
            rule = substitute(
                parsed(FUNCTIONS[node.function].on_complex or ""), dict(zip("abcd", parts, strict=True))
            )
            for label, part in zip(
                ("Real part", "Imaginary part"), rule.arguments if isinstance(rule, Call) else (), strict=True
            ):
                self._stage(label, part)
        return node

    def _in_parts(self, node: Node) -> Node:
        """The tree with each complex value written as a + bi, and each real one as its arithmetic."""
        if not isinstance(value := self._value(node), Complex):
            return entry_trees(resolve(node), self.values)[0]
        if isinstance(node, Call) and node.function not in ("at", "if"):
            return Call(node.function, tuple(map(self._in_parts, node.arguments)))
        name = node.name if isinstance(node, Name) else self.figures.add(value).name
        return call("complex", Name(entry_name(name, 0)), Name(entry_name(name, 1)))


def has_arithmetic(entry: str) -> bool:
    return "=" in entry or APPROXIMATELY in entry


def listed(texts: list[str], most: int, between: str) -> str:
    return between.join(texts if len(texts) <= most else [*texts[:3], "…", texts[-1]])


def _sentence_case(words: str) -> str:
    return words[0].upper() + words[1:]


@cached_on_first
def _earlier_formulas(graph: Graph, step: str) -> dict[Node, Name]:
    """For each formula of a calculation before this step, the first that has it."""
    names = list(graph.steps)
    earlier = [each for each in names[: names.index(step)] if each in graph.calculations]
    return {parsed(graph.calculations[each].formula): Name(each) for each in reversed(earlier)}
