"""Staff forms that must neither freeze a mark by accident, nor lose what was typed."""

import pytest
from classroom import PLAIN, Classroom, run
from page_forms import agree, form, press

from workings.web.access import LOGIN_COOKIE

WHY = ("--why", "A reason.")
MANAGE, WORK = "/staff/a/hw/manage", "/staff/a/hw/work?student=001"


@pytest.fixture(scope="module")
def original_room(tmp_path_factory):
    return Classroom(tmp_path_factory.mktemp("original"), problem=PLAIN)


@pytest.fixture
def served(serving, room):
    with serving(room) as served:
        yield served


def percents(served):
    return [each["percent"] for each in served.room.totals().values()]


def test_a_comment_alone_is_no_override(served):
    width, height = served.room.sides("001")
    served.upload("001", q1_area=width * height + 50)
    press(served.ta, WORK, "Save the mark", comment="Look again.", why="A comment.")
    served.room.edit("width * height,", "width * height + 50,")
    served.room.do("regrade", "--apply")
    part = served.room.part("001", "area")
    assert (part["verdict"], part["score"], part["comment"]) == ("correct", 1, "Look again.")


def test_a_mark_for_the_whole_loses_the_late_penalty(served):
    room = served.room
    room.do("settings", "--due", "2020-01-01", "--late-penalty", 10)
    room.grade("--submitted-at", "2020-01-03 12:00", path=room.hand_in("001.pdf", b"%PDF-"))
    press(served.ta, WORK, "Save the mark", score=2, why="Read by eye.")
    room.do("marks give", "--student", "002", "--score", 2, "--submitted-at", "2020-01-02 09:00", *WHY)
    room.do("marks give", "--student", "003", "--score", 2, *WHY)
    assert percents(served) == [80, 90, 100]
    assert "Days late: 2. Points taken off: 0.4." in room.do("explain", "--student", "001").out
    # The box holds the mark that was given, so saving it again takes nothing more off.
    press(served.ta, WORK, "Save the mark", why="Again.")
    assert percents(served)[0] == 80
    room.do("extend", "--student", "001", "--until", "2020-01-04", *WHY)
    assert percents(served)[0] == 100


def test_sections_are_saved_together_and_a_student_in_two_has_the_later_deadline(served):
    boss, room = served.instructor, served.room
    for student, section in {"001": "A", "002": "B", "003": "A and B"}.items():
        run("enrol", room.course, "--student", student, "--section", section)
    dates = {"until-A": "2099-01-03T12:00", "until-B": "2099-01-05T12:00"}
    assert "until-A and B" not in boss.get(MANAGE).text
    press(boss, MANAGE, "Save the sections", **dates)
    for student, day in {"001": "03", "002": "05", "003": "05"}.items():
        assert f"due 2099-01-{day} 12:00" in served.web.read(served.link(student))
    assert [each["id"] for each in run("totals", room.course, "--section", "b", "--json").lines] == [
        "002",
        "003",
    ]


def test_a_deadline_in_the_past_is_previewed_unasked(served):
    boss = served.instructor
    asked = press(boss, MANAGE, "Save the settings", due="2020-01-01T12:00")
    assert "Grades that change: 3, of which 3 fall" in boss.words(asked) and percents(served) == [None] * 3
    agree(boss, asked)
    assert percents(served) == [0] * 3


def test_an_open_editor_saves_after_signing_in_again(served):
    boss = served.instructor
    save = form(boss, "/staff/write/shapes/shapes-01.yaml", "Save")
    boss.cookies.delete(LOGIN_COOKIE)
    text = PLAIN.replace("A rectangle\n", "An oblong\n")
    assert save.send(text=text).status_code == 403
    press(boss, "/login", "Sign in", name="Simulated Instructor", password="simulated password")
    save.send(text=text).raise_for_status()
    assert served.room.problem.read_text().startswith("title: An oblong")


def test_an_email_can_be_corrected(served):
    boss, page = served.instructor, "/staff/students/one?student=001"
    assert "not one email" in press(boss, page, "Save the details", email="simulated.example.edu").text
    assert (
        "002 has that email" in press(boss, page, "Save the details", email="Simulated002@example.edu").text
    )
    press(boss, page, "Save the details", email="corrected@example.edu")
    assert served.course.gradebook.student("001").email == "corrected@example.edu"


def test_a_ta_downloads_grades_and_the_picker_shows_points(served):
    served.upload("001")
    for page, button, cell in [
        ("/staff/a/hw", "Grades as CSV", ",graded,2,2,"),
        ("/staff/gradebook", "Export as CSV", ",100,100,"),
    ]:
        job = press(served.ta, page, button)
        assert cell in served.ta.get(f"{job.url.path}/file").text
    assert "A rectangle · 2 points" in served.instructor.read("/staff/new")


@pytest.mark.parametrize(
    ("column", "heading"),
    [("Homework 1 (77)", "Homework 1 (77)"), ("hw (77)", "hw (77)"), ("Quiz (5)", "Homework 1")],
)
def test_the_canvas_export_goes_by_the_title(tmp_path, column, heading):
    room = Classroom(tmp_path, options=("--set", "shapes", "--title", "Homework 1"))
    sheet, out = tmp_path / "canvas.csv", tmp_path / "out.csv"
    sheet.write_text(
        f"Student,ID,SIS User ID,SIS Login ID,Section,{column}\n"
        "Points Possible,,,,,4\nSimulated 001,9,001,s1,A,\n"
    )
    room.do("export", "canvas", "--sheet", sheet, "--out", out)
    assert out.read_text(encoding="utf-8-sig").splitlines()[0].split(",")[5:] == [heading]
