"""The manual's commands and examples, run as a reader would run them."""

import doctest
import json
import math
import re
import shlex
import shutil
from pathlib import Path

import pytest
from classroom import filled, run

from workings.solutions.language.library import GROUPS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def page_named(name):
    [page] = (page for page in PAGES if page.name == name)
    return page


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def commands(block):
    lines = [shlex.split(line, comments=True) for line in block.replace("\\\n", " ").splitlines()]
    return [words[1:] for words in lines if words[:1] == ["workings"]]


SAVED_AS = {
    ("problems.md", "yaml"): "course/problems/finance/finance-01.yaml",
    ("tutorial.md", "yaml"): "course/problems/travel/travel-01.yaml",
    ("tutorial.md", "csv"): "roster.csv",
}


def divide_by_100():
    handout = Path("course/hw1/handouts/001.ipynb")
    km, minutes = map(int, re.search(r"covers (\d+) km in (\d+)", handout.read_text("utf-8")).groups())
    answers = {"q1_hours": minutes / 100, "q1_speed": f"{km / (minutes / 100):.4f}"}
    Path("work").mkdir()
    Path("work/001.ipynb").write_text(json.dumps(filled(handout, answers)))


def follow(page):
    """Runs a page from top to bottom in the current folder, with the files that it says the reader has."""
    Path("roster.csv").write_text('Student,ID,SIS User ID,Section\n"1, Simulated",71,00001,A\n')
    ran = []
    for language, block in blocks(page):
        if (page.name, language) in SAVED_AS:
            Path(SAVED_AS[page.name, language]).write_text(block)
        if "q1_hours =" in block:
            divide_by_100()
        for words in commands(block) if language == "sh" else ():
            if "submissions.zip" in words:
                shutil.make_archive("submissions", "zip", "course/hw1/handouts")
            # A server would never return, so its arguments are only parsed.
            ran.append(run(*words, *(["--help"] if words[0] == "serve" else [])))
    return ran


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(language == "sh" and commands(block) for language, block in blocks(page))],
    ids=lambda page: page.name,
)
@pytest.mark.slow
def test_every_command_of_a_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert follow(page)


def test_the_example_of_marking_one_line():
    [attempt] = re.findall(r"echo '(.*)' \| workings mark", page_named("marking.md").read_text("utf-8"))
    assert run("mark", stdin=attempt).lines[0]["parts"]["p"]["verdict"] == "imprecise"


def test_the_authoring_example_is_short_and_is_generated_graded_and_explained(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = page_named("problems.md")
    assert next(block for language, block in blocks(page) if language == "yaml").count("\n") < 25
    assert any("Worked solution" in each.out for each in follow(page))
    handout = Path("course/savings/handouts/00001.ipynb")
    principal, rate, years = map(
        float, re.search(r"save (\d+) euros at ([\d.]+)%.* for (\d+) y", handout.read_text()).groups()
    )
    simple = 1 + years * rate / 100
    answers = {
        "q1_factor": 1 + rate / 100,
        "q1_growth": f"{simple:.4f}",
        "q1_balance": f"{principal * simple:.2f} euros",
    }
    Path("work.ipynb").write_text(json.dumps(filled(handout, answers)))
    run("grade", "course", "work.ipynb", "--assignment", "savings")
    feedback = Path("course/savings/feedback/00001.html").read_text(encoding="utf-8")
    assert "2 of 3" in feedback
    assert "You used simple interest" in feedback


def test_the_tutorial_ends_with_the_marks_that_it_promises(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said = "".join(each.out + each.err for each in follow(page_named("tutorial.md")))
    assert "You divided by 100" in said
    assert "was 1.5 of 2; now 1 of 2" in said
    students = json.loads(Path("course/hw1/reports/grades.json").read_text("utf-8"))["students"]
    assert [(each["status"], each["score"]) for each in students] == [("graded", 1), ("missing", None)]


def grade_one_student(problem, givens, answers):
    """Hands out a problem with these givens in place of drawn ones, and grades these answers to it."""
    for name, value in givens.items():
        problem = re.sub(rf"(?m)^  {name}: .*", f"  {name}: {{one_of: [{value}]}}", problem)
    run("init", "course")
    run("new", "course", "example")
    Path("course/problems/example/example-01.yaml").write_text(problem)
    Path("roster.csv").write_text("id,name\n001,Simulated One\n")
    run("generate", "course", "--assignment", "hw1", "--set", "example", "--roster", "roster.csv")
    Path("work.ipynb").write_text(json.dumps(filled("course/hw1/handouts/001.ipynb", answers)))
    run("grade", "course", "work.ipynb", "--assignment", "hw1")


def test_the_readme_shows_the_feedback_on_a_mistake_that_nobody_declared(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    problem, shown = (text for language, text in blocks(ROOT / "README.md") if language != "sh")
    assert "mistakes:" not in problem
    length = math.sqrt(37**2 + 12)
    answers = {"q1_length": f"{length:.4f}", "q1_sine": f"{12 / length:.4f}"}
    grade_one_student(problem, {"run": 37, "rise": 12}, answers)
    feedback = re.sub("<[^>]+>", "", Path("course/hw1/feedback/001.html").read_text("utf-8"))
    assert "without squaring 12" in shown
    assert " ".join(shown.split()) in " ".join(feedback.split())


def test_the_tutorial_shows_the_evidence_for_a_follow_through_mark(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = blocks(page_named("tutorial.md"))
    [problem] = (text for language, text in page if language == "yaml")
    typed, shown = (text for language, text in page if language == "text")
    grade_one_student(problem, {"km": 142, "minutes": 69}, dict(re.findall(r"(\w+) = (.*)", typed)))
    evidence = run("explain", "course", "--assignment", "hw1", "--student", "001").out
    assert shown in evidence
    assert "accepted  1.15 (or wider)" in evidence


def test_the_diagnoses_that_the_manual_shows(tmp_path):
    page = page_named("diagnosis.md")
    run("init", tmp_path / "course")
    (tmp_path / "course" / "problems" / "ramps").mkdir()
    (tmp_path / "course" / "problems" / "ramps" / "ramp.yaml").write_text(blocks(page)[0][1])
    rows = re.findall(r"(?m)^\| `(.*)` \| (.*?) ?\|$", page.read_text("utf-8"))
    lines = [json.dumps({"problem": "ramp", "book": True, "answers": {"length": typed}}) for typed, _ in rows]
    results = run("mark", "--course", tmp_path / "course", stdin="\n".join(lines)).lines
    told = [(each["parts"]["length"]["diagnosis"] or {"says": ""})["says"] for each in results]
    assert len(rows) == 6
    assert told == [says for _, says in rows]


def test_the_authoring_guide_lists_every_function():
    page = page_named("problems.md").read_text(encoding="utf-8")
    for group, functions in GROUPS.items():
        [row] = re.findall(rf"(?m)^\| {group} \|(.*)", page)
        assert set(re.findall("`(.*?)`", row)) == {each.signature.replace("?", "") for each in functions}


def test_python_examples():
    outcome = doctest.testfile(str(page_named("scripting.md")), module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """The name that GitHub gives to each heading."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!http)([^)]+)", re.sub("`[^`\n]+`", "", prose(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\(([^)]+)\)", prose(ROOT / "README.md").partition("## Manual")[2])
    assert sorted(ROOT / link for link in listed) == sorted(set(PAGES) - {ROOT / "README.md"})


def test_every_picture_is_shown_on_a_page():
    shown = {
        (page.parent / link).resolve()
        for page in PAGES
        for link in re.findall(r"!\[.*?\]\((.*?)\)", prose(page))
    }
    assert {each.resolve() for each in (ROOT / "docs" / "images").glob("*.png")} - shown == set()
