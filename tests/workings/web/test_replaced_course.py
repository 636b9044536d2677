"""A server gives no receipt for work that would be lost."""

import shutil
import sys
import zipfile

import pytest
from classroom import Classroom, run

pytestmark = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows does not let an open file be replaced."
)


def replace_the_folder(course, backup):
    course.rename(course.with_name("old"))
    shutil.unpack_archive(backup, course)


def replace_the_file(course, backup):
    (course / "gradebook.sqlite").unlink()
    shutil.unpack_archive(backup, course)


def write_over_the_file(course, backup):
    with zipfile.ZipFile(backup) as archive:
        (course / "gradebook.sqlite").write_bytes(archive.read("gradebook.sqlite"))


def delete_the_log(course, backup):
    (course / "gradebook.sqlite-wal").unlink()


@pytest.mark.parametrize(
    "mishap", [replace_the_folder, replace_the_file, write_over_the_file, delete_the_log]
)
def test_work_is_refused_once_the_gradebook_has_been_replaced(serving, tmp_path, mishap):
    room = Classroom(tmp_path)
    with serving(room) as served:
        link, work = served.link("002"), room.work("002")
        run("backup", room.course, "--out", backup := tmp_path / "backup.zip")
        assert "receipt" in served.upload("001").text
        mishap(room.course, backup)
        refused = served.web.upload(link, work)
        assert (refused.status_code, "moved or replaced" in refused.text) == (503, True)
        assert "receipt" not in refused.text


def test_a_course_that_is_served_is_not_restored_or_served_again(serving, tmp_path):
    room = Classroom(tmp_path)
    run("backup", room.course, "--out", backup := tmp_path / "backup.zip")
    with serving(room) as served:
        assert "Stop the server" in run("restore", backup, room.course, fails=True).err
        assert "is being served" in run("serve", room.course, "--port", 0, fails=True).err
        assert "receipt" in served.upload("001").text
    run("restore", backup, room.course)
