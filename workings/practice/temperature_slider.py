"""Works out what temperature does to a next-token distribution, for the page with the slider."""

import csv
import math
import random
from dataclasses import dataclass
from functools import cache

from workings.solutions.definition.catalog import SHIPPED

MODEL = "SmolLM2-135M-Instruct"
COLDEST, HOTTEST = 0.1, 5.0
DRAWS = 20
# This is shown in place of any sampled token that is not listed.
OTHER = "(other)"
_NINE_TENTHS = 0.9


@dataclass(frozen=True)
class Prompt:
    text: str
    # The scores are in order, the highest first.
    scores: dict[str, float]
    # The rest of the vocabulary: falling scores, each with a count of tokens.
    tail: tuple[tuple[float, int], ...] = ()

    @property
    def unlisted(self) -> int:
        return sum(count for _, count in self.tail)


MADE_UP = Prompt(
    "After the rain, the sky turned",
    {"blue": 4, "grey": 3, "clear": 2.4, "pink": 1.6, "dark": 1, "green": 0.2, "into": -0.5, "turnip": -2},
)


@dataclass(frozen=True)
class Distribution:
    temperature: float
    # The highest score first.
    probabilities: dict[str, float]
    # What the tokens that are not listed hold together.
    rest: float
    entropy: float
    # The fewest top-ranked tokens that reach nine tenths.
    k: int
    greedy: list[str]
    sampled: list[str]


@cache
def measured() -> dict[str, Prompt]:
    with (SHIPPED / "sampling" / "scores.csv").open(encoding="utf-8", newline="") as file:
        return {row["name"]: _prompt(row) for row in csv.DictReader(file)}


def _prompt(row: dict[str, str]) -> Prompt:
    scores = {row[f"token{rank}"]: float(row[f"score{rank}"]) for rank in range(1, 9)}
    bands = (band.split("x") for band in row["tail"].split())
    return Prompt(row["prompt"], scores, tuple((float(score), int(count)) for score, count in bands))


def explore(temperature: float, seed: int, prompt: Prompt = MADE_UP) -> Distribution:
    """A seed gives the same random numbers at every temperature, so samples change only as their odds do."""
    tokens = list(prompt.scores)
    levels = [*((score, 1) for score in prompt.scores.values()), *prompt.tail]
    weights = [(math.exp((score - levels[0][0]) / temperature), count) for score, count in levels]
    total = sum(weight * count for weight, count in weights)
    shares = [(weight / total, count) for weight, count in weights]
    held = [share * count for share, count in shares]
    return Distribution(
        temperature=temperature,
        probabilities=dict(zip(tokens, held, strict=False)),
        rest=sum(held[len(tokens) :]),
        entropy=sum(-count * share * math.log2(share) for share, count in shares if share),
        k=_fewest(shares),
        greedy=[tokens[0]] * DRAWS,
        sampled=random.Random(seed).choices(tokens + [OTHER] * len(prompt.tail), held, k=DRAWS),
    )


def _fewest(shares: list[tuple[float, int]]) -> int:
    needed, taken = _NINE_TENTHS, 0
    for share, count in shares:
        if share * count >= needed:
            return taken + math.ceil(needed / share)
        needed, taken = needed - share * count, taken + count
    return taken
