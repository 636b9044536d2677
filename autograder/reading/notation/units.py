"""Reads a unit such as `kg·m/s²`, and converts between two of them.

Pint is asked about one word at a time. Its own parser would evaluate the text, and `m^9^9^9` would not end.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import islice, product
from typing import Any, NamedTuple

from workings.autograder.reading.notation.characters import tidy

MAX_LENGTH = 60
_MAX_READINGS = 16

_WORD = r"(?:Δ?°)?[^\W\d]+|°"
_POWER = r" ?(?:\^|\*\*) ?(?:\(([-+]?\d)\)|([-+]?\d))|(-?\d)"
_TOKEN = re.compile(rf"(?:({_WORD})|(\)))(?:{_POWER})?(?!\d)|([/(])|[ *.-]")
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"^\[(.*)\]$", r"\1"),
        (r"^1 ?(?=/)", ""),
        (r"\bper\b", "/"),
        (r"(?<![^\W\d])(?:deg(?:rees?)?|°|o(?=[CF]\b)) ?(C|F|K|celsius|fahrenheit|kelvin)\b", r"°\1"),
        (r"°(?=\w\w)|\bdegrees? (?=centigrade)", ""),
        (r"\b(?:square|sq\.?) (\w+)", r"\1^2"),
        (r"\bcubic (\w+)", r"\1^3"),
        (r" squared\b", "^2"),
        (r" cubed\b", "^3"),
    ]
]
# Pint lacks these spellings or takes them for something else. Of two meanings, the dimension picks one.
_MEANINGS = {
    "°": ["degree"], "C": ["coulomb", "degC"], "F": ["farad", "degF"], "c": ["speed_of_light", "degC"],
    "ΔK": ["delta_degC"], "centigrade": ["degC"], "rev": ["turn"], "revs": ["turn"], "kgs": ["kg"],
    "kmh": ["kph"], "kmph": ["kph"], "AU": ["astronomical_unit"], "Cal": ["kcal"], "Cals": ["kcal"],
    "Calorie": ["kcal", "cal"], "Calories": ["kcal", "cal"], "g": ["gram", "standard_gravity"],
    "G": ["gauss", "standard_gravity"],
}  # fmt: skip
# Units of mass that also name their own weight.
_WEIGHTS = {"pound": "force_pound", "ounce": "force_ounce", "ton": "force_ton"}
# Pint gives the gauss a dimension of its own, from which it will not convert.
_TESLAS_IN_A_GAUSS = Fraction(1, 10_000)
# These units are ignored: to Pint, `points` are a printer's, `Nm` measures yarn, and a pixel is a length.
_MISREAD = re.compile(r"point|number_meter|nit|grade|.*pixel|dot|.*_constant|elementary_charge")
# Only these take a prefix. Otherwise `nats` would be nano-atmospheres, and `cats` centi-atmospheres.
_TAKES_A_PREFIX = {
    "ampere", "bar", "becquerel", "bit", "byte", "calorie", "coulomb", "electron_volt", "farad", "gram",
    "henry", "hertz", "joule", "kelvin", "liter", "meter", "meter_Hg", "molar", "mole", "newton", "ohm",
    "parsec", "pascal", "radian", "second", "siemens", "sievert", "tesla", "volt", "watt", "watt_hour",
    "ampere_hour", "weber", "gray", "gauss",
}  # fmt: skip
# Symbols that people run together, as in Nm and J/kgK.
_GLUED = re.compile(r"mol|kg|Pa|[kc]m|k?[NJW]|[msgKVAC]|T(?=m)|M(?=s)|ft|lbs?")


_TYPESETTING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\^\{?\\circ\}?| ?\u030a", "°"),
        (r"\\(?:mathrm|text|rm) ?\{((?:[^{}]|\{[^{}]*\})*)\}", r" \1"),
        (r"\\[,;: ]|~", " "),
        (r"\\cdot ?", "*"),
        (r"\\mu +", "μ"),
        (r"\\Omega", "Ω"),
        (r"\^\{([-+]?\d+)\}", r"^(\1)"),
        (r" +", " "),
    ]
]


class Unit(NamedTuple):
    """`x` of it is `x * size + zero` of the base units that `dimension` lists with their powers."""

    size: Fraction
    dimension: frozenset[tuple[str, float]]
    zero: Fraction = Fraction(0)

    def without_angles(self) -> "Unit":
        return self._replace(dimension=frozenset(each for each in self.dimension if each[0] != "radian"))


class Conversion(NamedTuple):
    """From a typed unit to the asked one."""

    factor: Fraction
    offset: Fraction


_Factors = list[tuple[str, int]]


@cache
def plain_unit(asked: str) -> str:
    """An author's unit, normalised in the same way as a student's."""
    return without_typesetting(tidy(asked).replace("$", "")).strip()


def without_typesetting(text: str) -> str:
    if "\\" in text or "^" in text or not text.isascii():
        for pattern, replacement in _TYPESETTING:
            text = pattern.sub(replacement, text)
    return text


def is_spelt_as_a_unit(text: str) -> bool:
    """The text has the syntax of a unit. Its words are not looked up, so Pint is not loaded."""
    return bool(_factorisations(text))


def are_spelt_alike(one: str, other: str) -> bool:
    """The two have the same words and powers, as `m/s²` and `m s^-2` do. Pint is not loaded."""
    return one == other or any(each in _factorisations(other)[:1] for each in _factorisations(one))


@lru_cache(maxsize=1024)
def meanings(text: str) -> list[Unit]:
    """What the text can mean, the likeliest first. Empty if it is no physical unit."""
    return [unit for factors in _factorisations(text) for unit in _multiplied_out(factors)]


def conversion(typed: str, asked: str) -> Conversion | None:
    """None if the two measure different things."""
    for source, target in product(meanings(typed), meanings(asked)):
        if source.dimension == target.dimension:
            # A temperature difference has no offset: a rise of 10 K is a rise of 10 °C.
            offset = Fraction(0) if "Δ" in asked + typed else source.zero - target.zero
            return Conversion(source.size / target.size, offset / target.size)
    return None


@lru_cache(maxsize=1024)
def _factorisations(text: str) -> list[_Factors]:
    """Each word with its power. `J/kg K` divides by K, and in a second reading multiplies by it."""
    if len(text) > MAX_LENGTH:
        return []
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    # In ms^-1 the m is metres far more often than it is milli.
    spellings = dict.fromkeys([re.sub(r"(?<![^\W\d])([kcm]?m|kgm)s(?=[\^*( ]*-)", r"\1 s", text), text])
    found = [_factors(each, slash_holds) for each in spellings for slash_holds in (True, False)]
    return [each for position, each in enumerate(found) if each and each not in found[:position]]


def _factors(text: str, slash_holds: bool) -> _Factors:
    # For each open bracket, the factors so far and the sign of the next.
    groups: list[_Factors] = [[]]
    signs, position = [1], 0
    while token := _TOKEN.match(text, position):
        position = token.end()
        word, closing, *powers, mark = token.groups()
        if mark == "/":
            signs[-1] = -1
        elif mark:
            groups.append([])
            signs.append(1)
        elif word or (closing and len(groups) > 1 and signs.pop()):
            power = signs[-1] * int(next(filter(None, powers), 1))
            inner = [(word, 1)] if word else groups.pop()
            groups[-1] += [(name, own * power) for name, own in inner]
            signs[-1] = signs[-1] if slash_holds else 1
        elif closing:
            return []
    is_whole = position == len(text) and len(groups) == 1 and text[-1:] not in "/*-"
    return groups[0] if is_whole and all(0 < abs(power) < 10 for _, power in groups[0]) else []


def _multiplied_out(written: _Factors) -> Iterator[Unit]:
    for ways in islice(product(*(_ways_to_cut(word, power) for word, power in written)), _MAX_READINGS):
        yield from _products([each for way in ways for each in way])


def _products(factors: _Factors) -> Iterator[Unit]:
    for units in islice(product(*(_word_meanings(word) for word, _ in factors)), _MAX_READINGS):
        size, dimension = Fraction(1), Counter[str]()
        for unit, (_, power) in zip(units, factors, strict=True):
            size *= unit.size**power
            dimension.update({base: own * power for base, own in unit.dimension})
        # In J/(kg °C), a degree is a difference.
        zero = units[0].zero if [power for _, power in factors] == [1] else Fraction(0)
        if 1e-100 < size < 1e100:
            yield Unit(size, frozenset(each for each in dimension.items() if each[1]), zero)


def _ways_to_cut(word: str, power: int) -> list[_Factors]:
    """The word as one unit, and as several run together: Tm is a terametre or a tesla metre."""
    symbols, whole = _GLUED.findall(word), [(word, power)]
    if "".join(symbols) != word or len(symbols) == 1:
        return [whole]
    cut = [*((each, 1 if power > 0 else -1) for each in symbols[:-1]), (symbols[-1], power)]
    if not _word_meanings(word):
        return [cut]
    # Nobody writes mm for a square metre, or mN for a newton metre.
    return [whole] if word[0] == "m" else [whole, cut]


@lru_cache(maxsize=1024)
def _word_meanings(word: str) -> list[Unit]:
    names = _MEANINGS.get(word) or _names(word, case_sensitive=True)
    if not names and (word[0] == "K" or not re.fullmatch(f"(?:{_GLUED.pattern}){{2,}}", word)):
        # Kg and KJ can mean only one thing. The case of a prefix such as m or M is never changed.
        names = _names(re.sub(r"^(?:\w{5,}|[KC])", lambda start: start[0].lower(), word), False)
    names = [*names, *(_WEIGHTS[name] for name in names if name in _WEIGHTS)]
    units = [unit for name in names if (unit := _measure(name))]
    if any(name.endswith("hertz") for name in names):
        # A hertz is a turn a second, where Pint has it a radian a second.
        turning = frozenset({("radian", 1), ("second", -1)})
        return [Unit(units[0].size * Fraction(math.tau), turning), *units]
    return [*units, units[0].without_angles()] if names == ["radian"] else units


def _names(word: str, case_sensitive: bool) -> list[str]:
    found = _registry().parse_unit_name(word, case_sensitive=case_sensitive)
    # A unit with no prefix is preferred, so that dB is a decibel and not a tenth of a byte.
    plain = [name for prefix, name, _ in found if not prefix and not _MISREAD.fullmatch(name)]
    return plain or [prefix + name for prefix, name, _ in found if name in _TAKES_A_PREFIX]


def _measure(name: str) -> Unit | None:
    """None for a pure number such as percent, and for a logarithmic scale."""
    if name.endswith("gauss") and (tesla := _measure(name.replace("gauss", "tesla"))):
        return tesla._replace(size=tesla.size * _TESLAS_IN_A_GAUSS)
    at_0, at_1, at_2 = (_registry().Quantity(each, name).to_root_units() for each in (0.0, 1.0, 2.0))
    dimension = frozenset((base, power) for base, power in at_1.unit_items() if base != "count")
    if not dimension or not math.isclose(at_2.m - at_1.m, at_1.m - at_0.m):
        return None
    return Unit(_exact(_registry().get_root_units(name)[0]), dimension, _exact(at_0.m))


def _exact(number: float) -> Fraction:
    """The simple fraction that a float stands for, such as 5/9 for 0.5555555555555556."""
    simple = Fraction(number).limit_denominator(10_000)
    return simple if math.isclose(simple, number, rel_tol=1e-14) else Fraction(f"{number:.15g}")


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
