"""Nobody loses marks for a problem that they were never shown."""

import json

import pytest
from classroom import PLAIN, Classroom, filled, run, sides_in

BLOCK = """\
  field:
    title: The field
    text: A simulated field.
    givens:
      side: {from: 3, to: 90}
"""
SHARED = f"shared:\n{BLOCK}"
USES = """\
title: A square
uses: field
statement: It is {{ field.side }} wide.
steps:
  area: {is: field.side * field.side, ask: Find its area.}
"""


@pytest.fixture(scope="module")
def original_room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("original"), size=6, problem=PLAIN)
    for number in (2, 3, 4):
        room.add_problem(number)
    return room


def work(room, student, wrong=()):
    """Right, but for the halves of the problems in `wrong`."""
    text = room.handout(student).read_text()
    numbers = [number for number in range(1, 5) if f"q{number}_area = " in text]
    answers = {}
    for number, (width, height) in zip(numbers, sides_in(text), strict=True):
        answers |= {
            f"q{number}_area": width * height,
            f"q{number}_half": 1 if number in wrong else width * height / 2,
        }
    return json.dumps(filled(room.handout(student), answers))


def percents(room):
    return {id_: each["percent"] for id_, each in room.totals().items() if each["percent"] is not None}


@pytest.mark.parametrize("is_in_already", [True, False])
@pytest.mark.parametrize(("wrong", "percent"), [((), 100), ((1, 2, 3), 50)])
def test_a_problem_that_replaces_one_of_a_pool_costs_nothing(room, is_in_already, wrong, percent):
    room.do("generate", "--set", "shapes", "--pool", "1 of 1-3", "--start-over")
    students = [f"00{number}" for number in range(1, 7)]
    removed = next(number for number in (1, 2, 3) if f"q{number}_area = " in room.handout("001").read_text())
    for each in students:
        room.hand_in(f"{each}.ipynb", work(room, each, wrong))
    if is_in_already:
        room.grade()
    left = ",".join(str(each) for each in (1, 2, 3) if each != removed)
    assert "gain a problem that was not on them" in room.do("assignment change", "--pool", f"1 of {left}").err
    assert "added to the sheet later" in " ".join(room.grade()["001"]["flags"])
    assert percents(room) == dict.fromkeys(students, percent)
    room.do("regrade", "--apply")
    assert percents(room) == dict.fromkeys(students, percent)
    assert "keeps its percentage" in room.feedback("001") and "Attempt" in room.do("explain", "-s", "001").out


def test_an_added_problem_counts_only_for_work_that_has_it(room):
    room.hand_in("001.ipynb", work(room, "001", wrong=[1]))
    room.do("assignment change", "-p", "1-2")
    room.hand_in("002.ipynb", room.work("002"))
    room.hand_in("003.ipynb", work(room, "003"))
    room.hand_in("004.ipynb", room.handout("004").read_text())
    room.grade()
    assert percents(room) == {"001": 50, "002": 50, "003": 100, "004": 0}


def test_deleting_a_problem_from_the_notebook_does_not_drop_it(room):
    room.do("generate", "--set", "shapes", "-p", "1-2", "--start-over")
    notebook = json.loads(work(room, "001"))
    notebook["cells"] = [each for each in notebook["cells"] if not each["id"].startswith("q2")]
    room.hand_in("001.ipynb", json.dumps(notebook))
    assert room.grade()["001"]["score"] == 2


def test_undoing_a_removal_costs_nothing_to_work_that_was_done_meanwhile(room):
    room.do("generate", "--set", "shapes", "-p", "1-2", "--start-over")
    room.do("assignment change", "-p", 1)
    removal = room.last_action()
    room.hand_in("001.ipynb", work(room, "001"))
    room.grade()
    run("undo", room.course, removal)
    assert (room.grades()["001"]["score"], room.grades()["001"]["max_score"]) == (4, 4)


def test_a_problem_with_a_new_shared_block_can_be_added(room):
    room.problem.with_name("set.yaml").write_text(SHARED)
    room.add_problem(5, USES)
    room.do("assignment change", "-p", "1,5")
    room.hand_in("001.ipynb", room.work("001"))
    room.grade()
    assert "A simulated field." in room.feedback("001")

    room.problem.with_name("set.yaml").write_text(SHARED + BLOCK.replace("field:", "yard:"))
    room.add_problem(6, USES.replace("field", "yard"))
    room.do("assignment change", "-p", "1,5,6")
    edited = SHARED.replace("90", "80") + BLOCK.replace("field:", "lawn:")
    room.problem.with_name("set.yaml").write_text(edited)
    room.add_problem(7, USES.replace("field", "lawn"))
    assert "Regrade first" in room.do("assignment change", "-p", "1,5,7", fails=True).err
