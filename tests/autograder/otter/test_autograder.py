"""Every test here grades with the real otter."""

import json
import os
import pickle
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from classroom import PLAIN, RECTANGLE, Classroom
from isolation import require_isolation
from nbformat.v4 import new_code_cell
from otter.api import grade_submission
from otter.run.run_autograder import main as run_autograder

from workings.autograder.sandbox import runner

ON_TIME, TWO_DAYS_LATE = "2030-03-01T08:00:00.123456-08:00", "2030-03-02T21:30:00.000000-08:00"
PATCH = """\
import otter.test_files as files
files.TestFile.score = property(lambda self: self.possible)
files.TestFile.run = files.ExceptionTestFile.run = lambda *_: None
files.TestFile.__getstate__ = lambda self: vars(self) | {"_score": self.possible}
"""


def export(room, *options):
    room.zip = room.folder / "autograder.zip"
    room.do("export", "otter", "--out", room.zip, *options)
    return room


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    options = ("--set", "shapes", "--otter", "--due", "2030-03-01 23:59", "--late-penalty", "10")
    return export(Classroom(tmp_path_factory.mktemp("room"), options=options))


@pytest.fixture(autouse=True)
def keep_the_path(monkeypatch):
    """otter adds to it."""
    monkeypatch.setenv("PATH", os.environ["PATH"])


def lay_out(archive, root, files, student=None, at=ON_TIME):
    zipfile.ZipFile(archive).extractall(root / "source")
    (root / "results").mkdir()
    (root / "submission").mkdir()
    for name, content in files.items():
        (root / "submission" / name).write_bytes(content.encode() if isinstance(content, str) else content)
    users = [{"email": f"Simulated{student}@example.edu", "name": "Simulated 001"}] if student else []
    (root / "submission_metadata.json").write_text(json.dumps({"users": users, "created_at": at}))


def results_in(root):
    results = json.loads((root / "results" / "results.json").read_text())
    return results | {"total": sum(each.get("score", 0) for each in results["tests"])}


def gradescope(archive, root, files, student=None, at=ON_TIME):
    """Without the zip's launcher, so that the plugin is on its own."""
    lay_out(archive, root, files, student, at)
    run_autograder(str(root))
    return results_in(root)


@pytest.mark.parametrize(
    ("class_due", "total"), [("2030-03-01T23:59:00-05:00", 2), ("2030-03-05T23:59:00-05:00", 1.8)]
)
def test_an_extension_is_a_students_date_after_gradescopes_own(room, tmp_path, class_due, total):
    lay_out(room.zip, tmp_path, {"hw.ipynb": room.work("001")})
    user = {
        "email": "simulated001@example.edu",
        "assignment": {"due_date": "2030-03-05T23:59:00.000000-05:00"},
    }
    metadata = {
        "users": [user],
        "created_at": "2030-03-02T09:00:00-05:00",
        "assignment": {"due_date": class_due},
    }
    (tmp_path / "submission_metadata.json").write_text(json.dumps(metadata))
    run_autograder(str(tmp_path))
    assert results_in(tmp_path)["total"] == pytest.approx(total)


def with_cell(text, source):
    notebook = json.loads(text)
    notebook["cells"].insert(0, new_code_cell(source))
    return json.dumps(notebook)


@pytest.mark.slow
def test_two_students_get_full_automatic_marks_from_one_zip(room, tmp_path):
    assert room.sides("001") != room.sides("002")
    (tmp_path / "a.ipynb").write_text(room.work("001"))
    results = grade_submission(str(tmp_path / "a.ipynb"), str(room.zip), quiet=True)
    assert (results.total, results.possible) == (2, 2)

    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("b.ipynb", room.work("002"))
    command = [sys.executable, "-m", "otter", "run", "-a", room.zip, "-o", tmp_path, tmp_path / "b.zip"]
    subprocess.run(command, check=True, capture_output=True)
    results = json.loads((tmp_path / "results.json").read_text())
    [entry] = results["tests"]
    assert (entry["name"], entry["score"], entry["max_score"], entry["visibility"]) == ("q1", 2, 2, "visible")
    assert "Pending: 2 points" in results["output"]
    assert "Not marked yet (2 points pending)" in entry["output"]


def test_another_students_notebook_is_marked_against_ones_own_numbers(room, tmp_path):
    results = gradescope(room.zip, tmp_path, {"hw.ipynb": room.work("001")}, student="002")
    # Half of the wrong area is a follow-through mark.
    assert results["total"] == 1
    assert "1.1 ✗ Not right (0 of 1)" in results["tests"][0]["output"]
    assert "not the notebook that you were given" in results["output"]
    assert "001" not in results["output"]


def test_the_launcher_scores_late_and_untidy_work_as_workings_grade_does(room, tmp_path):
    width, height = room.sides("003")
    files = {
        "hw.ipynb": room.work("003", q1_area=1, q1_half=7),
        "hw (1).ipynb": "\ufeff" + room.work("003", q1_area=width + height, q1_half=(width + height) / 2),
    }
    lay_out(room.zip, tmp_path, files, "003", TWO_DAYS_LATE)
    subprocess.run([sys.executable, tmp_path / "source" / "run_otter.py"], check=True, capture_output=True)
    results = results_in(tmp_path)
    assert "You added the sides." in results["tests"][0]["output"]
    assert {path.name for path in (tmp_path / "submission").iterdir()} == set(files)

    ours = room.grade("--submitted-at", "2030-03-03 00:30", path=tmp_path / "submission")["003"]
    assert results["total"] == pytest.approx(0.8) == ours["score"]


@pytest.mark.parametrize(
    ("student", "change", "cause"),
    [
        ("999", str, "Simulated999@example.edu"),
        (None, lambda text: text.replace("WK-", "XX-"), "no sheet code"),
    ],
)
def test_an_unknown_student_is_told_so(room, tmp_path, student, change, cause):
    results = gradescope(room.zip, tmp_path, {"hw.ipynb": change(room.work("001"))}, student)
    [entry] = results["tests"]
    assert (entry["name"], entry["score"], entry["visibility"]) == ("Not graded", 0, "visible")
    assert cause in entry["output"]
    assert "is not a mark" in entry["output"]


def test_a_failure_of_ours_is_not_passed_off_as_a_zero(room, tmp_path, capsys):
    lay_out(room.zip, tmp_path, {"hw.ipynb": room.work("001")}, "001")
    config = tmp_path / "source" / "otter_config.json"
    config.write_text(config.read_text().replace('"format": 1', '"format": 2'))
    run_autograder(str(tmp_path))
    assert "NOT GRADED. The autograder failed." in results_in(tmp_path)["output"]
    assert "another release" in capsys.readouterr().out


class Touch:
    """Unpickling this makes a file."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.parametrize("with_plugin", [True, False])
def test_patching_otter_earns_nothing_and_no_file_of_the_students_is_loaded(room, tmp_path, with_plugin):
    """Without the plugin is the control: there all three take effect."""
    files = {
        "hw.ipynb": with_cell(room.work("001", q1_area=1, q1_half="int('7')"), PATCH),
        ".OTTER_LOG": pickle.dumps(Touch(tmp_path / "unpickled")),
        "ipykernel_launcher.py": f"open({str(tmp_path / 'imported')!r}, 'w').close()\n"
        "import sys; del sys.path[0]\nfrom ipykernel.kernelapp import launch_new_instance as start; start()",
    }
    lay_out(room.zip, tmp_path, files, "001")
    if not with_plugin:
        (tmp_path / "source" / "otter_config.json").write_text("{}")
        (tmp_path / "source" / "tests" / "placeholder.py").write_text(
            "from otter.test_files import test_case\nOK_FORMAT = False\nname = 'area'\n"
            "@test_case(points=2)\ndef area(q1_area):\n    assert q1_area > 1\n"
        )
    run_autograder(str(tmp_path))
    effects = (
        results_in(tmp_path)["total"],
        (tmp_path / "unpickled").exists(),
        (tmp_path / "imported").exists(),
    )
    assert effects == ((0, False, False) if with_plugin else (2, True, True))


def reads_the_keys(room, root):
    """Its area is right only if it can read the zip's gradebook."""
    width, height = room.sides("001")
    path = str(root / "source" / "files-gradebook.sqlite")
    return {"hw.ipynb": room.work("001", q1_area=f"len(open({path!r}, 'rb').read(1)) * {width * height}")}


def test_code_runs_but_cannot_read_the_keys(room, tmp_path):
    require_isolation()
    width, height = room.sides("001")
    text = reads_the_keys(room, tmp_path)["hw.ipynb"]
    text = text.replace(f"q1_half = {width * height / 2}", f"q1_half = int('{width * height}') / 2")
    results = gradescope(room.zip, tmp_path, {"hw.ipynb": text}, "001")
    assert results["total"] == 1
    assert re.search("FileNotFoundError|PermissionError", results["tests"][0]["output"])


def test_a_function_is_called_and_marked(tmp_path):
    require_isolation()
    problem = RECTANGLE.replace(
        "  explain:", '  code: {ask: q, function: "f(width, height)", returns: area}\n  explain:'
    )
    room = export(Classroom(tmp_path, size=1, problem=problem))
    text = room.work("001", q1_code="lambda w, h: w * h")
    assert gradescope(room.zip, tmp_path / "run", {"hw.ipynb": text}, "001")["total"] == 3


@pytest.mark.parametrize(("options", "total", "pending"), [((), 1, 3), (("--run-unisolated",), 2, 2)])
def test_without_isolation_code_waits_unless_the_instructor_allows_it(
    tmp_path, monkeypatch, options, total, pending
):
    """With the flag is also the control for the test above: the keys can then be read."""

    def no_host(*_):
        raise runner.NoIsolation("this container has none")

    monkeypatch.setattr(runner, "Host", no_host)
    room, root = export(Classroom(tmp_path, size=1), *options), tmp_path / "root"
    results = gradescope(room.zip, root, reads_the_keys(room, root), "001")
    assert results["total"] == total
    assert f"Pending: {pending} points" in results["output"]


@pytest.mark.parametrize("level", ["verdicts", "solutions"])
def test_feedback_keeps_to_its_level_and_solutions_wait_for_publication(tmp_path, level):
    room = export(Classroom(tmp_path, 1, RECTANGLE, ("--set", "shapes", "--feedback", level)))
    width, height = room.sides("001")
    files = {"hw.ipynb": room.work("001", q1_area=width + height, q1_half=3)}
    shown = {"visible": "", "after_published": ""}
    for entry in gradescope(room.zip, tmp_path / "root", files, "001")["tests"]:
        shown[entry["visibility"]] += entry["output"].replace(",", "")
    assert "Not right" in shown["visible"]
    assert str(width * height) not in shown["visible"]
    assert ("You added the sides." in shown["visible"]) == (level == "solutions")
    assert (str(width * height) in shown["after_published"]) == (level == "solutions")


def test_an_old_handout_loses_nothing_for_a_problem_that_was_added(tmp_path):
    room = Classroom(tmp_path, problem=PLAIN, options=("--set", "shapes", "--otter"))
    work = room.work("001", q1_half=1)
    room.add_problem(2)
    room.do("assignment change", "-p", "1-2")
    results = gradescope(export(room).zip, tmp_path / "run", {"hw.ipynb": work}, "001")
    assert (results["total"], sum(each.get("max_score", 0) for each in results["tests"])) == (2, 4)
