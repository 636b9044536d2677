import gc
import hashlib
import json
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from classroom import Classroom, filled
from isolation import require_isolation
from page_forms import press

from workings.common import times
from workings.course.grades import regrade_requests
from workings.store.journal import ActionContext
from workings.web import forms
from workings.web.student import uploading

IDS = ["001", "002", "003", "004", "005"]
MODEL_ANSWER = "Every row holds"


def hours_from_now(hours):
    return (datetime.now(UTC) + timedelta(hours=hours)).strftime("%Y-%m-%d %H:%M Z")


def test_an_upload_is_an_ordinary_attempt_with_a_receipt(served):
    web, link, (width, height) = served.web, served.link("001"), served.room.sides("001")
    assert web.get(f"{link}/notebook").content == served.room.handout("001").read_bytes()
    notebook = served.room.work("001", q1_area=width + height, q1_half=(width + height) / 2)
    before = datetime.now(UTC)
    page = web.words(web.upload(link, notebook))
    assert "You added the sides." in page and "1 of 4 points" in page and MODEL_ANSWER not in page
    assert f"receipt is 1-{hashlib.sha256(notebook.encode()).hexdigest()[:12]}" in page
    assert web.get(f"{link}/attempts/1/file").text == notebook
    assert before <= served.attempts("001")[0].submitted_at <= datetime.now(UTC)
    assert served.room.grade()["001"]["score"] == 1


def test_the_verdicts_level_shows_no_advice(served):
    served.room.do("settings", "--feedback", "verdicts")
    page = served.web.words(served.upload("001", q1_area=sum(served.room.sides("001")), q1_half=5))
    assert "Not right" in page and "You added" not in page and "Multiply the sides" not in page


def test_parallel_uploads_cannot_pass_the_default_limit(served):
    link, notebooks = served.link("001"), [served.room.work("001", q1_area=guess) for guess in range(10)]
    with ThreadPoolExecutor(10) as threads:
        replies = list(threads.map(lambda each: served.web.upload(link, each), notebooks))
    assert sorted(each.status_code for each in replies) == [200] * 2 + [400] * 8
    assert not any("Not right" in each.text for each in replies if each.status_code == 400)
    assert len(served.attempts("001")) == 2

    served.instructor.do("/staff/a/hw/student/exceptions?student=001", extra_attempts=1, why="Asked.")
    assert [served.upload("001", q1_half=guess).status_code for guess in (1, 2)] == [200, 400]


def test_work_that_waits_in_a_rush_keeps_the_time_that_it_arrived(served, clock, monkeypatch, eventually):
    """There are more uploads than the server has threads, and none is marked until an hour has passed."""
    arrivals, go_on, submit = [], threading.Event(), uploading.submit_notebook
    monkeypatch.setattr(forms, "now", lambda: arrivals.append(moment := times.now()) or moment)
    monkeypatch.setattr(uploading, "submit_notebook", lambda *given: go_on.wait(60) and submit(*given))
    uploads = [(served.link(name), served.room.work(name)) for name in IDS] * 10
    with ThreadPoolExecutor(len(uploads)) as threads:
        replies = [threads.submit(served.web.upload, *each) for each in uploads]
        try:
            eventually(lambda: len(arrivals) == len(uploads))
            clock.wait(hours=1)
        finally:
            go_on.set()
    assert {each.result().status_code for each in replies} == {200}
    waits = [each.submitted_at - clock.start for name in IDS for each in served.attempts(name)]
    assert len(waits) == 5 and max(waits) < timedelta(minutes=1)


def test_notebooks_are_read_on_many_threads_at_once(served):
    def switch_threads(phase, _):
        time.sleep(0.001)

    nested = "[" + ", ".join(["[[[x + 1]]]"] * 400) + "]"
    notebooks = {name: served.room.work(name, q1_explain=f'"Rows."\nif True: y = {nested}') for name in IDS}
    links = {name: served.link(name) for name in IDS}
    # The collector must run in the middle of a parse, and commands and tests both make it run seldom.
    thresholds = gc.get_threshold()
    gc.set_threshold(700)
    gc.callbacks.append(switch_threads)
    try:
        with ThreadPoolExecutor(5) as threads:
            replies = list(threads.map(lambda name: served.web.upload(links[name], notebooks[name]), IDS))
    finally:
        gc.callbacks.remove(switch_threads)
        gc.set_threshold(*thresholds)
    assert [each.status_code for each in replies] == [200] * 5


def test_repeats_and_broken_files_cost_no_attempt(served):
    web, link = served.web, served.link("001")
    served.room.do("settings", "--attempt-limit", "3")
    assert "is a PDF" in web.upload(link, "%PDF-1.7").text
    assert "holds no answers" in web.upload(link, served.room.handout("001").read_text()).text
    assert served.upload("001").url == served.upload("001").url
    assert "2 of 3 attempts left" in web.read(link)
    # Going back to an earlier file is no repeat: it must become the latest.
    served.upload("001", q1_area=5, q1_half=9)
    served.upload("001")
    grade = served.room.grade()["001"]
    assert (grade["score"], grade["attempts"], grade["flags"]) == (2, 5, [])
    home = web.read(link)
    assert "1 of 3 attempts left" in home and re.findall(r"Submission (\d) (?:counts )?\d{4}-", home) == list(
        "123"
    )


def test_someone_elses_notebook_is_refused_and_the_staff_hear_of_it(served):
    web, link = served.web, served.link("001")
    served.upload("001")
    for _ in range(2):
        refused = web.upload(link, served.room.work("002"))
        assert refused.status_code == 400 and "not yours" in refused.text and "receipt" not in refused.text
    home = web.read(link)
    assert "2 of 4 points" in home and "1 of 2 attempts left" in home and "Submission 2" not in home
    assert "002" not in re.sub(r"receipt \S+", "", home)
    assert served.ta.read("/staff/a/hw/queue").count("sheet code of 002") == 1


def test_the_page_starts_from_an_upload_and_one_change_leaves_the_rest(served):
    require_isolation()
    web, link, (width, height) = served.web, served.link("001"), served.room.sides("001")
    [sheet] = web.fields(web.get(f"{link}/answer"), "sheet")
    web.post(f"{link}/answer", data={"sheet": sheet, "q1_area": "5"})
    assert "Started, not submitted" in web.read(link)
    asked = served.upload("001", q1_area=f"int('{width * height}')", q1_half=3)
    web.until(press(web, asked, "Submit it anyway").url.path, "1 of 4 points")
    answer = web.get(f"{link}/answer")
    assert [web.fields(answer, each) for each in ("q1_area", "q1_half")] == [[str(width * height)], ["3"]]
    assert ">Rows.</textarea>" in answer.text
    assert not re.search("not submitted|>Submit<", web.get(f"{link}/submit").text + web.read(link))

    web.post(f"{link}/answer", data={"sheet": sheet, "q1_half": width * height / 2})
    assert "Changes not submitted" in web.read(link)
    review = web.get(f"{link}/submit")
    assert "changed 1 answer since Submission 1" in web.words(review)
    for _ in range(2):
        receipt = web.post(f"{link}/submit", data={"version": web.fields(review, "version")})
        assert "Submission 2" in receipt.text and "2 of 4 points so far" in web.words(receipt)
    assert "not submitted" not in web.read(link) and len(served.attempts("001")) == 2


def test_a_notebooks_letters_are_ticked_in_the_page(serving, tmp_path):
    with serving(Classroom(tmp_path, size=1, options=("--problems", "22"))) as served:
        notebook = json.dumps(filled(served.room.handout("001"), {"q22_claim": '"(B)"'}))
        served.web.upload(served.link("001"), notebook).raise_for_status()
        assert re.findall(r'value="(\w)" checked', served.web.get(f"{served.link('001')}/answer").text) == [
            "b"
        ]


def test_a_regrade_request_and_its_reply_stand_beside_the_part(served):
    web, link = served.web, served.link("001")
    served.upload("001", q1_half=3)
    asked = web.post(f"{link}/regrade", data={"part": "q1_half", "reason": "Look again."})
    assert re.search(r"1\.2 Find half.*Look again.*Waiting for a reply.*1\.3 Why", web.words(asked))
    assignment = served.site.services.live.assignment("hw")
    regrade_requests.reply(
        assignment, assignment.student("001"), "q1_half", "It stands.", ActionContext("A TA", "Asked.")
    )
    assert re.search(r"1\.2 Find half.*Reply: It stands.*1\.3 Why", web.read(asked.url.path))
    assert re.search(r"Part 1\.2.*It stands", web.read(link))
    assert "q1_" not in web.read(link) + web.read(asked.url.path)


def test_the_terms_are_told_before_they_matter(served):
    web, room, link = served.web, served.room, served.link("001")
    room.do("settings", "--due", "2099-03-02 17:00", "--grace-minutes", "15", "--late-penalty", "12.5")
    room.do("extend", "--student", "001", "--until", "2099-03-04 17:00", "--why", "Ill.")
    room.do("reissue", "--student", "001", "--why", "Lost.")
    for page in (web.read(link), web.read(f"{link}/answer")):
        assert "extension, from 2099-03-02 17:00 EST to 2099-03-04 17:00 EST" in page
        assert "15 minutes of grace, work is on time until 2099-03-04 17:15 EST" in page
        # Seven days cost 87.5%, and the clocks change on the 8th.
        assert "loses 12.5% of its score for each day" in page and "closes after 2099-03-11 17:00 EDT" in page
        assert "given new numbers" in page and "latest submission counts" in page
    room.do("settings", "--feedback", "solutions")
    assert "closes this sheet for good" in web.read(served.link("002"))


def test_half_a_character_breaks_no_page(served):
    page = served.upload("001", q1_half="'\ud800'", q1_explain='"Rows \ud800"')
    assert "1 of 4 points" in served.web.words(page)
    assert "Rows" in served.ta.read("/staff/a/hw/prose/q1_explain")


def test_broken_files_are_kept_only_so_far(served):
    codes = [served.web.upload(served.link("001"), f"%PDF-{number}").status_code for number in range(11)]
    assert codes == [200] * 10 + [400]
    assert served.upload("001").status_code == 200


def test_the_deadline_closes_unless_there_is_a_penalty_or_an_extension(served):
    served.room.do("settings", "--due", hours_from_now(-2))
    assert "deadline has passed" in served.upload("001").text and not served.attempts("001")
    served.room.do("extend", "--student", "002", "--until", hours_from_now(2), "--why", "Ill.")
    assert "2 of 4 points" in served.web.words(served.upload("002"))
    served.room.do("settings", "--late-penalty", "25")
    assert "1.5 of 4 points" in served.web.words(served.upload("001"))


def test_nobody_submits_once_they_can_see_solutions(served):
    web, room = served.web, served.room
    assert MODEL_ANSWER not in web.get(f"{served.link('001')}/solutions").text
    room.do("extend", "--student", "002", "--until", hours_from_now(2), "--why", "Ill.")
    served.instructor.do("/staff/a/hw/release", sure="yes").raise_for_status()
    assert MODEL_ANSWER in web.read(f"{served.link('001')}/solutions")
    assert served.upload("001").status_code == served.upload("003").status_code == 400
    assert MODEL_ANSWER not in web.get(f"{served.link('002')}/solutions").text
    assert served.upload("002").status_code == 200

    # Taking the release back reopens it only for those who did not look.
    room.do("settings", "--feedback", "hints")
    assert (served.upload("001").status_code, served.upload("003").status_code) == (400, 200)
    old = room.work("001")
    served.instructor.do("/staff/a/hw/student/reissue?student=001", why="Saw the key.").raise_for_status()
    assert (web.upload(served.link("001"), old).status_code, served.upload("001").status_code) == (400, 200)


def test_a_draft_says_how_it_was_read_and_never_whether_it_is_right(served):
    web, link, (width, height) = served.web, served.link("001"), served.room.sides("001")
    [sheet] = web.fields(web.get(f"{link}/answer"), "sheet")

    def save(**answers):
        return web.post(
            f"{link}/answer", data={"sheet": sheet, **answers}, headers={"Accept": "application/json"}
        )

    def all_that_is_shown(area):
        texts = [save(q1_area=area).text, *(web.get(link + page).text for page in ("", "/answer", "/submit"))]
        return re.sub(rf"{area}|[0-9a-f]{{64}}", "", "".join(texts))

    assert all_that_is_shown(width * height + 1) == all_that_is_shown(width * height)
    assert save(q1_half="1,234").json()["q1_half"]["read_as"] in ("1234 or 1.234", "1.234 or 1234")
    assert save(q1_half="lots").json()["q1_half"]["fault"]
    assert save(q1_explain="x" * 20_001).status_code == 400
    assert not served.attempts("001")

    [reviewed] = web.fields(web.get(f"{link}/submit"), "version")
    save(q1_half=width * height / 2)
    assert "changed since" in web.post(f"{link}/submit", data={"version": reviewed}).text
    [reviewed] = web.fields(web.get(f"{link}/submit"), "version")
    assert "2 of 4 points" in web.words(web.post(f"{link}/submit", data={"version": reviewed}))
    assert "1 of 2 attempts left" in web.read(link)


def test_a_revoked_link_stops_and_the_work_stays(served):
    old = served.link("001")
    served.upload("001")
    page = served.instructor.do("/staff/a/hw/student/revoke?student=001", why="Posted in a chat.")
    assert served.web.get(old).status_code == served.web.upload(old, "{}").status_code == 404
    assert "2 of 4 points" in served.web.read(re.search(r"/s/\w+", page.text)[0])


def test_size_and_rate_are_limited_for_one_link_alone(served):
    web, link = served.web, served.link("001")
    assert web.upload(link, "x" * 10_000_001).status_code == 413
    undeclared = (b"q1_area=" + b"1" * 100_000 + b"&" for _ in range(11))
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert web.post(f"{link}/answer", content=undeclared, headers=form).status_code == 413
    assert [served.upload("001").status_code for _ in range(12)] == [200] * 11 + [429]
    assert served.upload("002").status_code == 200


def test_uploaded_code_runs_in_the_sandbox(served):
    require_isolation()
    width, height = served.room.sides("001")
    secret = str(served.room.course / "secret.txt")
    changes = {
        "q1_area": f"sum({width} for _ in range({height}))",
        "q1_half": f"len(open({secret!r}).read())",
    }
    page = served.web.words(served.web.until(served.upload("001", **changes).url.path, "1 of 4 points"))
    assert "Could not be read" in page and "read as 64" not in page


def test_an_earlier_submission_can_be_put_back_with_no_attempt_left(served):
    web, link = served.web, served.link("001")
    first = served.upload("001").url.path
    assert "0 of 4 points" in web.words(served.upload("001", q1_area=5, q1_half=9))
    offer = web.get(first)
    assert "uses no attempt" in offer.text and "in place of Submission 2" in offer.text
    assert web.post(f"{first}/submit", data={"digest": "of another file"}).status_code == 400
    for _ in range(2):
        assert (
            "Submission 3" in web.post(f"{first}/submit", data={"digest": web.fields(offer, "digest")}).text
        )
    assert "2 of 4 points" in web.read(link) and "used all your attempts" in web.read(link)
    assert "Hand this in again" not in web.read(first)
