import re

from classroom import RECTANGLE, Classroom, run
from quiz_readers import read_canvas, read_moodle

FEW = RECTANGLE.replace("to: 499", "to: 13").replace("to: 997", "to: 505")


def sides(text):
    return tuple(map(int, re.search(r"rectangle is (\d+) by (\d+)", text).groups()))


def test_a_quiz_has_every_variant_but_the_students_own(tmp_path):
    room = Classroom(tmp_path, problem=FEW)
    spare = {(w, h) for w in (11, 12, 13) for h in (503, 504, 505)} - {
        room.sides(f"00{n}") for n in (1, 2, 3)
    }
    told = room.do("export", "moodle-quiz", "--out", tmp_path / "q.xml").err
    clozes, essays = read_moodle((tmp_path / "q.xml").read_bytes()).values()
    assert sorted(sides(each.text) for each in clozes) == sorted(spare)
    assert len(essays) == len(spare)
    assert f"fewer than 20 variants to spare: 1 ({len(spare)})" in told


def test_the_numbers_are_the_same_each_time_and_are_not_those_of_practice(room):
    def drawn():
        room.do("export", "canvas-quiz", "--variants", 3, "--out", room.folder / "q.zip")
        _, items = read_canvas((room.folder / "q.zip").read_bytes())[0]["1.1 A rectangle"]
        assert all(each.accepts(sides(each.text)[0] * sides(each.text)[1]) for each in items)
        return [sides(each.text) for each in items]

    public = run("show", "shapes-01", "--course", room.course, "--seed", 0, "--count", 20, "--json").lines
    assert len(drawn()) == 3
    assert drawn() == drawn()
    assert {tuple(each["givens"].values()) for each in public}.isdisjoint(drawn())


def test_a_wrong_suffix_or_count_is_named(room):
    assert (
        "must end in .xml" in room.do("export", "moodle-quiz", "--out", room.folder / "q.zip", fails=True).err
    )
    told = room.do("export", "canvas-quiz", "--variants", 0, "--out", room.folder / "q.zip", fails=True).err
    assert "from 1 to 200" in told
