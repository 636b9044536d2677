"""A working on the page, in mastery and practice, on paper, in the terminal and in a quiz export."""

import json

import pytest
from browsing import assert_accessible, follow, press, see
from classroom import PLAIN, filled, run
from page_forms import form
from playwright.sync_api import expect
from working_class import lines_for, working_class


def own_lines(room, has_a_slip=False):
    handout = json.loads(room.handout("001").read_text(encoding="utf-8"))
    return lines_for("".join(line for cell in handout["cells"] for line in cell["source"]), has_a_slip)


def test_each_line_is_typeset_as_it_is_typed_on_a_phone(serving, tmp_path, page):
    with serving(working_class(tmp_path, "--mode", "mastery")) as served:
        page.goto(served.url + served.link("001"))
        follow(page, "Problem 1")
        first, second, third = lines_for(page.content(), has_a_slip=True)
        box, rows = page.get_by_label("Solve it"), page.locator(".read-line")
        box.focus()
        page.keyboard.type(f"{first}\n\n2x = <b>\n{third}")
        see(page, "Cannot be read. Line 2:")
        expect(rows.locator("math")).to_have_count(2)
        box.fill(typed := f"{first}\n\n{second}\n# <b>halve it\n{third}")
        expect(rows.locator("math")).to_have_count(3)
        expect(page.locator("#q1_root-said")).not_to_contain_text("follow")
        page.reload()
        expect(box).to_have_value(typed)
        expect(rows).to_have_count(4)
        assert_accessible(page)
        press(page, "Check")
        see(page, "does not follow from line 1")
        see(page, "Partly right: 2 of 3")


def test_a_notebook_is_graded_and_its_lines_come_back_on_the_page(serving, tmp_path):
    room = working_class(tmp_path)
    lines = own_lines(room, has_a_slip=True)
    assert 'q1_root = \\"\\"\\"...' in room.handout("001").read_text(encoding="utf-8")
    room.hand_in("001.ipynb", json.dumps(filled(room.handout("001"), {"q1_root": repr("\n".join(lines))})))
    room.grade()
    part = room.part("001", "root")
    assert (part["verdict"], part["score"], part["typed"].count(lines[1])) == ("partial", 2, 1)
    assert "Line 2" in room.feedback("001")
    with serving(room) as served:
        assert "\n".join(lines) + "</textarea>" in served.instructor.get(served.link("001") + "/answer").text


def test_paper_has_ruled_lines_and_is_typed_into_a_box_of_several(serving, tmp_path):
    room = working_class(tmp_path)
    room.do("export", "print", "--out", tmp_path / "sheets.html")
    assert (tmp_path / "sheets.html").read_text(encoding="utf-8").count('<div class="rule">') == 8
    with serving(room) as served:
        grid = "/staff/a/hw/paper?code=001"
        assert '<textarea id="q1_root"' in served.ta.get(grid).text
        saved = form(served.ta, grid, "Save").send(q1_root="\r\n".join(own_lines(room, has_a_slip=True)))
        assert "now 2 of 3" in served.ta.words(saved)


def test_a_quiz_export_says_that_it_is_left_out(tmp_path):
    room = working_class(tmp_path)
    room.add_problem(2, PLAIN)
    run("generate", room.course, "-a", "both", "--set", "shapes")
    ran = run("export", room.course, "moodle-quiz", "-a", "both", "--out", tmp_path / "quiz.xml")
    assert "Left out" in ran.err + ran.out and "q1_root (working)" in ran.err + ran.out


@pytest.mark.parametrize("ending", ["\n\nquit\n", "\nend\nquit\n", "\n"])
def test_the_terminal_takes_a_line_at_a_time(tmp_path, ending):
    practise = ("practice", "shapes-01", "--course", working_class(tmp_path).course, "--seed", 4)
    opening = run(*practise).out
    first, second, third = lines_for(opening)
    typed = [
        *lines_for(opening, has_a_slip=True),
        "",
        first,
        "2x = = 3",
        "x = 1000",
        "undo",
        "hint",
        second,
        third,
    ]
    text = run(*practise, stdin="\n".join(typed) + ending).out
    for event in ("3> x =", "Line 2, 2x =", "Try again", "Type it again", "2> hint", "Hint", "✓ Correct"):
        assert event in text
        text = text[text.index(event) :]


def test_the_terminal_goes_up_the_hints(monkeypatch):
    monkeypatch.setattr("workings.cli.tutor.hint_ladder", lambda part: ["*First*.", "Second."])
    text = run("practice", "1", "--seed", 3, stdin="hint\n91, 92, 93\nhint\nhint\nquit\n").out
    said = [line.strip() for line in text.splitlines() if line.startswith("  Hint")]
    assert said[:2] == ["Hint 1 of 2: First.", "Hint 2 of 2: Second."]
    assert "no more hints" in said[2]
