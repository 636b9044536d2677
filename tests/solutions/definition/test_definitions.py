"""An author's errors name the file, the line and the cure."""

import json

import jsonschema
import pytest
import yaml
from classroom import RECTANGLE, run

from workings.errors import WorkingsError
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import SHIPPED, Catalog


def draw(folder, text, encoding="utf-8"):
    (folder / "own").mkdir(exist_ok=True)
    (folder / "own" / "own-01.yaml").write_bytes(text.encode(encoding))
    return Drawer.for_seed(1).key(Catalog(folder).problem("own-01"))


@pytest.mark.parametrize(
    ("old", "new", "line", "cure"),
    [
        ("statement:", "statment:", 5, "Did you mean `statement`?"),
        ("width * height,", "widht * height,", 7, "Did you mean `width`?"),
        ("width * height,", "width * half,", 7, "only earlier steps"),
        ("width * height,", "sqr(width),", 7, "Did you mean `sqrt`?"),
        ("width * height,", "log(width),", 7, "log10, log2 or ln"),
        ("width * height,", "__import__('os'),", 7, "not a function"),
        ("width * height,", "width * (height,", 7, "bracket"),
        ("Find its area.", "Find, please, its area.", 7, "put quotes round"),
        ("Multiply the sides.", '"It is {{ area }}"', 7, "can use only givens"),
        ("from: 11, to: 499", "from: 499, to: 11", 3, "Swap them"),
        ("from: 11, to: 499", "from: 11", 3, "needs both"),
        ("from: 11, to: 499", "from: eleven, to: 499", 3, "should be a valid decimal"),
        ("  height:", "  width:", 4, "appears twice"),
        ("  height:", "\theight:", 4, "Indent with spaces"),
        ("{{ height }}", "{{ depth }}", 5, "not known here"),
        ("added: {area:", "added: {aera:", 14, "Did you mean `area`?"),
        (", say: You added the sides.", "", 14, "needs `say:`"),
        ("title: A rectangle", "title: A rectangle\nformat: 2", 2, "Upgrade workings"),
        ("title: A rectangle", "title: A rectangle\nuses: run", 2, "no shared block"),
        ("title: A rectangle", "title: A rectangle\nrequire: width > height", 2, "Loosen it"),
        ("is: area / 2,", "formula: a, variables: {a: [1]},", 8, "too few entries"),
        ("area / 2", "area / 0", 8, "divides by zero"),
        ("area: width + height", "area: height * width", 14, "`added` gives a right answer at `area`"),
        ("places: 0,", "places: 0, sanity: sums_to_won,", 7, "Did you mean `sums_to_one`?"),
    ],
)
def test_error_names_file_line_and_cure(tmp_path, old, new, line, cure):
    assert old in RECTANGLE
    with pytest.raises(WorkingsError) as error:
        draw(tmp_path, RECTANGLE.replace(old, new))
    assert f"own-01.yaml, line {line}:" in str(error.value)
    assert cure in str(error.value)


@pytest.mark.parametrize(
    ("written", "value"), [("1e-3", 0.001), ("0123", 123), ("no", "no"), ("'12'", "12"), ("1:30", "1:30")]
)
def test_yaml_does_not_guess_at_values(tmp_path, written, value):
    key = draw(tmp_path, RECTANGLE.replace("givens:", f"givens:\n  odd:\n    one_of:\n      - {written}"))
    assert key.variant.givens["odd"] == value


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_editors_change_nothing(tmp_path, encoding):
    clean = draw(tmp_path, RECTANGLE).variant
    assert draw(tmp_path, RECTANGLE.replace("\n", "\r\n"), encoding).variant == clean


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("title: " + "[" * 100_000, "nest"),
        ("a: &a [*a]", "alias of itself"),
        (
            "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)),
            "too many",
        ),
        ("#" * 1_000_001, "larger than"),
    ],
    ids=["deep", "circular", "multiplying", "long"],
)
def test_files_past_the_limits_are_refused(tmp_path, text, refusal):
    with pytest.raises(WorkingsError, match=refusal):
        draw(tmp_path, text)


def test_schema_accepts_the_shipped_files_and_refuses_a_typo():
    problem, common = (json.loads(run("schema", *flag).out) for flag in ((), ("--set",)))
    paths = list(SHIPPED.glob("*/*.yaml"))
    assert len(paths) >= 44
    for path in paths:
        validator = jsonschema.Draft202012Validator(common if path.name == "set.yaml" else problem)
        validator.validate(yaml.safe_load(path.read_bytes()))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(RECTANGLE.replace("places:", "plaices:")), problem)


@pytest.mark.parametrize(
    ("old", "new", "valid", "invalid"),
    [
        ("statement:", "option: x\nstatement:", "uses", "options"),
        ("statement:", "hints: x\nstatement:", "check", "hint"),
        ("statement:", "titel: x\nstatement:", "check", "title"),
        ("to: 499", "to: 499, steps: 2", "`step`", "steps`?"),
        ("to: 499", "to: 499, units: cm", "count", "unit`"),
        ("places: 0,", "step: 0,", "may_stop_at", "steps"),
        ("places: 0,", "option: 0,", "points", "options"),
        ("rubric:", "rubrik:", "`rubric`", "Use one"),
    ],
)
def test_a_suggested_setting_is_valid_in_its_place(tmp_path, old, new, valid, invalid):
    with pytest.raises(WorkingsError) as raised:
        draw(tmp_path, RECTANGLE.replace(old, new))
    cure = str(raised.value).partition("is not a setting here.")[2]
    assert valid in cure
    assert invalid not in cure
