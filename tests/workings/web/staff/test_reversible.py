"""Staff slip, click twice and go Back, through the forms that the pages really hold."""

import io
import re
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from classroom import RECTANGLE, Classroom, run
from page_forms import agree, form, press, undo

MANAGE, QUEUE = "/staff/a/hw/manage", "/staff/a/hw/queue"


@pytest.fixture(scope="module")
def school(serving, tmp_path_factory):
    """One server, whose job processes are slow to start. Each test has students or assignments of its own."""
    with serving(Classroom(tmp_path_factory.mktemp("reversible"), size=14)) as served:
        yield served


def work(student):
    return f"/staff/a/hw/work?student={student}"


def score(school, student):
    return school.room.grade()[student]["score"]


def policy(school, name="hw"):
    return school.site.services.live.assignment(name).policy


def actions(school):
    return len(school.course.gradebook.staff_actions(most=1000))


def nameless(school, student):
    return re.sub(r"WK-[-\w]+", "", school.room.work(student)).encode()


def take_in(school, name, content):
    return agree(school.instructor, press(school.instructor, MANAGE, "Grade it", submissions=(name, content)))


def test_an_old_settings_form_does_not_take_a_release_back(served):
    boss = served.instructor
    old, older = form(boss, MANAGE, "Save the settings"), form(boss, MANAGE, "Save the settings")
    preview = press(boss, MANAGE, "Release the solutions")
    assert "Submitting closes." in preview.text and policy(served).feedback == "hints"
    agree(boss, preview)
    assert "Attempt limit changed from 2 to 5" in old.send(attempt_limit=5).text
    assert (policy(served).feedback, policy(served).attempt_limit) == ("solutions", 5)
    assert "changed by Simulated Instructor" in older.send(attempt_limit=3).text
    assert policy(served).attempt_limit == 5


def test_a_script_from_the_first_release_acts_at_once_and_resets_nothing(served):
    boss = served.instructor
    served.room.do("settings", "--weight", 3, "--title", "Shapes", "--hold-marks", "--imprecise-credit", 0.25)
    old_fields = {"grace_minutes": 5, "late_penalty": 10, "attempt_limit": 4, "counts": "best"}
    boss.do("/staff/a/hw/settings", due="", feedback="verdicts", **old_fields).raise_for_status()
    boss.do("/staff/a/hw/release", sure="yes").raise_for_status()
    kept = {"weight": 3, "title": "Shapes", "hold_marks": True, "imprecise_credit": 0.25}
    assert dict(policy(served)).items() >= (old_fields | kept | {"feedback": "solutions"}).items()
    boss.do("/staff/a/hw/student/reissue?student=001", why="Saw the key.").raise_for_status()
    assert len(served.course.gradebook.sheets("hw", "001")) == 2


def test_a_double_click_saves_once_and_an_old_sending_says_that_it_is_old(school):
    ta = school.ta
    school.upload("001", q1_area=5, q1_half=7)
    mark, before = form(ta, work("001"), "Save the mark"), actions(school)
    with ThreadPoolExecutor(2) as threads:
        pages = list(threads.map(lambda _: mark.send(score=0.5, why="A slip."), range(2)))
    for page in pages:
        assert "was 0 of 4, 2 pending; now 0.5 of 4, 2 pending" in ta.words(page)
        assert page.url.fragment == "q1_area"
    assert actions(school) == before + 1
    undo(ta, pages[0])
    assert "Simulated TA has since undone this" in mark.send(score=0.5, why="A slip.").text
    assert score(school, "001") == 0


def test_a_reply_keeps_the_score_above_it_and_never_closes_a_newer_request(school):
    ta, link = school.ta, school.link("002")
    school.upload("002", q1_area=5, q1_half=7)
    school.web.post(f"{link}/regrade", data={"part": "q1_area", "reason": "I slipped."})
    saved = press(ta, work("002"), "Save the mark only", score=0.25, why="So far.", reply="Half typed")
    assert ta.fields(saved, "reply") == ["Half typed"]
    first, second = form(ta, work("002"), "Reply and close"), form(ta, work("002"), "Reply and close")
    done = first.send(score=0.5, reply="Half is fair.")
    assert "Mark for q1_area: 0.5" in done.text and score(school, "002") == 0.5
    school.web.post(f"{link}/regrade", data={"part": "q1_area", "reason": "Please, all of it."})
    assert second.send(score=0, reply="No.").status_code == 400
    assert "Please, all of it." in ta.read(QUEUE) and score(school, "002") == 0.5
    assert "Mark for" not in press(ta, work("002"), "Reply and close", reply="It stands.").text


def test_a_file_given_to_the_wrong_student_is_previewed_given_once_and_taken_back(school):
    ta, boss = school.ta, school.instructor
    school.upload("003")
    take_in(school, "stray.ipynb", nameless(school, "004"))
    wrong = press(ta, QUEUE, "Give it to them: stray", student="003")
    right = press(boss, QUEUE, "Give it to them: stray", student="004")
    assert "Simulated 003 (003) in hw: was 2 of 4, 2 pending; now 1 of 4" in ta.words(wrong)
    assert score(school, "003") == 2
    assert boss.do(f"{wrong.url.path}/go").status_code == 403
    go = form(ta, wrong, "Go ahead")
    done, again = go.send(), go.send()
    assert ta.words(done) == ta.words(again) and len(school.attempts("003")) == 2
    assert "did not work" in agree(boss, right).text and not school.attempts("004")

    undo(ta, done)
    assert score(school, "003") == 2
    press(ta, QUEUE, "Set it aside: stray")
    assert "stray.ipynb" not in ta.read(QUEUE)
    bring_back = form(ta, f"{QUEUE}/dismissed", "Bring it back: stray")
    agree(ta, bring_back.send())
    assert "It begins: hw Simulated 004" in ta.read(QUEUE) and '<option value="004">' in ta.get(QUEUE).text
    agree(ta, press(ta, QUEUE, "Give it to them: stray", student="Simulated 004"))
    assert score(school, "004") == 2
    assert "stray.ipynb" not in ta.read(f"{QUEUE}/dismissed") + ta.read(QUEUE)
    assert "has been given to 004" in ta.words(bring_back.send(page="another"))
    school.room.hand_in("again/inner/stray.ipynb", nameless(school, "004"))
    school.room.do("grade", school.room.inbox / "again")
    assert "stray.ipynb" not in ta.read(QUEUE)


def test_unreadable_work_gets_a_mark_then_a_replacement_a_time_and_a_choice(school):
    ta, page = school.ta, work("005")
    take_in(school, "005.pdf", b"%PDF-1.7")
    press(ta, QUEUE, "Dealt with: Simulated 005")
    assert "005.pdf" not in ta.read(QUEUE)
    press(ta, f"{QUEUE}/dismissed", "Put back: Simulated 005")
    assert "005.pdf" in ta.read(QUEUE)
    press(ta, page, "Save the mark", score=3, why="Marked on paper.")
    assert score(school, "005") == 3

    for name, changes, at in (("good", {}, "2020-01-02T10:00"), ("poor", {"q1_half": 1}, "2020-01-03T10:00")):
        notebook = (f"{name}.ipynb", school.room.work("005", **changes).encode())
        agree(ta, press(ta, page, "Take it in", notebook=notebook, at=at))
    assert score(school, "005") == 1
    press(ta, page, "Make it count", why="The second was sent by mistake.")
    assert score(school, "005") == 2
    press(ta, page, "Let the setting decide", why="It was not.")
    assert score(school, "005") == 1
    press(ta, page, "Set the time", at="2020-01-04T10:00", why="The email's time.")
    assert score(school, "005") == 2


def test_a_marks_sheet_goes_out_and_comes_back(school):
    ta = school.ta
    school.upload("006", q1_explain='"Sixth."')
    job = press(ta, "/staff/a/hw/marks", "Prepare the sheet", format="csv")
    assert "Sixth." in ta.get(f"{job.url.path}/file").text
    preview = press(
        ta, "/staff/a/hw/marks", "Enter the marks", sheet=("m.csv", b"id,part,score\n006,q1_explain,2")
    )
    assert score(school, "006") == 2
    agree(ta, preview)
    assert score(school, "006") == 4
    failed = press(ta, "/staff/a/hw/marks", "Enter the marks", sheet=("m.csv", b"a,b\n1,2"))
    assert "work. m.csv has no row with the headings id, part, score. Fill in an exported" in ta.words(failed)


def test_the_wrong_roster_and_a_drop_are_shown_first_and_undone(school):
    boss, book = school.instructor, school.course.gradebook
    preview = press(
        boss, "/staff/students", "Enrol them", roster=("other.csv", b"id,name\n900,Simulated 900")
    )
    assert "Nobody in this roster was in the course" in preview.text and not book.student("900")
    done = agree(boss, preview)
    assert "1 enrolled student has no sheet" in boss.read("/staff/students")
    undo(boss, done)
    assert not book.student("900")

    link = school.link("007")
    preview = press(boss, "/staff/students", "Drop those ticked", student=["007", "008"])
    assert school.web.get(link).status_code == 200
    agree(boss, preview)
    assert school.web.get(link).status_code == 404 and "Simulated 008" not in boss.read("/staff/gradebook")
    agree(
        boss, press(boss, "/staff/students?show=dropped", "Bring those ticked back", student=["007", "008"])
    )
    assert school.web.get(link).status_code == 200


def test_several_students_get_an_exception_or_none_does(school):
    boss, page = school.instructor, "/staff/a/hw/extensions"
    typed = {"extra_attempts": 2, "why": "The lab was closed."}
    assert press(boss, page, "Save the exception", students="009\n999", **typed).status_code == 400
    assert "Nobody has one" in boss.read(page)
    # A browser ends lines in its own way, and the preview must still be of the same form.
    go = form(
        boss, press(boss, page, "Preview", students="009\r\nsimulated010@example.edu", **typed), "Go ahead"
    )
    assert boss.words(go.send()).count("4 attempts left") == 2


def test_making_can_be_started_again_and_a_rename_or_a_delete_can_be_sent_twice(school):
    boss, typed = school.instructor, {"name": "twice", "problem": "shapes-01", "title": "Twice over"}
    press(boss, "/staff/new", "Make the handouts", **typed)
    shutil.rmtree(school.room.course / "twice" / "handouts")
    assert "14 handouts (0 new)" in press(boss, "/staff/new", "Make the handouts", **typed).text
    assert len(list((school.room.course / "twice" / "handouts").iterdir())) == 14
    refused = press(boss, "/staff/new", "Make the handouts", **typed, late_penalty=50)
    assert "already an assignment called twice" in refused.text

    saved = boss.get("/staff/a/twice/assignment.yaml").content
    old = form(boss, "/staff/a/twice/manage", "Save the settings")
    rename = form(boss, "/staff/a/twice/manage", "Rename")
    for _ in range(2):
        assert "Renamed twice to once" in rename.send(to="once").raise_for_status().text
    agree(boss, press(boss, "/staff/new", "Make it from the file", file=("twice.yaml", saved)))
    assert policy(school, "twice").title == "Twice over"
    assert "not the assignment that this page was about" in old.send(weight=9).text

    link = school.link("001", "once")
    delete = form(boss, press(boss, "/staff/a/once/manage", "Delete the assignment"), "Go ahead")
    pages = [delete.send().raise_for_status() for _ in range(2)]
    assert all("Deleted once" in each.text for each in pages) and school.web.get(link).status_code == 404
    undo(boss, pages[1])
    assert school.web.get(link).status_code == 200


def test_a_regrade_applies_only_the_edit_that_was_previewed(served):
    boss, room, page = served.instructor, served.room, "/staff/a/hw/problems"
    served.upload("001")
    assert "Edited since" not in boss.read(MANAGE)
    room.edit("is: area / 2", "is: area / 4")
    assert "Edited since it was issued: shapes/shapes-01.yaml" in boss.read(MANAGE)
    preview = press(boss, page, "See what a regrade")
    assert re.search(r"q1_half correct, 1 of 1 → \w+, 0 of 1", boss.words(preview))
    room.edit("is: area / 4", "is: area / 5")
    assert "edited since this preview" in agree(boss, preview).text and score(served, "001") == 2
    done = agree(boss, press(boss, page, "See what a regrade"))
    assert score(served, "001") == 1
    undo(boss, done)
    assert score(served, "001") == 2

    for number in (2, 3):
        room.problem.with_name(f"shapes-0{number}.yaml").write_text(RECTANGLE)
    pooled = {"pool-shapes-02": "A", "pool-shapes-03": "A", "pick-A": 1}
    agree(boss, press(boss, page, "Change the problems", problem=[f"shapes-0{n}" for n in "123"], **pooled))
    assert room.grade()["001"]["max_score"] == 8
    assert "Nothing to change" in press(boss, page, "Change the problems").text


def test_a_ta_undoes_only_their_own_actions(school):
    ta, boss = school.ta, school.instructor
    school.upload("011")
    theirs = form(boss, press(boss, work("011"), "Save the mark", score=0, why="Copied."), "Undo")
    assert ta.do(theirs.action).status_code == 403
    assert (
        theirs.action not in ta.get("/staff/history").text
        and theirs.action in boss.get("/staff/history").text
    )
    own = form(ta, press(ta, work("011"), "Save the mark", score=0.5, why="Half."), "Undo")
    assert "Undo action" in theirs.send().text and score(school, "011") == 1.5
    agree(ta, own.send())
    assert score(school, "011") == 1
    assert "Half." in ta.read("/staff/history?student=011") and "Half." not in ta.read(
        "/staff/history?student=012"
    )


def test_the_backup_and_the_paper_come_as_zips(school, tmp_path):
    boss = school.instructor
    job = press(boss, "/staff/backup", "Back up")
    assert school.ta.get(f"{job.url.path}/file").status_code == 403
    zipfile.ZipFile(io.BytesIO(boss.get(f"{job.url.path}/file").content)).extractall(tmp_path)
    assert len(run("totals", tmp_path, "--json").lines) == 14
    job = press(boss, "/staff/a/hw/export", "Prepare Paper")
    names = zipfile.ZipFile(io.BytesIO(boss.get(f"{job.url.path}/file").content)).namelist()
    assert {"hw-print.html", "hw-print-keys.html"} <= set(names)
    assert "hw-print-keys.html" in job.text and "/hw-print" not in boss.words(job)


def test_the_queue_shows_a_files_first_lines_as_its_student_saw_them(served):
    take_in(served, "stray.ipynb", nameless(served, "002").replace(b"Simulated 002", b"Simulated&#58; 002"))
    assert "Simulated: 002" in served.instructor.get(QUEUE).text


def test_erasing_is_previewed_and_has_no_undo(served):
    instructor, page = served.instructor, "/staff/students/one?student=002"
    served.upload("002")
    preview = press(instructor, page, "Erase", why="They asked.")
    assert "cannot be undone" in instructor.words(preview) and served.attempts("002")
    assert "This erases Simulated 002 (002), with their work and grades." in instructor.words(preview)
    assert "No grade changes" not in preview.text
    done = agree(instructor, preview)
    assert "A student was erased" in instructor.words(done) and ">Undo" not in done.text
    assert "Simulated 002" not in done.text + instructor.get(preview.url.path).text
    assert instructor.get(page).status_code == 404 and not served.attempts("002")
