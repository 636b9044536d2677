import csv

import openpyxl
import pytest
from classroom import Classroom


@pytest.fixture(scope="module")
def original_room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("original"))
    for student in ("001", "002"):
        room.hand_in(f"{student}.ipynb", room.work(student))
    room.grade()
    return room


def give(room, *options, student="001", part="q1_explain", fails=False):
    return room.do(
        "marks give", "--student", student, "--part", part, "--why", "Rubric.", *options, fails=fails
    )


def fill_sheet(room, name, scores):
    path = room.folder / name
    room.do("marks export", "--out", path)
    book = openpyxl.load_workbook(path)
    heading = [cell.value for cell in book.active[1]]
    for row, score in zip(book.active.iter_rows(min_row=2), scores, strict=True):
        row[heading.index("score")].value = score
    book.save(path)
    return path


def test_prose_is_pending_until_a_person_marks_it(room):
    assert (room.part("001", "explain")["score"], room.grades()["001"]["pending"]) == (None, 2)
    give(room, "--score", 1.5, "--comment", "And columns?", "--by", "first TA")
    assert (room.grades()["001"]["score"], room.grades()["001"]["pending"]) == (3.5, 0)
    assert "And columns?" in room.feedback("001")
    assert "Rubric." not in room.feedback("001")
    evidence = room.do("explain", "--student", "001").out
    assert "mark q1_explain: 1.5. By first TA, 20" in evidence
    assert "Why: Rubric." in evidence


def test_a_mark_stays_with_its_answer_and_a_changed_answer_waits(room):
    give(room, "--score", 2)
    same = room.grade(path=room.hand_in("second.ipynb", room.work("001", q1_half=5)))["001"]
    assert same["score"] == 3
    assert "q1_explain" not in " ".join(same["flags"])
    other = room.grade(path=room.hand_in("third.ipynb", room.work("001", q1_explain='"""No idea."""')))["001"]
    assert (other["score"], other["pending"]) == (2, 2)
    blank = room.grade(path=room.hand_in("fourth.ipynb", room.work("001", q1_explain='""""""')))["001"]
    assert (blank["score"], blank["pending"]) == (2, 0)
    back = room.grade(path=room.hand_in("fifth.ipynb", room.work("001", q1_explain='"""  Rows.\n"""')))["001"]
    assert (back["score"], back["pending"]) == (4, 0)


def test_a_corrected_number_is_marked_afresh_and_the_same_one_keeps_its_mark(room):
    width, height = room.sides("001")
    room.grade(path=room.hand_in("a.ipynb", room.work("001", q1_area=width + height)))
    give(room, "--score", 0.5, part="q1_area")
    part = room.part("001", "area")
    assert (part["verdict"], part["score"], part["mistake"]) == ("marked", 0.5, "added")
    assert (part["automatic"]["verdict"], part["automatic"]["score"]) == ("mistake", 0)
    assert "automatic mistake, 0 of 1 (added). You added" in room.do("explain", "--student", "001").out
    assert "You added the sides." in room.feedback("001")
    room.grade(path=room.hand_in("b.ipynb", room.work("001", q1_area=f"{width} + {height}")))
    assert room.part("001", "area")["score"] == 0.5
    room.grade(path=room.hand_in("c.ipynb", room.work("001") + " "))
    assert (room.part("001", "area")["verdict"], room.part("001", "area")["score"]) == ("correct", 1)


def test_a_mark_does_not_follow_the_same_words_to_other_numbers(room):
    give(room, "--score", 2)
    room.do("reissue", "--student", "001", "--why", "Saw a friend's sheet.")
    assert "old sheet" in room.grades()["001"]["flags"][0]
    assert room.grade(path=room.hand_in("new.ipynb", room.work("001")))["001"]["pending"] == 2


def test_unreadable_work_can_be_marked_as_a_whole_until_it_is_replaced(room):
    room.grade("--student", "003", path=room.hand_in("scan.pdf", "%PDF-1.7"))
    whole = ("marks give", "--student", "003", "--why", "Marked on paper.", "--score")
    assert "between 0 and 4" in room.do(*whole, 5, fails=True).err
    room.do(*whole, 3)
    assert (room.grades()["003"]["status"], room.grades()["003"]["score"]) == ("graded", 3)
    assert "3 of 4" in room.feedback("003")
    assert room.grade(path=room.hand_in("003.ipynb", room.work("003")))["003"]["score"] == 2
    assert "Name a part" in room.do(*whole, 3, fails=True).err


def test_an_override_can_be_withdrawn_and_both_stay_on_record(room):
    give(room, "--score", 0, part="1.1")
    assert room.grades()["001"]["score"] == 1
    room.do("marks withdraw", "--student", "001", "--part", "q1_area", "--why", "Appeal.")
    assert room.grades()["001"]["score"] == 2
    assert room.do("explain", "--student", "001").out.count("Decision: mark q1_area") == 2


@pytest.mark.parametrize("score", [2.5, -1, "nan"])
def test_a_score_outside_the_points_is_refused(room, score):
    assert "between 0 and 2" in give(room, "--score", score, fails=True).err


def test_spreadsheet_round_trip(room):
    path = fill_sheet(room, "marks.xlsx", [2, None])
    assert "Entered 1 row" in room.do("marks import", path).err
    assert [room.part(each, "explain")["score"] for each in ("001", "002")] == [2, None]
    assert "Entered 0 rows" in room.do("marks import", path).err


def test_a_csv_saved_by_a_european_spreadsheet(room):
    path = room.folder / "marks.csv"
    room.do("marks export", "--out", path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        heading, first, _ = csv.reader(file)
    first[heading.index("id")], first[heading.index("score")] = "1", "1,5"
    with path.open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["Marks"], [], [name.title() for name in heading], first])
    room.do("marks import", path)
    assert room.part("001", "explain")["score"] == 1.5


@pytest.mark.parametrize("total", ["Total,,3.5", ",Class average,1.75", ",,3.5"])
def test_a_row_of_totals_is_skipped(room, total):
    path = room.folder / "marks.csv"
    path.write_text(f"id,part,score\n001,q1_explain,2\n002,q1_explain,1.5\n{total}\n")
    assert "Row 4 names no answer" in room.do("marks import", path).err
    assert [room.part(each, "explain")["score"] for each in ("001", "002")] == [2, 1.5]


def test_one_bad_row_enters_nothing(room):
    assert "row 3" in room.do("marks import", fill_sheet(room, "marks.xlsx", [2, "good"]), fails=True).err
    assert room.grade()["001"]["pending"] == 2


def test_a_stale_sheet_cannot_overwrite_a_colleague_or_mark_a_changed_answer(room):
    path = fill_sheet(room, "marks.xlsx", [2, 2])
    room.grade(path=room.hand_in("again.ipynb", room.work("002", q1_explain='"""Other."""')))
    assert "row 3: The answer has changed" in room.do("marks import", path, fails=True).err
    give(room, "--score", 1, "--by", "second TA")
    assert "row 2: second TA has marked" in room.do("marks import", path, fails=True).err


def test_nothing_to_withdraw_and_a_wrong_suffix_are_named(tmp_path):
    room = Classroom(tmp_path)
    room.grade(path=room.hand_in("hw.ipynb", room.work("001")))
    told = room.do("marks withdraw", "--student", "001", "--part", "q1_area", "--why", "Mistake").err
    assert "nothing to withdraw" in told
    assert "marks.txt: the name" in room.do("marks export", "--out", tmp_path / "marks.txt", fails=True).err
