"""A function typed in the answer page, and in practice."""

import pytest
from classroom import RECTANGLE, Classroom, run
from isolation import require_isolation

STEP = '  code: {ask: Write it., function: "f(width, height)", returns: area}\n'
ADDS, MULTIPLIES = (f"def f(w, h):\r\n    return w {sign} h" for sign in "+*")


@pytest.fixture(scope="module")
def served(serving, tmp_path_factory):
    require_isolation()
    problem = RECTANGLE.replace("  explain:", STEP + "  explain:")
    with serving(Classroom(tmp_path_factory.mktemp("room"), size=1, problem=problem)) as server:
        yield server


def test_the_answer_page_runs_it_on_submitting(served):
    web, link = served.web, served.link("001")
    [sheet] = web.fields(web.get(f"{link}/answer"), "sheet")

    def save(source):
        data = {"sheet": sheet, "q1_code": source}
        return web.post(f"{link}/answer", data=data, headers={"Accept": "application/json"}).json()["q1_code"]

    assert "Line 1 is not valid Python" in save("def f(w, h)")["fault"]
    for source, said in (
        (ADDS, r"You added the sides\. For example, f\(\d+, \d+\)"),
        (MULTIPLIES, "1 of 5 points"),
    ):
        assert not save(source)["fault"]
        [version] = web.fields(web.get(f"{link}/submit"), "version")
        web.until(web.post(f"{link}/submit", data={"version": version}).url.path, said)


def test_practice_runs_it_on_checking(served):
    run("rules", served.room.course, "--own-practice", "assigned")
    served.room.do("settings", "--feedback", "solutions")
    page = served.web.words(
        served.web.post(f"{served.link('001')}/practice/shapes-01?seed=1", data={"q1_code": ADDS})
    )
    assert "You added the sides. For example" in page
