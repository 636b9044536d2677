"""What one student was given for one problem. It holds plain data only, and no answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from workings.problems.fields import Datum
from workings.problems.givens import Given
from workings.solutions.quantity import Quantity, Value, exactly
from workings.solutions.rounding import Precision
from workings.solutions.text import Style


@dataclass(frozen=True)
class Variant:
    givens: dict[str, Datum]
    shared: dict[str, Datum] = field(default_factory=dict)
    # For each part with options or lines, their ids in the order shown.
    orders: dict[str, list[str]] = field(default_factory=dict)


@lru_cache(maxsize=1 << 14)
def _number(number: float) -> Quantity:
    return exactly(Fraction(*Decimal(repr(number)).as_integer_ratio()))


def _value(datum: Datum, margin: float) -> Value:
    if isinstance(datum, (int, float)):
        return _number(datum).within(margin) if margin else _number(datum)
    if isinstance(datum, list):
        return tuple([_value(each, margin) for each in datum])
    return str(datum)


def values_of(data: Mapping[str, Datum], givens: Mapping[str, Given]) -> dict[str, Value]:
    """Each given under its name, and a record's fields under `name.field`."""
    values: dict[str, Value] = {}
    for name, datum in data.items():
        if isinstance(datum, dict):
            values |= {f"{name}.{key}": _value(each, 0) for key, each in datum.items()}
        else:
            given = givens.get(name)
            margin = 0.5 * 10.0 ** -(given.places or 0) if given and given.measured else 0
            values[name] = _value(datum, margin)
    return values


def styles_of(givens: Mapping[str, Given]) -> dict[str, Style]:
    return {name: Precision(given.places).show for name, given in givens.items() if given.places is not None}
