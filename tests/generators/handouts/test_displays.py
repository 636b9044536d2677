"""The tables, plots and pictures in a statement."""

import base64
import json
import re
import zipfile
from html import unescape
from pathlib import Path

import pytest
from classroom import run

from workings.autograder.otter.bundle import Settings, open_copy
from workings.errors import WorkingsError
from workings.generators.draw import Drawer
from workings.generators.handouts.displays import picture_faults
from workings.generators.handouts.sheet import Question
from workings.solutions.definition.catalog import ProblemSet, problems_at
from workings.solutions.rendering.markup import as_html, as_plain

PROBLEM = """\
title: Shown
givens:
  x: {is: "[1, 2, 3, 4, 6, 7, 9, 30]"}
  y: {is: x / 2, places: 2}
  a: {one_of: [3]}
statement: "%s"
show: %s
steps:
  total: {is: sum(x), ask: Add them.}
"""
DOT = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'


def write(folder, show="[]", text="Look."):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "shown.yaml").write_text(PROBLEM % (text, show), encoding="utf-8")
    return problems_at(folder)[0]


def statement(folder, show="[]", text="Look."):
    return Question(1, Drawer.for_seed(1).key(write(folder, show, text))).statement


def alternative(shown):
    return unescape(re.search('aria-label="([^"]*)"', as_html(shown))[1])


def in_units(shown, pattern, axis):
    """Reads positions off a plot as a student does, from the labels of an axis."""
    svg = as_html(shown).replace("−", "-")
    labels = {"x": r'<text x="([\d.]+)" y="\d+">([-\d.]+)<', "y": r'y="([\d.]+)" dy="4">([-\d.]+)<'}[axis]
    (start, low), *_, (end, high) = [map(float, each) for each in re.findall(labels, svg)]
    places = map(float, re.findall(pattern, svg))
    return [round(low + (each - start) * (high - low) / (end - start), 1) for each in places]


def test_a_table_reads_the_same_in_each_medium(tmp_path):
    shown = statement(
        tmp_path, '{table: {"": ["Low", "$|v|$"], Size: ["{{ a }} cm", a^2], $y$: "head(y, 2)"}}'
    )
    assert (
        "|  | Size | $y$ |\n| --: | --: | --: |\n| Low | 3 cm | 0.5 |\n| $\\vert v\\vert $ | 9 | 1 |" in shown
    )
    assert [line.split() for line in as_plain(shown).splitlines()[-2:]] == [
        ["Low", "3", "cm", "0.5"],
        ["|v|", "9", "1"],
    ]
    assert as_html(shown).count('<th scope="col"') == 2


def test_a_bar_that_the_author_escaped_keeps_its_meaning_in_a_cell(tmp_path):
    shown = statement(tmp_path, r"""{table: {'$\|v\|$': [a], 'one \| other': [a]}}""")
    assert r"| $\Vert v\Vert $ | one \| other |" in shown


def test_a_table_across_keeps_each_lists_places(tmp_path):
    shown = statement(tmp_path, "{table: {Length: x, Mass: y}, across: true}")
    assert as_plain(shown).splitlines()[-1].split()[:3] == ["Mass", "0.50", "1.00"]
    assert "| **Mass** | 0.50 | 1.00 |" in shown


def test_a_scatter_plot_puts_each_point_in_its_place(tmp_path):
    shown = statement(tmp_path, "{scatter: {Length: x, Mass: y}}")
    assert in_units(shown, r'cx="([\d.]+)"', "x") == [1, 2, 3, 4, 6, 7, 9, 30]
    assert in_units(shown, r'cy="([\d.]+)"', "y") == [0.5, 1, 1.5, 2, 3, 3.5, 4.5, 15]
    assert "(9, 4.50)" in alternative(shown)
    assert base64.b64decode(re.search(r"base64,([^)]*)", shown)[1]).decode() in as_html(shown)


def test_a_histograms_bins_hold_their_left_edges(tmp_path):
    shown = statement(tmp_path, "{histogram: {Length: x}, width: 3}")
    assert in_units(shown, r'#c9d6e3" [^>]* d="M([\d.]+)', "x") == [0, 3, 6, 9, 30]
    assert in_units(shown, r'#c9d6e3" [^>]*V([\d.]+)', "y") == [2, 2, 2, 1, 1]


def test_a_box_plot_shows_quartiles_that_its_alternative_does_not_state(tmp_path):
    shown = statement(tmp_path, "{box: {Length: x}}")
    assert in_units(shown, r'#c9d6e3" [^>]* d="M([\d.]+)', "x") == [2.5]
    assert in_units(shown, r'points="([\d.]+),', "x") == [1, 8, 1, 5, 9]
    assert in_units(shown, r'cx="([\d.]+)"', "x") == [30]
    assert not {"2.5", "5", "8"} & set(re.findall(r"\d+(?:\.\d+)?", alternative(shown)))


def test_a_graph_follows_its_formula_and_breaks_at_a_pole(tmp_path):
    shown = statement(tmp_path, "{graph: {f(t): a / (t - 1)}, over: {t: [-2, 4]}, between: [-6, 6]}")
    assert as_html(shown).count("<polyline") == 2
    assert in_units(shown, r'points="[\d.]+,([-\d.]+)', "y")[0] == -1
    assert "/" not in alternative(shown)
    assert "*" in as_plain(shown)


def test_an_author_can_word_the_alternative(tmp_path):
    shown = statement(tmp_path, "{bars: {<b>: x, Mass: y}, alt: 'Bars, {{ a }} of them <tall>'}")
    assert alternative(shown) == "Bars, 3 of them <tall>"
    assert "<b>" not in as_html(shown)


@pytest.mark.parametrize(
    ("show", "message"),
    [
        ("{table: {Total: total}}", "the step `total` cannot be used here"),
        ("{graph: {f: total * t}, over: {t: [0, 1]}}", "the step `total` cannot be used here"),
        ("{graph: {f: t}}", "but not its variable"),
        ("{graph: {f: t}, over: {t: [1, 0]}}", "from a smaller number to a larger"),
        ("{graph: {f: sqrt(t)}, over: {t: [-2, -1]}}", "no value anywhere"),
        ("{scatter: {A: x, B: 'head(y, 2)'}}", "8 and 2 entries cannot be paired"),
        ("{histogram: {A: x}, width: 0.0001}", "at most 60 bins"),
        ("{histogram: {A: x}, box: {A: x}}", "exactly one of"),
        ("{box: {A: x}, width: 2}", "does not go with `box`"),
    ],
)
def test_a_faulty_display_is_named_by_its_line(tmp_path, show, message):
    with pytest.raises(WorkingsError, match=f"shown.yaml, line 7: .*{message}"):
        statement(tmp_path, show)


def test_a_picture_travels_with_the_assignment_and_nothing_else_does(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("init", "course")
    folder = Path("course/problems/own")
    (folder / "art").mkdir(parents=True)
    (folder / "art" / "a dot.svg").write_bytes(DOT)
    (folder / "answers.png").write_bytes(b"private")
    write(folder, text="See ![A dot](./art/a%20dot.svg).")
    assert set(ProblemSet.from_folder(folder).files) == {"shown.yaml", "art/a dot.svg"}
    Path("roster.csv").write_text("id,name,email\n1,Simulated One,one@example.org\n")
    run("generate", "course", "--assignment", "hw", "--roster", "roster.csv", "--set", "own")
    (folder / "art" / "a dot.svg").unlink()
    run("grade", "course", "course/hw/handouts", "--assignment", "hw")
    run("export", "course", "otter", "--assignment", "hw", "--out", "otter.zip")
    data = base64.b64encode(DOT).decode()
    cells = json.loads(Path("course/hw/handouts/1.ipynb").read_text())["cells"]
    assert any(f"![A dot](data:image/svg+xml;base64,{data})" in "".join(cell["source"]) for cell in cells)
    assert f'src="data:image/svg+xml;base64,{data}" alt="A dot"' in Path(
        "course/hw/feedback/1.html"
    ).read_text("utf-8")
    with zipfile.ZipFile("otter.zip") as packed:
        packed.extractall("otter")
    with open_copy(Path("otter"), Settings(assignment="hw")) as assignment:
        assert assignment.problems[1].set.files["art/a dot.svg"] == DOT


@pytest.mark.parametrize(
    ("link", "fault"),
    [
        ("![A dot](absent.png)", "there is no file `absent.png`"),
        ("![A dot](../outside.svg)", "is outside the set"),
        ("![A dot](https://example.org/dot.png)", "is outside the set"),
        ("![A dot](large.png)", "larger than 500,000 bytes"),
        ("![A dot](shown.yaml)", "is not a picture"),
        ("![](dot.svg)", "has no description"),
    ],
)
def test_a_picture_that_cannot_be_shown_is_a_fault_that_stops_no_marking(tmp_path, link, fault):
    folder = tmp_path / "set"
    folder.mkdir()
    (tmp_path / "outside.svg").write_bytes(DOT)
    (folder / "dot.svg").write_bytes(DOT)
    (folder / "large.png").write_bytes(bytes(500_001))
    [found] = picture_faults(write(folder, text=link))
    assert "shown.yaml, line 6" in found
    assert fault in found
    assert ("base64" in statement(folder, text=link)) == (link == "![](dot.svg)")


def test_an_option_and_a_note_can_hold_a_picture(tmp_path):
    (tmp_path / "dot.svg").write_bytes(DOT)
    (tmp_path / "p.yaml").write_text(
        "title: T\nstatement: Look.\n# ![Old](gone.png)\nsteps:\n  s:\n    ask: Which?\n"
        "    note: '![Seen](dot.svg)'\n"
        "    options: {a: {text: '![A dot](dot.svg)', right: true}, b: {text: None}}"
    )
    [problem] = problems_at(tmp_path)
    [step] = Question(1, Drawer.for_seed(1).key(problem)).solution.steps
    for text in (step.note, *step.lines):
        assert f'<img src="data:image/svg+xml;base64,{base64.b64encode(DOT).decode()}"' in as_html(text)
    assert as_plain(step.lines[0]).endswith(": [Picture: A dot]")
    assert picture_faults(problem) == []


@pytest.mark.parametrize("link", ["a (1).svg", "<a (1).svg>", 'a%20(1).svg "A title"', " ./a (1).svg "])
def test_a_pictures_name_can_be_spelt_in_several_ways(tmp_path, link):
    (tmp_path / "a (1).svg").write_bytes(DOT)
    (tmp_path / "p.yaml").write_text(
        f"title: T\nstatement: See ![A dot]({link})\nsteps: {{s: {{is: 1, ask: One.}}}}"
    )
    shown = Question(1, Drawer.for_seed(1).key(problems_at(tmp_path)[0])).statement
    assert base64.b64encode(DOT).decode() in as_html(shown)
