"""Reads each line of a working into the statements that it makes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from workings.autograder.reading.lines import wording
from workings.autograder.reading.lines.layout import (
    RELATION,
    clauses_of,
    numbered_lines,
    split_outside_brackets,
)
from workings.autograder.reading.lines.relations import RelationReader
from workings.autograder.reading.lines.statements import Line, Lines, Role, Statement, Subject
from workings.autograder.reading.notation.characters import Unreadable, tidy
from workings.solutions.formulas.trees import call
from workings.solutions.language.expression import Name, Node

MAX_STATEMENTS = 80

_TIGHT_COMMA = re.compile(r"(?<=\d),(?=\d)")
_RESTRICTION = re.compile(
    r"(?:,|\s\(|\b(?:for|if|where|when|provided|with|and)\b)[^,(=]*(?:[≠<>≤≥]|!=|=/=|\\[nlg]e).*"
)


@lru_cache(maxsize=256)
def read_lines(text: str, subject: Subject, variable: str, log_base: Node) -> Lines:
    """A line that cannot be read carries its fault. `log_base` is what a bare log means."""
    found = _read(text, subject, variable, log_base)
    if subject is Subject.EXPRESSION or not _TIGHT_COMMA.search(text):
        return found
    other = _read(_TIGHT_COMMA.sub(", ", text), subject, variable, log_base)
    return found if other.unreadable else other if found.unreadable else replace(found, other=other)


def _read(text: str, subject: Subject, variable: str, log_base: Node) -> Lines:
    relations = RelationReader(variable, log_base, subject)
    reader = _ExpressionLines(relations) if subject is Subject.EXPRESSION else _ConditionLines(relations)
    typed, lines, room = numbered_lines(text), [], MAX_STATEMENTS
    for number, line in enumerate(typed, start=1):
        reader.number, reader.is_last = number, number == len(typed)
        try:
            statements = (each for clause in clauses_of(line) for each in reader.read(tidy(clause)))
            lines.append(Line(number, line, tuple(islice(statements, room + 1))))
        except Unreadable as why:
            reason = str(why).removeprefix("This could not be read").lstrip(":. ")
            lines.append(Line(number, line, fault=reason[0].upper() + reason[1:]))
        if (room := room - len(lines[-1].statements)) < 0:
            raise Unreadable(f"This working has more than {MAX_STATEMENTS} steps. Leave out some.")
    return Lines(tuple(lines))


class _LineReader:
    def __init__(self, relations: RelationReader) -> None:
        self.relations, self.variable = relations, relations.variable
        self.number, self.is_last = 0, False

    def read(self, clause: str) -> Iterator[Statement]:
        raise NotImplementedError

    def _bare(self, clause: str) -> str:
        clause = wording.without_label(clause, self.variable)
        return "" if wording.is_remark(clause) else wording.without_remarks(clause, self.variable)


class _ExpressionLines(_LineReader):
    def read(self, clause: str) -> Iterator[Statement]:
        if wording.CHECK.match(clause):
            return
        clause = _RESTRICTION.sub("", self._bare(clause)).strip()
        if re.fullmatch(rf"\(?{re.escape(self.variable)} *(?:≠|!=|=/=|\\neq?)[^=]*", clause):
            return
        if re.search(r"[<>≤≥≠]|!=", clause):
            raise Unreadable("It is an inequality. Write an expression that equals the one before.")
        name = rf"(?!{re.escape(self.variable)}\b|e\b)[A-Za-z](?:\({re.escape(self.variable)}\))? *=(?!$)"
        sides = re.split("==?|≈|≡", re.sub(f"^{name}", "", clause))
        for position, side in enumerate(sides):
            if side.strip():
                yield Statement(self.number, self.relations.expression(side), is_continued=position > 0)


class _ConditionLines(_LineReader):
    def read(self, clause: str) -> Iterator[Statement]:
        case = wording.CASE.match(clause)
        clause = clause[case.end() :] if case else clause
        opening = wording.SUPPOSING.match(clause)
        head, *rest = split_outside_brackets(
            clause[opening.end() :] if opening else clause, ":|, " if opening else ":"
        )
        is_a_trial = self._value_in(head) and (opening or rest) and not wording.has_words(head, self.variable)
        if wording.CHECK.match(clause) or is_a_trial:
            yield from self._check(clause)
        elif (
            opening or (case and rest) or (rest and not wording.has_words(head, self.variable))
        ) and re.search("[<>≤≥]", head):
            yield Statement(self.number, self.relations.stages(head)[-1], Role.SUPPOSITION)
            yield from self._claims("".join(rest[1:]).strip())
        else:
            yield from self._claims(clause)

    def _value_in(self, text: str) -> Node | None:
        """The first value that is given to the variable, as the 4 in "check x = 4: 3 = 3"."""
        found = re.search(
            rf"(?<![\w^*/+-])(?<![-+*/] ){re.escape(self.variable)} *= *(.*)", text, re.IGNORECASE
        )
        if not found:
            return None
        with suppress(Unreadable):
            value = re.split(
                r":|, | (?!sqrt|ln|log|pi)[A-Za-z]{2}|[✓✔✗✘❌]| \((?=[A-Za-z]{3})|(?<=\d)\)$", found[1]
            )[0]
            return self.relations.constant(value)
        return None

    def _check(self, clause: str) -> Iterator[Statement]:
        """A check says nothing, unless it finds that a value fails."""
        if (wording.REJECTING.search(clause) or wording.FAILING.search(clause)) and (
            value := self._value_in(clause)
        ):
            yield Statement(self.number, call("==", Name(self.variable), value), Role.REJECTION)

    def _claims(self, clause: str) -> Iterator[Statement]:
        is_in_words = wording.NO_NUMBER.fullmatch(clause) or wording.EVERY_NUMBER.fullmatch(clause)
        conclusion = None if is_in_words else wording.CONCLUSION.search(clause)
        if (
            conclusion
            and RELATION.search(before := clause[: conclusion.start()])
            and not before.endswith("is")
        ):
            yield from self._claims(before)
            yield from self._claims(clause[conclusion.end() :].rstrip(")"))
        elif wording.REJECTING.search(clause) and not is_in_words:
            yield from self._rejections(clause)
        else:
            clause = clause if is_in_words else self._bare(clause)
            if re.fullmatch(r"\+ ?[\w.]+", clause) and not self.is_last:
                return
            if clause and not self.relations.defines(clause, may_be_a_slip=self.is_last):
                for tree in self.relations.stages(clause):
                    yield Statement(self.number, tree, is_approximate="≈" in clause)

    def _rejections(self, clause: str) -> Iterator[Statement]:
        """Reads "reject x = -1", "x = 4 (x = -1 is extraneous)" and "x = 4 or x = -1 (rejected)"."""
        kept, rejected = list[str](), list[str]()
        for piece in split_outside_brackets(wording.with_crosses(clause), r",|\b(?:or|and|but)\b")[::2]:
            before, cross, after = piece.partition("✗")
            text = self._bare(before.strip().rstrip(" :-") or after.strip(" :"))
            if text and not wording.has_words(text, self.variable):
                (rejected if cross else kept).append(text)
            elif cross and kept:
                rejected.append(kept.pop())
        for tree in self.relations.stages(" or ".join([*kept, *rejected])) if kept else ():
            yield Statement(self.number, tree)
        for text in rejected:
            yield from (
                Statement(self.number, each, Role.REJECTION) for each in self.relations.stages(text)[-1:]
            )
