import shutil
import sys
from pathlib import Path
from unittest import mock

import pytest
import stand_in

from workings.course.prose.embedding import TESTED_MODEL, SentenceModel
from workings.course.prose.negation import are_opposed
from workings.course.prose.similarity import numbers_quoted
from workings.course.prose.suggestions import Sample, Suggester
from workings.errors import WorkingsError

ORDER = "Dividing stretches the gaps between scores, and their order is kept"
BOTH, NEITHER = (1.0, 1.0), (0.0, 0.0)


def sample(text, model=""):
    return Sample(text, numbers_quoted(text, model))


def suggested(text, marked, embed=stand_in.embed):
    found = Suggester(embed).suggest(sample(text), [(sample(each), mark) for each, mark in marked], "Why?")
    return found and (found.mark, found.relied_on)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("The order changes.", "The order does not change.", True),
        ("The order changes.", "The order doesn’t really change.", True),
        ("The order is the same.", "The order is reversed.", True),
        ("A lower T makes gaps wider.", "A lower T makes gaps narrower.", True),
        ("It is defined.", "It is undefined.", True),
        ("So T < 1.", "So T > 1.", True),
        ("The gap grows and the gap stays.", "The gap grows and no gap stays.", True),
        ("The order does not change.", "The order stays the same.", False),
        ("The order does not change.", "The order is unchanged.", False),
        ("The gaps widen.", "The gaps get larger.", False),
        ("It cannot be wrong.", "It can't be wrong!", False),
    ],
)
def test_which_answers_are_opposed(one, other, expected):
    assert are_opposed(one, other) == are_opposed(other, one) == expected


@pytest.mark.parametrize(
    ("text", "model", "conflicts"),
    [
        ("Gaps get 4 times as wide.", "They become 4 times as wide.", False),
        ("Gaps get 1,250.3 times as wide.", "They become 1250.26 times as wide.", False),
        ("Gaps get twice as wide.", "They become 2 times as wide.", False),
        ("Gaps get 2 times as wide.", "They become 4 times as wide.", True),
        ("Gaps get twice as wide.", "They become 4 times as wide.", True),
        ("Gaps get −2 times as wide.", "They become 2 times as wide.", True),
        ("Gaps get many times as wide.", "They become 2 times as wide.", True),
    ],
)
def test_a_number_is_held_to_the_students_own_model_answer(text, model, conflicts):
    marked = sample("Gaps get 2 times as wide.", "They become 2 times as wide.")
    assert sample(text, model).conflicts_with(marked) == conflicts


def test_a_mark_is_suggested_only_where_like_answers_agree():
    marked = [("Because the formula says so", NEITHER), (ORDER, BOTH)]
    assert suggested(f"{ORDER} as well", marked) == (BOTH, [1])
    assert suggested("Just because the formula says so", marked) == (NEITHER, [0])
    assert not suggested(f"{ORDER} as well", [*marked, (f"{ORDER} too", (1.0, 0.0))])
    assert not suggested(ORDER.replace("is kept", "is not kept"), marked)
    assert not suggested(f"{ORDER} " * 20, marked)
    assert not suggested(ORDER, [])


def test_a_crowd_of_unlike_answers_suggests_nothing():
    assert not suggested("Their bananas ripen", [(ORDER + " so" * each, BOTH) for each in range(100)])


def test_the_most_representative_answer_is_the_one_least_like_those_marked():
    waiting, suggester = ["rows hold squares", "rows hold squares", "formula"], Suggester(stand_in.embed)
    assert suggester.worth(waiting, [1, 1, 1], []) == pytest.approx([2, 2, 1], abs=0.01)
    assert suggester.worth(waiting, [1, 1, 5], ["rows hold squares"]) == pytest.approx([0, 0, 5], abs=0.01)


def test_a_missing_extra_or_a_wrong_folder_is_explained(tmp_path):
    with mock.patch.dict(sys.modules, onnxruntime=None), pytest.raises(WorkingsError, match="`suggestions`"):
        SentenceModel(str(tmp_path))
    pytest.importorskip("onnxruntime")
    with pytest.raises(WorkingsError, match=r"has no tokenizer\.json"):
        SentenceModel(str(tmp_path))
    with pytest.raises(WorkingsError, match="is not a folder"):
        SentenceModel(str(tmp_path / "missing"))
    (tmp_path / "onnx").mkdir()
    for name in ("tokenizer.json", "onnx/model.onnx"):
        (tmp_path / name).write_text("half a download")
    with pytest.raises(WorkingsError, match="cannot be run"):
        SentenceModel(str(tmp_path))


def test_the_real_model_from_the_hub_and_from_a_folder(tmp_path):
    hub = pytest.importorskip("huggingface_hub")
    try:
        model = SentenceModel(TESTED_MODEL)
    except WorkingsError as error:
        if "hub gave no" not in str(error):
            raise
        pytest.skip("The model hub cannot be reached.")
    # The first entries of this model's published vectors for these two sentences.
    vectors = model(["This is an example sentence", "Each sentence is converted"])
    assert vectors[:, 0] == pytest.approx([0.0676569, 0.0864386], abs=1e-4)
    marked = [("The order of the scores changes.", BOTH), ("I do not know.", NEITHER)]
    assert suggested("It changes the scores' order.", marked, model) == (BOTH, [0])
    assert not suggested("The order of the scores does not change.", marked, model)

    shutil.copytree(
        Path(hub.try_to_load_from_cache(TESTED_MODEL, "tokenizer.json")).parent, tmp_path / "copy"
    )
    with mock.patch.dict(sys.modules, huggingface_hub=None):
        assert SentenceModel(str(tmp_path / "copy"))(["This is an example sentence"])[0] == pytest.approx(
            vectors[0]
        )
