"""Staff and students act at random through the pages' own forms, and a model follows along.

Staff send forms from stale pages, send them twice and undo them, and the server is restarted. Every form is
previewed first, and the preview must name just the totals that then move.
"""

import csv
import io
import os
import random
import re
from collections import Counter, namedtuple
from contextlib import ExitStack, closing
from datetime import timedelta

import pytest
from classroom import RECTANGLE, Classroom, run, sides_in
from oracle.term import File, Term
from page_forms import form, press

from workings.course.accounts.staff import Role

SECTIONS = {"001": "A", "002": "A", "003": "B"}
PARTS = {"area": "q1_area", "part": "q1_half", "sentence": "q1_explain"}
STEPS = 110
HW, QUEUE = "/staff/a/hw", "/staff/a/hw/queue"
# A form with what is typed in it, what the model should then hold, and whether a fresh page may be refused.
Move = namedtuple("Move", "form typed wanted may_be_refused", defaults=[False])
# Some of a page.
Piece = namedtuple("Piece", "text")
NEW_FILE = ("file", "new")


def totals_named_in(preview):
    """Each student's total before and after."""
    _, _, table = preview.text.partition("Course totals that change")
    rows = re.findall(
        r'<span class="soft">(\d+)</span></th><td>(.*?)</td><td>(.*?)</td>', table.partition("</details>")[0]
    )
    return {id_: [None if each == "none" else float(each[:-1]) for each in pair] for id_, *pair in rows}


def answers(sides, right, number=1):
    """With this many of its two points. With one, the half follows from a wrong area."""
    area = sides[0] * sides[1] + (0 if right == 2 else 100)
    return {f"q{number}_area": area, f"q{number}_half": area / 2 if right else 7}


class Simulation:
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

    def moment(self, hour):
        return "" if hour is None else f"{self.clock.start + timedelta(hours=hour):%Y-%m-%dT%H:%M}"

    def hour(self):
        # The term's own clock never moves as far as the first of these that is still to come.
        return self.dice.choice([None, -100, 100, 200, 300])

    def changing(self, wanted):
        """A field that is left as the page showed it asks for nothing."""
        return self.model.differing(wanted)

    def form_at(self, who, page, action):
        """For a page that has several buttons of one name."""
        markup = who.get(page).text
        start = markup.index(f'<form method="post" action="{action}')
        part = Piece(markup[start : markup.index("</form>", start)])
        return form(who, part, "")

    def settings(self, who, student):
        options = {"due": self.hour(), "late_penalty": self.dice.choice([0, 12.5, 50])}
        options["counts"] = self.dice.choice(["latest", "first", "best", "on-time"])
        name = self.dice.choice(list(options))
        typed = {name: self.moment(options[name]) if name == "due" else options[name]}
        return Move(
            form(who, f"{HW}/manage", "Save the settings"), typed, self.changing({(name,): options[name]})
        )

    def rules(self, who, student):
        name, weight, drop = (
            self.dice.choice(["hw", "quiz", "drill"]),
            self.dice.choice([1, 2, 5]),
            self.dice.choice([0, 1, 2]),
        )
        wanted = self.changing({("weight", name): weight, ("drop",): drop})
        return Move(
            form(who, "/staff/gradebook", "Save the rules"),
            {f"weight-{name}": weight, "drop_lowest": drop},
            wanted,
        )

    def publish(self, who, student):
        name = self.dice.choice(["quiz", "drill"])
        is_draft = self.model.get("draft", name)
        if not is_draft and self.dice.random() < 0.6:
            return None
        sent = form(who, f"/staff/a/{name}/manage", "Publish" if is_draft else "Make it a draft")
        return Move(sent, {}, {("draft", name): None if is_draft else True})

    def delete(self, who, student):
        if self.model.get("deleted", "exam"):
            last = max(number for number, each in self.model.actions.items() if ("deleted", "exam") in each)
            return self.undo(who, student, last)
        return Move(form(who, "/staff/a/exam/manage", "Delete"), {}, {("deleted", "exam"): True})

    def section_due(self, who, student):
        section, hour = self.model.get("section of", student), self.hour()
        wanted = self.changing({("section due", section): hour})
        return Move(
            form(who, f"{HW}/manage", "Save the sections"), {f"until-{section}": self.moment(hour)}, wanted
        )

    def extend(self, who, student):
        hour, excused = self.hour(), self.dice.choice([None, None, True])
        sent = form(who, f"{HW}/student?student={student}", "Save the exceptions")
        typed = {"until": self.moment(hour), "excused": ["yes"] if excused else []}
        return Move(sent, typed, self.changing({("extension", student): hour, ("excused", student): excused}))

    def drop(self, who, student):
        is_dropped = self.model.get("dropped", "003")
        if not is_dropped and self.dice.random() < 0.5:
            return None
        sent = form(
            who,
            "/staff/students" + ("?show=dropped" if is_dropped else ""),
            "Bring" if is_dropped else "Drop",
        )
        return Move(sent, {"student": "003"}, {("dropped", "003"): None if is_dropped else True})

    def move(self, who, student):
        section = self.dice.choice("AB")
        return Move(
            form(who, "/staff/students", "Move"),
            {"student": student, "to": section},
            {("section of", student): section},
        )

    def time_factor(self, who, student):
        factor, sent = (
            self.dice.choice([1, 1.5]),
            form(who, f"/staff/students/one?student={student}", "Save the details"),
        )
        return Move(sent, {"time_factor": factor}, self.changing({("factor", student): factor}))

    def more_time(self, who, student):
        model = self.model
        if student in model.started:
            wanted = {("time until", student): max(model.quiz_ends(student), model.minute) + 7}
        else:
            wanted = {("extra minutes", student): (model.get("extra minutes", student) or 0) + 7}
        return Move(
            form(who, "/staff/a/quiz/clocks", "Give the ticked"), {"student": student, "minutes": 7}, wanted
        )

    def paper(self, who, student):
        if self.model.get("deleted", "exam"):
            return self.delete(who, student)
        right, sent = self.dice.choice([0, 1, 2]), form(who, f"/staff/a/exam/paper?code={student}", "Save")
        return Move(sent, answers(self.papers[student], right, 2), self.changing({("paper", student): right}))

    def hand_in(self, who, student):
        (width, height), pick = self.model.sides[student], self.dice.choice
        area = pick([width * height, width * height, width + height, None])
        owner = pick([student, student, student, ""])
        part = pick([None, area / 2, area / 4]) if area == width * height and owner else None
        file = File(owner, next(self.hours), area, part, pick(["", "Rows.", "Columns."]), False)
        self.room.handout(student).write_bytes(self.handouts[student])
        text = self.room.work(
            student, q1_area=area, q1_half=part or "...", q1_explain=f'"""{file.sentence}"""'
        )
        text = "broken" if area is None else text if owner else re.sub(r"WK-[-\w]+", "", text)
        upload = (f"{owner or 'stray'}.ipynb", (text + " " * (200 + file.hour)).encode())
        typed = {"submissions": upload, "at": self.moment(file.hour)}
        return Move(form(who, f"{HW}/manage", "Grade it"), typed, {NEW_FILE: file})

    def some_file(self, is_wanted):
        files = [
            (subject[1], each) for subject, each in self.model.facts.items() if subject[0] == "file" and each
        ]
        files = [
            each for each in files if is_wanted(*each) and not self.model.get("dropped", each[1].student)
        ]
        return self.dice.choice(files) if files else (0, None)

    def give(self, who, student):
        number, file = self.some_file(lambda n, each: not (each.student or each.is_aside or n in self.given))
        if not file:
            return None
        self.given.add(number)
        wanted = {("file", number): file._replace(is_aside=True), NEW_FILE: file._replace(student=student)}
        return Move(self.form_at(who, QUEUE, f'{QUEUE}/files/{number}"'), {"student": student}, wanted)

    def set_aside(self, who, student):
        number, file = self.some_file(lambda _, each: each.student)
        if not file:
            return None
        action = f"{QUEUE}/files/{number}/{'back' if file.is_aside else 'aside'}"
        wanted = {("file", number): file._replace(is_aside=not file.is_aside)}
        return Move(self.form_at(who, f"{HW}/work?student={file.student}", action), {}, wanted)

    def set_time(self, who, student):
        (number, file), hour = (
            self.some_file(lambda _, each: each.student and not each.is_aside),
            next(self.hours),
        )
        if not file:
            return None
        sent = self.form_at(who, f"{HW}/work?student={file.student}", f"{QUEUE}/files/{number}/time")
        return Move(sent, {"at": self.moment(hour)}, {("file", number): file._replace(hour=hour)})

    def choose(self, who, student):
        readable = [number for number, each in self.model.files(student).items() if each.area is not None]
        if not readable[1:]:
            return None
        number = self.dice.choice([None, *readable])
        sent = self.form_at(who, f"{HW}/work?student={student}", f"{HW}/work/count")
        return Move(sent, {"attempt": number or ""}, {("choice", student): number})

    def mark(self, who, student):
        name, score = self.dice.choice(list(PARTS)), self.dice.choice([None, 0, 0.5, 1])
        page, typed = (
            f"{HW}/work?student={student}",
            {"withdraw": "yes"} if score is None else {"score": score},
        )
        if not (file := self.model.counted(student)):
            return Move(form(who, page, "Save the mark"), typed, {("whole", student): score})
        markup = who.get(page).text.partition(f'id="{PARTS[name]}"')[2]
        sent = form(who, Piece(markup), "Save the mark")
        return Move(sent, typed, {("mark", student, name, getattr(file, name)): score})

    def regrade(self, who, student):
        divisor = self.dice.choice([2, 4])
        self.room.problem.write_text(RECTANGLE.replace("area / 2", f"area / {divisor}"), encoding="utf-8")
        return Move(form(who, f"{HW}/problems", "See what"), {}, {("divisor",): divisor})

    def undo(self, who, student, number=None):
        if not self.model.actions:
            return None
        number = number or self.dice.choice(list(self.model.actions)[-6:])
        page = who.get(f"/staff/history/{number}")
        if f'action="/staff/history/{number}/undo"' not in page.text:
            return None
        return Move(
            form(who, page, "Undo"), {}, self.model.undoing(number), number != max(self.model.actions)
        )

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


STAFF_MOVES = [
    "settings", "rules", "publish", "delete", "section_due", "extend", "drop", "move", "time_factor",
    "more_time", "paper", "hand_in", "give", "set_aside", "set_time", "choose", "mark", "regrade", "undo",
]  # fmt: skip
# The forms that may be sent long after their page was drawn.
LEFT_OPEN = {"settings", "rules", "section_due", "extend", "move", "set_aside", "set_time", "mark", "paper"}


@pytest.mark.parametrize("seed", range(int(os.environ.get("WORKINGS_TERMS", "2"))))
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
