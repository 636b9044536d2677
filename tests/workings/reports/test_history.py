import sqlite3
from contextlib import closing

from classroom import Classroom, run

from workings.store.journal import Journal


def told(room):
    return run("history", room.course, "--json").lines[0]["changes"]


def test_a_large_action_is_read_once_and_still_follows_a_rename(tmp_path, monkeypatch):
    room = Classroom(tmp_path, size=25)
    assert "hw: Sheet made (25 students)." in told(room)
    run("assignment", "rename", room.course, "-a", "hw", "--to", "first")
    changes = Journal.changes
    monkeypatch.setattr(
        Journal, "changes", lambda book, number: changes(book, number) if number > 1 else None
    )
    assert "first: Sheet made (25 students)." in told(room)


def test_the_history_is_shown_while_another_program_writes(tmp_path):
    room = Classroom(tmp_path, size=25)
    with closing(sqlite3.connect(room.course / "gradebook.sqlite", isolation_level=None)) as writer:
        writer.execute("DELETE FROM descriptions")
        writer.execute("BEGIN IMMEDIATE")
        assert "hw: Sheet made (25 students)." in told(room)
