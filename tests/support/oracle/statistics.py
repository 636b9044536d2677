"""The problems of the statistics set, worked by hand. Each takes a page and the givens."""

import math
from decimal import Decimal

from oracle.calculator import Row, exp


def _above(z):
    return Decimal(math.erfc(z / Decimal(2).sqrt())) / 2


def _chi_squared_above(size, freedom):
    """The tail for 1 or 2 degrees of freedom, and a further term for each 2 more."""
    start = 2 - int(freedom) % 2
    half = float(size) / 2
    terms = [
        math.exp(k / 2 * math.log(half) - half - math.lgamma(k / 2 + 1))
        for k in range(start, int(freedom), 2)
    ]
    return Decimal((math.erfc(half**0.5) if start == 1 else math.exp(-half)) + sum(terms))


def spread(page, birds):
    centre = page.part("centre", sum(birds.bill) / 5, 2, median_for_mean=sorted(birds.bill)[2])
    gaps = birds.bill - centre
    squares = page.part("squares", sum(gaps * gaps), 2, never_squared=sum(map(abs, gaps)))
    variance = page.part("var", squares / 4, 2, divided_by_n=squares / 5)
    page.part("sd", variance.sqrt(), 2, left_as_variance=variance)


def quartiles(page, bus, **_):
    ranked = sorted(bus)
    middle = page.part("middle", (ranked[4] + ranked[5]) / 2, did_not_sort=(bus[4] + bus[5]) / 2)
    lower, upper = page.part("quartiles", Row([ranked[2], ranked[7]]))
    reach = page.part("iqr", upper - lower, range_for_iqr=ranked[-1] - ranked[0]) * 3 / 2
    page.part("fences", Row([lower - reach, upper + reach]), fences_from_median=Row([-reach, reach]) + middle)


def histogram(page, waits, limit, **_):
    bars = {left: Decimal(sum(left <= each < left + 5 for each in waits)) for left in range(0, 40, 5)}
    count = page.part("count", sum(bars[left] for left in bars if left >= limit), 0, one_bar_only=bars[limit])
    page.part("share", count / 40, share_of_the_rest=count / (40 - count))
    at_edges = sum(left * height for left, height in bars.items())
    page.part("estimate", page.step("total", at_edges + 100, left_edges=at_edges) / 40, 1)


def screening(page, found, missed, alarmed, cleared):
    ill, positive, everyone = found + missed, found + alarmed, found + missed + alarmed + cleared
    page.part("prevalence", ill / everyone, 3, counted_positives=positive / everyone)
    for name, group, other in (("sensitivity", ill, positive), ("predictive", positive, ill)):
        page.part(
            name, found / group, 3, joint_for_conditional=found / everyone, condition_reversed=found / other
        )


def flour(page, mu, sigma, limit, score, **_):
    z = page.part("z", (limit - mu) / sigma, 2, divided_by_variance=(limit - mu) / sigma / sigma)
    height = exp(-z * z / 2) / Decimal(math.tau).sqrt()
    page.part("heavier", _above(z), wrong_tail=_above(-z), density_for_area=height)
    page.part("lightest", mu - score * sigma, 1, heaviest_for_lightest=mu + score * sigma)


def seeds(page, n, p, k):
    in_order = math.prod(n - each for each in range(int(k)))
    ways = page.part("ways", in_order / math.factorial(int(k)), 0, counted_orders=in_order)
    one_way = p**k * (1 - p) ** (n - k)
    page.part("exactly", ways * one_way, one_order_only=one_way)
    page.part("some", 1 - page.step("none", (1 - p) ** n), added_probabilities=n * p)
    variance = page.step("var", n * p * (1 - p))
    page.part("sd", variance.sqrt(), 2, left_as_variance=variance)


def pulse(page, n, s, t, z, **_):
    error = page.part(
        "error", page.either(s / n.sqrt(), (s * s / n).sqrt()), 2, spread_for_error=s, no_root=s / n
    )
    page.part("margin", t * error, 2, z_for_t=z * error)


def flights(page, claimed, n, late, **_):
    seen = page.part("observed", late / n)
    variance = page.part("var", claimed * (1 - claimed) / n, 6, error_from_sample=late * (n - late) / n**3)
    error = page.part("error", variance.sqrt())
    tail = page.step("tail", _above(abs(page.part("z", (seen - claimed) / error, 2))))
    page.part("p", 2 * tail, one_tail=tail)


def flippers(page, birds, new):
    x, y = birds.flipper, birds.mass
    Sxx = page.part("Sxx", sum(x * x) - sum(x) ** 2 / 5, 1)
    Sxy = page.part("Sxy", sum(x * y) - sum(x) * sum(y) / 5, 1)
    b = page.part("b", Sxy / Sxx, 2, slope_upside_down=Sxx / Sxy)
    a = page.part("a", (sum(y) - b * sum(x)) / 5, figures=4, added_for_intercept=(sum(y) + b * sum(x)) / 5)
    page.part("predicted", a + b * new, figures=4, dropped_intercept=b * new)


def busy_days(page, calls, **_):
    expected = page.part("expected", sum(calls) / len(calls), 2)
    squares = (calls - expected) ** 2
    size = page.part(
        "statistic", sum(page.step("terms", squares / expected, divided_by_observed=squares / calls)), 2
    )
    freedom = page.part("freedom", Decimal(len(calls) - 1), 0, freedom_not_reduced=Decimal(len(calls)))
    page.part("p", _chi_squared_above(size, freedom), wrong_tail=1 - _chi_squared_above(size, freedom))


def fertilisers(page, A, B, C, **_):
    means = Row(sum(group) / 5 for group in (A, B, C))
    squares = page.step("squares", (means - page.rounded(sum(means) / 3)) ** 2)
    total = page.part("between_sum", 5 * sum(squares), 2, ignored_group_size=sum(squares))
    between = page.part("between", total / 2, 2, divided_by_groups=total / 3)
    within = page.part("within", sum(sum((group - sum(group) / 5) ** 2) for group in (A, B, C)) / 12, 2)
    F = page.part("F", between / within, 2, ratio_upside_down=within / between)
    # With 2 degrees of freedom on either side, the tail has a closed form.
    page.part("p", (1 + F / 6) ** -6, freedoms_swapped=1 - (6 * F / (6 * F + 1)) ** 6)


BY_NUMBER = dict(
    enumerate(
        [
            spread,
            quartiles,
            histogram,
            screening,
            flour,
            seeds,
            pulse,
            flights,
            flippers,
            busy_days,
            fertilisers,
        ],
        start=1,
    )
)
