"""Staff and students act at random through the pages' own forms, and a model follows along.

Staff send forms from stale pages, send them twice and undo them, and the server is restarted. Every form is
previewed first, and the preview must name just the totals that then move.
"""

import csv
import io
import os
import random
import re
from collections import Counter
from contextlib import ExitStack, closing

import pytest
from classroom import Classroom, run, sides_in
from oracle.term import Term
from page_forms import form, press
from staff_moves import HW, LEFT_OPEN, NEW_FILE, QUEUE, STAFF_MOVES, StaffMoves, answers

from workings.course.accounts.staff import Role

SECTIONS = {"001": "A", "002": "A", "003": "B"}
STEPS = 110


def totals_named_in(preview):
    """Each student's total before and after."""
    _, _, table = preview.text.partition("Course totals that change")
    rows = re.findall(
        r'<span class="soft">(\d+)</span></th><td>(.*?)</td><td>(.*?)</td>', table.partition("</details>")[0]
    )
    return {id_: [None if each == "none" else float(each[:-1]) for each in pair] for id_, *pair in rows}


class Simulation(StaffMoves):
    def __init__(self, folder, seed, serving, clock):
        self.room, self.dice, self.serving, self.clock = (
            Classroom(folder),
            random.Random(seed),
            serving,
            clock,
        )
        room = self.room
        (room.course / "course.yaml").write_text("time_zone: UTC\n")
        room.roster.write_text(
            "\n".join(["id,section", *(f"{id_},{each}" for id_, each in SECTIONS.items())])
        )
        room.do("generate", "--roster", room.roster)
        room.add_problem(2)
        room.add_problem(3)
        for name, *options in [
            ("quiz", "2", "--time-limit", 30),
            ("drill", "2-3", "--mode", "mastery"),
            ("exam", "2", "--due", "2020-01-01"),
        ]:
            run("generate", room.course, "-a", name, "--set", "shapes", "-p", *options)
        run("settings", room.course, "-a", "quiz", "--attempt-limit", 100)
        self.model = Term({each: room.sides(each) for each in SECTIONS}, SECTIONS)
        self.links = room.course_links()
        # Handouts leave the folder when their student is dropped.
        self.handouts = {each: room.handout(each).read_bytes() for each in SECTIONS}
        self.papers = {
            each: sides_in((room.course / "exam" / "handouts" / f"{each}.ipynb").read_text())[0]
            for each in SECTIONS
        }
        self.hours = iter(self.dice.sample(range(-200, 400), 599))
        self.open_pages, self.sent, self.seen, self.given = [], [], Counter(), set()
        self.stack, self.port, self.staff = ExitStack(), 0, []
        self.restart()

    def restart(self):
        """Browsers keep their cookies and their open pages."""
        self.stack.close()
        self.served = self.stack.enter_context(self.serving(self.room, port=self.port))
        self.port, self.web = int(self.served.url.rpartition(":")[2]), self.served.web
        if not self.staff:
            invitations = [
                self.served.invitation(f"Simulated {each}", Role.INSTRUCTOR) for each in ("First", "Second")
            ]
            self.staff = [type(self.web)(self.served.url).join(each) for each in invitations]

    def close(self):
        self.stack.close()
        for each in self.staff:
            each.close()

    def staff_step(self):
        dice, model = self.dice, self.model
        if self.open_pages and dice.random() < 0.2:
            self.send(*self.open_pages.pop(0))
            return
        kind = dice.choice([*STAFF_MOVES, "hand_in", "hand_in", "mark", "mark", "undo", "undo", "paper"])
        student = dice.choice([each for each in SECTIONS if not model.get("dropped", each)])
        if move := getattr(self, kind)(dice.choice(self.staff), student):
            if kind in LEFT_OPEN and dice.random() < 0.4:
                self.open_pages.append((kind, move, dict(model.facts)))
            else:
                self.send(kind, move, dict(model.facts))

    def send(self, kind, move, shown):
        """`shown` holds the facts as they were when the form's page was drawn."""
        model, who, book = self.model, move.form.caller, self.served.course.gradebook
        before, typed = model.totals(), {"why": "For a test."} | move.typed
        is_stale = move.form.fields.get("revision", [str(book.head())]) != [str(book.head())]
        unseen = [
            each for each in model.differing(move.wanted) if model.get(*each) != model.get(*each, facts=shown)
        ]
        preview = move.form.send(**typed, preview="yes")
        if "did not work" in preview.text:
            assert is_stale or move.may_be_refused, (kind, who.words(preview))
            self.seen["refused"] += 1
            return
        assert kind == "undo" or not unseen, "A stale page would overwrite what its sender had not seen."
        if "Go ahead" not in preview.text:
            assert not model.differing(move.wanted), kind
            return
        self.check()
        go_ahead = form(who, preview, "Go ahead")
        done = go_ahead.send()
        [number] = map(int, re.findall(r'action="/staff/history/(\d+)/undo"', done.text)[:1])
        newest = max((each.id for id_ in ("", *SECTIONS) for each in book.attempts("hw", id_)), default=0)
        model.record(
            number, {("file", newest) if key == NEW_FILE else key: each for key, each in move.wanted.items()}
        )
        moved = {id_: [before[id_], each] for id_, each in model.totals().items() if each != before[id_]}
        named = totals_named_in(preview)
        assert named.keys() == moved.keys(), kind
        assert all(named[each] == pytest.approx(moved[each], abs=0.0051) for each in moved), kind
        assert not (moved and "No grade changes" in preview.text)
        self.seen.update([kind, *(["a total moved"] if moved else [])])
        if not done.url.path.startswith("/staff/jobs/"):
            self.sent.append(go_ahead)

    def student_step(self):
        model, web, dice = self.model, self.web, self.dice
        student, name = (
            dice.choice([each for each in SECTIONS if not model.get("dropped", each)]),
            dice.choice(["quiz", "drill"]),
        )
        home, right = f"{self.links[student]}~{name}", dice.choice([0, 1, 1, 2])
        if model.get("draft", name):
            assert web.get(f"{home}/answer").status_code == 404
        elif name == "drill":
            number = dice.choice([2, 3])
            page, earlier = web.get(f"{home}/problems/{number}"), model.tries.get((student, number), [])
            assert bool(sides_in(page.text)) == (2 not in earlier)
            if 2 not in earlier:
                check = form(web, page, "Check")
                for _ in range(dice.choice([1, 2])):
                    check.send(**answers(sides_in(page.text)[0], right, number)).raise_for_status()
                model.tries[student, number] = [*earlier, right]
                self.seen["try"] += 1
        elif student not in model.started:
            assert not sides_in(web.get(f"{home}/answer").text)
            press(web, home, "Start the clock")
            model.started[student] = model.minute
        elif model.is_in_the_quiz(student):
            page = web.get(f"{home}/answer")
            review = press(web, page, "Review and submit", **answers(sides_in(page.text)[0], right, 2))
            model.typed[student] = right
            if dice.random() < 0.3 and ">Submit<" in review.text:
                press(web, review, "Submit").raise_for_status()
                model.quizzes[student] = model.typed.pop(student)
            self.seen["typed"] += 1
        else:
            assert "Your time is up" in web.read(home)

    def wait(self):
        self.clock.wait(minutes=20)
        self.model.minute += 20

    def check(self):
        """Each student's own page, and then the staff's gradebook."""
        model = self.model
        model.hand_in_quizzes()
        self.served.site.services.quiz_timer.hand_in_overdue()
        totals, rows = model.totals(), self.staff[0].get("/staff/gradebook").text.partition("<tbody>")[2]
        shown = dict(re.findall(r"</th><td>(\d+)</td>.*?<b>(.*?)</b>", rows, re.DOTALL))
        assert shown.keys() == model.grades().keys()
        for student, text in shown.items():
            assert (None if text == "–" else float(text)) == pytest.approx(totals[student], abs=0.051), (
                student
            )
        student = self.dice.choice(list(shown))
        own = re.search(r"Total so far (–|[\d.]+)", self.web.read(self.links[student]))[1]
        assert (None if own == "–" else float(own)) == pytest.approx(totals[student], abs=0.051), student

    def check_the_grades_file(self):
        job = press(self.staff[0], HW, "Grades as CSV")
        rows = csv.DictReader(
            io.StringIO(self.staff[0].get(f"{job.url.path}/file").content.decode("utf-8-sig"))
        )
        found = {
            row["id"]: (
                row["status"],
                float(row["score"]) if row["score"] else None,
                float(row["pending"]),
                bool(row["excused"]),
            )
            for row in rows
        }
        assert found.keys() == self.model.grades().keys()
        assert all(found[id_] == pytest.approx(each, abs=1e-4) for id_, each in self.model.grades().items())

    def empty_the_queue(self):
        who = self.staff[0]
        asking = [each for each in self.model.grades() if self.model.counted(each)]
        for student in asking:
            self.web.post(
                f"{self.links[student]}~hw/regrade", data={"part": "q1_area", "reason": "Please look."}
            ).raise_for_status()
        assert "Waiting (0)" not in who.read(QUEUE)
        for student in asking:
            press(who, f"{HW}/work?student={student}", "Reply and close", reply="It stands.")
        for button in ("Set it aside", "Dealt with"):
            while f">{button}<" in (page := who.get(QUEUE)).text:
                press(who, page, button)
        assert "Waiting (0)" in who.read(QUEUE)


@pytest.mark.parametrize("seed", range(int(os.environ.get("WORKINGS_TERMS", "2"))))
@pytest.mark.slow
def test_every_total_and_every_preview_matches_the_model(tmp_path, seed, serving, clock):
    with closing(Simulation(tmp_path, seed, serving, clock)) as simulation:
        dice = simulation.dice
        for number in range(1, STEPS + 1):
            simulation.staff_step()
            simulation.check()
            if dice.random() < 0.6:
                simulation.student_step()
            if dice.random() < 0.05:
                simulation.wait()
            if simulation.sent and dice.random() < 0.1:
                dice.choice(simulation.sent).send()
            if number % 50 == 0:
                simulation.restart()
            if number % 10 == 0:
                simulation.check_the_grades_file()
            simulation.check()
        simulation.empty_the_queue()
        simulation.check()
    assert {"undo", "hand_in", "mark", "paper", "try", "typed", "a total moved"} <= {*simulation.seen}, (
        simulation.seen
    )
