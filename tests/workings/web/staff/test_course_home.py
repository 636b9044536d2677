"""The link to the whole course, and marks that are held back."""

import re

from classroom import run


def test_one_link_opens_the_course_and_an_assignments_link_does_not(served):
    served.room.set_second()
    web, whole, single = served.web, served.room.course_links()["001"], served.link("001")
    assert "The second" in web.read(whole) and web.read(f"{whole}/") == web.read(whole)
    assert "2 of 4 points" in web.words(web.upload(f"{whole}~hw", served.room.work("001")))
    assert "2 of 4 points" in web.read(f"{single}/") and "50%" in web.read(whole)
    assert not re.search(f"The second|{whole}", web.get(single).text)
    for path in (f"{single}~hw2", f"{single}~hw2/answer", f"{whole}~none", f"{whole}/answer"):
        assert web.get(path).status_code == 404


def test_a_course_link_is_revoked_alone_and_closes_when_its_student_is_dropped(served):
    web, old = served.web, served.room.course_links()
    run("links", served.room.course, "--revoke", "--student", "001", "--why", "Posted in a chat.")
    run("drop", served.room.course, "--student", "002")
    new = served.room.course_links()
    assert new["003"] == old["003"] and "002" not in new
    paths = (old["001"], f"{old['001']}~hw", old["002"], new["001"], served.link("001"))
    assert [web.get(each).status_code for each in paths] == [404, 404, 404, 200, 200]


def test_held_marks_leave_good_and_bad_work_looking_the_same(served):
    served.room.do("settings", "--hold-marks", "--counts", "best")
    web, links = served.web, served.room.course_links()
    for student, order in (("001", ({}, {"q1_area": 7})), ("002", ({"q1_area": 7}, {"q1_area": 8}))):
        for changes in order:
            served.upload(student, **changes).raise_for_status()

    def shown(student):
        pages = ("", "~hw", "~hw/attempts/1", "~hw/attempts/2")
        return " ".join(web.read(links[student] + each) for each in pages)

    def without_particulars(text):
        return re.sub(r"\d+-[0-9a-f]{12}|\d[\d:,.]*", "#", text)

    assert without_particulars(shown("001")) == without_particulars(shown("002"))
    assert not re.search(r"Correct|Not right|Hint|\d of 4|\d%", shown("001") + shown("002"))
    served.room.do("settings", "--release-marks")
    assert "2 of 4 points" in shown("001") and "50%" in shown("001")


def test_a_file_that_is_set_aside_is_not_shown(served):
    served.upload("001")
    served.room.do("files aside", "1")
    link = served.link("001")
    assert "of 4 points" not in served.web.read(link)
    assert served.web.get(f"{link}/attempts/1/file").status_code == 404
