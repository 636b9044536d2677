"""A tree that is printed once serves every student's numbers."""

from workings.solutions.explaining.latex_outline import LatexOutline
from workings.solutions.language.expression import parse


def test_brackets_follow_each_students_numbers():
    outline = LatexOutline(parse("a - b^2"))
    assert outline.filled({"a": "1", "b": "2.5"}) == "1 - {2.5}^{2}"
    assert outline.filled({"a": "-1", "b": "-3"}) == r"-1 - {\left(-3\right)}^{2}"
    assert outline.filled({"a": "7", "b": "2 × 10⁻⁶"}) == r"7 - {\left(2 \times 10^{-6}\right)}^{2}"
    assert outline.filled({"b": "4", "a": "5"}) == "5 - {4}^{2}"
