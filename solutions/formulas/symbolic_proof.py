"""Has sympy prove two formulas equal, where there are too few points to compare them at.

sympy cannot be interrupted, so it runs in a process of its own. It can only confirm an answer: whatever it
does not prove in time awaits a person, and so no mark depends on the speed of a machine.
"""

from functools import lru_cache, partial

from workings.executor import Executor, TaskTimedOut
from workings.solutions.formulas.trees import Letter, Undecided
from workings.solutions.language.expression import Node

SECONDS = 15


def prove_equal(one: Node, other: Node, letters: tuple[Letter, ...]) -> None:
    """Raises Undecided unless they are."""
    if reason := _why_unproved(one, other, letters, SECONDS):
        raise Undecided(f"the key has too few values to compare it at, and {reason}")


@lru_cache(maxsize=1024)
def _why_unproved(one: Node, other: Node, letters: tuple[Letter, ...], seconds: float) -> str:
    with Executor() as executor:
        outcome = executor.submit(partial(_are_equal, one, other, letters), seconds)
        error = outcome.exception()
    if isinstance(error, TaskTimedOut):
        return "algebra did not settle it in time"
    return "" if not error and outcome.result() else "algebra did not settle it"


def _are_equal(one: Node, other: Node, letters: tuple[Letter, ...]) -> bool:
    import sympy

    from workings.solutions.sympy_values import to_sympy

    symbols = {
        each.name: sympy.Symbol(each.name, real=True, integer=each.is_whole or None) for each in letters
    }
    return bool(sympy.simplify(to_sympy(one, symbols) - to_sympy(other, symbols)) == 0)
