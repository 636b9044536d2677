import pytest
import yaml
from classroom import run

from workings.autograder.marking.results import Slip
from workings.course.assignments.problem_edits import Correction, declare
from workings.errors import WorkingsError

START = "title: Café\ngivens: {a: {from: 2, to: 9}}\nstatement: It is {{ a }}.\n"
LAYOUTS = [
    "steps:\n  x: {is: a * 7, ask: Find it.}",
    "steps:\n    x:\n        ask: a\n        is: >-\n            a *\n            7\n\n# The end.\n",
    "steps: {x: {is: 'a * 7', ask: Find it.}}\nmistakes: {}\n",
    "mistakes: {old: {x: a, say: No.}}\nsteps:\n  x: {is: a * 7, ask: Find it.}\n",
    "mistakes:\n  old:\n    x: a\n    say: |\n      No.\n  # More soon.\n"
    "steps:\n  x: {is: a * 7, ask: Find it.}\n",
    "steps:\r\n  x: {is: a * 7, ask: Find it.}  # Why.\r\n",
]


@pytest.fixture
def course(tmp_path):
    run("init", tmp_path / "course")
    (tmp_path / "course" / "problems" / "own").mkdir()
    return tmp_path / "course"


def written(course, text):
    path = course / "problems" / "own" / "own-01.yaml"
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_what_was_asked_for_changes(course, layout):
    path, expected = written(course, START + layout), yaml.safe_load(START + layout)
    for formula in ("max(a, 3)", "-a"):
        _, name = declare(course, "own-01", Slip("x", formula, "left_out_a_factor"))
        say = "This is what you get with a factor left out."
        expected.setdefault("mistakes", {})[name] = {"x": formula, "say": say}
    assert name == "left_out_a_factor_2"
    assert yaml.safe_load(path.read_bytes()) == expected

    Correction("own-01", {"x": "max(a, 3)"}, "left_out_a_factor").save(course)
    expected["steps"]["x"]["is"] = expected["mistakes"].pop("left_out_a_factor")["x"]
    assert yaml.safe_load(path.read_bytes()) == expected
    assert path.read_text(encoding="utf-8").count("#") == layout.count("#")


def test_a_shipped_problem_is_copied_into_the_course_first(course):
    file, name = declare(course, "temperature-05", Slip("total", "product(exps)", "multiplied_for_added"))
    assert file.path == course / "problems" / "temperature" / "temperature-05.yaml"
    assert yaml.safe_load(file.path.read_bytes())["mistakes"][name]["total"] == "product(exps)"


def test_an_edit_that_would_break_the_problem_is_not_saved(course):
    path = written(course, START + LAYOUTS[0])
    with pytest.raises(WorkingsError, match="gone"):
        declare(course, "own-01", Slip("x", "gone * 2", "doubled"))
    assert path.read_text(encoding="utf-8") == START + LAYOUTS[0]


def test_a_question_mark_in_braces_and_wide_characters_do_not_upset_an_edit(room):
    text = (
        "title: Côté 𝑥²\ngivens: {a: {from: 2, to: 9}}\nstatement: The side is {{ a }}.\n"
        "steps:\n  area: {is: a * 3, ask: What is its area?}\n"
    )
    room.problem.write_text(text, encoding="utf-8")
    Correction("shapes-01", {"area": "a^2"}).save(room.course)
    assert room.problem.read_text(encoding="utf-8") == text.replace("a * 3", "a^2")
