"""The class report, the gradebook and the queue, against figures worked out here."""

import csv
import html
import io
import json
import random
import re
import tempfile

import pytest
from classroom import RECTANGLE, Classroom, filled, run
from oracle.sheets import invented_chain
from page_forms import agree, form, press

from workings.actions.export_formats import Export
from workings.store.journal import ActionContext

REPORT = "/staff/a/hw"
SQUARE = (
    RECTANGLE.replace("A rectangle\n", "Another\n")
    + "  taken: {area: height - width, say: You took your width away.}\n"
)


@pytest.fixture(scope="module")
def school(serving, tmp_path_factory):
    """Odd students are in section A. 006 is unreadable, 007 is excused, and 008 is missing."""
    room = Classroom(tmp_path_factory.mktemp("report"), size=8)
    room.problem.with_name("shapes-02.yaml").write_text(SQUARE)
    room.enrol([f"00{n}" for n in range(1, 9)], "--set", "shapes", "--start-over", "--due", "2020-01-01")
    for section, numbers in (("A", "1357"), ("B", "2468")):
        run("enrol", room.course, "--section", section, *(f"-s00{n}" for n in numbers))
    ways = {"right": lambda w, h: w * h, "added": lambda w, h: w + h, "taken": lambda w, h: h - w}
    made = {
        1: "added added",
        2: "added right",
        3: "right added",
        4: "right taken",
        5: "right right",
        7: "added taken",
    }
    for number, names in made.items():
        sides = re.findall(r"rectangle is (\d+) by (\d+)", room.handout(f"00{number}").read_text("utf-8"))
        first, second = (ways[name](*map(int, each)) for name, each in zip(names.split(), sides, strict=True))
        typed = {"q1_area": first, "q1_half": first / 2, "q2_area": second, "q2_half": second / 2}
        room.hand_in(f"{number}.ipynb", room.work(f"00{number}", **typed, q1_explain='""'))
    room.hand_in("006.pdf", "%PDF-1.7")
    room.hand_in("stray.ipynb", re.sub(r"WK-[-\w]+", "", room.work("008")))
    room.grade()
    room.do("excuse", "-s", "007", "--why", "Away.")
    with serving(room) as served:
        yield served


def words_of(text):
    return " ".join(html.unescape(re.sub(r"(?s)<(style|script).*?</\1>|<[^>]+>", " ", text)).split())


def listed(page):
    return re.findall(r'<th scope="row"[^>]*>(?:<a [^>]+>)?Simulated 00(\d)', page.text)


def test_the_web_and_the_file_teach_the_same_and_their_tiles_add_up(school):
    static = (school.room.course / "hw" / "reports" / "index.html").read_text("utf-8")
    for text in (school.ta.get(REPORT).text, school.ta.get(f"{REPORT}/report.html").text, static):
        words = words_of(text)
        assert "5 of 8 graded 1 missing 1 unreadable 1 excused" in words and " 2 in the queue" in words
        # Student 001 added twice, and counts once. The excused student does not count.
        assert re.search(
            r"again 3 students added the sides\. Problems 1, 2 .* 60% "
            r"1 student took their width away\. Problem 2\.",
            words,
        )
    assert "Waiting (2)" in school.ta.read(f"{REPORT}/queue")


def test_the_map_has_a_column_for_each_graded_student_in_order_of_total(school):
    text = school.ta.get(REPORT).text
    # A wrong area costs one of a problem's four points, and the blank prose costs two.
    order = [("5", "50"), ("2", "38"), ("3", "38"), ("4", "38"), ("1", "25")]
    assert re.findall(r'data-label="Simulated 00(\d): (\d+)%"', text) == order
    strip = re.search(r'data-problem="1">(.*?)</svg>', text)[1]
    shades = {shade: re.findall(r"M(\d)", path) for shade, path in re.findall(r'"s(\d)" d="([^"]+)', strip)}
    assert shades == {"1": ["1", "4"], "2": ["0", "2", "3"]}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "12345678"),
        ("sort=-score", "52341768"),
        ("sort=q2", "13472568"),
        ("section=b&sort=-id", "8642"),
        ("show=graded&section=A", "135"),
        ("show=flagged", "6"),
        ("q=SIMULATED+004", "4"),
        ("sort=nonsense&start=99999&show=", "12345678"),
    ],
)
def test_the_table_sorts_and_filters(school, query, expected):
    assert "".join(listed(school.ta.get(f"{REPORT}?{query}"))) == expected


def test_a_section_narrows_the_report_the_queue_the_gradebook_and_the_exports(school):
    boss = school.instructor
    assert "3 of 4 graded 0 missing 0 unreadable 1 excused" in boss.read(f"{REPORT}?section=A")
    assert "006.pdf" not in boss.read(f"{REPORT}/queue?section=A")
    assert "006.pdf" in boss.read(f"{REPORT}/queue?section=B")
    assert listed(boss.get("/staff/gradebook?section=B&sort=total")) == ["8", "2", "4", "6"]
    for page, button, column in (
        (f"{REPORT}/export", "Prepare CSV", "score"),
        ("/staff/gradebook", "Export as", "total"),
    ):
        job = press(boss, f"{page}?section=B", button)
        rows = csv.DictReader(io.StringIO(boss.get(f"{job.url.path}/file").content.decode("utf-8-sig")))
        expected = {"score": ["3", "3", "", ""], "total": ["37.5", "37.5", "", "0"]}
        assert [row[column] for row in rows] == expected[column]


def test_no_page_names_a_flag_a_command_or_a_path(school):
    boss, book, room = school.instructor, school.course.gradebook, school.room
    # As the first release stored it.
    old = "It carries the sheet code of 008. To accept that, use --by-sheet-code."
    [stray] = book.attempts("hw", "")
    book.save_attempt(
        ActionContext("Simulated TA", "Old."), "hw", stray.model_copy(update={"flags": [*stray.flags, old]})
    )
    room.do("regrade", "--apply")
    room.edit("Find its area.", "Find the area.")
    room.do("grade", room.hand_in("again.ipynb", room.work("005", q1_half='"--help /etc/x/y"')))

    offered = boss.get(f"{REPORT}/export")
    assert set(boss.fields(offered, "format")) == set(Export)
    pages = [
        boss.finish(boss.do(f"{REPORT}/export", format=each))
        for each in set(Export) - {Export.PRINT, Export.OTTER}
    ]
    pages += [
        form(boss, "/staff/new", "Make it from").send(file=("hw.yaml", b"name: x\nproblems: [99]")),
        form(boss, f"{REPORT}/manage", "Grade it").send(submissions=("all.zip", b"PK")),
        form(boss, f"{REPORT}/problems", "See what").send(),
        boss.get("/staff/history?assignment=nothing"),
    ]
    seen, waiting = set(), {"/staff"}
    while waiting:
        seen.add(path := waiting.pop())
        pages.append(page := boss.get(path).raise_for_status())
        # One of each kind of page, but the history of every action and the work of every student.
        links = {html.unescape(each) for each in re.findall(r'href="(/staff[^"#]*)', page.text)}
        waiting |= {
            each
            for each in links - seen
            if not re.search("sort=|section=|show=|/problems/|/write|/file", each)
        }
    assert len(seen) > 40
    for page in pages:
        words = words_of(page.text).replace("--help /etc/x/y", "")
        assert not re.search(r"[\s`]--\w|`workings|needs the command line", words), (page.url, words)
        assert tempfile.gettempdir() not in words and str(room.folder) not in words, (page.url, words)
    queue = boss.read(f"{REPORT}/queue")
    assert "sheet code of 008." in queue
    assert "typed as “--help /etc/x/y”" in queue


def test_held_follow_through_is_decided_from_the_queue(serving, tmp_path):
    room, chain = Classroom(tmp_path, size=10, options=("-p", "4-6")), invented_chain(random.Random(1))
    pasted = {f"q{number}_{part}": json.dumps(each) for number in (4, 5, 6) for part, each in chain.items()}
    for number in range(1, 11):
        room.hand_in(f"{number}.ipynb", json.dumps(filled(room.handout(f"{number:03}"), pasted)))
    before = room.grade()
    with serving(room) as served:
        for student, ruling in (("001", "grant"), ("002", "refuse")):
            press(
                served.ta,
                f"{REPORT}/queue",
                f"Decide: Simulated {student}",
                ruling=ruling,
                why="Looked into.",
            )
        assert served.ta.read(f"{REPORT}/queue").count("Decide") == 8
        # Held marks stay, however many notes are dismissed.
        emptied = served.ta.words(agree(served.ta, press(served.ta, f"{REPORT}/queue", "Dismiss all")))
        assert "shares the same wrong answers" not in emptied and emptied.count("Decide") == 8
    after = room.grade()
    assert after["001"]["score"] > before["001"]["score"] and after["002"]["score"] == before["002"]["score"]
    assert all(after[each]["pending"] < before[each]["pending"] for each in ("001", "002"))


def test_a_large_class_is_paged_banded_and_changed_by_a_job(serving, tmp_path):
    room = Classroom(tmp_path, size=120)
    for number in range(1, 121):
        room.hand_in(f"{number}.ipynb", room.work(f"{number:03}"))
    room.grade("--submitted-at", "2020-01-02 12:00")
    with serving(room) as served:
        boss = served.instructor
        page = boss.until(f"{REPORT}?start=90", "91 to 120 of 120")
        assert page.text.count("data-label=") == 100 and "a band of students" in page.text
        preview = press(
            boss, f"{REPORT}/manage", "Preview", hold_marks="no", due="2020-01-01T23:59", late_penalty=50
        )
        assert "Grades that change: 120, of which 120 fall" in preview.text
        assert "100% median" in boss.read(REPORT)
        agree(boss, preview)
        boss.until(REPORT, "50% median")
