"""Reading a submitted file into cells, and refusing one that is no notebook."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workings.autograder.notebooks.answers import find_answers
from workings.autograder.notebooks.document import (
    BrokenFile,
    Cell,
    read_document,
    salvage_sheet_codes,
)
from workings.autograder.notebooks.slots import Slot

CODE, OTHER_CODE = "WK-7H2M-0QXZ-4B9K-TT1C", "WK-AAAA-BBBB-CCCC-DDDD"
ANSWERS = '# Answers to problem 5\n\nq5_p = −0.5\n\nq5_why = """Flatter.\n\nThat is all.\n\n"""'


def notebook(*cells, **metadata):
    return json.dumps(
        {"cells": list(cells), "metadata": metadata, "nbformat": 4}, indent=1, ensure_ascii=False
    )


def code(source, **fields):
    return {"cell_type": "code", "source": source, **fields}


HANDOUT = notebook(
    {"cell_type": "markdown", "source": ["# Homework\n", f"Sheet {CODE}"]},
    code(ANSWERS.splitlines(keepends=True), outputs=[{"text": OTHER_CODE}]),
    workings={"format": 1, "sheet": CODE},
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["hw (1).ipynb", "hw.ipynb.txt", "hw.py"])
def test_a_notebook_is_known_by_its_content(name, encoding):
    document = read_document(name, HANDOUT.encode(encoding))
    assert document.cells == [Cell(f"# Homework\nSheet {CODE}", False, None), Cell(ANSWERS, True, 5)]
    assert document.sheet_codes == [CODE]
    assert document.metadata == {"format": 1, "sheet": CODE}


def test_the_code_in_the_metadata_comes_first():
    content = notebook(code(f"# {OTHER_CODE} {CODE}"), workings={"sheet": CODE})
    assert read_document("a.ipynb", content.encode()).sheet_codes == [CODE, OTHER_CODE]


@pytest.mark.parametrize(
    ("cell", "problem"),
    [
        (code("", metadata={"workings": {"answers": 7}}), 7),
        (code("", id="q7-answers"), 7),
        (code("", metadata={"id": "q7-answers"}), 7),
        (code("import math\n# Answers to problem 7"), 7),
        (code("", metadata={"workings": {"answers": True}}, id=3), None),
        (code(None, metadata=[]), None),
    ],
)
def test_any_one_mark_makes_an_answer_cell(cell, problem):
    assert read_document("a.ipynb", notebook(cell).encode()).cells[0].answers_to == problem


def test_outputs_and_pasted_pictures_are_dropped():
    picture = {"cell_type": "markdown", "source": f"![](data:image/png;base64,{'A' * 3_000_000})"}
    content = notebook(code("x = 1", outputs=[{"text": "y" * 50_000_000}]), picture).encode()
    sources = [cell.source for cell in read_document("a.ipynb", content).cells]
    assert sources == ["x = 1", "![](data:image/png;base64,)"]


def test_no_break_spaces_are_spaces():
    assert read_document("a.py", ANSWERS.replace(" ", "\u00a0").encode()).cells == [Cell(ANSWERS, True, 5)]


def test_cells_can_be_stored():
    document = read_document("a.ipynb", rb'{"cells": [{"source": "a\ud800\u0000\r\nb"}]}')
    assert document.cells[0].source == "a?\nb"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n", "empty"),
        (b"%PDF-1.7\n", "PDF"),
        (b"<!DOCTYPE html><html>", "HTML"),
        (b"PK\x03\x04....[Content_Types].xml", "Word"),
        (b"PK\x03\x04....hw.ipynb", "archive"),
        (b"\x89PNG\r\n", "picture"),
        (b"my answers", "not a notebook"),
        (b'{"cells": 3}', "no notebook cells"),
        (b'{"cells": [\n<<<<<<< HEAD\n]}', "damaged at line 2"),
        (b'{"cells": ["caf\xe9"]}', "UTF-8"),
        pytest.param(b'{"a":' * 200_000, "nested", id="deep"),
        pytest.param(notebook(*[code("")] * 5001).encode(), "5,000 cells", id="cells"),
        pytest.param(notebook(code("\n" * 50_001)).encode(), "50,000 lines", id="lines"),
        pytest.param(notebook(code("x" * 2_000_001)).encode(), "2,000,000 characters", id="characters"),
    ],
)
def test_a_broken_file_is_told_its_cause(content, cause):
    with pytest.raises(BrokenFile, match=cause):
        read_document("hw.ipynb", content)


def test_a_file_cut_anywhere_is_truncated():
    content = HANDOUT.encode()
    for length in range(1, len(content)):
        with pytest.raises(BrokenFile, match="truncated"):
            read_document("hw.ipynb", content[:length])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_code_is_salvaged_from_a_truncated_file(encoding):
    assert salvage_sheet_codes(HANDOUT[:150].encode(encoding)) == [CODE]


EXPORTS = {
    "jupyter": f"#!/usr/bin/env python\n# Sheet {CODE}\n\n# In[ ]:\n\n{ANSWERS}\n\n# It's next\n# In[2]:\n",
    "percent": f"# %% [markdown]\n# Sheet {CODE}\n\n# %%\n{ANSWERS}\n\n# %%\n",
    "colab": f'# -*- coding: utf-8 -*-\n"""hw\n\nSheet {CODE}\n"""\n\n{ANSWERS}\n\n"""## It\'s next"""\n\n',
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("export", EXPORTS)
def test_a_script_keeps_its_cells(export, newline):
    script = EXPORTS[export] + "q5_p = 99\n"
    document = read_document("hw.py", script.replace("\n", newline).encode())
    found = find_answers(document, [Slot("q5_p", 5, "number"), Slot("q5_why", 5, "text")])
    assert document.sheet_codes == [CODE]
    assert found.written == {"q5_p": "−0.5", "q5_why": "Flatter.\n\nThat is all."}


@pytest.mark.parametrize(
    "script",
    [
        "# In[1]:\nx = 1\n\n# # Answers to problem 5\n# \n# q5_p = 0.5\n",
        "# %% [markdown]\n# # Answers to problem 5\n# q5_p = 0.5\n",
        'x = 1\n\n"""# Answers to problem 5\n\nq5_p = 0.5\n"""\n',
    ],
)
def test_an_answer_cell_turned_into_markdown_survives_export(script):
    found = find_answers(read_document("hw.py", script.encode()), [Slot("q5_p", 5, "number")])
    assert found.written == {"q5_p": "0.5"}
    assert "Markdown" in found.flags[0]


KEYS = st.sampled_from(["cells", "source", "metadata", "workings", "answers", "sheet", "id", "worksheets"])
SHAPES = st.recursive(
    st.none() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner),
    max_leaves=6,
)


@given(st.lists(st.dictionaries(KEYS, SHAPES, max_size=3), max_size=2), SHAPES)
def test_any_shape_is_read_or_refused(cells, metadata):
    with suppress(BrokenFile):
        document = read_document("a.ipynb", json.dumps({"cells": cells, "metadata": metadata}).encode())
        json.dumps(document.cells, ensure_ascii=False).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line", ["q1_x = −1.5", "q1_x = '≈ ½'", "q1_x = 2×3"])
def test_a_short_script_keeps_its_characters(line, encoding):
    assert read_document("hw.py", line.encode(encoding)).cells[0].source == line
