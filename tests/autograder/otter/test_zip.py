import io
import json
import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from workings.autograder.otter.bundle import Settings, open_copy
from workings.autograder.otter.grading import mark_upload
from workings.autograder.otter.wheel import build_wheel

ROOT = Path(__file__).parents[3]
LATE = "2030-03-02T12:00:00-05:00"


def exported(room):
    ran = room.do("export", "otter", "--out", room.folder / "autograder.zip")
    with zipfile.ZipFile(room.folder / "autograder.zip") as archive:
        archive.extractall(room.folder / "source")
    return room.folder / "source", ran.err


def marked(room, text, students, at=None):
    source, _ = exported(room)
    upload = room.folder / "handed-in" / "submission_1"
    upload.mkdir(parents=True, exist_ok=True)
    if text is not None:
        (upload / "hw.ipynb").write_text(text)
    users = [{"email": f"simulated{each}@example.edu"} for each in students]
    with open_copy(source, Settings(assignment="hw")) as assignment:
        return mark_upload(assignment, upload, {"users": users, "created_at": at}, run_unisolated=False)


def total(report):
    return sum(entry.score for entry in report.entries)


def test_the_zip_holds_no_secret_name_reason_or_work(room):
    room.hand_in("a.ipynb", room.work("001", q1_explain='"""My own words."""'))
    room.grade()
    room.do("extend", "--student", "002", "--until", "2030-03-05", "--why", "A private matter")
    source, _ = exported(room)
    packed = b"".join(path.read_bytes() for path in source.rglob("*") if path.is_file())
    course = b"".join((room.course / name).read_bytes() for name in ("secret.txt", "gradebook.sqlite"))
    for private in [b"0123456789abcdef" * 4, b"Simulated 001", b"A private matter", b"My own words"]:
        assert private in course
        assert private not in packed
    assert b"simulated001@example.edu" in packed
    assert not (source / "files").exists()


def test_an_extension_travels_with_the_zip(room):
    room.enrol(["001", "002", "003"], "--due", "2030-03-01 23:59", "--late-penalty", "25")
    room.do("extend", "--student", "002", "--until", "2030-03-05", "--why", "Illness")
    assert [total(marked(room, room.work(each), [each], LATE)) for each in ("001", "002")] == [1.5, 2]


def test_a_group_is_marked_on_the_sheet_that_it_used(room):
    report = marked(room, room.work("002"), ["001", "002", "003"])
    assert total(report) == 2
    assert "belongs to 3 students" in report.for_staff[-1]


@pytest.mark.parametrize(("text", "cause"), [('{"cells": [{"sou', "truncated"), (None, "No notebook")])
def test_a_file_that_cannot_be_read_is_not_graded(room, text, cause):
    summary = marked(room, text, ["001"]).summary
    assert summary.startswith("NOT GRADED")
    assert cause in summary


def test_export_says_what_gradescope_will_lack(room):
    assert "email" not in exported(room)[1]
    room.roster.write_text("id,name\n004,Simulated 004")
    room.do("generate", "--roster", room.roster)
    assert "has none for 1, such as 004" in exported(room)[1]
    assert "must end in .zip" in room.do("export", "otter", "--out", room.folder / "a.tar", fails=True).err


def test_the_wheel_holds_all_that_the_project_packages():
    folders = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-dir"]
    wanted = {
        f"{package.replace('.', '/')}/{path.relative_to(ROOT / folder).as_posix()}"
        for package, folder in folders.items()
        for path in (ROOT / folder).rglob("[!.]*")
        if path.is_file() and path.parent.name != "__pycache__"
    }
    names = zipfile.ZipFile(io.BytesIO(build_wheel()[1])).namelist()
    assert {name for name in names if ".dist-info/" not in name} == wanted


def test_pip_installs_the_wheel_and_that_copy_builds_it_again(tmp_path):
    name, content = build_wheel()
    (tmp_path / name).write_bytes(content)
    site = tmp_path / "site"
    install = ["-m", "pip", "install", "--no-index", "--no-deps", "--no-compile", "--target", site, name]
    subprocess.run([sys.executable, *install], check=True, capture_output=True, cwd=tmp_path)
    # Without site-packages, the editable install is out of sight.
    script = (
        "import json; from workings.autograder.otter import wheel; "
        "open('again.whl', 'wb').write(wheel.build_wheel()[1]); print(json.dumps(wheel.__file__))"
    )
    environment = os.environ | {"PYTHONPATH": str(site)}
    command = [sys.executable, "-S", "-c", script]
    ran = subprocess.run(command, check=True, capture_output=True, cwd=tmp_path, env=environment)
    assert Path(json.loads(ran.stdout)).is_relative_to(site)
    assert (tmp_path / "again.whl").read_bytes() == content
