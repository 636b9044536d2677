import pytest

from workings.course.prose.similarity import is_near, words_of

ROWS = "Each of the rows holds as many squares as there are columns."


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("  each of the ROWS holds as many squares, as there are columns", "same"),
        ("Each of the rows holds as many squares as there are colums.", "near"),
        ("Each of the rows never holds as many squares as there are columns.", "near"),
        ("Columns are there as squares many as holds rows the of each.", "apart"),
        ("Because it is the formula.", "apart"),
    ],
)
def test_how_alike_two_answers_are(other, expected):
    first, second = words_of(ROWS), words_of(other)
    assert ("same" if first == second else "near" if is_near(first, second) else "apart") == expected


@pytest.mark.parametrize(("first", "second"), [("T < 1", "T > 1"), ("-2", "2"), (".5", "5"), ("1.5", "1, 5")])
def test_signs_and_points_tell_answers_apart(first, second):
    assert words_of(first) != words_of(second)
