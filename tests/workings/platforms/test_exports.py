"""Filling in each platform's grade sheet."""

import csv
import io

import pytest

from workings.common.students import Student
from workings.errors import WorkingsError
from workings.platforms.grade_sheet import Grade
from workings.platforms.systems.brightspace import EMPTY_SHEET, fill_brightspace
from workings.platforms.systems.canvas import fill_canvas
from workings.platforms.systems.moodle import fill_moodle

ONE = Student("00429", "Simulated One", "s1@example.edu")
TWO = Student("00430", "Simulated Müller", "s2@example.edu")
THREE = Student("00431", "Simulated Three", "s3@example.edu")
GRADES = [Grade(ONE, 71.5), Grade(TWO, None), Grade(THREE, None, is_excused=True)]

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,HW 4 (76),HW 5 (77),Current Score
,,,,,,,Manual Posting,
    Points Possible,,,,,,10.00,50.00,(read only)
"One, Simulated",101,00429,s1,Lab A,,9.50,,95.00
"Müller, Simulated",102,00430,s2,Lab A,,8.00,12.50,80.00
"Three, Simulated",103,00431,s3,Lab B,,7.25,,72.50
"Student, Test",999,,0a1b2c,Lab A,,,,
"""
MOODLE = """\
Identifier,Full name,Email address,Grade,Maximum Grade,Grade can be changed,Last modified (grade),\
Feedback comments
Participant 71,Simulated One,s1@example.edu,,50.00,Yes,-,
Participant 72,Simulated Müller,s2@example.edu,12.50,50.00,Yes,-,Kept
Participant 73,Simulated Three,s3@example.edu,,50.00,Yes,-,
"""


def parse(text):
    return list(csv.reader(io.StringIO(text)))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.csv"


@pytest.fixture
def canvas(out):
    def fill(text=CANVAS, grades=GRADES, assignment="hw5", column=None):
        notes = fill_canvas("sheet.csv", text.encode(), out, assignment, 100, grades, column)
        return parse(out.read_text(encoding="utf-8")), notes

    return fill


@pytest.fixture
def moodle(out):
    def fill(text=MOODLE, grades=GRADES):
        notes = fill_moodle("sheet.csv", text.encode(), out, 100, grades)
        return parse(out.read_text(encoding="utf-8")), notes

    return fill


def test_canvas_gets_the_identity_columns_this_assignment_and_scored_rows_alone(canvas):
    rows, notes = canvas()
    assert [row[:5] for row in rows] == [row[:5] for row in parse(CANVAS) if row[1] not in ("102", "999")]
    marks = ["HW 5 (77)", "Manual Posting", "50.00", "35.75", "EX"]
    assert [row[5:] for row in rows] == [[mark] for mark in marks]
    assert notes == ["Marks out of 100 are scaled to Canvas's maximum of 50."]


def test_canvas_is_the_same_after_a_spreadsheet_reorders_it_and_adds_a_total(canvas):
    text = io.StringIO()
    csv.writer(text).writerows(row[::-1] for row in [*parse(CANVAS), ["Total", *[""] * 7, "247.50"]])
    assert canvas(text.getvalue()) == canvas()


def test_canvas_keeps_its_dialect(out):
    sheet = "\ufeffStudent;ID;Section;hw5 (77)\r\nPoints Possible;;;1.000,00\r\nOne, Simulated;101;A;"
    fill_canvas("sheet.csv", f"{sheet}\r\n".encode(), out, "hw5", 100, GRADES[:1])
    assert out.read_bytes() == f"{sheet}715,00\r\n".encode()


@pytest.mark.parametrize("column", ["HW 4", "HW 4 (76)", "hw4"])
def test_canvas_column_by_title(canvas, column):
    rows, _ = canvas(column=column)
    assert [row[5] for row in rows] == ["HW 4 (76)", "", "10.00", "7.15", "EX"]


def test_canvas_gets_a_new_column_when_none_fits(canvas):
    rows, notes = canvas(assignment="hw6")
    assert [row[5] for row in rows] == ["hw6", "", "100.00", "71.50", "EX"]
    assert "`--column`" in notes[0].remedy
    rows, _ = canvas('Student,ID,SIS Login ID,Section\n"One, Simulated",101,s1,A', GRADES[:1])
    assert rows[1:] == [
        ["    Points Possible", "", "", "", "100.00"],
        ["One, Simulated", "101", "s1", "A", "71.50"],
    ]


def test_canvas_column_is_never_guessed(canvas):
    with pytest.raises(WorkingsError, match=r"could be `HW5 \(76\)` and `HW 5 \(77\)`"):
        canvas(CANVAS.replace("HW 4", "HW5"))
    with pytest.raises(WorkingsError, match="no assignment called `Current Score`"):
        canvas(column="Current Score")


def test_unmatched_rows_and_students_are_noted(canvas):
    rows, notes = canvas(grades=[Grade(ONE, 0), Grade(TWO, 1), Grade(Student("9", "Simulated Nine"), 50)])
    assert [row[5] for row in rows[3:]] == ["0.00", "0.50"]
    assert "row 6: Canvas user 103" in notes[1]
    assert "Simulated Nine (9) has no row" in notes[2]


def test_a_namesake_who_is_not_on_the_roster_gets_no_mark(canvas):
    rows, _ = canvas(CANVAS.replace("Three,", "One,"), GRADES[:1])
    assert [(row[1], row[5]) for row in rows[3:]] == [("101", "35.75")]
    rows, _ = canvas(CANVAS.replace("Three,", "One,"), [Grade(Student("x", "Simulated One"), 1)])
    assert rows[3:] == []


def test_canvas_gets_a_row_for_a_student_who_came_after_the_sheet(out):
    late = Student("00500", "Simulated Late", section="Lab C", aliases={"canvas": "150", "sis": "00500"})
    fill_canvas("sheet.csv", CANVAS.encode(), out, "hw5", 100, [Grade(late, 80)], add_rows=True)
    assert parse(out.read_text())[3:] == [["Late, Simulated", "150", "00500", "", "Lab C", "40.00"]]


def test_moodle_changes_only_grades_and_comments(moodle):
    rows, notes = moodle(grades=[Grade(ONE, 71.5, comment="=p < 1\nWell done"), *GRADES[1:]])
    expected = parse(MOODLE)
    expected[1][3], expected[1][7] = "35.75", "&#61;p &lt; 1<br>Well done"
    assert rows == expected
    assert "scaled to Moodle's maximum of 50" in notes[0]
    assert "row 4: Simulated Three is excused" in notes[1]


def test_moodle_is_not_sent_a_total_that_someone_added(moodle):
    assert moodle(MOODLE + "Total,,,12.50,150.00\n") == moodle()


def test_moodle_in_german(moodle):
    rows, _ = moodle(
        "ID,Vollständiger Name,Bewertung,Bestwertung,Feedback als Kommentar\n"
        'Teilnehmer/in71,Simulated One,,"100,00",\n',
        [Grade(ONE, 71.5, comment="Gut")],
    )
    assert rows[1] == ["Teilnehmer/in71", "Simulated One", "71,50", "100,00", "Gut"]


def test_moodle_says_what_it_will_not_take(moodle):
    sheet = MOODLE.replace("Yes", "No", 1).replace("Feedback comments", "Other")
    rows, notes = moodle(sheet, [Grade(ONE, 110, comment="Bonus"), Grade(TWO, 0), Grade(THREE, None)])
    assert [row[3] for row in rows[1:]] == ["50.00", "0.00", ""]
    for note, words in zip(notes, ["scaled", "earned 55", "locked", "comments are left out"], strict=True):
        assert words in note


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CANVAS, "Download grading worksheet"),
        ("Tunniste,Koko nimi,Arvosana\nOsallistuja 71,Simulated One,", "language to English"),
        (MOODLE.replace("Maximum Grade", "Scale"), "grade type to Point"),
    ],
    ids=["canvas", "translated", "scale"],
)
def test_a_sheet_that_moodle_cannot_take(moodle, out, text, message):
    with pytest.raises(WorkingsError, match=f"^sheet.csv.*{message}.*`--sheet`"):
        moodle(text)
    assert not out.exists()


@pytest.mark.parametrize("text", [MOODLE, "id,name\n1,Simulated One", ""], ids=["moodle", "typed", "empty"])
def test_a_sheet_that_is_not_canvas(canvas, text):
    with pytest.raises(WorkingsError, match=r"Export Entire Gradebook.*`--sheet`"):
        canvas(text)


def test_platforms_import_csv_only(tmp_path):
    with pytest.raises(WorkingsError, match="imports CSV only"):
        fill_moodle("sheet.csv", MOODLE.encode(), tmp_path / "out.xlsx", 100, GRADES)


BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Email,HW 4 Points Grade <Numeric MaxPoints:10>,\
HW 5 Points Grade <Numeric MaxPoints:50 Weight:10 Category:Homework>,HW 5 Weighted Grade,End-of-Line Indicator
#00429,#s1,One,Simulated,s1@example.edu,9,,,#
#00430,#s2,Müller,Simulated,s2@example.edu,8,12.5,2.5,#
#00431,#s3,Three,Simulated,s3@example.edu,7,,,#
"""


def test_brightspace_gets_its_keys_one_item_and_scored_rows(out):
    notes = fill_brightspace("sheet.csv", BRIGHTSPACE.encode(), out, "hw5", 100, GRADES)
    assert out.read_text() == (
        "OrgDefinedId,Username,HW 5 Points Grade,End-of-Line Indicator\n#00429,#s1,35.75,#\n"
    )
    assert ["maximum of 50" in notes[0], "Simulated Three is excused" in notes[1]] == [True, True]


def test_brightspace_by_username_alone(out):
    sheet = b"Username,Quiz Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#s1,,#\n"
    fill_brightspace("sheet.csv", sheet, out, "hw5", 100, GRADES[:1], "quiz")
    assert out.read_text() == "Username,Quiz Points Grade,End-of-Line Indicator\n#s1,7.15,#\n"


def test_brightspace_from_ids_alone_says_what_marks_are_out_of(out):
    notes = fill_brightspace("the roster", EMPTY_SHEET, out, "hw5", 100, GRADES, "Homework 5", add_rows=True)
    assert parse(out.read_text()) == [
        ["OrgDefinedId", "Homework 5 Points Grade", "End-of-Line Indicator"],
        ["#00429", "71.50", "#"],
    ]
    assert "out of 100" in notes[0]
