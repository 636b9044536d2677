import csv
import re

import numpy as np
import openpyxl
import pytest
from classroom import RECTANGLE, Classroom, run

HOSTILE = "=1+1<script>alert(1)</script>"


def index(room):
    return (room.course / "hw" / "reports" / "index.html").read_text(encoding="utf-8")


def test_feedback_levels_reveal_more_and_more(room):
    width, height = room.sides("001")
    room.hand_in("hw.ipynb", room.work("001", q1_area=width + height, q1_half="..."))
    room.grade()
    shown = {}
    for level in ("verdicts", "hints", "solutions", "hints"):
        room.do("settings", "--feedback", level)
        page = room.feedback("001").replace(",", "")
        shown[level] = [each in page for each in ("Not right", "You added", str(width * height), "Every row")]
    assert shown == {"verdicts": [1, 0, 0, 0], "hints": [1, 1, 0, 0], "solutions": [1, 1, 1, 1]}


def test_solutions_wait_for_an_extension_and_for_a_submission(room):
    room.grade(path=room.hand_in("hw.ipynb", room.work("001")))
    room.do("extend", "--student", "001", "--until", "2999-01-01", "--why", "Ill.")
    room.do("settings", "--feedback", "solutions")
    assert "Every row" not in room.feedback("001") + room.feedback("002")


def test_users_text_stays_text(room):
    room.roster.write_text(f"id,name\n001,{HOSTILE}")
    room.do("generate", "--roster", room.roster)
    room.hand_in("hw.ipynb", room.work("001", q1_area=repr(HOSTILE), q1_explain=repr(HOSTILE)))
    room.grade()
    for text in (room.feedback("001"), room.handout("001").read_text()):
        assert "<script" not in text
    # The report's one script is its own.
    assert re.findall("<script[^>]*>", index(room)) == ['<script type="module">']
    assert "&lt;script" in room.feedback("001")
    with (room.course / "hw" / "reports" / "grades.csv").open(encoding="utf-8-sig") as file:
        assert not next(csv.DictReader(file))["name"].startswith("=")
    room.do("export", "xlsx", "--out", room.folder / "out.xlsx")
    first = openpyxl.load_workbook(room.folder / "out.xlsx")["Grades"][2]
    assert [(cell.value, cell.data_type) for cell in first[:2]] == [("001", "s"), (HOSTILE, "s")]


def test_csv_shows_no_zero_for_work_that_was_not_graded(room):
    room.hand_in("001.ipynb", room.work("001"))
    room.hand_in("002.ipynb", "")
    room.grade()
    with (room.course / "hw" / "reports" / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["id"], row["status"], row["score"], row["shapes-01"]) for row in csv.DictReader(file)]
    assert rows == [("001", "graded", "2", "2"), ("002", "unreadable", "", ""), ("003", "missing", "", "")]


def test_canvas_export_fills_in_the_roster_that_was_used(room):
    rows = [f'"{each}, Simulated",7{each},{each},A,' for each in ("001", "002", "003")]
    room.roster.write_text(
        "\n".join(["Student,ID,SIS User ID,Section,hw (55)", "    Points Possible,,,,8", *rows])
    )
    room.do("generate", "--roster", room.roster)
    room.grade(path=room.hand_in("hw.ipynb", room.work("001")))
    room.do("excuse", "--student", "003", "--why", "Away.")
    assert "still to be marked: 1" in room.do("export", "canvas", "--out", room.folder / "out.csv").err
    with (room.folder / "out.csv").open(encoding="utf-8-sig") as file:
        assert [row["hw (55)"] for row in csv.DictReader(file)][1:] == ["4.00", "EX"]


def test_difficulty_discrimination_and_who_made_each_mistake(tmp_path):
    room = Classroom(tmp_path, size=6)
    room.problem.with_name("shapes-02.yaml").write_text(
        RECTANGLE.split("givens")[0] + "statement: S\nsteps: {one: {is: 7, ask: A}}"
    )
    room.enrol([f"00{n}" for n in range(1, 7)], "--set", "shapes", "--start-over")
    first, second = [1, 1, 1, 0.5, 0.5, 0.5], [1, 1, 0, 1, 0, 0]
    for number, (share, right) in enumerate(zip(first, second, strict=True), start=1):
        sides = sum(room.sides(f"00{number}"))
        slip = {} if share == 1 else {"q1_area": sides, "q1_half": sides / 2}
        room.hand_in(f"00{number}.ipynb", room.work(f"00{number}", q2_one=7 if right else 8, **slip))
    room.grade()
    room.do("export", "xlsx", "--out", tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    correlation = round(np.corrcoef(first, second)[0, 1], 4)
    assert [row[4:] for row in book["Problems"].values][1:] == [(0.75, correlation), (0.5, correlation)]
    assert list(book["Mistakes"].values)[1] == (
        "shapes-01",
        "added",
        3,
        "004 005 006",
        "You added the sides.",
    )
    assert re.findall(r'feedback/(\d+)\.html#q1"', index(room)) == ["004", "005", "006"]


def test_typed_text_advice_and_comments_stay_text_on_a_feedback_page(room):
    typed = room.work("001", q1_area='"1 2/3 <i>{ask}"', q1_explain='"""<u>{comment} {0} {"""')
    room.grade(path=room.hand_in("hw.ipynb", typed))
    room.do("marks give", "-s", "001", "--part", "q1_explain", "--comment", "<s>{typed}", "--why", "Test.")
    page = room.feedback("001")
    assert not re.search("<[ius]>", page)
    # Once as typed, and once in the advice on mixed numbers.
    assert page.count("1 2/3 &lt;i&gt;{ask}") == 2
    assert "&lt;u&gt;{comment} {0} {" in page
    assert "&lt;s&gt;{typed}" in page


@pytest.mark.parametrize(
    ("options", "said"),
    [(("--time-limit", 25), "limit is 25 minutes"), (("--mode", "mastery"), "is mastery")],
)
def test_the_report_as_a_file_says_how_the_work_was_set(room, tmp_path, options, said):
    room.set_second(*options)
    for name in ("hw", "hw2"):
        run("export", room.course, "report", "-a", name, "--out", tmp_path / "report.html")
        assert (said in (tmp_path / "report.html").read_text(encoding="utf-8")) == (name == "hw2")
