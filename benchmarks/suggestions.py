"""How often a mark is suggested, and how often it is right, on answers that two people have marked.

    python benchmarks/suggestions.py DATA.csv [--model NAME_OR_FOLDER] [--cache FILE.npz]

The file has the columns question_id, question, answer, mark_1 and mark_2, with marks out of 5.
"""

import argparse
import csv
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from statistics import fmean

import numpy as np

from workings.course.prose.embedding import TESTED_MODEL, SentenceModel
from workings.course.prose.similarity import numbers_quoted
from workings.course.prose.suggestions import Sample, Settings, Suggester

CREDIT = """\
Data: the UNT Computer Science Short Answer Dataset, version 2.0, by Michael Mohler, Razvan Bunescu and Rada
Mihalcea: "Learning to Grade Short Answer Questions using Semantic Similarity Measures and
Dependency Graph Alignments", ACL 2011."""
FULL, CLOSE, MARKED_FIRST = 5, 0.5, 10
# Above the aim of 60%, so that it may hold on other questions.
COVERAGE = 0.63
OPPOSITES = Path(__file__).with_name("opposites.csv")


@dataclass
class Question:
    ask: str
    # Each is a text and the mean of its two marks.
    marked: list[tuple[str, float]]
    rest: list[tuple[str, float]]


def sample(text):
    return Sample(text, numbers_quoted(text))


def dealt(suggester, rows):
    """The first answers are marked in the order in which the queue would show them."""
    rest = [(row["answer"], (float(row["mark_1"]) + float(row["mark_2"])) / 2) for row in rows]
    marked = []
    while rest and len(marked) < MARKED_FIRST:
        worth = suggester.worth([text for text, _ in rest], [1] * len(rest), [text for text, _ in marked])
        marked.append(rest.pop(worth.index(max(worth))))
    return Question(rows[0]["question"], marked, rest)


def offer(suggester, question, text, settings):
    """The mark out of 5 and its share of the votes, or None."""
    marked = [(sample(each), (mark / FULL,)) for each, mark in question.marked]
    found = suggester.suggest(sample(text), marked, question.ask, settings)
    return found and (round(FULL * found.mark[0], 6), found.share)


def offers(suggester, questions, settings):
    """For each offer: the mark offered, its share of the votes, and the people's mark."""
    return [
        (*found, mark)
        for question in questions
        for text, mark in question.rest
        if (found := offer(suggester, question, text, settings))
    ]


def tuned(suggester, questions):
    """The settings that are right most often, each made just sure enough to offer the coverage wanted."""
    wanted, trials = round(COVERAGE * sum(len(each.rest) for each in questions)), []
    for voters, spread, overlap, doubt in product((5, 10), (0.2, 0.3), (0.3, 0.6), (0.7, 1.0)):
        settings = Settings(voters, spread, overlap, doubt, sure=0)
        best = sorted(offers(suggester, questions, settings), key=lambda each: -each[1])[:wanted]
        right = fmean(abs(offered - mark) <= CLOSE for offered, _, mark in best)
        trials.append((len(best), right, replace(settings, sure=int(100 * best[-1][1]) / 100)))
    return max(trials, key=lambda each: each[:2])[2]


def share(count, total):
    return f"{count} of {total} ({count / (total or 1):.1%})"


def report_accuracy(suggester, questions, settings):
    found, rest = offers(suggester, questions, settings), [m for each in questions for _, m in each.rest]
    print(f"  offered a mark: {share(len(found), len(rest))}")
    for name, fixed in {"suggested": None, "always full marks": FULL, "always 4.5": 4.5}.items():
        errors = [abs((fixed or offered) - mark) for offered, _, mark in found]
        right = share(sum(each <= CLOSE for each in errors), len(errors))
        print(f"  {name}, on those: within {CLOSE} for {right}, mean error {fmean(errors or [0]):.2f}")
    print(f"  the suggestion was full marks: {share(sum(each[0] == FULL for each in found), len(found))}")
    print(f"  always full marks, on all: {share(sum(FULL - each <= CLOSE for each in rest), len(rest))}")
    weak = [offered for offered, _, mark in found if mark <= 3]
    generous = share(sum(each >= FULL - CLOSE for each in weak), sum(each <= 3 for each in rest))
    print(f"  answers marked 3 or less that were offered 4.5 or more: {generous}")


def negated(text):
    """With `not` after its first auxiliary verb. Whether that makes it wrong is assumed, not checked."""
    return re.sub(r"\b(is|are|can|will|must|should|would)\b(?! not)", r"\1 not", text, count=1)


def report_opposites(suggester, questions, settings):
    def good(answers):
        return [
            (negated(text), mark) for text, mark in answers if mark >= FULL - CLOSE and negated(text) != text
        ]

    with OPPOSITES.open(encoding="utf-8") as file:
        pairs = list(csv.DictReader(file))
    trials = {
        "negated by rule, the original marked": [(q, *each) for q in questions for each in good(q.marked)],
        "negated by rule, the original not marked": [(q, *each) for q in questions for each in good(q.rest)],
        "model-labelled opposites, the original marked": [
            (Question("", [(row["answer"], FULL)], []), row["opposite"], FULL) for row in pairs
        ],
        "answers to another question": [
            (question, text, None)
            for question, other in zip(questions, np.roll(questions, len(questions) // 2), strict=True)
            for text, _ in other.rest
        ],
    }
    for name, cases in trials.items():
        counts = [
            sum(
                bool(found := offer(suggester, question, text, replace(settings, is_guarded=is_guarded)))
                and (mark is None or abs(found[0] - mark) <= CLOSE)
                for question, text, mark in cases
            )
            for is_guarded in (True, False)
        ]
        print(f"  {name}: {share(counts[0], len(cases))}; with no guard, {share(counts[1], len(cases))}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default=TESTED_MODEL)
    parser.add_argument("--cache", type=Path, help="Keeps this model's vectors between runs.")
    options = parser.parse_args()
    model, known = SentenceModel(options.model), {}
    if options.cache and options.cache.exists():
        with np.load(options.cache) as saved:
            known = dict(zip(saved["texts"].tolist(), saved["vectors"], strict=True))

    def embed(texts):
        known.update((each, model([each])[0]) for each in texts if each not in known)
        return np.array([known[each] for each in texts])

    suggester, rows = Suggester(embed), defaultdict(list)
    with options.data.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            rows[row["question_id"]].append(row)
    questions = [dealt(suggester, each) for each in rows.values()]
    tuning, scored = questions[::2], questions[1::2]
    # The figures are for what ships, whatever the search finds.
    settings, found = Settings(), tuned(suggester, tuning)
    print(
        CREDIT, f"Model: {options.model}. {MARKED_FIRST} answers to each question are marked first.", sep="\n"
    )
    print(f"The product uses {settings}.\nThe search finds {'the same' if found == settings else found}.")
    for title, half in {"The settings were chosen on": tuning, "Scored on the other": scored}.items():
        print(f"\n{title} {len(half)} questions")
        report_accuracy(suggester, half, settings)
    print("\nWrong answers that were offered the right one's mark, or for another question any mark")
    report_opposites(suggester, scored, settings)
    if options.cache:
        np.savez(options.cache, texts=list(known), vectors=list(known.values()))


if __name__ == "__main__":
    main()
