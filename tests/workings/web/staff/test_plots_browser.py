"""Marking plots, and prose that has an image beside it, in Chromium."""

import io
import json
from base64 import b64encode

import page_forms
from browsing import PHONE, assert_accessible, follow, press, see
from PIL import Image
from playwright.sync_api import expect
from plots import PlotClassroom

CODE = 'plt.hist(q1_clean.minutes, bins=15)\nplt.xlabel("Minutes")'


def with_image(notebook, colour):
    Image.new("RGB", (400, 200), colour).save(file := io.BytesIO(), "PNG")
    output = {"output_type": "display_data", "data": {"image/png": b64encode(file.getvalue()).decode()}}
    notebook["cells"].append({"cell_type": "code", "source": "", "outputs": [output]})
    return json.dumps(notebook)


def shown(page, text, images):
    see(page, text)
    page.wait_for_load_state()
    expect(page.locator(".figures img")).to_have_count(images)
    assert all(page.locator(".figures img").evaluate_all("all => all.map(each => each.naturalWidth)"))
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def test_a_ta_marks_each_figure_beside_the_model(page, serving, tmp_path):
    with serving(room := PlotClassroom(tmp_path, 3)) as served:
        web = served.web
        for student, colour in [("001", "teal"), ("002", "orange")]:
            notebook = with_image(room.notebook(student, spread=CODE, why="See my plot below"), colour)
            web.until(web.upload(served.link(student), notebook).url.path, "a histogram, figure")
        typed = {
            "q1_clean": 'trips.dropna(subset="minutes")',
            "q1_chart": 'for _, each in clean.groupby("station"):\n'
            '    each.plot.scatter("hour", "minutes", ax=plt.gca())',
            "q1_spread": "%matplotlib inline\nclean.hour.plot.hist()\nplt.show()",
        }
        review = page_forms.press(web, f"{served.link('003')}/answer", "Review", **typed)
        result = web.until(page_forms.press(web, review, "Submit").url.path, "a histogram, figure")
        assert (result.text.count("Correct: 1 of 1"), result.text.count('alt="Your figure"')) == (2, 2)
        assert "The model" not in result.text
        assert "other values" not in result.text

        page.set_viewport_size({"width": 1280, "height": 800})
        page.goto(served.url + served.invitation("Simulated TA"))
        page.get_by_label("Password").first.fill("simulated password")
        press(page, "Join")
        see(page, "hw")
        page.goto(f"{served.url}/staff/a/hw/prose/q1_spread")
        findings = []
        for done in range(3):
            # Two of them wrote the same code, but each has their own data.
            shown(page, f"{done} of 3 marked", 2)
            see(page, "One student drew")
            findings.append(page.locator("#answer").inner_text())
            if not done:
                assert_accessible(page)
            keys(page, *(["0"] if "not right" in findings[-1] else ["1", "2"]), "Enter")
        see(page, "Nothing is waiting")
        assert sorted("the model's kind and data" in each for each in findings) == [False, True, True]
        follow(page, "Review marks")
        shown(page, "2 of 2, for 1 student", 3)

        page.goto(f"{served.url}/staff/a/hw/prose/q1_why")
        shown(page, "One student wrote", 1)
        expect(page.locator("#beside")).to_have_count(0)
        keys(page, "1", "Enter")
        see(page, "1 of 2 marked")
        page.goto(f"{served.url}/staff/a/hw/work?student=001")
        shown(page, "Marked by a person: 2 of 2", 3)

        # The same words beside another image wait afresh, and a figure that is the same keeps its mark.
        for student in ("001", "002"):
            notebook = with_image(room.notebook(student, spread=CODE, why="See my plot below"), "navy")
            web.until(web.upload(served.link(student), notebook).url.path, "Marked by a person: 2 of 2")
        page.goto(f"{served.url}/staff/a/hw/prose/q1_why")
        shown(page, "0 of 2 marked", 1)

        room.do("settings", "--feedback", "solutions")
        page.set_viewport_size(PHONE)
        page.goto(f"{served.url}{served.link('003')}/solutions")
        shown(page, "Worked solution", 2)
