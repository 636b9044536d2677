"""Puts an author's advice into plain text. Only givens can be filled in, so it cannot give the key away."""

from workings.solutions.definition.yaml_source import Source
from workings.solutions.key import Key
from workings.solutions.rendering.markup import as_plain


def plainly(key: Key, text: Source | None) -> str:
    return as_plain(key.givens.fill(text)) if text else ""


def explain_mistakes(key: Key, mistakes: list[str]) -> str:
    """What happened and how to spot it, then any other mistake that gives the same answer."""
    first, *others = (key.graph.advice[mistake] for mistake in mistakes)
    sentences = [plainly(key, first.say), plainly(key, first.spot)]
    sentences += [f"Another slip gives the same answer: {plainly(key, other.say)}" for other in others]
    return " ".join(filter(None, sentences))
