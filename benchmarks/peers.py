"""A set as an otter assignment and as an nbgrader one, and what each costs to run.

Both get one variant, with a text cell, an answer cell and a test for each problem.
Neither writes feedback pages.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import nbformat
from meter import Cost, measure, typical
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

VERSIONS = {"otter": "otter-grader==7.0.0", "nbgrader": "nbgrader==0.9.6"}
FURTHER_SUBMISSIONS = 8
# A problem's text, its answers and its tests.
Pieces = tuple[str, str, str]
_KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def install(home: Path, name: str, *requirements: object) -> Path:
    """A lean environment that holds one tool. Returns its folder of programs."""
    programs = home / name / "bin"
    if not programs.exists():
        subprocess.run([sys.executable, "-m", "venv", home / name], check=True)
    subprocess.run(
        [programs / "pip", "install", "--quiet", "--disable-pip-version-check", *requirements], check=True
    )
    return programs


def pieces_of(variant: dict) -> Pieces:
    parts = variant["parts"].values()
    text = "\n\n".join([variant["statement"], *(part["ask"] for part in parts)])
    answers = "\n".join(f"{part['variable']} = {part['answer']!r}" for part in parts)
    tests = []
    for part in parts:
        name, answer = part["variable"], part["answer"]
        if part["kind"] == "number":
            tests.append(f"assert abs({name} - {answer}) < 1e-3")
        elif part["kind"] == "numbers":
            tests.append(f"assert all(abs(a - b) < 1e-3 for a, b in zip({name}, {answer}))")
        elif part["kind"] != "text":
            tests.append(f"assert {name} == {answer!r}")
    return text, answers, "\n".join(tests)


def otter(
    programs: Path, folder: Path, problems: list[Pieces], files: Sequence[Path] = ()
) -> dict[str, Cost]:
    folder.mkdir()
    names = [Path(shutil.copy(each, folder)).name for each in files]
    cells = [new_raw_cell(f"# ASSIGNMENT CONFIG\ngenerate: true\nexport_cell: false\nfiles: {names}")]
    for number, (text, answers, tests) in enumerate(problems, start=1):
        cells += [new_raw_cell(f"# BEGIN QUESTION\nname: q{number}"), new_markdown_cell(text)]
        cells += [new_raw_cell("# BEGIN SOLUTION"), new_code_cell(answers), new_raw_cell("# END SOLUTION")]
        cells += [
            new_raw_cell("# BEGIN TESTS"),
            new_code_cell(f"# HIDDEN\n{tests}"),
            new_raw_cell("# END TESTS"),
        ]
        cells.append(new_raw_cell("# END QUESTION"))
    nbformat.write(new_notebook(cells=cells, metadata=_KERNEL), folder / "hw.ipynb")
    assign = typical(programs / "otter", "assign", "--no-run-tests", "hw.ipynb", "dist", cwd=folder, runs=3)
    [autograder] = (folder / "dist" / "autograder").glob("*.zip")
    # Its student notebook calls grader.check; with that left out, otter has less to do.
    submission = [new_code_cell(answers) for _, answers, _ in problems]
    nbformat.write(new_notebook(cells=submission, metadata=_KERNEL), folder / "work.ipynb")
    grade = typical(programs / "otter", "run", "-a", autograder, "work.ipynb", cwd=folder)
    results = json.loads((folder / "results.json").read_text())
    assert sum(test.get("score", 0) for test in results["tests"]) == len(problems), (
        "otter did not give full marks"
    )
    importing = typical(programs / "python", "-c", "import otter")
    return {"otter assign": assign, "otter run": grade, "import otter": importing}


def nbgrader(programs: Path, folder: Path, problems: list[Pieces], files: Sequence[Path] = ()) -> Cost:
    """The cost of each further submission, which leaves its start-up out."""
    cells = []
    for number, (text, answers, tests) in enumerate(problems, start=1):
        common = {"schema_version": 3, "locked": False, "grade": False, "solution": False}
        answer = common | {"grade_id": f"q{number}", "solution": True}
        test = common | {"grade_id": f"test{number}", "grade": True, "points": 1}
        cells += [new_markdown_cell(text), new_code_cell(answers, metadata={"nbgrader": answer})]
        cells.append(new_code_cell(tests, metadata={"nbgrader": test}))
    source = folder / "source" / "hw"
    source.mkdir(parents=True)
    for each in files:
        shutil.copy(each, source)
    nbformat.write(new_notebook(cells=cells, metadata=_KERNEL), source / "hw.ipynb")
    measure(programs / "nbgrader", "generate_assignment", "hw", cwd=folder)

    def grade(students: range) -> Cost:
        for student in students:
            shutil.copytree(source, folder / "submitted" / f"s{student}" / "hw")
        return measure(programs / "nbgrader", "autograde", "hw", cwd=folder)

    grade(range(1))
    one, many = grade(range(1, 2)), grade(range(2, 3 + FURTHER_SUBMISSIONS))
    with closing(sqlite3.connect(folder / "gradebook.db")) as gradebook:
        [total] = gradebook.execute("SELECT sum(auto_score) FROM grade").fetchone()
    assert total == len(problems) * (3 + FURTHER_SUBMISSIONS), "nbgrader did not give full marks"
    each = [
        (more - less) / FURTHER_SUBMISSIONS for more, less in ((many.cpu, one.cpu), (many.wall, one.wall))
    ]
    return Cost(*each, many.peak_megabytes)
