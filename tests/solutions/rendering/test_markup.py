"""Rendering Markdown and LaTeX as HTML and as plain text."""

import re

import pytest

from workings.solutions.rendering.filled_text import GAP, Filled
from workings.solutions.rendering.markup import as_html, as_plain


@pytest.mark.parametrize(
    ("markdown", "plain"),
    [
        (r"$\frac{a + b}{c}$", "(a + b) / c"),
        (r"$\ddot{x} + \overline{a + b} + |-3|$", "x\u0308 + bar(a + b) + |−3|"),
        (r"$\frac{1}{n}\lVert v \rVert$", "(1 / n)‖v‖"),
        (r"$e^{z/T}$", "e^(z/T)"),
        (r"$\log_2 8$ and $\ln 2$", "log2 8 and ln 2"),
        (r"$-1 \times 2$", "−1 × 2"),
        (r"$2 - \left(-3\right) = -x$", "2 − (−3) = −x"),
        (r"$\log_{2}\left(0.5\right)$", "log2(0.5)"),
        (r"$\frac{1}{3} x + e^{2}x + x^{2y}$", "(1 / 3)x + e^2 x + x^(2y)"),
        (r"$\frac{-b \pm \sqrt[3]{d}}{2a}$", "(−b ± (d)^(1/3)) / (2a)"),
        (r"$\sin x \cos(2x), f'(x)$", "sin x cos(2x), f\u2032(x)"),
        (r"So $$\int_0^1 x^2\,dx$$ too", "So ∫_0^1 x^2 dx too"),
        (r"$\bar{x} \ne 1{,}000$", "x\u0304 ≠ 1,000"),
        (r"$\begin{bmatrix}1&-2\\3&4\end{bmatrix}$", "[1, −2; 3, 4]"),
        ("**Bold** and `code`", "Bold and code"),
        ("It costs $5, or $6.", "It costs $5, or $6."),
    ],
)
def test_maths_keeps_its_meaning_as_plain_text(markdown, plain):
    assert as_plain(markdown) == plain


def test_maths_becomes_mathml_with_each_variants_numbers():
    for number in ("0.5", "12"):
        html = as_html(Filled(f"$x^{GAP}$", [number]))
        assert f"<msup><mi>x</mi><mrow><mtext>{number}</mtext></mrow></msup>" in html


@pytest.mark.parametrize("text", ["<script>x</script>", r"$\text{<script>x</script>}$", "$a<script>b$"])
def test_markup_cannot_be_smuggled_in(text):
    assert "<script" not in as_html(text)


@pytest.mark.parametrize(
    ("latex", "mathml"),
    [
        ("f'", "<mrow><mi>f</mi><mi>\u2032</mi></mrow>"),
        ("x = -1", '<mo form="prefix">−</mo>'),
        ("x - 1", "<mo>−</mo>"),
        (r"i \sin x", '<mspace width="0.167em"></mspace><mi>sin</mi><mspace width="0.167em"></mspace>'),
        (r"\sin(x)", "<mi>sin</mi><mo"),
    ],
)
def test_maths_is_spaced_as_in_tex(latex, mathml):
    assert mathml in as_html(f"${latex}$")


def test_numbers_keep_their_places_where_mathml_reorders_them():
    root = Filled(rf"$\sqrt[{GAP}]{{{GAP}}}$", ["3", "27"])
    assert as_plain(root) == "(27)^(1/3)"
    assert re.findall(r"<mtext>(\d+)", as_html(root)) == ["27", "3"]
    assert as_plain(Filled(rf"$\int^{{{GAP}}}_{{{GAP}}} x$", ["9", "1"])) == "∫_1^9 x"


@pytest.mark.parametrize(
    "text",
    [
        r"$\frac{{{}}}{{{}}} \approx -0.5$",
        r"$\sqrt[{}]{{{}}}$",
        r"$x^{} + y_{}$",
        r"$\frac {} {}$",
        r"$\ce{{{} H2O + Fe^{{{}+}}}}$",
        r"$a \kern{{{}em}} b \text{{ {} of them}}$",
        r"$\left( {} + {}$",
        "&#3{}; and `{}`",
        "{}. [link](https://example.org/{})",
    ],
)
def test_a_line_is_typeset_as_if_it_were_the_first_with_its_shape(text):
    for numbers in (("3", "27"), ("41", "5"), ("0.25", "1.5")):
        line = text.format(*numbers)
        # A filled text with no gaps goes through the parsers as it stands.
        assert as_html(line, inline=True) == as_html(Filled(line, []), inline=True)
