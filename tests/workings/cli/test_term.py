"""A term on the command line."""

import itertools
import json
import random
import re
import zipfile

import openpyxl
import pytest
from classroom import RECTANGLE, Classroom, filled, run

from workings.course.grades.totals import Weighted, mean, to_drop

WHY = ("--why", "For a test.")


def section(room, name, ids, *options):
    room.roster.write_text(
        "\n".join(["id,name,section", *(f"{each},Simulated {each},{name}" for each in ids)])
    )
    return room.do("generate", "--roster", room.roster, *options).err


def hand_in(room, student, at, **changes):
    path = room.hand_in(f"{student}-{len(list(room.inbox.iterdir()))}.ipynb", room.work(student, **changes))
    return room.grade("--submitted-at", at, path=path)[student]


def test_a_second_sections_deadline_is_its_own(room):
    section(room, "A", ["001", "002", "003"], "--due", "2027-03-01", "--late-penalty", 50)
    told = section(room, "B", ["004", "005"], "--due", "2027-03-08")
    assert "Section B is due 2027-03-08" in told and "hw: Due " not in told
    assert [hand_in(room, each, "2027-03-02 09:00")["score"] for each in ("001", "004")] == [1, 2]
    assert "2027-03-08" in room.handout("004").read_text().replace("&#45;", "-")
    room.do("extend", "--section", "a", "--until", "2027-03-03", *WHY)
    assert room.grades()["001"]["score"] == 2
    assert (
        "Did you mean" in room.do("extend", "--section", "AA", "--until", "2027-03-03", *WHY, fails=True).err
    )
    room.do("export", "csv", "--section", "B", "--out", out := room.folder / "b.csv")
    assert [line[:3] for line in out.read_text("utf-8-sig").splitlines()[1:]] == ["004", "005"]


def test_a_changed_setting_is_reported_whatever_changed_it(room):
    room.do("settings", "--due", "2027-03-01")
    told = room.enrol(["004"], "--due", "2027-03-08", "--late-penalty", 12.5).err
    assert "Due changed from 2027-03-01 23:59 EST to 2027-03-08 23:59 EST" in told
    assert "Late penalty changed from 0% to 12.5% a day" in told and "3 other students too" in told


@pytest.mark.parametrize(
    ("due", "at", "days"),
    [
        ("2026-10-31 23:59", "2026-11-01 23:30", 1),
        ("2026-10-31 23:59", "2026-11-02 00:00", 2),
        ("2027-03-13 23:59", "2027-03-15 00:30", 2),
        ("2026-11-01 01:30 -04:00", "2026-11-01 01:10 -05:00", 1),
    ],
)
def test_days_late_go_by_the_courses_clock(room, due, at, days):
    room.do("settings", "--due", due)
    assert hand_in(room, "001", at)["days_late"] == days


def test_totals(room):
    """hw is worth 3 and quiz 1. Students get 2 of 4 for the numbers, and 2 more from a TA."""
    run("generate", room.course, "-a", "quiz", "--set", "shapes", "--due", "2020-01-01")
    run("generate", room.course, "-a", "later", "--set", "shapes", "--due", "2099-01-01")
    room.do("settings", "--weight", 3)
    room.hand_in("001.ipynb", room.work("001"))
    room.hand_in("003.ipynb", "broken")
    room.grade()
    room.do("marks give", "--student", "001", "--part", "q1_explain", "--score", 2, *WHY)
    run("excuse", room.course, "-a", "quiz", "--student", "002", *WHY)
    lines = run("totals", room.course, "--json").lines
    assert [(each["percent"], *each["assignments"].values()) for each in lines] == [
        (75, 100, 0, None),
        (None, None, None, None),
        (0, None, 0, None),
    ]
    assert [each["percent"] for each in run("totals", room.course, "--drop-lowest", 5, "--json").lines] == [
        100,
        None,
        0,
    ]
    run("rules", room.course, "--drop-lowest", 1)
    run("totals", room.course, "--out", out := room.folder / "totals.xlsx")
    assert list(openpyxl.load_workbook(out).active.values)[1][4:9] == (100, 0, None, 100, "quiz")


def test_what_is_dropped_is_what_helps_most():
    dice = random.Random(1)
    for _ in range(500):
        results = {f"hw{n}": Weighted(dice.randrange(101), dice.choice([0.5, 1, 1, 3, 10])) for n in range(6)}
        count = dice.randrange(5)
        best = max(
            sum(p * w for p, w in kept) / sum(w for _, w in kept)
            for kept in itertools.combinations(results.values(), 6 - count)
        )
        dropped = to_drop(results, count)
        assert len(dropped) == count
        assert mean({k: v for k, v in results.items() if k not in dropped}) == pytest.approx(best)


def with_shapes(room, count):
    for number in range(2, count + 1):
        room.problem.with_name(f"shapes-{number:02}.yaml").write_text(RECTANGLE, encoding="utf-8")


def answer_rightly(room, name, student):
    lines = run("key", room.course, "-a", name, "--student", student, "--json").lines
    answers = {
        part["variable"]: json.dumps(part["answer"]) for each in lines for part in each["parts"].values()
    }
    notebook = filled(room.course / name / "handouts" / f"{student}.ipynb", answers)
    run("grade", room.course, room.hand_in("work.ipynb", json.dumps(notebook)), "-a", name)
    return [each["problem"] for each in lines]


def test_each_student_gets_their_own_draw_from_a_pool(tmp_path):
    room = Classroom(tmp_path, size=8)
    with_shapes(room, 6)
    run("generate", room.course, "-a", "quiz", "--set", "shapes", "-p", "1", "--pool", "any 2 of 2-6")
    sheets = [answer_rightly(room, "quiz", f"00{number}") for number in range(1, 5)]
    assert all(len(each) == 3 and each[0] == "shapes-01" for each in sheets)
    assert len(set(map(tuple, sheets))) > 1
    students = json.loads((room.course / "quiz/reports/grades.json").read_text())["students"]
    assert [(each["score"], each["max_score"], list(each["problems"])) for each in students[:4]] == [
        (6, 12, each) for each in sheets
    ]
    for pool, cause in (
        ("7 of 2-6", "Pick from 1 to 5"),
        ("two", "not a pool"),
        ("1 of 1,temperature-01", "worth the same"),
    ):
        assert (
            cause
            in run("generate", room.course, "-a", "x", "--set", "shapes", "--pool", pool, fails=True).err
        )


def test_next_term_starts_from_this_ones_file(room):
    with_shapes(room, 3)
    title = "Homework 1: Softmax 📊"
    run(
        "generate",
        room.course,
        "-a",
        "one",
        "--set",
        "shapes",
        "-p",
        1,
        "--pool",
        "1 of 2-3",
        "--title",
        title,
    )
    run(
        "settings",
        room.course,
        "-a",
        "one",
        "--due",
        "2027-03-14 23:59",
        "--weight",
        2.5,
        "--feedback",
        "solutions",
    )
    run("assignment", "save", room.course, "-a", "one", "--out", saved := room.folder / "one.yaml")
    run("generate", room.course, "-a", "two", "--from", saved)
    run("assignment", "save", room.course, "-a", "two", "--out", again := room.folder / "two.yaml")
    assert again.read_text("utf-8") == saved.read_text("utf-8").replace("name: one", "name: two")
    assert (
        re.search(r"feedback +hints", shown := run("settings", room.course, "-a", "two").out)
        and title in shown
    )
    saved.write_text("name: three\nproblems: [shapes-1]\n")
    assert "line 2: There is no problem" in run("generate", room.course, "--from", saved, fails=True).err


@pytest.mark.parametrize("text", ["", "name: empty", "problems: []", "# Nothing yet.\nweight: 2"])
def test_an_assignment_file_with_no_problems_hands_out_none(room, text):
    (saved := room.folder / "empty.yaml").write_text(text)
    assert "names no problems" in run("generate", room.course, "-a", "empty", "--from", saved, fails=True).err
    assert not (room.course / "empty").exists()
    run("generate", room.course, "-a", "empty", "--from", saved, "--set", "shapes")


def test_problems_can_be_added_and_removed_and_the_rest_keep_their_marks(room):
    with_shapes(room, 2)
    sides = room.sides("001")
    hand_in(room, "001", "2027-01-01")
    room.do("marks give", "--student", "001", "--part", "q1_explain", "--score", 1, *WHY)
    assert "was 3 of 4; now 6 of 8" in room.do("assignment change", "-p", "1-2").err
    added = room.last_action()
    assert room.sides("001") == sides and "q2_area" in room.handout("001").read_text()
    room.do("assignment change", "-p", "2")
    assert (room.grades()["001"]["score"], room.grades()["001"]["max_score"]) == (3, 4)
    assert "Undo action" in run("undo", room.course, added, fails=True).err
    run("undo", room.course, room.last_action())
    run("undo", room.course, added)
    assert (room.grades()["001"]["score"], room.grades()["001"]["max_score"]) == (3, 4)


def test_renaming_and_deleting_lose_nothing(room):
    work = room.hand_in("001.ipynb", room.work("001"))
    room.do("assignment rename", "--to", "Week 1")
    assert not (room.course / "hw").exists()
    assert "1 graded" in run("grade", room.course, work, "-a", "week 1").err
    run("assignment", "delete", room.course, "-a", "Week 1")
    deleted = room.last_action()
    assert run("totals", room.course, "--json").lines[0]["assignments"] == {}
    assert "(3 new)" in run("generate", room.course, "-a", "Week 1", "--set", "shapes").err
    assert "has that name now" in run("undo", room.course, deleted, fails=True).err
    run("undo", room.course, room.last_action())
    assert "1 graded" in run("undo", room.course, deleted).err
    assert (room.course / "Week 1" / "handouts" / "001.ipynb").exists()


def test_held_marks_reach_no_student_until_they_are_released(room):
    room.do("settings", "--hold-marks", "--feedback", "solutions")
    assert hand_in(room, "001", "2027-01-01")["score"] == 2
    assert "not been released" in room.feedback("001") and not re.search(
        "Correct|2 of 4", room.feedback("001")
    )
    assert "Worked solution" in room.feedback("001")
    room.do("settings", "--release-marks")
    assert "2 of 4" in room.feedback("001")


def test_a_repeated_option_acts_on_all_or_is_refused(room):
    room.grade(path=room.handout("001"))
    assert "Nobody on the roster" in room.do("excuse", "-s", "001", "-s", "999", *WHY, fails=True).err
    room.do("excuse", "-s", "002", "-s", "003", *WHY)
    assert [each["excused"] for each in room.grades().values()] == [False, True, True]
    assert "given 2 times" in room.do("settings", "-a", "other", "--weight", 2, fails=True).err
    assert (
        "given 2 times" in room.do("marks give", "-s", "001", "-s", "002", "--score", 1, *WHY, fails=True).err
    )


def test_the_wrong_zip_is_named_and_can_be_undone(room):
    run("generate", room.course, "-a", "other", "--set", "shapes")
    with zipfile.ZipFile(download := room.folder / "wrong.zip", "w") as archive:
        for each in ("001", "002"):
            archive.write(room.course / "other" / "handouts" / f"{each}.ipynb", f"{each}.ipynb")
    assert (
        "2 of them are not of hw. The first says: This is a notebook of `other`."
        in room.do("grade", download).err
    )
    run("undo", room.course, room.last_action())
    assert {each["status"] for each in room.grades().values()} == {"missing"}


def test_a_file_can_be_given_taken_back_and_set_aside(room):
    hand_in(room, "002", "2027-01-01")
    stray = room.hand_in("stray.ipynb", re.sub(r"WK-[-\w]+", "", room.work("003", q1_half="...")))
    room.grade("--submitted-at", "2027-01-02", path=stray)
    assert "was 2 of 4, 2 pending; now 0 of 4" in room.do("files give", 2, "--student", "002").err
    assert "given to a student already" in room.do("files give", 2, "--student", "003", fails=True).err
    run("undo", room.course, room.last_action())
    assert (room.grades()["002"]["score"], len(room.report()["unmatched"])) == (2, 1)
    room.do("files aside", 2)
    room.grade(path=stray)
    assert room.do("queue").out == "" and "stray.ipynb" in room.do("queue", "--dismissed").out


def test_a_dismissed_note_comes_back_for_later_work_only(room):
    hand_in(room, "001", "2027-01-01", q1_half='"lots"')
    room.do("queue", "--student", "001", "--dismiss")
    assert "lots" not in room.do("queue").out and "lots" in room.do("queue", "--dismissed").out
    hand_in(room, "001", "2027-01-02", q1_half='"lots"', q1_area=5)
    assert "lots" in room.do("queue").out


def test_a_late_mark_with_no_time_follows_the_deadline(room):
    room.do("settings", "--due", "2027-01-10", "--late-penalty", 50)
    room.roster.write_text('Student,ID,SIS User ID,Section\n"001, Simulated",71,001,A')
    room.do("generate", "--roster", room.roster)
    assert (
        room.grade(path=room.hand_in("simulated001_LATE_71_5_hw.ipynb", room.work("001")))["001"]["score"]
        == 1
    )
    for command, score in [
        (("extend", "-s", "001", "--until", "2027-01-05", *WHY), 1),
        (("settings", "--due", "2027-01-12"), 2),
        (("files time", 1, "--at", "2027-01-13 09:00", *WHY), 1),
        (("grade", room.inbox), 1),
    ]:
        room.do(*command)
        assert room.grades()["001"]["score"] == score, command


def test_an_extension_sets_no_deadline_where_there_is_none(room):
    room.do("settings", "--late-penalty", 50)
    assert "has no deadline" in room.do("extend", "-s", "001", "--until", "2027-01-01", *WHY).err
    assert hand_in(room, "001", "2027-02-01")["score"] == 2


def test_credits_can_be_set(room):
    width, height = room.sides("001")
    assert (
        hand_in(room, "001", "2027-01-01", q1_area=width + height, q1_half=(width + height) / 2)["score"] == 1
    )
    room.do("settings", "--follow-through-credit", 0.25)
    assert room.part("001", "half")["score"] == 0.25


def test_a_students_terms_are_quoted_only_where_the_action_bears_on_them(tmp_path):
    room = Classroom(tmp_path)
    graded = room.do("grade", room.hand_in("001.ipynb", room.work("001"))).err
    assert "001 in hw: was missing; now 2 of 4, 2 pending.\n" in graded
    marked = room.do(
        "marks give", "-s", "001", "--part", "q1_explain", "--score", 1, "--why", "Rows only"
    ).err
    assert marked.splitlines()[:2] == [
        "hw: Mark for q1_explain: 1 (001).",
        "001 in hw: was 2 of 4, 2 pending; now 3 of 4.",
    ]
    assert marked.splitlines()[4:] == ["hw: 1 graded, 2 missing, 0 unreadable."]
    assert "3 attempts left" in room.do("extend", "-s", "001", "--attempts", 1, "--why", "Asked").err
    room.do("settings", "--attempt-limit", 0)
    assert "They cannot submit" in room.do("excuse", "-s", "002", "--why", "Ill").err


def test_a_dry_run_of_rules_links_and_the_queue_changes_nothing(tmp_path):
    room = Classroom(tmp_path)
    room.do("grade", room.hand_in("001.ipynb", "%PDF-1.4"))
    links, history = room.course_links(), run("history", room.course).out
    for previewed in (
        run("rules", room.course, "--drop-lowest", 1, "--dry-run"),
        run("links", room.course, "--revoke", "-s", "001", "--dry-run"),
        room.do("queue", "-s", "001", "--dismiss", "--dry-run"),
    ):
        assert "That was a preview" in previewed.err
    assert (room.course_links(), run("history", room.course).out) == (links, history)


def test_a_file_that_is_brought_back_is_recorded_as_that_and_its_twin_is_named(tmp_path):
    room = Classroom(tmp_path)
    path = room.hand_in("work.ipynb", room.work("001"))
    room.do("grade", path, "--student", "001")
    number = room.do("attempts", "-s", "001").out.splitlines()[1].split()[0]
    room.do("files aside", number)
    room.do("grade", path, "--student", "002")
    assert re.search("also the work of .*002", room.do("files aside", number, "--undo").err)
    assert run("history", room.course, "--json").lines[-1]["why"] == "The file was brought back."
