"""The files in a course's folder follow the journal, wherever a run was cut short."""

import os
import subprocess
import sys
import time

import pytest
from classroom import run

from workings.actions.submissions import GradeFiles
from workings.common.files import replacing
from workings.course.assignments import handouts, issuing
from workings.course.assignments.contents import Choice
from workings.course.assignments.scheduling import change_settings
from workings.course.grades import accommodations
from workings.course.roster import drop
from workings.reports import publishing
from workings.reports.course_folder import refresh_folder
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext
from workings.store.undo import undo


def by():
    return ActionContext("a TA", "A reason.")


@pytest.fixture
def course(room):
    room.grade(path=room.hand_in("001.ipynb", room.work("001")))
    with Course(room.course) as opened:
        refresh_folder(opened)
        yield opened


def hw(course, name="hw"):
    return Assignment.open(course, name)


def written(course):
    return {path: path.stat().st_ino for path in course.folder.glob("*/*/*")}


def rewritten_by(course, **options):
    before = written(course)
    refresh_folder(course, **options)
    after = written(course)
    return sorted(
        each.relative_to(course.folder).as_posix() for each in after if after[each] != before.get(each)
    )


def killed_after_one_file(course, monkeypatch, module):
    write = module.write_text

    def write_and_die(*arguments):
        write(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(module, "write_text", write_and_die)
        refresh_folder(course)


def test_only_what_has_changed_is_written(course, room):
    room.set_second()
    refresh_folder(course)
    assert (refresh_folder(course), rewritten_by(course)) == ([], [])
    accommodations.excuse(hw(course), [hw(course).student("002")], by())
    assert rewritten_by(course, with_reports=False) == []
    assert rewritten_by(course) == [
        "hw/feedback/002.html", "hw/reports/grades.csv", "hw/reports/grades.json", "hw/reports/index.html",
    ]  # fmt: skip
    assert room.grades()["002"]["excused"]


def test_it_returns_the_reports_that_it_wrote_and_a_dropped_student_loses_their_files(course, room):
    drop(course, [hw(course).student("002")], by())
    assert [each.assignment.name for each in refresh_folder(course)] == ["hw"]
    assert list(course.folder.rglob("002.*")) == [] and list(room.grades()) == ["001", "003"]


@pytest.mark.parametrize("module", [handouts, publishing])
def test_a_killed_run_is_mended_by_the_next(course, room, monkeypatch, module):
    change_settings(hw(course), {"title": "A new title"}, by())
    killed_after_one_file(course, monkeypatch, module)
    refresh_folder(course)
    for each in ("001", "002", "003"):
        assert "A new title" in room.feedback(each) and "A new title" in room.handout(each).read_text()


def test_a_killed_run_is_mended_even_if_its_action_is_undone_first(course, room, monkeypatch):
    before = room.handout("001").read_text()
    change_settings(hw(course), {"title": "A new title"}, by())
    killed_after_one_file(course, monkeypatch, handouts)
    assert room.handout("001").read_text() != before
    undo(course, room.last_action(), by())
    refresh_folder(course)
    assert room.handout("001").read_text() == before


def test_the_pages_of_a_first_grading_that_was_killed_and_undone_lose_their_marks(room, monkeypatch):
    def die(*_):
        raise KeyboardInterrupt

    room.hand_in("001.ipynb", room.work("001"))
    with monkeypatch.context() as patch, Course(room.course) as course, pytest.raises(KeyboardInterrupt):
        patch.setattr(publishing, "_write_all", die)
        GradeFiles("hw", room.inbox).apply(course, by())
    assert "Correct" in room.feedback("001")
    run("undo", room.course, room.last_action())
    assert "Correct" not in room.feedback("001") and "No notebook from you" in room.feedback("001")


def test_folders_follow_renames_and_deletions_that_were_never_refreshed(course, room):
    code = course.gradebook.sheet_codes("hw", "001")[0]
    (course.folder / "hw" / "notes.txt").write_text("The instructor's own.")
    issuing.rename(hw(course), "first", by())
    issuing.generate(course, issuing.Order("hw", Choice.read(course.catalog, "shapes", [], ())), by())
    refresh_folder(course)
    assert code in (course.folder / "first/handouts/001.ipynb").read_text()
    assert code not in room.handout("001").read_text()
    assert '"assignment": "first"' in (course.folder / "first/reports/grades.json").read_text()
    for old, new in (("first", "spare"), ("hw", "first"), ("spare", "hw")):
        issuing.rename(hw(course, old), new, by())
    refresh_folder(course)
    assert code in room.handout("001").read_text() and room.grades()["001"]["score"] == 2
    assert code not in (course.folder / "first/handouts/001.ipynb").read_text()
    issuing.delete(hw(course), by())
    refresh_folder(course)
    assert not room.handout("001").exists() and list(course.folder.glob("*/notes.txt"))
    undo(course, room.last_action(), by())
    refresh_folder(course)
    assert code in room.handout("001").read_text() and room.grades()["001"]["score"] == 2


def test_what_killed_runs_left_goes_and_what_a_live_run_is_writing_stays(course):
    script = """if True:
        import os, pathlib, sys
        from workings.common.files import replacing
        with replacing(pathlib.Path(sys.argv[1])) as draft:
            draft.write_text("half")
            os._exit(1)"""
    for target in ("backup.zip", "hw/feedback/001.html"):
        subprocess.run([sys.executable, "-c", script, course.folder / target], check=False)
    (course.folder / ".rehearsal-abc").mkdir()
    (course.folder / ".rehearsal-abc" / "gradebook.sqlite").write_text("a copy")
    (recent := course.folder / ".draft-on-remote-1-1.zip").touch()
    (old := course.folder / ".draft-on-remote-2-1.zip").touch()
    os.utime(old, (time.time() - 90_000,) * 2)
    assert len(list(course.folder.rglob(".draft-*"))) == 4
    accommodations.excuse(hw(course), [hw(course).student("002")], by())
    with replacing(course.folder / "live.zip") as live:
        live.write_text("whole")
        refresh_folder(course)
        assert {*course.folder.rglob(".draft-*"), *course.folder.glob(".rehearsal-*")} == {live, recent}
