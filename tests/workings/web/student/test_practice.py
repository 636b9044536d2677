"""Practice on a course's server: what is offered, what is kept back, and what is remembered."""

import re

from classroom import RECTANGLE, Classroom, run

# Its sixty variants can all be listed, and the word is no part of its numbers.
FEW = RECTANGLE.replace("{from: 11, to: 499}", "{from: 11, to: 70}").replace(
    "  height: {from: 503, to: 997}", "  height: {is: 503}\n  colour: {one_of: [red, blue]}"
).replace("statement: A", "statement: A {{ colour }}")  # fmt: skip


def sides(web, address):
    found = re.search(r"rectangle is (\d+) by (\d+)", web.read(address))
    return found and (int(found[1]), int(found[2]))


def allow(served, which):
    run("rules", served.room.course, "--own-practice", which)


def test_own_problems_are_offered_only_as_far_as_the_instructor_allows(served):
    web, whole, single = served.web, served.room.course_links()["001"], served.link("001")
    served.room.problem.with_name("shapes-02.yaml").write_text(
        RECTANGLE.replace("A rectangle\n", "A draft\n")
    )
    served.room.problem.with_name("shapes-03.yaml").write_text("title: [")

    def offered(link):
        listed = web.get(f"{link}/practice" if link else "/").raise_for_status().text
        found = [each for each in "123" if web.get(f"{link}/practice/shapes-0{each}").is_success]
        assert found == re.findall(r"/practice/shapes-0(\d)", listed)
        return "".join(found)

    for rule, expected in {"none": ["", "", ""], "assigned": ["1", "1", ""], "all": ["12", "1", ""]}.items():
        allow(served, rule)
        assert [offered(each) for each in (whole, single, "")] == expected


def test_no_open_sheet_is_shown_or_can_be_found_by_elimination(serving, tmp_path):
    room = Classroom(tmp_path, size=4, problem=FEW)
    with serving(room) as served:
        allow(served, "assigned")
        web, address = served.web, f"{served.link('001')}/practice/shapes-01?seed="
        taken = {room.sides(f"00{each}")[0] for each in "1234"}
        shown = [sides(web, f"{address}{seed}")[0] for seed in range(200)]
        # Far more are missing than are on sheets, and yet there is plenty to practise on.
        assert not taken & set(shown) and 25 <= len(set(shown)) <= 48

        def public(seed):
            return run("show", "shapes-01", "--course", room.course, "--seed", seed, "--json").lines[0]

        widths = [public(seed)["givens"]["width"] for seed in range(6)]
        assert sum(a == b for a, b in zip(widths, shown, strict=False)) <= 1
        room.do("extend", "--student", "002", "--until", "2099-01-01", "--why", "Ill.")
        room.do("settings", "--feedback", "solutions")
        assert [sides(web, f"{address}{seed}")[0] for seed in range(6)] == shown[:6]
        room.do("extend", "--student", "002", "--undo", "--why", "Well.")
        assert [sides(web, f"{address}{seed}")[0] for seed in range(6)] == widths


def test_a_problem_with_too_few_numbers_waits_for_the_solutions(serving, tmp_path):
    with serving(Classroom(tmp_path, size=1, problem=FEW.replace("to: 70", "to: 14"))) as served:
        allow(served, "assigned")
        page = served.web.post(f"{served.link('001')}/practice/shapes-01?seed=1", data={"solution": "asked"})
        assert "too few are left" in page.text and "503" not in served.web.words(page)


def test_practice_keeps_back_answers_that_may_be_the_same_on_every_sheet(serving, tmp_path):
    room = Classroom(tmp_path, size=1, options=("--problems", "5,22"))
    with serving(room) as served:
        web = served.web

        def tries():
            forms = [{"q22_claim": letter, "solution": "asked"} for letter in "abcd"]
            return [web.words(web.post("/practice/temperature-22?seed=1", data=form)) for form in forms]

        assert len(set(held := tries())) == 1 and "flattens" not in held[0]
        assert "Answer:" in web.post("/practice/temperature-05?seed=1", data={"solution": "asked"}).text
        room.do("settings", "--feedback", "solutions")
        assert sum("✓ Correct" in each for each in tries()) == 1


def test_a_link_remembers_what_is_solved_and_never_takes_it_away(served):
    allow(served, "assigned")
    whole = served.room.course_links()

    def answer(seed, is_right):
        web, address = served.caller(), f"{whole['001']}/practice/shapes-01?seed={seed}"
        width, height = sides(web, address)
        area = width * height if is_right else width + height
        web.post(address, data={"q1_area": area, "q1_half": area / 2}).raise_for_status()
        return "1 of 1 solved" in served.web.read(f"{served.link('001')}/practice")

    steps = [(1, False), (1, True), (2, True), (2, False), (3, False)]
    assert [answer(*each) for each in steps] == [False, False, True, True, True]
    assert "0 of 1 solved" in served.web.read(f"{whole['002']}/practice")


def test_suggestions_follow_this_students_slips_once_marks_are_out(served):
    room, whole = served.room, served.room.course_links()
    room.problem.with_name("shapes-02.yaml").write_text(RECTANGLE.replace("A rectangle\n", "A lawn\n"))
    other = RECTANGLE.replace("A rectangle\n", "A floor\n").replace("added:", "summed:")
    room.problem.with_name("shapes-03.yaml").write_text(other)
    allow(served, "all")
    added = sum(room.sides("001"))
    served.upload("001", q1_area=added, q1_half=added / 2)
    served.upload("002")

    def suggested(student):
        found = re.search(
            "Suggested for you (.*?) shapes 0 of", served.web.read(f"{whole[student]}/practice")
        )
        return found and found[1]

    assert suggested("001") == "hw, 1.1. You added the sides. A rectangle A lawn" and not suggested("002")
    room.do("settings", "--feedback", "verdicts")
    assert suggested("001") == "hw, 1.1. You lost marks here. A rectangle"
    room.do("settings", "--hold-marks")
    assert not suggested("001")
