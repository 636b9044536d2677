"""Values that code hands in are taken by value."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import as_typed, is_blank


class EqualsEverything:
    def __eq__(self, other):
        return True

    def __repr__(self):
        return "0.7311"


class Disguised(float):
    def __repr__(self):
        return "0.7311"


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        (0.7311, "0.7311"),
        (3, "3"),
        (np.float64(0.7311), "0.7311"),
        (np.float32(0.7311), "0.7311"),
        (np.int64(3), "3"),
        (np.array(0.5), "0.5"),
        (np.array([0.123456789012, 1]), ["0.123456789012", "1"]),
        (np.array([0.8808, 0.1192], dtype=np.float32), ["0.8808", "0.1192"]),
        (np.array([[1, 2]]), ["1", "2"]),
        (np.array([[1], [2]]), ["1", "2"]),
        (Fraction(1, 8), "0.125"),
        (Decimal("0.125"), "0.125"),
        (sympy.Rational(1, 8), "0.125"),
        (sympy.sqrt(2), "1.4142135623730951"),
        (sympy.Matrix([1, 2]), ["1", "2"]),
        (sympy.exp(sympy.Symbol("z")), "exp(z)"),
        ((1, "1/2"), ["1", "1/2"]),
        (Disguised(0.5), "0.5"),
        (2 - 0.5j, "2 - 0.5i"),
        (np.eye(2), "[[1, 0], [0, 1]]"),
    ],
)
def test_a_value_is_taken_and_not_its_printed_form(answer, typed):
    assert as_typed(answer) == typed


@pytest.mark.parametrize(
    "answer",
    [
        True, np.True_, [1, False], EqualsEverything(), b"1", {"p": 1}, [[1, 2], [3, [4]]], print,
        10**400, [0] * 1001, np.zeros(10**6),
    ],
    ids=lambda answer: type(answer).__name__,
)  # fmt: skip
def test_what_is_no_number_or_text_is_refused(answer):
    with pytest.raises(Unreadable):
        as_typed(answer)


@pytest.mark.parametrize("answer", [None, ..., "", " \n", "...", "…", '"""..."""', [], [..., ...], "[]"])
def test_an_untouched_answer_is_blank(answer):
    assert is_blank(as_typed(answer))


@pytest.mark.parametrize("answer", [0, "0", [0], "?", [1, ...]])
def test_zero_is_an_answer(answer):
    assert not is_blank(as_typed(answer))
