"""Decides whether a variant can be marked fairly."""

from itertools import zip_longest

from workings.problems.source import Source
from workings.problems.steps import Calculation, Choice
from workings.solutions.key import Key, Ranges
from workings.solutions.parts import Part, parts_of
from workings.solutions.quantity import Quantity

MAX_RELATIVE_WIDTH = 0.01
MAX_UNITS_WIDE = 50


class Rejected(Exception):
    """A draw that breaks a rule. The text is the same for every draw that breaks it."""

    def __init__(self, where: str, rule: str, cure: str) -> None:
        super().__init__(rule)
        self.where, self.rule, self.cure = where, rule, cure


def certify(key: Key) -> None:
    for part in parts_of(key):
        if isinstance(part.step, Calculation):
            _check_width(key, part.name, part.step)
            key.fewest_entries(part.name)
        elif isinstance(part.step, Choice):
            _check_options(part, part.step)
    for mistake in key.mistakes:
        _check_mistake_shows(key, mistake)


def half_width(number: Quantity) -> float:
    return max(number.high - float(number.value), float(number.value) - number.low)


def overlap(one: Ranges, other: Ranges) -> bool:
    """One entry apart is enough to tell two lists apart."""
    return all(a is not None and b is not None and a.meets(b) for a, b in zip_longest(one, other))


def _check_width(key: Key, name: str, step: Calculation) -> None:
    if step.tolerance:
        return
    for position, answer in enumerate(key.accepted(name)):
        for number in answer:
            size = float(number.value)
            is_count = size.is_integer() and (step.places == 0 or position > 0)
            allowed = max(MAX_RELATIVE_WIDTH * abs(size), MAX_UNITS_WIDE * key.precision(name).unit_at(size))
            if half_width(number) > (0 if is_count else allowed):
                rule = f"rounding moves `{name}` too far"
                raise Rejected(
                    step.formula.where, rule, "Change the givens, or keep more places in earlier steps."
                )


def _check_options(part: Part, step: Choice) -> None:
    key = part.key
    conditions = [
        key.holds(part.name, each.right, key.values) for each in step.options.values() if each.right
    ]
    right = sum(bool(condition.value) for condition in conditions)
    if not all(condition.is_sharp for condition in conditions):
        raise Rejected(
            step.ask.where,
            f"rounding changes which option of `{part.name}` is right",
            "Move the givens apart.",
        )
    if not right or (step.pick == "one" and right > 1):
        cure = "Correct the `right` conditions, or add `pick: several`."
        raise Rejected(step.ask.where, f"`{part.name}` has {right} right options", cure)
    if len(set(part.options.values())) < len(step.options):
        raise Rejected(step.ask.where, f"two options of `{part.name}` read the same", "Reword one.")


def _check_mistake_shows(key: Key, mistake: str) -> None:
    changes = key.mistakes[mistake]
    where = next(iter(changes.values()), Source("")).where
    for name in key.graph.checkpoints[mistake]:
        if (reached := key.mistaken(mistake, name)) is None:
            if name in changes:
                raise Rejected(
                    where, f"the mistake `{mistake}` has no value at `{name}`", "Correct it, or add `when:`."
                )
            continue
        # A student may stop a list early, so the mistake must show in the entries that all must give.
        length = key.fewest_entries(name) if key.graph.calculations[name].may_stop_at else None
        wrong = key.ranges(name, reached)[:length]
        if any(overlap(wrong, right[:length]) for right in key.accepted(name)):
            cure = "Change the givens, or say with `when:` where it is a mistake."
            raise Rejected(where, f"the mistake `{mistake}` gives a right answer at `{name}`", cure)
