"""Erasing one simulated student, Zebedee Quillfeather, from a course in which they have been everywhere."""

import io
import json
import sqlite3
from contextlib import closing

import openpyxl
import pytest
import zstandard
from classroom import Classroom, run

from workings.common.students import Student
from workings.course.accounts import links
from workings.course.erasure import erasing
from workings.course.erasure.erasing import erase_student
from workings.course.erasure.names import Names
from workings.course.live_course import LiveCourse
from workings.course.submissions.file_decisions import give_file
from workings.errors import WorkingsError
from workings.platforms.lti.messages import Launch
from workings.reports.course_folder import refresh_folder
from workings.reports.summary_cache import SummaryCache
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext
from workings.store.outbox import Channel, Outbox
from workings.store.undo import undo

ID, NAME, EMAIL = "zq4471", "Simulated Zebedee Quillfeather", "simulated.zq@example.edu"
TRACES = [ID, "Zebedee", "Quillfeather", EMAIL, "private thought", "private draft"]
WHY = ("--why", "A reason.")


def as_staff(why="A reason."):
    return ActionContext("the instructor", why)


def erase(room):
    with Course(room.course) as course:
        notes = erase_student(course, course.gradebook.student(ID), as_staff(f"{NAME} asked for it."))
        refresh_folder(course)
    return notes


def bytes_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def everything_in(room):
    """The folder's bytes, and all that is compressed inside the gradebook."""
    with Course(room.course) as course, closing(sqlite3.connect(room.course / "gradebook.sqlite")) as db:
        found = [course.gradebook.file(each) for (each,) in db.execute("SELECT digest FROM files")]
        for rows in ("body FROM journal WHERE topic = 'marking'", "row, results FROM summaries"):
            found += [
                zstandard.decompress(each) for row in db.execute(f"SELECT {rows}") for each in row if each
            ]
    for workbook in [each for each in found if each.startswith(b"PK")]:
        found.append(repr(list(openpyxl.load_workbook(io.BytesIO(workbook)).active.values)).encode())
    return b"\n".join([*found, *bytes_in(room.course).values(), repr(list(bytes_in(room.course))).encode()])


def traces_in(room):
    everything = everything_in(room).lower()
    return [each for each in [*TRACES, room.code] if each.lower().encode() in everything]


def scores(room):
    return {id_: (each["status"], each["score"], each["pending"]) for id_, each in room.grades().items()}


def history(room):
    return run("history", room.course, "--json", "--last", 100).lines


@pytest.fixture(scope="module")
def original_room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("original"))
    rows = [("id", "name", "email"), (ID, NAME, EMAIL), ("001", "Simulated 001", "simulated001@example.edu")]
    room.roster.write_text("\n".join(map(",".join, rows)))
    room.do("generate", "--roster", room.roster)
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save(room.folder / "roster.xlsx")
    run("enrol", room.course, "--roster", room.folder / "roster.xlsx")
    own = room.work(ID, q1_explain='"""A private thought."""')
    room.hand_in("001.ipynb", room.work("001"))
    room.hand_in("002.ipynb", room.work("002", q1_half=1))
    room.hand_in(f"{ID}.ipynb", own)
    room.hand_in("quillfeather simulated zebedee (scan).ipynb", "A private thought, unreadable.")
    room.grade()
    room.do("grade", room.hand_in("stray.ipynb", own + " "), "--student", "003")
    room.do("excuse", "-s", ID, "-s", "002", "--why", "Zebedee was ill, and gave it to a friend.")
    room.do("marks give", "-s", ID, "--part", "q1_explain", "--score", 1, *WHY)
    room.do("marks give", "-s", "001", "--part", "q1_explain", "--score", 2, "--why", f"Better than {ID}.")
    room.do("key", "--solutions")
    with Course(room.course) as course:
        book, hw = course.gradebook, Assignment.open(course, "hw")
        give_file(hw, book.attempts("hw", "003")[0].id, hw.student(ID), as_staff())
        room.code = book.sheet_codes("hw", ID)[0]
        links.tokens_of(course, hw.students)
        book.drafts.save(room.code, "q1_explain", "A private draft.")
        book.drafts.note_solutions_seen(room.code)
        book.practice.save(ID, "shapes-01", 1, "solved")
        book.link_requests.add(EMAIL)
        Outbox(book).put(Channel.SCORE, ID, "a column", "1")
        launch = Launch.model_construct(user="7", name=NAME, email=EMAIL, number="")
        book.lti.keep_caller("a key", launch.model_dump_json(include={"user", "name", "email", "number"}))
        refresh_folder(course)
    return room


def test_no_trace_is_left_and_no_other_grade_moves(room):
    assert traces_in(room) == [*TRACES, room.code]
    before = scores(room)
    notes = erase(room)
    assert traces_in(room) == []
    assert scores(room) == {id_: each for id_, each in before.items() if id_ != ID}
    assert before["001"] == ("graded", 4, 0) and "Simulated 001" in room.feedback("001")
    assert "backups" in " ".join(notes) and not any(each in " ".join(notes) for each in TRACES)
    with Course(room.course) as course:
        book = course.gradebook
        book.database.check_integrity()
        assert b"001,Simulated 001,simulated001@example.edu" in book.file(book.rosters("hw")[-1].digest)
        with pytest.raises(sqlite3.IntegrityError, match="only ever added to"):
            book.sql("DELETE FROM journal")


def test_the_command_previews_until_it_is_told_to_apply(room):
    command = ("erase", room.course, "--student", ID, "--why", f"{NAME} asked.")
    assert "--apply" in run(*command).err and traces_in(room) == [*TRACES, room.code]
    assert "To take that back" not in run(*command, "--apply").err
    assert traces_in(room) == []
    assert ID in run(*command, "--apply", fails=True).err


def test_the_history_keeps_every_action_and_records_the_erasure(room):
    before = [each["id"] for each in history(room)]
    erase(room)
    *earlier, last = history(room)
    assert [each["id"] for each in earlier] == before and all(each["changes"] for each in earlier)
    assert (last["who"], last["why"]) == ("the instructor", "[erased] asked for it.")
    assert last["changes"] == ["A student was erased, with all their work."]
    assert "[erased] was ill, and gave it to a friend." in [each["why"] for each in earlier]
    assert "cannot be undone" in run("undo", room.course, last["id"], fails=True).err


def test_undoing_earlier_actions_does_not_bring_them_back(room):
    erase(room)
    outcomes = []
    for action in reversed(history(room)):
        with Course(room.course) as course:
            try:
                undo(course, action["id"], as_staff())
                outcomes.append("undone")
            except WorkingsError as refusal:
                outcomes.append(str(refusal))
            refresh_folder(course)
    assert "undone" in outcomes and any("has since been erased" in each for each in outcomes)
    assert traces_in(room) == []


def test_a_preview_touches_nothing_and_says_the_same(room):
    before = bytes_in(room.course)
    with Course(room.course) as course, course.rehearsal() as trial:
        notes = erase_student(trial, trial.gradebook.student(ID), context := as_staff())
        assert trial.gradebook.action_by(context)
    assert bytes_in(room.course) == before
    assert notes == erase(room)


def test_a_run_that_is_killed_before_the_file_is_rebuilt_is_finished_by_the_next(room, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(erasing, "finish_erasure", lambda _: 1 / 0)
        erase(room)
    with Course(room.course) as course:
        refresh_folder(course)
    assert traces_in(room) == [] and list(room.grades()) == ["001", "002", "003"]


def test_a_running_server_forgets_them(room):
    with Course(room.course) as course:
        live, cache = LiveCourse(course), SummaryCache()
        assert ID in repr(cache.report(live.assignment("hw")).rows)
        erase(room)
        rows = cache.report(live.assignment("hw")).rows
        assert len(rows) == 3 and ID not in repr(rows)
        assert traces_in(room) == []


def test_their_file_stays_where_another_students_grade_rests_on_it(room):
    room.do("grade", room.inbox / f"{ID}.ipynb", "--student", "003")
    before = scores(room)["003"]
    assert ID in json.dumps(room.grades()["003"]["flags"])
    assert "rests on the same work: 1 file." in erase(room)[-1]
    assert scores(room)["003"] == before
    assert "sheet code of [erased]." in " ".join(room.grades()["003"]["flags"])
    with Course(room.course) as course:
        [attempt] = course.gradebook.attempts("hw", "003")
        assert course.gradebook.file(attempt.digest) == (room.inbox / f"{ID}.ipynb").read_bytes()


def test_an_upload_of_the_dictionary_itself_takes_no_other_file_with_it(room):
    with Course(room.course) as course:
        [(digest,)] = course.gradebook.sql("SELECT max(dictionary) FROM files")
        room.do("grade", room.hand_in("blank.ipynb", course.gradebook.file(digest)), "--student", ID)
    erase(room)
    assert b"rectangle" in everything_in(room) and traces_in(room) == []


@pytest.mark.parametrize(
    ("id_", "note", "left"),
    [
        ("001", "It has the sheet code of 001.", "It has the sheet code of [erased]."),
        ("001", "0.001 and 10015 and 001.5 and 001.ipynb", "0.001 and 10015 and 001.5 and [erased].ipynb"),
        ("7", "Found 7 files, with the sheet code of 7.", "Found 7 files, with the sheet code of [erased]."),
        ("7", "Ada Simulated, SIMULATED, Ada and simulatedada_7_1", "[erased], [erased] and [erased]_7_1"),
        ("7", "Adam Simulated", "Adam Simulated"),
    ],
)
def test_only_whole_names_and_likely_ids_are_taken_out(id_, note, left):
    assert Names([Student(id_, "Ada Simulated")], [], []).removed_from_note(note) == left


def test_a_namesake_keeps_their_row_of_the_roster():
    one, other = (
        Student("101", "Ada Simulated", "a@example.edu"),
        Student("102", "Ada Simulated", "b@example.edu"),
    )
    names = Names([one], [other], [])
    assert (names.is_listed_as(one), names.is_listed_as(other)) == (True, False)
