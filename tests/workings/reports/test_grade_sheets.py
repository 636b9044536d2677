import csv

import pytest
from classroom import Classroom, run


def worksheet(first, grade=""):
    rows = [f"Participant {first + n},Simulated 00{n},00{n},{grade},4,{grade and 'Old'}" for n in (1, 2, 3)]
    return "\n".join(["Identifier,Full name,ID number,Grade,Maximum Grade,Feedback comments", *rows])


def enrol(room, text, assignment="hw"):
    room.roster.write_text(text)
    run("generate", room.course, "--assignment", assignment, "--set", "shapes", "--roster", room.roster)


def export(room, form, *options, assignment="hw", fails=False):
    out = room.folder / "out.csv"
    told = run(
        "export", room.course, form, "--assignment", assignment, "--out", out, *options, fails=fails
    ).err
    return told if fails else (list(csv.reader(out.read_text().splitlines())), told)


@pytest.mark.parametrize(
    ("small", "added"),
    [
        ("id,name\n004,Simulated 004", []),
        (
            'Student,ID,SIS User ID,Section\n"004, Simulated",74,004,B',
            [["004, Simulated", "74", "004", "B", "4.00"]],
        ),
    ],
    ids=["typed", "canvas"],
)
def test_one_more_student_does_not_break_the_canvas_export(room, small, added):
    rows = [f'"00{n}, Simulated",7{n},00{n},A,' for n in (1, 2, 3)]
    enrol(room, "\n".join(["Student,ID,SIS User ID,Section,hw (55)", "    Points Possible,,,,8", *rows]))
    enrol(room, small)
    for student in ("001", "004"):
        room.hand_in(f"{student}.ipynb", room.work(student))
    room.grade()
    rows, told = export(room, "canvas")
    assert (rows[0][-1], rows[2:]) == ("hw (55)", [["001, Simulated", "71", "001", "A", "4.00"], *added])
    assert ("Simulated 004 (004) has no row" in told) == (not added)


def test_a_typed_roster_is_enough_for_brightspace_but_not_for_canvas(room):
    room.grade(path=room.hand_in("hw.ipynb", room.work("001")))
    rows, told = export(room, "brightspace")
    assert rows == [["OrgDefinedId", "hw Points Grade", "End-of-Line Indicator"], ["#001", "2.00", "#"]]
    assert "taken for their Org Defined IDs" in told
    assert "Export Entire Gradebook" in export(room, "canvas", fails=True)


def test_an_assignments_own_worksheet_is_filled_in(room):
    enrol(room, worksheet(70))
    enrol(room, "id,name\n004,Simulated 004")
    room.grade(path=room.hand_in("Simulated 001_71_assignsubmission_file/hw.ipynb", room.work("001")).parent)
    assert export(room, "moodle")[0][1][:4] == ["Participant 71", "Simulated 001", "001", "2.00"]


def test_a_worksheet_that_was_the_roster_of_an_earlier_assignment_is_refused(room):
    for assignment in ("hw", "hw2"):
        enrol(room, worksheet(70), assignment)
    assert "numbers were used for hw," in export(room, "moodle", assignment="hw2", fails=True)
    assert "taken to be hw's own" in export(room, "moodle")[1]
    room.roster.write_text(worksheet(80))
    assert export(room, "moodle", "--sheet", room.roster, assignment="hw2")[0][1][0] == "Participant 81"


def test_a_roster_that_holds_grades_is_not_sent_back(room):
    enrol(room, worksheet(70, grade="3"))
    assert "already holds grades or comments" in export(room, "moodle", fails=True)


def test_a_worksheet_that_the_download_contradicts_is_refused(tmp_path):
    room = Classroom(tmp_path)
    room.grade(path=room.hand_in("Simulated 001_81_assignsubmission_file/hw.ipynb", room.work("001")).parent)
    room.roster.write_text(worksheet(70))
    assert "another assignment's" in export(room, "moodle", "--sheet", room.roster, fails=True)
