"""What one student was given for one problem. It holds plain data only."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial

from workings.solutions.definition.fields import Datum
from workings.solutions.definition.givens import Given
from workings.solutions.language.quantity import Quantity, Real, Value, exactly
from workings.solutions.language.rounding import Precision, show_briefly
from workings.solutions.rendering.filled_text import Style

_NUMERIC = {int, float}


@dataclass(frozen=True)
class Variant:
    givens: dict[str, Datum]
    shared: dict[str, Datum] = field(default_factory=dict)
    # For each part with options or lines, their ids in the order shown.
    orders: dict[str, list[str]] = field(default_factory=dict)
    # False for a sheet from release 0.2, which never told students what figures to keep or which form to
    # give, unless the author had set one.
    has_instructions: bool = True
    # What the author's Python gave when the sheet was issued, by the digest of the code and its inputs.
    stored: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)


@lru_cache(maxsize=1 << 14)
def _number(number: float) -> Quantity:
    return exactly(Fraction(*Decimal(repr(number)).as_integer_ratio()))


def precision_of(given: Given) -> Precision | None:
    if given.figures:
        return Precision(given.figures, significant=True)
    return None if given.places is None else Precision(given.places)


def _value(datum: Datum, measured_to: Precision | None) -> Value:
    if isinstance(datum, (int, float)):
        return _number(datum).within(measured_to.unit_at(datum) / 2) if measured_to else _number(datum)
    if isinstance(datum, list):
        if not measured_to and _NUMERIC.issuperset(map(type, datum)):
            return tuple(map(_number, datum))  # type: ignore[arg-type]
        return tuple([_value(each, measured_to) for each in datum])
    return str(datum)


def values_of(data: Mapping[str, Datum], givens: Mapping[str, Given]) -> dict[str, Value]:
    """Each given under its name, and a record's fields under `name.field`."""
    values: dict[str, Value] = {}
    for name, datum in data.items():
        given = givens.get(name)
        measured_to = precision_of(given) if given and given.measured else None
        if isinstance(datum, dict):
            # Only records from a data file can be measurements. One that is written in `one_of` is exact.
            measured_to = measured_to if given and given.rows else None
            values |= {f"{name}.{key}": _value(each, measured_to) for key, each in datum.items()}
        else:
            values[name] = _value(datum, measured_to)
    return values


def styles_of(givens: Mapping[str, Given]) -> dict[str, Style]:
    styles: dict[str, Style] = {}
    for name, given in givens.items():
        for key, spellings in given.spellings.items():
            by_value: dict[Real, str] = {Fraction(number): text for number, text in spellings.items()}
            styles[f"{name}.{key}" if key else name] = partial(_as_written, by_value)
        if precision := precision_of(given):
            styles |= dict.fromkeys([name, *(f"{name}.{key}" for key in given.columns)], precision.show)
    return styles


def _as_written(spellings: Mapping[Real, str], number: Real) -> str:
    return spellings.get(number) or show_briefly(number)
