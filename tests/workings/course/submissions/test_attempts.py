"""One download with every kind of trouble in it."""

import json
import os
import re
import zipfile

import pytest
from archives import zipped
from classroom import Classroom, run

from workings.common.times import now
from workings.course.submissions.submitting import submit_notebook
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext
from workings.store.undo import undo


def changed(text, change):
    notebook = json.loads(text)
    change(notebook, notebook["cells"])
    return json.dumps(notebook)


def code(source):
    return {"cell_type": "code", "metadata": {}, "source": source, "outputs": [], "execution_count": None}


def before(source):
    return lambda text: changed(text, lambda _, cells: cells.insert(0, code(source)))


def cells_changed(change):
    return lambda text: changed(text, lambda _, cells: change(cells))


def stripped(notebook, cells):
    for each in (notebook, *cells):
        each["metadata"] = {}
        each.pop("id", None)


# The answer cell's place: its check comes last.
ANSWERS = -2


def split(cells):
    source = cells[ANSWERS]["source"]
    cells[ANSWERS]["source"] = source[:4]
    cells.insert(ANSWERS + 1, code(source[4:]))


def as_script(text):
    cells = json.loads(text)["cells"]
    prefix = {"code": "", "markdown": "# "}
    return "\n".join(
        "# %%\n" + "".join(prefix[each["cell_type"]] + line for line in each["source"]) for each in cells
    )


BIG_OUTPUT = {"output_type": "stream", "name": "stdout", "text": "x" * 50_000_000}
# Each keeps both marks. The name of the file, and what is done to it.
HARMLESS = {
    "clean": ("hw.ipynb", str),
    "renamed": ("hw (1).ipynb", str),
    "bom": ("hw.ipynb", lambda text: "\ufeff" + text),
    "script": ("hw.py", as_script),
    "stripped": ("hw.ipynb", lambda text: changed(text, stripped)),
    "kernel": ("hw.ipynb", lambda text: text.replace('"python3"', '"unheard-of"')),
    "output": ("hw.ipynb", cells_changed(lambda cells: cells[ANSWERS]["outputs"].append(BIG_OUTPUT))),
    "split": ("hw.ipynb", cells_changed(split)),
    "moved": ("hw.ipynb", cells_changed(list.reverse)),
    "markdown": ("hw.ipynb", cells_changed(lambda cells: cells[ANSWERS].update(cell_type="markdown"))),
    "duplicated": ("hw.ipynb", cells_changed(lambda cells: cells.append(cells[ANSWERS]))),
    "reused": ("hw.ipynb", cells_changed(lambda cells: cells.append(code("q1_area = 5")))),
    "zipped": (
        "hw.zip",
        lambda text: zipped(
            {"hw.ipynb": text, "__MACOSX/._hw.ipynb": "x", ".ipynb_checkpoints/hw.ipynb": "{}"}
        ),
    ),
    "otter": ("hw.zip", lambda text: zipped({"hw.ipynb": text, ".OTTER_LOG": b"\x80not to be unpickled"})),
}
# Each comes ahead of an answer that must be run.
TROUBLESOME_CELLS = {
    "syntax": "x = = 1",
    "raises": "1 / 0",
    "loops": "while True: pass",
    "input": "input()",
    "exit": "import sys; sys.exit()",
    "os_exit": "import os; os._exit(1)",
    "memory": "x = bytearray(10**11)",
    "prints": "while True: print('x' * 1000)",
    "magics": "%matplotlib inline\n!pip --version",
    "shadows": "open = sum = 3\nwidth = height = 1",
}
BROKEN = {
    "truncated": ("hw.ipynb", lambda text: text[:900]),
    "empty": ("hw.ipynb", lambda text: ""),
    "pdf": ("hw.pdf", lambda text: "%PDF-1.7"),
    "unrelated": ("hw.ipynb", lambda text: json.dumps({"cells": [code("print(1)")], "nbformat": 4})),
}
OTHERS = ["deleted", "bad_line", "conflict", "twice", "borrowed", "absent"]
IDS = {case: f"{n:03}" for n, case in enumerate([*HARMLESS, *TROUBLESOME_CELLS, *BROKEN, *OTHERS], start=1)}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("room"), size=len(IDS))
    rows = [f'"{each}, Simulated",{9000 + int(each)},{each},A' for each in IDS.values()]
    room.roster.write_text("\n".join(["Student,ID,SIS User ID,Section", *rows]))
    room.do("generate", "--roster", room.roster)
    files = {}

    def add(case, name, content):
        files[f"{IDS[case]}simulated_{9000 + int(IDS[case])}_{5000 + len(files)}_{name}"] = content

    for case, (name, change) in (HARMLESS | BROKEN).items():
        add(case, name, change(room.work(IDS[case])))
    for case, source in TROUBLESOME_CELLS.items():
        add(
            case,
            "hw.ipynb",
            before(source)(room.work(IDS[case], q1_half="__import__('math').fabs(q1_area / 2)")),
        )
    add("deleted", "hw.ipynb", cells_changed(lambda cells: cells.pop(ANSWERS))(room.work(IDS["deleted"])))
    add("bad_line", "hw.ipynb", room.work(IDS["bad_line"], q1_area="[3 +* ("))
    wrong = json.loads(room.work(IDS["conflict"], q1_area=5))["cells"][ANSWERS]
    add(
        "conflict",
        "hw.ipynb",
        cells_changed(lambda cells: cells.insert(ANSWERS, wrong))(room.work(IDS["conflict"])),
    )
    add("twice", "hw.ipynb", room.work(IDS["twice"], q1_area=5))
    add("twice", "hw-1.ipynb", room.work(IDS["twice"]))
    add("borrowed", "hw.ipynb", room.work(IDS["clean"]))
    files["stranger_1_2_hw.ipynb"] = room.work(IDS["absent"])
    # Where the system can isolate code, this flag changes nothing.
    room.grade("--run-unisolated", path=room.hand_in("submissions.zip", zipped(files)))
    return room


def test_every_student_has_a_true_status_and_keeps_undamaged_marks(graded):
    expected = dict.fromkeys([*HARMLESS, *TROUBLESOME_CELLS, "conflict", "twice"], ("graded", 2))
    expected |= dict.fromkeys(BROKEN, ("unreadable", None)) | {"absent": ("missing", None)}
    # Half of someone else's area still follows from that area.
    expected |= {"deleted": ("graded", 0), "bad_line": ("graded", 1), "borrowed": ("graded", 1)}
    grades = graded.grades()
    assert {case: (grades[each]["status"], grades[each]["score"]) for case, each in IDS.items()} == expected

    causes = {"truncated": "truncated", "empty": "empty", "pdf": "PDF", "unrelated": "wrong file"}
    causes |= {"conflict": "q1_area", "reused": "q1_area", "twice": "2 attempts", "deleted": "no answers"}
    for case, cause in (causes | {"borrowed": "sheet code of 001"}).items():
        assert cause in " ".join(grades[IDS[case]]["flags"]), case
    assert grades[IDS["clean"]]["flags"] == []
    assert [each["file"] for each in graded.report()["unmatched"]] == ["stranger_1_2_hw.ipynb"]
    assert "001" not in re.sub(r"<style>.*</style>|\d{4,}", "", graded.feedback(IDS["borrowed"]), flags=re.S)


def test_grading_the_same_files_again_adds_nothing(room):
    room.hand_in("a.ipynb", room.work("001"))
    room.hand_in("broken.ipynb", room.work("002")[:900])
    room.hand_in("nobody.pdf", "%PDF")
    room.grade()
    first = room.report()
    room.grade()
    assert room.report() == first
    assert [each["status"] for each in first["students"]] == ["graded", "unreadable", "missing"]


def test_the_newer_of_two_loose_files_counts(room):
    os.utime(room.hand_in("z.ipynb", room.work("001", q1_half=5)), (1e9, 1e9))
    room.hand_in("a.ipynb", room.work("001"))
    assert room.grade()["001"]["score"] == 2


def test_a_broken_later_file_does_not_hide_a_good_one(room):
    room.grade(path=room.hand_in("a.ipynb", room.work("001")))
    grade = room.grade(path=room.hand_in("001.ipynb", ""))["001"]
    assert (grade["status"], grade["score"], grade["attempts"]) == ("graded", 2, 2)


def test_a_file_named_for_someone_else_cannot_displace_the_owners(room):
    room.grade(path=room.hand_in("001.ipynb", room.work("001")))
    grade = room.grade(path=room.hand_in("002.ipynb", room.work("001", q1_half=5)))["001"]
    assert grade["score"] == 2
    assert "also points to 002" in " ".join(grade["flags"])


def test_a_ta_can_give_an_unmatched_file_to_a_student(room):
    path = room.hand_in("hw.ipynb", re.sub("WK-[-0-9A-Z]+", "", room.work("002")))
    assert room.grade()["002"]["status"] == "missing"
    assert room.grade("--student", "002", path=path)["002"]["score"] == 2
    room.grade()
    assert room.report()["unmatched"] == []


def test_the_wrong_homework_is_unreadable_and_not_a_zero(room):
    run("generate", room.course, "--assignment", "hw2", "--roster", room.roster, "--set", "shapes")
    grade = room.grade(path=room.course / "hw2" / "handouts" / "001.ipynb")["001"]
    assert (grade["status"], grade["score"]) == ("unreadable", None)
    assert "hw2" in grade["flags"][0]


def test_submitted_files_can_be_had_back(room):
    room.grade(path=room.hand_in("hw.ipynb", work := room.work("001")))
    room.do("attempts", "--student", "001", "--save", room.folder / "back")
    assert [path.read_text() for path in (room.folder / "back").iterdir()] == [work]


def test_an_answer_typed_into_a_checking_cell_is_still_found(room):
    width, height = room.sides("001")
    notebook = json.loads(room.work("001", q1_area="..."))
    next(cell for cell in notebook["cells"] if cell["id"] == "q1-check")["source"].append(
        f"\nq1_area = {width * height}"
    )
    assert room.grade(path=room.hand_in("hw.ipynb", json.dumps(notebook)))["001"]["score"] == 2


def test_rerun_runs_a_known_file_again(room):
    room.hand_in("hw.ipynb", room.work("001", q1_half="__import__('time').time_ns() % 10**12"))
    seen = []
    for options in ((), (), ("--rerun",)):
        grade = room.grade("--run-unisolated", *options)["001"]
        seen.append(room.part("001", "half")["read_as"])
    assert seen[0] == seen[1] != seen[2]
    assert grade["attempts"] == 1


def test_a_zip_of_several_students_cannot_be_given_to_one(room):
    download = room.folder / "download.zip"
    with zipfile.ZipFile(download, "w") as archive:
        archive.writestr("first.ipynb", room.work("001"))
        archive.writestr("second.ipynb", room.work("001", q1_half=5))
    assert room.grade("--student", "001", path=download)["001"]["attempts"] == 2
    with zipfile.ZipFile(download, "a") as archive:
        archive.writestr("third.ipynb", room.work("002"))
    assert "several students" in room.do("grade", download, "--student", "001", fails=True).err
    assert room.grade(path=download)["001"]["attempts"] == 2


def test_going_back_to_earlier_work_replaces_no_attempt_after_files_were_taken_out(room):
    for number in (1, 2):
        room.hand_in(f"{number}.ipynb", room.work("001", q1_half=number))
    room.grade()
    grading = room.last_action()
    with Course(room.course) as course:
        assignment = Assignment.open(course, "hw")

        def submit(half):
            content = room.work("001", q1_half=half).encode()
            return submit_notebook(assignment, assignment.student("001"), "hw.ipynb", content, now())

        earlier = [submit(3), submit(4)]
        undo(course, grading, ActionContext("a TA", "The wrong files."))
        again = submit(3)
        assert course.gradebook.attempts("hw", "001") == [*earlier, again]
