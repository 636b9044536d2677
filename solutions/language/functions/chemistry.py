"""Declares the functions of chemical formulas and reactions, which are given as words."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce

from workings.solutions.chemistry.atomic_weights import (
    Weights,
    abridged_weight,
    by_any_table,
    table_named,
    table_names,
)
from workings.solutions.chemistry.elements import elements
from workings.solutions.chemistry.isomers import Likeness, likeness
from workings.solutions.chemistry.substances import Atoms, Piece, Reaction, Substance, atoms_in, symbols_in
from workings.solutions.chemistry.values import chemical_of
from workings.solutions.language.expression import Call, Node, Number
from workings.solutions.language.functions.declaration import Function, Groups, Lookup, Misuse, Trait
from workings.solutions.language.quantity import Miswritten, Quantity, Undefined, Value, exactly


def _substance(value: Value) -> Substance:
    if not isinstance(value, str) or not isinstance(found := chemical_of(value), Substance):
        raise Undefined("a chemical formula is needed, such as 'H2O'")
    return found


def _each(function: Callable[[Substance], Quantity], formulas: Value) -> Value:
    if isinstance(formulas, tuple):
        return tuple(_each(function, each) for each in formulas)
    return function(_substance(formulas))


def _weighing(
    weights: Weights, count: Callable[[tuple[Piece, ...]], Atoms] = atoms_in
) -> Callable[[Value], Value]:
    def weighed(substance: Substance) -> Quantity:
        atoms = count(substance.pieces).items()
        low, high = (sum((each * weights(x)[end] for x, each in atoms), Fraction(0)) for end in (0, 1))
        return Quantity((low + high) / 2, float(low), float(high))

    return partial(_each, weighed)


def _symbols(formulas: Value) -> list[str]:
    if isinstance(formulas, tuple):
        return [symbol for each in formulas for symbol in _symbols(each)]
    return list(_substance(formulas).atoms)


def _without_multipliers(pieces: tuple[Piece, ...]) -> Atoms:
    return atoms_in(tuple(x if isinstance(x.content, str) else Piece(x.content, Fraction(1)) for x in pieces))


def _without_brackets(pieces: tuple[Piece, ...]) -> Atoms:
    """Ca(OH)2 is counted as CaOH2."""
    opened: list[Piece] = []
    for content, times in pieces:
        *start, last = (Piece(content, Fraction(1)),) if isinstance(content, str) else content
        opened += [*start, Piece(last.content, last.times * times)]
    return atoms_in(tuple(opened))


_BRACKET = "A number after a bracket, or before the water of a hydrate, multiplies every atom in that group."
_MISUSES = {
    "ignored_multiplier": Misuse(
        f"You counted a group once. {_BRACKET}", _weighing(by_any_table, _without_multipliers)
    ),
    "ignored_brackets": Misuse(
        f"You multiplied only part of a group. {_BRACKET}", _weighing(by_any_table, _without_brackets)
    ),
    "ignored_subscripts": Misuse(
        "You counted one atom of each element. Multiply each atomic weight by its subscript in the formula.",
        _weighing(by_any_table, lambda pieces: {x: Fraction(each) for x, each in symbols_in(pieces).items()}),
    ),
    "atomic_numbers": Misuse(
        "You added atomic numbers. A molar mass needs the atomic weights, which are the larger numbers.",
        _weighing(lambda symbol: (Fraction(elements()[symbol].number),) * 2),
    ),
}


def _sum_of_weights(formula: Value) -> tuple[str, Node | None]:
    if isinstance(formula, tuple):
        sums = [_sum_of_weights(each)[1] for each in formula]
        return "Molar masses", Call("[]", tuple(filter(None, sums)))
    substance = _substance(formula)
    terms: list[Node] = [
        Number(abridged_weight(x)) if count == 1 else Call("*", (Number(count), Number(abridged_weight(x))))
        for x, count in substance.atoms.items()
    ]
    total = reduce(lambda left, right: Call("+", (left, right)), terms or [Number(Fraction(0))])
    return rf"Molar mass of \ce{{{substance._replace(state='')}}}", total


def _count_atoms(formula: Value, element: Value) -> Value:
    if element not in elements():
        raise Miswritten("the second argument of `atoms` must be the symbol of an element, such as 'O'")
    return _each(lambda substance: exactly(substance.atoms.get(str(element), 0)), formula)


def _coefficient(equation: Value, formula: Value) -> Value:
    if not isinstance(equation, str) or not isinstance(reaction := chemical_of(equation), Reaction):
        raise Undefined("a reaction is needed, such as 'H2 + O2 -> H2O'")

    def amount_of(wanted: Substance) -> Quantity:
        amounts = [
            amount
            for amount, each in reaction.terms
            if each.charge == wanted.charge
            and likeness(each, wanted) is not Likeness.DIFFERENT
            and (each.state == wanted.state or not (each.state and wanted.state))
        ]
        if len(amounts) != 1:
            raise Miswritten(f"`{wanted}` does not stand once in `{reaction}`")
        return exactly(amounts[0])

    return _each(amount_of, formula)


def _named(formulas: Value) -> str:
    return (
        ", ".join(map(_named, formulas)) if isinstance(formulas, tuple) else rf"\ce{{{_substance(formulas)}}}"
    )


GROUPS: Groups = {
    "Chemistry": [
        Function(
            "molar_mass(formula)",
            _weighing(lambda symbol: (abridged_weight(symbol),) * 2),
            on_lists=True,
            lookup=Lookup(
                lambda formulas: table_names(_symbols(formulas)),
                lambda name: _weighing(table_named(name)),
                _MISUSES,
            ),
            latex=r"M\left(#1\right)",
            noun="molar mass",
            rule="For a molar mass, count the atoms of each element, multiply by its atomic weight, and add.",
            of_chemicals=_sum_of_weights,
            traits=Trait.FROM_A_TABLE,
        ),
        Function(
            "atoms(formula, element)",
            _count_atoms,
            on_lists=True,
            latex=r"\left(\text{atoms of}\;#2\;\text{in}\;#1\right)",
            noun="number of atoms",
            rule=f"A subscript counts the atom before it. {_BRACKET}",
            of_chemicals=lambda formula, element: (f"Atoms of {element} in {_named(formula)}", None),
        ),
        Function(
            "coefficient(reaction, formula)",
            _coefficient,
            on_lists=True,
            latex=r"\left(\text{coefficient of}\;#2\right)",
            noun="coefficient",
            rule="The coefficients of the balanced equation give the ratio of the moles.",
            of_chemicals=lambda _, formula: (f"Coefficient of {_named(formula)}", None),
        ),
    ]
}
