"""The mistakes that a class made, declared or not, and the keys that they cast doubt on."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from workings.autograder.diagnosis.mistake_messages import SLIPS, plainly
from workings.autograder.diagnosis.slip_kinds import KINDS
from workings.autograder.marking.results import Slip
from workings.common.students import Student
from workings.common.tokens import digest_of
from workings.course.assignments.problem_edits import Correction, formula_in
from workings.errors import WorkingsError, counted
from workings.generators.handouts.sheet import Question
from workings.reports.summaries import Made, Row, Undeclared
from workings.solutions.parts import Part

# An undeclared slip is reported once it fits this many answers too well for chance.
_FEWEST_DIAGNOSED = 2
# Or else it must fit this many different answers, and this share of those that are unexplained at its parts.
_FEWEST_FITTING, _LEAST_SHARE = 3, 0.25
# The key is in doubt when more than this share of those who answered a part agree on another answer. The bar
# is higher for a mistake that the author foresaw.
_MOST, _MOST_IF_DECLARED = 1 / 2, 2 / 3
_OF_OTHERS = {"you": "they", "your": "their", "You": "They", "Your": "Their"}


@dataclass(frozen=True)
class CommonMistake:
    """One mistake in one problem."""

    question: Question
    name: str
    # Who made it, at each part where it showed.
    by_part: Mapping[str, list[Student]]
    # How many students answered each of those parts.
    answered: Mapping[str, int]
    # How many have marks for the problem, whether or not they answered.
    class_size: int
    # The wrong working that fits their answers, if the author declared none.
    slip: Slip | None = None
    # False for a declared mistake, and for a general one such as a flipped sign.
    is_undeclared: bool = False

    @cached_property
    def students(self) -> list[Student]:
        if len(groups := list(self.by_part.values())) == 1:
            return groups[0]
        return list({each.id: each for students in groups for each in students}.values())

    @cached_property
    def part(self) -> Part:
        """The part where it showed in the largest share of the answers."""
        name = max(self.by_part, key=lambda each: len(self.by_part[each]) / self.answered[each])
        return next(each for each in self.question.parts if each.name == name)

    @property
    def place(self) -> str:
        return f"{self.question.number}.{self.question.parts.index(self.part) + 1}"

    @property
    def reference(self) -> str:
        """How a command is told which mistake is meant."""
        return f"{self.question.number}:{self.name}"

    @cached_property
    def option(self) -> str:
        """The text of the wrong option, if the mistake is to pick one."""
        return plainly(self.question.key, self.part.option_texts.get(self.name))

    @property
    def title(self) -> str:
        name = self.slip.kind if self.slip and self.is_undeclared else self.name
        return name.replace("_", " ").capitalize()

    @property
    def wording(self) -> str:
        """With somebody's numbers."""
        key = self.question.key
        if self.slip and self.is_undeclared:
            return f"You gave what you get {KINDS[self.slip.kind].wording.partition('. ')[0]}."
        if self.option:
            return f"Picked: {self.option}"
        if advice := key.graph.advice.get(self.name):
            return plainly(key, advice.say)
        return SLIPS.get(self.name, f"{self.title}.")

    def doubts_the_key_at(self, part: str) -> bool:
        count = len(self.by_part[part])
        is_foreseen = self.option or self.name in self.question.key.graph.advice
        if not (is_foreseen or self.slip) or count <= _LEAST_SHARE * self.class_size:
            return False
        return count >= _FEWEST_FITTING and count > self.answered[part] * (
            _MOST_IF_DECLARED if is_foreseen else _MOST
        )

    @property
    def doubts_the_key(self) -> bool:
        return self.doubts_the_key_at(self.part.name)

    @cached_property
    def correction(self) -> Correction | None:
        """The edit that would make these students right. None where it is no change of formula."""
        problem = self.question.key.problem
        if self.slip:
            return Correction(problem.id, {self.slip.step: self.slip.formula})
        return Correction.from_mistake(problem, self.name)

    def as_the_key(self) -> Correction:
        if not self.correction:
            raise WorkingsError("This mistake is no change of formula. Edit the problem, and then regrade.")
        return self.correction

    def undeclared_slip(self) -> Slip:
        if not (self.slip and self.is_undeclared):
            raise WorkingsError(f"`{self.name}` has a name already, so nothing was changed.")
        return self.slip

    @property
    def formulas(self) -> list[tuple[str, str, str]]:
        """Each step that it changes, with the key's formula and the students'."""
        problem, changes = self.question.key.problem, self.correction.formulas if self.correction else {}
        return [(step, formula_in(problem, step), theirs) for step, theirs in changes.items()]

    @property
    def doubt(self) -> str:
        count, answered = len(self.by_part[self.part.name]), self.answered[self.part.name]
        agree = "agree on another answer" if self.option else "agree on another method"
        return f"The key may be wrong at {self.place}: {count} of the {answered} who answered it {agree}."

    @property
    def topics(self) -> list[object]:
        """Mistakes that share any of these are one mistake."""
        here, advice = self.question.number, self.question.key.graph.advice.get(self.name)
        if self.option or (self.is_undeclared and self.doubts_the_key):
            return [(here, self.name)]
        if self.slip and self.is_undeclared:
            return [self.slip.kind if KINDS[self.slip.kind].is_topic else (here, self.name)]
        # An id such as m1 or wrong says nothing of what went wrong.
        is_descriptive = not advice or re.search("[a-z]_[a-z]", self.name, re.I)
        return [self.name if is_descriptive else (here, self.name), *([str(advice.say)] if advice else [])]


@dataclass(frozen=True)
class Lesson:
    """One mistake, in all the problems where it was made. The commonest is first."""

    mistakes: list[CommonMistake]

    @cached_property
    def count(self) -> int:
        """Of the students who made it at least once."""
        return len({student.id for each in self.mistakes for student in each.students})

    @property
    def sentence(self) -> str:
        """The advice that is given to one student, said of the class. An author's own words come first."""
        first = min(self.mistakes, key=lambda each: each.is_undeclared)
        who, wording = counted(self.count, "student"), first.wording
        if first.option:
            return f"{who} picked “{first.option}”"
        if first.is_undeclared:
            return f"{who} {wording.removeprefix('You ')}"
        if not wording.startswith("You "):
            return f"{who} made this mistake: “{wording}”"
        return f"{who} " + re.sub(
            r"\b[Yy]our?\b", lambda word: _OF_OTHERS[word[0]], wording.removeprefix("You ")
        )


def lessons_from(mistakes: Sequence[CommonMistake]) -> list[Lesson]:
    """By how many students need each. `mistakes` come the commonest first."""
    groups: list[tuple[set[object], list[CommonMistake]]] = []
    for mistake in mistakes:
        topics, members = {*mistake.topics}, [mistake]
        for other in [each for each in groups if not topics.isdisjoint(each[0])]:
            groups = [each for each in groups if each is not other]
            topics, members = topics | other[0], other[1] + members
        groups.append((topics, sorted(members, key=lambda each: -len(each.students))))
    lessons = [Lesson(members) for _, members in groups]
    return sorted(
        lessons, key=lambda each: (-each.count, each.mistakes[0].question.number, each.mistakes[0].name)
    )


@dataclass
class _ProblemAnswers:
    """The class's wrong answers to one problem."""

    question: Question
    # How many students have marks for it, and how many of the class left each answer blank.
    students: int
    blanks: Counter[str]
    named: defaultdict[str, dict[str, list[Student]]] = field(default_factory=lambda: defaultdict(dict))
    undeclared: list[tuple[Student, Undeclared]] = field(default_factory=list)

    def _mistake(
        self, name: str, by_part: Mapping[str, list[Student]], slip: Slip | None, is_undeclared: bool
    ) -> CommonMistake:
        parts = [each for each in self.question.parts if each.name in by_part]
        answered = {
            each.name: max(self.students - self.blanks[self.question.variable(each)], len(by_part[each.name]))
            for each in parts
        }
        in_order = {each.name: by_part[each.name] for each in parts}
        return CommonMistake(self.question, name, in_order, answered, self.students, slip, is_undeclared)

    def mistakes(self) -> Iterator[CommonMistake]:
        left = self.undeclared
        for name, by_part in self.named.items():
            # A general slip, such as a flipped sign, has a formula only by way of the search.
            made = {(student.id, part) for part, students in by_part.items() for student in students}
            theirs = [each for each in left if (each[0].id, each[1].part) in made]
            left = [each for each in left if (each[0].id, each[1].part) not in made]
            yield self._mistake(name, by_part, next(iter(_commonest_first(theirs)), None), False)
        yield from self._shared_slips(left)

    def _shared_slips(self, left: list[tuple[Student, Undeclared]]) -> Iterator[CommonMistake]:
        """Each answer counts for the commonest slip that fits it, and for no other."""
        unexplained = Counter(answer.part for _, answer in left)
        fitting: defaultdict[Slip, list[tuple[Student, Undeclared]]] = defaultdict(list)
        for each in left:
            for slip in each[1].slips:
                fitting[slip].append(each)
        taken: set[tuple[str, str]] = set()
        for slip in _commonest_first(left):
            answers = [each for each in fitting[slip] if (each[0].id, each[1].part) not in taken]
            by_part: defaultdict[str, list[Student]] = defaultdict(list)
            for student, answer in answers:
                by_part[answer.part].append(student)
            diagnosed = {student.id for student, answer in answers if answer.is_diagnosed}
            is_widespread = any(
                len({answer.answer for _, answer in answers if answer.part == part}) >= _FEWEST_FITTING
                and len(students) >= _LEAST_SHARE * unexplained[part]
                for part, students in by_part.items()
            )
            name = f"{slip.kind}-{digest_of(f'{slip.step} {slip.formula}')[:6]}"
            mistake = self._mistake(name, by_part, slip, True)
            if answers and (len(diagnosed) >= _FEWEST_DIAGNOSED or is_widespread or mistake.doubts_the_key):
                taken |= {(student.id, answer.part) for student, answer in answers}
                yield mistake


def _commonest_first(answers: list[tuple[Student, Undeclared]]) -> list[Slip]:
    """Of slips that fit as many answers, the one that the search found the likeliest comes first."""
    counts, ranks = Counter[Slip](), Counter[Slip]()
    for _, answer in answers:
        counts.update(answer.slips)
        ranks.update({slip: rank for rank, slip in enumerate(answer.slips)})
    return sorted(counts, key=lambda each: (-counts[each], ranks[each], each))


def mistakes_of(
    questions: Sequence[Question], rows: Sequence[Row], marked: Sequence[int]
) -> list[CommonMistake]:
    """The commonest first. `marked` says how many students have marks for each of the questions."""
    blanks = Counter(variable for row in rows for variable in row.blank)
    problems = {
        question.number: _ProblemAnswers(question, students, blanks)
        for question, students in zip(questions, marked, strict=True)
    }
    makers = defaultdict[Made, list[Student]](list)
    for row in rows:
        for made in row.mistakes:
            makers[made].append(row.student)
        for answer in row.undeclared:
            problems[answer.problem].undeclared.append((row.student, answer))
    for (number, name, part), students in makers.items():
        problems[number].named[name][part] = students
    found = (each for problem in problems.values() for each in problem.mistakes())
    return sorted(found, key=lambda each: (-len(each.students), each.question.number, each.name))
