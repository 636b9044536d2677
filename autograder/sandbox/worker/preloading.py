"""Imports libraries in the process that workers are forked from, so that each worker need not."""

import io
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module


def preload(modules: Iterable[str]) -> None:
    """A module that cannot be imported is left for the code that needs it to report."""
    for name in modules:
        with suppress(Exception):
            # A module can name, as `warm_up`, the first use that loads the rest of a library.
            getattr(import_module(name), "warm_up", lambda: None)()
    if pandas := sys.modules.get("pandas"):
        # pandas imports much on first use.
        table = pandas.read_csv(io.StringIO("a,b\nx,1\ny,")).dropna().sort_values("b")
        repr(table.groupby("a").b.agg(["mean"]).merge(table, on="a").describe())
