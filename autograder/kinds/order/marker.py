"""Reads and judges an ordering of lines."""

from workings.autograder.kinds.judgements import slip
from workings.autograder.kinds.marker import Marker
from workings.autograder.kinds.order.part import OrderPart
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement, Verdict
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.options import read_letters
from workings.autograder.reading.typed_text import Typed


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

    def otherwise(self, reading: list[str], part: OrderPart, work: StudentWork) -> Judgement:
        if reading[::-1] == part.answer:
            message = "Your order is back to front. Start with the line that needs none of the others."
            return slip("reversed_list", message)
        return Judgement(Verdict.INCORRECT, "This is not the right order.")


MARKER = OrderMarker()
