import os
import sqlite3
import zlib
from contextlib import closing

import pytest

from workings.store.course import Course
from workings.store.sqlite.database import StorageError


@pytest.mark.parametrize("content", [b"", b"\x00\xff\r\n", os.urandom(300_000)], ids=len)
def test_any_bytes_come_back_with_or_without_a_dictionary(tmp_path, content):
    with Course.create(tmp_path) as course:
        files = course.gradebook.files
        files.add(with_one := files.compressed(content + b"!", files.keep(b"a dictionary " * 50)))
        assert (files.read(files.keep(content)), files.read(with_one.digest)) == (content, content + b"!")


def test_an_upload_is_kept_exactly_in_little_room_by_a_dictionary_that_is_nobodys(room):
    upload = room.work("001", q1_explain='"""A private thought."""').encode()
    room.grade(path=room.hand_in("001.ipynb", upload))
    with Course(room.course) as course:
        book = course.gradebook
        [attempt] = book.attempts("hw", "001")
        [(dictionary, stored)] = book.sql(
            "SELECT dictionary, content FROM files WHERE digest = ?", attempt.digest
        )
        assert book.file(attempt.digest) == upload
        assert len(stored) < len(zlib.compress(upload)) / 3
        for private in ("Simulated", "private thought", attempt.sheet, "{} by {}".format(*room.sides("001"))):
            assert private.encode() in upload and private.encode() not in book.file(dictionary)


def test_damage_inside_a_file_is_called_damage(tmp_path):
    with Course.create(tmp_path) as course:
        digest = course.gradebook.files.keep(b"Some work that was handed in.")
        with closing(sqlite3.connect(tmp_path / "gradebook.sqlite")) as db, db:
            [(stored,)] = db.execute("SELECT content FROM files")
            db.execute("UPDATE files SET content = ?", [stored.replace(b"work", b"fork")])
        with pytest.raises(StorageError, match="is damaged"):
            course.gradebook.file(digest)
