"""Reads a problem's YAML into trees of single operations, with its own parser and its own functions."""

import ast
import math
import operator
from functools import cache, reduce
from itertools import accumulate, pairwise
from statistics import NormalDist

import mpmath
import yaml


class Unknown(Exception):
    """The problem uses something that this student was never taught."""


def _need_positive(x, *freedoms):
    if x < 0 or min(freedoms) <= 0:
        raise ValueError("outside the table")


@cache
def chi2_cdf(x, df):
    _need_positive(x, df)
    return float(mpmath.gammainc(df / 2, 0, x / 2, regularized=True))


@cache
def f_cdf(x, top, bottom):
    _need_positive(x, top, bottom)
    return float(mpmath.betainc(top / 2, bottom / 2, 0, top * x / (top * x + bottom), regularized=True))


@cache
def t_inv(p, df):
    def area(t):
        tail = mpmath.betainc(df / 2, 0.5, 0, df / (df + t * t), regularized=True) / 2
        return 1 - tail if t > 0 else tail

    _need_positive(min(p, 1 - p), df)
    return float(
        mpmath.findroot(lambda t: area(t) - p, (-70, 70.1), solver="bisect", tol=1e-24, verify=False)
    )


KEYS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": math.pow,
    "neg": operator.neg, "abs": abs, "sum": lambda *terms: math.fsum(terms), "ln": math.log, "log": math.log,
    "normal_cdf": NormalDist().cdf, "normal_inv": NormalDist().inv_cdf, "chi2_cdf": chi2_cdf, "f_cdf": f_cdf,
    "t_inv": t_inv,
    **{name: getattr(math, name) for name in ("sqrt", "exp", "log2", "log10", "sin", "cos", "tan", "tanh")},
    **{name: getattr(math, name) for name in ("asin", "acos", "atan")},
}  # fmt: skip


class Term:
    """An operation with its exact value. A "number" is never rounded, and a "step" has a name."""

    __slots__ = ("op", "parts", "routes", "value")

    def __init__(self, op, *parts, value=None):
        self.op, self.parts, self.routes = op, tuple(map(term, parts)), None
        self.value = KEYS[op](*[each.value for each in self.parts]) if value is None else value

    def __neg__(self):
        return Term("neg", self)


for _name, _sign in {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "pow": "^"}.items():
    setattr(Term, f"__{_name}__", lambda one, other, sign=_sign: Term(sign, one, other))
    setattr(Term, f"__r{_name}__", lambda one, other, sign=_sign: Term(sign, other, one))


def term(number):
    if isinstance(number, Term):
        return number
    if not isinstance(number, int | float):
        raise Unknown(type(number).__name__)
    return Term("number", value=float(number))


E, PI = Term("constant", value=math.e), Term("constant", value=math.pi)


def listed(value):
    return value if isinstance(value, list) else [value]


def each(function, *values):
    length = max((len(value) for value in values if isinstance(value, list)), default=None)
    if length is None:
        return function(*values)
    columns = [value if isinstance(value, list) else [value] * length for value in values]
    return [function(*row) for row in zip(*columns, strict=True)]


def plain(value):
    """Without the error of floats, so that 0.6 + 0.3 is 0.9."""
    return value if isinstance(value, str) else float(f"{term(value).value:.13g}")


def rounded(number, places, cuts=False):
    # A calculator shows 2.9999999999999996 as 3.
    units = int(abs(number) * 10.0**places * (1 + 1e-14) + (1e-7 if cuts else 0.5 + 1e-7))
    return math.copysign(units / 10**places if places >= 0 else units * 10**-places, number)


def decided(function):
    """A count or a truth, which this student gets from the exact values."""
    return lambda *values: each(lambda *row: term(function(*map(plain, row))), *values)


def total(terms):
    return Term("sum", *listed(terms))


def mean(xs):
    return total(xs) / len(xs)


def products(xs, ys):
    """Of the deviations from the means. It keeps the data, for whoever takes a shortcut."""
    x_bar = mean(xs)
    y_bar = x_bar if ys is xs else mean(ys)
    found = total(
        [(x - x_bar) ** 2 if ys is xs else (x - x_bar) * (y - y_bar) for x, y in zip(xs, ys, strict=True)]
    )
    n, raw = len(xs), total(each(operator.mul, xs, ys))
    return taught(
        found, raw - n * (x_bar * y_bar), raw - total(xs) * total(ys) / n, (raw / n - x_bar * y_bar) * n
    )


def taught(usual, *others):
    """Formulas that textbooks give for the same thing."""
    return Term("taught", usual, *others, value=usual.value)


def stdev(xs, lost=1):
    return Term("sqrt", products(xs, xs) / (len(xs) - lost))


def correlation(xs, ys):
    xy, xx, yy, n = products(xs, ys), products(xs, xs), products(ys, ys), len(xs)
    x_bar, y_bar, sx, sy = mean(xs), mean(ys), stdev(xs), stdev(ys)
    scores = [(x - x_bar) / sx * ((y - y_bar) / sy) for x, y in zip(xs, ys, strict=True)]
    roots = Term("sqrt", xx) * Term("sqrt", yy)
    return taught(xy / (n - 1) / (sx * sy), xy / Term("sqrt", xx * yy), xy / roots, total(scores) / (n - 1))


def slope(xs, ys):
    xy, xx, n = products(xs, ys), products(xs, xs), len(xs)
    return taught(xy / xx, xy / (n - 1) / (xx / (n - 1)), correlation(xs, ys) * stdev(ys) / stdev(xs))


def softmax(scores):
    powers = each(lambda score: Term("exp", score), scores)
    return each(operator.truediv, powers, total(powers))


def binomial(k, n, p):
    return math.comb(int(n.value), int(k.value)) * p**k * (1 - p) ** (n - k)


def poisson(k, rate):
    return rate**k * Term("exp", -rate) / math.factorial(int(k.value))


def up_to(k):
    return [term(count) for count in range(int(k.value) + 1)]


def joined(*values):
    return [entry for value in values for entry in listed(value)]


def first(conditions):
    return term([bool(plain(condition)) for condition in conditions].index(True) + 1)


def at(entries, position):
    if not 1 <= position.value <= len(entries):
        raise ValueError("no such entry")
    return entries[int(position.value) - 1]


def entrywise(function):
    return lambda *values: each(function, *values)


FUNCTIONS = {
    **{name: entrywise(lambda *parts, name=name: Term(name, *parts)) for name in KEYS},
    "sum": total, "mean": mean, "stdev": stdev, "correlation": correlation, "slope": slope,
    "softmax": softmax, "join": joined, "first": first,
    "pstdev": lambda xs: stdev(xs, lost=0),
    "variance": lambda xs: products(xs, xs) / (len(xs) - 1),
    "pvariance": lambda xs: products(xs, xs) / len(xs),
    "covariance": lambda xs, ys: products(xs, ys) / (len(xs) - 1),
    "intercept": lambda xs, ys: mean(ys) - slope(xs, ys) * mean(xs),
    "entropy": lambda ps: -total([p * Term("log2", p) for p in ps if p.value]),
    "dot": lambda xs, ys: total(each(operator.mul, xs, ys)),
    "norm": lambda xs: Term("sqrt", total([x**2 for x in xs])),
    "hypot": entrywise(lambda x, y: Term("sqrt", x**2 + y**2)),
    "sigmoid": entrywise(lambda x: 1 / (1 + Term("exp", -x))),
    "radians": entrywise(lambda angle: angle * PI / 180),
    "degrees": entrywise(lambda angle: angle * 180 / PI),
    "normal_pdf": entrywise(lambda z: Term("exp", -(z**2) / 2) / Term("sqrt", 2 * PI)),
    "binomial_pmf": entrywise(binomial),
    "binomial_cdf": lambda k, n, p: total([binomial(count, n, p) for count in up_to(k)]),
    "poisson_pmf": entrywise(poisson),
    "poisson_cdf": lambda k, rate: total([poisson(count, rate) for count in up_to(k)]),
    "product": lambda xs: reduce(operator.mul, xs),
    "cumsum": lambda xs: list(accumulate(xs)),
    "diff": lambda xs: [later - earlier for earlier, later in pairwise(xs)],
    "len": lambda xs: term(len(xs)),
    "at": lambda xs, places: xs(places) if callable(xs) else each(lambda place: at(xs, place), places),
    "cross": lambda a, b: [a[one] * b[other] - a[other] * b[one] for one, other in ((1, 2), (2, 0), (0, 1))],
    "head": lambda xs, n: xs[: int(n.value)],
    "reverse": lambda xs: xs[::-1],
    "sort": lambda xs: sorted(xs, key=plain),
    "median": lambda xs: mean(sorted(xs, key=plain)[(len(xs) - 1) // 2 : len(xs) // 2 + 1]),
    "sequence": lambda low, high: [term(n) for n in range(int(low.value), int(high.value) + 1)],
    "max": lambda *values: max(joined(*values), key=plain),
    "min": lambda *values: min(joined(*values), key=plain),
    "argmax": lambda xs: term(xs.index(max(xs, key=plain)) + 1),
    "argmin": lambda xs: term(xs.index(min(xs, key=plain)) + 1),
    "reaching": lambda xs, goals: each(lambda goal: first([plain(x) >= plain(goal) for x in xs]), goals),
    "any": lambda truths: term(any(map(plain, truths))),
    "all": lambda truths: term(all(map(plain, truths))),
    "floor": decided(math.floor), "ceil": decided(math.ceil), "mod": decided(operator.mod),
    "round": decided(lambda x, places=0: rounded(x, int(places))),
    "factorial": decided(lambda n: math.factorial(int(n))),
    "choose": decided(lambda n, k: math.comb(int(n), int(k))),
    "arrange": decided(lambda n, k: math.perm(int(n), int(k))),
}  # fmt: skip
SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.USub: "neg"}
TESTS = {
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge, ast.Eq: operator.eq,
    ast.NotEq: operator.ne, ast.Not: operator.not_, ast.And: lambda *truths: all(truths),
    ast.Or: lambda *truths: any(truths),
}  # fmt: skip


@cache
def _parsed(text):
    return ast.parse(" ".join(text.replace("^", "**").split()), mode="eval").body


def read(formula, names):
    if isinstance(formula, list):
        return [read(entry, names) for entry in formula]
    return _read(_parsed(formula), {"e": E, "pi": PI, "true": term(1), "false": term(0)} | names)


def _read(node, names):
    def inner(*nodes):
        return [_read(one, names) for one in nodes]

    match node:
        case ast.Constant(value):
            return value if isinstance(value, str) else term(value)
        case ast.Name() | ast.Attribute() if ast.unparse(node) in names:
            return names[ast.unparse(node)]
        case ast.BinOp(left, sign, right) if type(sign) in SIGNS:
            return FUNCTIONS[SIGNS[type(sign)]](*inner(left, right))
        case ast.UnaryOp(ast.USub(), operand):
            return FUNCTIONS["neg"](*inner(operand))
        case ast.UnaryOp(ast.Not() as test) | ast.Compare(ops=[test]) | ast.BoolOp(test):
            operands = [one for one in ast.iter_child_nodes(node) if isinstance(one, ast.expr)]
            return decided(TESTS[type(test)])(*inner(*operands))
        case ast.IfExp(test, chosen, otherwise):
            return each(lambda truth, yes, no: yes if plain(truth) else no, *inner(test, chosen, otherwise))
        case ast.List(entries) | ast.Tuple(entries):
            return inner(*entries)
        case ast.Subscript(entries, position):
            return FUNCTIONS["at"](*inner(entries, position))
        case ast.Call(ast.Name(function), arguments) if function in FUNCTIONS:
            return FUNCTIONS[function](*inner(*arguments))
    raise Unknown(ast.unparse(node))


@cache
def load(source):
    return yaml.load(source, yaml.CBaseLoader)


def given_names(givens, prefix=""):
    names = {}
    for name, value in givens.items():
        if isinstance(value, dict):
            names |= given_names(value, f"{prefix}{name}.")
        else:
            names[prefix + name] = _given(value)
    return names


def _given(value):
    if isinstance(value, list):
        return [_given(entry) for entry in value]
    return term(value) if isinstance(value, int | float) else value


def _formula(name, settings, names, change):
    """A function of its letters. The student has the formula exactly, and rounds only what it gives."""

    def value_at(place):
        known = names | dict(zip(settings["variables"], listed(place), strict=True))
        right = read(settings["formula"], known)
        return read(change, known | {name: right}) if change else right

    return value_at


def steps_of(definition, names, changes=None):
    """Each calculation's settings and terms, in order. `changes` are the formulas of a mistake."""
    names, steps = dict(names), {}
    for name, settings in definition["steps"].items():
        if "formula" in settings:
            names[name] = _formula(name, settings, dict(names), (changes or {}).get(name))
        if "is" in settings:
            found = read(settings["is"], names)
            if changes and name in changes:
                found = read(changes[name], names | {name: found})
            names[name] = each(lambda entry: Term("step", entry, value=term(entry).value), found)
            steps[name] = settings, listed(names[name])
    return steps
