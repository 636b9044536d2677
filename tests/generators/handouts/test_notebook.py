"""Writing a sheet as a notebook."""

import base64
import json
import re
from xml.etree import ElementTree

import nbformat
import pytest
from classroom import Classroom
from nbclient import NotebookClient


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    return Classroom(tmp_path_factory.mktemp("room"), size=2, options=("-p", "temperature,classification"))


@pytest.fixture(scope="module")
def notebook(room):
    return nbformat.read(room.handout("001"), as_version=4)


def test_handout_is_valid_and_runs_unfilled_without_workings(notebook):
    nbformat.validate(notebook)
    copy = nbformat.from_dict(json.loads(json.dumps(notebook)))
    copy.cells.insert(0, nbformat.v4.new_code_cell("import sys; sys.modules['workings'] = None"))
    NotebookClient(copy, timeout=60).execute()
    assert all(cell.execution_count for cell in copy.cells if cell.cell_type == "code")


def test_otter_handouts_are_remembered_keep_the_numbers_and_run_unfilled(tmp_path):
    room = Classroom(tmp_path, size=1)
    sides = room.sides("001")
    assert "otter" not in room.handout("001").read_text()
    room.enrol(["001"], "--otter")
    room.enrol(["001", "002"])
    assert room.sides("001") == sides
    notebook = nbformat.read(room.handout("002"), as_version=4)
    nbformat.validate(notebook)
    NotebookClient(notebook, resources={"metadata": {"path": room.handout("002").parent}}).execute()
    [check] = [cell for cell in notebook.cells if 'grader.check("q1")' in cell.source]
    assert "".join(each.text for each in check.outputs).count("BLANK") == 3
    assert len(list(room.handout("002").parent.glob("002_*.zip"))) == 1


def test_there_is_one_answer_line_for_each_part(room, notebook):
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    lines = re.findall(r'(?m)^(q\d+_\w+) = (?:\.\.\.|"""\.\.\.""")$', code)
    key = room.do("key", "--json", "--student", "001").lines
    assert lines == [part["variable"] for each in key for part in each["parts"].values()]
    assert len(lines) == len(set(lines)) > 100


def test_handout_holds_no_answer_or_secret(room):
    text = re.sub(r"data:image[^)]*", "", room.handout("001").read_text())
    assert (room.course / "secret.txt").read_text()[:16] not in text
    checked = 0
    for line in room.do("key", "--json", "--student", "001").lines:
        for part in line["parts"].values():
            if part["kind"] == "text":
                assert json.dumps(part["answer"][:60])[1:-1] not in text
            # Short answers, such as 3, turn up by chance.
            elif (
                part["kind"] == "number"
                and part["places"] == 4
                and round(part["answer"], 7) != part["answer"]
            ):
                assert f"{part['answer']:.4f}" not in text
                checked += 1
    assert checked > 15


def test_sheet_code_is_visible_and_in_the_metadata(room, notebook):
    code = notebook.metadata.workings.sheet
    assert code in notebook.cells[0].source
    assert code not in room.handout("002").read_text()


def test_the_run_is_shown_once_with_three_described_charts(notebook):
    [run] = [cell.source for cell in notebook.cells if cell.source.startswith("## The run")]
    assert "made up" in run
    charts = re.findall(r"!\[([^\]]+)\]\(data:image/svg\+xml;base64,([^)]+)\)", run)
    assert len(charts) == 3
    for description, data in charts:
        assert ElementTree.fromstring(base64.b64decode(data)).get("aria-label") == description
