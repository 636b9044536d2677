import pytest
from classroom import Classroom, run

LATE = ("--set", "shapes", "--due", "2026-02-27 10:00", "--late-penalty", "10")


@pytest.fixture(scope="module")
def original_room(tmp_path_factory):
    return Classroom(tmp_path_factory.mktemp("original"), options=LATE)


def test_brightspace_gives_the_owner_the_order_and_lateness(room):
    for folder, work in {
        "11-500 - Simulated 001 - Feb 27, 2026 1015 AM": room.work("001"),
        "11-500 - Simulated 001 - Feb 27, 2026 930 AM": room.work("001", q1_area=1, q1_half=7),
        "13-500 - Simulated 003 - Feb 27, 2026 930 AM": room.work("002"),
    }.items():
        room.hand_in(f"{folder}/hw.ipynb", work)
    room.hand_in("index.html", "<html></html>")
    assert "For 3 files: Brightspace's times have no zone" in room.do("grade", room.inbox).err
    assert [room.grades()[each]["score"] for each in ("001", "002")] == [1.8, None]
    assert room.part("003", "area")["score"] == 0
    assert "sheet code of 002" in room.grades()["003"]["flags"][0]


def test_an_unknown_layout_says_what_was_assumed(room):
    room.hand_in("Simulated 002 (late)/hw.ipynb", room.work("001"))
    assert "goes by its sheet code or name, none is late" in room.do("grade", room.inbox).err


def test_a_moodle_groups_file_counts_for_the_member_whose_sheet_it_is(room):
    rows = [f"Participant {n},Simulated 00{n},00{n},{team},10" for n, team in [(1, "A"), (2, "B"), (3, "B")]]
    room.roster.write_text("\n".join(["Identifier,Full name,ID number,Group,Maximum Grade", *rows]))
    room.do("generate", "--roster", room.roster)
    room.hand_in("B_1_assignsubmission_file/hw.ipynb", room.work("003"))
    grades = room.grade()
    assert [each["score"] for each in grades.values()] == [None, None, 2]
    assert "the Moodle group B" in grades["003"]["flags"][0]


def test_a_moodle_team_moves_nobody_out_of_their_section(room):
    run("enrol", room.course, "--student", "003", "--section", "Tuesday")
    room.roster.write_text(
        "Identifier,Full name,ID number,Group,Maximum Grade\nParticipant 3,Simulated 003,003,B,10"
    )
    room.do("generate", "--roster", room.roster)
    room.hand_in("B_1_assignsubmission_file/hw.ipynb", room.work("003"))
    graded = room.grade()["003"]
    assert (graded["section"], graded["score"]) == ("Tuesday", 2)
    assert "the Moodle group B" in graded["flags"][0]


@pytest.mark.parametrize(("earlier", "score"), [("B", 2), ("", None)])
def test_a_later_worksheets_teams_leave_an_earlier_assignments_alone(room, earlier, score):
    run("enrol", room.course, "--student", "003", "--section", "Tuesday")
    for assignment, team in [("hw", earlier), ("next", "C")]:
        row = f"Participant 3,Simulated 003,003,{team},10"
        room.roster.write_text(f"Identifier,Full name,ID number,Group,Maximum Grade\n{row}")
        run("generate", room.course, "--assignment", assignment, "--set", "shapes", "--roster", room.roster)
    room.hand_in(f"{earlier or 'C'}_1_assignsubmission_file/hw.ipynb", room.work("003"))
    graded = room.grade()["003"]
    assert any("the Moodle group" in flag for flag in graded["flags"]) == bool(earlier)
    assert graded["score"] == score


def test_gradescopes_extension_is_recorded_and_staff_can_withdraw_it(room):
    entries = [
        f"submission_{n}:\n  :created_at: 2026-02-28 09:00:00 -05:00\n"
        f"  :submitters:\n  - :sid: '00{n}'\n{more}"
        for n, more in [(1, "    :due_date: 2026-03-01 10:00:00 -05:00\n"), (2, "")]
    ]
    room.hand_in("submission_metadata.yml", "...\n".join(entries))
    for number in (1, 2):
        room.hand_in(f"submission_{number}/hw.ipynb", room.work(f"00{number}"))
    assert "Extensions taken from the download: 001." in room.do("grade", room.inbox).err
    assert [each["score"] for each in room.grades().values()] == [2, 1.8, None]
    room.do("extend", "--student", "001", "--undo", "--why", "Given in error.")
    assert room.grade()["001"]["score"] == 1.8
