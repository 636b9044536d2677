"""The marking page, through its forms. What is sent is what a browser would send from the page."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import stand_in
from bs4 import BeautifulSoup
from classroom import RECTANGLE, Classroom, run
from page_forms import press

from workings.course.prose import claims
from workings.course.prose.suggestions import Suggester

PROSE = "/staff/a/hw/prose/q1_explain"
ROWS = "Each of the rows holds as many squares as there are columns."
FORMULA, GUESS = "Because it is the formula.", "My teacher told me."


class Page:
    def __init__(self, ta, path=PROSE, response=None):
        self.ta, self.response = ta, response or ta.get(path)
        self.soup, self.words = BeautifulSoup(self.response.text, "html.parser"), ta.words(self.response)

    @property
    def answer(self):
        return self.soup.select_one("#answer").text

    def values(self, selector):
        return [each["value"] for each in self.soup.select(selector)]

    def press(self, button, **changes):
        return Page(self.ta, response=press(self.ta, self.response, button, **changes))

    def send(self, **changes):
        return self.press("Save", **changes)

    def skip(self):
        return self.press("Skip")

    def undo(self):
        return self.press("Undo")

    def links(self):
        return [each["href"] for each in self.soup.find_all("a", string="Mark again")]


def mark_again(ta):
    return Page(ta, Page(ta, f"{PROSE}/marked").links()[0])


def write(served, *essays):
    for number, essay in enumerate(essays, start=1):
        served.upload(f"{number:03}", q1_explain=f'"""{essay}"""').raise_for_status()


def scores(served):
    graded = [each["problems"] for each in served.room.grade().values() if each["problems"]]
    return [each["shapes-01"]["parts"]["explain"]["score"] for each in graded]


def explained(served, student):
    return " ".join(served.room.do("explain", "--student", student).out.split())


def test_one_decision_marks_a_group_and_no_page_names_anyone(served):
    write(served, ROWS, ROWS.upper(), ROWS.replace("many", "few"), "By Simulated 004: rows.")
    first = Page(served.ta)
    assert len(first.values(".group input")) == 2 and "few</ins>" in first.response.text
    second = first.send(tickets=first.values("[name=tickets]"), item="2", comment="Say more.")
    assert second.values("option") == ["Say more."] and second.answer == "By [hidden]: rows."
    assert scores(served) == [1, 1, 1, None] and "Saved for 3 students" in second.words
    assert "Comment: Say more." in served.web.read(f"{served.link('003')}/attempts/1")
    for page in (first, second, Page(served.ta, f"{PROSE}/marked"), second.undo()):
        assert not re.search(r"(?i)simulated ?00|\b00\d\b|WK-", page.response.text)


def test_marking_again_starts_from_the_mark(served):
    write(served, ROWS, ROWS)
    Page(served.ta).send(item=["1", "2"])
    mark_again(served.ta).send(comment="Good.")
    assert scores(served) == [2, 2] and served.room.part("002", "explain")["comment"] == "Good."
    for item in "12":
        mark_again(served.ta).send(item=item)
        assert mark_again(served.ta).values("[name=item][checked]") == [item]
    assert scores(served) == [1, 1] and served.room.part("002", "explain")["comment"] == "Good."
    mark_again(served.ta).send(comment="")
    assert scores(served) == [1, 1] and not served.room.part("002", "explain").get("comment")


def test_a_mark_that_was_given_without_ticks_is_kept(served):
    write(served, ROWS)
    served.room.do(
        "marks give", "--student", "001", "--part", "q1_explain", "--score", 1.5, "--why", "Nearly"
    )
    mark_again(served.ta).send(comment="Nearly there.")
    assert scores(served) == [1.5] and served.room.part("001", "explain")["comment"] == "Nearly there."


def test_a_mark_on_an_older_rubric_waits_until_it_is_confirmed(served):
    write(served, ROWS)
    Page(served.ta).send(item="1")
    served.room.edit("Mentions rows.", "Counts the rows.")
    served.room.do("regrade", "--apply")
    page = Page(served.ta)
    assert "0 of 1 marked" in page.words and page.send().response.status_code == 400
    assert "1 of 1 marked" in page.send(keep="1").words and scores(served) == [1]


def test_a_zero_is_deliberate_and_the_last_mark_can_be_undone(served):
    write(served, ROWS, FORMULA, GUESS)
    first = Page(served.ta).skip()
    for slip in ({}, {"zero": "on", "item": "1"}, {"item": "3"}, {"keep": "2"}, {"item": "1", "tickets": []}):
        assert first.send(**slip).response.status_code == 400
    assert scores(served) == [None] * 3
    second = first.send(zero="on", comment="No.").skip()
    assert scores(served).count(0) == 1
    theirs = served.caller().join(served.invitation("Simulated Other"))
    assert theirs.do(PROSE, undo=second.values("[name=undo]")).status_code == 403
    for back in (second.undo(), second.undo()):
        assert back.answer == first.answer and "Undone for 1 student" in back.words
        assert not back.values("[name=undo]") and back.values("[name=comment]") == [""]
    assert scores(served) == [None] * 3
    assert "1 of 3 marked" in back.send(zero="on", comment="No.").words


def test_a_form_that_is_sent_twice_says_that_it_was_saved(served):
    write(served, ROWS, FORMULA)
    page, tab = Page(served.ta), Page(served.ta)
    before = served.room.last_action()
    with ThreadPoolExecutor(3) as threads:
        results = list(threads.map(lambda _: page.send(item="1"), range(3)))
    assert all("Saved for 1 student" in each.words and "not given" not in each.words for each in results)
    assert "saved already" in tab.send(item="1").words
    assert served.room.last_action() == before + 1 and set(scores(served)) == {1, None}


def test_the_same_words_are_apart_where_the_model_answers_differ(serving, tmp_path):
    model = "model: It is {{ 'wide' if width > 250 else 'thin' }}, with {{ 2 if height > 750 else 3 }} edges."
    room = Classroom(tmp_path, size=12, problem=re.sub("model: .*", model, RECTANGLE))
    sides = [room.sides(f"{number:03}") for number in range(1, 13)]
    claims = {(width > 250, height > 750) for width, height in sides}
    assert len(claims) == 4
    for number in range(1, 13):
        room.hand_in(f"{number}.ipynb", room.work(f"{number:03}"))
    room.grade()
    with serving(room) as served:
        page = Page(served.ta)
        assert len(page.values("#beside input")) == len(page.values("#beside [data-caution]")) == 1
        for _ in claims:
            shown = re.findall(r"width = (\d+); height = (\d+)", page.words)
            own = [
                (int(width), int(height)) for width, height in shown[: len(page.values(".group input")) or 1]
            ]
            [(is_wide, is_tall)] = {(width > 250, height > 750) for width, height in own}
            assert f"Model answer: It is {'wide' if is_wide else 'thin'}, with {3 - is_tall}" in page.words
            page = page.send(item="1") if is_wide else page.send(zero="on")
        assert scores(served) == [int(width > 250) for width, _ in sides]


def test_a_group_can_be_split(served):
    write(served, ROWS, ROWS, ROWS, FORMULA, FORMULA)
    page, odd = Page(served.ta), "width = {}; height = {}".format(*served.room.sides("002"))
    kept = [each.input["value"] for each in page.soup.select(".group label") if each.text != odd]
    rest = page.send(tickets=kept, item="1")
    assert odd in rest.words and rest.answer == ROWS
    rest.send(zero="on")
    assert scores(served) == [1, 0, 1, None, None]


def test_a_changed_answer_waits_and_takes_no_old_mark_or_link(served):
    write(served, ROWS, FORMULA)
    page = Page(served.ta)
    (page if page.answer == ROWS else page.skip()).send(item="1")
    [link] = Page(served.ta, f"{PROSE}/marked").links()
    Page(served.instructor, link).send(item="2", comment="Mine.")
    stale = Page(served.ta, link)
    assert stale.answer == ROWS and stale.values("[name=item][checked]") == ["2"]
    write(served, GUESS)
    gone = Page(served.ta, link)
    assert "no longer here" in gone.words and "0 of 2 marked" in gone.words and not gone.values("#marking")
    assert "Nothing was overwritten" in stale.send(item=["1", "2"]).words and scores(served) == [None, None]


def test_two_tas_never_overwrite(served):
    write(served, ROWS)
    pages = Page(served.ta), Page(served.instructor)
    assert "Simulated TA has this open too" in pages[1].words
    with ThreadPoolExecutor(2) as threads:
        results = list(threads.map(lambda page, item: page.send(item=item), pages, (["1"], ["1", "2"])))
    [loser] = [position for position, page in enumerate(results) if "Nothing was overwritten" in page.words]
    assert scores(served) == [(2, 1)[loser]]


@pytest.mark.parametrize("seconds", [300, -1])
def test_two_tas_are_dealt_different_answers_while_any_wait(served, monkeypatch, seconds):
    monkeypatch.setattr(claims, "CLAIM_SECONDS", seconds)
    write(served, ROWS, f"{ROWS} Yes.")
    one, other = Page(served.ta), Page(served.instructor)
    assert one.answer != other.answer and "open too" not in other.words
    served.room.do("settings", "--weight", 2)
    assert (Page(served.instructor).answer, Page(served.ta).answer) == (other.answer, one.answer)


def test_a_skipped_answer_comes_back_last(served):
    write(served, ROWS, FORMULA, GUESS)
    pages = [Page(served.ta)]
    for _ in range(2):
        pages.append(pages[-1].skip())
    assert len({each.answer for each in pages}) == 3 and pages[-1].skip().answer == pages[0].answer


def test_a_section_is_marked_alone(served):
    room = served.room
    rows = [
        f"00{each},Simulated 00{each},simulated00{each}@example.edu,{'A & B' if each < 3 else 'C'}"
        for each in range(1, 6)
    ]
    room.roster.write_text("\n".join(["id,name,email,section", *rows]))
    run("enrol", room.course, "--roster", room.roster)
    write(served, ROWS, ROWS, ROWS, f"{ROWS} Yes.")
    listed = Page(served.ta, response=served.ta.until("/staff/a/hw/prose?section=A+%26+B", "2 to mark"))
    page = Page(served.ta, listed.soup.select_one(".rows a")["href"])
    done = page.send(tickets=page.values("[name=tickets]"), item="1")
    assert "2 of 2 marked" in done.words and "in section A & B" in done.words
    assert scores(served) == [1, 1, None, None] and not Page(served.ta, f"{PROSE}/marked?section=c").links()
    assert "Nobody is in a section" in Page(served.ta, f"{PROSE}?section=D").words


def test_a_suggestion_is_confirmed_by_a_person_and_recorded(served):
    served.site.services.suggester = Suggester(stand_in.embed)
    write(served, f"{ROWS} Truly.", f"{ROWS} Indeed.", ROWS, FORMULA, ROWS.replace("holds", "never holds"))
    first = Page(served.ta)
    assert first.answer == ROWS and not first.values("[name=offer]")
    page, offers = first.send(item=["1", "2"]), {}
    assert page.answer == FORMULA
    while page.answer not in offers:
        offers[page.answer] = page.values("[name=item][checked]")
        page = page.skip()
    assert {text for text, ticks in offers.items() if ticks} == {f"{ROWS} Truly.", f"{ROWS} Indeed."}
    while not offers[page.answer]:
        page = page.skip()
    assert f"{ROWS} 2 of 2" in page.words
    assert page.send().response.status_code == 400 and scores(served) == [None, None, 2, None, None]

    both = page.values("[name=tickets]:not([data-caution])")
    done = page.send(agree="on", tickets=both)
    assert scores(served) == [2, 2, 2, None, None]
    assert ["(suggested)" in explained(served, each) for each in ("001", "002", "003")] == [True, True, False]
    done.undo().send(item="1", tickets=both)
    assert scores(served) == [1, 1, 2, None, None]
    assert not Page(served.ta, f"{PROSE}/marked").soup.select(".badge")


def test_a_large_class_is_read_in_another_process(serving, tmp_path):
    room = Classroom(tmp_path, size=60)
    for number in range(1, 61):
        room.hand_in(f"{number}.ipynb", room.work(f"{number:03}"))
    room.grade()
    with serving(room) as served:
        page = Page(served.ta)
        assert "60 students wrote" in page.words and "60 of 60 marked" in page.send(item="1").words
        assert scores(served) == [1] * 60
