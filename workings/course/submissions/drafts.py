"""Answers typed in the page and not yet submitted. Nothing here looks at whether they are right."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup

from workings.autograder.kinds.registry import marker_of
from workings.autograder.marking.computed_answers import Computed
from workings.autograder.reading.lines.layout import with_line_breaks
from workings.autograder.reading.lines.statements import Line, Lines
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import MAX_PROSE, as_one_text, is_blank
from workings.common.tokens import digest_of
from workings.course.submissions.eligibility import Eligibility
from workings.errors import WorkingsError
from workings.generators.handouts.sheet import Sheet
from workings.solutions.parts import Part
from workings.solutions.rendering.markup import as_html
from workings.store.records import Attempt

_TICKED = ("radios", "ticks", "pairs")


@dataclass(frozen=True)
class Reading:
    read_as: str = ""
    # Why it cannot be read.
    fault: str = ""
    # MathML. It is made from the tree that was read, and so holds none of the student's own text.
    typeset: str = ""


@dataclass(frozen=True)
class Draft:
    """What the answer page holds: the last submission on this sheet, with what has been typed since."""

    sheet: str
    # None of these is blank.
    answers: dict[str, str]
    base: Attempt | None
    submitted: dict[str, str]
    # The names of all its parts, answered or not.
    names: list[str]

    @property
    def changed(self) -> set[str]:
        """The parts whose answers are not the ones submitted."""
        return {name for name, _ in self.answers.items() ^ self.submitted.items()}

    @property
    def version(self) -> str:
        """Lets a submission be exactly the draft that the student reviewed."""
        return digest_of(json.dumps([self.sheet, self.answers, self.names], sort_keys=True))


def parts_by_variable(sheet: Sheet) -> dict[str, Part]:
    return {question.variable(part): part for question in sheet.questions for part in question.parts}


def load_draft(allowed: Eligibility, parts: Mapping[str, Part]) -> Draft:
    own = (each for each in reversed(allowed.grade.attempts) if each.sheet == allowed.sheet.code)
    # A try starts empty, as it has fresh numbers.
    base = None if allowed.assignment.is_mastery else next((each for each in own if not each.fault), None)
    submitted = as_on_the_page(base, parts) if base else {}
    answers = {
        name: text for name, text in (submitted | typed_since(allowed)).items() if text and name in parts
    }
    return Draft(allowed.sheet.code, answers, base, submitted, list(parts))


def typed_since(allowed: Eligibility) -> dict[str, str]:
    """What has been typed and not submitted. An empty text rubs a submitted answer out."""
    return allowed.assignment.course.gradebook.drafts.typed(allowed.sheet.code)


def same_as(allowed: Eligibility, draft: Draft, parts: Mapping[str, Part]) -> Attempt | None:
    """The last submission that has just these answers."""
    own = (each for each in reversed(allowed.submissions) if each.sheet == draft.sheet)
    return next((each for each in own if as_on_the_page(each, parts) == draft.answers), None)


def has_unsubmitted_work(allowed: Eligibility) -> bool:
    if not typed_since(allowed):
        return False
    return bool(load_draft(allowed, parts_by_variable(allowed.assignment.sheet(allowed.sheet))).changed)


def save_draft(allowed: Eligibility, parts: Mapping[str, Part], answers: Mapping[str, str]) -> Draft:
    """Answers that are not named keep what they had, so two tabs can work on different problems."""
    if not allowed.may_type:
        raise WorkingsError(f"This was not saved. {allowed.refusal}")
    if too_long := [variable for variable, typed in answers.items() if len(typed) > MAX_PROSE]:
        raise WorkingsError(f"The answer {too_long[0]} is longer than {MAX_PROSE:,} characters. Shorten it.")
    book, sheet = allowed.assignment.course.gradebook, allowed.sheet.code
    submitted = load_draft(allowed, parts).submitted
    with book.transaction():
        book.drafts.forget(sheet, answers)
        for variable, typed in answers.items():
            if typed != submitted.get(variable, ""):
                book.drafts.save(sheet, variable, typed)
    return load_draft(allowed, parts)


def as_on_the_page(attempt: Attempt, parts: Mapping[str, Part]) -> dict[str, str]:
    """A submission's answers as the page's boxes and ticks hold them."""
    texts = {name: _box_text(each, parts[name]) for name, each in attempt.answers.items() if name in parts}
    return {
        name: text.encode(errors="replace").decode() for name, text in texts.items() if not is_blank(text)
    }


def _box_text(answer: str | Computed, part: Part) -> str:
    if isinstance(answer, Computed):
        answer = answer.code if answer.value is None or part.starter else as_one_text(answer.value)
    if part.control == "line":
        return " ".join(answer.split("\n")).strip()
    if part.control == "lines":
        return with_line_breaks(answer).strip()
    if part.control in _TICKED:
        return reading_of(part, answer).read_as or answer
    return answer.replace("\r\n", "\n").strip()


def reading_of(part: Part, typed: str) -> Reading:
    """Of two readings, marking takes the one that does better. Saying which would be a verdict."""
    if is_blank(typed):
        return Reading()
    marker = marker_of(part.kind)
    try:
        reading = marker.read(typed, part)
    except Unreadable as why:
        return Reading(fault=str(why))
    read_as = " or ".join(dict.fromkeys(marker.shown(reading, part)))
    if isinstance(reading, Lines):
        return Reading(
            read_as or "remarks alone", reading.fault, Markup("").join(map(_typeset_line, reading.lines))
        )
    return Reading(read_as, typeset=_typeset(latex) if (latex := marker.typeset(reading)) else "")


def _typeset(latex: str) -> Markup:
    return as_html(rf"$\displaystyle {latex}$", inline=True)


def _typeset_line(line: Line) -> Markup:
    shown = Markup("").join(map(_typeset, line.latex)) or (
        "cannot be read" if line.fault else "a remark, which is not marked"
    )
    row = Markup('<span class="read-line{}"><b>{}</b> <span>{}</span></span>')
    return row.format(" unread" if line.fault else "", line.number, shown)
