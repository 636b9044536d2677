"""A sheet of release 0.2 printed no form and no figures to keep, so it is held to them only by a regrade."""

import json
from unittest import mock

from classroom import Classroom, filled

from workings.course.assignments import contents
from workings.store.records import Contents

PROBLEM = """\
title: Two sums
statement: Work out 37 × 12, and what 10000 grows to in 120 months at 5% a year.
steps:
  product: {is: 37 * 12, ask: Give the product.}
  balance: {is: 10000 * (1 + 5 / 1200)^120, ask: Give the balance., places: 2}
"""


def as_release_0_2_stored(has_instructions, **fields):
    return Contents(**fields)


def test_it_is_held_only_to_what_it_printed(tmp_path):
    with mock.patch.object(contents, "Contents", as_release_0_2_stored):
        room = Classroom(tmp_path, problem=PROBLEM)
    assert "keep at least 7" not in room.handout("001").read_text(encoding="utf-8")
    # The monthly factor is kept to 4 decimals, as that sheet allowed.
    answers = {"q1_product": '"37*12"', "q1_balance": f"{10000 * 1.0042**120:.2f}"}
    room.hand_in("001.ipynb", json.dumps(filled(room.handout("001"), answers)))
    assert room.grade()["001"]["score"] == 2

    preview = room.do("regrade")
    assert ("q1_product" in preview.out, "q1_balance" in preview.out) == (True, True)
    assert room.grades()["001"]["score"] == 2
    room.do("regrade", "--apply")
    assert room.grades()["001"]["score"] == 0
