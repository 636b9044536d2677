"""A handout of the data set goes through a real JupyterLab to a grade."""

import json
import time

from flights import FlightsClassroom, answer_cells, parts_in
from isolation import require_isolation
from lab import jupyter_lab
from playwright.sync_api import expect


def test_the_handout_alone_brings_the_data_and_the_saved_notebook_is_graded(browser, tmp_path):
    require_isolation()
    room = FlightsClassroom(tmp_path, options=("--problems", "4,7"))
    (folder := tmp_path / "home").mkdir()
    (path := folder / "hw.ipynb").write_bytes(room.handout("001").read_bytes())
    sources = answer_cells(json.loads(path.read_bytes()), {"q4_joined": "pd.merge(flights, airports)"})
    sources["q7-answers"] += '\nprint("Rows:", len(flights))'

    with (
        browser.new_context(viewport={"width": 1280, "height": 6000}) as context,
        jupyter_lab(folder) as address,
    ):
        lab = context.new_page()
        lab.goto(address)
        expect(lab.get_by_text("| Idle")).to_be_visible(timeout=120_000)
        for number in (4, 7):
            lab.locator(".jp-Cell", has_text=f"Answers to problem {number}").locator(".cm-content").click()
            lab.keyboard.press("ControlOrMeta+a")
            lab.keyboard.insert_text(f"# Answers to problem {number}\n{sources[f'q{number}-answers']}")
        lab.get_by_role("menuitem", name="Run", exact=True).click()
        lab.locator(".lm-Menu-itemLabel").get_by_text("Run All Cells", exact=True).click()
        expect(lab.locator(".jp-OutputArea", has_text="Rows: 2000")).to_be_visible(timeout=120_000)
        expect(lab.locator(".jp-OutputArea", has_text="This is not a mark")).to_have_count(2)
        expect(lab.locator(".jp-OutputArea img")).to_be_visible()
        lab.keyboard.press("ControlOrMeta+s")
        deadline = time.monotonic() + 30
        while "Rows: 2000" not in path.read_text("utf-8"):
            assert time.monotonic() < deadline
            lab.wait_for_timeout(200)

    outputs = [each for cell in json.loads(path.read_bytes())["cells"] for each in cell.get("outputs", [])]
    assert not [each for each in outputs if each["output_type"] == "error" or "LOOK AGAIN" in str(each)]
    grade = room.grade(path=path)["001"]
    lost = {name: part["mistake"] for name, part in parts_in(grade).items() if part["verdict"] != "correct"}
    # With the unlisted airports' flights gone, counting the missing names gives 0.
    assert lost == {"q4_joined": "inner_join", "q4_unlisted": None}
    assert (grade["score"], grade["max_score"]) == (6, 9)
