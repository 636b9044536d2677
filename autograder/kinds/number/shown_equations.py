"""Finds the equation that a question shows, where its author drew the solutions and built it from them."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from workings.autograder.reading.notation.conditions import read_equation
from workings.autograder.reading.notation.questions import conditions_in, expressions_in
from workings.solutions.explaining.formula_lines import varies
from workings.solutions.explaining.true_lines import value_of
from workings.solutions.formulas.binding import presentable
from workings.solutions.formulas.conditions import is_solved
from workings.solutions.formulas.trees import ZERO, call
from workings.solutions.key import Key
from workings.solutions.language.expression import Call, Node
from workings.solutions.language.quantity import Real

_LETTER = re.compile(r"(?<![A-Za-z\\])[b-df-hj-z](?![A-Za-z])")
_MAX_LETTERS = 6


class ShownEquation(NamedTuple):
    left: Node
    right: Node
    letter: str


def equation_solved_by(key: Key, roots: Sequence[Real]) -> ShownEquation | None:
    """An equation in the question that these solve, or else a formula in it that they make 0."""
    # Many a formula is 0 at 0 by chance.
    for each in _candidates(key) if any(roots) else ():
        gap = call("-", each.left, each.right)
        gaps = (value_of(gap, **{each.letter: float(root)}) for root in roots)
        if varies(gap, each.letter) and all(x is not None and abs(float(x)) < 1e-9 for x in gaps):
            return each._replace(left=presentable(each.left), right=presentable(each.right))
    return None


def _candidates(key: Key) -> Iterator[ShownEquation]:
    texts = key.shown_texts
    for letter in list(dict.fromkeys(_LETTER.findall(" ".join(texts))))[:_MAX_LETTERS]:
        for equation in conditions_in(texts, (letter,), partial(read_equation, variables=(letter,))):
            if isinstance(equation, Call) and equation.function == "==" and not is_solved(equation, letter):
                yield ShownEquation(equation.arguments[0], equation.arguments[1], letter)
        yield from (ShownEquation(each, ZERO, letter) for each in expressions_in(texts, (letter,)))
