"""`Function`, which holds all that is particular to one function of the expression language."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Flag, auto
from functools import partial
from typing import Any, NamedTuple

from workings.solutions.language.expression import Node
from workings.solutions.language.quantity import Quantity, Value


class NoExactForm(Exception):
    pass


class Trait(Flag):
    """A property that several functions share, and that code elsewhere selects them by."""

    NONE = 0
    # Its argument is an angle, which a student may type in degrees.
    TAKES_AN_ANGLE = auto()
    # It has infinitely many zeros, so only those near the origin can be searched for.
    PERIODIC = auto()
    # It is a step function, as floor is.
    STEPWISE = auto()
    # Its arguments are whole numbers.
    COUNTING = auto()
    # It returns one of its arguments, so it has a corner wherever two of them are equal.
    PICKS_AN_ARGUMENT = auto()
    # It is zero only where its first argument is.
    ZERO_WITH_ITS_ARGUMENT = auto()
    # It is bounded, and jumps where its argument has a pole, as atan(1 / x) does at 0.
    JUMPS_AT_POLES = auto()
    # It gives a remainder, and its last argument is the modulus.
    REDUCES = auto()
    # Its value is whole, so a step that ends in it asks for a whole number.
    WHOLE = auto()
    # Given decimals that end, it gives decimals that end, so it leaves nothing to round.
    KEEPS_DECIMALS_ENDING = auto()
    # Its value has as many decimals as the student's own table, and any such table is right.
    FROM_A_TABLE = auto()


class Stage(NamedTuple):
    """One line of a method. Later formulas of the method know its value by `name`."""

    # `{list}` stands for the value of that parameter.
    label: str
    name: str
    formula: str


class Method(NamedTuple):
    """How a function is worked by hand, as formulas in its parameters."""

    result: str
    stages: tuple[Stage, ...] = ()
    when: str = ""


class Misuse(NamedTuple):
    """A usual wrong way to work a function."""

    says: str
    body: Callable[..., Value]


class Lookup(NamedTuple):
    # Given all that a variant looks up, the descriptions of the tables to try.
    tables_for: Callable[[tuple[Value, ...]], list[str]]
    # Given a description, the function's body with that table.
    body_with: Callable[[str], Callable[..., Value]]
    # By their ids as mistakes.
    misuses: Mapping[str, Misuse]

    def body(self, way: str) -> Callable[..., Value]:
        return self.misuses[way].body if way in self.misuses else self.body_with(way)


def by_inspection(label: str, call: str) -> tuple[Method, ...]:
    """The method of a function whose value is read off, and not calculated."""
    return (Method("found", (Stage(label, "found", call),)),)


@dataclass(frozen=True)
class Function:
    # How it is called. `?` marks an argument that can be left out, and `...` any number of further ones.
    signature: str
    # Python that takes and gives a Quantity, or else a formula in the language. A formula is written out
    # where it is used, so it needs none of the settings for evaluating or for calculus.
    body: Callable[..., Any] | str
    _: KW_ONLY
    traits: Trait = Trait.NONE

    # Evaluating

    # The body is handed whole lists. Otherwise it is applied to them entry by entry.
    on_lists: bool = False
    # Its value at a + bi, and c + di if it takes two arguments, as a formula in the language.
    on_complex: str | None = None
    # The name of sympy's function, or Python that is handed the sympy module and then the arguments.
    sympy: str | Callable[..., Any] | None = None
    # The same for 100-digit arithmetic, with the module `precise` beside this one in place of sympy.
    precise: str | Callable[..., Any] | None = None
    # The work of one 100-digit call, counted in additions.
    cost: int = 8
    # Given the decimals that are kept, makes a body whose range allows for a calculator that lacks the key.
    by_hand: Callable[[int], Callable[..., Quantity]] | None = None
    # The ways to look it up in a printed table, by their descriptions.
    tables: Mapping[str, Callable[..., Quantity]] = field(default_factory=dict)
    # The same, where the tables that matter depend on what is looked up.
    lookup: Lookup | None = None
    # For a distribution, whether two bounds on a p-value are as close as its printed table can give.
    brackets_p_value: Callable[[float, float], bool] | None = None

    # Calculus. These are formulas in its arguments u and v, and in their derivatives du and dv.

    derivative: str | None = None
    # Shorter forms of the derivative, for when only u varies and for when only v does.
    partial_derivatives: tuple[str, str] | None = None
    # Where one of these is zero, the function has a corner or its domain ends.
    breaks: tuple[str, ...] = ()

    # Writing and reading

    # It may stand in an exact answer, as ln does in ln(2) / 3.
    closed: bool = False
    # #1 is the first argument, and @1 is the same in brackets unless it is a single term.
    latex: str | None = None
    # Its spelling in a model answer. A, B and C are the arguments, and ALL is every one.
    python: str | None = None
    # A shorter spelling, for when it is given just one argument.
    python_of_one: str | None = None
    # Students may use it in an answer, under its own name or under one of its aliases.
    typed: bool = False
    aliases: tuple[str, ...] = ()

    # Teaching

    # What a student calls its value.
    noun: str = ""
    # A sentence for a hint, which says how it is found.
    rule: str = ""
    # A worked solution follows the first that applies. Inside a longer formula, the function needs a noun.
    methods: tuple[Method, ...] = ()
    # Its arguments are chemical formulas. Given those, this makes a line's label and its arithmetic, if any.
    of_chemicals: Callable[..., tuple[str, Node | None]] | None = None
    # For whole numbers, Python that writes the lines of a method that repeats, such as Euclid's.
    lines: Callable[..., list[str]] | None = None

    @property
    def name(self) -> str:
        return self.signature.partition("(")[0]

    @property
    def has_working(self) -> bool:
        """A worked solution may give it lines of its own."""
        return bool(self.methods or self.tables or self.of_chemicals or self.lines)

    @property
    def parameters(self) -> list[str]:
        return self.signature.partition("(")[2].rstrip(")").split(", ")


# The functions of a module, under the row of the authoring guide's table that lists them.
Groups = dict[str, list[Function]]

# Declares a function that students may type, and that an exact answer may hold.
calculator_key = partial(Function, closed=True, typed=True)
