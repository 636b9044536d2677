"""Finding, making, archiving and moving in a department's courses."""

import re
import shutil

import pytest
from classroom import Classroom, run
from departments import classroom_in
from page_forms import form

from workings.store.course import Course
from workings.store.department import COURSE_PAGES, is_department
from workings.store.outbox import Outbox

TYPED = {"title": "Statistics 101", "instructor": "Simulated Instructor", "time_zone": "europe/paris"}


def page_of(name):
    return f"/staff/courses/{name}"


def do(served, page, button, **typed):
    """A form's address begins at the host, and a caller's at its own path."""
    found = form(served.admin, page, button)
    found.action = str(served.admin.base_url.join(found.action))
    return found.send(**typed)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ([], True),
        (["lost+found/x", ".profile"], True),
        (["stats/course.yaml", "notes.txt"], True),
        ([".department/course.yaml", "notes.txt"], True),
        (["notes.txt"], False),
        (["problems/shapes/shapes-01.yaml"], False),
        (["gradebook.sqlite", "old/course.yaml"], False),
        (["secret.txt"], False),
        (["../gradebook.sqlite"], False),
    ],
)
def test_only_a_folder_of_courses_or_an_empty_one_is_a_department(folder, files, expected):
    folder.mkdir()
    for each in files:
        (folder / each).parent.mkdir(parents=True, exist_ok=True)
        (folder / each).touch()
    assert is_department(folder) is expected


def test_a_mistyped_path_or_a_broken_course_is_left_as_it_is(tmp_path):
    assert "nor a folder of courses" in run("serve", tmp_path / "coarses", fails=True).err
    run("init", tmp_path / "stats")
    (tmp_path / "stats" / "course.yaml").unlink()
    assert "is not a course folder" in run("serve", tmp_path / "stats", fails=True).err
    assert not (tmp_path / "coarses").exists() and not list(tmp_path.rglob(".department"))


def test_a_course_is_made_once_with_an_invitation(serving_department, folder):
    with serving_department(folder, prefix="/science") as served:
        making = form(served.admin, "/", "Make the course")
        making.action = f"{served.url}/admin/staff/courses"
        links = [re.findall(r"http\S+/join/\w+", making.send(**TYPED).text) for _ in range(2)]
        assert links[0] == links[1] and links[0][0].startswith(f"{served.url}/statistics-101/join/")
        assert "Statistics 101" in served.caller("statistics-101").join(links[0][0]).read("/staff")
        assert "Europe/Paris" in (folder / "statistics-101" / "course.yaml").read_text()
        for wrong in (
            *({"name": each} for each in ("Statistics-101", "admin", "s", "two words", "../up", "nul", "é")),
            *({"time_zone": "EST"}, {"instructor": " "}, {"title": "x" * 201}),
        ):
            refused = making.send(**TYPED | wrong)
            assert (refused.status_code, "No course was made" in refused.text) == (400, True), wrong
        assert sorted(each.name for each in folder.iterdir()) == [".department", "statistics-101"]


def test_courses_are_found_and_a_broken_one_stops_no_other(serving_department, folder, restless, eventually):
    with serving_department(folder) as served:
        assert served.web.get("/stats/login").status_code == 404
        for name in ("stats", "Logic", "two words", "login", "torn"):
            run("init", folder.parent / name)
            if name == "torn":
                whole = (folder.parent / "torn" / "gradebook.sqlite").read_bytes()
                (folder.parent / "torn" / "gradebook.sqlite").write_bytes(whole[:5000])
            shutil.move(folder.parent / name, folder)
        found = {each: served.web.get(f"/{each}/login") for each in ("stats", "logic", "two words", "torn")}
        assert [each.status_code for each in found.values()] == [200, 200, 404, 503]
        assert found["logic"].url.path == "/Logic/login" and str(folder) not in found["torn"].text
        (folder / "unzipped").mkdir()
        listed = served.admin.read("/staff")
        assert "torn is not being served. torn/gradebook.sqlite is damaged" in listed
        assert all(f"{each} is not served" in listed for each in ("two words", "login", "unzipped"))
        health = {"status": "degraded", "courses": 3, "broken": 1, "failed_backups": 0}
        assert served.web.get("/health").json() == health
        (folder / "mended").write_bytes(whole)
        for each in (folder / "torn").glob("gradebook.sqlite-*"):
            each.unlink(missing_ok=True)
        (folder / "mended").replace(folder / "torn" / "gradebook.sqlite")
        eventually(lambda: served.web.get("/health").json()["status"] == "ok")
        settings = folder / "stats" / "course.yaml"
        settings.write_text("title: Renamed\n")
        served.instructor("stats").until("/staff", "Renamed")


def test_archiving_loses_nothing_and_lets_a_backup_be_restored(serving_department, folder, tmp_path):
    room = classroom_in(folder, "stats")
    link = f"/stats{room.course_links()['001']}~hw"
    with serving_department(folder) as served:
        served.web.upload(link, room.work("001")).raise_for_status()
        instructor, totals = served.instructor("stats"), room.totals()
        run("backup", room.course, "--out", tmp_path / "stats.zip")
        assert "archive the course" in run("restore", tmp_path / "stats.zip", room.course, fails=True).err
        assert "Nothing was deleted" in do(served, page_of("stats"), "Archive the course").text
        assert (served.web.get(link).status_code, instructor.get("/staff").status_code) == (410, 410)
        assert "already a course" in do(served, "/staff", "Make the course", name="stats", **TYPED).text
        assert room.totals() == totals
        run("restore", tmp_path / "stats.zip", room.course)
        do(served, page_of("stats"), "Bring it back")
        assert "2 of 2" in served.web.read(f"{link}/attempts/1") and "hw" in instructor.read("/staff")
        assert "It is what a restore set aside" in served.admin.read("/staff")


def test_a_course_moves_in_from_the_root(serving, serving_department, folder, tmp_path):
    room = Classroom(tmp_path / "old", 2)
    with serving(room) as alone:
        link, invitation = alone.link("001"), alone.invitation("Simulated TA")
        Outbox(alone.course.gradebook).claim_as_original()
    whole_course = room.course_links()["002"]
    classroom_in(folder, "logic")
    room.course = shutil.move(room.course, folder / "stats")
    with serving_department(folder) as served:
        web = served.web
        for old in (link, f"/an/old/path{link}/answer?x=1", f"{whole_course}~hw", invitation):
            assert (
                str(web.get(old).raise_for_status().url)
                == f"{served.url}/stats{old.removeprefix('/an/old/path')}"
            )
        assert "Submission 1" in web.words(web.upload(link, room.work("001")))
        assert [web.get(each).status_code for each in (f"/s/{'a' * 32}", "/login")] == [404, 404]
        do(served, page_of("stats"), "It was served at")
        for old in ("/", "/login", "/practice/temperature-05"):
            assert web.get(old).raise_for_status().url.path == f"/stats{old}"
        assert "stats was moved, copied or restored" in served.admin.read("/staff")
        do(served, page_of("stats"), "Send from here")
        with Course(room.course) as course:
            assert not Outbox(course.gradebook).is_paused


def test_every_first_step_of_a_courses_addresses_is_kept_free(served):
    assert {each.path.split("/")[1] for each in served.app.state.routes.values()} - {""} == COURSE_PAGES


@pytest.mark.parametrize("has_new_secret", [False, True])
def test_a_copy_is_not_served_until_it_is_separate(serving_department, folder, tmp_path, has_new_secret):
    room = classroom_in(folder, "stats")
    link = room.course_links()["001"]
    with serving_department(folder) as served:
        login = served.instructor("stats")
        run("backup", room.course, "--out", tmp_path / "stats.zip")
        run("restore", tmp_path / "stats.zip", copy := tmp_path / "again")
        if has_new_secret:
            (copy / "secret.txt").unlink()
            run("init", copy, "--new-secret")
        shutil.move(copy, folder)
        assert served.web.get(link).url.path == f"/stats{link}"
        assert served.web.get(f"/again{link}").status_code == 503
        assert "Make it a separate" not in served.admin.read(page_of("stats"))
        do(served, page_of("again"), "Make it a separate course", sure="yes").raise_for_status()
        assert [served.web.get(f"/{each}{link}").status_code for each in ("stats", "again")] == [200, 404]
        with Course(folder / "again") as course:
            assert not course.gradebook.sql("SELECT * FROM logins")
            assert course.secret != (room.course / "secret.txt").read_text().strip()
        assert "hw" in login.read("/staff") and "Simulated 001" in served.instructor("again").read(
            "/staff/students"
        )


def test_of_two_copies_that_arrive_together_neither_is_served(serving_department, folder):
    link = classroom_in(folder, "stats").course_links()["001"]
    shutil.copytree(folder / "stats", folder / "again")
    with serving_department(folder) as served:

        def statuses():
            return [served.web.get(each + link).status_code for each in ("/stats", "/again", "")]

        assert statuses() == [503, 503, 404]
        do(served, page_of("again"), "Archive the course")
        assert statuses() == [200, 410, 200]
        do(served, page_of("again"), "Bring it back")
        assert statuses() == [200, 503, 200]


@pytest.mark.parametrize("arrives_as", ["/maths/maths", "/maths"], ids=["path kept", "path taken off"])
def test_a_course_may_be_named_as_the_departments_own_path(serving_department, folder, arrives_as):
    link = classroom_in(folder, "maths").course_links()["001"]
    with serving_department(folder, prefix="/maths") as served:
        start = served.url.removesuffix("/maths") + arrives_as
        home = served.web.get(start + link, follow_redirects=False)
        assert "For Simulated 001" in home.text and f'href="/maths/maths{link}"' in home.text
        assert 'action="/maths/maths/login"' in served.web.get(f"{start}/login", follow_redirects=False).text
        refused = served.web.post(f"{start}/login", data={"name": "Nobody"}, follow_redirects=False)
        assert "That name and password do not match" in refused.text
        bookmarked = served.instructor("maths").get(f"{start}/staff/history")
        assert "All that the staff have done" in bookmarked.text
