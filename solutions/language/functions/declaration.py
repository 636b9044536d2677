"""All that is particular to one function of the expression language."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any


class NoExactForm(Exception):
    pass


@dataclass(frozen=True)
class Function:
    # How it is called. `?` marks an argument that can be left out, and `...` any number of further ones.
    signature: str
    # Python that takes and gives a Quantity, or else a formula in the language. A formula is written out
    # where it is used, so its range, exact form and worked steps need nothing more.
    body: Callable[..., Any] | str
    _: KW_ONLY
    # The body is handed whole lists. Otherwise it is applied to them entry by entry.
    on_lists: bool = False
    # The name of sympy's function, or Python that is handed the sympy module and then the arguments.
    sympy: str | Callable[..., Any] | None = None
    # It may stand in an exact answer, as ln does in ln(2) / 3.
    closed: bool = False
    # #1 is the first argument, and @1 is the same in brackets unless it is a single term.
    latex: str | None = None
    # Students may use it in an answer.
    typed: bool = False

    @property
    def name(self) -> str:
        return self.signature.partition("(")[0]

    @property
    def parameters(self) -> list[str]:
        return self.signature.partition("(")[2].rstrip(")").split(", ")


# The functions of a module, under the row of the authoring guide's table that lists them.
Groups = dict[str, list[Function]]


def calculator_key(
    signature: str, body: Callable[..., Any], sympy: str | Callable[..., Any], latex: str | None = None
) -> Function:
    """A function that students may type, and that an exact answer may hold."""
    return Function(signature, body, sympy=sympy, latex=latex, closed=True, typed=True)
