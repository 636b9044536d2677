"""The ways in which a number gets copied wrongly."""

import re
from collections.abc import Iterator
from itertools import pairwise


def miscopies(text: str) -> Iterator[tuple[int, str]]:
    """Each wrong copy of a decimal, with a rank that is 0 for the commonest sort."""
    digits = [match.start() for match in re.finditer(r"\d", text)]
    digits = digits[len(digits) - len(re.sub(r"\D", "", text).lstrip("0")) :]
    for one, other in pairwise(digits):
        if text[one] != text[other] and (text[other] != "0" or one != digits[0]):
            yield 0, f"{text[:one]}{text[other]}{text[one + 1 : other]}{text[one]}{text[other + 1 :]}"
    if "." in text:
        yield from ((1, f"{float(text) * factor:.12g}") for factor in (10, 0.1))
    for place in digits if len(digits) > 2 else ():
        yield 1, text[:place] + text[place + 1 :]
        yield 1, text[: place + 1] + text[place:]
    for place in digits if len(digits) > 1 else ():
        for digit in "0123456789".replace(text[place], ""):
            if digit != "0" or place != digits[0]:
                yield 2, text[:place] + digit + text[place + 1 :]
