"""Finding answers in notebooks whose cells were moved, copied or changed."""

import pytest

from workings.autograder.notebooks.answers import find_answers
from workings.autograder.notebooks.document import Cell, Document
from workings.autograder.notebooks.slots import Slot

SLOTS = [Slot("q1_a", 1, "number"), Slot("q1_b", 1, "number"), Slot("q2_a", 2, "number")]
ALL = {"q1_a": "1", "q1_b": "2", "q2_a": "3"}


def cell(source, answers_to=None):
    return Cell(source, True, answers_to)


def markdown(source, answers_to=None):
    return Cell(source, False, answers_to)


FIRST, SECOND, TEXT = cell("q1_a = 1\nq1_b = 2", 1), cell("q2_a = 3", 2), markdown("Problem")

CASES = {
    "clean": ([TEXT, FIRST, TEXT, SECOND], ALL, []),
    "deleted": ([SECOND], {"q2_a": "3"}, ["problem 1 is missing"]),
    "line deleted": ([cell("q1_a = 1", 1), SECOND], {"q1_a": "1", "q2_a": "3"}, ["q1_b is missing"]),
    "retyped": ([FIRST, cell("q2_a = 3")], ALL, ["problem 2 is missing", "q2_a was taken from cell 2"]),
    "split": ([cell("q1_a = 1", 1), cell("q1_b = 2"), SECOND], ALL, ["q1_b was taken from cell 2"]),
    "split with its metadata": ([cell("q1_a = 1", 1), cell("q1_b = 2", 1), SECOND], ALL, []),
    "split, then reused": (
        [cell("q1_a = 1", 1), cell("q1_b = 2"), SECOND, cell("q1_b = 9")],
        ALL,
        ["q1_b was taken from cell 2", "q1_b is set again in cell 4"],
    ),
    "merged": (
        [cell("# Answers to problem 1\nq1_a = 1\nq1_b = 2\n# Answers to problem 2\nq2_a = 3", 1)],
        ALL,
        [],
    ),
    "moved": ([SECOND, FIRST], ALL, ["moved"]),
    "markdown": ([markdown(FIRST.source, 1), SECOND], ALL, ["problem 1 was turned into Markdown"]),
    "duplicated": ([FIRST, FIRST, SECOND], ALL, []),
    "duplicated blank": ([FIRST, cell("q1_a = ...\nq1_b = ...", 1), SECOND], ALL, []),
    "duplicated and changed": ([cell("q1_a = 9\nq1_b = 2", 1), FIRST, SECOND], ALL, ["q1_a differs"]),
    "reused later": ([FIRST, SECOND, cell("q1_a = 9")], ALL, ["q1_a is set again in cell 3"]),
    "changed later": ([FIRST, SECOND, cell("q1_a *= 100")], ALL, ["q1_a is set again in cell 3"]),
    "tried above": ([cell("q1_a = 9"), FIRST, SECOND], ALL, []),
    "answered beside": (
        [FIRST, cell("q2_a = ...", 2), cell("q2_a = 3")],
        ALL,
        ["q2_a was taken from cell 3"],
    ),
    "example in the text": (
        [markdown("q2_a = 9"), FIRST, cell("q2_a = ...", 2)],
        {"q1_a": "1", "q1_b": "2"},
        [],
    ),
    "cell magic": ([cell("%%time\n" + FIRST.source, 1), SECOND, cell("%%bash\nq2_a=9")], ALL, []),
}


@pytest.mark.parametrize("case", CASES)
def test_cells_out_of_place(case):
    cells, written, causes = CASES[case]
    found = find_answers(Document(cells, [], {}), SLOTS)
    assert (found.written, found.code) == (written, {})
    assert len(found.flags) == len(causes), found.flags
    for cause, flag in zip(causes, found.flags, strict=True):
        assert cause in flag


def test_a_name_bound_below_an_answer_does_not_change_how_it_is_read():
    cells = [cell("q1_a = e^2", 1), cell("e = 3")]
    assert find_answers(Document(cells, [], {}), SLOTS).written == {"q1_a": "e^2"}
