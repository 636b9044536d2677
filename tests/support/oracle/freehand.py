"""A student who works a problem from its YAML, rewrites formulas at random and rounds anywhere."""

import math
import re
from contextlib import suppress

from oracle.formulas import KEYS, E, Term, given_names, load, plain, read, rounded, steps_of, term
from oracle.rewriting import by_algebra, with_other_keys
from oracle.tables import between_levels, look_up

DECIMALS = 4
BREAKDOWNS = (ArithmeticError, ValueError)


def figures_to_places(number, figures):
    return figures - 1 - math.floor(math.log10(abs(number)) + 1e-12) if number else 0


def places_asked(settings, number):
    if "figures" in settings:
        return figures_to_places(number, int(settings["figures"]))
    return int(settings.get("places", DECIMALS))


def typed(numbers, places, settings):
    text = ", ".join(f"{number + 0:.{max(each, 0)}f}" for number, each in zip(numbers, places, strict=True))
    return f"{text} {settings['unit']}" if "unit_required" in settings else text


class Problem:
    """One variant, as terms. Raises Unknown if it is beyond this student."""

    def __init__(self, source, givens, shared, instructions):
        """`instructions` holds what the sheet prints beside each part."""
        self.definition, self.instructions = load(source), instructions
        self.names = given_names(givens) | given_names(shared, f"{self.definition.get('uses')}.")
        self.steps = steps_of(self.definition, self.names)
        self.exact = {
            name: [each.value for each in terms]
            for name, (settings, terms) in self.steps.items()
            if "ask" in settings
        }

    def attempt(self, dice, steps=None, **habits):
        return Attempt(steps or self.steps, dice, self.instructions, **habits)

    def mistakes(self):
        """The steps as each declared mistake has them, where it applies and has a value."""
        everything = self.names | {
            name: terms if terms[1:] else terms[0] for name, (_, terms) in self.steps.items()
        }
        for mistake, changes in self.definition.get("mistakes", {}).items():
            if plain(read(changes.get("when", "1"), everything)):
                with suppress(*BREAKDOWNS):
                    yield mistake, steps_of(self.definition, self.names, changes)

    def units_off(self, name, numbers):
        settings = self.steps[name][0]
        return max(
            abs(number - right) * 10.0 ** places_asked(settings, right)
            for number, right in zip(numbers, self.exact[name], strict=True)
        )


class Attempt:
    """Habits are drawn for each attempt.

    Every number keeps the sheet's decimals. One who `is_careful` also keeps three figures of a small number,
    and on an algebraic route of their own, as many figures as its result needs. A part that names the figures
    to keep is worked afresh, with those. The share `with_tables` of students use printed tables.
    """

    def __init__(self, steps, dice, instructions, is_careful=True, with_tables=0.5):
        self.dice, self.is_careful, self.instructions = dice, is_careful, instructions
        self.uses_tables, self.told_to_keep = dice.random() < with_tables, None
        self.decimals = dice.choice([DECIMALS] * 4 + [DECIMALS + 1, DECIMALS + 2])
        self.cutting, self.rounding = dice.choice([0, 0, 0.5, 1]), dice.choice([0.3, 0.7, 1])
        self.rewriting = dice.choice([0, 0.15, 0.4])
        self.known, self.numbers, self.answers = {}, {}, {}
        for name, (settings, terms) in steps.items():
            self._step(name, settings, terms)

    def _step(self, name, settings, terms):
        self.places = max(self.decimals, int(settings.get("places", 0)))
        self.least_figures = max(3 * self.is_careful, int(settings.get("figures", 0)) + 1)
        is_count, is_asked = settings.get("places") == "0", "ask" in settings
        printed = self.instructions.get(name, "")
        found = [plain(each) for each in terms] if is_count else self._worked(terms, printed)
        exact = [each.value for each in terms]
        places = [places_asked(settings, each) for each in exact]
        if figures := re.search(r"to (?:exactly )?(\d+) significant", printed):
            places = [figures_to_places(each, int(figures[1])) for each in exact]
        elif not is_asked and all(1e-15 < abs(each) < 0.5 * 10.0 ** -max(places) for each in exact):
            places = [figures_to_places(each, 3) for each in exact]
        written = [self._round(number, each) for number, each in zip(found, places, strict=True)]
        if (
            not is_count
            and terms[1:]
            and plain(sum(exact)) in (1, 100)
            and self.dice.random() < self.rewriting
        ):
            last = self.dice.choice([-1, -1, self.dice.randrange(len(terms))])
            written[last] = found[last] = rounded(
                plain(sum(exact)) - sum(written) + written[last], places[last]
            )
        if is_asked:
            self.numbers[name], self.answers[name] = written, typed(written, places, settings)
            if self.uses_tables and (levels := between_levels(terms[0], found[0])):
                self.answers[name] = levels
        self.known.update(zip(terms, written if self.dice.random() < self.rounding else found, strict=True))

    def _worked(self, terms, printed):
        so_far = self.known
        if told := re.search(r"keep at least (\d+) significant figures", printed):
            self.known, self.told_to_keep = {}, int(told[1])
        found = [self._value(each.parts[0], 0, True) for each in terms]
        self.known, self.told_to_keep = so_far, None
        return found

    def _round(self, number, places):
        return rounded(number, places, self.dice.random() < self.cutting)

    def _value(self, one, figures, may_rewrite):
        if one.op == "number":
            return one.value
        if one in self.known:
            return self.known[one]
        if one.op == "taught":
            found = self._value(self.dice.choice(one.parts), figures, may_rewrite)
        elif one.op == "step":
            found = self._scratch(self._value(one.parts[0], figures, may_rewrite), figures)
        elif one.op == "constant":
            found = self._scratch(one.value, figures)
        elif may_rewrite and self.dice.random() < self.rewriting and (route := self._route(one)):
            # What the route shares with the formula is worked first, and may be rewritten in its turn.
            for part in one.parts:
                self._value(part, figures, True)
            other, is_algebra = route
            needed = self.places - figures_to_places(one.value, 0) if is_algebra and self.is_careful else 0
            found = self._value(other, max(figures, needed), False)
        else:
            parts = [self._value(part, figures, may_rewrite) for part in one.parts]
            found = look_up(one.op, parts, self.cutting == 1) if self.uses_tables else None
            found = self._scratch(KEYS[one.op](*parts), figures) if found is None else found
        self.known[one] = found
        return found

    def _scratch(self, number, figures):
        if not number or self.dice.random() >= self.rounding:
            return number
        if self.told_to_keep:
            return self._round(number, figures_to_places(number, max(figures, self.told_to_keep)))
        # Nobody copies a display of 0.00003 as 0.
        least = 4 if abs(number) < 10.0**-self.places else self.least_figures
        return self._round(number, max(self.places, figures_to_places(number, max(figures, least))))

    def _route(self, one):
        if one.routes is None:
            keys = [(make, False) for make in with_other_keys(one)]
            one.routes = []
            for make, is_algebra in keys * 2 + [(make, True) for make in by_algebra(one, self.dice)]:
                with suppress(*BREAKDOWNS):
                    if math.isclose((other := make()).value, one.value, rel_tol=1e-9):
                        one.routes.append((other, is_algebra))
        return self.dice.choice(one.routes) if one.routes else None


def terms_in(terms):
    found, pending = {}, list(terms)
    while pending:
        if (one := pending.pop()) not in found:
            found[one] = None
            pending += one.parts[:1] if one.op == "taught" else one.parts
    return list(found)


def altered(steps, swaps):
    """The steps, with some terms worked in another way."""
    done = {}

    def again(one):
        if one not in done:
            parts = [again(part) for part in (one.parts[:1] if one.op == "taught" else one.parts)]
            if one in swaps:
                done[one] = swaps[one](*parts)
            elif one.op in ("step", "taught"):
                done[one] = Term(one.op, *parts, value=parts[0].value)
            else:
                done[one] = Term(one.op, *parts) if parts else one
        return done[one]

    return {name: (settings, [again(each) for each in terms]) for name, (settings, terms) in steps.items()}


def near_misses(problem, dice):
    """Each kind of slip that this problem leaves room for, as a function that gives the steps."""
    terms = terms_in(each for _, step in problem.steps.values() for each in step)
    if powers := [one for one in terms if one.op == "exp" or one is E]:
        swaps = {one: lambda *power: 2.7 ** power[0] if power else term(2.7) for one in powers}
        yield "e as 2.7", lambda: altered(problem.steps, swaps)
    on_the_sheet = {entry for value in problem.names.values() for entry in _entries(value)}
    if givens := [one for one in terms if one in on_the_sheet]:
        given = dice.choice(givens)
        yield (
            "a miscopied given",
            lambda: altered(problem.steps, {given: lambda: term(_miscopied(given.value, dice))}),
        )
    if sums := [one for one in terms if one.op in ("+", "-", "sum") and one.parts[1:]]:
        chosen = dice.choice(sums)
        lost = 1 if chosen.op == "-" else dice.randrange(len(chosen.parts))
        drop = {chosen: lambda *parts: Term("sum", *parts[:lost], *parts[lost + 1 :])}
        yield "a dropped term", lambda: altered(problem.steps, drop)


def _entries(value):
    return [entry for each in value for entry in _entries(each)] if isinstance(value, list) else [value]


def _miscopied(number, dice):
    """One digit becomes another."""
    text = f"{number:.10f}".rstrip("0")
    position = dice.choice([index for index, character in enumerate(text) if character.isdigit()])
    return float(
        text[:position] + dice.choice("0123456789".replace(text[position], "")) + text[position + 1 :]
    )
