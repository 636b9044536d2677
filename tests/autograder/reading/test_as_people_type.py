"""Spellings that real students use, with the values worked out by Python's own arithmetic."""

import math

import pytest

from workings.autograder.marking.engine import mark
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog
from workings.solutions.parts import parts_of

VALUES = {
    "1/6(21)": 3.5,
    "1/2(3+4)": 1 / 14,
    "C(80,2)(1/800)^2(799/800)^78": math.comb(80, 2) / 800**2 * (799 / 800) ** 78,
    "P(26,3)": math.perm(26, 3),
    "26P3": math.perm(26, 3),
    "C((52-5),2)": math.comb(47, 2),
    "C(C(4,2),2)": 15,
    "5!/(3!2!)": 10,
    ".5 +1.5": 2,
    "365!/(342!*365^23)": math.perm(365, 23) / 365**23,
    "sqrt[3](27)": 3,
    "(-5)^(1/3)": -math.cbrt(5),
    r"\boxed{3}": 3,
    r"$\boxed{\frac{3}{4}}$": 0.75,
    r"x\approx11": 11,
}


@pytest.mark.parametrize("typed", VALUES)
def test_a_number(question, typed):
    assert question(f"is: {VALUES[typed]!r}").verdict(typed) == "correct"
    assert question(f"is: {VALUES[typed] + 1!r}").verdict(typed) == "incorrect"


def test_the_reading_that_was_taken_is_named(question):
    assert "was read as 1 / 6 * 21 = 3.5" in question("is: 3.5").marked("1/6(21)").message


CASES = {
    "formula: cbrt(x), variables: [x]": {"correct": r"sqrt[3](x)|\sqrt[3]{x}|³√x"},
    "formula: sqrt(3) * x, variables: [x]": {"correct": "sqrt(3)x", "incorrect": "sqrt[3](x)"},
    "set: '[1, 2]'": {
        "correct": r"{1} ∪ {2}|\{2\} \cup \{1\}", "unreadable": "no idea", "empty_set": "no roots",
    },
    "set: '[6, 8]'": {"correct": r"6 \text{ and } 8|x = 6 \text{ or } x = 8"},
    "region: x^2 < -1": {"correct": "no solution|∅", "unreadable": "no idea|no clue"},
    "region: 2 < x <= 6": {"correct": r"(0,6]-(0,2]|(0,6] \ (0,2]", "wrong_ends": "(0,6]-(0,2)"},
    "word: CO": {"correct": "CO|CO.", "incorrect": "Co"},
    "word: Aa": {"correct": "Aa", "incorrect": "aa|AA"},
    "word: entropy": {"correct": "ENTROPY|It is entropy", "incorrect": "It is not entropy|heat is entropy"},
    "is: 12.5, unit: euros, places: 2": {"correct": "€12.50|12,50 €|12.50 EUR", "wrong_unit": "$12.50|£12.5"},
    "is: 1000.99, unit: euros, places: 2": {"correct": "1,000.99€|1.000,99 €|€1,000.99"},
    "is: 12.5, unit: dollars, places: 2": {"correct": "$12.50|12.50 USD", "wrong_unit": "12.50€"},
    "is: 12.5, unit: cal": {"correct": "12.5 cal|0.0125 Cal|52.3 J", "unconverted_unit": "12.5 Cal"},
    "is: 1, unit: mT": {"correct": "10 G|10 gauss|0.001 T", "unconverted_unit": "1 G"},
    "is: 2.992e11, unit: m, figures: 4": {"correct": "2 AU|2 au"},
    "is: 44.48, unit: N, places: 2": {"correct": "10 lb|10 lbf|10 pounds"},
    "is: 4.536, unit: kg, places: 3": {"correct": "10 lb|10 pounds"},
    "is: 13.56, unit: J, places: 2": {"correct": "10 ft-lb|10 ft·lb|10 ft lbs"},
    "is: 1.257e-6, unit: H/m, figures: 4": {"correct": "1.257e-6 Tm/A|1.257e-6 T m/A|1.257e-6 N/A^2"},
    "is: 7.54e-5, unit: L/(mol s), figures: 3": {"correct": "7.54e-5/(M*s)|7.54e-5 M^-1 s^-1"},
    "is: 'complex(0, 2)'": {"correct": "sqrt(-4)|2i", "incorrect": "sqrt(4)"},
    "is: '[3, 2]'": {"correct": "(x, y) = (3, 2)|x = 3, y = 2|(6, 4)/2"},
    "is: 'inverse([[2, 0], [1, 3]])'": {
        "correct": r"1/6 [[3,0],[-1,2]]|[[3,0],[-1,2]]/6|\frac{1}{6}\begin{bmatrix}3&0\\-1&2\end{bmatrix}",
        "incorrect": "1/5 [[3,0],[-1,2]]",
    },
    "is: '3 * [[1, 2], [3, 4]]'": {"correct": "3 6; 9 12", "unreadable": "3 [[1, 2], [3, 4]]"},
    "equation: y = 2 * x + 1, variables: [x, y]": {"correct": r"ŷ = 2x + 1|\hat{y} = 1 + 2x|y-hat = 2x + 1"},
}  # fmt: skip


@pytest.mark.parametrize("step", CASES)
def test_spellings(question, step):
    question(step).check(CASES[step])


@pytest.mark.parametrize(
    ("name", "typed", "score"),
    [
        ("mechanics-08", "perfectly inelastic collision", 1),
        ("mechanics-08", "It is an inelastic collision.", 1),
        ("mechanics-08", "perfectly elastic collision", 0),
        ("statistics-03", "They are skewed to the right", 1),
        ("statistics-03", "The waits are right-skewed.", 1),
        ("statistics-03", "They are skewed to the left", 0),
        ("statistics-03", "They are not skewed to the right", 0),
    ],
)
def test_a_term_in_a_sentence(name, typed, score):
    key = Drawer.for_seed(1).key(Catalog().problem(name))
    [part] = [each for each in parts_of(key) if each.kind == "word"]
    assert mark(key, {part.name: typed}).parts[part.name].score == score
