"""What release 0.3 stored must open whole in every later release. Never remake this fixture.

It is a backup of a used course. Its people are simulated, and its secret, key and password guard nothing.
001 and 002 are in section A, and 003 and 004 in B. A fifth student handed in the test, and was erased.
"""

import html
import json
import math
import re

import pytest
from classroom import run
from isolation import require_isolation
from releases import Release, client_for, history, scores, words

from workings import api

RELEASE = Release("0.3")
link = RELEASE.link
NONE = (None, 0)

# The score, and the points that are pending, from what each student did.
GRADES = {
    # A triangle of 2 points, nine newer kinds, three steps in Python, and a function with two tests.
    "hw": {
        "001": (16, 0),
        # A point each for no square root, too many rows dropped and a failed test, and half for a wrong line.
        "002": (12.5, 0),
        # No square root, and a day late at 10% a day.
        "003": (13.5, 0),
        "004": NONE,
    },
    # The rest have the triangle alone. This one has a limit of 30 minutes.
    "quiz": {
        "001": (2, 0),
        # Submitted after 40 minutes, with a time factor of 1.5.
        "002": (2, 0),
        # Ran out of time with one answer typed.
        "003": (1, 0),
        # Had one answer typed, and was still on the clock when the backup was made.
        "004": (1, 0),
    },
    # Mastery. 002 missed and was then right, and 003 has only missed one part.
    "drill": {"001": (2, 0), "002": (2, 0), "003": (1, 0), "004": NONE},
    # On paper. 003 has a mark for the whole, of work that was two days late.
    "test": {"001": (2, 0), "002": (1, 0), "003": (1.6, 0), "004": NONE},
    # A draft that has not opened.
    "next": dict.fromkeys(["001", "002", "003", "004"], NONE),
}
# Work that is missing counts as 0 once it is due, and the drill has no deadline.
TOTALS = {"001": 100, "002": (78.125 + 100 + 100 + 50) / 4, "003": (84.375 + 50 + 50 + 80) / 4, "004": 50 / 3}


@pytest.fixture
def course(tmp_path):
    return RELEASE.copy_to(tmp_path)


@pytest.fixture
def web(course):
    with client_for(course) as client:
        yield client


def test_the_grades_and_totals_are_what_each_student_earned(course):
    assert {name: scores(course, name) for name in GRADES} == GRADES
    totals = {each["id"]: each["percent"] for each in api.open_course(course).totals()}
    assert totals == pytest.approx(TOTALS, abs=0.01)


def test_diagnoses_and_the_class_s_undeclared_mistake_are_kept(course):
    problems = api.open_course(course).grades("hw")[1]["problems"]
    assert "square root" in problems["lab-01"]["parts"]["slant"]["diagnosis"]["says"]
    assert problems["lab-02"]["parts"]["root"]["line"] == 2
    assert [each["verdict"] for each in problems["lab-03"]["parts"].values()] == [
        "mistake", "follow_through", "follow_through",
    ]  # fmt: skip
    [found] = [each for each in run("mistakes", course, "-a", "hw", "--json").lines if not each["mistake"]]
    assert (found["students"], found["formulas"]) == (["002", "003"], {"slant": "base^2 + rise^2"})


def test_a_handout_that_was_out_can_still_come_in(course):
    require_isolation()
    run(
        "grade",
        course,
        RELEASE.folder / "unsubmitted.ipynb",
        "-a",
        "hw",
        "--submitted-at",
        "2025-09-05 12:00",
    )
    assert scores(course, "hw") == GRADES["hw"] | {"004": (16, 0)}


def test_a_handout_is_written_again_with_the_same_numbers(course):
    run("generate", course, "-a", "hw")
    issued = re.compile(r"WK-[-0-9A-Z]+|base of \d+ and a height of \d+|a as \d+ and b as \d+")
    old, new = (
        set(issued.findall(path.read_text(encoding="utf-8")))
        for path in (RELEASE.folder / "unsubmitted.ipynb", course / "hw" / "handouts" / "004.ipynb")
    )
    assert len(old) == 3
    assert new == old


def test_each_clock_and_time_factor_is_kept(course):
    times = re.findall(r"(\d\d:\d\d) UTC +\S+ (\d\d:\d\d) UTC", run("clocks", course, "-a", "quiz").out)
    # 004 started later, and was given 10 more minutes.
    assert times == [("09:00", "09:30"), ("09:00", "09:45"), ("09:00", "09:30"), ("09:40", "10:20")]


def test_mastery_goes_on_from_the_numbers_that_a_student_was_working_on(web, course):
    assert "You have solved this problem" in words(web.get(f"{link('drill', '002')}/problems/1"))
    page, (base, rise) = web.get(f"{link('drill', '003')}/problems/1"), RELEASE.tokens["next try"]
    assert f"base of {base} and a height of {rise}" in words(page)
    [sheet] = set(re.findall('name="sheet" value="([^"]*)"', page.text))
    answers = {"q1_slant": f"{math.hypot(base, rise):.4f}", "q1_area": base * rise / 2}
    web.post(page.url, data={"sheet": sheet, "check": "", **answers}).raise_for_status()
    assert scores(course, "drill")["003"] == (2, 0)


def test_a_paper_sheet_keeps_its_scan_and_can_be_corrected(web, course):
    RELEASE.log_in(web, "Simulated Instructor").raise_for_status()
    [scan] = set(
        re.findall(r'"(/[^"]*/scan\?[^"]*digest=[^"]*)"', web.get("/staff/a/test/work?student=001").text)
    )
    assert web.get(html.unescape(scan)).content.startswith(b"\x89PNG")
    run("paper", "enter", course, "-a", "test", "--sheet", "001", "q1_area=1")
    student = api.open_course(course).grades("test")[0]
    assert (student["score"], student["attempts"]) == (1, 1)


def test_a_draft_keeps_its_openings_and_stays_hidden(web, course):
    settings = " ".join(run("settings", course, "-a", "next").out.split())
    assert "opens 2099-01-02 09:00" in settings and "opens for section b 2099-01-01 09:00" in settings
    assert "not been published" in words(web.get(link("next", "003")))


def test_old_actions_can_be_undone_but_an_erasure_cannot(course):
    actions = {each["why"]: each["id"] for each in history(course)}
    api.open_course(course).undo(actions["Marked from the paper."])
    assert scores(course, "test") == GRADES["test"] | {"003": NONE}
    run("undo", course, actions["They asked to be erased."], fails=True)
    assert "Simulated 005" not in json.dumps(history(course))


def test_links_the_platform_and_the_outbox_are_kept_and_nothing_is_sent(web):
    for student in TOTALS:
        assert f"Simulated {student}" in words(web.get(link("course", student)))
    RELEASE.log_in(web, "Simulated Instructor").raise_for_status()
    assert "Simulated course-1" in words(web.get("/staff/platform"))
    assert [each["kid"] for each in web.get("/lti/keys").json()["keys"]] == [RELEASE.tokens["key id"]]
    # Two scores went, and then the platform was down.
    outbox = words(web.get("/staff/outbox"))
    assert "Nothing is being sent" in outbox and "Scores 2 1 0" in outbox
