import pytest
from classroom import RECTANGLE, Classroom, run

from workings.autograder.marking import results
from workings.course.grades import regrading


@pytest.fixture(scope="module")
def original_room(tmp_path_factory):
    """Issued with a wrong formula, which one student happens to share."""
    room = Classroom(tmp_path_factory.mktemp("original"), problem=RECTANGLE.replace("area / 2", "area / 4"))
    width, height = room.sides("002")
    room.hand_in("001.ipynb", room.work("001"))
    room.hand_in("002.ipynb", room.work("002", q1_half=width * height / 4))
    room.grade()
    return room


def scores(room):
    return [room.grades()[each]["score"] for each in ("001", "002")]


def test_an_edit_changes_no_mark_until_the_ta_has_seen_it(room):
    room.do("marks give", "--student", "002", "--part", "q1_explain", "--score", 2, "--why", "Good.")
    room.edit("area / 4", "area / 2")
    assert "workings regrade" in room.do("grade", room.inbox).err
    preview = room.do("regrade")
    assert [line.split()[:3] for line in preview.out.splitlines()[1:]] == [
        ["001", "q1_half", "incorrect,"],
        ["002", "q1_half", "correct,"],
    ]
    assert scores(room) == [1, 4]
    room.do("regrade", "--apply")
    assert scores(room) == [2, 3]
    assert "No problem file" in room.do("regrade").err


def test_new_points_and_rubrics_take_effect_and_flag_manual_marks(room):
    room.do("marks give", "--student", "001", "--part", "q1_explain", "--score", 2, "--why", "Good.")
    room.edit("places: 0,", "places: 0, points: 5,")
    room.edit(", Mentions columns.", "")
    room.do("regrade", "--apply")
    grade = room.grades()["001"]
    assert (grade["score"], grade["max_score"]) == (6, 7)
    assert "q1_explain" in grade["flags"][0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("height", "tall", "`tall`"),
        ("  half:", "  quarter:", "`quarter`"),
        ("area / 4", "ln(-area)", "no value"),
        ("area / 4", "[area, 4]", "as numbers"),
    ],
)
def test_an_edit_that_no_longer_fits_names_the_problem(room, old, new, cause):
    room.edit(old, new)
    message = room.do("regrade", "--apply", fails=True).err
    assert "shapes-01 no longer fits" in message
    assert cause in message
    room.grade()
    assert scores(room) == [1, 2]


def test_grading_outlives_a_deleted_or_broken_problem_file(room):
    room.problem.write_text("steps: [")
    assert room.grade()["002"]["score"] == 2
    room.problem.unlink()
    assert room.grade()["002"]["score"] == 2


def test_a_shipped_problem_is_corrected_through_a_copy(tmp_path):
    room = Classroom(tmp_path, options=("-p", "1"))
    room.grade(path=room.handout("001"))
    run("new", room.course, "temperature")
    assert "No problem file" in room.do("regrade").err
    room.problem = room.course / "problems" / "temperature" / "temperature-01.yaml"
    room.edit("    is: scores / T", "    is: scores / T\n    points: 3")
    room.do("regrade", "--apply")
    assert room.grades()["001"]["max_score"] == 3


def test_an_edit_before_the_first_grade_is_not_taken_up(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in("001.ipynb", room.work("001"))
    room.edit("{is: area / 2, ask: Find half of that.}", "{is: area / 3, ask: Find a third of that.}")
    assert "only through `workings regrade`" in room.enrol(["004"]).err
    assert "Find half" in room.handout("004").read_text(encoding="utf-8")
    assert room.grade()["001"]["score"] == 2
    preview = room.do("regrade")
    assert "reads differently on 4 sheets" in preview.err
    assert preview.out.splitlines()[1].split()[:3] == ["001", "q1_half", "correct,"]
    room.do("regrade", "--apply")
    assert room.grades()["001"]["score"] == 1
    assert "Find a third" in room.handout("004").read_text(encoding="utf-8")


def test_a_changed_rule_moves_no_grade_until_a_regrade_is_applied(room, monkeypatch):
    monkeypatch.setitem(results.CREDIT, results.Verdict.CORRECT, 0.25)
    room.grade()
    room.grade("--rerun")
    room.do("extend", "--student", "001", "--until", "2030-01-01", "--why", "Ill.")
    room.do("settings", "--grace-minutes", 5)
    assert scores(room) == [1, 2]
    assert "Marks that change: 3. Totals that rise: 0. Totals that fall: 2." in room.do("regrade").err
    assert scores(room) == [1, 2]
    room.do("regrade", "--apply", "--why", "New rules.")
    assert scores(room) == [0.25, 0.5]
    assert "Why: New rules." in room.do("explain", "--student", "001").out


def test_undoing_a_regrade_takes_later_work_back_with_it(room):
    room.edit("area / 4", "area / 2")
    room.do("regrade", "--apply")
    regrade = room.last_action()
    assert room.grade(path=room.hand_in("003.ipynb", room.work("003")))["003"]["score"] == 2
    run("undo", room.course, regrade)
    assert [each["score"] for each in room.grades().values()] == [1, 2, 1]


@pytest.mark.parametrize(
    ("old", "new", "half"),
    [
        # A corrected key reaches the assignment.
        ("area / 4", "area / 2", "correct"),
        ("width", "breadth", "incorrect"),
        ("area / 4, ask: Find half of that.", "area / 2, ask: Find half of that., places: 1", "incorrect"),
        (RECTANGLE[RECTANGLE.index("  explain:") : RECTANGLE.index("mistakes:")], "", "incorrect"),
    ],
    ids=["key", "given", "precision", "part"],
)
def test_a_release_that_asks_other_questions_leaves_an_issued_set_alone(room, monkeypatch, old, new, half):
    # The course's own set stands in for a shipped one, and the edit for an upgrade.
    monkeypatch.setattr(regrading, "SHIPPED", room.problem.parent.parent)
    room.edit(old, new)
    assert ("Edited since" in room.do("grade", room.inbox).err) == (half == "correct")
    room.do("regrade", "--apply", "--why", "Upgraded.")
    assert (room.part("001", "half")["verdict"], room.grades()["001"]["max_score"]) == (half, 4)
