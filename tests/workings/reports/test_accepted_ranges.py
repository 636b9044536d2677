"""The range that staff are shown for a mark that follows from the student's own work."""

import re

import pytest
from classroom import Classroom

from workings.reports import accepted_ranges

THIRDS = """\
title: A rectangle
givens:
  width: {from: 11, to: 499}
  height: {from: 503, to: 997}
statement: A rectangle is {{ width }} by {{ height }}.
steps:
  area: {is: width * height, ask: Find its area., places: 0}
  half: {is: sqrt(area) / 7, ask: Find a seventh of its root.}
"""


@pytest.mark.parametrize("are_rules_newer", [False, True])
def test_it_is_written_out_in_full_unless_the_rules_have_changed(tmp_path, monkeypatch, are_rules_newer):
    room = Classroom(tmp_path, size=1, problem=THIRDS)
    # The root of 1000 is 31.62278, and a seventh of that is 4.51754.
    room.hand_in("001.ipynb", room.work("001", q1_area=1000, q1_half=4.5175))
    assert room.grade()["001"]["score"] == 1
    monkeypatch.setattr(accepted_ranges, "VERSION", accepted_ranges.VERSION + are_rules_newer)
    told = room.do("explain", "--student", "001", "--part", "q1_half").out
    low, high, rest = re.search(r"accepted +(\S+) to (\S+) (.*)", told).groups()
    assert 4.51 < float(low) <= 4.5175 <= float(high) < 4.52
    assert rest == "(or wider) " * are_rules_newer + "(from the student's own earlier answers)"


def test_the_keys_own_range_is_not_shown_twice(room):
    room.hand_in("001.ipynb", room.work("001"))
    room.grade()
    width, height = room.sides("001")
    told = room.do("explain", "--student", "001", "--part", "q1_half").out
    assert told.rstrip().endswith(f"accepted  {width * height / 2:.12g}")
