"""What every frozen course must do. Each release's own tests say what its students did."""

import json

import pytest
from classroom import run
from isolation import require_isolation
from releases import Release, history, reported, scores

from workings import api

ASSIGNMENTS = [
    *(("0.2", name) for name in ("hw1", "quiz", "drill")),
    *(("0.3", name) for name in ("hw", "quiz", "drill", "test", "next")),
]


def holds(new, old):
    """A later release may add fields, but changes none."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], each) for name, each in old.items())
    return new == old


@pytest.mark.parametrize(("release", "name"), ASSIGNMENTS)
def test_no_grade_moves_on_opening_or_in_a_new_report(tmp_path, release, name):
    course = Release(release).copy_to(tmp_path)
    frozen, opened = reported(course, name), api.open_course(course).grades(name)
    (course / name / "reports" / "grades.json").unlink()
    run("export", course, "feedback", "-a", name, "--out", tmp_path / "feedback.zip")
    assert reported(course, name) == opened
    for new, old in zip(opened, frozen, strict=True):
        # A flag's wording may change.
        assert len(new["flags"]) == len(old.pop("flags"))
        assert holds(new, old), old["id"]


@pytest.mark.parametrize(("release", "name"), ASSIGNMENTS)
def test_stored_answers_earn_the_same_when_they_are_marked_again(tmp_path, release, name):
    if (release, name) == ("0.3", "hw"):
        # Its follow-through runs the author's Python.
        require_isolation()
    course = Release(release).copy_to(tmp_path)
    frozen = {each["id"]: (each["score"], each["pending"]) for each in reported(course, name)}
    with (course / "problems" / "lab" / "set.yaml").open("a") as file:
        file.write("# An edit that changes no answer.\n")
    assert "lab/set.yaml" in run("regrade", course, "-a", name, "--apply", "--why", "Edited.").err
    assert scores(course, name) == frozen


@pytest.mark.parametrize("release", ["0.2", "0.3"])
def test_the_history_is_whole(tmp_path, release):
    frozen = map(json.loads, (Release(release).folder / "history.jsonl").read_bytes().splitlines())
    fields = ("id", "who", "when", "why", "undoes", "undone_by")
    now = history(Release(release).copy_to(tmp_path))
    assert [[each[name] for name in fields] for each in now] == [
        [each[name] for name in fields] for each in frozen
    ]
    assert all(each["changes"] for each in now)
