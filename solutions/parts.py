"""One part of a variant: its question, answer and worked solution. Each kind of answer is a subclass."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from enum import StrEnum, auto
from functools import cache
from itertools import combinations
from string import ascii_lowercase
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

from workings.errors import DefinitionError
from workings.solutions.definition.fields import Datum
from workings.solutions.definition.kind_registry import kind_module, kinds_with
from workings.solutions.definition.step import Step
from workings.solutions.definition.yaml_source import Source
from workings.solutions.explaining.clues import Clues
from workings.solutions.key import Key, Ranges
from workings.solutions.language.evaluate import Values
from workings.solutions.language.expression import Node, parsed
from workings.solutions.language.quantity import Undefined, Value
from workings.solutions.language.shapes import NotFinite
from workings.solutions.name_checker import Checker, Names
from workings.solutions.rendering.filled_text import Filled
from workings.solutions.sanity import Rule
from workings.solutions.step_kind import AnyStep, StepKind
from workings.solutions.worked_arithmetic import Working


class Worked(NamedTuple):
    """What the worked solution shows at a step, as Markdown."""

    lines: list[str]
    answer: str
    exact: str = ""
    code: str = ""


class Unfair(NamedTuple):
    """Why a draw is rejected. `rule` holds no numbers, so that rejections can be counted by it."""

    where: str
    rule: str
    cure: str


class InQuiz(StrEnum):
    """The ways in which Moodle's and Canvas's own quizzes can ask for an answer."""

    NUMBERS = auto()
    OPTION = auto()
    OPTIONS = auto()
    ORDER = auto()
    WORDS = auto()
    PROSE = auto()


class _TreeCollector(Checker):
    """Gathers the expressions that a kind hands over to be checked, but not those in its texts."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Node] = []

    def texts(self, sources: Iterable[Source | None], names: Collection[str]) -> None:
        pass

    def trees(self, text: Source, names: Collection[str], parse: Callable[[str], list[Node]]) -> None:
        self.found += parse(text)


class BasePart(StepKind[AnyStep]):
    """The base class of every kind's `PART`."""

    kind: ClassVar[str]
    # The file in templates/controls that a page and a sheet of paper show.
    control: ClassVar[str] = "line"
    # A person marks it, against a rubric.
    is_prose: ClassVar[bool] = False
    # A sheet of paper leaves room for working.
    needs_room: ClassVar[bool] = True
    # A mistake that was made at an earlier step can be recognised from its answer.
    shows_earlier_mistakes: ClassVar[bool] = True
    # The placeholder on a notebook's answer line.
    blank: ClassVar[str] = "..."
    # How a platform's quiz asks for it. With None, a quiz export leaves the part out and says so.
    in_quiz: ClassVar[InQuiz | None] = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # A subclass is judged differently from its base, so it must opt in to quizzes itself.
        cls.in_quiz = vars(cls).get("in_quiz")

    def __init__(self, key: Key, name: str, step: AnyStep) -> None:
        self.key, self.name, self.step = key, name, step
        self.points = key.graph.points[name]
        if key.graph.has_python or key.graph.files:
            # A quiz can neither hand out a file nor run Python. This hides the class's own setting.
            vars(self)["in_quiz"] = None
        # The id behind each letter, where there are options.
        order = key.variant.orders.get(name)
        self.letters = dict(zip(ascii_lowercase, order, strict=False)) if order else {}

    @classmethod
    def fits(cls, step: AnyStep, value: Value | None) -> bool:
        """The step is of this kind.

        It tells apart kinds that share their fields, such as number and matrix.
        """
        return True

    # Its question

    @property
    def quoting(self) -> str:
        """The note on quotes that ends the comment above a notebook's answer line."""
        return ", in quotes"

    @property
    def ask(self) -> str:
        return self.key.givens.fill(self.step.ask) if self.step.ask else ""

    def says(self, pattern: str) -> re.Match[str] | None:
        """Looks for these words in its own question, and then in the statement."""
        texts = (self.ask, self.key.givens.fill(self.key.graph.definition.statement))
        return next(filter(None, (re.search(pattern, each.replace("$", ""), re.I) for each in texts)), None)

    @property
    def option_texts(self) -> dict[str, Source]:
        return {str(name): text for name, text in self.step.option_texts.items()}

    @property
    def options(self) -> dict[str, Filled]:
        """The text behind each letter."""
        if not self.letters:
            return {}
        texts, fill = self.option_texts, self.key.givens.fill
        return {letter: fill(texts[name]) for letter, name in self.letters.items()}

    @property
    def form(self) -> str:
        """What to type, in a few words."""
        raise NotImplementedError

    @property
    def starter(self) -> str:
        """The Python that a student starts from, where the answer is code."""
        return ""

    @property
    def self_check(self) -> dict[str, Any]:
        """What the self-check in a handout is told about the answer's shape."""
        return {}

    @property
    def quiz_measure(self) -> str:
        """The unit and precision that follow "one number" in a quiz, whose boxes take only a number."""
        return ""

    @property
    def quiz_losses(self) -> list[str]:
        """The settings of this step that a quiz cannot honour."""
        return []

    # Its key

    @property
    def answer(self) -> Datum:
        """The right answer, in a form that `mark` and a notebook both accept."""
        raise NotImplementedError

    @property
    def shown_answer(self) -> str:
        """The answer as a careful student would write it."""
        answer = self.answer
        return ", ".join(map(str, answer)) if isinstance(answer, list) else str(answer)

    @property
    def details(self) -> dict[str, Any]:
        """Extra fields for the part's JSON in `show` and `key`."""
        return {"options": self.options} if self.letters else {}

    @property
    def rubric(self) -> list[Filled]:
        return []

    @property
    def ranges(self) -> list[Ranges]:
        """For each right answer, its numbers with their coarse ranges. Empty if it is not made of numbers."""
        return []

    @property
    def rules(self) -> list[Rule]:
        """The sanity rules that a right answer obeys."""
        return []

    @property
    def latitude(self) -> str:
        """What else earns the mark besides the answer shown, for staff only."""
        return ""

    @property
    def accepted(self) -> str:
        """All that earns the mark, for staff only."""
        return self.latitude if self.ranges else self.shown_answer

    def worked(self, working: Working) -> Worked:
        return Worked([], self.shown_answer)

    # Its hints, as Markdown. None may hold an answer, or a given that the question does not show.

    def needs(self, clues: Clues) -> str:
        """The givens and the earlier parts that it is worked from. It may be empty."""
        return clues.needed(self.trees)

    @property
    def trees(self) -> list[Node]:
        """The step's own expressions."""
        if self.step.source:
            return [parsed(self.step.source)]
        collector, known = _TreeCollector(), {*self.key.values, *self.key.graph.steps}
        self.check(self.step, collector, Names(set(self.key.givens.values), known - {self.name}, known))
        return collector.found

    def hints(self, clues: Clues) -> list[str]:
        """The hints that follow the author's own. Empty ones are left out."""
        return [self.general_hint]

    @property
    def general_hint(self) -> str:
        return (
            "Go one small step at a time, and check each against the one before. What is wanted is "
            f"{self.form}."
        )

    @property
    def giveaways(self) -> list[str]:
        """The words that would state its answer, which the hints of no part may hold."""
        return []

    # Follow-through and named mistakes. A kind gets both by saying what it expects.

    def expected(self, values: Values, change: Source | None = None) -> Any:
        """What is right given these values, or what a mistake's expression gives. May raise Undefined."""
        raise NotImplementedError

    def alike(self, one: Any, other: Any) -> bool:
        """Some answer would pass for both of these expectations."""
        return bool(one == other)

    def mistaken(self) -> Iterator[tuple[str, Any]]:
        """What each mistake leads to here, whether it is made at this step or an earlier one."""
        for mistake, changes in self.key.mistakes.items():
            if self.name in changes or (self.shows_earlier_mistakes and self.key.graph.reach[mistake]):
                with suppress(Undefined):
                    yield mistake, self.expected(self.key.after(mistake), changes.get(self.name))

    @property
    def picture(self) -> str:
        """The model's figure, for a kind that has one."""
        return ""

    # Its certification

    def unfairness(self) -> Unfair | None:
        """Why this draw cannot be marked fairly, if it cannot. Every draw is checked."""
        return None

    def has_value(self) -> bool:
        """False where answers cannot be compared with the key at all."""
        return True

    def verify(self) -> None:
        """Raises DefinitionError for a fault that is too slow to look for in every draw."""
        for mistake, wrong in self.mistaken():
            change = self.key.mistakes[mistake].get(self.name)
            if change and self.alike(wrong, self.expected(self.key.values)):
                message = f"`{mistake}` gives a right answer at `{self.name}`. Remove it, or add `when:`."
                raise DefinitionError(change.where, message)

    def verify_thoroughly(self) -> None:
        """The slowest checks, which `verify` makes on its first few seeds only."""

    def indistinguishable(self) -> list[tuple[str, str]]:
        """The pairs of mistakes that cannot be told apart here."""
        wrong = {
            mistake: each for mistake, each in self.mistaken() if self.name in self.key.mistakes[mistake]
        }
        return [(one, other) for one, other in combinations(wrong, 2) if self.alike(wrong[one], wrong[other])]

    def misfit(self, issued: Self) -> str:
        """Why this edited part cannot replace the one that was handed out. Empty if it can."""
        if set(self.option_texts) != set(issued.letters.values()):
            return f"`{self.name}` no longer has the options that were shown"
        return ""


Part: TypeAlias = BasePart[Any]


@cache
def part_class(kind: str) -> type[Part]:
    found: type[Part] = kind_module(kind, "part").PART
    return found


@cache
def _part_classes(model: type[Step]) -> list[type[Part]]:
    """The kinds that are written with these settings."""
    return [part_class(kind) for kind in kinds_with(model)]


def part_of(key: Key, name: str) -> Part:
    step, value = key.graph.steps[name], key.values.get(name)
    kinds = [part_class(step.kind)] if step.kind else _part_classes(type(step))
    for each in kinds:
        if each.fits(step, value):
            return each(key, name, step)
    source = step.kind or step.source or Source("")
    message = f"`{name}` cannot be asked as {kinds[0].kind}: its value or a setting is of another kind."
    cure = "Write `limit:` where it may be infinite." if isinstance(value, NotFinite) else "Correct it."
    raise DefinitionError(source.where, f"{message} {cure}")


def parts_of(key: Key) -> list[Part]:
    return [part_of(key, name) for name in key.graph.asked]
