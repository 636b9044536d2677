"""Keeps compiled templates beside compiled modules, so that each command need not compile them again."""

import sys
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache


class TemplateCache(FileSystemBytecodeCache):
    """Whoever can write there can change this program already, which is not so of a temporary folder."""

    def __init__(self, module: str) -> None:
        """`module` is the file that sets up the environment, whose settings shape the compiled code too."""
        compiled, edited = Path(cache_from_source(module)), Path(module).stat().st_mtime_ns
        super().__init__(str(compiled.parent), f"{compiled.stem}.%s.jinja")
        self._settings = f"{jinja2.__version__} {edited}"

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(self._settings + source)

    def load_bytecode(self, bucket: Bucket) -> None:
        # A file that cannot be read, or was cut short, is compiled again.
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):
                super().dump_bytecode(bucket)
