"""Writes and marks practice notebooks, whose numbers come from a public seed."""

import re
from collections.abc import Sequence
from pathlib import Path

from workings.autograder.marking.sheet_result import MarkedSheet, mark_sheet
from workings.autograder.notebook_answers import collect, open_notebook, slots_of
from workings.autograder.notebooks.answers import find_answers
from workings.autograder.notebooks.document import Document
from workings.autograder.sandbox.runner import Sandbox
from workings.errors import WorkingsError
from workings.generators.draw import Drawer
from workings.generators.handouts.notebook import practice_notebook
from workings.generators.handouts.sheet import Question, Sheet
from workings.practice.notebook_recovery import givens_comment, recover_sheet
from workings.solutions.definition.catalog import Catalog, Problem, numbered

_CODE = re.compile(r"Practice code: `[12]/(-?\d{1,30})/([^`]+)`")


def draw_sheet(problems: Sequence[Problem], drawer: Drawer) -> Sheet:
    return Sheet([Question(number, drawer.key(problem)) for number, problem in numbered(problems).items()])


def write_practice(problems: Sequence[Problem], seed: int) -> str:
    """The code holds a format version, the seed and the problems, so the notebook needs no gradebook."""
    code = f"2/{seed}/{', '.join(problem.id for problem in problems)}"
    sheet = draw_sheet(problems, Drawer.for_seed(seed))
    return practice_notebook(sheet, code, givens_comment(sheet))


def read_practice_code(document: Document) -> tuple[int, list[str]] | None:
    found = next(filter(None, (_CODE.search(cell.source) for cell in document.cells)), None)
    return (int(found[1]), re.split(r",\s*", found[2])) if found else None


def check_practice(
    path: Path, catalog: Catalog, run_unisolated: bool = False
) -> tuple[MarkedSheet, list[str]]:
    """Marks a practice notebook, and returns any notes on how it was read."""
    document = open_notebook(path)
    if document.sheet_codes:
        raise WorkingsError(
            f"{path} is homework, which only your course can mark. "
            "For the same problems with other numbers, run `workings practice`."
        )
    if not (code := read_practice_code(document)):
        raise WorkingsError(
            f"{path} has no practice code. Make a notebook with `workings practice --notebook FILE`."
        )
    seed, names = code
    problems = [catalog.problem(name) for name in dict.fromkeys(names)]
    sheet, notes = recover_sheet(document, numbered(problems), seed)
    with Sandbox(allow_unisolated=run_unisolated, private=[path]) as sandbox:
        collected = collect(find_answers(document, slots_of(sheet)), sandbox, sheet)
    return mark_sheet(sheet, collected.answers), [*notes, *collected.notes]
