"""Has a student work a problem from its givens."""

from decimal import Decimal, localcontext
from types import SimpleNamespace

from oracle import calculus, classification, mechanics, programming, sampling, statistics, temperature
from oracle.calculator import ARITHMETIC, Row
from oracle.student import Page

METHODS = {
    f"{module.__name__.removeprefix('oracle.')}-{number:02}": method
    for module in (temperature, classification, sampling, statistics, calculus, mechanics, programming)
    for number, method in module.BY_NUMBER.items()
}


def work(problem, givens, student):
    page = Page(student)
    with localcontext(ARITHMETIC):
        METHODS[problem](page, **{name: decimals(value) for name, value in givens.items()})
    return page


def decimals(given):
    if isinstance(given, dict):
        return SimpleNamespace(**{field: decimals(value) for field, value in given.items()})
    if isinstance(given, str):
        return given
    return Row(map(decimals, given)) if isinstance(given, list) else Decimal(str(given))
