import random

import pytest

from workings.autograder.marking.sheet_result import mark_sheet
from workings.generators.draw import Drawer
from workings.practice.notebooks import draw_sheet
from workings.reports.copying.borrowed_answers import Layout, Lookalikes, unexplained
from workings.reports.copying.shared_answers import chains_of, shared_notes
from workings.solutions.definition.catalog import Catalog

PROBLEMS = Catalog().set("temperature").problems


def answers_to(questions):
    return {each.variable(part): part.shown_answer for each in questions for part in each.parts}


def honest_work(sheet, misread, chance):
    """Some problems are worked rightly from misread numbers, and some answers have a wrong digit."""
    pairs = zip(sheet.questions, misread.questions, strict=True)
    answers = answers_to(other if chance.random() < 0.15 else own for own, other in pairs)
    for name, text in answers.items():
        digits = [position for position, character in enumerate(text) if character.isdigit()]
        if digits and chance.random() < 0.1:
            at = chance.choice(digits)
            answers[name] = f"{text[:at]}{chance.randrange(10)}{text[at + 1 :]}"
    return answers


def results_of(sheet, answers):
    results = mark_sheet(sheet, answers).results
    return {question.number: each.parts for question, each in zip(sheet.questions, results, strict=True)}


def notes(students):
    """Each is an id, a sheet and any answers. No sheet is kept, as a thousand fill most of a gigabyte."""
    layout, ranges, wrong = None, [], {}
    for student, sheet, answers in students:
        layout = layout or Layout(sheet)
        ranges.append((student, layout.ranges_of(sheet)))
        if answers:
            wrong[student] = unexplained(results_of(sheet, answers))
    lookalikes = Lookalikes(layout, ranges)
    return {student: found for student, each in wrong.items() if (found := lookalikes.notes(student, each))}


def test_only_students_who_share_wrong_answers_get_that_note():
    chance, sheets = random.Random(2), [draw_sheet(PROBLEMS, Drawer.for_seed(seed)) for seed in range(120)]
    work = [honest_work(own, misread, chance) for own, misread in zip(sheets[:60], sheets[60:], strict=True)]
    pasted = answers_to(sheets[119].questions[number - 1] for number in (8, 17))
    work[:3] = [each | pasted for each in work[:3]]
    chains = {
        f"s{n}": chains_of(
            results_of(sheets[n], each), {q.number: q.key.variant for q in sheets[n].questions}
        )
        for n, each in enumerate(work)
    }
    found = shared_notes(chains)
    assert sorted(found) == ["s0", "s1", "s2"]
    assert "with s0, s2, in problems 8, 17" in found["s1"]


@pytest.mark.slow
def test_an_honest_class_of_1000_gets_no_note_and_a_copier_in_it_does(no_diagnosis):
    chance = random.Random(1)
    outsiders = [draw_sheet(PROBLEMS, Drawer.for_seed(-seed)) for seed in range(1, 101)]

    def students():
        for seed in range(1000):
            sheet = draw_sheet(PROBLEMS, Drawer.for_seed(seed))
            yield f"s{seed}", sheet, honest_work(sheet, chance.choice(outsiders), chance)
        source, own = (draw_sheet(PROBLEMS, Drawer.for_seed(seed)) for seed in (7, 1000))
        copied = [source.questions[number - 1] for number in (5, 17, 18)]
        yield "s1000", own, answers_to(own.questions) | answers_to(copied)

    found = notes(students())
    assert list(found) == ["s1000"]
    [note] = found["s1000"]
    assert "those of s7" in note
    assert "q5_scaled = " in note


@pytest.mark.parametrize("chosen", ["5", "3,9", "13-16"])
def test_a_whole_short_assignment_copied_from_an_absent_student_is_noticed(chosen):
    problems = Catalog().select([chosen], within="temperature")
    sheets = {f"s{seed}": draw_sheet(problems, Drawer.for_seed(seed)) for seed in range(25)}
    work = {"s1": answers_to(sheets["s2"].questions)}
    assert list(notes((each, sheet, work.get(each)) for each, sheet in sheets.items())) == ["s1"]
