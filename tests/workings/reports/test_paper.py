import math
import re

import pytest

from workings.reports.exports.paper import BROWSER_SETTING


def test_sheets_hold_names_and_codes_and_only_the_keys_hold_answers(room, monkeypatch):
    monkeypatch.setenv(BROWSER_SETTING, "no-such-browser")
    assert "No PDF" in room.do("export", "print", "--out", room.folder / "paper.html").err
    sheets, keys = (
        (room.folder / name).read_text("utf-8").split("<article")[1:]
        for name in ("paper.html", "paper-keys.html")
    )
    for student, sheet, key in zip(("001", "002", "003"), sheets, keys, strict=True):
        code = re.search("WK-[-0-9A-Z]+", room.handout(student).read_text())[0]
        assert all(f"Simulated {student}" in page and code in page for page in (sheet, key))
        assert "{} by {}".format(*room.sides(student)) in sheet
        area = f"{math.prod(room.sides(student)):,}"
        assert (area in sheet, area in key) == (False, True)


def test_asking_for_a_pdf_with_no_browser_fails_and_leaves_the_html(room, monkeypatch):
    monkeypatch.setenv(BROWSER_SETTING, "no-such-browser")
    assert "paper.html" in room.do("export", "print", "--out", room.folder / "paper.pdf", fails=True).err
    assert (room.folder / "paper.html").exists()


@pytest.mark.browser
def test_each_student_starts_a_new_page_of_the_pdf(room):
    room.do("export", "print", "--out", room.folder / "paper.pdf")
    for name in ("paper.pdf", "paper-keys.pdf"):
        assert len(re.findall(rb"/Type /Page\b", (room.folder / name).read_bytes())) == 3
