"""Reading and writing CSV and its relatives."""

import pytest

from workings.errors import WorkingsError
from workings.solutions.data_files.delimited import read_delimited


def rows(text):
    return list(read_delimited("t.csv", text.encode())[0])


@pytest.mark.parametrize(
    "body",
    [
        '1,"Ann,a@x\n2,Bo,b@x\n3,Cy",c@x\n',
        '1,"Ann,a@x\n\n2,"Bo,b@x\n',
        '1,"Lee, Ann,a@x\n2,"Kim, Bo",b@x\n',
        '1,Ann,"a@x\n2,Bo,b@x"\n',
    ],
)
def test_a_stray_quote_that_swallows_rows_is_named(body):
    with pytest.raises(WorkingsError, match="row 2: a stray quote"):
        rows(f"id,name,email\n{body}")


def test_a_cell_may_still_hold_lines_commas_and_quotes():
    text = 'id,answer,score\n1,"One, two\n""three"", four, five\nsix",2\n2,Ann "Nan" Lee,1\n'
    assert rows(text)[1:] == [["1", 'One, two\n"three", four, five\nsix', "2"], ["2", 'Ann "Nan" Lee', "1"]]


@pytest.mark.parametrize(
    ("piece", "copies", "limit"),
    [(",", 45_000_000, "cells"), ("," * 99 + "\n", 450_000, "cells"), (",", 20_000, "columns")],
    ids=["one line", "many lines", "wide"],
)
def test_a_file_of_commas_is_refused(piece, copies, limit):
    with pytest.raises(WorkingsError, match=f"has more than [0-9,]+ {limit}"):
        rows(piece * copies)


def test_lines_of_prose_are_not_taken_for_rows():
    assert rows('id,note,score\n1,"Good, clear\nshort, too",2\n')[1] == ["1", "Good, clear\nshort, too", "2"]
