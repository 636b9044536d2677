"""Lines put in order."""

from workings.autograder.engine.follow_through import Trail
from workings.autograder.engine.kinds.base import Marker
from workings.autograder.engine.reading.letters import read_letters
from workings.autograder.engine.reading.typed import Typed
from workings.autograder.engine.results import Judgement, Verdict
from workings.solutions.kinds.order import OrderPart
from workings.solutions.notation.characters import Unreadable


class OrderMarker(Marker[OrderPart, list[str]]):
    is_lettered = True

    def read(self, typed: Typed, part: OrderPart) -> list[str]:
        letters = read_letters(typed, part)
        if sorted(letters) != list(part.letters):
            raise Unreadable(
                f"Use each of the {len(part.letters)} letters once. You gave {', '.join(letters)}."
            )
        return letters

    def shown(self, reading: list[str], part: OrderPart) -> list[str]:
        return [", ".join(reading)]

    def otherwise(self, reading: list[str], part: OrderPart, trail: Trail) -> Judgement:
        if reading[::-1] == part.answer:
            message = "Your order is back to front. Start with the line that needs none of the others."
            return Judgement(Verdict.MISTAKE, message, mistake="reversed_list")
        return Judgement(Verdict.INCORRECT, "This is not the right order.")


MARKER = OrderMarker()
