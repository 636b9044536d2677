"""What next term's course takes from last term's."""

from classroom import Classroom, run

from workings.course.assignments.course_copy import copy_course
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext, Topic


def test_a_copy_has_the_assignments_and_nothing_of_the_class(tmp_path):
    room = Classroom(tmp_path)
    room.hand_in("001.ipynb", room.work("001"))
    room.grade()
    room.do("settings", "--due", "2020-03-01", "--weight", 3, "--feedback", "solutions")
    room.add_problem(2)
    run("generate", room.course, "-a", "quiz", "--problems", "shapes-02", "--opens", "2020-01-01")
    room.set_second("--opens", "2999-01-01", "--due", "2999-02-01")
    run("rules", room.course, "--drop-lowest", 1)
    room.problem.with_name("shapes-02.yaml").unlink()
    room.problem.write_text(room.problem.read_text().replace("A rectangle\n", "Corrected\n"))
    with Course(room.course) as old, Course.create(tmp_path / "next") as new:
        copy_course(old, new, ActionContext("Simulated Teacher", "Copied."))
        assert new.secret != old.secret and new.rules.drop_lowest == 1
        topics = {each for (each,) in new.gradebook.sql("SELECT topic FROM journal")}
        assert topics == {Topic.NAME, Topic.CONTENTS, Topic.SETTING}
        hw, quiz, later = Assignment.all_of(new)
        assert (hw.policy.due, hw.policy.weight, hw.policy.feedback, hw.policy.draft) == (
            None,
            3,
            "hints",
            False,
        )
        assert (quiz.policy.opens, quiz.policy.draft, quiz.points) == (None, True, 2)
        assert (later.policy.opens.year, later.policy.due.month, later.policy.draft) == (2999, 2, False)
    run("generate", new.folder, "-a", "hw", "--roster", room.roster)
    assert "Corrected" in (new.folder / "hw" / "handouts" / "001.ipynb").read_text(encoding="utf-8")
    # Its file is gone, so it is as it was issued.
    run("generate", new.folder, "-a", "quiz")
    assert "rectangle is" in (new.folder / "quiz" / "handouts" / "001.ipynb").read_text(encoding="utf-8")


def test_a_saved_assignment_keeps_the_id_that_its_links_name(tmp_path):
    room, saved, folder = Classroom(tmp_path, size=1), tmp_path / "saved.yaml", tmp_path / "next"
    room.do("assignment rename", "--to", "first")
    run("assignment", "save", room.course, "-a", "first", "--out", saved)
    run("init", folder)
    (room.course / "problems" / "shapes").rename(folder / "problems" / "shapes")
    run("generate", folder, "--from", saved, "-a", "another", "--roster", room.roster)
    run("generate", folder, "--from", saved)
    with Course(folder) as course:
        assert course.gradebook.assignment_names() == {"another": "another", "hw": "first"}


def test_a_new_deadline_drops_the_sections_deadlines_that_have_passed(tmp_path):
    room, saved = Classroom(tmp_path, size=2), tmp_path / "saved.yaml"
    room.roster.write_text("id,name,section\n001,Simulated 001,A\n002,Simulated 002,B")
    saved.write_text(
        "name: next\nproblems: [shapes]\ndue: 2020-03-01\nsections: {A: 2020-03-02, B: 2999-03-02}"
    )
    run("generate", room.course, "--from", saved, "--roster", room.roster, "--due", "2999-03-01")
    with Course(room.course) as course:
        assert list(Assignment.open(course, "next").section_dues) == ["b"]
