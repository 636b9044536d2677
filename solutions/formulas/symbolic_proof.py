"""Has sympy prove two formulas equal, where there are too few points to compare them at.

sympy cannot be interrupted, so it runs in a process of its own. It can only confirm an answer: whatever it
does not prove in time awaits a person, and so no mark depends on the speed of a machine.
"""

import os
import pickle
import subprocess
import sys
from functools import lru_cache

from workings.solutions.formulas.trees import Letter, Undecided
from workings.solutions.language.expression import Node

SECONDS = 15
_PROVED = b"proved"


def prove_equal(one: Node, other: Node, letters: tuple[Letter, ...]) -> None:
    """Raises Undecided unless they are."""
    if doubt := _doubt(one, other, letters, SECONDS):
        raise Undecided(f"the key has too few values to compare it at, and {doubt}")


@lru_cache(maxsize=1024)
def _doubt(one: Node, other: Node, letters: tuple[Letter, ...], seconds: float) -> str:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((one, other, letters)),
            capture_output=True,
            timeout=seconds,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
    except (subprocess.TimeoutExpired, OSError):
        return "algebra did not settle it in time"
    return "" if done.stdout == _PROVED else "algebra did not settle it"


def _serve() -> None:
    import sympy

    from workings.solutions.sympy_values import to_sympy

    one, other, letters = pickle.load(sys.stdin.buffer)
    symbols = {
        each.name: sympy.Symbol(each.name, real=True, integer=each.is_whole or None) for each in letters
    }
    if sympy.simplify(to_sympy(one, symbols) - to_sympy(other, symbols)) == 0:
        sys.stdout.buffer.write(_PROVED)


if __name__ == "__main__":
    _serve()
