"""Diagnoses a wrong number, list or matrix that no declared mistake explains."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

import numpy as np

from workings.autograder.diagnosis import edits
from workings.autograder.diagnosis.candidates import Candidate, candidates_at, student_values
from workings.autograder.diagnosis.chance import MAX_CHANCE, chance_of_fit, spacing
from workings.autograder.diagnosis.float_program import MAX_WORK, Floats, as_floats, is_numeric
from workings.autograder.diagnosis.miscopies import miscopies
from workings.autograder.diagnosis.shown_working import ShownWorking, is_too_long
from workings.autograder.diagnosis.slip_kinds import KINDS
from workings.autograder.diagnosis.wording import OPENING, Words, listed
from workings.autograder.kinds.number.part import NumberPart
from workings.autograder.marking.follow_through import StudentWork
from workings.autograder.marking.results import MOST_SLIPS, Diagnosis, Findings, Slip
from workings.autograder.marking.written_numbers import Reading
from workings.autograder.reading.numbers import Numeral
from workings.solutions.formulas.trees import with_numbers
from workings.solutions.language.expression import Call, Name, Node, Number, substitute, walk
from workings.solutions.language.library import resolve
from workings.solutions.language.per_entry import entry_trees, named_entries
from workings.solutions.language.quantity import Undefined

_MOST_MISCOPIES, _LONGEST_MISCOPIED = 150, 6
_MOST_NAMED = 3
_SHARED_FACTORS, _LARGEST_FACTOR = 3, 1000
# A fit is this many times as telling if the student's expression holds the same numbers as the edited one.
_SAME_NUMBERS = 8
_EXACT = 1e-9


class Search:
    def __init__(self, reading: Reading, part: NumberPart, work: StudentWork, is_sorted: bool) -> None:
        self._reading, self._part, self._work, self._is_sorted = reading, part, work, is_sorted
        self._typed = np.array([float(each.value) for each in reading])
        self._values = student_values(part.name, work)
        self._candidates = candidates_at(part.name, work, self._values)
        self._inputs = self._candidates.program.inputs(self._values)
        self._worked = self._candidates.program.run(self._inputs)
        self._right = self._row(self._worked[self._candidates.right])
        answers = [*np.ravel(self._values[part.name]), *self._right]
        self._words = Words(part.key, part.name, answers)
        self._units = np.array([self._unit(each) for each in reading])
        # The share of its size by which honest rounding along the way can move a result.
        drifts = (
            ((each.high - each.low) / 2 - part.key.precision(part.name).unit_at(each.high))
            / abs(float(each.value))
            for each in part.numbers
            if each.value
        )
        self._drift = min(max(_EXACT, *drifts, 0), 0.005)

    def _unit(self, numeral: Numeral) -> float:
        """The size of the last digit typed. Arithmetic has none."""
        own = numeral.converted
        places, scale = (own.places, abs(float(own.conversion.factor))) if own else (numeral.places, 1)
        if places is None:
            return 0
        precision = self._part.key.precision(self._part.name)
        if precision.significant and not places and not own:
            # 12300 to three figures is rounded to hundreds.
            places = min(0, precision.places_at(float(numeral.value)))
            places = places if numeral.value % 10**-places == 0 else 0
        return 10.0**-places * scale + numeral.rounding_error

    def _row(self, value: Floats) -> Floats:
        """The value's entries, if it has as many as the answer."""
        if not is_numeric(value) or value.size != self._typed.size:
            return np.full(self._typed.size, np.nan)
        return np.sort(value, axis=None) if self._is_sorted else np.ravel(value)

    def _rows(self, values: list[Floats]) -> Floats:
        if self._typed.size == 1:
            return np.array([each if isinstance(each, float) else np.nan for each in values]).reshape(-1, 1)
        return np.array([self._row(each) for each in values]).reshape(-1, self._typed.size)

    def _fits(self, rows: Floats) -> Floats:
        """For each entry, whether the student could have written it down as they did."""
        # Cutting off makes a number smaller by up to a unit. A whole number must be the nearest.
        is_cut = (np.abs(self._typed) < np.abs(rows)) & (self._units < 1)
        return np.abs(rows - self._typed) <= self._units * np.where(
            is_cut, 0.999, 0.5
        ) + self._drift * np.abs(self._typed)

    def _chance(self, tried: Floats, entries: Floats) -> float:
        """The last row of `tried` fits the answer at these entries. The others were at least as likely."""
        simple = np.array([spacing(each) for each in tried[-1]])
        widths = np.maximum(np.maximum(self._units, simple), 2 * np.abs(tried[-1] - self._typed))
        return chance_of_fit(self._typed[entries], widths[entries], self._right[entries], tried[:, entries])

    @cached_property
    def _tried(self) -> Floats:
        return self._rows([self._worked[each.slot] for each in self._candidates.listed])

    def _fitting(self, entries: Floats) -> list[tuple[int, Candidate]]:
        """The candidates that fit these entries, each with its rank among all that were tried."""
        differs = (np.abs(self._tried - self._right) > _EXACT * np.abs(self._right))[:, entries].any(axis=1)
        found = np.flatnonzero(self._fits(self._tried)[:, entries].all(axis=1) & differs)
        listed = self._candidates.listed
        # Edits that give the same value are one explanation, which is as likely as the first of them.
        ranks: dict[bytes, np.integer] = {}
        firsts = [ranks.setdefault(self._tried[each].astype(np.float32).tobytes(), each) for each in found]
        fitting = [(int(first), listed[each]) for first, each in zip(firsts, found, strict=True)]
        return sorted(fitting, key=lambda each: (each[0], each[1].edit.kind in edits.ADDED_KINDS))

    def _likeliest(
        self, fitting: list[tuple[int, Candidate]], entries: Floats, shown: ShownWorking | None = None
    ) -> Candidate | None:
        """The likeliest of the slips that fit these entries, unless it could be chance."""
        # Any edit to an answer that is a bare number would give that number away.
        for position, candidate in fitting[:MOST_SLIPS] if self._has_working else ():
            edit = candidate.edit
            if not KINDS[edit.kind].is_told:
                continue
            if shown and edit.kind in edits.NUMERIC_KINDS and not shown.uses_only(edit.tree):
                continue
            chance = self._chance(self._tried[: position + 1], entries)
            if chance <= MAX_CHANCE * (_SAME_NUMBERS if shown and shown.is_made_like(edit.tree) else 1):
                return candidate
        return None

    @property
    def _has_working(self) -> bool:
        return any(isinstance(each, Call) for each in self._candidates.trees.values())

    def _clause(self, candidate: Candidate) -> str:
        return self._words.clause(candidate.edit.kind, candidate.step, candidate.edit.about)

    def findings(self, typed: Node | None) -> Findings:
        """`typed` is the arithmetic that the student showed, if any."""
        if not np.isfinite(self._right).all() or not self._typed.any():
            return Findings()
        everywhere, name = np.ones(self._typed.size, bool), self._part.name
        fitting = self._fitting(everywhere)
        countable = (each for _, each in fitting if each.edit.kind != "another_part")
        slips = tuple(islice(map(self._candidates.slip, countable), MOST_SLIPS))
        shown = self._shown_working(typed) if typed and not is_too_long(typed) else None
        found = self._likeliest(fitting, everywhere, shown)
        # A place in the student's own expression tells them more than a slip in the author's does.
        says = shown.repair() if shown and not (found and _is_plain_to_see(found.edit, shown)) else ""
        if found and not says:
            return Findings(Diagnosis(found.step, f"{OPENING} {self._clause(found)}."), slips)
        says = says or (shown.right_pieces() if shown else "")
        if not says and (miscopied := self._miscopied(typed is None)):
            return Findings(miscopied.diagnosis, (*slips, *miscopied.slips))
        says = (
            says or self._right_entries() or self._whole_factor() or (shown.numbers_used() if shown else "")
        )
        return Findings(Diagnosis(found.step if found else name, says) if says else None, slips)

    def _whole_factor(self) -> str:
        """An answer that is an exact multiple of the right one has most of its factors right."""
        typed, right = self._typed[0], self._right[0]
        if self._typed.size > 1 or not self._has_working or typed * right <= 0:
            return ""
        factor = np.round(max(typed / right, right / typed))
        multiple = right * factor if abs(typed) > abs(right) else right / factor
        width = max(self._units[0], spacing(multiple), 2 * abs(multiple - typed))
        # Neighbouring multiples lie this far apart. Products of small numbers divide each other often.
        chance = _SHARED_FACTORS * width / abs(multiple / factor)
        if (
            not 2 <= factor <= _LARGEST_FACTOR
            or chance > MAX_CHANCE
            or not self._fits(np.array([[multiple]])).all()
        ):
            return ""
        if abs(typed) > abs(right):
            return (
                "This seems too large by a whole factor. Look for a factor too many, or a division left out."
            )
        return "This seems too small by a whole factor. Look for a factor left out, or a division too many."

    def _shown_working(self, shown: Node) -> ShownWorking | None:
        key, name = self._part.key, self._part.name
        values, trees = key.values | self._work.values, dict[str, Node]()
        for step, tree in self._candidates.trees.items():
            trees[step] = substitute(tree, trees)
            if is_too_long(trees[step]):
                return None
        with suppress(Undefined):
            [right] = entry_trees(resolve(trees[name]), values) if self._has_lists else [trees[name]]
            entries = {each: as_floats(value) for each, value in named_entries(values)}
            is_rounded = any(isinstance(each, Number) and (each.value * 100) % 1 for each in walk(shown))
            slack = max(self._drift, 1e-3 if is_rounded else _EXACT)
            if not is_too_long(right):
                return ShownWorking(shown, right, self._values | entries, self._words, slack)
        return None

    @property
    def _has_lists(self) -> bool:
        return any(not isinstance(each, float) for each in self._worked[: self._candidates.right + 1])

    def _right_entries(self) -> str:
        """Points at the wrong entries of a list, if the others could not have been guessed."""
        is_right = self._fits(self._right[None])[0]
        sizes = np.abs(self._typed)
        shares = {
            size: min(max(unit, spacing(size)) / size, 1) if size else 1
            for size, unit in zip(sizes.tolist(), self._units, strict=True)
        }
        if is_right.all():
            return ""
        if (
            math.prod(shares[each] for each in set(sizes[is_right].tolist())) > MAX_CHANCE
            or not is_right.any()
        ):
            order = np.argsort(self._typed, kind="stable").argsort()
            is_shuffled = self._fits(np.sort(self._right)[order][None]).all()
            is_telling = math.prod(shares.values()) <= MAX_CHANCE
            return f"{OPENING} {KINDS['rearranged'].wording}." if is_shuffled and is_telling else ""
        wrong = [str(each) for each, right in zip(self._reading, is_right, strict=True) if not right]
        if len(wrong) > _MOST_NAMED or self._words.gives_away(" ".join(wrong)):
            return "Some of your entries look right, so the method may be sound. Check each one again."
        named = listed(list(dict.fromkeys(wrong)))
        if found := self._likeliest(self._fitting(~is_right), ~is_right):
            looks = "looks" if len(set(wrong)) == 1 else "look"
            return (
                f"Your other entries look right, but {named} {looks} like what you get {self._clause(found)}."
            )
        return f"Your other entries look right, so look again at {named}."

    def _miscopied(self, is_plain: bool) -> Findings | None:
        """Tries wrong copies of each number that goes in, and of the result."""
        everywhere, name = np.ones(self._typed.size, bool), self._part.name
        least = chance_of_fit(self._typed, self._units, self._right, self._tried)
        if least > MAX_CHANCE:
            return None
        copies = sorted(self._copies(is_plain), key=lambda each: each[0])[:_MOST_MISCOPIES]
        rows = self._rows([self._with(operand, value, len(copies)) for _, operand, value, _ in copies])
        for position in np.flatnonzero(self._fits(rows).all(axis=1))[:1]:
            if self._chance(np.vstack([self._tried, rows[: position + 1]]), everywhere) > MAX_CHANCE:
                return None
            _, operand, value, texts = copies[position]
            if operand is None:
                return Findings(Diagnosis(name, f"{OPENING} if a digit of the result is copied wrongly."))
            about = texts if isinstance(operand, Number) or self._words.name(operand) else ()
            says = f"{OPENING} {self._words.clause('miscopied', name, about)}."
            return Findings(Diagnosis(name, says), tuple(self._with_literal(operand, value)))
        return None

    def _copies(self, is_plain: bool) -> Iterator[tuple[int, Node | None, Floats, tuple[str, str]]]:
        """Each wrong copy: its rank, what it replaces, the new value, and the number before and after."""
        key, name = self._part.key, self._part.name
        if is_plain and self._typed.size == 1:
            text = key.precision(name).show(float(self._right[0]), trim=True)
            for rank, copy in (
                miscopies(text) if "×" not in text and len(text.strip("-0.").replace(".", "")) > 3 else ()
            ):
                yield rank, None, np.float64(copy), (text, copy)
        if not self._has_working:
            return
        for operand, slot in self._candidates.operands.items():
            value = self._inputs[slot]
            if isinstance(operand, Name) and operand.name in self._work.written:
                value = (
                    np.reshape(self._work.written[operand.name][: np.size(value)], np.shape(value))[()]
                    if len(self._work.written[operand.name]) == np.size(value)
                    else ""
                )
            if isinstance(value, float | np.ndarray) and np.size(value) <= _LONGEST_MISCOPIED:
                for place, entry in np.ndenumerate(value):
                    text = f"{entry:.12g}"
                    for rank, copy in miscopies(text) if len(text) < 10 and "e" not in text else ():
                        changed = np.array(value)
                        changed[place] = float(copy)
                        yield rank, operand, changed[()], (text, copy)

    def _with(self, operand: Node | None, value: Floats, runs: int) -> Floats:
        if operand is None:
            return value
        inputs, right = self._inputs[: self._candidates.right + 1], self._candidates.right
        inputs[self._candidates.operands[operand]] = value
        return self._candidates.program.run(inputs, MAX_WORK / runs)[right]

    def _with_literal(self, operand: Node, value: Floats) -> Iterator[Slip]:
        """A constant is the same for everyone, so a wrong copy of it can be counted across a class."""
        for step, tree in self._candidates.trees.items() if isinstance(operand, Number) else ():
            changed = with_numbers(tree, lambda each: Number(float(value)) if each == operand else each)
            if changed != tree:
                yield Slip(step, edits.as_source(changed), "miscopied")


def _is_plain_to_see(edit: edits.Edit, shown: ShownWorking) -> bool:
    """Its wording needs no pointer to the place."""
    is_anywhere = edit.kind == "misplaced_brackets" or edit.kind in edits.NUMERIC_KINDS
    return KINDS[edit.kind].is_topic or (not is_anywhere and shown.is_made_like(edit.tree))


def diagnose(
    reading: Reading, shown: Node | None, part: NumberPart, work: StudentWork, is_sorted: bool
) -> Findings:
    with np.errstate(all="ignore"):
        return Search(reading, part, work, is_sorted).findings(shown)
