import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from classroom import Classroom

SIZE = 160


@pytest.fixture
def full_room(tmp_path):
    room = Classroom(tmp_path, size=SIZE)
    for number in range(1, SIZE + 1):
        room.hand_in(f"{number}.ipynb", room.work(f"{number:03}"))
    return room


def start_grading(room):
    command = [sys.executable, "-m", "workings", "grade", room.course, room.inbox, "--assignment", "hw"]
    return subprocess.Popen(command, stderr=subprocess.DEVNULL)


def query(room, sql):
    with closing(sqlite3.connect(room.course / "gradebook.sqlite", timeout=60)) as db:
        return db.execute(sql).fetchone()[0]


def assert_whole(room):
    assert query(room, "PRAGMA integrity_check") == "ok"
    assert [(each["score"], each["attempts"]) for each in room.grades().values()] == [(2, 1)] * SIZE


def test_a_run_killed_while_it_writes_loses_nothing(full_room):
    course = full_room.course
    killed = 0
    for sign in (course / "gradebook.sqlite-wal", course / "hw" / "feedback" / "005.html"):
        process = start_grading(full_room)
        while process.poll() is None and not sign.exists():
            time.sleep(0.0002)
        process.kill()
        killed += process.wait() != 0
    assert killed
    full_room.grade()
    assert_whole(full_room)


def test_two_runs_at_once(full_room):
    assert [process.wait() for process in [start_grading(full_room), start_grading(full_room)]] == [0, 0]
    assert_whole(full_room)


def test_a_later_format_is_refused_untouched(room):
    with closing(sqlite3.connect(room.course / "gradebook.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    assert "later release" in room.do("key", fails=True).err
    assert query(room, "PRAGMA user_version") == 99


def test_a_damaged_or_missing_gradebook_is_named(room):
    path = room.course / "gradebook.sqlite"
    path.write_bytes(b"not a database" * 100)
    assert "backup" in room.do("key", fails=True).err
    path.unlink()
    assert "backup" in room.do("key", fails=True).err
    assert not path.exists()
