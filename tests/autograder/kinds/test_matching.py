"""Matching numbered items to lettered options."""

import pytest

from workings.errors import DefinitionError

SLOPES = """
steps:
  x:
    ask: a
    match: {sine: cos, cosine: minus_sin, tangent: sec}
    to: {cos: cos x, minus_sin: minus sin x, sec: sec squared x, sin: sin x}
    partial: %s
mistakes:
  lost_minus: {x: [cos, sin, sec], say: The cosine falls at first.}
"""
# P, Q and R stand for the right letters, and S for that of the plain sine.
SPELLINGS = {
    "correct": [
        "1P, 2Q, 3R", "P, Q, R", "PQR", "3R 1P 2Q", "1-P; 2-Q; 3-R.", "1 → P\n2 → Q\n3 → R", "1) P 2) Q 3) R",
        "{1: 'P', 2: 'Q', 3: 'R'}", "P1, Q2 and R3", '["P", "Q", "R"]', "1 to P, 2 to Q, 3 to R", "1P2Q3R",
    ],
    "lost_minus": ["P, S, R"],
    "incorrect": ["Q, P, R", "1P, 2Q", "P, P, P"],
    "unreadable": ["P, Q", "1P, 1Q, 2Q, 3R", "1P, 2Q, 4R", "P, Q, z", "1, 2, 3", "no idea", "1P" * 9999],
}  # fmt: skip


def lettered(written, text):
    letters = {shown: letter for letter, shown in written.part().options.items()}
    stand_ins = zip("PQRS", ["cos x", "minus sin x", "sec squared x", "sin x"], strict=True)
    return text.translate({ord(capital): letters[shown] for capital, shown in stand_ins})


@pytest.mark.parametrize("verdict", SPELLINGS)
def test_spellings(problem, verdict):
    written = problem(SLOPES % "false")
    for typed in SPELLINGS[verdict]:
        result = written.marked(lettered(written, typed))
        assert (result.mistake or result.verdict, result.score) == (verdict, verdict == "correct"), typed


@pytest.mark.parametrize(
    ("typed", "verdict", "thirds"),
    [("PQR", "correct", 3), ("PSR", "lost_minus", 2), ("1P", "partial", 1), ("QRP", "incorrect", 0)],
)
def test_partial_credit(problem, typed, verdict, thirds):
    written = problem(SLOPES % "true")
    result = written.marked(lettered(written, typed))
    assert (result.mistake or result.verdict, result.score) == (verdict, pytest.approx(thirds / 3))


def test_a_pair_follows_from_an_earlier_number(problem):
    written = problem("""
steps:
  gap: {is: 0.3, ask: a}
  x: {ask: a, match: {this: over if gap > 0.1 else fine, that: fine}, to: {over: Over, fine: Fine}}
""")
    [fine] = [letter for letter, text in written.part().options.items() if text == "Fine"]
    assert written.verdict([fine, fine], gap=0.03) == "follow_through"
    assert written.verdict([fine, fine], gap=0.3) == "incorrect"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("sine: cos,", "sine: coz,", "Did you mean `cos`"),
        ("[cos, sin, sec]", "[cos, sin]", "each of its 3 items"),
    ],
)
def test_an_author_hears_of_a_wrong_id(problem, old, new, message):
    with pytest.raises(DefinitionError, match=message):
        problem(SLOPES.replace(old, new) % "true")
