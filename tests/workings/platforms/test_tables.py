"""Reading and writing CSV files and workbooks."""

import csv
import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workings.errors import WorkingsError
from workings.platforms.spreadsheets import workbooks
from workings.platforms.spreadsheets.tables import read_table, write_table
from workings.solutions.data_files import delimited

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)
cells = st.text(max_size=12) | st.text("=+-@' \t\r\n\",;|_x0D1é→", max_size=8) | st.just("_x000D__x005F_")


def saved(workbook):
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_rows_keep_their_places_however_the_file_is_saved(separator, encoding, line_end):
    rows = [["Class list"], [], ["id", "name"], ["00429", "Simulated José"], ["7", "Simulated Søren", "x"]]
    text = line_end.join(separator.join(row) for row in rows)
    assert read_table("t.csv", text.encode(encoding)).rows == rows


@pytest.mark.parametrize("text", ["José", "Müller", "Ærø Núñez", "O’Brien", "Šimon", "ÉLODIE", "µ ½ °"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_short_word_is_enough_to_decode(text, encoding):
    assert read_table("t.csv", f"id,name\n1,{text}".encode(encoding)).rows[1] == ["1", text]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("", []),
        ("sep=;\nid;a,b,c\n", [["id", "a,b,c"]]),
        ("id;name\n1;Student, Simulated", [["id", "name"], ["1", "Student, Simulated"]]),
        ("id,note\n1,a;b;c;d\n2,e;f;g;h", [["id", "note"], ["1", "a;b;c;d"], ["2", "e;f;g;h"]]),
        ('id, name\n1, "Student, Simulated"', [["id", "name"], ["1", "Student, Simulated"]]),
        ('id,note\n1,"a\nb"\n2,5" disk', [["id", "note"], ["1", "a\nb"], ["2", '5" disk']]),
        ("id\n00429", [["id"], ["00429"]]),
    ],
)
def test_separators_and_quotes(text, rows):
    assert read_table("t.csv", text.encode()).rows == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'id,name\n1,a\n2,"b\n3,c\n', "row 3: a quote"),
        (b"id,name\n1," + b"x" * 200_000, "row 2: a cell is longer"),
        (b"%PDF-1.7", "is a PDF"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (b"PK\x03\x04cut short", "is damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", "is not text"),
        ("id,name".encode("utf-16-le"), "is not text"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_named(content, message):
    with pytest.raises(WorkingsError, match=f"^t.csv.*{message}"):
        read_table("t.csv", content)


def test_a_workbook_reads_as_it_shows():
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = "hidden"
    workbook.active.sheet_state = "hidden"
    workbook.create_sheet("empty")
    sheet = workbook.active = workbook.create_sheet("list")
    for column, value in enumerate([429.0, 429, 1234, 2.5, 123456789012, datetime(2026, 3, 2), True], 1):
        sheet.cell(3, column, value)
    sheet["B3"].number_format, sheet["C3"].number_format = "00000", r"000\-000"
    shown = ["429", "00429", "001-234", "2.5", "123456789012", "2026-03-02", "TRUE"]
    assert read_table("t.xlsx", saved(workbook)).rows == [[], [], shown]


def test_a_workbook_that_expands_too_far_is_refused():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(100_000_001))
    with pytest.raises(WorkingsError, match="expands to more than 100 MB"):
        read_table("t.xlsx", content.getvalue())


def test_limits_on_bytes_rows_and_cells(monkeypatch):
    with pytest.raises(WorkingsError, match="larger than 50 MB"):
        read_table("t.csv", bytes(50_000_001))
    monkeypatch.setattr(delimited, "MAX_ROWS", 2)
    with pytest.raises(WorkingsError, match="more than 2 rows"):
        read_table("t.csv", b"a\nb\nc\n")
    monkeypatch.setattr(workbooks, "MAX_CELLS", 20)
    workbook = openpyxl.Workbook()
    workbook.active["Z1"] = "far"
    with pytest.raises(WorkingsError, match="more than 20 cells"):
        read_table("t.xlsx", saved(workbook))


def test_csv_suits_scripts_and_runs_nothing(tmp_path):
    rows = [["id", "a", "b", "c"], ["00429", "=1+1", -1.5, None], ["@x", " +1", 2.0, "a;=1+1"]]
    write_table(tmp_path / "t.csv", {"marks": rows, "other": [["left out"]]})
    text = (tmp_path / "t.csv").read_text(encoding="utf-8")
    assert text.startswith("id,a,b,c\n")
    assert '"a;=1+1"' in text
    assert list(csv.reader(io.StringIO(text)))[1:] == [
        ["00429", "'=1+1", "-1.5", ""],
        ["'@x", "' +1", "2", "a;=1+1"],
    ]


def test_a_written_workbook_keeps_kinds_and_is_laid_out(tmp_path):
    rows = [["id", "answer", "score"], ["00429", "=1+1", 1.5], ["#N/A", "word " * 40, None]]
    write_table(tmp_path / "t.xlsx", {"marks": rows, "a/b": [["bell\a"]]})
    workbook = openpyxl.load_workbook(tmp_path / "t.xlsx")
    sheet = workbook["marks"]
    assert workbook.sheetnames == ["marks", "a b"]
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [("00429", "s"), ("=1+1", "s"), (1.5, "n")]
    assert sheet["A3"].data_type == "s"
    assert sheet.freeze_panes == "A2"
    assert (sheet["A1"].font.bold, sheet["A2"].font.bold) == (True, False)
    assert sheet["B3"].alignment.wrap_text
    assert sheet.column_dimensions["A"].width < sheet.column_dimensions["B"].width <= 60


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@quick
@given(body=st.lists(st.tuples(cells, cells), max_size=4))
def test_any_text_survives_a_round_trip(tmp_path_factory, suffix, body):
    path = tmp_path_factory.getbasetemp() / f"round-trip{suffix}"
    rows = [["id", "answer", "end"], *([*row, "end"] for row in body)]
    write_table(path, {"marks": rows})
    assert read_table(path.name, path.read_bytes()).rows == rows


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_an_endless_or_broken_answer_does_not_spoil_the_file(tmp_path, name):
    write_table(tmp_path / name, {"marks": [["a", "b"], ["x" * 200_000, "half \ud83d"]]})
    assert read_table(name, (tmp_path / name).read_bytes()).rows[1] == ["x" * 32_766 + "…", "half ?"]


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(WorkingsError, match=r"folder\.csv: cannot be written"):
        write_table(tmp_path / "folder.csv", {"marks": [["id"]]})
    with pytest.raises(WorkingsError, match=r"must end in \.csv or \.xlsx"):
        write_table(tmp_path / "t.ods", {"marks": [["id"]]})
