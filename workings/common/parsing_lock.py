"""Makes `ast.parse` safe to call from several threads, on Python 3.11.0 to 3.11.7.

Those releases count the depth of a syntax tree in state that all threads share, and raise SystemError if the
garbage collector switches threads part of the way through one (CPython's gh-106905). 3.11.8 has the fix, and
3.12 never collects at that point.
"""

import ast
import sys
import threading
from functools import cache, wraps
from typing import Any


@cache
def make_parsing_thread_safe() -> None:
    """Call it before threads read notebooks or answers. It covers the libraries' calls as well as ours."""
    if sys.version_info >= (3, 11, 8):
        return
    lock, unguarded = threading.RLock(), ast.parse

    @wraps(unguarded)
    def parse(*arguments: Any, **options: Any) -> Any:
        with lock:
            return unguarded(*arguments, **options)

    ast.parse = parse
