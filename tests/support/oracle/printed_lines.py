"""A calculator that reads a printed line of working and says whether it is true. It uses no product code."""

import re
from decimal import Decimal

from mpmath import mp

mp = mp.clone()
mp.dps = 80

_NAMES = "arcsin|arccos|arctan|sinh|cosh|tanh|sin|cos|tan|sec|csc|cot|ln|log10|log2|round|bar|choose"
_TOKEN = re.compile(rf"[d∂]/[d∂]\w|\d+(?:\.\d+)?|d[a-zη]\b|{_NAMES}|Φ\^\(−1\)|P\(|\S")
_NUMBER = re.compile(r"−?(\d+(?:\.\d+)?)(?: × 10\^\(?(−?\d+)\)?)?")
_RELATION = re.compile(r" ([=≈<>≤≥≠]) ")
_FUNCTIONS = {
    "arcsin": mp.asin, "arccos": mp.acos, "arctan": mp.atan, "ln": mp.log, "√": mp.sqrt, "Φ": mp.ncdf,
    "log2": lambda x: mp.log(x, 2), "bar": mp.conj, "Φ^(−1)": lambda p: mp.sqrt(2) * mp.erfinv(2 * p - 1),
    "round": lambda x, places=0: mp.sign(x) * mp.floor(abs(x) * 10**places + 0.5) / 10**places,
    **{name: getattr(mp, name) for name in ["sin", "cos", "tan", "sec", "csc", "cot"]},
    **{name: getattr(mp, name) for name in ["sinh", "cosh", "tanh", "log10"]},
}  # fmt: skip
_HOLDS = {
    "<": lambda gap: gap < 0, ">": lambda gap: gap > 0, "≤": lambda gap: gap <= 0, "≥": lambda gap: gap >= 0,
    "≠": lambda gap: gap != 0,
}  # fmt: skip


def _student_cdf(t, freedom):
    tail = mp.betainc(freedom / 2, 0.5, 0, freedom / (freedom + t * t), regularized=True) / 2
    return 1 - tail if t > 0 else tail


def _snapped(number):
    return mp.nint(number) if abs(number - mp.nint(number)) < 1e-60 else number


class _Reader:
    """Turns text into a function of its letters."""

    def __init__(self, text):
        self.tokens, self.letters, self.bars = _TOKEN.findall(text), set(), 0

    def peek(self):
        return self.tokens[0] if self.tokens else ""

    def take(self, *expected):
        assert self.tokens and (not expected or self.peek() in expected), f"cannot read {self.tokens}"
        return self.tokens.pop(0)

    def sum(self):
        terms = [(-1 if self.peek() == "−" and self.take() else 1, self.product())]
        while self.peek() in ("+", "−"):
            terms.append((1 if self.take() == "+" else -1, self.product()))
        return lambda at: sum(sign * term(at) for sign, term in terms)

    def product(self):
        factors = [(1, self.power())]
        while (token := self.peek()) and token not in "+−),⌉⌋≤" and not re.fullmatch(r"d\w", token):
            if token == "|" and self.bars:
                break
            if token == "choose":
                self.take()
                factors = [(1, lambda at, n=factors[0][1], k=self.power(): mp.binomial(n(at), k(at)))]  # noqa: B008
            else:
                factors.append((-1 if token in "×·/" and self.take() == "/" else 1, self.power()))
        return lambda at: mp.fprod(factor(at) ** power for power, factor in factors)

    def power(self):
        base = self.atom()
        if self.peek() not in ("^", "!", "°"):
            return base
        sign = self.take()
        if sign == "^":
            exponent = self.atom()
            return lambda at: base(at) ** exponent(at)
        return lambda at: mp.factorial(base(at)) if sign == "!" else mp.radians(base(at))

    def arguments(self):
        if self.peek() != "(":
            return [self.power()]
        self.take()
        bars, self.bars, found = self.bars, 0, [self.sum()]
        while self.take(",", ")") == ",":
            found.append(self.sum())
        self.bars = bars
        return found

    def atom(self):
        if self.peek() == "(":
            [inside] = self.arguments()
            return inside
        token = self.take()
        if token[0].isdigit():
            return lambda _: mp.mpf(token)
        if token in _FUNCTIONS:
            arguments = self.arguments()
            return lambda at: _FUNCTIONS[token](*[each(at) for each in arguments])
        if token in "|⌈⌊":
            self.bars += token == "|"
            inside = self.sum()
            self.bars -= self.take("|", "⌉", "⌋") == "|"
            return lambda at: {"|": abs, "⌈": mp.ceil, "⌊": mp.floor}[token](_snapped(inside(at)))
        if token == "P(" or (token == "t" and self.peek() == "_"):
            return self.distribution(token)
        return self.calculus(token) if token == "∫" or "/" in token else self.letter(token)

    def letter(self, token):
        assert token.isalpha(), f"cannot read {token}"
        constants = {"e": mp.e, "π": mp.pi, "i": mp.j}
        self.letters |= {token} - {*constants}
        return lambda at: +constants[token] if token in constants else at[token]

    def calculus(self, token):
        """An integral is taken from 1, so that two sides of a true line differ by a constant."""
        if token == "∫":
            inside, letter = self.product(), self.take()[1]
            return lambda at: _integral(lambda x: inside({**at, letter: x}), at[letter])
        letter, inside = token[-1], self.atom()
        return lambda at: mp.diff(lambda x: inside({**at, letter: x}), at[letter])

    def distribution(self, token):
        name = self.take() if token == "P(" else token
        self.take("_")
        freedom = self.arguments() if self.peek() == "(" else [self.atom()]
        if self.peek() == "^":
            self.take(), self.atom()
        cdf = {
            "t": _student_cdf,
            "χ": lambda x, k: mp.gammainc(k / 2, 0, x / 2, regularized=True),
            "F": lambda x, a, b: mp.betainc(a / 2, b / 2, 0, a * x / (a * x + b), regularized=True),
        }[name]
        if token == "t":
            [p] = self.arguments()
            return lambda at: mp.findroot(lambda x: cdf(x, freedom[0](at)) - p(at), (2, 2.1), tol=1e-30)
        self.take("≤")
        place = self.sum()
        self.take(")")
        return lambda at: cdf(place(at), *[each(at) for each in freedom])


def _integral(function, end):
    with mp.workdps(20):
        return mp.quad(function, [1, end], method="gauss-legendre")


def read(text):
    """The text as a function of its letters, and those letters."""
    reader = _Reader(text)
    function = reader.sum()
    assert not reader.tokens, f"cannot read {text}"
    return function, reader.letters


def value_of(text, **letters):
    return read(text)[0](letters)


def _sides(line):
    """The sides and the signs between them. A sign inside brackets belongs to a probability."""
    cuts = [
        each
        for each in _RELATION.finditer(line)
        if line.count("(", 0, each.start()) == line.count(")", 0, each.start())
    ]
    starts, ends = [0, *(each.end() for each in cuts)], [*(each.start() for each in cuts), len(line)]
    return [line[start:end] for start, end in zip(starts, ends, strict=True)], [each[1] for each in cuts]


def _half_a_unit(text):
    """Half of the last place that is printed."""
    match = _NUMBER.search(text)
    place = Decimal(match[1]).as_tuple().exponent + int((match[2] or "0").replace("−", "-"))
    return mp.mpf(10) ** place / 2 * (1 + mp.mpf("1e-9"))


def rounds_to(value, text):
    """A real or a complex value agrees with the text, to the digits that it prints."""
    gap = value - value_of(text)
    real, _, imaginary = re.split(r"( [+−] )", text)[-3:] if re.search(r" [+−] ", text) else (text, "", text)
    return abs(mp.re(gap)) <= _half_a_unit(real) and abs(mp.im(gap)) <= _half_a_unit(
        imaginary if re.search(r"\d", imaginary) else "1"
    )


def _holds(left, sign, right):
    (one, letters), (other, more) = read(left), read(right)
    if not letters | more:
        gap = one({}) - other({})
        if sign in _HOLDS:
            return _HOLDS[sign](gap)
        return (
            abs(gap) <= 1e-60 * (1 + abs(one({}))) * min(1, abs(one({})) or 1)
            if sign == "=" or not re.search(r"\d", right)
            else rounds_to(one({}), right)
        )
    points = [
        {each: mp.mpf(x) + position / 7 for position, each in enumerate(sorted(letters | more))} | {"C": 0}
        for x in (1.1, 1.3, 1.7)
    ]
    gaps, size = [one(at) - other(at) for at in points], max(abs(one(at)) for at in points)
    if "∫" in left + right or "C" in letters | more:
        gaps = [each - gaps[0] for each in gaps]
    return all(abs(each) <= (1e-12 if sign == "=" else 1e-4) * (1 + size) for each in gaps)


def is_true(line):
    """Each sign in the line holds: between numbers as printed, and between formulas for every value."""
    sides, signs = _sides(line)
    return all(map(_holds, sides, signs, sides[1:]))


def solves(equation, solution):
    """`solution` is a line such as `x = 3 / 2 = 1.5`, whose own arithmetic must be true as well."""
    (letter, first, *rest), (sign, *_) = _sides(solution)
    (left, right), _ = _sides(equation)
    value = value_of(first)

    def gap(x):
        return value_of(left, **{letter: x}) - value_of(right, **{letter: x})

    reach = 1e-40 if sign == "=" else _half_a_unit(rest[-1] if rest else first) * 2
    is_root = abs(gap(value)) < 1e-40 or mp.re(gap(value - reach)) * mp.re(gap(value + reach)) <= 0
    return is_root and (not rest or is_true(solution.split(" ", 2)[2]))


def holds_at(line, number):
    """The number solves one of the line's cases, as 3 does `x − 3 = 0 or x − 8 = 0`."""

    def value(side):
        function, letters = read(side)
        return function(dict.fromkeys(letters, mp.mpf(float(number))))

    cases = (_sides(case)[0] for case in line.split(" or "))
    return any(abs(value(left) - value(right)) < 1e-9 for left, right in cases)
