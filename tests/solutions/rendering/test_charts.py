"""The SVG line and bar charts."""

import re

import pytest

from workings.solutions.rendering.charts import bar_chart


@pytest.mark.parametrize(
    ("values", "ticks"), [([0, 1], ["0", "1"]), ([0.0, 1.0], ["0", "0.2", "0.4", "0.6", "0.8", "1"])]
)
def test_counts_get_whole_number_ticks(values, ticks):
    svg = bar_chart("Students", ["low", "high"], {"Students": values}).svg
    assert re.findall(r'dy="4">([^<]*)', svg) == ticks
