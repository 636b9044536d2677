"""Shares written answers among TAs who mark at once, so that none overwrites another's mark."""

import threading
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from math import isclose
from typing import TypeAlias

from workings.course.grades.overrides import Entry, give_mark, withdraw_mark
from workings.course.prose.answer_groups import Answer, AnswerGroup, groups_of, read_answers, reason_for
from workings.course.prose.ordering import AnswerChooser, Selection
from workings.course.prose.suggestions import Suggester
from workings.errors import WorkingsError, counted
from workings.store.assignment import Assignment
from workings.store.journal import ActionContext, ActionRecord, Topic
from workings.store.records import Ruling

Reader: TypeAlias = Callable[[Assignment, str, list[str]], dict[str, Answer | None]]

# The origin of a mark that was given as it was suggested.
SUGGESTED = "suggested"
CLAIM_SECONDS = 300
# A TA's last mark is looked for among this many of the latest actions.
_RECENT = 200


@dataclass(frozen=True)
class Ticks:
    """What a TA decided about some answers."""

    tickets: Sequence[str]
    # The numbers of the rubric's items, from 1. None keeps the mark that each answer has.
    met: frozenset[int] | None
    comment: str = ""
    # The tickets of the answers for which just this mark had been suggested.
    suggested: Collection[str] = ()


@dataclass
class _Claims:
    """What one TA has open, by the answers' handles, and has put off."""

    held: set[str] = field(default_factory=set)
    beside: set[str] = field(default_factory=set)
    until: float = 0
    skipped: list[str] = field(default_factory=list)


class ProseQueue:
    """For one prose part of one assignment. It remembers answers until the gradebook changes under them."""

    def __init__(
        self,
        assignment: Assignment,
        variable: str,
        reader: Reader = read_answers,
        suggester: Suggester | None = None,
    ) -> None:
        self.assignment, self.variable = assignment, variable
        self._reader, self._suggester = reader, suggester
        self._known: dict[str, Answer | None] = {}
        self._revision = 0
        self._claims: dict[str, _Claims] = {}
        self._lock = threading.RLock()

    def follow(self, assignment: Assignment) -> None:
        """After a change to the whole class the answers are read again, but each TA keeps their place."""
        if assignment is not self.assignment:
            with self._lock:
                self.assignment, self._known, self._revision = assignment, {}, 0

    def answers(self, section: str = "") -> list[Answer]:
        with self._lock:
            return [each for each in self._refresh(self._reader) if each.student.is_in(section)]

    def _refresh(self, reader: Reader) -> list[Answer]:
        book = self.assignment.course.gradebook
        head = book.head()
        changed = {student for student, _, _ in book.changed_since(self._revision, self.assignment.id)}
        stale = [each.id for each in self.assignment.students if each.id in changed]
        self._known |= reader(self.assignment, self.variable, stale)
        self._revision = head
        return list(filter(None, self._known.values()))

    def next_for(self, who: str, section: str = "") -> Selection | None:
        """What they have open, or else the next waiting answers that nobody else has."""
        with self._lock:
            claims = self._claims.setdefault(who, _Claims())
            others = {name: each for name, each in self._claims.items() if name != who}
            present = {name: each for name, each in others.items() if each.until > time.monotonic()}
            if not (waiting := groups_of(each for each in self.answers(section) if each.is_waiting)):
                return None

            def holder(group: AnswerGroup, by_person: dict[str, _Claims]) -> str:
                return next((name for name, each in by_person.items() if each.held & group.handles), "")

            listed = {handle for each in present.values() for handle in each.beside}
            turns = {group: position for position, group in enumerate(claims.skipped)}
            chooser = AnswerChooser(self._suggester, self.marked())
            worth = chooser.worth(waiting, [each for each in waiting if holder(each, present)])
            group = min(
                waiting,
                key=lambda each: (
                    bool(holder(each, present)),
                    not claims.held & each.handles,
                    turns.get(each.first.group, -1),
                    # Whoever has had it open for long may still be reading it.
                    bool(holder(each, others)),
                    bool(listed & each.handles),
                    -worth[each.first.group],
                ),
            )
            free = [each for each in waiting if not (holder(each, present) or listed & each.handles)]
            selection = chooser.selection(group, free, holder(group, present))
            # Of two who have the same answer, the first keeps it.
            claims.held = set() if selection.shared_with else group.handles
            claims.beside = {handle for each in selection.beside for handle in each.group.handles}
            claims.until = time.monotonic() + CLAIM_SECONDS
            for each in others.values():
                each.held -= claims.held
            return selection

    def skip(self, who: str, group: str) -> None:
        """It comes back after all the others."""
        with self._lock:
            skipped = self._claims.get(who, _Claims()).skipped
            self._claims[who] = _Claims(skipped=[*(each for each in skipped if each != group), group])

    def again(self, handle: str, section: str = "") -> Selection | None:
        """An answer and its group, as they stand now. None if that answer no longer counts."""
        groups = groups_of(self.answers(section))
        return next((Selection(each) for each in groups if handle in each.handles), None)

    def marked(self, section: str = "") -> list[AnswerGroup]:
        """The latest first."""
        groups = groups_of(each for each in self.answers(section) if not each.is_waiting)
        return sorted(groups, key=lambda group: max(each.mark.when for each in group.answers if each.mark))[
            ::-1
        ]

    def give(self, ticks: Ticks, context: ActionContext) -> list[str]:
        """Marks each answer that is still as the TA saw it, and says how many were not."""
        if not ticks.tickets:
            raise WorkingsError("No answer was ticked, so nothing was marked.")
        book = self.assignment.course.gradebook
        with self._lock:
            # The slow part comes first, so that students' uploads wait for as little as possible.
            self.answers()
            with book.transaction():
                # The tickets say what was seen, answer by answer.
                context = replace(context, seen=book.head())
                current, missed = {each.handle: each for each in self._refresh(read_answers)}, 0
                for ticket in dict.fromkeys(ticks.tickets):
                    answer = current.get(ticket.partition("-")[0])
                    if answer and answer.ticket == ticket:
                        self._mark(answer, ticks, context)
                    elif not (answer and _holds(answer, ticks)):
                        missed += 1
        cause = "it was marked after you opened the page, or the student submitted again"
        return [f"Your mark was not given to {counted(missed, 'answer')}: {cause}."] if missed else []

    def _mark(self, answer: Answer, ticks: Ticks, context: ActionContext) -> None:
        if ticks.met is None and not answer.mark:
            raise WorkingsError("An answer that has no mark cannot keep it. Tick what it earns.")
        if not all(1 <= item <= len(answer.rubric) for item in ticks.met or ()):
            raise WorkingsError("The rubric has no such item. Reload the page.")
        is_same_comment = ticks.comment.split() == answer.comment.split()
        entry = Entry(self.variable, comment=None if is_same_comment else ticks.comment)
        if ticks.met is not None and ticks.met != answer.met:
            score = answer.points * len(ticks.met) / len(answer.rubric)
            context = replace(context, why=reason_for(ticks.met))
            comment = answer.comment if is_same_comment else ticks.comment
            entry = Entry(
                self.variable, score, comment, SUGGESTED if answer.ticket in ticks.suggested else ""
            )
            if answer.mark and isclose(float(answer.mark.value or 0), score):
                # Other ticks for the same score would otherwise not count as a change.
                withdraw_mark(self.assignment, answer.student, self.variable, context)
        elif answer.mark and answer.is_waiting:
            entry = replace(entry, score=min(float(answer.mark.value or 0), answer.points))
        give_mark(self.assignment, answer.student, entry, context)

    def last_mark(self, who: str) -> ActionRecord | None:
        """Their latest action at this part, unless that was an undoing or has been undone."""
        book = self.assignment.course.gradebook
        for action in book.staff_actions(self.assignment.id, most=_RECENT):
            if action.who == who and self.marked_by(action.id):
                return None if action.undoes or book.undoing(action.id) else action
        return None

    def marked_by(self, action: int) -> set[str]:
        """The students whose answers here an action marked or commented on, if it did nothing else."""
        keys = tuple(f"{ruling}/{self.variable}/" for ruling in (Ruling.MARK, Ruling.COMMENT))
        addresses = self.assignment.course.gradebook.addresses(action)
        is_here = all(
            (topic, id_) == (Topic.DECISION, self.assignment.id) and key.startswith(keys)
            for topic, id_, _, key in addresses
        )
        return {each.student for each in addresses if is_here}

    def show_again(self, who: str, action: int) -> None:
        """The answers of an action that they have undone are the next that they are shown."""
        with self._lock:
            students, claims = self.marked_by(action), self._claims.setdefault(who, _Claims())
            claims.held = {each.handle for each in self.answers() if each.student.id in students}


def _holds(answer: Answer, ticks: Ticks) -> bool:
    """It has this very mark already, as after a form is sent twice."""
    is_same_mark = not answer.is_waiting and ticks.met in (None, answer.met)
    return is_same_mark and ticks.comment.split() == answer.comment.split()
