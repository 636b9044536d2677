"""The student's own line of work, which follow-through marks are judged against."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from workings.solutions import sanity
from workings.solutions.definition.yaml_source import Source
from workings.solutions.key import Key, Ranges
from workings.solutions.language.expression import Number
from workings.solutions.language.library import compiled, names_used
from workings.solutions.language.quantity import Quantity, Real, Undefined, Value, all_hold, as_float, exactly
from workings.solutions.language.shapes import flat, reshaped


class StudentWork:
    """Each step's value as this student would have it: their wrong answers, and what follows from those."""

    def __init__(self, key: Key, in_full: bool = False) -> None:
        self.key = key
        # Ranges from the student's own work are written out whole, even where the verdict needs less.
        self.in_full = in_full
        self.values = dict(key.values)
        # Steps where the student's value is not the key's. One with no usable value is not in `values`.
        self.diverged: set[str] = set()
        # The student has rightly picked a value of their own, so to be astray need not mean a slip.
        self.has_chosen = False
        # What the student wrote at each numeric part so far.
        self.written: dict[str, tuple[float, ...]] = {}
        # The parts where that was the key's value, if only to too few places.
        self.got_right: set[str] = set()

    def reach(self, part: str) -> None:
        """Works the steps up to this part from the student's own earlier values."""
        for name in self.key.graph.lead_up[part] if self.diverged else ():
            if self.key.graph.needs[name] & self.diverged:
                self.diverged.add(name)
                del self.values[name]
                with suppress(Undefined):
                    self.values[name] = self.key.work(name, self.values)

    def uses_diverged(self, formula: str) -> bool:
        return bool(self.diverged) and bool(names_used(formula) & self.diverged)

    def followed(self, name: str) -> list[Value]:
        """What is right at this part, given the student's earlier wrong answers."""
        found = [self.values[name]] if name in self.diverged and name in self.values else []
        # A formula such as intercept(x, y) names no earlier part, and yet a student uses their own slope.
        if (
            name in self.key.graph.reusers
            and self.has_slipped_before(name)
            and (own := self.from_written(name))
        ):
            found.append(own)
        also = self.key.graph.calculations[name].also
        if also and self.uses_diverged(also):
            with suppress(Undefined):
                found.append(self.key.work(name, self.values, also))
        return found

    def from_written(self, name: str) -> Value | None:
        """This part, worked from the earlier answers exactly as they were written down."""
        behind = self.key.graph.behind[name]
        if self.written.keys().isdisjoint(behind):
            return None
        values = dict(self.values)
        with suppress(Undefined):
            for step in behind:
                if step not in self.written:
                    values[step] = self.key.rework(step, values)
                elif step in values and len(self.written[step]) == len(flat(values[step])):
                    own = tuple(exactly(Fraction(repr(each))) for each in self.written[step])
                    values[step] = reshaped(own, values[step])
            return self.key.rework(name, values)
        return None

    def has_slipped_before(self, name: str) -> bool:
        return not self.diverged.isdisjoint(self.key.graph.behind[name])

    def ruling_out(self, mistake: str) -> set[str]:
        """The student's right answers that this mistake would not have given."""
        return {name for name in self.got_right if self.contradicts(mistake, name)}

    def contradicts(self, mistake: str, name: str) -> bool:
        reached = self.key.mistaken(mistake, name)
        return reached is not None and not all_hold(
            self.key.allowance(name, reached).coarse, self.written[name]
        )

    def with_further_mistake(self, name: str, change: Source) -> Value | None:
        """A mistake at this step, made on top of the student's earlier wrong answers."""
        if name in self.diverged or self.uses_diverged(change):
            with suppress(Undefined):
                return self.key.work_wrongly(name, self.values, change)
        return None

    def record_right(self, name: str, numbers: tuple[float, ...]) -> None:
        self.written[name] = numbers
        self.got_right.add(name)
        if name in self.diverged:
            self._rejoin(name, numbers)

    def record(self, name: str, written: Sequence[Real], source: Ranges | None, mistake: str | None) -> None:
        """Takes up an answer that is not the key's. `source` is what it was recognised as coming from."""
        self.written[name] = tuple(map(as_float, written))
        right = flat(self.key.values[name])
        self.diverged.add(name)
        if self._is_trivial(name, written) if source is None else self._ignores_the_givens(mistake):
            self.values.pop(name, None)
            return
        # The student may have gone on with more digits than they wrote down.
        if source is None:
            own = [self._unrounded(name, number, each) for number, each in zip(written, right, strict=False)]
        else:
            own = [_with_source_range(number, each) for number, each in zip(written, source, strict=False)]
        self.values[name] = reshaped(own, self.key.values[name])

    def adopt(self, name: str, value: Value | None) -> None:
        """Later steps go on from this answer, at a step that is no calculation. None if they cannot."""
        self.diverged.add(name)
        self.values.pop(name, None)
        if value is not None:
            self.values[name] = value

    def _rejoin(self, name: str, written: Sequence[float]) -> None:
        """A right answer brings the student back to the key, unless their own work leads to it as well."""
        right = self.key.values[name]
        own = flat(self.values[name]) if name in self.values else ()
        if len(own) == len(flat(right)) and self.key.allowance(name, own).holds(written):
            both = tuple(map(Quantity.spanning, flat(right), own))
            self.values[name] = reshaped(both, right)
        else:
            self.diverged.discard(name)
            self.values[name] = right

    def _unrounded(self, name: str, number: Real, right: Quantity) -> Quantity:
        """What one entry of an unexplained answer may have been before it was written down."""
        if right.is_sharp and right.holds(float(number)):
            return right
        precision = self.key.precision(name)
        margin = min(precision.unit_at(float(number)), abs(float(number)) / 2) if precision.digits else 0
        return exactly(number).within(margin)

    def _ignores_the_givens(self, mistake: str | None) -> bool:
        """The mistake puts a bare 0 or 1 where a calculation belongs."""
        changes = self.key.mistakes.get(mistake or "", {})
        trees = [compiled(change) for name, change in changes.items() if name in self.key.graph.calculations]
        return any(isinstance(tree, Number) and tree.value in (0, 1) for tree in trees)

    def _is_trivial(self, name: str, written: Sequence[Real]) -> bool:
        """Zeros, ones and a list of equal numbers leave nothing to work out in the steps that follow."""
        step = self.key.graph.calculations[name]
        is_bare = set(written) <= {0, 1, -1}
        if is_bare and step.places == 0 and step.sanity:
            # 1 is as good a count or position as any, where the sanity rules allow it.
            numbers = [float(each) for each in written]
            return not all(rule.passes(numbers, 0) for rule in sanity.rules_of(step, self.key.givens.values))
        is_flat = len(set(written)) == 1 and len({each.value for each in flat(self.key.values[name])}) > 1
        return is_bare or is_flat


def _with_source_range(number: Real, source: Quantity) -> Quantity:
    """A number that was rounded down to 0 keeps its source's value, which still has a logarithm."""
    return exactly(number).spanning(source) if number else source.spanning(exactly(0))
