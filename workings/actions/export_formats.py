"""The names of the exports. Kept apart so that --help need load nothing else."""

from enum import StrEnum

# Of each problem in a quiz.
DEFAULT_VARIANTS = 20


class Export(StrEnum):
    CANVAS = "canvas"
    MOODLE = "moodle"
    BRIGHTSPACE = "brightspace"
    CANVAS_QUIZ = "canvas-quiz"
    MOODLE_QUIZ = "moodle-quiz"
    CSV = "csv"
    XLSX = "xlsx"
    REPORT = "report"
    FEEDBACK = "feedback"
    HANDOUTS = "handouts"
    LINKS = "links"
    PRINT = "print"
    OTTER = "otter"

    @property
    def suffix(self) -> str:
        return _SUFFIXES.get(self, ".csv")


_SUFFIXES = {
    Export.CANVAS_QUIZ: ".zip",
    Export.MOODLE_QUIZ: ".xml",
    Export.XLSX: ".xlsx",
    Export.REPORT: ".html",
    Export.FEEDBACK: ".zip",
    Export.HANDOUTS: ".zip",
    Export.PRINT: ".html",
    Export.OTTER: ".zip",
}
