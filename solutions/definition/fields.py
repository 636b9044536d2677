"""The field types that the YAML models share: names, texts, expressions and data."""

import keyword
import re
from decimal import Decimal
from typing import Annotated, Any, TypeAlias

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, PlainValidator, WithJsonSchema

from workings.solutions.definition.yaml_source import Source

# A float here stands for the decimal that it prints as, which is exact up to 15 digits.
Datum: TypeAlias = "int | float | str | list[Datum] | dict[str, Datum]"
MAX_DIGITS = 15
# A whole number is held as it is, so it can be longer.
MAX_WHOLE_DIGITS = 300

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?")


class Definition(BaseModel):
    # A model's validator is built when it is first needed, which for most of them is never.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def as_datum(number: Decimal) -> int | float:
    is_whole = number == number.to_integral_value()
    return int(number) if is_whole and (number.adjusted() < MAX_DIGITS or is_long(number)) else float(number)


def is_long(number: Decimal) -> bool:
    """It has more digits than a float is sure to keep."""
    return len(bytes(number.as_tuple().digits).rstrip(b"\0")) > MAX_DIGITS


def check_format(version: int) -> int:
    if version != 1:
        raise ValueError(f"is {version}, but this release reads format 1. Upgrade workings.")
    return version


def _source(value: Any) -> Source:
    if not isinstance(value, Source):
        raise ValueError("must be text. Put quotes round it if it starts with `[` or `{`.")
    if not value.strip():
        raise ValueError("is empty. Fill it in or remove it.")
    return value


def _expression(value: Any) -> Source:
    if isinstance(value, list) and value:
        # YAML parses an unquoted `[a, b]` as a list, so it is turned back into the expression.
        entries = [_expression(entry) for entry in value]
        return Source(f"[{', '.join(entries)}]", entries[0].where)
    return _source(value)


def _name(value: Any) -> Source:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", str(value)) or keyword.iskeyword(value):
        raise ValueError("cannot be a name. Use letters, digits and `_`, and no word of Python's own.")
    return _source(value)


def _datum(value: Any) -> Datum:
    if isinstance(value, list):
        return [_datum(entry) for entry in value]
    if isinstance(value, dict):
        return {str(_name(key)): _datum(entry) for key, entry in value.items()}
    if value.quoted or not _NUMBER.fullmatch(value):
        return str(value)
    if len(value) > MAX_WHOLE_DIGITS:
        raise ValueError(f"holds a number of more than {MAX_WHOLE_DIGITS} digits. Use a smaller one.")
    if is_long(Decimal(value)) and not value.lstrip("+-").isdecimal():
        raise ValueError(f"holds {value}, which has more than {MAX_DIGITS} digits. Round it.")
    return as_datum(Decimal(value))


def as_list(value: Any) -> Any:
    """Lets an author write one entry where a list is expected."""
    return value if isinstance(value, list) else [value]


_SCALAR = {"type": ["string", "number", "boolean"]}

Format = Annotated[int, AfterValidator(check_format)]
Name = Annotated[Source, PlainValidator(_name), WithJsonSchema({"type": "string"})]
Text = Annotated[Source, PlainValidator(_source), WithJsonSchema(_SCALAR)]
Expression = Annotated[
    Source, PlainValidator(_expression), WithJsonSchema({"type": ["string", "number", "boolean", "array"]})
]
Expressions = Annotated[
    list[Expression],
    BeforeValidator(as_list),
    WithJsonSchema({"type": ["string", "array"], "items": _SCALAR}),
]
Data = Annotated[Any, PlainValidator(_datum), WithJsonSchema({})]
