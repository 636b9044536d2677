"""A class's grades at one moment. The static report, the web app and the exports all show this."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from workings.autograder.marking.results import tidy_score
from workings.course.assignments.scheduling import in_sections, sections_of
from workings.course.grades.scoring import Status
from workings.platforms.spreadsheets.workbooks import Cell
from workings.reports.analysis import Analysis
from workings.reports.class_map import ClassMap, class_map
from workings.reports.copying.shared_answers import shared_notes
from workings.reports.queue import note_id
from workings.reports.summaries import Row
from workings.store.assignment import Assignment
from workings.store.records import Attempt, Decision


@dataclass(frozen=True)
class Report:
    assignment: Assignment
    rows: list[Row]
    unmatched: list[Attempt]
    revision: int
    # The report that this one is a part of.
    whole: "Report | None" = None

    def of_sections(self, names: Sequence[str]) -> "Report":
        """With no names, the whole class."""
        if not names:
            return self
        chosen = {each.id for each in in_sections([row.student for row in self.rows], names)}
        return replace(self, rows=[row for row in self.rows if row.student.id in chosen], whole=self)

    @cached_property
    def sections(self) -> list[str]:
        return sections_of(row.student for row in (self.whole or self).rows)

    @property
    def max_score(self) -> float:
        return self.assignment.points

    @property
    def index(self) -> Path:
        return self.assignment.folder / "reports" / "index.html"

    @property
    def pages(self) -> dict[str, str]:
        return {row.student.id: row.page for row in self.rows}

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self.assignment.specimen, self.rows)

    def having(self, status: Status) -> list[Row]:
        return [row for row in self.rows if row.status == status and not row.is_excused]

    def tags(self, row: Row) -> list[str]:
        """What a table of the class can be narrowed to."""
        marks = {"late": row.days_late, "pending": row.pending, "flagged": row.student.id in self._flagged}
        return [row.standing, *(name for name, is_so in marks.items() if is_so)]

    def showing(self, tag: str) -> list[Row]:
        return [row for row in self.rows if tag in self.tags(row)] if tag else self.rows

    @cached_property
    def _flagged(self) -> set[str]:
        return {row.student.id for row, _ in self.queue}

    @cached_property
    def map(self) -> ClassMap:
        return class_map(self.analysis)

    @cached_property
    def counts(self) -> dict[str, int]:
        """Of each status, and of the excused. They add up to the class."""
        counts = Counter(row.standing for row in self.rows)
        return {str(each): counts[each] for each in (*Status, "excused")}

    @cached_property
    def _shared(self) -> dict[str, str]:
        if self.whole:
            return self.whole._shared
        return shared_notes({row.student.id: row.chains for row in self.rows if row.chains})

    def comparisons(self, row: Row) -> list[str]:
        """Notes on how a student's answers compare with others' sheets and answers."""
        shared = self._shared.get(row.student.id)
        return [*(row.lookalikes or ()), shared] if shared else row.lookalikes or []

    def flags(self, row: Row) -> list[str]:
        return row.flags + self.comparisons(row)

    @cached_property
    def queue(self) -> list[tuple[Row, list[str]]]:
        """The notes that nobody has dealt with, those on whole files first."""
        items = []
        for row in self.rows:
            notes = row.notes + [each for each in self.comparisons(row) if note_id(each) not in row.dismissed]
            if notes:
                items.append((row, notes))
        return sorted(items, key=lambda each: each[0].status is Status.GRADED)

    @property
    def dealt_with(self) -> list[tuple[Row, list[str]]]:
        items = [
            (row, row.dealt_with + [each for each in self.comparisons(row) if note_id(each) in row.dismissed])
            for row in self.rows
        ]
        return [each for each in items if each[1]]

    @property
    def set_aside(self) -> list[Attempt]:
        files = self.assignment.course.gradebook.attempts_set_aside(self.assignment.id)
        ours = {"", *(row.student.id for row in self.rows)}
        return [each for each in files if not self.whole or each.student in ours]

    @cached_property
    def appeals(self) -> list[tuple[Row, Decision]]:
        """Regrade requests that have no reply, the oldest first."""
        return sorted(
            ((row, each) for row in self.rows for each in row.appeals), key=lambda each: each[1].when
        )

    @property
    def waiting(self) -> int:
        """How many things the queue holds."""
        return len(self.queue) + len(self.appeals) + len(self.unmatched)

    @cached_property
    def percentages(self) -> list[float]:
        """Each score as a share of the points that have been marked."""
        most = self.max_score
        decided = [(row.score or 0, most - row.pending) for row in self.having(Status.GRADED)]
        return [100 * score / points for score, points in decided if points > 1e-9]

    @cached_property
    def median(self) -> float | None:
        return statistics.median(self.percentages) if self.percentages else None

    @cached_property
    def bands(self) -> dict[str, int]:
        """How many students have each tenth of the percentages."""
        counts = Counter(min(9, int(each / 10 + 1e-9)) for each in self.percentages)
        return {f"{10 * band}–{10 * band + 9 + (band == 9)}": counts[band] for band in range(10)}

    def table(self) -> list[list[Cell]]:
        heading: list[Cell] = ["id", "name", "email", "status", "score", "max_score", "pending", "excused"]
        heading += ["submitted_at", "days_late", "penalty", *self.assignment.contents.problems.values()]
        return [[*heading, "flags", "section"], *map(self._cells, self.rows)]

    def _cells(self, row: Row) -> list[Cell]:
        scores = map(tidy_score, (row.score, self.max_score, row.pending))
        cells: list[Cell] = [row.student.id, row.student.name, row.student.email, row.status.value, *scores]
        cells += ["yes" if row.is_excused else "", row.submitted_at, row.days_late, tidy_score(row.penalty)]
        return [
            *cells,
            *map(tidy_score, row.problem_scores),
            " | ".join(self.flags(row)),
            row.student.section,
        ]
