import json
import math
import re
import subprocess
import sys

import pytest
from classroom import filled, run


def mark(*attempts):
    return run(
        "mark", stdin="\n".join(each if isinstance(each, str) else json.dumps(each) for each in attempts)
    )


def test_list():
    lines = run("list", "--json").lines
    assert [sum(line["set"] == name for line in lines) for name in ("temperature", "classification")] == [
        30,
        12,
    ]
    assert {"problem": "temperature-03", "set": "temperature", "title": "The exp key"} in lines


def test_show_gives_the_variant_line():
    [line] = run("show", "temperature-05", "--book", "--json").lines
    assert (line["problem"], line["book"], line["givens"]) == (
        "temperature-05",
        True,
        {"scores": [1, 0], "T": 0.5},
    )
    part = line["parts"]["p"]
    assert (part["kind"], part["variable"], part["places"]) == ("numbers", "q5_p", 4)
    assert part["answer"] == pytest.approx([0.8807970779778824, 0.11920292202211755], rel=1e-14)


def test_mark_accepts_every_answer_that_show_gives():
    lines = run("show", "temperature", "classification", "--seed", 7, "--count", 2, "--json").lines
    assert [line["seed"] for line in lines] == [7] * 42 + [8] * 42
    attempts = [
        line | {"answers": {name: part["answer"] for name, part in line["parts"].items()}} for line in lines
    ]
    for line, result in zip(lines, mark(*attempts).lines, strict=True):
        for name, part in line["parts"].items():
            assert result["parts"][name]["verdict"] == (
                "needs_review" if part["kind"] == "text" else "correct"
            )


def test_skipping_the_temperature_costs_one_mark_and_says_why():
    answers = {"scaled": [1, 0], "exps": [2.7183, 1], "total": 3.7183, "p": "0.7311, 0.2689"}
    [result] = mark({"problem": "temperature-05", "book": True, "answers": answers}).lines
    assert (result["score"], result["max_score"]) == (3, 4)
    assert result["parts"]["scaled"]["mistake"] == "skipped_temperature"
    assert "left out the temperature" in result["parts"]["scaled"]["message"]


def test_a_bad_attempt_line_costs_that_line_alone():
    good = {"problem": "temperature-05", "book": True, "answers": {"total": 8.3891, "totl": 1}}
    ran = mark(
        "{", "[" * 100_000, {"problem": "temperature-55", "seed": 1}, {"problem": "temperature-05"}, "", good
    )
    assert [line.get("line") for line in ran.lines] == [1, 2, 3, 4, None]
    assert ran.lines[-1]["score"] == 1
    assert "Did you mean `total`?" in ran.lines[-1]["warnings"][0]


def test_solution_shows_each_step_the_exact_form_the_check_and_a_picture(tmp_path):
    text = run("show", "temperature-05", "--book", "--solution").out
    for expected in (
        "1 / 0.5 = 2",
        "e^2 ≈ 7.3891",
        "7.3891 / 8.3891 ≈ 0.8808",
        "e^2 / (e^2 + 1)",
        "add to 1",
    ):
        assert expected in text
    assert "0.8808" not in run("show", "temperature-05", "--book").out
    run("show", "temperature-05", "--solution", "--html", tmp_path / "page.html")
    assert "T = 1: token 1, 0.7311; token 2, 0.2689. T = 0.5: token 1, 0.8808" in (
        tmp_path / "page.html"
    ).read_text("utf-8")


def test_a_variant_line_can_carry_its_solution():
    lines = run("show", "temperature", "classification", "--book", "--solution", "--json").lines
    assert len(lines) == 42
    steps = {step["name"]: step for step in lines[4]["solution"]["steps"]}
    assert steps["total"]["ask"] == "Add those up."
    assert (steps["total"]["answer"], steps["total"]["exact"]) == ("8.3891", "$e^{2} + 1$")


def test_key_has_a_line_for_each_student_and_problem(room):
    areas = {line["student"]: line["parts"]["area"]["answer"] for line in room.do("key", "--json").lines}
    assert areas == {each: math.prod(room.sides(each)) for each in ("001", "002", "003")}
    area = areas["002"]
    assert room.do("key", "--json", "--student", "002").lines[0]["parts"]["area"]["ranges"] == [
        [[area, area]]
    ]
    assert f"# accepts {area}" in room.do("key", "--student", "002").out
    room.do("key", "--solutions", "--student", "002")
    assert f"{areas['002']:,}" in (room.course / "hw" / "keys" / "002.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "temprature-05"], "Did you mean `temperature-05`?"),
        (["key", "nowhere", "--assignment", "hw"], "workings init nowhere"),
        (["key", "{course}", "--assignment", "hw2"], "Did you mean `hw`?"),
        (["generate", "{course}", "--assignment", "hw", "--roster", "absent.csv"], "absent.csv"),
        (["grade", "{course}", "absent.zip", "--assignment", "hw"], "absent.zip"),
        (["init", "{course}/other", "--time-zone", "Europe/Lundon"], "Europe/London"),
        (["demo", "{course}"], "not empty"),
    ],
)
def test_errors_are_one_message(room, arguments, message):
    ran = run(*[each.format(course=room.course) for each in arguments], fails=True)
    assert (ran.out, ran.err.count("\n")) == ("", 1)
    assert message in ran.err


def test_help_loads_no_heavy_library():
    script = "import sys, workings.cli.main as cli; cli._application('--help'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "typer" in loaded
    assert not {"numpy", "sympy", "pydantic", "jinja2", "openpyxl", "IPython"} & set(loaded)


def test_check_with_its_worked_solutions_loads_no_sympy(tmp_path):
    run("practice", "4-6", "--seed", 1, "--notebook", path := tmp_path / "practice.ipynb")
    command = [sys.executable, "-X", "importtime", "-m", "workings", "check", path]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "exactly" in (tmp_path / "practice-feedback.html").read_text("utf-8")
    assert "jinja2" in imports
    assert "sympy" not in imports


def test_practice_hints_then_solves_then_draws_again():
    first, second = (line["givens"] for line in run("show", "1", "--seed", 3, "--count", 2, "--json").lines)
    times_t = ", ".join(str(score * first["T"]) for score in first["scores"])
    right = ", ".join(f"{score / second['T']:.4f}" for score in second["scores"])
    text = run("practice", "1", "--seed", 3, stdin=f"banana\n{times_t}\n91, 92, 93\n\n{right}\nquit\n").out
    events = [
        "Could not be read",
        "You multiplied",
        "Hint:",
        "Worked solution",
        "Problem 1.",
        "✓ Correct",
        "1 of 2",
    ]
    for event in events:
        assert event in text
        text = text[text.index(event) :]


def test_practice_shows_the_rubric_for_prose_and_ends_with_its_input():
    text = run("practice", "22", stdin="solution\nIt flattens things.\n").out
    assert "A good answer:" in text
    assert "For example: Raising the temperature" in text


def test_a_practice_notebook_is_checked_in_full(tmp_path):
    path = tmp_path / "practice.ipynb"
    run("practice", "8", "--seed", 5, "--notebook", path)
    assert "exists" in run("practice", "--notebook", path, fails=True).err
    x = run("show", "8", "--seed", 5, "--json").lines[0]["givens"]["x"]
    path.write_text(json.dumps(filled(path, {"q8_log10_x": f"{math.log(x):.4f}", "q8_log10_2": 0.301})))
    text = run("check", path).out
    assert "You pressed ln" in text
    assert "1 of the 3 points" in text
    assert f"{math.log2(x):.4f}" in (tmp_path / "practice-feedback.html").read_text("utf-8")


def test_a_course_that_lost_its_empty_problems_folder_still_lists(tmp_path):
    run("init", tmp_path)
    (tmp_path / "problems").rmdir()
    assert len(run("list", "--course", tmp_path, "--json").lines) == len(run("list", "--json").lines)
    assert "is not a course folder" in run("list", "--course", tmp_path / "other", fails=True).err


def test_check_refuses_homework(room):
    ran = run("check", room.handout("001"), "--course", room.course, fails=True)
    assert "is homework" in ran.err
    assert not ran.out


def test_a_demo_of_a_term_shows_each_mode_and_undeclared_mistakes(tmp_path):
    said = " ".join(run("demo", folder := tmp_path / "demo", "--term", "--students", 14).err.split())
    for name in ("quiz", "drill", "test"):
        students = json.loads((folder / name / "reports/grades.json").read_text("utf-8"))["students"]
        honest = [each for each in students if each["name"].endswith(("(careful)", "each step)", "numpy)"))]
        assert [each["max_score"] - each["score"] - each["pending"] for each in honest] == [0] * 5, name
    # Only the late student runs out of time, and the absent one never starts.
    assert "1 student ran out of time" in said
    assert run("clocks", folder, "-a", "quiz").out.count("finished") == 13
    assert re.search(r"tries, [1-9]\d* solved a problem that had been missed", said)
    assert "typed from paper" in run("attempts", folder, "-a", "test", "-s", "00001").out
    assert "show a mistake that nobody declared" in said
    reports = (each.read_text("utf-8") for each in folder.glob("*/reports/index.html"))
    assert any("Found in the answers" in each for each in reports)
    absent = run("totals", folder).out.splitlines()[6]
    assert (absent.count("missing"), absent.count("not due")) == (4, 1)
    run("demo", folder, "--students", 1)
    assert [path.name for path in folder.iterdir() if (path / "handouts").exists()] == ["hw1"]


def test_demo(tmp_path):
    assert "index.html" in run("demo", tmp_path / "demo").err
    students = json.loads((tmp_path / "demo/hw1/reports/grades.json").read_text())["students"]
    assert len(students) == 30
    assert {each["status"] for each in students} == {"graded", "missing", "unreadable"}
    for each in students:
        if each["name"].endswith(("(careful)", "each step)", "numpy)")):
            assert len(each["problems"]) == 30
            assert each["score"] + each["pending"] == each["max_score"], each["name"]
        if "garbles" in each["name"]:
            assert each["problems"]["temperature-01"]["parts"]["scaled"]["verdict"] == "unreadable"
        assert bool(each["penalty"]) == each["name"].endswith("late)")


@pytest.mark.parametrize("command", [[], ["serve"], ["marks"]])
def test_help_loads_no_large_library(command):
    python = [sys.executable, "-X", "importtime", "-m", "workings"]
    ran = subprocess.run([*python, *command, "--help"], capture_output=True, encoding="utf-8", check=True)
    loaded = set(re.findall(r"(?m)\| +(\w+)$", ran.stderr))
    assert "typer" in loaded and not loaded & {"rich", "jinja2", "yaml", "fastapi", "sqlite3"}


def test_giving_a_mark_loads_no_library_that_it_does_not_use(room):
    room.hand_in("001.ipynb", room.work("001"))
    room.grade()
    mark = ["-a", "hw", "-s", "001", "--part", "q1_explain", "--score", "2", "--why", "Both."]
    python = [sys.executable, "-X", "importtime", "-m", "workings", "marks", "give", room.course, *mark]
    ran = subprocess.run(python, capture_output=True, encoding="utf-8", check=True)
    loaded = set(re.findall(r"(?m)\| +(\w+)$", ran.stderr))
    assert room.grades()["001"]["score"] == 4
    unused = {"cryptography", "fastapi", "mpmath", "openpyxl", "otter", "pandas", "requests", "rich", "sympy"}
    assert "jinja2" in loaded and not loaded & unused


def test_help_lists_commands_under_headings_in_whole_sentences():
    assert re.search(r"(?s)Run a class:.* grade .*Look after marks:.* marks .*Practise:", run("--help").out)
    assert "the automatic verdict holds again." in " ".join(run("marks", "--help").out.split())


def test_the_version_is_printed():
    assert re.fullmatch(r"\d+\.\d+\.\d+\n", run("--version").out)
