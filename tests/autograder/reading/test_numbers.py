"""One number, as students type it."""

import math
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.numbers import read_number
from workings.solutions.definition.calculation import Calculation
from workings.solutions.definition.yaml_source import Source
from workings.solutions.language.rounding import Precision

seeded = settings(derandomize=True, deadline=None, max_examples=150)


def step(**fields):
    return Calculation.model_construct(formula=Source("x"), **fields)


def values(text, **fields):
    return [float(numeral.value) for numeral in read_number(text, step(**fields))]


SPELLINGS = {
    0.7311: [
        "0.7311", ".7311", "0.7311.", " 0.7311\n", "+0.7311", "00.7311", "0.73110", "0.7311...", "0.7311…",
        "0.7311;", "p = 0.7311", "p=.7311", "p: 0.7311", "p_1 ≈ 0.7311", "≈ 0.7311", "~0.7311", "= 0.7311",
        "about 0.7311", "Answer: approx. 0.7311", "p = 2.7183 / 3.7183 = 0.7311", "'0.7311'", "“0.7311”",
        "$0.7311$", "(0.7311)", "[0.7311]", "...0.7311", "0,7311", "0·7311",
        "\uff10\uff0e\uff17\uff13\uff11\uff11", "\u0660\u066b\u0667\u0663\u0661\u0661", "\u200b0.7311\u00a0",
        "73.11%", "73.11 %", "73,11 %", "73.11 percent", "73.11 Per Cent", "73.11\\%", "0.7311,",
    ],
    41274: [
        "41274", "41 274", "41\u202f274", "41'274", "41274 tokens", "41274.0", "k = 41 274 words",
        "41,274.00", "41.274,0",
    ],
    1234567: ["1,234,567", "1 234 567"],
    -1.5: ["-1.5", "−1.5", "–1.5", "—1.5", "- 1.5", "(-1.5)", "−1,5", "-3/2"],
    1.5: [
        "1.5 bits", "1.5bit", "H = 1.5 Bits.", "1.5 bits per token", "1.5x", "1.5 times larger", "1.5-fold",
        "1.5×",
    ],
    0.0025: [
        "2.5e-3", "2.5E-03", "2.5x10^-3", "2.5 X 10^(-3)", "2.5×10⁻³", "2.5*10**-3", "2,5·10⁻³", "2.5e−3",
        r"2.5 \times 10^{-3}", "25·10^-4",
    ],
    0.125: ["1/8", "1 / 8", "1÷8", "⅛", "2^-3", "2⁻³", r"\frac{1}{8}", "1 - 7/8", "(1/2)(1/4)"],
    8: ["2^3", "2**3", "2³", "2 x 4", "2(4)", "√64", "sqrt(64)", "64^½", "-(-8)", "sum([3, 5])"],
    120: ["5!", "5! = 120", "6!/3!", "C(10,3)"],
    512: ["2^3^2"],
    -4: ["-2^2"],
    math.e**2 / (math.e**2 + 1): [
        "e^2/(e^2+1)", "e²/(e²+1)", "exp(2)/(1+EXP(2))", "math.e**2/(np.exp(2)+1)", r"\frac{e^{2}}{e^{2}+1}",
    ],
    math.log2(20): [
        "log2(20)", "log₂(20)", "log_2(20)", "log2 20", "log(20, 2)", "log10(20)/log10(2)", "ln 20 / ln 2",
    ],
    math.log(2): ["ln(2)", "ln 2", "LN(2)", "ln2"],
    2 * math.pi: ["2pi", "2π"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "value"), [(text, value) for value, texts in SPELLINGS.items() for text in texts]
)
def test_a_spelling_with_one_meaning(text, value):
    assert all(each == pytest.approx(value, rel=1e-14) for each in values(text))
    assert values(text)


@pytest.mark.parametrize(
    ("text", "fields", "readings"),
    [
        ("1,585", {}, [1585, 1.585]),
        ("41,274 tokens", {}, [41274, 41.274]),
        ("0,585", {}, [0.585]),
        ("41.274", {"places": 0}, [41.274, 41274]),
        ("k = 41.274 tokens", {"places": 0}, [41.274, 41274]),
        ("1.234.567", {"places": 0}, [1234567]),
        ("2.000", {"places": 0}, [2]),
        ("41.274", {}, [41.274]),
        ("2.5 e-3", {}, [0.0025, 2.5 * math.e - 3]),
        ("1/2e", {}, [math.e / 2, 0.5 / math.e]),
        ("1/2(3)", {}, [1.5, 1 / 6]),
        ("e^2(3)", {}, [3 * math.e**2, math.e**6]),
        ("0.88 -0.12", {}, [0.76]),
        ("73.11%", {"unit": "percent"}, [73.11]),
        ("73.11%", {"unit": "proportion"}, [0.7311]),
        ("94.352 pp", {"unit": "percentage points"}, [94.352]),
        ("4.948 × 10⁻²³ J/K", {"unit": "J/K"}, [4.948e-23]),
        ("£1,050.25", {"unit": "pounds"}, [1050.25]),
    ],
)
def test_every_reading_comes_back(text, fields, readings):
    assert values(text, **fields) == pytest.approx(readings, rel=1e-14, abs=0)


@pytest.mark.parametrize(
    ("text", "unit", "wrong"),
    [
        ("1.5 nats", "bits", "nats"),
        ("1.5 bits", "nats", "bits"),
        ("15%", "bits", "percent"),
        ("1.5 bits", "bits", ""),
    ],
)
def test_a_wrong_unit_is_noted(text, unit, wrong):
    assert read_number(text, step(unit=unit))[0].wrong_unit == wrong


REFUSALS = {
    "base 10, base 2 or base e": ["log(20)", "log 20", "LOG(20)/2"],
    "mixed number": ["1 1/2", "1½", "1 ½", "-2 3/4"],
    "several numbers": ["0.88, 0.12", "0.88 0.12", "[0.88 -0.12]", "[1, 2]", "0.880 797"],
    "several results": ["H = 1.5, k = 3", "p = 0.2 or p = 0.8", "p >= 0.5", "p != 0.5", "p = 0.2\np = 0.8"],
    "decimal point or mean times": ["1·585"],
    "power of ten or a subtraction": ["2.5x10-3", "2.5 × 10−3"],
    "not a number": [
        "nan", "inf", "-Infinity", "True", "None", "three", "0.7 or 0.3", "1.5 apples", "__import__('os')",
    ],
    "too large": ["9**9**9", "9^9^9^9", "exp(1000)", "factorial(1000)", "1e300 * 1e300", "2^(10^300)"],
    "from 0 to 1000": ["factorial(10^9)", "choose(10^9, 10^8)"],
    "divides by zero": ["1/0", "1/(3-3)"],
    "no value": ["ln(0)", "sqrt(-1)", "(-16)^(1/4)"],
    "must lie between": ["1e999", "1e-999", "1e" + "9" * 900, "9" * 400],
    "longer than 1000": ["1" * 1001, "1+" * 10**6],
    "nested more than 50": ["-" * 60 + "1", "1" + "+1" * 60, "abs(" * 60 + "1" + ")" * 60],
    "Split it into steps": ["tan(" * 40 + "1" + ")" * 40],
    "could not be read": [
        "1.2.3", "0.7 ± 0.1", "+-1", "< 0.5", "(1", "1 // 2", "1:2", "0.5 # or so",
        "(" * 400 + "1" + ")" * 400,
    ],
    "no number": ["p =", "about"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "reason"),
    [pytest.param(text, reason, id=text[:30]) for reason, texts in REFUSALS.items() for text in texts],
)
def test_a_refusal_names_its_reason(text, reason):
    with pytest.raises(Unreadable, match=reason):
        values(text)


@pytest.mark.parametrize("text", ["log2(16)", "2*2", "8/2"])
def test_a_plain_part_refuses_arithmetic(question, text):
    result = question("is: 4, plain: true").marked(text)
    assert (result.verdict, "plain number" in result.message) == ("unreadable", True)


@pytest.mark.parametrize(
    ("text", "places"), [("0.50", 2), ("12", 0), ("88.1%", 3), ("6.58e-6", 8), ("1/2", None)]
)
def test_the_places_written_are_kept(text, places):
    assert read_number(text, step())[0].places == places


PIECES = [
    *"0123456789.,;+-*/^()[]{} %=ex'²½·√\\",
    "ln",
    "log",
    "exp",
    "sum",
    "round",
    "000",
    "e300",
    "bits",
    "frac",
]


@seeded
@given(
    st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
    st.sampled_from([None, 0]),
)
def test_any_text_is_read_as_finite_numbers_or_refused(text, places):
    with suppress(Unreadable):
        assert all(map(math.isfinite, values(text, places=places)))


@seeded
@given(st.decimals(-(10**9), 10**9, places=6), st.sampled_from(["{:f}", "{:e}", "{:,f}", "p = {:f}."]))
def test_a_written_decimal_reads_back_exactly(number, form):
    assert read_number(form.format(number), step())[0].value == Fraction(number)


@seeded
@given(st.integers(1000, 9999), st.integers(-40, 40), st.sampled_from([1, -1]))
def test_a_number_that_we_print_reads_back(digits, exponent, sign):
    number = Fraction(Decimal(sign * digits).scaleb(exponent))
    assert read_number(Precision(4, significant=True).show(number), step())[0].value == number


@pytest.mark.parametrize(
    ("typed", "value"), [("log(8)/log(2)", 3), ("-0.25*log(0.25)/log(2)", 0.5), ("1+log(9)/log(3)", 3)]
)
def test_change_of_base_needs_no_base(typed, value):
    [numeral] = read_number(typed, Calculation.model_construct(formula="0"))
    assert float(numeral.value) == pytest.approx(value)
