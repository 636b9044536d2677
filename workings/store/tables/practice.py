"""The table of each student's latest outcome at each practice problem."""

from workings.store.tables.table import Table


class PracticeTable(Table):
    def outcomes(self, student: str) -> list[tuple[str, int, str]]:
        """The problem, the seed of its numbers, and the outcome."""
        return self._sql("SELECT problem, seed, outcome FROM practice WHERE student = ?", student)

    def save(self, student: str, problem: str, seed: int, outcome: str) -> None:
        self._sql("INSERT OR REPLACE INTO practice VALUES (?, ?, ?, ?)", student, problem, seed, outcome)
