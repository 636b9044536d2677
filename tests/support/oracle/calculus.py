"""The numbers of the calculus set, worked by hand. Each takes a page and the givens."""

import cmath
from decimal import Decimal

from oracle.calculator import Row, exp, ln, log10


def one_weight(page, x, y, start):
    errors = start * x - y
    page.part("gradient", sum(2 * errors * x), 0, loss_for_slope=sum(errors * errors))
    page.part("best", sum(x * y) / sum(x * x), 3, averaged_ratios=sum(y / x) / 2)


def softplus(page, w, b, point):
    power = exp(w * point + b)
    page.part("height", ln(1 + power), base_ten=log10(1 + power))
    page.part("steepness", w / (1 + 1 / power))


def two_weights(page, a, b, c, point, eta):
    u, v = point
    gradient = page.part("gradient", Row([2 * a * u + b * v, b * u + 2 * c * v]), 0)
    page.part(
        "moved",
        point - eta * gradient,
        2,
        went_uphill=point + eta * gradient,
        no_learning_rate=point - gradient,
    )


def learning_rate(page, a, start, rate, n):
    w = start
    for _ in range(int(n)):
        w -= rate * 2 * a * w
    page.part("later", w, 3, gradient_kept=start - n * rate * 2 * a * start)


def density(page, a, n, b, cut):
    whole, below = a / (n + 1) + b / 2, a * cut ** (n + 1) / (n + 1) + b * cut * cut / 2
    Z, area = page.part("Z", whole, 3), page.step("area", whole - below, area_below=below)
    page.part("sure", area / Z, 3, not_normalised=area)


def layer(page, inputs, outputs, batch, **_):
    count = inputs * outputs + outputs
    page.part("learned", count, 0, forgot_biases=count - outputs, counted_the_batch=batch * count)


def squared_error(page, X, w, y):
    errors = page.part("errors", Row(sum(row * w) for row in X) - y)
    total = sum(errors * errors)
    page.part("loss", total / 3, 2, squared_the_mean=(sum(errors) / 3) ** 2, summed=total)
    pull = sum(row * error for row, error in zip(X, errors, strict=True))
    page.part("gradient", 2 * pull / 3, 2, summed=2 * pull, lost_the_two=pull / 3)


def back_propagation(page, x, u, v, y):
    h = page.part("h", 1 / (1 + exp(-u * x)))
    error = page.part("error", v * h - y)
    page.part("by_v", error * h, weight_for_input=error * v)
    by_h = page.step("by_h", error * v)
    gate = page.step("gate", h - h * h, sigmoid_twice=exp(-h) / (1 + exp(-h)) ** 2)
    by_z = page.part("by_z", by_h * gate, skipped_the_sigmoid=by_h)
    page.part("by_u", by_z * x, weight_for_input=by_z * u)


def components(page, a, b, d, **_):
    larger = page.rounded((a + d + page.rounded(((a - d) ** 2 + 4 * b * b).sqrt())) / 2)
    page.part("kept", larger / (a + d), 3)


def rotations(page, q, k, theta, m, n, **_):
    query, key = (complex(*map(float, each)) for each in (q, k))
    angle = page.step("angle", (m - n) * theta, added_positions=(m + n) * theta)
    plain, turn = query * key.conjugate(), cmath.exp(1j * float(angle))
    along, across = (
        Decimal(plain.real) * page.rounded(turn.real),
        Decimal(plain.imag) * page.rounded(turn.imag),
    )
    page.part("score", along - across, 2, real_parts_only=along)


BY_NUMBER = {
    1: one_weight, 3: softplus, 4: two_weights, 5: learning_rate, 6: density, 7: layer, 8: squared_error,
    9: back_propagation, 11: components, 12: rotations,
}  # fmt: skip
