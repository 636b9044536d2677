"""Formulas as students type them. Each expected reading is written in Python, and worked out by Python."""

import math
import random
from contextlib import suppress

import pytest

from workings.autograder.reading.notation.arithmetic import read_condition, read_tree
from workings.autograder.reading.notation.characters import Unreadable
from workings.solutions.language.evaluate import calculate
from workings.solutions.language.library import resolve
from workings.solutions.language.quantity import exactly

POINT = {
    "x": 0.7, "y": 1.9, "n": 5, "a": 2.3, "b": 0.4, "T": 1.3, "theta": 0.6, "lam": 1.1, "x_1": 3.1, "v0": 4.3,
    "mass": 2.9, "Delta": 0.2,
}  # fmt: skip
LETTERS = tuple(POINT)

READINGS = {
    "2**n": ["2ⁿ", "2\u02c6n", "2^n", "2^{n}", "2^[n]", "np.power(2,n)", "$2^n$", r"\(2^N\)"],
    "2**(n+1)": ["2ⁿ⁺¹", "2⁽ⁿ⁺¹⁾", "2^{n+1}", "2*2^n"],
    "exp(-x)": ["e⁻ˣ", "e^-x", r"\mathrm{e}^{-x}", r"\exp(-x)", "E**(-x)", "math.e**-x", "exp -x"],
    "exp(-0.5*x)": ["e⁻⁰·⁵ˣ", "e^(-0,5x)", "e^(-½x)", r"e^{-\frac12 x}", "e^{-0{,}5x}"],
    "exp((a-b)/T)": ["e^[(a-b)/T]", "e^{(a−b)/t}", "exp[(a-b)/T]", r"e^{\frac{a-b}{T}}", r"e^\frac{a-b}T"],
    "0.5*x": ["0,5*x", "0,5x", ".5x", "½x", "x/2", "1/2 x", "(1/2)x", r"\tfrac{1}{2}x", "x÷2", "5e-1x"],
    "2*x*y": ["2xy", "2 x y", "2x·y", "2(x)(y)", "2[x]y", r"2\,x\cdot y", "2×x×y", "2XY"],
    "3*x**2*y": ["3x^2y", "3x²y", "3x^2 y", "3yx^2", "3x^{2}y"],
    "x*exp(x)": ["xe^x", "x e^x", "xeˣ", "xexp(x)", "e^x x", "e^(x)x"],
    "exp(x)*(x+1)": ["e^x(x+1)", "(x+1)e^x"],
    "exp(x)*sin(x)": ["e^xsin(x)", "e^x sin x", "sin(x)e^x", r"e^x\sin x"],
    "exp(sin(x))": ["e^sin(x)", "e^sinx"],
    "n*2**n": ["n2^n", "n 2^n", "2^n n"],
    "abs(x-2)": ["|x-2|", "Abs(x-2)", r"\left|x-2\right|", r"\lvert x-2\rvert", "np.fabs(x-2)", "|-x+2|"],
    "abs(abs(x)-1)": ["||x|-1|"],
    "abs(2*abs(x)-3)": ["|2|x|-3|"],
    "abs(x)-2*abs(y)": ["|x|-2|y|"],
    "abs(x)*abs(y)": ["|x||y|", "|x| |-y|", "x|-y|"],
    "log(abs(x))/2": ["ln|x|/2", r"\frac12\ln\left|x\right|"],
    "cos(x)**2": ["cos^2(x)", "cos²x", "cos^2x", "cos(x)^2", "(cos x)^2", r"\cos^{2}{\left(x \right)}"],
    "sin(2*x)": ["sin 2x", "sin2x", "Sin(2x)", r"\sin 2x", "sin 2 x", "2 sin x cos x", "2sinxcosx"],
    "sin(x**2)": ["sin x^2", "sin x²"],
    "sin(x)/x": ["sin x / x", r"\frac{\sin x}{x}"],
    "sin(x/2)+1": [r"\sin\frac{x}{2}+1"],
    "log(log(y))": ["ln ln y", "ln(ln y)", "np.log(math.log(y))"],
    "atan(x)": ["arctan(x)", "tan^-1(x)", "tan⁻¹x", r"\tan^{-1} x", r"\arctan x", "np.arctan(x)"],
    "a*asin(x)": ["a arcsin x", "a*asin(x)", "a sin^(-1)(x)"],
    "1/cos(x)": ["sec(x)", "secx", r"\sec x", "cos(x)^-1"],
    "1/sin(x)+1/tan(x)": ["csc x + cot x", r"cosec(x) + \operatorname{cot}(x)"],
    "cosh(x)-sinh(y)": ["cosh(x) - sinh y"],
    "asinh(x)+acosh(y)+atanh(x)": ["arsinh(x) + cosh^-1(y) + np.arctanh(x)"],
    "1/cosh(x)**2": ["sech^2 x"],
    "sin(radians(30))*x": ["x sin(30°)", r"x\sin 30^\circ"],
    "factorial(n)": ["n!", "n(n-1)!", "math.factorial(n)"],
    "comb(n,2)": ["n!/(2!(n-2)!)", r"\binom{n}{2}", "C(n,2)", "nCr(n, 2)", "binomial(n,2)", "math.comb(n,2)"],
    "log2(x)": ["log₂(x)", "log₂x", "log_2 x", "log2(x)", r"\log_{2}x", "log(x, 2)", "log x / log 2"],
    "log(x,a)": ["log_a(x)", "logₐx", "math.log(x, a)"],
    "sqrt(x)/2": ["√x/2", r"\sqrt{x}/2", r"\frac{\sqrt x}{2}", "x^½/2", "sqrt x / 2", "x¹ᐟ²/2"],
    "sqrt(2)*x": ["√2 x", "x√2", "sqrt(2)x", r"\sqrt{2}x"],
    "-(y**(1/3))": ["∛(-y)", r"\sqrt[3]{-y}", "np.cbrt(-y)"],
    "y**(1/4)": ["∜y", r"\sqrt[4]{y}"],
    "floor(y)+ceil(x)": ["⌊y⌋+⌈x⌉", r"\lfloor y\rfloor + \lceil x \rceil"],
    "max(0,x)": ["max(0,x)", "np.maximum(0, x)", r"\max\{0, x\}"],
    "2*pi*theta": ["2πθ", "2pi theta", r"2\pi\theta", "2πϑ", "2pitheta"],
    "lam*exp(-lam*x)": ["λe^(-λx)", r"\lambda e^{-\lambda x}", "lambda*exp(-lambda*x)"],
    "Delta*sin(theta)": ["Δsinθ", r"\Delta\sin\theta"],
    "x_1*v0": ["x₁v₀", "x1 v_0", "x_{1}v_{0}", "x_1*v0", "x1v0"],
    "mass*a": ["mass a", "a*Mass", r"\text{mass}\times a"],
    "x+(-1)": ["x + -1", "x+(-1)", "x−1"],
    "-(x**2)": ["-x^2", "−x²"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "python"), [(text, each) for each, texts in READINGS.items() for text in texts]
)
def test_a_spelling_with_one_meaning(text, python):
    value = calculate(
        resolve(read_tree(text, LETTERS)), {name: exactly(each) for name, each in POINT.items()}
    )
    assert float(value.value) == pytest.approx(eval(python, vars(math) | {"pow": pow}, POINT), rel=1e-12)


REFUSALS = {
    "under the / sign": ["1/2x", "1/xy", "x/2 y", "1/2(x+1)", "1 / 2 x", "1/x sin(x)"],
    r"under the \^ sign": ["e^2x", "e^-2x", "2^3x", "x^ny", "e^xy", "e^2(x+1)"],
    "under sin": ["sin x/2", "sin 2*x", "sin x y", "sinx(x+1)", "sin x e^x"],
    "under (the root|sqrt)": ["√2x", "√xy", "√x^2"],
    "under ln": ["ln|x|^2"],
    "two values": ["+-1", "x+-1", "±x", r"x \pm 1", "x +/- 1"],
    "letter or mean times": ["5x10^3"],
    "two ways": ["|x|y|a|"],
    "no partner": ["|x", "|x||"],
    "base 10, base 2 or base e": ["log(x)", "log2x", r"\log x", "log20"],
    "inverse or a reciprocal": ["ln^-1(x)"],
    "double factorial": ["n!!"],
    "arcsin or a": ["asin(x)"],
    "thousands or decimals": ["1,585x"],
    "mixed number": ["1 1/2 x", "1½x", r"2\frac{1}{2}"],
    "missing before a number": ["x2", "(x+1)2", "2 3"],
    "not one of the letters": ["z", "2xz", "x_2", "φ", r"\int x"],
    "never closed": ["(x+1", r"\frac{x}{2"],
    "never opened": ["x+1)"],
    "closed by": ["(x+1]"],
    "missing at the end": ["x+", "x^"],
    "needs brackets": ["sin", "sin*x"],
    "only inside sin": ["30°"],
    "comparison": ["x > 1", "x = 1"],
    "longer than": ["x+" * 600],
    "nested more than": ["(" * 400 + "x" + ")" * 400, "x" * 999, "x^" * 450 + "x", "ln" * 400 + "x"],
    "more than 16 bars": ["|" * 400 + "x" + "|" * 400],
    "too large": ["sinh(" * 40 + "x" + ")" * 40],
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "reason"),
    [pytest.param(text, reason, id=text[:30]) for reason, texts in REFUSALS.items() for text in texts],
)
def test_a_refusal_names_its_reason(text, reason):
    with pytest.raises(Unreadable, match=reason):
        read_tree(text, LETTERS)


PIECES = [
    *"0125.,;+-*/^_!|()[]{} <>=xyneθ²ⁿ₁½√∞°\\", "sin", "ln", "log", "sqrt", "max", "pow", "^-1",
    " or ", "e300", r"\frac", r"\sqrt[", r"\left", "np.", "x_1",
]  # fmt: skip


def test_any_text_is_read_or_refused():
    dice, read = random.Random(13), 0
    for _ in range(4000):
        text = "".join(dice.choices(PIECES, k=dice.randint(1, 7))) * dice.choice([1] * 20 + [2, 30, 140])
        for reader in (read_tree, read_condition):
            with suppress(Unreadable):
                read += bool(reader(text, LETTERS))
    assert read > 200


@pytest.mark.parametrize("typed", ["2*lambda_", "2lambda_", "2λ", "lambda*2", r"2\lambda"])
def test_a_letter_whose_name_ends_in_an_underscore(typed):
    assert calculate(resolve(read_tree(typed, ("lambda_",))), {"lambda_": exactly(4)}).value == 8
