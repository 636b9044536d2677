import shutil
import sqlite3
import stat
import sys
import zipfile
from contextlib import closing

import pytest
from classroom import run


@pytest.fixture
def backup(room):
    """It has 001's work, and the course then gains 002's."""
    room.grade(path=room.hand_in("001.ipynb", room.work("001")))
    run("backup", room.course, "--out", path := room.folder / "backup.zip")
    room.grade(path=room.hand_in("002.ipynb", room.work("002")))
    return path


def graded(course):
    return [each["id"] for each in run("totals", course, "--json").lines if each["percent"] is not None]


def test_a_backup_replaces_the_course_and_the_old_one_is_kept(room, backup):
    run("restore", backup, room.course)
    run("restore", backup, room.folder / "new" / "course")
    [aside] = room.folder.glob("course-before-restore-*")
    assert [graded(each) for each in (room.course, room.folder / "new" / "course")] == [["001"]] * 2
    assert graded(aside) == ["001", "002"]


def test_a_stale_log_is_not_played_into_the_restored_gradebook(room, backup):
    book = room.course / "gradebook.sqlite"
    with closing(sqlite3.connect(book)) as holder:
        holder.execute("SELECT * FROM facts").fetchall()
        room.grade(path=room.hand_in("003.ipynb", room.work("003")))
        log = book.with_name("gradebook.sqlite-wal").read_bytes()
    assert log
    book.unlink()
    book.with_name("gradebook.sqlite-wal").write_bytes(log)
    run("restore", backup, room.course)
    assert graded(room.course) == ["001"]


def test_a_zip_of_the_folder_itself_is_restored_too(room, backup):
    made = shutil.make_archive(room.folder / "by-hand", "zip", room.folder, "course")
    run("restore", made, room.folder / "other")
    assert graded(room.folder / "other") == ["001", "002"]


def test_a_bad_backup_or_a_wrong_folder_changes_nothing(room, backup):
    cut, torn = room.folder / "cut.zip", room.folder / "torn.zip"
    cut.write_bytes(backup.read_bytes()[:-300])
    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(torn, "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, whole.read(name)[:9000])
    notebooks = shutil.make_archive(room.folder / "notebooks", "zip", room.inbox)
    for path, cause in [(cut, "not a whole zip"), (torn, "is damaged"), (notebooks, "not a backup")]:
        assert cause in run("restore", path, room.course, fails=True).err
    assert "is no course" in run("restore", backup, room.inbox, fails=True).err
    assert graded(room.course) == ["001", "002"] and not [
        *room.folder.glob("*before*"),
        *room.folder.glob(".*"),
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permission bits.")
def test_no_other_account_can_read_links_grades_or_feedback(room, backup):
    out = room.folder / "out"
    room.do("export", "xlsx", "--out", out / "grades.xlsx")
    room.do("export", "links", "--out", out / "links.csv", "--public-url", "http://localhost")
    room.do("attempts", "--student", "001", "--save", out)
    room.do("key", "--solutions")
    run("restore", backup, out / "restored")
    written = [each for folder in (out, room.course / "hw") for each in folder.rglob("*") if each.is_file()]
    assert len(written) > 20
    assert [
        each for each in (room.course, backup, *written) if stat.S_IMODE(each.stat().st_mode) & 0o077
    ] == []
