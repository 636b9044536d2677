"""An IPython shell with no terminal, no history and no way to a system shell."""

import io
import tempfile
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

# These magics install, draw, measure or debug. None can change an answer, so they do nothing here.
_IGNORED_MAGICS = ["conda", "debug", "mamba", "matplotlib", "pdb", "pip", "timeit", "uv"]


class TooMuchOutput(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class CountingOutput(io.TextIOBase):
    """Counts what is printed, and keeps none of it."""

    encoding = "utf-8"

    def __init__(self, room: int) -> None:
        self.room = room

    def write(self, text: str) -> int:
        self.room -= len(text)
        if self.room < 0:
            raise TooMuchOutput
        return len(text)


def _do_nothing(*_: object, **__: object) -> None:
    return None


def _exit() -> None:
    raise SystemExit


def make_shell() -> Any:
    config = Config({"HistoryManager": {"enabled": False}, "InteractiveShell": {"automagic": False}})
    with tempfile.TemporaryDirectory() as profile:
        shell: Any = InteractiveShell.instance(config=config, ipython_dir=profile)
    shell.system = _do_nothing
    shell.getoutput = lambda *_, **__: SList()
    shell.ask_exit = _exit
    shell.showtraceback = shell.showsyntaxerror = shell.showindentationerror = _do_nothing
    for name in _IGNORED_MAGICS:
        shell.register_magic_function(_do_nothing, "line_cell", name)
    # IPython imports much on first use. Doing so here spares every fork the wait.
    shell.run_cell("%time pass", silent=True)
    # IPython's builtins stay installed, as some statements are run without the shell.
    shell.builtin_trap.__enter__()
    return shell
