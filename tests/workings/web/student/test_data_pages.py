import re

from page_forms import press
from trips import RIGHT, DataClassroom

TYPED = {
    "q1_clean": "kept = trips.minutes.notna()\ntrips[kept]",
    "q1_by_hour": 'clean.groupby("hour").minutes.mean()',
    "q1_busiest": "Park",
    "q1_longest": RIGHT["longest"],
}


def data_link(page):
    return re.search(r'href="([^"]*file=trips.csv)"', page.text)[1].replace("&amp;", "&")


def test_the_page_gives_the_file_and_runs_typed_python(serving, tmp_path):
    with serving(DataClassroom(tmp_path, 2)) as served:
        web, link = served.web, served.link("001")
        page = web.get(f"{link}/answer")
        rows = web.get(data_link(page)).text.splitlines()
        assert len(rows) == 201
        assert rows != web.get(data_link(web.get(f"{served.link('002')}/answer"))).text.splitlines()
        assert web.get(f"{link}/data/1?file=all-trips.csv").status_code == 404

        long = sum(float(each.split(",")[3] or 0) > served.room.limit("001") for each in rows[1:])
        typed = TYPED | {"q1_clean": "trips.head(9)", "q1_long": long, "q1_share": long / 200}
        web.until(press(web, press(web, page, "Review", **typed), "Submit").url.path, "rows too few")

        # The answers that are left alone are worked again from one that is changed.
        review = press(web, f"{link}/answer", "Review", q1_clean=TYPED["q1_clean"])
        web.until(press(web, review, "Submit").url.path, "6 of 6")

        # An answer that is changed on the page can use those of a notebook, which keep their values.
        web.until(served.upload("002").url.path, "6 of 6")
        changed = 'q1_clean.groupby("hour")["minutes"].max()'
        review = press(web, f"{served.link('002')}/answer", "Review", q1_by_hour=changed)
        assert "check the values" in web.words(web.until(press(web, review, "Submit").url.path, "5 of 6"))


def test_a_mastery_try_has_fresh_data_and_its_solution_keeps_the_code(serving, tmp_path):
    with serving(DataClassroom(tmp_path, 1, options=("--set", "shapes", "--mode", "mastery"))) as served:
        web, address = served.web, f"{served.link('001')}/problems/1"
        first = web.get(data_link(web.get(address))).text
        done = press(web, address, "Check", **TYPED | {"q1_clean": "trips", "q1_long": 3, "q1_share": 0.015})
        assert "dropna" not in web.until(done.url.path, "a missing value was kept").text
        assert web.get(data_link(web.get(address))).text != first
