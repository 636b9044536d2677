"""What a student may do with one operation in place of what is written."""

from functools import reduce
from operator import mul

from oracle.formulas import E, Term, total


def opened(one):
    """A named step is seen as the operation that made it."""
    while one.op == "step":
        one = one.parts[0]
    return one


def ln(x):
    return Term("ln", x)


def log10(x):
    return Term("log10", x)


def exp(x):
    return Term("exp", x)


def sqrt(x):
    return Term("sqrt", x)


def with_other_keys(one):
    """For want of a key on the calculator. Students take these at the sheet's decimals."""
    a, b = one.parts[0], one.parts[-1]
    if one.op == "exp":
        yield lambda: E**a
    if one.op in ("log2", "log"):
        base = 2 if one.op == "log2" else b
        yield lambda: ln(a) / ln(base)
        yield lambda: log10(a) / log10(base)
    if one.op == "sum" and all(weighted := [_weighted_log(each) for each in one.parts]):
        yield lambda: total([p * ln(x) for p, x in weighted]) / ln(2)
        yield lambda: total([p * log10(x) for p, x in weighted]) / log10(2)


def _weighted_log(one):
    one = opened(one)
    if one.op == "*" and (log := opened(one.parts[1])).op == "log2":
        return one.parts[0], log.parts[0]
    return None


def by_algebra(one, dice):
    a, b = one.parts[0], one.parts[-1]
    if one.op in ("*", "/"):
        yield from [lambda: _regrouped(one, dice)] * 2
        yield from _products(one.op, a, b)
    elif one.op == "^":
        yield from _powers(a, b)
    elif one.op in ("+", "-"):
        yield from _sums(one.op, a, b)
    elif one.op == "sum":
        yield lambda: reduce(lambda x, y: x + y, dice.sample(one.parts, len(one.parts)))
    else:
        yield from _functions(one.op, a)


def _factors(one, power=1):
    inner = opened(one)
    if inner.op not in ("*", "/"):
        return [(one, power)]
    return _factors(inner.parts[0], power) + _factors(inner.parts[1], power if inner.op == "*" else -power)


def _regrouped(one, dice):
    """The same factors, taken in any order."""
    factors = _factors(one)
    dice.shuffle(factors)
    found, _ = factors.pop([power for _, power in factors].index(1))
    for factor, power in factors:
        found = found * factor if power == 1 else found / factor
    return found


def _products(sign, a, b):
    top, bottom = opened(a), opened(b)
    if top.op in ("+", "-", "sum"):
        yield lambda: Term(top.op, *[Term(sign, each, b) for each in top.parts])
    if sign == "*":
        if bottom.op in ("+", "-"):
            yield lambda: Term(bottom.op, *[a * each for each in bottom.parts])
        if bottom.op == "log2":
            yield lambda: -(a * Term("log2", 1 / bottom.parts[0]))
        return
    yield lambda: a * (1 / b)
    if bottom.op != "number":
        yield lambda: 1 / (b / a)
    if bottom.op == "sqrt":
        yield lambda: a * b / bottom.parts[0]
        yield lambda: sqrt(a**2 / bottom.parts[0])
    if bottom.op in ("+", "sum"):
        others = [each for each in bottom.parts if each.value != a.value]
        yield lambda: 1 - total([each / b for each in others])
        yield lambda: 1 / (1 + total([each / a for each in others]))
        powers = [opened(each) for each in bottom.parts]
        if top.op == "exp" and all(each.op == "exp" for each in powers):
            own, scores = top.parts[0], [each.parts[0] for each in powers]
            largest = max(scores, key=lambda score: score.value)
            yield lambda: exp(own - largest) / total([exp(score - largest) for score in scores])
            yield lambda: 1 / total([exp(score - own) for score in scores])
            yield lambda: exp(own - ln(b))


def _powers(a, n):
    base = opened(a)
    if n.value in range(2, 13):
        yield lambda: reduce(mul, [a] * int(n.value))
    else:
        yield lambda: exp(n * ln(a))
    if n.value < 0:
        yield lambda: 1 / a**-n
    if base.op in ("*", "/"):
        yield lambda: Term(base.op, base.parts[0] ** n, base.parts[1] ** n)
    if n.value == 2 and base.op in ("+", "-"):
        x, y = base.parts
        yield lambda: Term(base.op, x**2 + y**2, 2 * x * y)


def _sums(sign, a, b):
    if (right := opened(b)).op == "/":
        top, bottom = right.parts
        yield lambda: Term(sign, a * bottom, top) / bottom
    if right.op in ("+", "-"):
        yield lambda: Term("+" if sign == right.op else "-", Term(sign, a, right.parts[0]), right.parts[1])


def _functions(name, a):
    inner = opened(a)
    x, y = (inner.parts[0], inner.parts[-1]) if inner.parts else (None, None)
    if name == "exp":
        if a.value < 0:
            yield lambda: 1 / exp(-a)
        if inner.op in ("+", "-"):
            yield lambda: Term("*" if inner.op == "+" else "/", exp(x), exp(y))
        if inner.op in ("*", "/"):
            yield lambda: exp(x) ** (y if inner.op == "*" else 1 / y)
    if name in ("ln", "log2", "log10"):
        if a.value < 1:
            yield lambda: -Term(name, 1 / a)
        if inner.op in ("*", "/"):
            yield lambda: Term("+" if inner.op == "*" else "-", Term(name, x), Term(name, y))
    if name == "log2":
        yield lambda: ln(a) * (1 / ln(2))
    if name == "sqrt" and inner.op in ("*", "/"):
        yield lambda: Term(inner.op, sqrt(x), sqrt(y))
    if name == "tan":
        yield lambda: Term("sin", a) / Term("cos", a)
