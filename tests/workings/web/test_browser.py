"""Each person's path in Chromium, with axe-core run on every page at phone width."""

import csv
import math
import re
import zipfile
from base64 import b64decode

from authors_notebooks import DOT
from browsing import audit, download, follow, press, see
from classroom import RECTANGLE, run
from playwright.sync_api import expect

from workings.course.accounts.staff import Role


def test_a_visitor_practises_and_explores(page, launch):
    url = launch().url
    page.goto(url)
    audit(page, "0 of 30 solved")

    def right_answers():
        shown = run("show", "temperature-05", "--seed", page.url.partition("seed=")[2], "--json").lines[0]
        scaled = [score / shown["givens"]["T"] for score in shown["givens"]["scores"]]
        exps = [math.exp(each) for each in scaled]
        steps = [scaled, exps, [sum(exps)], [each / sum(exps) for each in exps]]
        return [", ".join(f"{each:.6f}" for each in step) for step in steps]

    page.goto(f"{url}/practice/temperature-05?seed=3")
    page.get_by_role("textbox").first.fill("100/2, 7")
    page.keyboard.press("Enter")
    see(page, "Not right. Read as 50, 7.")
    press(page, "Show the worked solution")
    audit(page, "Answer:")
    follow(page, "Practise")
    page.locator(".notice a").click()
    see(page, "0 of 30 solved in this set")
    page.wait_for_load_state()
    page.get_by_role("textbox").first.focus()
    for position, typed in enumerate(right_answers(), start=1):
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_text("✓ Correct")).to_have_count(position)
    see(page, "1 of 30 solved in this set")

    follow(page, "Explore")
    audit(page, "T = 1.00")
    ranking = [each.split()[1] for each in page.get_by_role("rowheader").all_inner_texts()]
    page.get_by_role("slider").press("End")
    see(page, "T = 5.00")
    weights = [math.exp(score / 5) for score in (4, 3, 2.4, 1.6, 1, 0.2, -0.5, -2)]
    shares = [each / sum(weights) for each in weights]
    entropy = -sum(each * math.log2(each) for each in shares)
    see(page, f"{shares[0]:.1%} top token {entropy:.3f} bits of entropy k = 7")
    assert [each.split()[1] for each in page.get_by_role("rowheader").all_inner_texts()] == ranking
    greedy, sampled = (set(each.split()) for each in page.locator(".draws").all_inner_texts())
    assert greedy == {"blue"} and len(sampled) > 3
    page.get_by_label("Prompt").select_option("france")
    see(page, "49,144 others")
    audit(page, "1. ' Paris'")


def test_a_formula_is_typeset_as_it_is_typed(page, launch):
    page.goto(f"{launch().url}/practice/classification-10?seed=3")
    box = page.get_by_label("as a formula")
    box.fill("1/(1+e⁻ᶻ)")
    expect(page.locator("[id$=sigmoid-said] mfrac msup")).to_have_text("e−z")
    box.fill("1/2z <b>")
    see(page, "Cannot be read.")
    box.fill("e^z/(e^z+1)")
    box.press("Enter")
    audit(page, "✓ Correct")


def test_a_student_answers_uploads_and_asks_for_a_regrade(page, served):
    (width, height), referers = served.room.sides("001"), []
    page.on("request", lambda request: referers.append(request.headers.get("referer", "")))
    page.goto(served.url + served.link("001"))
    audit(page, "2 of 2 attempts left")
    follow(page, "Answer in the page")
    audit(page, "Find its area")
    page.get_by_label("Find its area").fill(str(width + height))
    page.get_by_label("Find half").fill("9/2")
    see(page, "Read as 4.5")
    page.reload()
    expect(page.get_by_label("Find half")).to_have_value("9/2")
    page.get_by_label("Why multiply").fill("Typed just before the click.")
    press(page, "Review and submit")
    audit(page, "3 answered")
    press(page, "Submit")
    audit(page, "You added the sides.")

    follow(page, "My homework")
    assert f"{width} by {height}" in download(page, "Download your notebook").read_text()
    page.get_by_label("Your saved notebook").set_input_files(
        served.room.hand_in("a.ipynb", served.room.work("001"))
    )
    press(page, "Submit the notebook")
    see(page, "2 of 4 points")
    page.get_by_role("combobox").select_option("q1_half")
    page.get_by_label("Why should its mark change").fill("Please look again.")
    press(page, "Send the request")
    audit(page, "Waiting for a reply.")
    follow(page, "My homework")
    see(page, "You have used all your attempts.")
    page.goto(f"{served.url}{served.link('001')}/solutions")
    audit(page, "have not been released")
    assert set(referers) <= {"", f"{served.url}/", f"{served.url}/static/page.js"}


def test_a_student_needs_no_javascript(browser, served):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{served.url}{served.link('001')}/answer")
        page.get_by_label("Find its area").fill(str(math.prod(served.room.sides("001"))))
        press(page, "Review and submit")
        see(page, "1 answered")
        press(page, "Submit")
        see(page, "1 of 4 points")


def test_a_ta_drills_down_marks_by_keyboard_and_clears_the_queue(page, served):
    rows, (width, height) = (
        "Each of the rows holds as many squares as there are columns",
        served.room.sides("001"),
    )
    served.upload("001", q1_area=width + height, q1_explain=f'"{rows}"')
    served.upload("002", q1_explain=f'"{rows}."')
    served.upload("003", q1_explain=f'"{rows} too"', q1_half='"lots"')
    served.web.post(f"{served.link('001')}/regrade", data={"part": "q1_area", "reason": "I misread it."})
    page.goto(served.url + served.invitation("Simulated TA"))
    audit(page, "Join as a TA")
    page.get_by_label("Password").fill("simulated password")
    press(page, "Join")
    follow(page, "hw")
    audit(page, "3 of 5 graded")
    served.upload("004")
    see(page, "4 of 5 graded")
    see(page, "1 student added the sides.")
    follow(page, "added")
    audit(page, "You added the sides.")
    follow(page, "Simulated 001")
    audit(
        page,
        re.compile(rf"Typed\s*{width + height}\s*Read as\s*{width + height}\s*Accepted\s*{width * height}"),
    )

    follow(page, "Prose")
    audit(page, "4 to mark")
    follow(page, "A rectangle")
    audit(page, "2 students wrote")
    for key in "12ac":
        page.keyboard.press(key)
    page.keyboard.type("Clear and short.\n")
    see(page, "3 of 4 marked")
    page.wait_for_load_state()
    expect(page.get_by_role("checkbox").first).to_be_focused()
    for key in ("1", "q", "Enter"):
        page.keyboard.press(key)
    see(page, "Nothing is waiting")
    follow(page, "Review marks")
    audit(page, "2 of 2, for 2 students")

    follow(page, "Queue")
    audit(page, "typed as “lots”")
    press(page, "Dealt with")
    expect(page.get_by_text("lots")).to_have_count(0)
    follow(page, "Simulated 001")
    page.get_by_label("Score, of 1").first.fill("0.5")
    page.get_by_label("Reply to the student").fill("Half is fair.")
    press(page, "Reply and close")
    expect(page.get_by_text("None is waiting.")).to_have_count(2)
    assert [each["score"] for each in served.room.grade().values()] == [3.5, 4, 3, 3, None]
    assert served.room.part("004", "explain")["comment"] == "Clear and short."


def test_an_instructor_runs_a_term_with_no_terminal(page, launch, tmp_path):
    """Two sections and three assignments. Each rectangle has two points for numbers, and none for prose."""
    course, roster = tmp_path / "course", tmp_path / "roster.csv"
    run("init", course, "--time-zone", "America/New_York")
    (problems := course / "problems" / "shapes").mkdir()
    for number in (1, 2, 3):
        (problems / f"shapes-0{number}.yaml").write_text(
            re.sub(r"(?s)  explain:.*(?=mistakes)", "", RECTANGLE)
        )
    rows = [
        f"00{n},Simulated 00{n},simulated00{n}@example.edu,{section}" for n, section in enumerate("AAB", 1)
    ]
    roster.write_text("\n".join(["id,name,email,section", *rows]))
    server = launch(course)
    page.goto(server.invitation)
    page.get_by_label("Name").fill("Simulated Instructor")
    page.get_by_label("Password").fill("simulated password")
    press(page, "Join")
    follow(page, "Enrol your roster")
    page.get_by_label("Roster").set_input_files(roster)
    press(page, "Enrol them")
    audit(page, "Enrolled (001, 002, 003)")
    press(page, "Go ahead")
    follow(page, "Continue")
    audit(page, "3 enrolled")

    def make(name, *numbers, **fields):
        page.goto(f"{server.url}/staff/new")
        page.get_by_label("Name (such as").fill(name)
        page.get_by_role("searchbox").fill("rectangle by")
        page.keyboard.press("Enter")
        for number in numbers:
            page.get_by_label(f"{number}. A rectangle").check()
            if len(numbers) > 1:
                page.get_by_label(f"Who gets shapes-0{number}").select_option("A")
        for field, text in fields.items():
            page.locator(f"[name={field}]").fill(text)
        page.get_by_role("button", name="Make the handouts").dblclick()
        see(page, "3 handouts (3 new)")
        follow(page, "Continue")
        audit(page, "This is a draft")
        press(page, "Publish")
        see(page, "Published.")

    def hand_in(name, **students):
        """A student who is not right adds the sides, and halves that."""
        with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
            for student, is_right in students.items():
                text = (course / name / "handouts" / f"00{student[1]}.ipynb").read_text("utf-8")
                width, height = map(int, re.search(r"is (\d+) by (\d+)", text).groups())
                area = width * height if is_right else width + height
                text = text.replace("_area = ...", f"_area = {area}").replace(
                    "_half = ...", f"_half = {area / 2}"
                )
                archive.writestr(f"{student}.ipynb", text)
        page.goto(f"{server.url}/staff/a/{name}/manage")
        page.get_by_label("The zip from").set_input_files(tmp_path / "all.zip")
        page.get_by_text("Times and owners").click()
        page.get_by_label("Count all as").fill("2020-03-11T09:00")
        press(page, "Grade it")
        press(page, "Go ahead")
        follow(page, "Continue")

    make("week 1", 1, title="Week 1: Areas", due="2020-03-10T17:00", late_penalty="20")
    page.get_by_label("Section B is due").fill("2020-03-12T17:00")
    press(page, "Save the sections")
    audit(page, "is due 2020-03-12 17:00 EDT")
    hand_in("week 1", s1=True, s2=False, s3=True)
    see(page, "1 student added the sides.")
    make("week 2", 2, 3, due="2020-03-17T17:00", weight="3")
    hand_in("week 2", s1=False, s2=True)
    follow(page, "Contents and regrade")
    audit(page, "2 points")
    follow(page, "Export")
    audit(page, "To hand out")
    copy = download(page, "Download as YAML")
    page.goto(f"{server.url}/staff/new")
    page.get_by_text("Or start from").click()
    audit(page, "Pools")
    page.get_by_label("The YAML file").set_input_files(copy)
    page.get_by_label("Call it").fill("week 3")
    press(page, "Make it from the file")
    press(page, "Go ahead")
    follow(page, "Continue")
    press(page, "Publish")
    see(page, "Published.")
    page.get_by_label("Weight in").fill("1")
    press(page, "Save the settings")
    see(page, "Weight changed from 3 to 1")
    hand_in("week 3", s1=True, s2=True, s3=True)

    def totals():
        follow(page, "Gradebook")
        see(page, "Missing work counts")
        return page.locator("tbody b").all_inner_texts()

    # By week, 001 has 80, 50 and 100; 002 has 40, 100 and 100; and 003, in section B, has 100, 0 and 100.
    assert totals() == ["66.0", "88.0", "40.0"]
    page.get_by_text("Weights, and dropping").click()
    page.get_by_label("Assignments to drop").fill("1")
    press(page, "Save the rules")
    audit(page, "Drop lowest changed from 0 to 1")
    press(page, "Export as CSV")
    with download(page, "Download gradebook").open(encoding="utf-8-sig") as file:
        assert [row["total"] for row in csv.DictReader(file)] == ["90", "100", "100"]
    follow(page, "History")
    audit(page, "Section B is due")
    press(page, "Undo")
    see(page, "Drop lowest changed from 1 to 0")
    press(page, "Go ahead")
    see(page, "undone by Simulated Instructor")
    assert totals() == ["66.0", "88.0", "40.0"]

    page.goto(f"{server.url}/staff/a/week%201/manage")
    press(page, "Release the solutions")
    press(page, "Go ahead")
    see(page, "They are released.")
    follow(page, "Extensions")
    page.get_by_label("Students (ids").fill("001\n002")
    page.get_by_label("Extension until").fill("2099-01-01T12:00")
    page.get_by_label("Reason").fill("The lab was closed.")
    press(page, "Preview")
    press(page, "Go ahead")
    audit(page, "was 1.6 of 2, 1 day late; now 2 of 2. They can submit")
    follow(page, "Simulated 001")
    see(page, "Personal link")
    follow(page, "Staff")
    page.get_by_label("Name").fill("Simulated TA")
    press(page, "Invite")
    audit(page, "Send this link to Simulated TA")
    press(page, "Sign out")
    audit(page, "Staff sign-in")


def test_the_report_as_a_file_sorts_and_filters_with_no_server(page, room):
    room.hand_in("1.ipynb", room.work("001", q1_half=1))
    room.hand_in("3.ipynb", room.work("003"))
    room.grade()
    page.goto((room.course / "hw" / "reports" / "index.html").as_uri())
    audit(page, "2 of 3 graded")
    names = page.locator("#students tbody th")
    press(page, "Score")
    press(page, "Score")
    expect(names).to_have_text(["Simulated 003", "Simulated 001", "Simulated 002"])
    expect(page.locator("#students td.mark")).to_have_text(["2", "1", ""])
    follow(page, "missing")
    expect(names).to_have_text(["Simulated 002"])
    page.get_by_label("Show").select_option("")
    page.get_by_label("Search").fill("001")
    expect(names).to_have_text(["Simulated 001"])
    page.locator(".map svg").click(position={"x": 2, "y": 2})
    expect(page).to_have_url(re.compile(r"feedback/003\.html#q1"))


def test_the_report_as_a_file_shows_a_student_in_each_of_their_sections(page, room):
    rows = ["001,Simulated 001,a", "002,Simulated 002,A and B's", "003,Simulated 003,B's"]
    room.roster.write_text("\n".join(["id,name,section", *rows]), encoding="utf-8")
    room.do("generate", "--roster", room.roster)
    room.grade(path=room.hand_in("1.ipynb", room.work("001")))
    page.goto((room.course / "hw" / "reports" / "index.html").as_uri())
    for section, names in {"A": ["001", "002"], "B's": ["002", "003"]}.items():
        page.locator("#section").select_option(section)
        expect(page.locator("#students tbody th")).to_have_text([f"Simulated {each}" for each in names])


def test_an_instructor_writes_a_problem(page, served):
    page.goto(served.url + served.invitation("Simulated Author", Role.INSTRUCTOR))
    page.get_by_label("Password").first.fill("simulated password")
    page.keyboard.press("Enter")
    follow(page, "Problems")
    audit(page, "Start a set")
    page.get_by_label("Name").fill("motion")
    press(page, "Start with an example")
    audit(page, "No fault found")
    path, editor = served.room.course / "problems" / "motion" / "motion-01.yaml", page.get_by_label("in YAML")
    example = editor.input_value()

    minutes = int(re.search(r"in (\d+) minutes", page.locator("#variant").inner_text())[1])
    page.get_by_label("in hours").fill(str(minutes / 100))
    see(page, "You divided by 100")
    expect(page.get_by_label("in hours")).to_be_focused()

    editor.fill(broken := example.replace("is: minutes / 60", "is: minuts / 60"))
    audit(page, "Did you mean minutes?")
    see(page, "A cyclist rides")
    follow(page, "line")
    assert (
        editor.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
        == "    is: minuts / 60"
    )
    page.get_by_role("button", name="Save", exact=True).dblclick()
    see(page, "✓ Saved.")
    assert path.read_text("utf-8") == broken

    path.write_text(example.replace("A cyclist", "A runner"), "utf-8")
    editor.fill(mine := example.replace("A cyclist", "A skater"))
    page.keyboard.press("Control+s")
    audit(page, "your text was not saved")
    see(page, "A skater rides")
    press(page, "Save mine over it")
    see(page, "✓ Saved.")
    assert path.read_text("utf-8") == mine

    editor.fill(unsaved := mine.replace("A skater", "See ![A dot](dot.png). A skater"))
    page.get_by_text("Pictures and data").click()
    page.get_by_label("A picture or").set_input_files(served.room.hand_in("dot.png", b64decode(DOT)))
    page.get_by_role("button", name="Upload").dblclick()
    see(page, "![Say what it shows](dot.png)")
    expect(page.get_by_role("img", name="A dot")).to_have_attribute("src", f"data:image/png;base64,{DOT}")
    assert (editor.input_value(), path.read_text("utf-8")) == (unsaved, mine)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{served.url}/staff/write/motion")
    audit(page, "Replace or remove")


def test_text_that_is_typed_before_the_editors_script_arrives_is_not_taken_for_saved(page, served):
    page.goto(served.url + served.invitation("Simulated Author", Role.INSTRUCTOR))
    page.get_by_label("Password").first.fill("simulated password")
    press(page, "Join")
    see(page, "Assignments")
    held, editor = [], page.get_by_label("in YAML")
    page.route("**/write.js", lambda route: held.append(route))
    page.goto(f"{served.url}/staff/write/shapes/shapes-01.yaml", wait_until="commit")
    editor.fill("title: Not saved")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    page.wait_for_load_state()
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
