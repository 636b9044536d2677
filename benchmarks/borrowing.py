"""Whose follow-through marks are held for a person: python benchmarks/borrowing.py

The students are those of tests/support/oracle, who share no code with the engine.
"""

import argparse
import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from workings.autograder.marking.borrowed_numbers import judge_sheet
from workings.autograder.marking.results import Verdict
from workings.autograder.marking.sheet_result import mark_sheet
from workings.generators.draw import Drawer
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.definition.catalog import Catalog

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
from oracle.methods import METHODS
from oracle.sheets import careful, invented_chain, with_a_slip

SIZES = (3, 6, 12, 30)
CHAIN = {"temperature-04", "temperature-05", "temperature-06"}


def students(own, friend, book, random):
    """Each kind of student, with the answers that they give in place of careful work."""

    def slips(count, **how):
        return {each: with_a_slip(each, own[each], random, **how) for each in random.sample(list(own), count)}

    def copied(source, problems):
        return {each: careful(each, source[each]) for each in problems}

    several = min(len(own), random.randint(3, 6))
    yield "Honest: 3 to 6 slips", slips(several)
    yield "Honest: 3 to 6 slips, all in a first step", slips(several, at_the_start=True)
    yield "Honest: a slip in every problem", slips(len(own))
    yield "Copies all from a friend", copied(friend, own)
    yield "Copies all from the book variant", copied(book, own)
    if len(own) > 6:
        first = random.randrange(len(own) - 5)
        yield "Copies 6 problems in a row", copied(friend, list(own)[first : first + 6])
        yield "Copies half, picked at random", copied(friend, random.sample(list(own), len(own) // 2))
    if own.keys() >= CHAIN:
        yield "Copies problems 4 to 6", copied(friend, CHAIN)
        yield "Pastes one invented chain into 4 to 6", dict.fromkeys(CHAIN, invented_chain(random))


def measure(seeds, first_seed):
    sets, book = Catalog().sets, Drawer.for_book()
    tally = defaultdict(Counter)
    for seed in range(first_seed, first_seed + seeds):
        random, drawers = Random(seed), (Drawer.for_seed(seed), Drawer.for_seed(-1 - seed), book)
        for size in SIZES:
            pool = sets[
                random.choice(["temperature", "classification"]) if size < 30 else "temperature"
            ].problems
            # Half of the sheets are taken from the first problems, which have the longest chains.
            first = random.choice([random.randint(0, len(pool) - size), min(3, len(pool) - size)])
            problems = pool[first : first + size]
            givens = [
                {each.id: drawer.key(each).variant.givens for each in problems if each.id in METHODS}
                for drawer in drawers
            ]
            if not givens[0]:
                continue
            sheet = Sheet([Question(each.number, drawers[0].key(each)) for each in problems])
            honest = {each: careful(each, values) for each, values in givens[0].items()}
            for kind, changes in students(*givens, random):
                count(sheet, honest | changes, tally[kind, size])
    return tally


def count(sheet, work, tally):
    answers = {
        f"q{each.number}_{name}": answer
        for each in sheet.questions
        for name, answer in work.get(each.key.problem.id, {}).items()
    }
    marked = mark_sheet(sheet, answers)
    if marks := sum(each.result.verdict is Verdict.FOLLOW_THROUGH for each in marked.parts):
        found = judge_sheet(marked)
        tally.update(sheets=1, held=bool(found), marks=marks, waiting=len(found.waiting) if found else 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=500)
    parser.add_argument("--first-seed", type=int, default=200_000)
    options = parser.parse_args()
    tally = measure(options.seeds, options.first_seed)
    headings = " | ".join(f"{size} problems" for size in SIZES)
    print(f"| Sheets held, of those with follow-through | {headings} | Such marks held |")
    print("|---|" + "--:|" * (len(SIZES) + 1))
    for kind in sorted({kind for kind, _ in tally}, key=lambda kind: (not kind.startswith("Honest"), kind)):
        row = [tally[kind, size] for size in SIZES]
        cells = [f"{each['held']} of {each['sheets']}" if each else "" for each in row]
        total = sum(row, Counter())
        print(f"| {kind} | {' | '.join(cells)} | {total['waiting'] / total['marks']:.1%} |")


if __name__ == "__main__":
    main()
