"""A class as one picture: a strip for each problem, with the students along it in order of their totals."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from workings.reports.analysis import Analysis
from workings.reports.summaries import SHADES, Row

# In a larger class, each column is the mean of a band of students.
MAX_COLUMNS = 100


class Column(NamedTuple):
    label: str
    # None for a band.
    row: Row | None


@dataclass(frozen=True)
class ClassMap:
    columns: list[Column]
    # For each problem and each shade, an SVG path of the columns that have it.
    strips: list[dict[int, str]]


def class_map(analysis: Analysis) -> ClassMap:
    earned, decided = analysis.marks
    [marked] = np.nonzero(decided.sum(axis=1))
    if not len(marked):
        return ClassMap([], [{} for _ in analysis.problems])
    totals = earned.sum(axis=1)[marked] / decided.sum(axis=1)[marked]
    ranking = np.argsort(-totals, kind="stable")
    order, totals = marked[ranking], totals[ranking]
    edges = np.linspace(0, len(order), min(len(order), MAX_COLUMNS) + 1).round().astype(int)
    columns = []
    for first, end in pairwise(edges):
        row, span = analysis.rows[order[first]], f"{totals[first]:.0%}"
        band = Column(f"Places {first + 1:,} to {end:,}: {span} to {totals[end - 1]:.0%}", None)
        columns.append(
            band if end - first > 1 else Column(f"{row.student.name or row.student.id}: {span}", row)
        )
    won, out_of = (np.add.reduceat(each[order], edges[:-1]).T for each in (earned, decided))
    shades = np.where(out_of > 0, np.digitize(won / np.maximum(out_of, 1e-12), SHADES), -1)
    return ClassMap(columns, [_paths(each) for each in shades.tolist()])


def _paths(shades: list[int]) -> dict[int, str]:
    return {
        shade: "".join(f"M{x} 0h1v1h-1z" for x, each in enumerate(shades) if each == shade)
        for shade in sorted(set(shades) - {-1})
    }
