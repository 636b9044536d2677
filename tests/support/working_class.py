"""A class whose homework is one equation, to be worked line by line."""

import re

from classroom import Classroom

EQUATION = """\
title: Brackets
givens:
  b: {from: 2, to: 49}
  c: {from: 2, to: 98, step: 2}
statement: Take 3(x - {{ 2 * b }}) = x + {{ c }}.
steps:
  root: {working: 3 * (x - 2 * b) = x + c, ask: Solve it., points: 3}
"""


def working_class(folder, *options):
    return Classroom(folder, size=1, problem=EQUATION, options=("--set", "shapes", *options))


def lines_for(text, has_a_slip=False):
    """The working for the equation on a page. The slip is to move the number without changing its sign."""
    b, c = map(int, re.search(r"3\(x [-−] (\d+)\) = x \+ (\d+)", text).groups())
    moved = c - 3 * b if has_a_slip else c + 3 * b
    return [f"3x - {3 * b} = x + {c}", f"2x = {moved}", f"x = {moved // 2}"]
