"""One option out of several."""

from workings.autograder.engine.kinds.choices import ChoicesMarker
from workings.autograder.engine.reading.typed import Typed
from workings.solutions.kinds.choices import ChoicesPart
from workings.solutions.notation.characters import Unreadable


class ChoiceMarker(ChoicesMarker):
    def read(self, typed: Typed, part: ChoicesPart) -> list[str]:
        letters = super().read(typed, part)
        if len(letters) != 1:
            raise Unreadable(f"You picked {len(letters)} options. Pick one.")
        return letters


MARKER = ChoiceMarker()
