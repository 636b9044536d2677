"""Matrices: their functions, how they are typed, and their verdicts."""

import numpy as np
import pytest
import sympy

from workings.autograder.marking.engine import mark
from workings.errors import DefinitionError
from workings.generators.draw import Drawer
from workings.solutions.rendering.markup import as_html, as_plain
from workings.solutions.worked_solution import solve

PRODUCT = """
givens: {A: {is: "[[1, 2], [3, 4]]"}, B: {is: "[[0.5, -1], [2, 1]]"}}
steps:
  x: {is: A @ B, ask: a, partial: %s}
mistakes:
  swapped: {x: B @ A, say: s}
  entrywise: {x: A * B, say: s}
"""
RIGHT = [[4.5, 1], [9.5, 1]]
SPELLINGS = {
    "correct": [
        RIGHT, np.array(RIGHT), np.array(RIGHT, dtype="float32"), sympy.Matrix(RIGHT), ((4.5, 1), (9.5, 1)),
        [np.array(row) for row in RIGHT], "[[4.5, 1], [9.5, 1]]", "[[4.5,1],[9.5,1]]", "4.5 1\n9.5 1",
        "4.5, 1; 9.5, 1", "[4.5 1; 9.5 1]", "[[4.5 1. ]\n [9.5 1. ]]", "4.5\t1\r\n9.5\t1\r\n", "4,5 1\n9,5 1",
        "4,5; 1\n9,5; 1", "(4.5, 1), (9.5, 1)", "[4.5, 1] [9.5, 1]", "{{9/2, 1}, {19/2, 1}}",
        "AB = [[4.5, 1], [9.5, 1]].", "np.array([[4.5, 1], [9.5, 1]])", "|4.5 1|\n|9.5 1|",
        r"$\begin{bmatrix} 4.5 & 1 \\ 9.5 & 1 \end{bmatrix}$", "[[4.5, 1],\n [9.5, 1],]",
        r"\left(\begin{array}{cc} \frac{9}{2} & 1 \\ 9.5 & 1 \end{array}\right)", "[4.5, 1; 9.5, 1];",
    ],
    "swapped": ["-2.5 -3; 5 8"],
    "entrywise": ["[[0.5, −2], [6, 4]]"],
    "transposed": ["4.5 9.5; 1 1"],
    "flipped_sign": ["-4.5 -1; -9.5 -1"],
    "incorrect": ["4.5 1; 9.5 2", "1 9.5; 1 4.5"],
    "unreadable": [
        "4.5, 1, 9.5, 1", "4.5 1; 9.5", "4.5 1 0; 9.5 1 0", 4.5, "[[4.5, 1], [9.5, x]]",
        [[4.5, 1], [9.5, True]],
        "[[4.5, 9.5], [1, 1]]^T", np.ones((2, 2, 2)), np.ones((40, 40)),
        [[1] * 999] * 999, "[" * 9000 + "1" + "]" * 9000,
        "1 1;" * 4000, "1 1\n" * 90_000, " " * 19_000 + "1",
    ],
    "blank": ["", "[[], []]", None],
}  # fmt: skip


@pytest.mark.parametrize("verdict", SPELLINGS)
def test_spellings(problem, verdict):
    for typed in SPELLINGS[verdict]:
        assert problem(PRODUCT % "false").verdict(typed) == verdict, str(typed)[:80]


@pytest.mark.parametrize(
    "typed", ["3, 7", "[[3], [7]]", "3\n7", "(3, 7)^T", "(3, 7)ᵀ", "⟨3, 7⟩", "<3, 7>", [3, 7]]
)
@pytest.mark.parametrize("vector", ["[1, 1]", "transpose([1, 1])"])
def test_a_vector_may_lie_either_way(problem, vector, typed):
    assert problem(f'steps: {{x: {{is: "[[1, 2], [3, 4]] @ {vector}", ask: a}}}}').verdict(typed) == "correct"


def test_partial_credit_is_for_those_who_ask(problem):
    results = [problem(PRODUCT % each).marked("4.5 1; 9.5 2") for each in ("false", "true")]
    assert [(each.verdict, each.score) for each in results] == [("incorrect", 0), ("partial", 0.75)]
    assert results[1].message == "3 of the 4 entries are right."
    listed = problem('steps: {x: {is: "[1/3, 2, 3]", ask: a, partial: true, points: 6}}')
    assert [listed.marked(each).score for each in ("0.3333, 2, 4", "0.33, 2, 3", "9, 9, 9")] == [4, 4, 0]


def test_one_slip_in_a_matrix_costs_one_mark(problem):
    written = problem("""
steps:
  M: {is: "[[1, 2], [3, 4]] @ [[2, 0], [1, 2]]", ask: a}
  x: {is: inverse(M), ask: a}
mistakes:
  swapped: {M: "[[2, 0], [1, 2]] @ [[1, 2], [3, 4]]", say: s}
""")
    slipped, swapped = [[4, 4], [10, 7]], [[2, 4], [7, 10]]
    assert written.verdict(np.linalg.inv(slipped).round(4), M=slipped) == "follow_through"
    assert written.verdict(np.linalg.inv(slipped).round(4)) == "incorrect"
    assert written.verdict(np.linalg.inv(swapped)) == "swapped"


def softmax(rows):
    return np.exp(rows) / np.exp(rows).sum(axis=1, keepdims=True)


@pytest.mark.parametrize(
    ("formula", "by_numpy"),
    [
        ("inverse(S)", lambda S, **_: np.linalg.inv(S)),
        ("det(S) + trace(S)", lambda S, **_: np.linalg.det(S) + np.trace(S)),
        ("solve(S, v)", lambda S, v, **_: np.linalg.solve(S, v)),
        ("v @ S @ transpose(W)", lambda S, v, W: v @ S @ W.T),
        ("W @ S - 2 * W + v", lambda S, v, W: W @ S - 2 * W + v),
        ("softmax(W / sqrt(2)) @ S", lambda S, W, **_: softmax(W / np.sqrt(2)) @ S),
        ("outer(v, W[2]) + 3 * identity(4) - diag(v)", lambda v, W, **_: np.outer(v, W[1]) + np.diag(3 - v)),
        ("cross(head(v, 3), head(column(S, 2), 3))", lambda S, v, **_: np.cross(v[:3], S[:3, 1])),
        ("eigenvalues(W @ transpose(W))", lambda W, **_: np.linalg.eigvalsh(W @ W.T)[::-1]),
        ("[rank(transpose(W) @ W), rank(S), W[2][3]]", lambda W, **_: [2, 4, W[1, 2]]),
        ("sum(flatten(W^2)) / row_sums(abs(W))", lambda W, **_: (W**2).sum() / abs(W).sum(1, keepdims=True)),
    ],
)
def test_functions_agree_with_numpy(problem, formula, by_numpy):
    written = problem(f"""
givens:
  S: {{from: -9, to: 9, shape: [4, 4]}}
  W: {{mean: 0, sd: 1, places: 1, shape: [2, 4]}}
  v: {{from: 1, to: 9, count: 4}}
steps: {{x: {{is: "{formula}", ask: a}}}}
""")
    expected = by_numpy(**{name: np.array(each) for name, each in written.key.variant.givens.items()})
    assert np.shape(written.part().answer) == np.shape(expected)
    assert np.allclose(written.part().answer, expected)
    assert written.verdict(np.round(expected, 4)) == written.verdict(written.part().shown_answer) == "correct"
    assert solve(written.key).steps[0].answer


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('is: "[[1, 2], [3]]"', "lists of one length"),
        ('is: "[[1, 2]] @ [[1, 2]]"', "1 × 2 and 1 × 2 cannot be multiplied"),
        ('is: "[[1, 2], [3, 4]] + [1, 2, 3]"', "cannot be combined"),
        ('is: "[[1, 2], [3, 4]]^2"', "Write A @ A"),
        ('is: "inverse([[1, 2], [2, 4]])"', "divides by zero"),
        ('is: "mean([[1, 2], [3, 4]])"', "a list of numbers is needed"),
        ("is: det(identity(7))", "at most 6 rows"),
        ("is: identity(40)", "1000 entries"),
        ("is: 3, kind: matrix", "cannot be asked as matrix"),
        ("is: 3, kind: matrx", "Did you mean `matrix`"),
    ],
)
def test_an_author_is_told_what_is_wrong(problem, step, message):
    with pytest.raises(DefinitionError, match=message):
        problem(f"steps: {{x: {{{step}, ask: a}}}}")


def test_a_matrix_is_typeset_and_worked_entry_by_entry(problem):
    written = problem(PRODUCT.replace("ask: a", 'ask: "Take $B = {{ B }}$."') % "false")
    assert as_plain(written.part().ask) == "Take B = [0.5, -1; 2, 1]."
    assert as_html(written.part().ask).count("<mtd>") == 4
    [step] = solve(written.key).steps
    assert as_plain(step.lines[2]) == "Row 2, column 1: 3 × 0.5 + 4 × 2 = 9.5"
    assert as_plain(step.answer) == "[4.5, 1; 9.5, 1]"


def test_a_list_of_uneven_lists_is_no_matrix(problem):
    written = problem("""
givens: {rows: {one_of: [[[tea, 2], [jam, 4, 5]]]}}
steps: {x: {is: "2 * rows[2][3]", ask: "${{ rows }}$"}}
""")
    assert written.part().ask == "$(tea, 2), (jam, 4, 5)$"
    assert as_plain(solve(written.key).steps[0].lines[0]) == "2 × 5 = 10"


@pytest.mark.parametrize("way", [np.round, np.trunc])
def test_attention_worked_by_hand_keeps_every_mark(problem, way):
    key = problem("""
givens:
  Q: {from: -2, to: 2, step: 0.5, shape: [2, 3]}
  K: {from: -2, to: 2, shape: [3, 3]}
  V: {from: -9, to: 9, shape: [3, 2]}
steps:
  scores: {is: Q @ transpose(K) / sqrt(3), ask: a}
  weights: {is: softmax(scores), ask: a}
  x: {is: weights @ V, ask: a}
""").key

    def written(numbers):
        return way(numbers * 1e4) / 1e4

    for seed in range(10):
        drawn = Drawer.for_seed(seed).key(key.problem)
        Q, K, V = (np.array(drawn.variant.givens[name]) for name in "QKV")
        scores = written(Q @ K.T / written(np.sqrt(3)))
        powers = written(np.exp(scores))
        weights = written(powers / powers.sum(axis=1, keepdims=True))
        answers = {"scores": scores, "weights": weights, "x": written(weights @ V)}
        assert {each.verdict for each in mark(drawn, answers).parts.values()} == {"correct"}, seed
        assert mark(drawn, {"x": answers["x"] + 0.01}).score == 0


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        *(
            (each, "correct")
            for each in ("3i - k", "F = 3i + 0j - 1k N", "(3î − k̂) N", "-k+3*i", "0.003i - 0.001k kN")
        ),
        *((each, "correct") for each in ("∇f(1, 2) = (3, 0, -1)", "∂L/∂w = [3, 0, -1]")),
        ("3i - j", "incorrect"),
        ("3i + i - k", "unreadable"),
    ],
)
def test_a_vector_by_its_components_or_with_its_name(problem, typed, verdict):
    key = problem('steps: {x: {is: "[3, 0, -1]", unit: N, ask: Find it.}}')
    assert key.verdict(typed) == verdict
