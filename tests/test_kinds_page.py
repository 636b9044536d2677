"""Each example of docs/authors/kinds.md, from the problem file to a grade."""

import json
import re
from pathlib import Path

import pytest
from classroom import Classroom, filled, run

from workings.solutions.definition.kind_registry import KINDS

PAGE = (Path(__file__).parent.parent / "docs" / "authors" / "kinds.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^```yaml\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("kinds"), size=1)
    run("init", room.course, "--run-python")
    folder = room.course / "problems" / "kinds"
    folder.mkdir()
    for number, example in enumerate(EXAMPLES, start=1):
        (folder / f"kinds-{number:02}.yaml").write_text(example, encoding="utf-8")
    run("generate", room.course, "--assignment", "all", "--roster", room.roster, "--set", "kinds")
    return room


@pytest.fixture(scope="module")
def parts(room):
    lines = run("key", room.course, "--assignment", "all", "--json").lines
    return {(line["problem"], name): part for line in lines for name, part in line["parts"].items()}


def verdict_for(part):
    return "needs_review" if "rubric" in part else "correct"


def graded(room, answers):
    notebook = filled(room.course / "all" / "handouts" / "001.ipynb", answers)
    run("grade", room.course, room.hand_in("001.ipynb", json.dumps(notebook)), "--assignment", "all")
    [student] = json.loads((room.course / "all" / "reports" / "grades.json").read_text("utf-8"))["students"]
    problems = student["problems"]
    return {
        (each, name): part["verdict"] for each in problems for name, part in problems[each]["parts"].items()
    }


def test_every_kind_has_an_example(parts):
    assert {part["kind"] for part in parts.values()} == set(KINDS)


def test_the_examples_pass_verify(room):
    run("verify", room.course / "problems" / "kinds", "--seeds", "5")


def test_mark_accepts_the_answers_that_show_gives(room):
    names = [f"kinds-{number:02}" for number in range(1, len(EXAMPLES) + 1)]
    shown = run("show", *names, "--course", room.course, "--seed", 1, "--count", 3, "--json").lines
    attempts = [
        {
            "problem": each["problem"],
            "seed": each["seed"],
            "answers": {n: p["answer"] for n, p in each["parts"].items()},
        }
        for each in shown
    ]
    results = run("mark", "--course", room.course, stdin="\n".join(map(json.dumps, attempts))).lines
    for variant, result in zip(shown, results, strict=True):
        for name, part in variant["parts"].items():
            assert result["parts"][name]["verdict"] == verdict_for(part), (variant["title"], name)


@pytest.mark.parametrize("line", ["{!r}", "[{!r}][0]"], ids=["written", "computed"])
def test_a_notebook_accepts_the_answers_that_key_gives(room, parts, line):
    answers = {
        part["variable"]: ("{!r}" if "rubric" in part or part["kind"] == "plot" else line).format(
            part["answer"]
        )
        for part in parts.values()
    }
    assert graded(room, answers) == {place: verdict_for(part) for place, part in parts.items()}


def test_later_code_can_use_a_written_matrix_or_complex_number(room, parts):
    by_name = {name: part for (_, name), part in parts.items()}
    product, square = by_name["AB"], by_name["square"]
    rows = "; ".join(" ".join(map(str, row)) for row in product["answer"])
    answers = {
        product["variable"]: f"[{rows}]\nimport numpy as np",
        by_name["undone"]["variable"]: f"np.linalg.inv({product['variable']})",
        square["variable"]: f"{square['answer']}\nimport numpy as np",
        by_name["size"]["variable"]: f"np.abs({square['variable']})",
    }
    verdicts = graded(room, answers)
    assert [verdicts[place] for place, part in parts.items() if part["variable"] in answers] == [
        "correct"
    ] * 4
