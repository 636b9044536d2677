"""A question that shows its own answer is not answered by typing it back."""

from random import Random

import pytest

from workings.errors import DefinitionError

X, XY = "variables: [x]", "variables: [x, y]"

# The question, the step, what the sheet says of the form, and the spellings for each verdict.
SHOWN = [
    (
        "Work out 37 × 12.", "is: 37 * 12", "a plain number",
        {"correct": "444|444.0|37*12 = 444", "unreadable": "37*12|12*37|37*12+0|370+74|888/2|37*13"},
    ),
    (r"Work out $37 \times 12$.", "is: 444", "a plain number", {"correct": "444", "unreadable": "37*12"}),
    ("What is 37 times 12?", "is: 37 * 12", "a plain number", {"correct": "444", "unreadable": "37*12"}),
    (
        "Find √2.", "is: sqrt(2)", "a plain number",
        {"correct": "1.4142", "unreadable": "sqrt(2)|2^0.5|sqrt(2)+0|2/sqrt(2)", "imprecise": "1.41"},
    ),
    (
        r"Find $\frac{1}{3} + \frac{1}{4}$.", "is: 1/3 + 1/4", "a fraction in lowest terms",
        {"correct": "7/12|0.5833", "unreadable": "1/3+1/4|1/4+1/3|14/24|(4+3)/12", "incorrect": "2/7"},
    ),
    (
        r"Simplify $\sqrt{50}$.", "is: sqrt(50)", "simplified exact form",
        {"correct": "5sqrt(2)|5√2|7.0711", "unreadable": "sqrt(50)|sqrt(25*2)|10/sqrt(2)"},
    ),
    (
        "Find $(3 + 2i)(1 - i)$.", "is: 'complex(3, 2) * complex(1, -1)'", "a plain complex number",
        {"correct": "5 - i", "unreadable": "(3+2i)(1-i)|3 + 2 - i"},
    ),
    (
        "Convert 72 km/h.", "is: 72 / 3.6, unit: m/s", "a plain number in m/s",
        {"correct": "20|20 m/s", "unreadable": "72 km/h|1200 m/min"},
    ),
    (
        r"Simplify $\frac{x^2 - 9}{x - 3}$.", f"formula: x + 3, {X}", "simplified",
        {
            "correct": "x + 3|3 + x",
            "wrong_form": "(x^2-9)/(x-3)|(-9+x^2)/(-3+x)|(x^2-9)/(x-3) + 0|(x-3)(x+3)/(x-3)|x + 1 + 2",
            "incorrect": "x - 3",
        },
    ),
    (
        "Simplify (x^2 - 9)/(x - 3).", f"formula: (x^2 - 9) / (x - 3), {X}", "simplified",
        {"correct": "x + 3", "wrong_form": "(x^2-9)/(x-3)"},
    ),
    (
        "Expand $(x + 1)(x + 2)$.", f"formula: (x + 1) * (x + 2), {X}", "multiplied out",
        {"correct": "x^2 + 3x + 2|2 + 3x + x^2", "wrong_form": "(x+1)(x+2)|(x+2)(x+1)|x^2 + x + 2x + 2"},
    ),
    (
        "Factorise $x^2 - 4$.", f"formula: x^2 - 4, {X}", "fully factored",
        {"correct": "(x-2)(x+2)|(2+x)(x-2)", "wrong_form": "x^2 - 4|-4 + x*x"},
    ),
    (
        r"Write $\ln(x) + \ln(3)$ as one term.", "formula: ln(3 * x), variables: {x: [1, 9]}", "rewritten",
        {"correct": "ln(3x)", "wrong_form": "ln(x) + ln(3)|ln(3) + ln(x)"},
    ),
    (
        "Solve $2x + 3 < 12$.", "region: 2 * x + 3 < 12", "solved for x",
        {"correct": "x < 4.5|9/2 > x|(-inf, 4.5)", "unreadable": "2x+3<12|12>3+2x|2x<9|x + 0 < 4.5"},
    ),
    (
        r"Write $1 < x \le 3$ in interval notation.", "region: 1 < x <= 3", "intervals",
        {"correct": "(1, 3]", "unreadable": "1 < x <= 3"},
    ),
    (
        "Solve $2y - 3x = 12$ for $y$.", f"equation: y = 1.5 * x + 6, {XY}", "solved for y",
        {"correct": "y = 1.5x + 6|y = (12 + 3x)/2|3x/2 + 6 = y", "unreadable": "2y-3x=12|2y = 3x + 12"},
    ),
    (
        "Solve $2y - 3x = 12$ for $y$.", f"equation: 2 * y - 3 * x = 12, {XY}", "solved for y",
        {"correct": "y = 1.5x + 6", "unreadable": "2y-3x=12|12 = -3x + 2y + 0|x = (2y - 12)/3"},
    ),
    (
        "Write $y = 1.5x + 6$ in standard form.", f"equation: 2 * y - 3 * x = 12, {XY}", "rearranged",
        {"correct": "2y - 3x = 12", "unreadable": "y = 1.5x + 6|6 + 1.5x = y"},
    ),
]  # fmt: skip

SET_BY_THE_AUTHOR = [
    ("s", "is: 6/8, form: lowest_terms", "in lowest terms", {"correct": "3/4", "unreadable": "6/8|0.75"}),
    (
        "s", "is: sqrt(8), form: simplified", "simplified number",
        {"correct": "2sqrt(2)", "unreadable": "sqrt(8)|2.8284|4/sqrt(2)", "incorrect": "3sqrt(2)"},
    ),
    (
        "s", f"formula: (x^2 - 1) / (x^2 + x), form: lowest_terms, {X}", "in lowest terms",
        {"correct": "(x-1)/x", "wrong_form": "(x^2-1)/(x^2+x)|(2x-2)/(2x)"},
    ),
    (
        "s", f"formula: 2 * x + 3 * x, form: simplified, {X}", "simplified",
        {"correct": "5x", "wrong_form": "2x+3x"},
    ),
    (
        "s", f"equation: y = 2 * x, form: solved, {XY}", "solved for y",
        {"correct": "y = 2x", "unreadable": "y - 2x = 0"},
    ),
    ("Work out 37 × 12.", "is: 37 * 12, form: any", "a number", {"correct": "37*12"}),
    ("Simplify $2x + 3x$.", f"formula: 5 * x, form: any, {X}", "a formula", {"correct": "2x + 3x"}),
    ("Solve $2x + 3 < 12$.", "region: x < 4.5, form: any", "inequalities in x", {"correct": "2x+3<12"}),
]  # fmt: skip

NOT_SHOWN = [
    ("A hall has 37 rows of 12 seats.", "is: 37 * 12", "a number", {"correct": "37*12|444"}),
    ("A coin lands heads with chance 1/2.", "is: 1 - 0.5", "a number", {"correct": "1/2|1 - 1/2"}),
    ("Differentiate $e^x$.", f"formula: exp(x), {X}", "a formula", {"correct": "e^x|exp(x)"}),
    ("Differentiate $x(x + 1)$.", f"formula: 2 * x + 1, {X}", "a formula", {"correct": "(x + 1) + x"}),
    ("A line has slope 2.", f"equation: y = 2 * x, {XY}", "an equation", {"correct": "y - 2x = 0"}),
]


@pytest.mark.parametrize(("statement", "step", "said", "cases"), SHOWN + SET_BY_THE_AUTHOR + NOT_SHOWN)
def test_a_part_says_what_form_it_wants_and_takes_no_other(question, statement, step, said, cases):
    asked = question(step, statement)
    assert said in asked.part().form
    asked.check(cases)
    assert asked.verdict(asked.part().answer) == asked.verdict(asked.part().shown_answer) == "correct"


def test_a_form_is_refused_whatever_its_value_so_that_the_refusal_gives_nothing_away(question):
    asked = question("is: 37 * 12", "Work out 37 × 12.")
    assert asked.marked("37*12").message == asked.marked("37*99").message


@pytest.mark.parametrize("seed", range(12))
def test_no_arithmetic_that_is_shown_can_be_typed_back(problem, seed):
    dice = Random(seed)
    a, b, c = (dice.randint(11, 99) for _ in range(3))
    one, other = dice.choices("+-*", k=2)
    shown = f"({{{{ a }}}} {one} {{{{ b }}}}) {other} {{{{ c }}}}".replace("*", dice.choice(["×", "·"]))
    asked = problem(
        f"givens: {{a: {{is: {a}}}, b: {{is: {b}}}, c: {{is: {c}}}}}\n"
        f"steps: {{x: {{is: '(a {one} b) {other} c', ask: Answer.}}}}",
        dice.choice(["Find {}.", "What is ${}$?", "Evaluate: {}"]).format(shown),
    )
    operations = {"+": int.__add__, "-": int.__sub__, "*": int.__mul__}
    right = operations[other](operations[one](a, b), c)
    asked.check({"unreadable": f"({a}{one}{b}){other}{c}", "correct": str(right)})


def test_an_irrational_key_cannot_be_asked_for_in_lowest_terms(question):
    with pytest.raises(DefinitionError, match="is no fraction"):
        question("is: sqrt(2), form: lowest_terms")
