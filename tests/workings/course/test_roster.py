import pytest
from classroom import run

CANVAS = "Student,ID,SIS User ID,SIS Login ID,Section\n"


def enrol(room, text, fails=False):
    (path := room.folder / "list.csv").write_text(text, encoding="utf-8")
    return run("enrol", room.course, "--roster", path, fails=fails).err


def people(room):
    return {
        each["id"]: (each["name"], each["section"]) for each in run("totals", room.course, "--json").lines
    }


def test_generate_needs_no_roster_once_students_are_enrolled(room):
    assert "still enrolled: 2 students" in enrol(
        room, "id,name,section\n003,Simulated Three,A\n004,Simulated 004,B"
    )
    assert people(room)["003"] == ("Simulated Three", "A")
    assert "4 handouts (4 new)" in run("generate", room.course, "-a", "hw2", "--set", "shapes").err
    assert (
        "1 handout (1 new)"
        in run("generate", room.course, "-a", "hw3", "--set", "shapes", "--section", "b").err
    )
    assert "4 handouts (1 new)" in room.do("generate").err


def test_a_course_with_nobody_in_it_says_so(tmp_path):
    run("init", tmp_path / "c")
    assert "Nobody is enrolled" in run("generate", tmp_path / "c", "-a", "hw", fails=True).err


@pytest.mark.parametrize("later", ["S9,s9@example.edu", "S9,other@example.edu", "S9,"])
def test_a_student_who_gains_a_sis_id_is_the_same_student(room, later):
    enrol(room, f'{CANVAS}"Nine, Simulated",79,,s9@example.edu,A')
    room.do("generate")
    sides = room.sides("79")
    (room.roster).write_text(f'{CANVAS}"Nine, Simulated",79,{later},B')
    assert "(0 new)" in room.do("generate", "--roster", room.roster).err
    assert (room.sides("79"), people(room)["79"], len(people(room))) == (sides, ("Simulated Nine", "B"), 4)
    assert room.do("key", "--student", "S9", "--json").lines[0]["student"] == "79"
    enrol(room, "id,name\nS9,Simulated Nine")
    assert len(people(room)) == 4


def test_a_platforms_roster_finds_a_typed_student_by_email(room):
    enrol(room, f'{CANVAS}"001, Simulated",71,,simulated001@example.edu,A')
    assert list(people(room)) == ["001", "002", "003"]
    assert "same email" in enrol(room, "id,name,email\nx2,Simulated 002,simulated002@example.edu", fails=True)


def test_a_dropped_student_leaves_reports_and_comes_back_with_their_work(room):
    room.grade(path=room.hand_in("002.ipynb", room.work("002")))
    run("drop", room.course, "--student", "002", "--student", "003")
    assert list(room.grades()) == list(people(room)) == ["001"]
    assert [each.name for each in (room.course / "hw" / "feedback").iterdir()] == ["001.html"]
    assert "dropped" in room.enrol(["001", "002"]).err
    assert "has been dropped" in room.do("excuse", "--student", "002", "--why", "Ill.", fails=True).err
    assert room.grade() and not room.report()["unmatched"]
    run("drop", room.course, "--student", "002", "--undo")
    assert room.grades()["002"]["score"] == 2
    assert room.handout("002").exists() and not room.handout("003").exists()


def test_the_wrong_roster_is_noticed_and_can_be_undone(room):
    assert "If it is the wrong file, undo this" in room.enrol(["901", "902"]).err
    run("undo", room.course, room.last_action())
    assert list(people(room)) == ["001", "002", "003"]
    assert not room.handout("901").exists()
