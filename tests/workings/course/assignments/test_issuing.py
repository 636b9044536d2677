import json

import pytest
from classroom import run


def test_generating_again_changes_nothing_and_a_late_enrolment_adds_one(room):
    before = {path.name: path.read_bytes() for path in room.handout("001").parent.iterdir()}
    room.handout("002").unlink()
    assert "1 new" in room.enrol(["004", "003", "002", "001"]).err
    after = {path.name: path.read_bytes() for path in room.handout("001").parent.iterdir()}
    assert after == before | {"004.ipynb": after["004.ipynb"]}
    assert len({room.sides(each) for each in ("001", "002", "003", "004")}) == 4


def test_stored_numbers_outlast_new_ranges(room):
    before = room.sides("001")
    room.edit("from: 11, to: 499", "from: 3, to: 9")
    room.do("regrade", "--apply")
    room.enrol(["001", "004"])
    assert room.sides("001") == before
    assert room.sides("004")[0] <= 9


def test_a_student_missing_from_a_later_roster_keeps_their_row(room):
    assert "keeping their sheets: 3 students" in room.enrol(["004"]).err
    assert list(room.grade()) == ["001", "002", "003", "004"]


def test_ids_that_lost_their_zeros_are_refused(room):
    assert "leading zeros" in room.enrol(["1", "2", "3"], fails=True).err


def test_a_handout_being_tried_in_place_is_left_alone(room):
    room.handout("001").write_text(work := room.work("001"))
    room.enrol(["001", "004"])
    assert room.handout("001").read_text() == work


def test_other_problems_need_start_over_which_submissions_forbid(room):
    assert "--start-over" in room.enrol(["001"], "-p", "5", fails=True).err
    room.enrol(["001"], "-p", "5,9", "--start-over")
    assert [path.name for path in room.handout("001").parent.iterdir()] == ["001.ipynb"]
    assert "q9_H = ..." in room.handout("001").read_text()
    room.grade(path=room.handout("001"))
    assert "has submissions" in room.enrol(["001"], "--start-over", fails=True).err


def test_an_id_cannot_write_outside_the_course(room):
    room.enrol(["../../../escaped", "/escaped", "..\\escaped"])
    room.grade()
    written = list(room.folder.parent.glob(f"{room.folder.name}/**/*escaped*"))
    assert {path.parent.name for path in written} == {"handouts", "feedback"}
    assert len(written) == 6


@pytest.mark.parametrize("name", ["../hw", "problems", "a/b", "", "CON", "course.yaml"])
def test_an_assignment_needs_a_safe_name(room, name):
    ran = run("generate", room.course, "--assignment", name, "--roster", room.roster, fails=True)
    assert "cannot be the name" in ran.err


def test_a_reissued_sheet_has_new_numbers_and_the_old_one_still_counts(room):
    old_sides, old_work = room.sides("001"), room.work("001")
    room.do("reissue", "--student", "001", "--why", "Saw a friend's.")
    assert room.sides("001") != old_sides
    assert room.grade(path=room.hand_in("old.ipynb", old_work))["001"]["score"] == 2
    grade = room.grade(path=room.hand_in("new.ipynb", room.work("001", q1_half="...")))["001"]
    assert (grade["score"], grade["attempts"]) == (1, 2)


def test_numbers_changed_in_the_notebook_are_not_trusted(room):
    width, height = room.sides("001")
    notebook = room.work("001", q1_area=6, q1_half=3).replace(f"{width} by {height}", "2 by 3")
    assert "2 by 3" in json.dumps(notebook)
    room.grade(path=room.hand_in("hw.ipynb", notebook))
    assert room.part("001", "area")["verdict"] == "incorrect"


def test_too_few_decimals_is_named_as_the_cause(room):
    command = ["generate", room.course, "-a", "coarse", "--roster", room.roster, "-p", 18, "--decimals"]
    assert "temperature-18 cannot be marked fairly with 1 decimal" in run(*command, 1, fails=True).err
    assert "3 handouts" in run(*command, 4, "--start-over").err
