"""Answers on paper: typed into the grid or imported, with scans beside them."""

import re

import pytest
from classroom import PLAIN, Classroom, run
from page_forms import agree, form, press, undo

PAPER = "/staff/a/hw/paper"
PNG = b"\x89PNG\r\n\x1a\n a simulated scan"


@pytest.fixture(scope="module")
def original_room(tmp_path_factory):
    return Classroom(
        tmp_path_factory.mktemp("original"),
        problem=PLAIN,
        options=("--set", "shapes", "--due", "2020-01-01", "--late-penalty", 50),
    )


@pytest.fixture
def served(serving, room):
    with serving(room) as served:
        yield served


def code_of(room, student):
    return re.search(r"WK(-\w{4}){4}", room.handout(student).read_text())[0]


def area_of(room, student):
    width, height = room.sides(student)
    return width * height


def percents(room):
    return [each["percent"] for each in room.totals().values()]


def test_a_sheet_is_found_by_its_code_marked_with_follow_through_and_corrected(served, room):
    ta, code, area = served.ta, code_of(room, "002"), area_of(room, "002")
    for typed in (code, code.lower().replace("-", " ").replace("0", "o").replace("1", "l"), code[3:7], "002"):
        assert "Simulated 002" in ta.read(f"{PAPER}?code={typed}")
    assert "No sheet of hw has the code" in ta.get(f"{PAPER}?code=WK-ZZZZ-ZZZZ").text
    save = form(ta, f"{PAPER}?code={code}", "Save")
    for _ in range(2):
        saved = save.send(q1_area=area + 100, q1_half=(area + 100) / 2)
    assert "now 1 of 2" in ta.words(saved) and "Find the sheet" in saved.text
    corrected = press(ta, f"{PAPER}?code={code}", "Save", q1_area=area, q1_half=area / 2)
    assert (percents(room), len(served.attempts("002"))) == ([0, 100, 0], 1)
    assert "after you opened the page" in save.send(q1_area=3).text
    undo(ta, corrected)
    assert percents(room) == [0, 50, 0]
    assert "cannot be read" in ta.words(press(ta, f"{PAPER}?code=001", "Save", q1_area="3 +* 4"))


def test_a_spreadsheet_goes_out_and_comes_back(served, room):
    ta = served.ta
    job = press(ta, PAPER, "Download it as CSV")
    header, *rows = ta.get(f"{job.url.path}/file").content.decode("utf-8-sig").splitlines()
    assert header == "sheet code,id,name,q1_area,q1_half"
    area = area_of(room, "001")
    text = "\n".join([header, f"{rows[0][:-1]}{area},{area}/2", *rows[1:]])
    agree(ta, press(ta, PAPER, "Import the answers", answers=("answers.csv", text.encode())))
    assert percents(room) == [100, 0, 0] and not served.attempts("002")


def test_a_spreadsheet_as_people_type_it(room):
    path, area = room.folder / "answers.csv", area_of(room, "002")
    path.write_text(f"Quiz 1\n\nID;1.1;half\n2;{area};5\n;;\nTotal;{area};5\n")
    assert "no part is named so: `half`" in room.do("paper import", path).err
    path.write_text(f"Sheet Code\tQ1_HALF\n{code_of(room, '002')[3:].lower()}\t{area / 2}\n")
    room.do("paper import", path, "--submitted-at", "2020-01-02")
    assert percents(room) == [0, 50, 0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("id,1.1\n001,5\n009,5", "row 3"),
        ("id,1.1\n001,5\n1,6", "same sheet as row 2"),
        ("id,1.1\n001,5\n002,2026-01-02", "made a date"),
        ("id,1.1,1.3\n001,5,5", "no part `1.3`"),
        ("code,id,1.1\nCODE,002,5", "that of 001"),
        ("name,mark\nSimulated 001,5", "no row of headings"),
    ],
)
def test_one_bad_row_enters_nothing(room, rows, cause):
    (path := room.folder / "answers.csv").write_text(rows.replace("CODE", code_of(room, "001")))
    assert cause in room.do("paper import", path, fails=True).err
    assert (
        "001.ipynb" not in room.do("attempts", "-s", "001").out
        and "typed" not in room.do("attempts", "-s", "001").out
    )


def test_a_scan_is_shown_to_staff_alone_and_erased_with_its_student(served, room):
    ta, grid = served.ta, f"{PAPER}?code=001"
    assert "not a JPEG" in press(ta, grid, "Attach", scans=("page.png", b"<svg onload='x'/>")).text
    page = press(ta, grid, "Attach", scans=("page 1.html", PNG))
    [address] = re.findall(r'<img src="([^"]+)"', page.text)
    assert address in ta.get("/staff/a/hw/work?student=001").text
    shown = ta.get(address := address.replace("&amp;", "&"))
    assert (shown.content, shown.headers["content-type"]) == (PNG, "image/png")
    assert (
        served.web.get(address).url.path == "/login"
        and ta.get(address.replace("=001", "=002")).status_code == 404
    )
    removed = press(ta, grid, "Remove")
    assert "<img" not in removed.text and "<img" in undo(ta, removed).text
    run("erase", room.course, "--student", "001", "--why", "They asked.", "--apply")
    assert not served.course.gradebook.sql("SELECT 1 FROM files WHERE digest = ?", address[-64:])


def test_an_id_that_starts_like_a_sheet_code_is_still_an_id(room):
    room.enrol(["wkim"])
    room.do("paper enter", "--sheet", "wkim", f"1.1={area_of(room, 'wkim')}")
    assert room.totals()["wkim"]["percent"] == 50
