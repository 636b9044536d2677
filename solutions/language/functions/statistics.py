"""Declares the functions that summarise data, and the probability distributions."""

import math
from collections.abc import Callable
from functools import lru_cache
from statistics import NormalDist

from workings.solutions.language.functions import printed_tables
from workings.solutions.language.functions.declaration import Function, Groups, Method, Stage, Trait
from workings.solutions.language.functions.lists import ranked
from workings.solutions.language.quantity import (
    Quantity,
    Real,
    Undefined,
    Value,
    add,
    divide,
    exactly,
    lift,
    whole,
)

# The continued fraction converges within this many terms, plus a number that grows as the square root of the
# degrees of freedom.
_LEAST_TERMS, _MOST_FREEDOM = 40, 10**7


def _median(values: Value) -> Quantity:
    numbers = ranked(values)
    return divide(add(numbers[len(numbers) // 2], numbers[(len(numbers) - 1) // 2]), exactly(2))


def _quartile(values: Value, which: Value) -> Quantity:
    """The median of the lower or upper half. A middle value belongs to neither."""
    numbers = tuple(ranked(values))
    half = len(numbers) // 2
    if not half or whole(which) not in (1, 2, 3):
        raise Undefined("quartile takes at least two values, and 1, 2 or 3")
    return _median((numbers[:half], numbers, numbers[-half:])[whole(which) - 1])


def _beta_cdf(part: Real, rest: Real, a: float, b: float) -> float:
    """The beta distribution's CDF at part / (part + rest).

    It uses a continued fraction, as mpmath's series fails for a large a or b.
    """
    x, y = float(part / (part + rest)), float(rest / (part + rest))
    if not x or not y:
        return x
    if x > (a + 1) / (a + b + 2):
        return 1 - _beta_cdf(rest, part, b, a)
    fraction = 1.0
    for m in range(_LEAST_TERMS + 2 * math.isqrt(int(max(a, b))), -1, -1):
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        fraction = 1 + odd / (1 + even / fraction)
    scale = a * math.log(x) + b * math.log(y) + math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    return math.exp(scale) / (a * fraction)


def _t_cdf(t: Real, freedom: Real) -> float:
    _check_freedom(freedom)
    tail = _beta_cdf(freedom, t * t, float(freedom) / 2, 0.5)
    return 1 - tail / 2 if t > 0 else tail / 2


def _check_freedom(*freedoms: Real) -> None:
    if not all(0 < each <= _MOST_FREEDOM for each in freedoms):
        raise Undefined(f"the degrees of freedom must be positive, and at most {_MOST_FREEDOM:,}")


def _chi2_cdf(size: Real, freedom: Real) -> float:
    import mpmath

    if size < 0 or freedom <= 0:
        raise Undefined("chi-squared needs positive numbers")
    _check_freedom(freedom)
    # The tail is then far below a float's last digit, and mpmath would take seconds to find that.
    if size > 3 * freedom + 1000:
        return 1.0
    try:
        return float(mpmath.gammainc(float(freedom) / 2, 0, float(size) / 2, regularized=True))
    except mpmath.libmp.NoConvergence:
        raise Undefined("a number in it is too large") from None


def _f_cdf(ratio: Real, above: Real, below: Real) -> float:
    _check_freedom(above, below)
    if ratio < 0:
        raise Undefined("the F distribution needs positive numbers")
    return _beta_cdf(above * ratio, below, float(above) / 2, float(below) / 2)


def _inverse(cdf: Callable[..., float], low: float, high: float = 1e4) -> Callable[..., Quantity]:
    # Each quantile takes dozens of calls to find, and a class needs only a few different ones.
    @lru_cache(maxsize=4096)
    def quantile(probability: Real, *freedom: Real) -> float:
        below, above = low, high
        if not cdf(below, *freedom) < probability < cdf(above, *freedom):
            raise Undefined("a probability between 0 and 1 is needed")
        for _ in range(47 + round(math.log2(high))):
            middle = (below + above) / 2
            below, above = (middle, above) if cdf(middle, *freedom) < probability else (below, middle)
        return above

    return lift(quantile)


_normal_cdf = lift(lambda z: NormalDist().cdf(float(z)))
_normal_inv = lift(lambda p: NormalDist().inv_cdf(float(p)))
_t_inv = _inverse(_t_cdf, low=-1e4)
_chi2_inv = _inverse(_chi2_cdf, low=0)
_f_inv = _inverse(_f_cdf, low=0, high=1e8)

_IN_ORDER = Stage("In order", "s", "sort(list)")
_SQUARES = (
    Stage("Deviations from the mean", "d", "list - mean(list)"),
    Stage("Sum of their squares", "S", "sum(d^2)"),
)
_MEANS = (Stage("Mean of $x$", "mx", "mean(x)"), Stage("Mean of $y$", "my", "mean(y)"))
_PRODUCTS = (
    *_MEANS,
    Stage("Deviations of $x$", "dx", "x - mx"),
    Stage("Deviations of $y$", "dy", "y - my"),
    Stage("Sum of their products, $S_{xy}$", "Sxy", "sum(dx * dy)"),
)
_SXX = Stage("Sum of squares, $S_{xx}$", "Sxx", "sum(dx^2)")
_SYY = Stage("Sum of squares, $S_{yy}$", "Syy", "sum(dy^2)")
_AREA = "This probability is an area to the left. The small numbers are the degrees of freedom."
_SPREAD = "Take the mean from each value, square the results, and add them. Divide by"
_SUMS = "multiply each $x$'s deviation from its mean by that of its $y$, and add"


def _median_of(name: str, *stages: Stage, when: str = "true") -> tuple[Method, ...]:
    """The methods for the middle of the sorted list with this name."""
    middle = f"{name}[(len({name}) + 1) / 2]"
    pair = f"{name}[len({name}) / 2 + [0, 1]]"
    count = "len(list)" if len(stages) == 1 else "floor(len(list) / 2)"
    return (
        Method("m", (*stages, Stage("Middle value", "m", middle)), f"{when} and mod({count}, 2) == 1"),
        Method("sum(m) / 2", (*stages, Stage("Middle two values", "m", pair)), when),
    )


def _summed(term: str) -> tuple[Method, ...]:
    return (Method("sum(terms)", (Stage("Probability of each count from 0 to {k}", "terms", term),)),)


_LOWER_HALF = Stage("Lower half", "h", "head(s, floor(len(s) / 2))")
_UPPER_HALF = Stage("Upper half", "h", "s[sequence(ceil(len(s) / 2) + 1, len(s))]")

GROUPS: Groups = {
    "Describing data": [
        Function(
            "mean(list)",
            "sum(list) / len(list)",
            python="np.mean(A)",
            noun="mean",
            rule="The mean is the sum of the values, divided by how many there are.",
            methods=(Method("sum(list) / len(list)"),),
        ),
        Function(
            "median(list)",
            _median,
            on_lists=True,
            python="np.median(A)",
            noun="median",
            rule="Put the values in order. The median is the middle one, or halfway between the middle two.",
            methods=_median_of("s", _IN_ORDER),
            traits=Trait.KEEPS_DECIMALS_ENDING,
        ),
        Function(
            "quartile(list, k)",
            _quartile,
            on_lists=True,
            noun="quartile",
            latex=r"Q_{#2}\left(#1\right)",
            rule=(
                "Put the values in order, and split them into a lower and an upper half, leaving out "
                "any middle value. A quartile is the median of its half."
            ),
            methods=(
                *_median_of("h", _IN_ORDER, _LOWER_HALF, when="k == 1"),
                *_median_of("h", _IN_ORDER, _UPPER_HALF, when="k == 3"),
                *_median_of("s", _IN_ORDER),
            ),
            traits=Trait.KEEPS_DECIMALS_ENDING,
        ),
        Function(
            "variance(list)",
            "sum((list - mean(list))^2) / (len(list) - 1)",
            python="np.var(A, ddof=1)",
            noun="sample variance",
            rule=f"{_SPREAD} one less than the number of values, for the sample variance.",
            methods=(Method("S / (len(list) - 1)", _SQUARES),),
        ),
        Function(
            "stdev(list)",
            "sqrt(variance(list))",
            python="np.std(A, ddof=1)",
            noun="standard deviation",
            rule=f"{_SPREAD} one less than the number of values, and take the square root.",
            methods=(Method("sqrt(variance(list))"),),
        ),
        Function(
            "pvariance(list)",
            "sum((list - mean(list))^2) / len(list)",
            python="np.var(A)",
            noun="population variance",
            rule=f"{_SPREAD} the number of values, for the population variance.",
            methods=(Method("S / len(list)", _SQUARES),),
        ),
        Function(
            "pstdev(list)",
            "sqrt(pvariance(list))",
            python="np.std(A)",
            noun="population standard deviation",
            rule=f"{_SPREAD} the number of values, and take the square root.",
            methods=(Method("sqrt(pvariance(list))"),),
        ),
        Function(
            "covariance(x, y)",
            "dot(x - mean(x), y - mean(y)) / (len(x) - 1)",
            noun="covariance",
            rule=f"For the covariance, {_SUMS}. Divide by one less than the number of pairs.",
            methods=(Method("Sxy / (len(x) - 1)", _PRODUCTS),),
        ),
        Function(
            "correlation(x, y)",
            "covariance(x, y) / (stdev(x) * stdev(y))",
            noun="correlation",
            rule=r"The correlation is $S_{xy} / \sqrt{S_{xx} S_{yy}}$. For $S_{xy}$, " f"{_SUMS}.",
            methods=(Method("Sxy / sqrt(Sxx * Syy)", (*_PRODUCTS, _SXX, _SYY)),),
        ),
        Function(
            "slope(x, y)",
            "covariance(x, y) / variance(x)",
            noun="slope",
            rule=f"The slope is $S_{{xy}} / S_{{xx}}$. For $S_{{xy}}$, {_SUMS}.",
            methods=(Method("Sxy / Sxx", (*_PRODUCTS, _SXX)),),
        ),
        Function(
            "intercept(x, y)",
            "mean(y) - slope(x, y) * mean(x)",
            noun="intercept",
            rule=(
                r"The line passes through the means, so its intercept is "
                r"$\bar{y} - \text{slope} \times \bar{x}$."
            ),
            methods=(Method("my - slope(x, y) * mx", _MEANS),),
        ),
    ],
    "Distributions": [
        Function("normal_pdf(z)", "exp(-z^2 / 2) / sqrt(2 * π)"),
        Function(
            "normal_cdf(z)",
            _normal_cdf,
            sympy=lambda sympy, z: (1 + sympy.erf(z / sympy.sqrt(2))) / 2,
            latex=r"\Phi\left(#1\right)",
            rule=r"$\Phi(z)$ is the area to the left of $z$ under the standard normal curve.",
            python="statistics.NormalDist().cdf(A)",
            tables=printed_tables.areas(_normal_cdf),
            brackets_p_value=printed_tables.is_beyond_the_z_table,
        ),
        Function(
            "normal_inv(p)",
            _normal_inv,
            noun="critical value",
            latex=r"\Phi^{-1}\left(#1\right)",
            rule=r"$\Phi^{-1}(p)$ is the standard normal score that has the area $p$ to its left.",
            python="statistics.NormalDist().inv_cdf(A)",
            tables=printed_tables.scores(_normal_inv),
        ),
        Function(
            "t_cdf(t, df)",
            lift(_t_cdf),
            latex=r"P\left(t_{#2} \le #1\right)",
            rule=_AREA,
            brackets_p_value=printed_tables.are_adjacent_levels,
        ),
        Function(
            "t_inv(p, df)",
            _t_inv,
            noun="critical value",
            latex=r"t_{#2}^{-1}\left(#1\right)",
            rule=r"$t_{\nu}^{-1}(p)$ is the $t$ with the area $p$ to its left, on $\nu$ degrees of freedom.",
            tables=printed_tables.critical_values(_t_inv, "t", [3], printed_tables.T_ROWS),
        ),
        Function(
            "chi2_cdf(x, df)",
            lift(_chi2_cdf),
            latex=r"P\left(\chi^2_{#2} \le #1\right)",
            rule=_AREA,
            sympy=lambda sympy, x, df: sympy.lowergamma(df / 2, x / 2) / sympy.gamma(df / 2),
            brackets_p_value=printed_tables.are_adjacent_levels,
        ),
        Function(
            "chi2_inv(p, df)",
            _chi2_inv,
            noun="critical value",
            latex=r"\left(\chi^2_{#2}\right)^{-1}\left(#1\right)",
            rule="Find the chi-squared value that has this area to its left.",
            tables=printed_tables.critical_values(_chi2_inv, "χ²", [3, 2], printed_tables.CHI2_ROWS),
        ),
        Function(
            "f_cdf(x, df1, df2)",
            lift(_f_cdf),
            latex=r"P\left(F_{#2, #3} \le #1\right)",
            rule=_AREA,
            sympy=lambda sympy, x, a, b: sympy.betainc_regularized(a / 2, b / 2, 0, a * x / (a * x + b)),
            brackets_p_value=printed_tables.are_adjacent_f_levels,
        ),
        Function(
            "f_inv(p, df1, df2)",
            _f_inv,
            noun="critical value",
            latex=r"F_{#2, #3}^{-1}\left(#1\right)",
            rule="Find the value of $F$ that has this area to its left.",
            tables=printed_tables.critical_values(
                _f_inv, "F", [3, 2], printed_tables.F_COLUMNS, printed_tables.F_ROWS
            ),
        ),
        Function("binomial_pmf(k, n, p)", "choose(n, k) * p^k * (1 - p)^(n - k)"),
        Function(
            "binomial_cdf(k, n, p)",
            "sum(binomial_pmf(sequence(0, k), n, p))",
            noun="binomial probability",
            latex=r"P\left(\text{Binomial}\left(#2, #3\right) \le #1\right)",
            rule=r"Add $\binom{n}{k} p^k (1 - p)^{n - k}$ over each count $k$, from 0 up.",
            methods=_summed("binomial_pmf(sequence(0, k), n, p)"),
        ),
        Function("poisson_pmf(k, rate)", "rate^k * exp(-rate) / factorial(k)"),
        Function(
            "poisson_cdf(k, rate)",
            "sum(poisson_pmf(sequence(0, k), rate))",
            noun="Poisson probability",
            latex=r"P\left(\text{Poisson}\left(#2\right) \le #1\right)",
            rule=r"Add $\lambda^k e^{-\lambda} / k!$ over each count $k$, from 0 up.",
            methods=_summed("poisson_pmf(sequence(0, k), rate)"),
        ),
    ],
}
