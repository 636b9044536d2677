"""The rows of a larger file that a student is given."""

import io
import zipfile

import pytest

from workings.errors import DefinitionError
from workings.solutions.data_files.student_files import sample
from workings.solutions.definition.catalog import ProblemSet
from workings.solutions.definition.files import DataFile
from workings.solutions.definition.yaml_source import Source


def one_row_of(folder, name, content):
    file = DataFile.model_construct(rows=Source(name))
    return sample(ProblemSet("own", folder, {name: content}), file, 1, "seed")


def test_a_workbook_is_refused_and_not_cut_into_lines(tmp_path):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as workbook:
        workbook.writestr("xl/worksheets/sheet1.xml", "<row/>\n" * 9)
    with pytest.raises(DefinitionError, match=r"`trips\.xlsx` is not text"):
        one_row_of(tmp_path, "trips.xlsx", packed.getvalue())


def test_a_file_in_utf_16_is_text(tmp_path):
    assert one_row_of(tmp_path, "trips.csv", "km,min\r\n3,12\r\n".encode("utf-16")) == b"km,min\n3,12\n"
