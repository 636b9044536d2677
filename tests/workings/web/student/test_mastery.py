"""After a miss at a problem come its solution and fresh numbers, and the best try counts."""

import re

import pytest
from classroom import PLAIN, RECTANGLE, Classroom, run, sides_in
from page_forms import Form, form, press

from workings.course.submissions import tries

WHY = ("--why", "A reason.")
CHOICE = """\
title: A fixed choice
statement: Choose.
steps:
  which:
    ask: Which is a shape?
    options:
      square: {text: A square, right: true}
      colour: {text: A colour}
"""


@pytest.fixture
def served(serving, tmp_path, clock):
    room = Classroom(tmp_path, problem=PLAIN)
    room.add_problem(2, RECTANGLE)
    room.do("generate", "--set", "shapes", "--mode", "mastery", "--start-over")
    with serving(room) as served:
        yield served


def problem(served, number=1):
    return served.web.get(f"{served.link('001')}/problems/{number}")


def attempt(served, right, number=1, **more):
    """With this many of the two numbers right."""
    [(width, height)] = sides_in((page := problem(served, number)).text)
    area = width * height
    typed = {f"q{number}_area": area if right else 1, f"q{number}_half": area / 2 if right == 2 else 7}
    return area, press(served.web, page, "Check", **typed, **more)


def points(served):
    """Of 6."""
    return round(served.room.totals()["001"]["percent"] * 6 / 100, 3)


def test_a_miss_shows_the_solution_then_fresh_numbers_and_the_best_counts(served):
    assert sides_in(problem(served).text) == [served.room.sides("001")]
    areas = []
    for right, best in [(1, 1), (0, 1), (2, 2)]:
        assert sides_in(problem(served).text) == sides_in(problem(served).text)
        area, checked = attempt(served, right)
        areas.append(area)
        assert ("Worked solution" in checked.text) == (right < 2) and points(served) == best
    assert len(set(areas)) == 3 and "You have solved this problem" in problem(served).text
    explained = served.room.do("explain", "--student", "001").out
    assert [width * height for width, height in sides_in(explained)] == areas
    assert re.findall(r"\nAttempt (\d) \(counts\)\n", explained) == ["3"]
    first = served.ta.get("/staff/a/hw/work?student=001&attempt=1").text
    assert sides_in(first) == [served.room.sides("001")]
    assert "Solved best 2 of 2" in served.web.read(served.link("001"))


def test_the_solutions_answers_earn_nothing_on_an_old_page_or_the_new_one(served):
    old = form(served.web, problem(served), "Check")
    area, _ = attempt(served, 0)
    assert "try 1" in old.send(q1_area=area, q1_half=area / 2).text and len(served.attempts("001")) == 1
    assert served.upload("001").status_code == 400
    assert "Check" not in served.web.read(f"{served.link('001')}/answer")
    press(served.web, problem(served), "Check", q1_area=area, q1_half=7)
    assert points(served) == 0


def test_a_slip_of_the_finger_uses_no_try(served):
    web = served.web
    assert "not answered anything" in press(web, problem(served), "Check").text
    assert "cannot be read" in press(web, problem(served), "Check", q1_area="3 +* 4", q1_half=1).text
    asked = press(web, problem(served), "Check", q1_area=5, q1_half="")
    assert "left 1 part blank" in asked.text and not served.attempts("001")
    assert "Worked solution" in press(web, asked, "Check it anyway").text
    assert 'value="5"' not in problem(served).text


def test_prose_is_marked_by_a_person_and_its_model_answer_is_kept_back(served):
    _, missed = attempt(served, 1, number=2, q2_explain="Rows.")
    assert "Worked solution" in missed.text and "Every row holds" not in missed.text
    attempt(served, 2, number=2, q2_explain="Rows and columns.")
    assert "Rows and columns." in served.ta.read("/staff/a/hw/prose/q2_explain")
    served.room.do("marks give", "--student", "001", "--part", "q2_explain", "--score", 2, *WHY)
    assert points(served) == 4 and "best try at each problem" in served.room.feedback("001")


def test_a_late_try_loses_its_own_share_and_never_lowers_the_grade(served, clock):
    served.room.do("settings", "--due", clock.after(minutes=5), "--late-penalty", 60)
    attempt(served, 1)
    clock.wait(hours=1)
    attempt(served, 2)
    attempt(served, 2, number=2, q2_explain="Rows.")
    assert points(served) == 1 + 2 * 0.4


def test_tries_are_limited_and_regraded_on_their_own_numbers(served):
    room = served.room
    assert re.search(r"attempt-limit +20", room.do("settings").out)
    room.do("settings", "--attempt-limit", 2)
    for _ in range(2):
        [(width, height)] = sides_in((page := problem(served)).text)
        press(served.web, page, "Check", q1_area=width * height, q1_half=width * height / 4)
    assert "used all your tries" in problem(served).text and sides_in(problem(served).text) == []
    room.edit("area / 2", "area / 4")
    room.do("regrade", "--apply")
    assert points(served) == 2
    room.add_problem(3)
    room.do("assignment change", "-p", "1-3")
    assert points(served) == 2
    assert "can no longer change" in room.do("settings", "--mode", "sheet", fails=True).err


def test_a_choice_that_cannot_change_gets_one_try(served):
    served.room.add_problem(3, CHOICE)
    served.room.do("assignment change", "-p", 3)
    page = problem(served, 3)
    wrong = "a" if page.text.index("A colour") < page.text.index("A square") else "b"
    assert "no fresh numbers left" in press(served.web, page, "Check", q3_which=wrong).text
    assert "<button" not in problem(served, 3).text and served.room.totals()["001"]["percent"] == 0


@pytest.mark.parametrize("option", [("--time-limit", 10), ("--hold-marks",)])
def test_settings_that_contradict_mastery_are_refused(tmp_path, option):
    room = Classroom(tmp_path, options=("--set", "shapes", "--mode", "mastery"))
    assert "mastery" in room.do("settings", *option, fails=True).err
    assert (
        "mastery" in run("generate", room.course, "-a", "new", "--mode", "mastery", *option, fails=True).err
    )


def test_the_second_of_a_double_click_leaves_no_answer_in_the_next_try(served, monkeypatch):
    button, next_try = form(served.web, problem(served), "Check"), tries.next_try

    def overtaken(allowed):
        """The first click's request ends while the second is under way."""
        current = next_try(allowed)
        monkeypatch.setattr(tries, "next_try", next_try)
        Form(served.caller(), button.action).send(**button.fields | {"q1_area": 12, "q1_half": 5})
        return current

    monkeypatch.setattr(tries, "next_try", overtaken)
    button.send(q1_area=12, q1_half=5)
    assert len(served.attempts("001")) == 1
    assert 'value="12"' not in problem(served).text
