"""Reads and judges a chemical formula, an ion or a reaction."""

import re
from contextlib import suppress
from fractions import Fraction

from workings.autograder.kinds.chemical.comparing import fault_in, shown, with_own_amounts
from workings.autograder.kinds.chemical.part import ChemicalPart
from workings.autograder.kinds.judgements import slip
from workings.autograder.kinds.marker import Marker
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import Judgement, Verdict
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.reading.typed_text import Typed, as_one_text
from workings.solutions.chemistry.balancing import imbalance
from workings.solutions.chemistry.notation import read_reaction, read_substance, unknown_symbols
from workings.solutions.chemistry.substances import Chemical, Reaction, Substance, Term, substances_in
from workings.solutions.chemistry.values import AsWritten, read
from workings.solutions.language.quantity import Miswritten
from workings.solutions.rendering.mhchem import as_latex

_NAME = re.compile(r"(?<![\\(A-Za-z])(?!energy|light)[A-Za-z][a-z]{4,}(?![a-z]*\d)| (?:or|and) ")
_UNRELATED = ("wrong_elements", "unknown_symbol", "extra_substance", "missing_substance")


class ChemicalMarker(Marker[ChemicalPart, list[Chemical]]):
    def read(self, typed: Typed, part: ChemicalPart) -> list[Chemical]:
        text = as_one_text(typed).strip().removeprefix("...").strip(" \t\n\"'`“”‘’.;")
        try:
            readings = [*(read_reaction(text) if part.is_reaction else read_substance(text))]
        except Miswritten as fault:
            raise Unreadable(f"{str(fault)[0].upper()}{str(fault)[1:]}.") from None
        if unknown_symbols(readings[0]) and _NAME.search(text):
            raise Unreadable("Use the elements' symbols, with their capitals, and no words.")
        return readings

    def shown(self, reading: list[Chemical], part: ChemicalPart) -> list[str]:
        return [shown(each) for each in reading]

    def typeset(self, reading: list[Chemical]) -> str:
        return "" if len(reading) > 1 or unknown_symbols(reading[0]) else as_latex(str(reading[0]))

    def fits(self, reading: list[Chemical], expected: list[Chemical], part: ChemicalPart) -> bool:
        return any(
            # A mistake's reaction need not balance.
            _is_spelt_like(reading[0], each)
            if isinstance(each, Reaction) and imbalance(each)
            else not fault_in(reading[0], each, part.demands)
            for each in expected
        )

    def _right(self, reading: list[Chemical], part: ChemicalPart, work: StudentWork) -> Judgement | None:
        """The author may count as a mistake what would pass for the key, as ClNa would for NaCl."""
        judgement = super()._right(reading, part, work)
        if not judgement or any(_is_spelt_like(reading[0], each) for each in self._targets(part, work)):
            return judgement
        declared = (
            x for mistake, each in part.mistaken() if part.name in part.key.mistakes[mistake] for x in each
        )
        return None if any(_is_spelt_like(reading[0], each) for each in declared) else judgement

    def otherwise(self, reading: list[Chemical], part: ChemicalPart, work: StudentWork) -> Judgement:
        faults = filter(
            None, (fault_in(reading[0], each, part.demands) for each in self._targets(part, work))
        )
        mistake, message = min(faults, key=lambda each: _distance(each.mistake))
        if mistake == "wrong_elements":
            return Judgement(Verdict.INCORRECT, f"This is not right. {message}")
        return slip(mistake, message)

    def judge(self, reading: list[Chemical], part: ChemicalPart, work: StudentWork) -> Judgement:
        judged = [(Marker.judge(self, [each], part, work), each) for each in reading]
        judgement, taken = min(judged, key=lambda pair: (-pair[0].credit, _distance(pair[0].mistake)))
        if judgement.verdict is Verdict.CORRECT and str(taken) == part.key.values[part.name]:
            work.rejoin(part.name)
        else:
            work.has_chosen |= judgement.verdict is Verdict.CORRECT
            work.adopt(part.name, _carried(taken, judgement, self._targets(part, work)))
        return judgement

    def _targets(self, part: ChemicalPart, work: StudentWork) -> list[Chemical]:
        return [each for spellings in self.expectations(part, work) for each in spellings]

    def is_written(self, text: str, is_bound: bool) -> bool:
        with suppress(Miswritten):
            return not unknown_symbols(read(text)[0])
        return False


def _is_spelt_like(own: Chemical, other: Chemical) -> bool:
    """The terms may be in any order, and states count only if the other has them."""
    has_states = any(each.state for each in substances_in(other))

    def terms(chemical: Chemical) -> list[set[Term]]:
        sides = chemical[:2] if isinstance(chemical, Reaction) else [(Term(Fraction(1), chemical),)]
        return [
            {Term(x, each if has_states else each._replace(state="")) for x, each in side} for side in sides
        ]

    return terms(own) == terms(other)


def _distance(mistake: str | None) -> int:
    """Of several ways to take an answer, the one that is nearest to a right answer is explained."""
    if not mistake or mistake in _UNRELATED:
        return 2
    return int(mistake.endswith(("subscripts", "multiple")) or mistake in ("missing_charge", "wrong_charge"))


def _carried(own: Chemical, judgement: Judgement, targets: list[Chemical]) -> str | None:
    """What later steps are worked from. An unrelated formula, such as H, would make them trivial."""
    if isinstance(own, Reaction):
        kept = (with_own_amounts(own, each) for each in targets[::-1] if isinstance(each, Reaction))
        own = own if judgement.credit and own in targets else next(kept, own)
    elif isinstance(right := targets[0], Substance):
        is_related = len(own.atoms) > 1 and not own.atoms.keys().isdisjoint(right.atoms)
        if judgement.verdict is Verdict.INCORRECT and len(right.atoms) > 1 and not is_related:
            return None
        # A later step may add a state of its own.
        own = own._replace(state=right.state)
    return None if unknown_symbols(own) else AsWritten(own)


MARKER = ChemicalMarker()
