import json
import math
import re

import pytest
from classroom import PLAIN, Classroom, filled, run
from slipping_class import ADDED, FORGOT_THE_HALF, IDS, IN_RADIANS, NO_ROOT, TRIANGLE, slipping_class


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return slipping_class(tmp_path_factory.mktemp("class"))


def listed(room):
    return room.do("mistakes", "--json").lines


def report(room):
    return (room.course / "hw" / "reports" / "index.html").read_text(encoding="utf-8")


def test_each_slip_is_one_line_with_its_own_students(graded):
    found = [
        (each["part"], each["mistake"], each["students"], each["key_may_be_wrong"]) for each in listed(graded)
    ]
    assert found == [
        ("area", None, [each for each in IDS if each not in FORGOT_THE_HALF], True),
        ("slant", None, NO_ROOT, False),
        ("angle", None, IN_RADIANS, False),
        ("slant", "added_the_sides", ADDED, False),
    ]
    assert {each["problem"] for each in listed(graded)} == {"shapes-01"}
    assert "without the square root" in listed(graded)[1]["says"]


def test_everyone_who_looks_is_told_that_the_key_may_be_wrong(graded):
    doubt = "The key may be wrong at 1.2: 27 of the 30"
    for text in (graded.graded.err, graded.do("mistakes").out, report(graded), listed(graded)[0]["says"]):
        assert doubt in text
    assert report(graded).count("The key may be wrong") == 1
    sentences = re.findall(r"<li><div><p>(\d+) students ([^<]*)", report(graded))
    assert [int(count) for count, _ in sentences] == [27, 7, 5, 4]
    assert sentences[1][1].startswith("gave what you get without the square root.")


def test_a_student_reads_the_diagnosis_and_never_the_formula(graded):
    page = graded.feedback(NO_ROOT[0])
    assert "This looks like what you get without the square root." in page
    assert "base^2" not in page
    assert "base^2" not in json.dumps(graded.grades()[NO_ROOT[0]])
    assert "diagnosis This looks like" in graded.do("explain", "--student", NO_ROOT[0]).out


def test_verdicts_alone_show_no_diagnosis_and_nor_do_full_marks(graded, tmp_path):
    room = graded.copied_to(tmp_path)
    room.do("marks give", "--student", "001", "--part", "q1_slant", "--score", "1", "--why", "Fair enough.")
    assert "without the square root" not in room.feedback("001")
    assert listed(room)[1]["students"] == NO_ROOT[1:]
    room.do("settings", "--feedback", "verdicts")
    assert "looks like" not in room.feedback("002")


def test_the_key_is_corrected_only_after_its_preview(graded, tmp_path):
    room = graded.copied_to(tmp_path)
    before, name = room.grades(), listed(room)[0]["name"]
    preview = room.do("mistakes", "--correct", name).err
    assert "“area” becomes: base * rise / 2" in preview
    assert "of which 3 fall" in preview
    assert (room.problem.read_text(encoding="utf-8"), room.grades()) == (TRIANGLE, before)

    room.do("mistakes", "--correct", name, "--apply")
    assert room.problem.read_text(encoding="utf-8") == TRIANGLE.replace(
        "is: base * rise", "is: base * rise / 2"
    )
    gains = {each: room.grades()[each]["score"] - before[each]["score"] for each in IDS}
    assert gains == {each: -1 if each in FORGOT_THE_HALF else 1 for each in IDS}
    assert not any(each["key_may_be_wrong"] for each in listed(room))
    assert "nothing was changed" in room.do("mistakes", "--correct", name, "--apply", fails=True).err
    run("undo", room.course, room.last_action())
    assert [each["score"] for each in room.grades().values()] == [each["score"] for each in before.values()]


def test_a_correction_does_not_write_over_another_edit(graded, tmp_path):
    room = graded.copied_to(tmp_path)
    room.edit("is: base * rise", "is: 0.5 * base * rise")
    refusal = room.do("mistakes", "--correct", listed(room)[0]["name"], "--apply", fails=True).err
    assert "`area` has been edited" in refusal
    assert "0.5 * base * rise" in room.problem.read_text(encoding="utf-8")


def test_a_slip_becomes_a_named_mistake_once(graded, tmp_path):
    room = graded.copied_to(tmp_path)
    before = [each["score"] for each in room.grades().values()]
    for _ in range(2):
        room.do("mistakes", "--declare", listed(room)[1]["name"])
    assert room.problem.read_text(encoding="utf-8") == TRIANGLE + (
        "  left_out_a_square_root:\n    slant: base^2 + rise^2\n"
        "    say: This is what you get without the square root.\n"
    )
    room.do("regrade", "--apply")
    assert (listed(room)[1]["mistake"], listed(room)[1]["students"]) == ("left_out_a_square_root", NO_ROOT)
    assert [each["score"] for each in room.grades().values()] == before
    assert "has a name already" in room.do("mistakes", "--declare", listed(room)[1]["name"], fails=True).err


def answered_by(room, method):
    for student in IDS[:8]:
        answers = method(*room.sides(student))
        room.hand_in(f"{student}.ipynb", json.dumps(filled(room.handout(student), answers)))
    room.grade()


@pytest.mark.parametrize(
    ("wrong", "mistakes", "right"),
    [
        ("width - height", "", lambda width, height: height - width),
        (
            "width + height",
            "mistakes:\n  times: {area: width * height, say: No.}\n",
            lambda one, two: one * two,
        ),
        ("width^2 + height^2", "", lambda width, height: round(math.hypot(width, height), 4)),
        ("9.18 * width / height", "", lambda width, height: round(9.81 * width / height, 4)),
        ("width + height + 1", "", lambda width, height: width + height),
    ],
)
def test_other_wrong_keys_are_found_and_corrected(tmp_path, wrong, mistakes, right):
    problem = PLAIN[: PLAIN.index("  area:")] + f"  area: {{is: {wrong}, ask: Find it.}}\n{mistakes}"
    room = Classroom(tmp_path, 8, problem)
    answered_by(room, lambda *sides: {"q1_area": right(*sides)})
    [line] = listed(room)
    assert line["key_may_be_wrong"]
    room.do("mistakes", "--correct", line["name"], "--apply")
    assert [each["score"] for each in room.grades().values()] == [1] * 8
    run("verify", room.problem, "--seeds", "5")


def test_one_mistake_is_one_row_however_it_is_worded(tmp_path):
    room = Classroom(tmp_path, 8, options=("--set", "temperature", "--problems", "7,8,10"))
    wrong = {"q7_logs", "q8_log2_x", "q10_log"}
    keys = room.do("key", "--json").lines
    for position, student in enumerate(IDS[:8]):
        parts = [part for each in keys if each["student"] == student for part in each["parts"].values()]
        answers = {part["variable"]: part["answer"] for part in parts}
        names = sorted(
            name for name in answers if name.partition("_")[2] in {each.partition("_")[2] for each in wrong}
        )
        name = names[position % 3]
        in_nats = [
            round(each * math.log(2), 4)
            for each in (answers[name] if name.endswith("logs") else [answers[name]])
        ]
        room.hand_in(f"{student}.ipynb", json.dumps(filled(room.handout(student), {name: in_nats})))
    room.grade()
    assert {each["mistake"] for each in listed(room)} == {"ln_for_log2"}
    assert len({each["says"] for each in listed(room)}) > 1
    assert re.findall(r"<li><div><p>(\d+) students", report(room)) == ["8"]
