"""The base part of formulas, equations and regions."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction

from workings.autograder.kinds.fairness import mistake_that_passes
from workings.errors import DefinitionError
from workings.solutions.definition.yaml_source import Source
from workings.solutions.explaining.clues import Clues
from workings.solutions.explaining.formula_lines import with_blanks
from workings.solutions.explaining.wording import in_a_list
from workings.solutions.formulas.binding import bind, presentable
from workings.solutions.formulas.trees import COMPARISONS, Letter, Undecided, rounded_in
from workings.solutions.language.evaluate import Values
from workings.solutions.language.expression import Call, Name, Node, Number, names_in, parse, walk
from workings.solutions.language.library import CONSTANTS, names_used
from workings.solutions.language.printing import as_latex
from workings.solutions.language.quantity import Undefined
from workings.solutions.language.rounding import Precision
from workings.solutions.parts import BasePart, Unfair
from workings.solutions.step_kind import AnyStep


class AlgebraicPart(BasePart[AnyStep]):
    @property
    def source(self) -> Source:
        """The author's answer."""
        raise NotImplementedError

    @property
    def variables(self) -> tuple[str, ...]:
        raise NotImplementedError

    @property
    def symbols(self) -> tuple[str, ...]:
        """The names that stay in the key when the numbers are put in."""
        return self.variables

    def bound(self, values: Values, source: Source | None = None) -> Node:
        return bind(source or self.source, values, self.symbols)

    @property
    def precision_wording(self) -> str:
        """What the question says about precision, if the answer holds a non-terminating decimal."""
        tree = self.bound(self.key.values)
        if rounded_in(tree):
            earlier = ", or as in your earlier answers" if self._uses_rounded_answers else ""
            return f", with its numbers exact or to {Precision(self.key.decimals)}{earlier}"
        return ", with exact numbers" if _has_a_non_terminating_number(presentable(tree)) else ""

    @property
    def _uses_rounded_answers(self) -> bool:
        """It is built on an earlier part that was asked to a precision of its own."""
        steps = self.key.graph.calculations
        used = [steps[name] for name in names_used(self.source) - {*self.symbols} if name in steps]
        return any(each.ask and (each.places or each.figures) for each in used)

    def alternatives(self, values: Values, also: Source | None) -> list[Node]:
        """What `also` gives, be it one answer or a list of them."""
        if not also:
            return []
        tree = parse(also)
        listed = tree.arguments if isinstance(tree, Call) and tree.function == "[]" else (tree,)
        return [bind(each, values, self.symbols) for each in listed]

    def hints_from(self, clues: Clues, written: Node) -> list[str]:
        """For an answer that is built and not derived: its rule if it uses earlier parts, and its outline."""
        tree = clues.tree(self.source)
        # A rule in the givens alone would be the answer but for its numbers.
        rule = clues.rule(tree, "Start from") if clues.earlier_parts(tree) and isinstance(tree, Call) else ""
        has_numbers = names_in(tree) - {*self.symbols} & self.key.values.keys()
        outline = with_blanks(written) if has_numbers else ""
        return [
            rule or self.general_hint,
            outline and f"One way to write it is ${outline}$, with a number in each box.",
        ]

    @property
    def general_hint(self) -> str:
        letters = in_a_list(f"${as_latex(Name(each), {})}$" for each in self.variables)
        return (
            f"Try it first with easy numbers for {letters}, and write down each step. Then write the "
            "same steps in symbols."
        )

    def unfairness(self) -> Unfair | None:
        """Rejects a draw in which a declared mistake happens to give the right answer."""
        changes = [each[self.name] for each in self.key.mistakes.values() if self.name in each]
        # Formulas that use no given are the same in every draw, so `verify` checks them and drawing need not.
        if not any(
            names_used(each) - {*self.symbols} & self.key.values.keys() for each in (self.source, *changes)
        ):
            return None
        try:
            return mistake_that_passes(self)
        except (Undecided, Undefined) as cause:
            return Unfair(self.source.where, f"`{self.name}` cannot be marked, as {cause}", "Correct it.")

    def verify(self) -> None:
        with self.settled():
            self.expected(self.key.values)
            super().verify()

    def indistinguishable(self) -> list[tuple[str, str]]:
        with self.settled():
            return super().indistinguishable()

    @contextmanager
    def settled(self) -> Iterator[None]:
        """Turns a failure to compare the author's own answers into an error in the problem's definition."""
        try:
            yield
        except (Undecided, Undefined) as cause:
            raise DefinitionError(self.source.where, f"`{self.name}` cannot be marked, as {cause}.") from None


def _has_a_non_terminating_number(tree: Node) -> bool:
    """The tree holds a number such as pi, ln(2), or the third in x / 3."""
    for node in walk(tree):
        match node:
            case Name("pi" | "π"):
                return True
            case Call("/", [_, Number(divisor)]) if divisor and (10**12 / Fraction(divisor)).denominator > 1:
                return True
            case Call(function, _) if function not in ("negate", "+", "-", "*", "/") and names_in(node) <= {
                *CONSTANTS
            }:
                return True
    return False


def letters_of(
    variables: Mapping[Source, tuple[Decimal, Decimal] | None], whole: Collection[str] = ()
) -> tuple[Letter, ...]:
    return tuple(
        Letter(str(name), (Fraction(min(span)), Fraction(max(span))) if span else None, name in whole)
        for name, span in variables.items()
    )


def is_condition(node: Node) -> bool:
    if isinstance(node, Call) and node.function in ("and", "or", "not", "if"):
        return all(map(is_condition, node.arguments[node.function == "if" :]))
    return isinstance(node, Call) and node.function in COMPARISONS
