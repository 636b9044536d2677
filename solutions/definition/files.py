"""The YAML fields under `files:`, which name the data that each student is given."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema, model_validator

from workings.solutions.definition.fields import Definition, Expression, Text
from workings.solutions.definition.yaml_source import Source

MAX_ROWS = 1_000_000
MAX_FILES = 50
# The given that a student's own files are drawn from. No author's given can have a space in its name.
DATA_SEED = "data seed"
_FILE_NAME = re.compile(r"(?:\w[\w .()+-]{0,79}/){0,3}\w[\w .()+-]{0,79}(?<![ .])")


class DataFile(Definition):
    """One file that a student is given. With no settings, it is the set's file of that name."""

    original: Text | None = Field(None, alias="copy")
    """A file of the set, which every student gets whole."""
    rows: Text | None = None
    """A CSV file of the set, from which each student gets their own rows."""
    count: Expression | None = None
    """How many rows. It can use the givens."""
    replace: bool = False
    """A row can be drawn more than once."""
    python: Text | None = None
    """Python that gives a DataFrame or a text. It has the givens, and the student's own `rng`."""

    @property
    def is_shared(self) -> bool:
        return not (self.rows or self.python)

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if sum(map(bool, (self.original, self.rows, self.python))) > 1:
            raise ValueError("can have only one of `copy`, `rows` and `python`.")
        if bool(self.count) != bool(self.rows) or (self.replace and not self.rows):
            raise ValueError("needs `rows` and `count` together, as in `{rows: all.csv, count: 200}`.")
        return self


def _file_name(name: Any) -> Source:
    if not isinstance(name, Source) or not _FILE_NAME.fullmatch(name) or name.endswith(".ipynb"):
        raise ValueError("cannot name a student's file. Use letters, digits, `-` and `_`, as in trips.csv.")
    return name


def in_full(files: Any) -> Any:
    """`files: [a.csv]` and `a.csv: b.csv` are short for copies."""
    files = [files] if isinstance(files, Source) else files
    if isinstance(files, list) and all(isinstance(each, Source) for each in files):
        return {each: {} for each in files}
    if not isinstance(files, dict):
        return files
    return {
        name: ({"copy": each} if each else {}) if isinstance(each, Source) else each
        for name, each in files.items()
    }


FileName = Annotated[Source, PlainValidator(_file_name), WithJsonSchema({"type": "string"})]
_Files = dict[FileName, DataFile]
Files = Annotated[
    _Files,
    Field(max_length=MAX_FILES),
    BeforeValidator(in_full, json_schema_input_type=dict[str, DataFile | str | None] | list[str] | str),
]
