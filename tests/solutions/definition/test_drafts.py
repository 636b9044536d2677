"""A broken draft stops only what needs it."""

import pytest
from classroom import RECTANGLE, run

from workings import api

SHARING = """\
title: Twice
uses: pair
statement: Double {{ pair.a }}.
steps:
  twice: {is: 2 * pair.a, ask: What is it?}
"""
DRAFTS = {
    "not YAML": b"title: [",
    "empty": b"",
    "a stray setting": SHARING.replace("statement", "statment").encode(),
    "too large": b"#" * 1_000_001,
    "an unknown name": SHARING.replace("2 * pair.a", "2 * b").encode(),
    "no fair variant": (SHARING + "require: pair.a < 0").encode(),
}


@pytest.fixture
def own(tmp_path):
    run("init", tmp_path)
    (folder := tmp_path / "problems" / "own").mkdir()
    (folder / "set.yaml").write_text("shared: {pair: {givens: {a: {from: 1, to: 999}}}}")
    (folder / "own-01.yaml").write_text(SHARING)
    return folder


@pytest.mark.parametrize("draft", DRAFTS)
def test_the_rest_of_its_set_is_listed_and_drawn_as_before(tmp_path, own, draft):
    show = ("show", "--seed", 4, "--json", "--course", tmp_path)
    before = run(*show, "own-01").lines
    (own / "own-02.yaml").write_bytes(DRAFTS[draft])
    assert run("list", "--set", "own", "--json", "--course", tmp_path).lines[0]["problem"] == "own-01"
    assert "own-01" in [each.id for each in api.list_problems(course=tmp_path)]
    assert run(*show, "own-01").lines == before
    assert "own-02.yaml" in run(*show, "own-02", fails=True).err
    (tmp_path / "roster.csv").write_text("id,name,email\n1,Simulated One,one@example.edu")
    run("generate", tmp_path, "-a", "hw", "--roster", tmp_path / "roster.csv", "--problems", "own-01")


def test_the_list_says_what_it_left_out(tmp_path, own):
    (own / "own-02.yaml").write_text(RECTANGLE.replace("statement", "statment"))
    (own / "temperature-01.yaml").write_text(RECTANGLE)
    ran = run("list", "--course", tmp_path)
    assert "own-02.yaml, line 5" in ran.err
    assert "have the same name" in ran.err
    assert ("own-01" in ran.out, "own-02" in ran.out, "temperature-02" in ran.out) == (True, False, True)
    for choice in ("temperature-01", "own"):
        assert "have the same name" in run("show", choice, "--course", tmp_path, fails=True).err


def test_a_misspelt_setting_of_a_mistake_is_not_taken_for_a_step(tmp_path, own):
    (own / "own-02.yaml").write_text(RECTANGLE.replace("say:", "sya:"))
    assert "Did you mean `say`?" in run("show", "own-02", "--course", tmp_path, fails=True).err


def test_a_hidden_folder_is_no_set(own):
    # JupyterLab keeps a copy of each file that it saves.
    (checkpoints := own / ".ipynb_checkpoints").mkdir()
    (checkpoints / "own-01-checkpoint.yaml").write_text(SHARING)
    assert [line["problem"] for line in run("verify", own, "--seeds", 2, "--json").lines] == ["own-01"]
