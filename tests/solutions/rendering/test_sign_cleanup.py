"""Tidying the signs in a formula whose numbers were filled in."""

import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workings.solutions.definition.yaml_source import Source
from workings.solutions.language.expression import Number, parse, substitute
from workings.solutions.language.printing import as_text
from workings.solutions.language.tidy_formula import tidy
from workings.solutions.rendering.filled_text import Scope
from workings.solutions.variant import values_of


def filled(text, *numbers):
    """A, B and C stand for the slots of a, b and c."""
    text = re.sub("[ABC]", lambda name: f"{{{{ {name[0].lower()} }}}}", text)
    return Scope(values_of(dict(zip("abc", numbers, strict=False)), {}), {}).fill(Source(text))


@pytest.mark.parametrize(
    ("text", "numbers", "shown"),
    [
        ("$Ax^2 + Bx + C$", (1, 0, -1), "$x^2 - 1$"),
        ("$Ax^2 + Bx + C$", (-1, -1, 0), "$-x^2 - x$"),
        ("$Ax^2 + Bx + C$", (0, -3, 1), "$-3x + 1$"),
        ("$Ax^2 + Bx + C$", (0, 0, 0), "$0$"),
        ("Solve $y = A x - B$.", (1, -3), "Solve $y = x + 3$."),
        ("$f(x) = A(x - B)^2 + C.$", (-1, 0, -2.5), "$f(x) = -x^2 - 2.5.$"),
        (r"$\sin(x - A)$", (0,), r"$\sin(x)$"),
        (r"$\frac{ Ax + B }{x - C}$", (1, -2, -4), r"$\frac{ x - 2 }{x + 4}$"),
        (r"$A\sin(Bx) + C \cdot x$", (-1, 1, 1), r"$-\sin(x) + x$"),
        ("$Ae^{-Bt}$", (1, -2), "$e^{2t}$"),
        ("$Ax^{ B }$", (3, 1), "$3x$"),
        ("$A + Bi$", (2, -1), "$2 - i$"),
        ("$Ap + Bq = C$", (1, -1, 0), "$p - q = 0$"),
        (r"$\int_0^1 x^2 + Ax \, dx$", (0,), r"$\int_0^1 x^2\, dx$"),
        (r"$\int Ax^2 + B\,dx$", (1, -2), r"$\int x^2 - 2\,dx$"),
        (r"$\frac{d}{dx} Ax^2$", (1,), r"$\frac{d}{dx} x^2$"),
        (r"$$\begin{cases} Ax + By = 1 \\ Cx = 2 \end{cases}$$", (1, -1, -1),
         r"$$\begin{cases} x - y = 1 \\ -x = 2 \end{cases}$$"),
        ("Factor x^2 + Ax + B.", (0, -1), "Factor x^2 - 1."),
        ("The line y=Ax+B is drawn.", (1, -2), "The line y=x - 2 is drawn."),
        # Arithmetic keeps every number.
        ("$A - B + C$", (1, -3, 0), "$1 - (-3) + 0$"),
        (r"$A \times B$", (1, -3), r"$1 \times (-3)$"),
        ("$A^2 + x$", (-3,), "$(-3)^2 + x$"),
        ("$A(B + C)$", (1, 0, 2), "$1(0 + 2)$"),
        ("$e^{ A } + e^{ B }$", (1, 0), "$e^{ 1 } + e^{ 0 }$"),
        ("$p = A + B$", (0, 1), "$p = 0 + 1$"),
        ("$P(X = A) + x_{ B }$", (0, 1), "$P(X = 0) + x_{ 1 }$"),
        # These numbers are no coefficients.
        (r"$d = Am$, $B\text{ kg}$ and $C s$", (1, 1, 0), r"$d = 1m$, $1\text{ kg}$ and $0 s$"),
        (r"$m = A t$ and $m = B\,u$", (1, 1), r"$m = 1 t$ and $m = 1\,u$"),
        ("It is Ax faster on a B x C grid.", (1, 1, 0), "It is 1x faster on a 1 x 0 grid."),
        ("Run `y = A*x + B`, from A - C.", (1, 0, -2), "Run `y = 1*x + 0`, from 1 - -2."),
        ("$[A, B)$ and $(A, C)$", (0, 1, -1), "$[0, 1)$ and $(0, -1)$"),
    ],
)  # fmt: skip
def test_text_round_slots_reads_as_a_person_writes_it(text, numbers, shown):
    assert filled(text, *numbers) == shown


@pytest.mark.parametrize(
    ("formula", "numbers", "shown"),
    [
        ("a*x^2 + b*x + c", (1, 0, -1), "x^{2} - 1"),
        ("a*x^2 + b*x + c", (-2, -1, 0), "-2 x^{2} - x"),
        ("a*b*x^(b - 1)", (3, 2), "6 x"),
        ("a*(x - b)*(x - c)", (1, -3, 0), r"\left(x + 3\right) x"),
        ("a*sin(b*theta) + c*w1", (-1, 1, 2), r"-\sin\left(\theta\right) + 2 w_{1}"),
        ("a*2^x", (3,), r"3 \cdot 2^{x}"),
        ("a/b*x", (2, -6), r"-\frac{1}{3} x"),
        ("a*x + b*y <= c", (1, -1, 0), r"x - y \le 0"),
    ],
)
def test_a_formula_slot_is_typeset_with_the_givens_written_in(formula, numbers, shown):
    def bare(latex):
        return re.sub(r"\{(\w)\}\^", r"\1^", latex)

    assert bare(filled(f"{{{{= {formula} }}}}", *numbers)) == f"${shown}$"
    assert bare(filled(f"$y = {{{{= {formula} }}}}$", *numbers)) == f"$y = {shown}$"


def value_at(text, x):
    python = re.sub(r"(?<=[\d)x])(?=[x(])", "*", text).replace("^", "**")
    return eval(re.sub(r"\d+", r"F(\g<0>)", python), {"x": x, "F": Fraction})


SMALL = st.integers(-2, 2)
FORMS = [
    "Ax^2 + Bx + C", "Ax^2 - Bx - C", "-Ax - B(x - C)", "A(x + B)(x - C)", "(Ax + B)^2 - C", "x - A^2 + B*C",
    "x*A - (B - Cx)", "A - B*x + C/4", "A*B*x - C", "x/(A + 7) - B(Cx + 1)",
]  # fmt: skip


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(FORMS), SMALL, SMALL, SMALL)
def test_tidying_never_changes_the_value(form, a, b, c):
    x, numbers = Fraction(7, 3), {"A": a, "B": b, "C": c}
    expected = value_at(re.sub("[ABC]", lambda name: f"({numbers[name[0]]})", form), x)
    tree = parse(re.sub(r"(?<=[ABC)])(?=[x(])", "*", form))
    typed = as_text(tidy(substitute(tree, {name: Number(Fraction(each)) for name, each in numbers.items()})))
    for text in (filled(f"${form}$", a, b, c).strip("$"), typed):
        assert value_at(text, x) == expected, text
        assert not re.search(r"[-+*] ?-|(?<![\d*/])[01]\*?x", text), text
