"""Writing and marking practice notebooks."""

import json
import math
from pathlib import Path

import pytest
from classroom import RECTANGLE, filled, run

from workings.generators import draw
from workings.generators.certify import Rejected

# Made by release 0.1, with `workings practice 2 5 8 14 16 19 21 --seed 7`.
OLD = Path(__file__).parents[2] / "fixtures" / "practice-0.1.ipynb"
# Worked from what is printed in it.
ANSWERS = {
    "q2_scaled": [100, 55, 20],
    "q2_why": '"a"',
    "q5_scaled": [2.22, -1.4],
    "q8_log10_x": round(math.log10(367), 4),
    "q14_share_hot": round(100 * 13.835 / 17.415, 2),
    "q16_direct": round(92.580 / 3.822, 3),
    "q16_why": '"a"',
    "q19_expected": 45.014,
    "q19_surprising": '"d"',
    "q21_instead": '"a"',
}


def check(folder, notebook, *options, fails=False):
    path = folder / "filled.ipynb"
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return run("check", path, "--json", *options, fails=fails)


def score(ran):
    return sum(line["score"] for line in ran.lines)


def test_an_old_notebook_is_marked_against_its_printed_numbers(tmp_path, monkeypatch):
    def turn_down_the_printed(key, *_):
        if key.variant.givens in ({"x": 367}, {"scores": [1.11, -0.7], "T": 0.5}) or (
            key.variant.givens.get("T") == 0.1 or key.variant.givens.get("ceiling") == 17.415
        ):
            raise Rejected("", "stricter", "")
        return []

    assert score(check(tmp_path, filled(OLD, ANSWERS))) == len(ANSWERS)
    monkeypatch.setattr(draw, "certify", turn_down_the_printed)
    assert run("show", 8, "--seed", 7, "--json").lines[0]["givens"] != {"x": 367}
    ran = check(tmp_path, filled(OLD, ANSWERS))
    assert (score(ran), ran.err) == (len(ANSWERS), "")


def test_an_old_notebook_whose_numbers_cannot_be_found_says_so(tmp_path):
    notebook = json.loads(json.dumps(filled(OLD, ANSWERS)).replace("367", "12345"))
    assert "printed in problem 8 could not be found" in check(tmp_path, notebook).err


@pytest.fixture
def practice(tmp_path):
    """A practice notebook on a course's own problem, with the area filled in."""
    run("init", tmp_path)
    problem, path = tmp_path / "problems" / "shapes-01.yaml", tmp_path / "practice.ipynb"
    problem.write_text(RECTANGLE, encoding="utf-8")
    run("practice", "shapes-01", "--seed", 3, "--notebook", path, "--course", tmp_path)
    givens = run("show", "shapes-01", "--seed", 3, "--json", "--course", tmp_path).lines[0]["givens"]
    return problem, filled(path, {"q1_area": givens["width"] * givens["height"]})


def test_a_new_notebook_keeps_its_givens_when_the_problem_draws_others(tmp_path, practice):
    problem, notebook = practice
    problem.write_text(RECTANGLE.replace("from: 11, to: 499", "from: 3, to: 9"), encoding="utf-8")
    for holder in (notebook, *notebook["cells"]):
        holder["metadata"] = {}
    ran = check(tmp_path, notebook, "--course", tmp_path)
    assert (score(ran), ran.err) == (1, "")


@pytest.mark.parametrize("value", ['{\\"a\\":1}', "null", '\\"wide\\"', "1e999"])
def test_damaged_givens_get_a_message(tmp_path, practice, value):
    text = json.dumps(practice[1]).replace('\\"width\\":', f'\\"width\\":{value},\\"was\\":')
    assert "no longer fits" in check(tmp_path, json.loads(text), "--course", tmp_path, fails=True).err


def test_a_problem_that_needs_another_given_gets_a_message(tmp_path, practice):
    problem, notebook = practice
    problem.write_text(RECTANGLE.replace("givens:", "givens:\n  depth: {from: 1, to: 9}"), encoding="utf-8")
    assert "shapes-01 no longer fits" in check(tmp_path, notebook, "--course", tmp_path, fails=True).err
