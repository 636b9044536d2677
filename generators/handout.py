"""Writes a sheet as a Jupyter notebook. It holds no answer and no secret, and needs no package to run."""

import json
from typing import Any

from workings.generators.sheet import Sheet
from workings.templates.environment import render

FORMAT = 1


def homework_notebook(sheet: Sheet, title: str, student: str, code: str, due: str) -> str:
    opening = render("notebook/opening.md.j2", sheet=sheet, title=title, student=student, code=code, due=due)
    return _notebook(sheet, opening, {"sheet": code})


def practice_notebook(sheet: Sheet, practice_code: str) -> str:
    return _notebook(
        sheet,
        render("notebook/opening.md.j2", sheet=sheet, title="Practice", practice_code=practice_code),
        {},
    )


def _notebook(sheet: Sheet, opening: str, identity: dict[str, str]) -> str:
    cells = [_markdown("opening", opening)]
    if sheet.formulas:
        cells.append(_markdown("formulas", render("notebook/formulas.md.j2", sheet=sheet)))
    for position, exhibit in enumerate(sheet.exhibits, start=1):
        cells.append(_markdown(f"shared-{position}", render("notebook/exhibit.md.j2", exhibit=exhibit)))
    for question in sheet.questions:
        cells.append(_markdown(f"q{question.number}", render("notebook/question.md.j2", question=question)))
        cells.append(
            {
                "cell_type": "code",
                "id": f"q{question.number}-answers",
                "metadata": {"deletable": False, "workings": {"answers": question.number}},
                "source": _lines(render("notebook/answers.py.j2", question=question)),
                "execution_count": None,
                "outputs": [],
            }
        )
    metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python"},
        "workings": {"format": FORMAT, **identity},
    }
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}
    # ASCII only, so that a tool which guesses the encoding cannot garble it.
    return json.dumps(notebook, indent=1) + "\n"


def _markdown(cell_id: str, text: str) -> dict[str, Any]:
    metadata = {"deletable": False, "editable": False}
    return {"cell_type": "markdown", "id": cell_id, "metadata": metadata, "source": _lines(text)}


def _lines(text: str) -> list[str]:
    return text.strip().splitlines(keepends=True)
