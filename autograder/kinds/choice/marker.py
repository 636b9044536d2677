"""Reads and judges a choice of one option."""

from workings.autograder.kinds.choices.marker import ChoicesMarker
from workings.autograder.kinds.choices.part import ChoicesPart
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import Typed


class ChoiceMarker(ChoicesMarker):
    def read(self, typed: Typed, part: ChoicesPart) -> list[str]:
        letters = super().read(typed, part)
        if len(letters) != 1:
            raise Unreadable(f"You picked {len(letters)} options. Pick one.")
        return letters


MARKER = ChoiceMarker()
