"""The student's own line of work, which follow-through marks are judged against."""

from collections.abc import Sequence
from contextlib import suppress

from workings.problems.source import Source
from workings.solutions.expression import names_in
from workings.solutions.key import Key, Ranges
from workings.solutions.library import compiled
from workings.solutions.quantity import Real, Undefined, Value, entries, exactly


class Trail:
    """Each step's value as this student would have it: their wrong answers, and what follows from those."""

    def __init__(self, key: Key) -> None:
        self.key = key
        self.values = dict(key.values)
        # Steps where the student's value is not the key's. One with no usable value is not in `values`.
        self.astray: set[str] = set()
        # What the student wrote at each numeric part so far.
        self.written: dict[str, Sequence[Real]] = {}

    def reach(self, name: str) -> None:
        """Works a step from the student's own earlier values."""
        if self.key.graph.needs[name] & self.astray:
            self.astray.add(name)
            del self.values[name]
            with suppress(Undefined):
                self.values[name] = self.key.work(name, self.values)

    def leads_off(self, formula: str) -> bool:
        return bool(self.astray) and bool(names_in(compiled(formula)) & self.astray)

    def followed(self, name: str) -> list[Value]:
        """What is right at this part, given the student's earlier wrong answers."""
        found = [self.values[name]] if name in self.astray and name in self.values else []
        also = self.key.graph.calculations[name].also
        if also and self.leads_off(also):
            with suppress(Undefined):
                found.append(self.key.work(name, self.values, also))
        return found

    def with_second_slip(self, name: str, change: Source) -> Value | None:
        """A mistake at this step, made on top of the student's earlier wrong answers."""
        if name in self.astray or self.leads_off(change):
            with suppress(Undefined):
                return self.key.work_wrongly(name, self.values, change)
        return None

    def record(self, name: str, written: Sequence[Real], source: Ranges | None) -> None:
        """Takes up the student's answer. `source` is the range that it was recognised as coming from."""
        self.written[name] = written
        right = entries(self.key.values[name])
        if len(written) <= len(right) and all(
            each.holds(float(x)) for x, each in zip(written, right, strict=False)
        ):
            self.astray.discard(name)
            self.values[name] = self.key.values[name]
            return
        self.astray.add(name)
        if source is None and _is_trivial(written, right):
            self.values.pop(name, None)
            return
        # The student may have gone on with more digits than they wrote down.
        precision = self.key.precision(name)
        own = [exactly(number) for number in written]
        if source is not None:
            own = [one.spanning(other) for one, other in zip(own, source, strict=False)]
        elif precision.digits:
            own = [one.within(min(precision.unit_at(one.low), abs(one.low) / 2)) for one in own]
        self.values[name] = tuple(own) if isinstance(self.key.values[name], tuple) else own[0]


def _is_trivial(written: Sequence[Real], right: Ranges) -> bool:
    """Zeros, ones and a list of equal numbers leave nothing to work out in the steps that follow."""
    if len(set(written)) == 1 and len({each.value for each in right}) > 1:
        return True
    return set(written) <= {0, 1}
