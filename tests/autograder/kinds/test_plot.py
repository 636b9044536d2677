"""Plots from a notebook's cells to their marks."""

import io
import json
import re
from base64 import b64decode, b64encode

import pytest
from classroom import run
from PIL import Image
from plots import CLEAN, PlotClassroom

from workings.autograder.notebooks.answers import find_answers
from workings.autograder.notebooks.document import read_document
from workings.autograder.notebooks.saved_pictures import with_pictures
from workings.autograder.notebooks.slots import Slot
from workings.autograder.pictures import is_picture

POINTS = "plt.scatter(q1_clean.hour, q1_clean.minutes)"
LABELS = 'plt.xlabel("Hour")\nplt.ylabel("Minutes")'
RIGHT, BARS = f"{POINTS}\n{LABELS}", "plt.hist(q1_clean.minutes, bins=7)"
# For each student: their work, and the verdict, score and some of the message at `chart`.
CLASS = [
    ({"chart": RIGHT, "spread": BARS}, "correct", 1, ""),
    (
        {"chart": f'{RIGHT}\nplt.savefig("a.png")\nplt.close()', "spread": f"{BARS}\nplt.show()"},
        "correct",
        1,
        "",
    ),
    ({"source": f"{CLEAN}\nq1_chart = {POINTS}\n{LABELS}\n{BARS}\nq1_spread = ..."}, "correct", 1, ""),
    (
        {
            "source": f"{CLEAN}\nf, a = plt.subplots(1, 2)\n"
            "q1_chart = q1_clean.plot.scatter('hour', 'minutes', ax=a[0])\n"
            "q1_spread = a[1].hist(q1_clean.minutes)"
        },
        "correct",
        1,
        "",
    ),
    ({"chart": RIGHT, "clean": "q1_clean = trips.dropna()", "spread": BARS}, "follow_through", 1, "your own"),
    ({"chart": POINTS}, "partial", 0.5, "The x axis has no label"),
    ({"chart": 'q1_clean.plot.scatter("id", "minutes")'}, "mistake", 0, "against the id"),
    ({"chart": "import absent_library as al\nal.draw(q1_clean)"}, "needs_review", None, "not installed"),
    ({"chart": 'q1_clean.plot.scatter("Hour", "minutes")', "spread": BARS}, "unreadable", 0, "KeyError"),
    ({"spread": BARS}, "blank", 0, ""),
]


def png(colour, size=(60, 40), form="PNG"):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), form)
    return b64encode(file.getvalue()).decode()


def opened(picture):
    return Image.open(io.BytesIO(b64decode(picture))).convert("RGB")


def pictures_on(page):
    return re.findall(r'<img src="data:image/png;base64,([^"]*)" alt="([^"]*)"', page)


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = PlotClassroom(tmp_path_factory.mktemp("plots"), len(CLASS))
    for number, (work, *_) in enumerate(CLASS, start=1):
        notebook = room.notebook(f"{number:03}", **work)
        # A figure from an earlier cell is no part of any answer.
        setup = next(each for each in notebook["cells"] if each["id"] == "q1-setup")
        setup["source"].append("\nplt.plot([1, 2], [3, 5])")
        room.hand_in(f"{number:03}.ipynb", json.dumps(notebook))
    room.grade()
    return room


@pytest.mark.parametrize("number", range(len(CLASS)))
def test_each_part_gets_its_own_figure(room, number):
    work, verdict, score, says = CLASS[number]
    chart, spread = (room.part(f"{number + 1:03}", each) for each in ("chart", "spread"))
    assert (chart["verdict"], chart["score"]) == (verdict, score)
    assert says in chart["message"]
    assert spread["verdict"] == ("needs_review" if "hist" in str(work) else "blank")
    if "hist" in str(work) and "subplots" not in str(work):
        assert spread["read_as"].startswith("a histogram, figure")


def test_feedback_has_the_students_figure_and_not_the_models(room):
    page = room.feedback("001")
    assert [caption for _, caption in pictures_on(page)] == ["Your figure"] * 2
    assert "the model's kind" not in page.replace("&#39;", "'")
    for picture, _ in pictures_on(page):
        assert len(picture) < 30_000
        # matplotlib's first colour is #1f77b4.
        assert any(blue > 160 > 60 > red for _, (red, _, blue) in opened(picture).getcolors())


def test_staff_are_told_what_the_checks_found_outside_the_web_app_too(room):
    assert "checks    It is right for the student's own" in room.do("explain", "-s", "005").out
    room.do("marks export", "--out", sheet := room.folder / "marks.csv")
    assert "has a figure, which the web app shows. It has the model's kind" in sheet.read_text("utf-8")


def test_a_model_must_have_what_its_question_asks_for(room):
    room.edit("and label the axes", "and give it a title")
    assert "It has no title" in str(vars(run("verify", room.problem, "--seeds", 1, fails=True)))


def test_only_a_whole_and_small_png_is_a_picture():
    def saved(size, **options):
        Image.new("RGB", size).quantize(2).save(file := io.BytesIO(), "PNG", **options)
        return file.getvalue()

    good = saved((9, 9))
    assert is_picture(b64encode(good).decode())
    for bad in (good[:-5], good + b"<script>", good[:40] + b"?" + good[41:], saved((901, 1)), b"<svg/>", b""):
        assert not is_picture(b64encode(bad).decode())
    assert not is_picture('" onerror="')


def test_images_at_and_just_below_prose_are_kept_and_no_others():
    def shown(*images):
        return {"source": "", "outputs": [{"data": {"image/png": each}} for each in images]}

    def text(source, **more):
        return {"cell_type": "markdown", "source": source, **more}

    cells = [
        shown(png("black")),
        shown(png("red", (3000, 2000)), "damaged") | {"id": "q1-answers", "source": 'q1_why = "See below"'},
        text("![](attachment:a)", attachments={"a": {"image/jpeg": png("white", form="JPEG")}}),
        text(f"![](data:image/png;base64,{png('blue')})"),
        text("## Problem 2. Next"),
        shown(png("green")),
        shown(*(png((each, 0, 0)) for each in range(9))) | {"id": "q2-answers", "source": 'q2_why = "Many"'},
    ]
    document = read_document("work.ipynb", json.dumps({"cells": cells}).encode())
    found = find_answers(document, [Slot("q1_why", 1, "text"), Slot("q2_why", 2, "text")])
    answers = with_pictures(found.written, found.images)
    images = list(map(opened, answers["q1_why"].pictures))
    assert [each.getpixel((0, 0)) for each in images] == [(255, 0, 0), (255, 255, 255), (0, 0, 255)]
    assert (images[0].size, answers["q1_why"].value) == ((900, 600), "See below")
    assert len(answers["q2_why"].pictures) == 4
