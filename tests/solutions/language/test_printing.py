import pytest

from workings.solutions.language.expression import parse
from workings.solutions.language.printing import as_latex


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("-6 * x", "-6 x"),
        ("-6 * x * y + 1", "-6 x y + 1"),
        ("y + -6 * x", r"y + \left(-6 x\right)"),
        ("y - -6 * x", r"y - \left(-6 x\right)"),
        ("y * (-6 * x)", r"y \left(-6 x\right)"),
        ("(-6 * x)^2", r"{\left(-6 x\right)}^{2}"),
        ("(-6 + y) * x", r"\left(-6 + y\right) x"),
        ("-(y + 1) * x", r"-\left(y + 1\right) x"),
    ],
)
def test_a_product_that_starts_with_a_minus_has_only_the_brackets_that_it_needs(text, latex):
    assert as_latex(parse(text), {}) == latex
