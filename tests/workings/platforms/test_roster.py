"""Reading a roster."""

import contextlib
import io
import re
from pathlib import PureWindowsPath

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workings.common.files import file_stem
from workings.common.students import Student
from workings.errors import WorkingsError
from workings.platforms.roster import read_roster

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def read(text):
    return read_roster("class.csv", text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "id,name,email\n00429,Simulated One,s1@example.edu",
        "E-Mail Address;Full Name;Student No.\ns1@example.edu;Simulated One;00429",
        "Stats 101,,\nID,\n\n STUDENT_ID ,Surname,Given name,Email\n"
        ",,,\n 00429 ,One,Simulated,s1@example.edu\n\n",
        "id,Student #,name,email\n1,00429,Simulated\u00a0 One,s1@example.edu",
        'id,name,email\n"=""00429""",Simulated One\0,s1@example.edu\nid,name,email\n---,---,---',
        "Matrikelnummer;Name;Vorname;E-Mail-Adresse\n'00429;One;Simulated;s1@example.edu",
        "First Name,Last Name,SID,Email,Role\nSimulated,One,00429,s1@example.edu,Student",
        "First name,Last name,ID number,Institution,Email address,Course total (Real)\n"
        "Simulated,One,00429,,s1@example.edu,-",
    ],
)
def test_one_student_however_the_list_is_laid_out(text):
    roster = read(text)
    assert [(each.id, each.name, each.email) for each in roster.students] == [
        ("00429", "Simulated One", "s1@example.edu")
    ]
    assert roster.notes == []


def test_canvas():
    roster = read(
        "Student,ID,SIS User ID,SIS Login ID,Section,HW 4 (76)\n"
        ",,,,,Manual Posting\n"
        "    Points Possible,,,,,10.00\n"
        '"One, Simulated",101,00429,s1,Lab A,9.00\n'
        '"Two, Simulated, Jr.",102,,s2@example.edu,Lab B,\n'
        '"Student, Test",999,,0a1b2c,Lab A,\n'
    )
    assert roster.students == [
        Student("00429", "Simulated One", "", "Lab A", {"canvas": "101", "sis": "00429", "login": "s1"}),
        Student(
            "102",
            "Simulated Two, Jr.",
            "s2@example.edu",
            "Lab B",
            {"canvas": "102", "login": "s2@example.edu"},
        ),
    ]
    assert roster.notes == ["class.csv, row 6: skipped `Test Student`, Canvas's test student."]


def test_a_typed_list_with_canvas_headings_has_no_canvas_ids():
    assert read("Student,ID,Section\nSimulated One,7,A").students == [Student("7", "Simulated One", "", "A")]


@pytest.mark.parametrize(
    "headings",
    [
        "Identifier,Full name,Email address,Grade,Maximum Grade\nParticipant 71",
        "ID,Vollständiger Name,E-Mail-Adresse,Bewertung,Bestwertung\nTeilnehmer/in71",
        "Identificador,Nombre completo,Dirección de correo,Calificación,Calificación máxima\nParticipante 71",
    ],
)
def test_a_moodle_participant_number_is_an_alias_and_not_the_id(headings):
    assert read(f"{headings},Simulated One,s1@example.edu,,100.00").students == [
        Student("s1@example.edu", "Simulated One", "s1@example.edu", "", {"moodle": "71"})
    ]


def test_an_id_that_was_saved_as_a_float_is_whole_again():
    assert [student.id for student in read("id,name\n429.0,A\n4.10,B").students] == ["429", "4.10"]


def test_moodle_participants():
    assert read("First name,Last name,Email address,Groups\nSimulated,One,s1@example.edu,A").students == [
        Student("s1@example.edu", "Simulated One", "s1@example.edu", "A")
    ]


def test_staff_totals_and_missing_ids_are_noted():
    roster = read(
        "SID,Name,Email,Role\n1,Simulated One,s1@example.edu,Student\n,Simulated Aide,a@example.edu,TA\n"
        ",Simulated Two,s2@example.edu,Student\nTotal,2\nPrinted on Monday\n"
    )
    assert [student.id for student in roster.students] == ["1", "s2@example.edu"]
    assert [re.search(r"row (\d)", note)[1] for note in roster.notes] == ["3", "4", "5", "6"]


def test_the_list_is_found_among_the_sheets_of_a_workbook():
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    workbook.active["A1"] = "Read me first"
    for title, number in [("Lab A", 429), ("Lab B", 430)]:
        sheet = workbook.create_sheet(title)
        sheet.append(["id", "name"])
        sheet.append([number, "Simulated One"])
    workbook.save(content)
    roster = read_roster("class.xlsx", content.getvalue())
    assert roster.students == [Student("429", "Simulated One")]
    assert roster.notes == ["class.xlsx: only the sheet `Lab A` was read, not `Lab B`."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\nid,name\n7,A\n\n7,B", "rows 3 and 5: both have the same id, `7`"),
        ("id,name\nab1,A\nAB1,B", "rows 2 and 3: .* apart from case"),
        ("id,name\n1,A\n,B", "row 3: `B` has no id"),
        ("Student ID,SID,name\n1,2,A", "row 1: both `Student ID` .* and `SID`"),
        ("id,name\n1.23457E+11,A", "row 2: a spreadsheet has rounded"),
        ("id,name,email\n1,One, Simulated,s1@example.edu", "row 2: has more cells"),
        ("id,name\n", "no students below the headings in row 1"),
        ("1,Simulated One", "id,name,email"),
        ("", "id,name,email"),
    ],
)
def test_faults_name_the_row(text, message):
    with pytest.raises(WorkingsError, match=f"^class.csv.*{message}"):
        read(text)


@quick
@given(
    st.sampled_from([b"", b"id,name\n", b"Student,ID,SIS User ID,Section\n", b"ID,Bestwertung\n"]),
    st.binary(max_size=30) | st.text('a1,;"\n\r\0 ', max_size=30).map(str.encode),
)
def test_any_file_gives_students_with_ids_or_a_message(headings, body):
    with contextlib.suppress(WorkingsError):
        assert all(student.id for student in read_roster("class.csv", headings + body).students)


@pytest.mark.parametrize("student_id", ["00429", "Ab-1_c", "s.one@example.edu", "console"])
def test_an_ordinary_id_is_its_own_stem(student_id):
    assert file_stem(student_id) == student_id


AWKWARD = [
    "",
    ".",
    "..",
    "../x",
    "a/b",
    "a+2Fb",
    "a\\b",
    "C:x",
    "NUL",
    "con.x",
    "x.",
    "x ",
    "x",
    "é",
    "e\u0301",
]


@quick
@given(st.sets(st.text(max_size=6) | st.text("./\\+2F", max_size=4), max_size=8))
def test_stems_are_safe_and_distinct(drawn):
    ids = {*drawn, *AWKWARD, "x" * 300, "x" * 301}
    stems = {file_stem(each) for each in ids}
    assert len(stems) == len(ids)
    for stem in stems:
        assert re.fullmatch(r"[\w@+.-]{1,120}", stem, re.ASCII)
        assert stem == stem.strip(".")
        assert PureWindowsPath(stem).name == stem
        assert stem.split(".")[0].upper() not in ("CON", "NUL", "PRN", "AUX", "COM1", "LPT1")


def test_brightspace():
    text = (
        "OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator\n"
        "#00429,#s1,One,Simulated,s1@example.edu,#\n#,#s2,Two,Simulated,,#\n"
    )
    assert read_roster("class.csv", text.encode()).students == [
        Student("00429", "Simulated One", "s1@example.edu", aliases={"sis": "00429", "login": "s1"}),
        Student("s2", "Simulated Two", aliases={"login": "s2"}),
    ]


@pytest.mark.parametrize(
    "text", ['id\n"1\n2\n3"\n', 'id,name,email\n1,"One\n2,Two\n3,Three",s3@example.edu\n']
)
def test_a_stray_quote_never_loses_students(text):
    with pytest.raises(WorkingsError, match="row 2: a stray quote"):
        read_roster("class.csv", text.encode())


def test_a_line_break_in_a_workbooks_id_is_not_blamed_on_a_quote():
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["id", "E-mail"], ["1", "s1@example.edu\nhome@example.org"]):
        workbook.active.append(row)
    workbook.save(content)
    with pytest.raises(WorkingsError, match="row 2: the cell under `E-mail` has more than one line"):
        read_roster("class.xlsx", content.getvalue())
