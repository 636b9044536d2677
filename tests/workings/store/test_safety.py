import os
import sqlite3
import threading
import zipfile
from contextlib import closing

import pytest
from classroom import Classroom, run

from workings.course.accounts import links
from workings.errors import WorkingsError
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext
from workings.store.policy import Policy
from workings.store.sqlite import database

EXCUSE = ("excuse", "--student", "001", "--why", "Ill.")


def connect(room):
    return closing(sqlite3.connect(room.course / "gradebook.sqlite", isolation_level=None))


def test_a_reader_holds_up_nobody(room):
    with connect(room) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM journal").fetchone()
        assert "Excused" in room.do(*EXCUSE).err


def test_a_busy_gradebook_is_called_busy_and_can_still_be_read(room, monkeypatch, caplog):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.2)
    monkeypatch.setattr(database, "_QUIET_SECONDS", 0.02)
    with connect(room) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        message = room.do(*EXCUSE, fails=True).err
        assert room.do("key", "--json").lines
    assert "is busy" in message and "backup" not in message
    assert "Waiting for another program" in caplog.text


def test_a_full_disk_is_called_full_and_loses_nothing(room):
    with Course(room.course) as course:
        book = course.gradebook
        book.sql("PRAGMA max_page_count = 1")
        with pytest.raises(WorkingsError, match="disk is full") as caught, book.transaction():
            book.save_settings(ActionContext("a TA", "Why not."), "hw", Policy, {"weight": 3})
            book.files.keep(os.urandom(1_000_000))
        assert "backup" not in str(caught.value)
        assert Assignment.open(course, "hw").policy.weight == 1


def test_a_torn_page_is_noticed_by_a_check_by_a_backup_and_by_whatever_reads_it(room):
    with connect(room) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'drafts'")
    with (room.course / "gradebook.sqlite").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with Course(room.course) as course:
        for read in (
            course.gradebook.database.check_integrity,
            lambda: course.gradebook.drafts.save("a", "b", "c"),
        ):
            with pytest.raises(database.StorageError, match="is damaged"):
                read()
    assert "is damaged" in run("backup", room.course, "--out", room.folder / "b.zip", fails=True).err
    assert not (room.folder / "b.zip").exists()


@pytest.mark.parametrize("change", ["DELETE FROM journal", "UPDATE journal SET body = NULL"])
def test_the_journal_is_only_added_to(room, change):
    with connect(room) as db, pytest.raises(sqlite3.IntegrityError, match="only ever added to"):
        db.execute(change)


def test_a_backup_made_during_writes_unpacks_to_a_whole_course(room):
    room.grade(path=room.hand_in("001.ipynb", room.work("001")))
    stop = threading.Event()

    def write():
        with Course(room.course) as course:
            for number in range(1, 5000):
                both = {"weight": number, "grace_minutes": number}
                course.gradebook.save_settings(ActionContext("a TA", "Why not."), "hw", Policy, both)
                if stop.wait(0.001):
                    return

    (writer := threading.Thread(target=write)).start()
    try:
        for number in range(4):
            run("backup", room.course, "--out", room.course / "backup.zip")
            zipfile.ZipFile(room.course / "backup.zip").extractall(copy := room.folder / f"copy{number}")
            with Course(copy) as course:
                policy = Assignment.open(course, "hw").policy
                assert policy.weight == max(1, policy.grace_minutes) and course.secret
    finally:
        stop.set()
        writer.join()
    assert run("totals", copy, "--json").lines[0]["percent"] == 50
    assert {"problems/shapes/shapes-01.yaml", "hw/handouts/001.ipynb"} <= {
        each.relative_to(copy).as_posix() for each in copy.rglob("*")
    }
    assert not (copy / "backup.zip").exists()


def test_a_backup_says_that_a_linked_folder_is_not_in_it(room):
    (elsewhere := room.folder / "elsewhere").mkdir()
    (elsewhere / "far-01.yaml").write_text("title: Far")
    (room.course / "problems" / "far").symlink_to(elsewhere, target_is_directory=True)
    said = run("backup", room.course, "--out", room.folder / "backup.zip").err
    assert "problems/far is a link" in said
    assert "problems/far/far-01.yaml" not in zipfile.ZipFile(room.folder / "backup.zip").namelist()


def test_another_courses_secret_is_noticed_and_a_lost_one_can_be_replaced(room):
    def tokens():
        with Course(room.course) as course:
            assignment = Assignment.open(course, "hw")
            found = links.tokens_of(assignment, assignment.students)
            assert [links.holder_of(course, each)[1] for each in found.values()] == list(found)
            return found

    before, sides = tokens(), room.sides("001")
    assert "gradebook's own" in run("init", room.course, "--new-secret", fails=True).err
    (room.course / "secret.txt").write_text("f" * 64)
    assert "is not the secret" in room.enrol(["004"], fails=True).err
    assert "is not the secret" in run("backup", room.course, "--out", room.folder / "b.zip").err
    with pytest.raises(WorkingsError, match="is not the secret"):
        tokens()
    run("init", room.course, "--new-secret")
    assert tokens() != before
    room.enrol(["004"])
    assert room.sides("001") == sides


@pytest.mark.parametrize(
    "title", ["Stats 📊", 'a: "b" #c', "null", "Ünï\\n", "x " * 90 + "y", "two\nlines", "007"]
)
def test_any_title_is_read_back(tmp_path, title):
    run("init", tmp_path / "course", "--title", title)
    with Course(tmp_path / "course") as course:
        assert course.settings.title == title


def test_a_preview_leaves_nothing_behind(tmp_path):
    room = Classroom(tmp_path)
    before = sorted(room.course.rglob("*")), room.last_action()
    assert "Found 1 file" in room.do("grade", room.hand_in("a.ipynb", room.work("001")), "--dry-run").err
    assert "Made hw2" in run("generate", room.course, "-a", "hw2", "--set", "shapes", "--dry-run").err
    assert (sorted(room.course.rglob("*")), room.last_action()) == before
