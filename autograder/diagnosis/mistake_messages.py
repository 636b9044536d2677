"""Puts advice on a mistake into plain text. Only givens can be filled in, so it cannot give the key away."""

from workings.solutions.definition.yaml_source import Source
from workings.solutions.key import Key
from workings.solutions.rendering.markup import as_plain

# The mistakes that any numeric answer is checked for, with no author having declared them.
SLIPS = {
    "percent_for_proportion": "You gave a percentage, and a proportion is asked for: 50% is 0.5.",
    "proportion_for_percent": "You gave a proportion, and a percentage is asked for: 0.5 is 50%.",
    "flipped_sign": "A sign has been flipped. Go through your work and look for a lost or an extra minus.",
    "reversed_list": "Your list is back to front. Keep the order that the question uses.",
    "transposed": "Your rows and columns are swapped.",
    "conjugate": "The imaginary part has the wrong sign. Remember that i times i is -1.",
}


def plainly(key: Key, text: Source | None) -> str:
    return as_plain(key.givens.fill(text)) if text else ""


def explain_mistakes(key: Key, mistakes: list[str]) -> str:
    """What happened and how to spot it, then any other mistake that gives the same answer."""
    first, *others = (key.graph.advice[mistake] for mistake in mistakes)
    sentences = [plainly(key, first.say), plainly(key, first.spot)]
    sentences += [f"Another slip gives the same answer: {plainly(key, other.say)}" for other in others]
    return " ".join(filter(None, sentences))
