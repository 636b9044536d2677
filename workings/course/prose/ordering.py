"""Which waiting answers to mark first, and what to show beside them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from workings.course.prose.answer_groups import Answer, AnswerGroup
from workings.course.prose.similarity import is_near, numbers_quoted
from workings.course.prose.suggestions import Sample, Suggester

_MOST_BESIDE = 12
# This many of the most similar groups are considered for showing beside the chosen one.
_MOST_CONSIDERED = 40
# From this cosine on, two answers are shown together even if their words differ.
_ALIKE = 0.85


@dataclass(frozen=True)
class Offer:
    """A suggested mark."""

    met: frozenset[int]
    relied_on: list[Answer]


@dataclass(frozen=True)
class Beside:
    group: AnswerGroup
    is_near: bool
    # The mark that is suggested for the chosen group is suggested for this one too.
    is_offered: bool
    # Why it may not earn the same mark. The key that ticks all the others passes over it.
    caution: str

    @property
    def quotes_numbers(self) -> bool:
        return bool(_sample(self.group.first).figures)


@dataclass(frozen=True)
class Selection:
    """What one TA is shown at a time."""

    group: AnswerGroup
    beside: list[Beside] = field(default_factory=list)
    offer: Offer | None = None
    # Whoever else has it open. Nobody, unless no other answer is left.
    shared_with: str = ""

    @property
    def offered(self) -> str:
        """The tickets of the answers that the suggestion is for."""
        groups = [self.group, *(each.group for each in self.beside if each.is_offered)] if self.offer else []
        return " ".join(each.tickets for each in groups)


class AnswerChooser:
    """With no suggester it chooses the largest group first, and goes by words alone."""

    def __init__(self, suggester: Suggester | None, marked: Sequence[AnswerGroup]) -> None:
        self._suggester = suggester
        self._marked = [each.first for each in marked if each.first.met is not None]

    def worth(
        self, waiting: Sequence[AnswerGroup], open_elsewhere: Sequence[AnswerGroup]
    ) -> dict[str, float]:
        """How much marking each group would do for those that wait."""
        worth = {each.first.group: float(len(each.answers)) for each in waiting}
        if not self._suggester:
            return worth
        covered = [*self._marked, *(each.first for each in open_elsewhere)]
        for frame in {each.first.frame for each in waiting}:
            groups = [each for each in waiting if each.first.frame == frame]
            gains = self._suggester.worth(
                [each.first.text for each in groups],
                [len(each.answers) for each in groups],
                [each.text for each in covered if each.frame == frame],
            )
            worth.update(zip((each.first.group for each in groups), gains, strict=True))
        return worth

    def selection(self, group: AnswerGroup, free: Sequence[AnswerGroup], shared_with: str) -> Selection:
        first, offer = group.first, self._offer(group)
        # A mark or a comment that stands is not replaced without being shown.
        others = [
            each
            for each in free
            if each is not group
            and each.first.frame == first.frame
            and not (each.first.mark or each.first.comment)
        ]
        beside = []
        for place, (other, cosine) in enumerate(self._likest_first(first, others)):
            its_offer = self._offer(other) if offer and place < _MOST_CONSIDERED else None
            is_offered = bool(offer and its_offer and its_offer.met == offer.met)
            near = is_near(first.words, other.first.words)
            if is_offered or near or cosine >= _ALIKE:
                beside.append(
                    Beside(other, near, is_offered, "" if is_offered else _caution(first, other.first))
                )
            if len(beside) == _MOST_BESIDE:
                break
        return Selection(group, sorted(beside, key=lambda each: bool(each.caution)), offer, shared_with)

    def _likest_first(self, answer: Answer, groups: list[AnswerGroup]) -> list[tuple[AnswerGroup, float]]:
        if not self._suggester:
            return [(each, 0) for each in groups]
        [cosines] = self._suggester.likeness([answer.text], [each.first.text for each in groups])
        return sorted(zip(groups, cosines.tolist(), strict=True), key=lambda each: -each[1])

    def _offer(self, group: AnswerGroup) -> Offer | None:
        answer = group.first
        marked = [each for each in self._marked if each.frame == answer.frame]
        # If its group has been marked without it, someone may have split it off.
        is_split = any((each.words, each.claim) == (answer.words, answer.claim) for each in marked)
        if not self._suggester or answer.mark or is_split:
            return None
        items = range(1, len(answer.rubric) + 1)
        marks = [(_sample(each), tuple(float(item in (each.met or ())) for item in items)) for each in marked]
        if not (found := self._suggester.suggest(_sample(answer), marks, answer.ask)):
            return None
        met = frozenset(item for item in items if found.mark[item - 1])
        return Offer(met, [marked[each] for each in found.relied_on])


def _sample(answer: Answer) -> Sample:
    return Sample(answer.text, numbers_quoted(answer.text, answer.model))


def _caution(answer: Answer, other: Answer) -> str:
    if _sample(answer).conflicts_with(_sample(other)):
        return "may say something else"
    return "has other numbers" if answer.claim != other.claim else ""
