"""An instructor writes a problem in the browser."""

import re

import pytest
from classroom import RECTANGLE, Classroom, run

from workings.jobs import problem_preview

SHAPES = "/staff/write/shapes/shapes-01.yaml"
SLOW = RECTANGLE.replace(
    "givens:", "require: sum(exp(x / 999)) < 0\ngivens:\n  x: {count: 1000, from: 1, to: 999}"
)


@pytest.fixture(scope="module")
def school(serving, tmp_path_factory):
    with serving(Classroom(tmp_path_factory.mktemp("authoring"))) as served:
        yield served


@pytest.fixture
def author(school):
    yield school.instructor
    school.room.problem.write_text(RECTANGLE, encoding="utf-8")


def version(author, path=SHAPES):
    return author.fields(author.get(path), "version")[0]


def test_a_draft_is_tried_without_being_saved(school, author):
    text = RECTANGLE.replace("area / 2", "area / 7")
    words = author.words(author.do(SHAPES, text=text, seed=5))
    width, height = map(int, re.search(r"rectangle is (\d+) by (\d+)", words).groups())
    tried = author.do(SHAPES, text=text, seed=5, q1_area=width + height, q1_half=(width + height) / 7)
    for expected in ("You added the sides.", "Follows from", f"{width * height / 7:.4f}", "No fault found"):
        assert expected in author.words(tried)
    assert f"is {width} by {height}" not in author.words(author.do(SHAPES, text=text, seed=5, again="yes"))
    assert school.room.problem.read_text() == RECTANGLE


def test_findings_are_shown_at_their_line(author):
    words = author.words(author.do(SHAPES, text=RECTANGLE.replace("{{ height }}", "tall")))
    assert "Unfair at line 4 : height is never shown" in words


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("width * height,", "widht * height,", "Error at line 7 : widht is not known here"),
        ("  height:", "\theight:", "Error at line 4 : this is not valid YAML"),
        ("rectangle is", "![A plan](plan.png) is", "there is no file plan.png in problems"),
        ("rectangle is", "![A plan](../../secret.txt) is", "is outside the set"),
        ("title: A rectangle", "</textarea><script>alert(1)</script>", "line 2"),
    ],
)
def test_a_broken_draft_is_kept_and_stops_no_other_page(school, author, old, new, said):
    text = RECTANGLE.replace(old, new)
    saved = author.do(SHAPES, text=text.replace("\n", "\r\n"), version=version(author), save="yes")
    assert school.room.problem.read_bytes() == text.encode()
    assert said in author.words(saved)
    for page in (saved, *map(author.get, ("/staff", "/staff/new", "/staff/write", "/staff/a/hw"))):
        assert page.status_code == 200
        assert str(school.room.folder) not in page.text
        assert "<script>alert" not in page.text
    assert school.web.get(f"{school.link('001')}/answer").status_code == 200


def test_a_stale_save_loses_neither_text(school, author):
    opened, first, second = version(author), RECTANGLE + "# First\n", RECTANGLE + "# Second\n"
    for _ in range(2):
        assert author.do(SHAPES, text=first, version=opened, save="yes").status_code == 200
    refused = author.do(SHAPES, text=second, version=opened, save="yes")
    assert (refused.status_code, school.room.problem.read_text()) == (409, first)
    assert ("# First" in refused.text, "# Second" in refused.text) == (True, True)
    author.do(SHAPES, text=second, version=opened, overwrite=author.fields(refused, "overwrite")[0])
    assert school.room.problem.read_text() == second


def test_saving_changes_no_mark(school, author):
    school.upload("002").raise_for_status()
    before = author.table("csv")
    author.do(SHAPES, text=RECTANGLE.replace("area / 2", "area / 3"), version=version(author), save="yes")
    assert "area / 3" in school.room.problem.read_text()
    assert author.table("csv") == before
    assert float(before["002"]["score"]) == 2
    assert "Used in hw" in author.read(SHAPES)
    assert "part of hw" in author.words(author.do(f"{SHAPES}/remove", sure="on"))


def test_each_click_makes_or_removes_one_problem_however_often_it_arrives(school, author):
    folder = school.room.course / "problems" / "motion"
    for fields in [{}, {}, {"problem": "motion-02"}, {"problem": "motion-02"}]:
        assert "A cyclist rides" in author.words(author.do("/staff/write", set="motion", **fields))
    assert sorted(each.name for each in folder.iterdir()) == ["motion-01.yaml", "motion-02.yaml", "set.yaml"]
    assert "A cyclist rides" in author.read("/staff/write/motion/set.yaml")
    for _ in range(2):
        assert "was removed" in author.words(
            author.do("/staff/write/motion/motion-02.yaml/remove", sure="on")
        )
    assert [each.name[:15] for each in folder.glob("*02*")] == [".motion-02.yaml"]


def test_no_name_leads_out_of_the_courses_own_problems(school, author):
    def files():
        return {each: each.read_bytes() for each in school.room.folder.rglob("*.yaml")}

    before = files()
    for path in (
        "%2e%2e/course.yaml",
        "shapes/..%2f..%2fcourse.yaml",
        "shapes/new.yaml",
        "temperature/set.yaml",
    ):
        assert author.get(f"/staff/write/{path}").status_code == 404
        assert author.do(f"/staff/write/{path}", text="x", save="yes").status_code == 404
    for fields in (
        {"set": "../x"}, {"set": ""}, {"set": "Shapes"}, {"set": "shapes", "problem": "../../course"},
        {"set": "shapes", "problem": "set"}, {"set": "shapes", "problem": "Shapes-01"},
    ):  # fmt: skip
        assert author.do("/staff/write", **fields).status_code == 400, fields
    assert files() == before


def test_a_slow_draft_is_stopped_and_the_next_is_not(author, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(problem_preview, "SECONDS", 0.3)
        assert "Checking was stopped" in author.words(author.do(SHAPES, text=SLOW))
    assert "No fault found" in author.read(SHAPES)


def test_a_saved_problem_is_previewed_apart_from_the_server(school, author, monkeypatch):
    assert "Every row holds" in author.read("/staff/problems/shapes-01")
    school.room.problem.write_text(SLOW, encoding="utf-8")
    monkeypatch.setattr(problem_preview, "SECONDS", 0.3)
    assert "Checking was stopped" in author.words(author.get("/staff/problems/shapes-01"))


def test_a_slow_draft_is_not_offered_for_practice(school, author, monkeypatch):
    run("rules", school.room.course, "--own-practice", "all")
    (draft := school.room.problem.with_name("shapes-09.yaml")).write_text(SLOW, encoding="utf-8")
    monkeypatch.setattr(problem_preview, "SECONDS", 0.3)
    page = school.web.get(f"{school.room.course_links()['001']}/practice/shapes-09")
    draft.unlink()
    assert "not ready for practice" in page.text
