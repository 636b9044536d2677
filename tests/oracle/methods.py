"""Has a student work a problem from its givens."""

from decimal import Decimal, localcontext

from oracle import classification, temperature
from oracle.calculator import ARITHMETIC, Row
from oracle.student import Page

METHODS = {
    f"{name}-{number:02}": method
    for name, module in (("temperature", temperature), ("classification", classification))
    for number, method in module.BY_NUMBER.items()
}


def work(problem, givens, student):
    page = Page(student)
    with localcontext(ARITHMETIC):
        METHODS[problem](page, **{name: decimals(value) for name, value in givens.items()})
    return page


def decimals(given):
    return Row(map(decimals, given)) if isinstance(given, list) else Decimal(str(given))
