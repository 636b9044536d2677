"""The test cases of the programming set, worked by hand. Each takes a page and the givens."""

from oracle.calculator import Row
from oracle.mechanics import PI


def standard_error(page, n, s):
    page.part("error", page.either(s / n.sqrt(), (s * s / n).sqrt()), 3, no_root=s / n)


def gravity(page, length, swings, times):
    T = page.step("period", sum(times) / 4 / swings)
    g = (2 * PI / T) ** 2 * length
    page.part("g", g, figures=3, period_not_squared=g * T, two_pi_not_squared=g / 2 / PI)


def gradient(page, X, w, y):
    errors = page.step("errors", Row(sum(row * w) for row in X) - y)
    pull = sum(row * error for row, error in zip(X, errors, strict=True))
    page.part("gradient", 2 * pull / 3, 2, summed=2 * pull, lost_the_two=pull / 3)


BY_NUMBER = {1: standard_error, 2: gravity, 3: gradient}
