"""Ten students paste one invented chain. One more hands nothing in."""

import json
import random

import pytest
from classroom import Classroom, filled
from oracle.sheets import invented_chain

COPIERS = [f"{number:03}" for number in range(1, 11)]


@pytest.fixture(scope="module")
def original_room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("original"), size=11, options=("-p", "4-6"))
    chain = invented_chain(random.Random(1))
    pasted = {f"q{number}_{part}": json.dumps(each) for number in (4, 5, 6) for part, each in chain.items()}
    for student in COPIERS:
        room.hand_in(f"{student}.ipynb", json.dumps(filled(room.handout(student), pasted)))
    room.grade()
    return room


def held(student):
    parts = [part for problem in student["problems"].values() for part in problem["parts"].values()]
    return [part for part in parts if part.get("automatic", {}).get("verdict") == "follow_through"]


def test_their_marks_wait_until_one_action_grants_or_refuses_them(room):
    before = room.grades()
    for student in COPIERS:
        assert len(held(before[student])) >= 3
        assert {each["score"] for each in held(before[student])} == {None}
        assert sum("shares the same wrong answers" in flag for flag in before[student]["flags"]) == 1
        assert not any(flag in room.feedback(student) for flag in before[student]["flags"])
    assert before["011"]["flags"] == []
    room.do("marks follow-through", "-s", "001", "--grant", "--why", "Misread the sheet.")
    room.do("marks follow-through", "-s", "002", "-s", "003", "--refuse", "--why", "Copied.")
    after = room.grades()
    for student, share in (("001", 1), ("002", 0), ("003", 0)):
        points = sum(each["max_score"] for each in held(before[student]))
        assert after[student]["score"] == before[student]["score"] + share * points
        assert after[student]["pending"] == before[student]["pending"] - points
    assert "not those on your sheet" in room.feedback("002")
    assert "are held" in room.do("marks follow-through", "-s", "011", "--grant", "--why", "x", fails=True).err
