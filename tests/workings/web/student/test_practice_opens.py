"""What practice opens, withholds and suggests while homework is out."""

import html
import math
import re
from dataclasses import replace

import pytest
from classroom import PLAIN, RECTANGLE, Classroom, run, sides_in
from page_forms import press

from workings.autograder.marking.results import Diagnosis, PartResult, Verdict
from workings.generators.dependence import dependence_of
from workings.generators.draw import Drawer
from workings.practice import homework_screen, tutoring
from workings.practice.withholding import result_without
from workings.reports.student import practice_progress
from workings.solutions.definition.catalog import Catalog

WHY = ("--why", "A reason.")
# The mass cancels out of the rate, and each of the first three parts is the same on many sheets.
SLIDE = """\
title: A slide
givens:
  mass: {from: 11, to: 999}
  marks: {from: 3, to: 5, count: 2}
statement: The mass is {{ mass }}, and the marks are {{ marks }}.
steps:
  root: {is: sqrt(19), note: A root.}
  fixed: {is: root + 1, ask: Find the constant.}
  force: {is: "mass * marks[1] * 1.37"}
  rate: {is: force / mass, ask: Find the rate.}
  first: {formula: "marks[2] * x^2", variables: [x], ask: Find the formula.}
  doubled: {is: 2 * fixed}
  total: {is: doubled + mass, ask: Find the total., hint: "Start from {{ mass }}."}
  sign:
    ask: Is the mass odd?
    options:
      odd: {text: It is., right: "mod(mass, 2) == 1"}
      even: {text: It is not., right: "mod(mass, 2) == 0"}
mistakes:
  forgot: {total: fixed, say: You gave the constant.}
  unsquared: {first: "marks[2] * x", say: You left out the square.}
"""


def asked(page):
    return re.findall(r'data-part="q\d+_(\w+)"', page.raise_for_status().text)


def allow(room, which="assigned"):
    run("rules", room.course, "--own-practice", which)


def suggested(web, link):
    cards = re.search(r'(?s)<ul class="cards taps">.*?</ul>', web.get(f"{link}/practice").text)
    return [html.unescape(each) for each in re.findall(r'href="([^"]+)"', cards[0])] if cards else []


@pytest.fixture(scope="module")
def large(serving, tmp_path_factory):
    problems = "temperature-08,temperature-10,temperature-21,temperature-27,calculus-04"
    room = Classroom(tmp_path_factory.mktemp("large"), size=120, options=("--problems", problems))
    with serving(room) as served:
        served.keys = room.do("key", "--json").lines
        yield served


def givens_issued(served, problem):
    return [each["givens"] for each in served.keys if each["problem"] == problem]


def test_a_large_class_leaves_numbers_to_practise_on(large):
    taken = {each["n"] for each in givens_issued(large, "temperature-10")}
    assert len(taken) > 40
    for seed in range(8):
        page = large.web.get(f"/practice/temperature-10?seed={seed}")
        n = int(re.search(r"has (\d+) tokens", page.text)[1])
        assert n not in taken and asked(page) == ["log", "product", "total", "H"]
    assert "✓ Correct" in large.web.post(page.url, data={"q10_log": f"{-math.log2(n):.4f}"}).text


def test_a_derivative_is_asked_with_coefficients_that_no_sheet_has(large):
    taken = {(each["a"], each["b"]) for each in givens_issued(large, "calculus-04")}
    for seed in range(4):
        address = f"/practice/calculus-04?seed={seed}"
        assert asked(large.web.get(address)) == ["by_u", "by_v", "gradient", "moved", "level"]
        solution = large.web.words(large.web.post(address, data={"solution": "asked"}))
        twice_a, sign, b = re.search(r"Answer: (\d+)\W*u ([-+]) (\d+)\W*v", solution).groups()
        assert (int(twice_a) // 2, int(sign + b)) not in taken


def test_the_two_constant_numbers_are_not_given_away(large):
    web, address = large.web, "/practice/temperature-08?seed=1"
    pages = [web.post(address, data={"q8_log10_2": typed, "solution": "asked"}) for typed in ("0.3010", "7")]
    assert pages[0].text == pages[1].text and asked(pages[0]) == ["log10_x", "log2_x"]
    assert "Answer:" in pages[0].text and "0.301" not in pages[0].text
    assert web.post(address, data={"q8_log10_2": "1/3"}, headers={"accept": "application/json"}).json() == {}
    page = web.post("/practice/temperature-27?seed=1", data={"solution": "asked"})
    assert asked(page) == ["p_top", "H_limit", "k_limit"] and "Nothing is left" not in page.text


def test_no_link_leads_to_a_closed_problem(large):
    web = large.web
    assert "closed for now" in web.read("/practice/temperature-21?seed=1")
    menu = web.get("/")
    assert "/practice/temperature-21" not in menu.text and web.words(menu).count("closed for now") == 1
    assert 'temperature-22">Next problem' in web.get("/practice/temperature-20?seed=1").text


@pytest.fixture(scope="module")
def slide(serving, tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("slide"), size=30, problem=SLIDE)
    allow(room)
    with serving(room) as served:
        served.address = f"{served.link('001')}/practice/shapes-01?seed=1"
        yield served


def test_parts_that_depend_on_few_givens_are_withheld_everywhere(slide, monkeypatch):
    monkeypatch.setattr(tutoring, "hint_ladder", lambda part: ["Think.", "Add 10.7178.", "Double 5.36."])
    page = slide.web.post(slide.address, data={"solution": "asked"})
    assert asked(page) == ["total", "sign"]
    shown, mass = slide.web.words(page), int(re.search(r"mass is (\d+)", page.text)[1])
    root = math.sqrt(19)
    assert f"Answer: {2 * (root + 1) + mass:.4f}" in shown and "Hint. Think." in shown
    assert not re.search(r"\b(4\.358|5\.358|10\.717|1\.37)|√|<msqrt", page.text)
    # The mistake's own advice would confirm a guess at the constant.
    guess = slide.web.words(slide.web.post(slide.address, data={"q1_total": f"{root + 1:.4f}"}))
    assert "Not right" in guess and "You gave the constant" not in guess


def test_a_diagnosis_does_not_confirm_a_withheld_value():
    key = Drawer.for_book().key(Catalog().problem("temperature-08"))
    wrong = PartResult(Verdict.INCORRECT, 0, 1, "", diagnosis=Diagnosis("log2_x", "The divisor is right."))
    assert not result_without(key, "log2_x", wrong, {"log10_2"}).diagnosis
    assert result_without(key, "log10_x", wrong, {"log10_2"}).diagnosis


def test_a_missed_part_is_suggested_and_solved_only_once_it_is_asked(serving, tmp_path):
    room = Classroom(
        tmp_path,
        size=30,
        problem=SLIDE.replace("  fixed: {is: root + 1, ask: Find the constant.}", "  fixed: {is: root + 1}"),
    )
    allow(room)
    key = {name: each["answer"] for name, each in room.do("key", "--json").lines[0]["parts"].items()}
    with serving(room) as served:
        web, link = served.web, served.link("001")
        second = re.match(r"\d", key["first"])[0]
        typed = {f"q1_{name}": each for name, each in (key | {"first": f"{second}x"}).items()}
        review = press(web, web.get(f"{link}/answer"), "Review", **typed)
        press(web, review, "Submit")

        def solve():
            page = web.get(address := f"{link}/practice/shapes-01?seed=1")
            mass, one, two = map(
                int, re.search(r"mass is (\d+), and the marks are (\d+), (\d+)", page.text).groups()
            )
            letter = re.search(rf"\b([ab])\W+It is{'' if mass % 2 else ' not'}\.", web.words(page))[1]
            right = {
                "rate": one * 1.37,
                "first": f"{two}x^2",
                "total": mass + 2 + 2 * 19**0.5,
                "sign": letter,
            }
            return web.words(web.post(address, data={f"q1_{name}": each for name, each in right.items()}))

        assert not suggested(web, link)
        assert "Right so far" in solve() and "0 of 1 solved" in web.read(f"{link}/practice")
        # The assignment is out already, and is not regraded.
        room.edit("statement:", "practice:\n  marks: {from: 6, to: 9}\nstatement:")
        [address] = suggested(web, link)
        assert asked(web.get(address)) == ["rate", "first", "total", "sign"]
        assert "1 of 1 solved" in solve()


def test_a_suggestion_leads_to_numbers_that_invite_the_slip(serving, tmp_path):
    rare = RECTANGLE.replace("width + height,", "width + height, when: width > 300,")
    room = Classroom(tmp_path, size=8, problem=rare)
    allow(room)
    student = next(each for each in (f"00{n}" for n in range(1, 9)) if room.sides(each)[0] > 300)
    with serving(room) as served:
        served.upload(student, q1_area=sum(room.sides(student)))
        [address] = suggested(served.web, served.link(student))
        assert all(sides_in(served.web.get(address).text)[0][0] > 300 for _ in range(8))


def test_a_diagnosis_is_the_slip_where_feedback_names_slips(served, monkeypatch):
    grade_student = practice_progress.grade_student

    def diagnosed(*arguments):
        grade = grade_student(*arguments)
        parts = grade.marked.results[0].parts
        parts["area"] = replace(parts["area"], diagnosis=Diagnosis("area", "You may have squared a side."))
        return grade

    monkeypatch.setattr(practice_progress, "grade_student", diagnosed)
    allow(served.room)
    served.upload("001", q1_area=8, q1_half=4)
    assert "1.1. You may have squared a side. A rectangle" in served.web.read(
        f"{served.link('001')}/practice"
    )
    served.room.do("settings", "--feedback", "verdicts")
    assert "squared a side" not in served.web.read(f"{served.link('001')}/practice")


def is_withheld(served, link="", number=8):
    return "kept back" in served.web.read(f"{link}/practice/temperature-{number:02}?seed=1")


@pytest.mark.parametrize(
    "commands, opens_after",
    [
        ([["settings", "--feedback", "verdicts"]], 1),
        ([["settings", "--grace-minutes", 120]], 3),
        ([["settings", "--late-penalty", 50]], 25),
        ([["extend", "--section", "Late", "--until", 5, *WHY]], 5),
        ([["extend", "--student", "002", "--until", 5, *WHY], ["settings", "--feedback", "solutions"]], 5),
        ([["settings", "--mode", "mastery"]], 1),
        ([["settings", "--hold-marks"]], None),
        ([["settings", "--attempt-limit", 0]], None),
    ],
)
def test_a_common_answer_opens_when_no_sheet_can_earn_marks(serving, tmp_path, clock, commands, opens_after):
    room = Classroom(tmp_path, size=2, options=("--problems", "8", "--due", clock.after(hours=1)))
    run("enrol", room.course, "--student", "001", "--section", "Late")
    for command in commands:
        room.do(*(clock.after(hours=5) if each == 5 else each for each in command))
    with serving(room) as served:
        clock.wait(hours=opens_after or 1000)
        assert is_withheld(served)
        clock.wait(minutes=1)
        assert is_withheld(served) == (opens_after is None)


def test_a_running_clock_outlasts_the_release_of_solutions(serving, tmp_path, clock):
    room = Classroom(tmp_path, size=2, options=("--problems", "8", "--time-limit", 30))
    with serving(room) as served:
        press(served.web, served.link("001"), "Start the clock")
        room.do("settings", "--feedback", "solutions")
        assert is_withheld(served)
        clock.wait(minutes=32)
        assert not is_withheld(served)


def test_a_sheets_own_numbers_wait_for_the_solutions(serving, tmp_path, clock):
    few = PLAIN.replace("to: 499", "to: 22").replace("{from: 503, to: 997}", "{is: 503}")
    room = Classroom(
        tmp_path, size=4, problem=few, options=("--set", "shapes", "--due", clock.after(hours=1))
    )
    allow(room)
    with serving(room) as served:
        clock.wait(hours=2)
        pages = [served.web.get(f"{served.link('001')}/practice/shapes-01?seed={seed}") for seed in range(20)]
        assert {sides_in(each.text)[0] for each in pages}.isdisjoint(
            room.sides(f"00{n}") for n in range(1, 5)
        )


def test_practice_is_the_same_whichever_problems_an_unopened_exam_has(serving, tmp_path):
    pages = ["/", *(f"/practice/temperature-{n}?seed={seed}" for n in ("08", 10, 21) for seed in (1, 2))]

    def seen(problems):
        (folder := tmp_path / problems).mkdir()
        with serving(room := Classroom(folder, size=10, options=("--problems", problems))) as served:
            for secrecy in ("--draft", "--publish --opens 2099-01-01", "--opens 2020-01-01 --time-limit 30"):
                room.do("settings", *secrecy.split())
                yield [served.web.read(each) for each in pages]

    assert list(seen("8,10,21")) == list(seen("3"))


def test_a_quiz_that_is_under_way_is_hidden_from_those_who_have_not_started(serving, tmp_path):
    with serving(Classroom(tmp_path, size=2, options=("--problems", "8", "--time-limit", 30))) as served:

        def withheld():
            links = (served.link("001"), served.link("002"), "")
            addresses = ([f"{link}/practice/temperature-{n}?seed=1" for n in ("08", "06")] for link in links)
            return [["kept back" in served.web.read(each) for each in pair] for pair in addresses]

        press(served.web, served.link("001"), "Start the clock")
        assert withheld() == [[True, False], [True, True], [True, True]]
        press(served.web, served.link("002"), "Start the clock")
        assert withheld() == [[True, False]] * 3


def test_mastery_closes_few_variants_as_any_may_be_a_later_try(serving, tmp_path):
    few = PLAIN.replace("to: 499", "to: 50").replace("{from: 503, to: 997}", "{is: 503}")
    room = Classroom(tmp_path, size=1, problem=few, options=("--set", "shapes", "--mode", "mastery"))
    allow(room)
    with serving(room) as served:
        address = f"{served.link('001')}/practice/shapes-01?seed="
        assert "closed for now" in served.web.read(f"{address}1")
        room.edit("statement:", "practice:\n  width: {to: 90}\nstatement:")
        assert all(sides_in(served.web.get(f"{address}{seed}").text)[0][0] > 50 for seed in range(5))


def test_each_press_shows_the_next_hint_without_a_script(slide, monkeypatch):
    monkeypatch.setattr(
        tutoring, "hint_ladder", lambda part: [f"Rung {each} of {part.name}." for each in "ABC"]
    )

    def shown(page):
        return re.findall(r'tabindex="-1"><b>.*?</b> Rung (\w) of (\w+)', page.text)

    page = slide.web.get(slide.address)
    assert not shown(page) and "of fixed" not in page.text
    for count in (1, 2, 3):
        page = press(slide.web, page, "Hint 1.4")
        page = press(slide.web, page, "Check 1.4", q1_total=1)
        assert shown(page) == [(each, "total") for each in "ABC"[:count]]
    assert 'aria-controls="q1_total-hints"' not in page.text


def test_mastery_never_shows_the_try_that_a_student_is_on(serving, tmp_path, monkeypatch):
    few = PLAIN.replace("to: 499", "to: 25").replace("{from: 503, to: 997}", "{is: 503}")
    room = Classroom(tmp_path, size=1, problem=few, options=("--set", "shapes", "--mode", "mastery"))
    allow(room)
    # Few variants are taken for many, so that practice and the tries are sure to meet.
    monkeypatch.setattr(
        homework_screen, "dependence_of", lambda each: replace(dependence_of(each), scarce=())
    )
    with serving(room) as served:
        web, link = served.web, served.link("001")
        for _ in range(3):
            press(web, f"{link}/problems/1", "Check", q1_area=1, q1_half=7)
            pages = (web.get(f"{link}/practice/shapes-01?seed={seed}") for seed in range(15))
            assert sides_in(web.get(f"{link}/problems/1").text)[0] not in {
                sides_in(each.text)[0] for each in pages
            }


def test_an_answer_that_another_problem_takes_from_shared_givens_is_withheld(serving, tmp_path):
    room = Classroom(tmp_path, size=20, problem=PLAIN)
    room.problem.with_name("set.yaml").write_text("shared: {tile: {givens: {side: {one_of: [13, 17]}}}}")
    text = """\
title: Tiles
uses: tile
givens: {many: {from: 11, to: 999}}
statement: There are {{ many }} tiles of side {{ tile.side }}.
steps:
  one: {is: tile.side^2, ask: Find the area of one.}
  all: {is: one * many, ask: Find the area of all.}
"""
    room.add_problem(1, text)
    room.add_problem(2, text.replace("* many", "* (many + 0.5)"))
    room.do("generate", "--problems", "shapes-01", "--start-over")
    allow(room, "all")
    with serving(room) as served:
        assert asked(served.web.get(f"{room.course_links()['001']}/practice/shapes-02?seed=1")) == ["all"]
