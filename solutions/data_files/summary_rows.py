"""Tells a spreadsheet's row of totals from a row of data that happens to be called Average or Sum."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal

_LABEL = re.compile(r"(?i)(?:grand |sub)?(totals?|sum|mean|average):?")

Cells = Sequence[str]
# Gives each number that a cell could be, as either of the two decimal marks may be in use.
Numbers = Callable[[str], list[Decimal]]


def label_of(cells: Cells) -> str:
    """The row's first cell that is in words, if it says Total, Mean or the like."""
    first = next((each for each in cells if any(map(str.isalpha, each))), "")
    return first if _LABEL.fullmatch(first) else ""


def summary_positions(rows: Sequence[Cells], numbers: Numbers) -> set[int]:
    """A row is a summary if it has such a label, and its position or its numbers confirm it."""
    labels = {position: label.lower() for position, cells in enumerate(rows) if (label := label_of(cells))}
    if not labels:
        return set()
    data = [position for position in range(len(rows)) if position not in labels]
    last = max((position for position in data if any(map(numbers, rows[position]))), default=len(rows))
    whole, among_the_data = _Totals(), {label for position, label in labels.items() if position < last}
    for position in data:
        whole.add(rows[position], numbers)
    found, section = set(), _Totals()
    for position, cells in enumerate(rows):
        if position not in labels:
            section.add(cells, numbers)
            continue
        label = labels[position]
        is_below = label not in among_the_data
        if (
            (is_below and "total" in label)
            or whole.is_column_of_numbers(cells.index(label_of(cells)))
            or any(each.explains(cells, numbers, may_average=is_below) for each in (whole, section))
        ):
            found.add(position)
            section = _Totals()
    return found


class _Totals:
    def __init__(self) -> None:
        self.rows = 0
        # Each column has two sums, one for each way to read the decimal mark.
        self.sums: defaultdict[int, list[Decimal]] = defaultdict(lambda: [Decimal(0), Decimal(0)])
        self.counts = Counter[int]()

    def add(self, cells: Cells, numbers: Numbers) -> None:
        self.rows += 1
        for column, cell in enumerate(cells):
            if found := numbers(cell):
                self.sums[column] = [self.sums[column][0] + found[0], self.sums[column][1] + found[-1]]
                self.counts[column] += 1

    def is_column_of_numbers(self, column: int) -> bool:
        return 2 * self.counts[column] > self.rows

    def explains(self, cells: Cells, numbers: Numbers, may_average: bool) -> bool:
        """Most of the row's numbers are the sum or the mean of their columns, as far as they are written."""
        agreeing = [
            self.counts[column] > 1
            and any(
                abs(written - total / divisor) <= Decimal("0.5").scaleb(int(written.as_tuple().exponent))
                for written in found
                for total in self.sums[column]
                for divisor in ((1, self.counts[column]) if may_average else (1,))
            )
            for column, cell in enumerate(cells)
            if (found := numbers(cell))
        ]
        return 2 * sum(agreeing) > len(agreeing)
