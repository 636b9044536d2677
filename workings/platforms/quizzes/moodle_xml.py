"""Writes a quiz as Moodle XML: a category for each problem, holding its variants as cloze questions."""

import math
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from html import escape

from workings.generators.handouts.sheet import Question
from workings.platforms.quizzes.blanks import Blanks, Box, Option, Span, blanks_of, plain
from workings.platforms.quizzes.quiz import Pictures, Quiz, as_xml, label, listed, question_html
from workings.solutions.parts import InQuiz, Part
from workings.solutions.rendering.markup import as_plain
from workings.solutions.rendering.templates import render

# A private-use character, which stands where each gap goes until the braces round it have been escaped.
_GAP = "\ue001"


@dataclass(frozen=True)
class _Text:
    html: str
    # Each picture's content in Base64, by its name.
    files: dict[str, str]


@dataclass(frozen=True)
class _Entry:
    type: str
    name: str
    points: float
    # Each text is keyed by the XML element that holds it.
    texts: dict[str, _Text]


def write_moodle_quiz(quiz: Quiz) -> tuple[bytes, list[str]]:
    """The file, and notes for the instructor."""
    top = _in_path(quiz.title)
    categories: dict[str, list[_Entry]] = {}
    if formulas := quiz.formula_sheet:
        categories[top] = [_Entry("description", "Formula sheet", 0, {"questiontext": _text(formulas)})]
    for bank in quiz.banks:
        for position, question in enumerate(bank, start=1):
            for name, entry in _entries(quiz, question, position):
                categories.setdefault(f"{top}/{_in_path(name)} (out of {entry.points:g})", []).append(entry)
    content = as_xml("quiz/moodle.xml.j2", categories=categories)
    return content, [*quiz.losses(), *_notes(quiz)]


def _in_path(name: str) -> str:
    """A name for a category's path, in which Moodle needs a literal slash to be doubled."""
    return name.strip("/ ").replace("/", "//")


def _notes(quiz: Quiz) -> Iterator[str]:
    lists = [name for name in quiz.named(InQuiz.NUMBERS) if len(quiz.parts[name].ranges[0]) > 1]
    lists += quiz.named(InQuiz.OPTIONS, InQuiz.ORDER)
    essays = "Essay questions, in categories of their own and so with other numbers than the rest"
    yield from listed({"Each right entry earns a share of the mark": lists, essays: quiz.named(InQuiz.PROSE)})
    if not quiz.with_solutions:
        yield "Worked solutions are left out, as the assignment has not released them."
    yield (
        "Import the file into the question bank as Moodle XML. Then add to a quiz one random question from "
        "each category, with the maximum mark in the category's name."
    )


def _entries(quiz: Quiz, question: Question, position: int) -> Iterator[tuple[str, _Entry]]:
    """The Moodle questions for one variant, each with the name of its category."""
    title = as_plain(question.title)
    if parts := [part for part in question.parts if part.in_quiz not in (None, InQuiz.PROSE)]:
        texts = {"questiontext": _cloze(quiz, question, parts)}
        if quiz.with_solutions:
            texts["generalfeedback"] = _text(render("jupyter/solution.html.j2", question=question))
        name = f"{question.number:02} {title}"
        yield name, _Entry("cloze", f"{name}, variant {position}", sum(each.points for each in parts), texts)
    for part in question.parts:
        if part.in_quiz is InQuiz.PROSE:
            texts = {
                "questiontext": _text(question_html(question, {part.name: ""})),
                "graderinfo": _text(render("quiz/rubric.html.j2", part=part)),
            }
            name = f"{label(question, part).zfill(4)} {title}"
            yield name, _Entry("essay", f"{name}, variant {position}", part.points, texts)


def _text(html: str) -> _Text:
    pictures = Pictures("@@PLUGINFILE@@")
    html = pictures.taken_from(html)
    return _Text(html, {name: b64encode(content).decode() for name, content in pictures.files.items()})


def _cloze(quiz: Quiz, question: Question, parts: list[Part]) -> _Text:
    gaps = {part: _gaps(part, blanks_of(part, quiz.with_advice)) for part in parts}
    shares = [Fraction(part.points).limit_denominator(1000) / len(gaps[part]) for part in parts]
    # A gap's weight must be a whole number.
    scale = math.lcm(*(share.denominator for share in shares))
    filled = iter(
        f"{{{share * scale}:{gap}}}" for part, share in zip(parts, shares, strict=True) for gap in gaps[part]
    )
    text = _text(question_html(question, {part.name: _control(part, len(gaps[part])) for part in parts}))
    return _Text(re.sub(_GAP, lambda _: next(filled), text.html.replace("{", "&#123;")), text.files)


def _control(part: Part, gaps: int) -> str:
    if part.in_quiz is not InQuiz.NUMBERS:
        return f"<div>{' '.join([_GAP] * gaps)}</div>"
    form = f"{'one' if gaps == 1 else 'in each box, a'} number{part.quiz_measure}"
    return f"<p>{', '.join([_GAP] * gaps)} <em>({escape(form)})</em></p>"


def _gaps(part: Part, blanks: Blanks) -> list[str]:
    otherwise = [f"%0%*{_feedback(f'Hint: {blanks.hint}')}"] if blanks.hint else []
    if blanks.boxes:
        return [f"NUMERICAL:{'~'.join([*_numerical(box), *otherwise])}" for box in blanks.boxes]
    if blanks.menus:
        return [f"MULTICHOICE:{'~'.join(map(_alternative, menu))}" for menu in blanks.menus]
    if blanks.words:
        return [f"SHORTANSWER:{'~'.join([*map(_word, blanks.words), *otherwise])}"]
    if part.in_quiz is InQuiz.OPTIONS:
        # Ticking everything must earn nothing.
        return [f"MULTIRESPONSE:{'~'.join(_alternative(each, '%-100%') for each in blanks.options)}"]
    return [f"MULTICHOICE_V:{'~'.join(map(_alternative, blanks.options))}"]


def _numerical(box: Box) -> Iterator[str]:
    for span in box.right:
        # A tolerance is the same on both sides, and Moodle shows the first answer as the right one.
        margin = min(span.shown - span.low, span.high - span.shown)
        if margin >= 0 and span.shown != _middle(span):
            yield f"={plain(span.shown)}:{plain(margin)}"
        yield f"={_covering(span)}"
    for span, message in box.mistakes:
        yield f"%0%{_covering(span)}{_feedback(message)}"


def _middle(span: Span) -> Decimal:
    return (span.low + span.high) / 2


def _covering(span: Span) -> str:
    return f"{plain(_middle(span))}:{plain((span.high - span.low) / 2)}"


def _alternative(option: Option, wrong: str = "%0%") -> str:
    return f"{'=' if option.is_right else wrong}{_inside_gap(option.html)}{_feedback(option.feedback)}"


def _word(word: Option) -> str:
    """A short answer's pattern. A tilde cannot be escaped in it, so the wildcard * stands for one."""
    text = re.sub(r"([*#}])", r"\\\1", escape(word.html, quote=False)).replace("~", "*")
    return f"{'=' if word.is_right else '%0%'}{text}{_feedback(word.feedback)}"


def _feedback(text: str) -> str:
    return f"#{_inside_gap(escape(text, quote=False))}" if text else ""


def _inside_gap(html: str) -> str:
    """Moodle decodes entities once, and then turns `\\#` into `#`. What is left is shown as HTML."""
    safe = re.sub(r"[{}~\\]", lambda found: f"&#{ord(found[0])};", html)
    return safe.replace("&", "&amp;").replace("#", r"\#")
