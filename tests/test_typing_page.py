"""Each spelling in the tables of docs/students/typing.md is read, or refused, as the page says."""

import json
import re
from pathlib import Path

import yaml
from classroom import run

PAGE = (Path(__file__).parent.parent / "docs" / "students" / "typing.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"(?ms)^#{2,3} (.*?)\n(.*?)(?=^#|\Z)", PAGE))
OPTIONS = {"p": {"text": "Red", "right": True}, "q": {"text": "Green"}, "r": {"text": "Blue"}}

# The step that a spelling answers, by its row's first cell or else by its section.
STEPS = {
    "Numbers": {"is": "1 / 7"},
    "Money": {"is": "3", "unit": "euros"},
    "Lists": {"is": "[3, 2]"},
    "One option": {"options": OPTIONS},
    "Several options": {"options": OPTIONS, "pick": "several"},
    "Lines in order": {"lines": {"p": "Wake.", "q": "Eat.", "r": "Sleep."}},
    "Matching items to options": {
        "match": {"Blood": "p", "Grass": "q", "Sky": "r"},
        "to": {"p": "Red", "q": "Green", "r": "Blue"},
    },
    "A word or a term": {"word": "overfitting"},
    "Formulas": {"formula": "x + y + n", "variables": ["x", "y", "n"]},
    "Greek letters and subscripts": {"formula": "theta + lam + x1", "variables": ["theta", "lam", "x1"]},
    "Equations and inequalities": {"region": "x > 2"},
    "An equation": {"equation": "y = 2 * x + 1", "variables": ["x", "y"]},
    "Inequalities in several letters": {"region": "x + y <= 10 and x >= 0", "variables": ["x", "y"]},
    "Chemistry": {"chemical": "H2O"},
    "A reaction": {"chemical": "H2 + O2 -> H2O"},
    "A vector in three dimensions": {"is": "[1, 2, 2]"},
    "A matrix": {"is": "[[1, 2], [3, 4]]"},
    "Eigenvalues": {"is": "complex_eigenvalues([[3, 0, 0], [0, 1, -2], [0, 2, 1]])"},
    "An eigenvector or a direction": {"is": "[1, 2]", "up_to": "scale"},
    "A complex number": {"is": "complex(3, -4)"},
    "A set of solutions": {"set": "[3, -2]"},
    "A confidence interval": {"interval": "[61.85, 74.95]"},
    "A limit, a sum or an integral": {"limit": "0.5"},
    "A number modulo n": {"is": "2^5", "modulo": 7},
    "A binary number": {"is": "182", "base": 2},
    "A hexadecimal number": {"is": "182", "base": 16},
    "Prime factors": {"factorise": "40"},
    "A ratio": {"ratio": [7, 32]},
    "A general solution": {
        "formula": "A * exp(x) + B * exp(2 * x)",
        "variables": ["x"],
        "constants": ["A", "B"],
    },
}


def spellings(cell):
    return [each.replace("\\|", "|") for each in re.findall("`(.*?)`", cell)]


def rows():
    """Each row's step, the spellings that the page offers, and those that it says are refused."""
    for section, text in SECTIONS.items():
        for heading, body in re.findall(r"(?m)^\| (.*?) \|.*\n\|-.*\n((?:\|.*\n)+)", text):
            for line in body.splitlines():
                first, *_, last = line[2:-2].split(" | ")
                if heading == "For":
                    yield STEPS.get(first) or STEPS[section], spellings(last), []
                elif heading == "Not read":
                    yield STEPS[section], spellings(last), spellings(first)
                elif section == "Units":
                    yield {"is": "2", "unit": first.strip("`")}, [f"2 {unit}" for unit in spellings(last)], []


def test_only_the_spellings_that_the_page_warns_of_are_refused(tmp_path):
    run("init", tmp_path)
    folder = tmp_path / "problems" / "typing"
    folder.mkdir()
    attempts, warned_of = [], []
    for number, (step, offered, refused) in enumerate(rows()):
        problem = {
            "title": "Example",
            "statement": "A question.",
            "steps": {"part": step | {"ask": "Answer."}},
        }
        (folder / f"row-{number}.yaml").write_text(yaml.safe_dump(problem), encoding="utf-8")
        attempts += [
            {"problem": f"row-{number}", "book": True, "answers": {"part": each}}
            for each in offered + refused
        ]
        warned_of += refused
    results = run("mark", "--course", tmp_path, stdin="\n".join(map(json.dumps, attempts))).lines
    marked = [
        (attempt["answers"]["part"], result["parts"]["part"])
        for attempt, result in zip(attempts, results, strict=True)
    ]
    assert "log(20)" in warned_of
    assert [typed for typed, part in marked if part["verdict"] == "unreadable"] == warned_of
    assert [typed for typed, part in marked if part["mistake"] == "wrong_unit"] == []
