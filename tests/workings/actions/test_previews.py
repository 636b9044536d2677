"""What a preview says is what then happens: to percentages, to totals, and to what students can see."""

import json

import pytest
from classroom import PLAIN, Classroom, filled, run, sides_in

WHY = ("--why", "A reason.")


@pytest.fixture(scope="module")
def original_room(tmp_path_factory):
    """001 has 100% in hw and 50% in hw2. 002 has 50% in hw, and 003 has handed nothing in."""
    room = Classroom(tmp_path_factory.mktemp("original"), problem=PLAIN)
    room.set_second()
    room.hand_in("001.ipynb", room.work("001"))
    room.hand_in("002.ipynb", room.work("002", q1_half=1))
    room.grade()
    width, height = sides_in((room.course / "hw2" / "handouts" / "001.ipynb").read_text())[0]
    run("paper", "enter", room.course, "-a", "hw2", "--sheet", "001", f"1.1={width * height}")
    return room


@pytest.mark.parametrize(
    ("command", "totals"),
    [
        (("settings", "-a", "hw", "--weight", 3), {"001": (75, 87.5)}),
        (("rules", "--drop-lowest", 1), {"001": (75, 100)}),
        (("assignment delete", "-a", "hw"), {"001": (75, 50), "002": (50, None)}),
        (("settings", "-a", "hw2", "--due", "2020-01-01"), {"002": (50, 25), "003": (None, 0)}),
        (("settings", "-a", "hw2", "--draft"), {"001": (75, 100)}),
        (("excuse", "-a", "hw2", "--student", "001", *WHY), {"001": (75, 100)}),
        (("settings", "-a", "hw", "--title", "Shapes"), {}),
    ],
)
def test_every_total_that_moves_is_named(room, command, totals):
    words, before = (*command[0].split(), room.course, *command[1:]), room.totals()
    said = run(*words, "--dry-run").err
    shown = {each: ["none" if x is None else f"{x}%" for x in pair] for each, pair in totals.items()}
    assert [line for line in said.splitlines() if "course total" in line] == [
        f"{each}'s course total: was {old}; now {new}." for each, (old, new) in shown.items()
    ]
    run(*words)
    pairs = {each: (before[each]["percent"], total["percent"]) for each, total in room.totals().items()}
    assert {each: pair for each, pair in pairs.items() if pair[0] != pair[1]} == totals


def test_falls_are_counted_in_percent(tmp_path):
    room = Classroom(tmp_path, size=14, problem=PLAIN)
    room.add_problem(2)
    room.do("assignment change", "-p", "1-2")
    for number in range(1, 15):
        handout = room.handout(f"{number:03}")
        areas = [width * height for width, height in sides_in(handout.read_text())]
        # Five get only the second problem right, and the rest both.
        right = [(2, areas[1])] if number <= 5 else list(enumerate(areas, start=1))
        answers = {
            f"q{n}_{name}": area / share for n, area in right for name, share in (("area", 1), ("half", 2))
        }
        room.hand_in(handout.name, json.dumps(filled(handout, answers)))
    room.grade()
    assert (
        "Grades that change: 14, of which 0 fall." in room.do("assignment change", "-p", 2, "--dry-run").err
    )
    assert (
        "Grades that change: 14, of which 5 fall." in room.do("assignment change", "-p", 1, "--dry-run").err
    )


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--hold-marks",), ["2 students can no longer see their marks."]),
        (("--feedback", "verdicts"), ["2 students can no longer see hints on their work."]),
        (
            ("--feedback", "solutions"),
            ["3 students can no longer submit.", "3 students can now read the solutions."],
        ),
        (
            ("--opens", "2099-01-01"),
            ["3 students can no longer open it.", "3 students can no longer submit."],
        ),
        (
            ("--due", "2020-01-01"),
            ["has passed already", "003 in hw: was missing; now missing, which counts as 0."],
        ),
    ],
)
def test_what_students_can_see_is_named(room, options, said):
    told = room.do("settings", *options, "--dry-run").err
    assert [each for each in said if each not in told] == []


def test_a_section_that_is_left_earlier_than_the_class_is_named_once(room):
    run("enrol", room.course, "--student", "001", "--section", "B")
    room.do("settings", "--due", "2099-01-01")
    assert "Warning" not in room.do("extend", "--section", "B", "--until", "2099-01-03", *WHY).err
    assert (
        "section B is 2099-01-03 23:59 EST, which is earlier"
        in room.do("settings", "--due", "2099-01-05").err
    )
    assert "Warning" not in room.do("settings", "--weight", 2).err
