"""The values under `practice:`: where they are drawn, where they are not, and what `verify` makes of them."""

import hashlib
import json

import pytest
from classroom import RECTANGLE, Classroom, run

from workings.generators.draw import Drawer
from workings.generators.spare_variants import spare_key
from workings.solutions.definition.catalog import Catalog, problems_at

# Of every problem's variant, as commit 1d10c1e drew it, before any problem had values for practice.
DRAWN = {
    "book": "367cf1ae6132 32fac97e7089 1b29af36b511 106c687f6505 89aca1c68124 fa0222103259",
    "seed": "a0ef148dd3ea 2444253d9ae0 7f2d9bfc1e36 e0d9c7ad6e4d 9ded37a60235 c4a04ac06f23",
    "sheet": "90406f806b4c a3ab101c4639 52358ad7cba1 82644c02985b 1040ce363f34 74f383567a6a",
}
SETS = ("calculus", "classification", "mechanics", "sampling", "statistics", "temperature")


def written(folder, practice, text=RECTANGLE):
    path = folder / "own-01.yaml"
    path.write_text(text.replace("statement:", f"practice:\n  {practice}\nstatement:"), encoding="utf-8")
    return path


def test_the_book_the_public_seeds_and_sheets_keep_their_numbers():
    catalog, sheet = Catalog(), Drawer(("student", "secret", "hw", "001", 1))
    for name, drawer in {"book": Drawer.for_book(), "seed": Drawer.for_seed(7), "sheet": sheet}.items():
        variants = ([key.variant for key in drawer.keys(catalog.set(each).problems)] for each in SETS)
        texts = (json.dumps([[one.givens, one.shared, one.orders] for one in each]) for each in variants)
        assert [hashlib.sha256(each.encode()).hexdigest()[:12] for each in texts] == DRAWN[name].split()


@pytest.mark.parametrize(
    "given, practice, expected",
    [
        ("{from: 3, to: 6}", "{to: 9}", {7, 8, 9}),
        ("{from: 3, to: 6}", "{step: 0.5}", {3.5, 4.5, 5.5}),
        ("{from: 3, to: 6}", "{one_of: [4, 20]}", {20}),
        ("{one_of: [3, 5]}", "{from: 3, to: 6}", {4, 6}),
        ("{from: 3, to: 6, places: 1}", "{step: 0.5}", {3.5, 4.5, 5.5}),
    ],
)
def test_practice_draws_only_what_no_sheet_can_have(tmp_path, given, practice, expected):
    text = RECTANGLE.replace("{from: 11, to: 499}", given).replace("places: 0, ", "")
    [problem] = problems_at(written(tmp_path, f"width: {practice}", text))
    assert {spare_key(problem, seed).variant.givens["width"] for seed in range(20)} == expected


def test_a_shared_list_has_no_entry_that_a_sheet_can_have(tmp_path):
    (tmp_path / "set.yaml").write_text("shared: {box: {givens: {sides: {from: 3, to: 9, distinct: 2}}}}")
    text = (
        "title: T\nuses: box\nstatement: '{{ box.sides }}'\nsteps: {area: {is: product(box.sides), ask: A}}"
    )
    [problem] = problems_at(written(tmp_path, "box.sides: {to: 12}", text))
    drawn = {side for seed in range(10) for side in spare_key(problem, seed).variant.shared["sides"]}
    assert drawn == {10, 11, 12}


@pytest.mark.parametrize(
    "practice, told",
    [
        ("widht: {to: 900}", "there is no given `widht`"),
        ("width: {to: 400}", "no value that a sheet cannot have"),
        ("width: {from: 600}", "`from` above `to`"),
        ("width: {one_of: [wide]}", "another form"),
        ("width: {rows: more.csv}", "needs `rows` if the given has them"),
        ("width: {}", "needs exactly one of"),
        # Adding 2 and 2 gives their product, so the mistake could not be told from right work.
        ("{width: {one_of: [2]}, height: {one_of: [2]}}", "gives a right answer"),
    ],
)
def test_verify_refuses_values_that_give_no_fair_variant(tmp_path, practice, told):
    error = run("verify", written(tmp_path, practice), "--seeds", 2, fails=True).err
    assert told in error and "own-01.yaml, line" in error


def test_verify_warns_of_a_spare_value_that_is_shown_rounded(tmp_path):
    path = written(
        tmp_path,
        "width: {step: 0.1}",
        RECTANGLE.replace("{{ width }}", "{{ width:0 }}").replace("places: 0, ", ""),
    )
    [line] = run("verify", path, "--seeds", 3, "--json").lines
    assert line["distinct_for_practice"] == 3
    assert [each["kind"] for each in line["warnings"] if "`practice`" in each["message"]] == ["rounded_given"]


def test_adding_them_is_no_edit_to_an_assignment_that_is_out(tmp_path):
    room = Classroom(tmp_path, size=1)
    room.edit("statement:", "practice:\n  width: {to: 600}\nstatement:")
    assert "Edited since" not in room.do("generate").err
    room.edit("Find half", "Take half")
    assert "Edited since" in room.do("generate").err
