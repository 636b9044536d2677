"""The hints for a part, from the gentlest to the most telling."""

import re

from workings.solutions.explaining.clues import Clues
from workings.solutions.language.quantity import Undefined
from workings.solutions.parts import Part, parts_of
from workings.solutions.rendering.markup import as_plain

# Words are compared by their first letters, so that "quartile" finds "Quartiles".
_STEM = 6


def hint_ladder(part: Part) -> list[str]:
    """Each hint as Markdown: what is needed, the author's hint, the rule, and the first line.

    There is at least one. Only the author's own can show an answer, or a given that the question does not.
    """
    key, clues = part.key, Clues(part.key, part.name)
    secrets = [each for other in parts_of(key) for each in other.giveaways]

    def safe(*hints: str) -> list[str]:
        return [each for each in hints if each and not _gives_away(each, secrets, part)]

    opening = " ".join(safe(part.needs(clues), _formula_sheet(part)))
    own = [key.givens.fill(part.step.hint)] if part.step.hint else []
    try:
        derived = safe(*part.hints(clues))
    except Undefined:
        derived = []
    return list(dict.fromkeys([*filter(None, [opening]), *own, *(derived or [part.general_hint])]))


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in re.findall(r"[^\W\d]{3,}", text.casefold())} - {
        "the",
        "and",
        "for",
    }


def _formula_sheet(part: Part) -> str:
    """Points to the entry whose name the question uses."""
    asked = _stems(re.sub(r"\$.*?\$", "", part.ask))
    titles = [title for title in part.key.graph.common.formulas if _stems(title) and _stems(title) <= asked]
    return f"See “{max(titles, key=len)}” on the formula sheet." if titles else ""


def _gives_away(hint: str, answers: list[str], part: Part) -> bool:
    """The hint has the words of an answer, and they are not the question's own."""
    if not answers:
        return False
    key = part.key
    question = [
        key.givens.fill(each)
        for each in (key.graph.definition.statement, *(x.ask for x in key.graph.asked.values()))
        if each
    ]
    text, shown = as_plain(hint), " ".join(map(as_plain, question))
    patterns = (
        re.compile(rf"(?i)(?<![\w.]){re.escape(as_plain(each).rstrip('.'))}(?!\w|\.\d)") for each in answers
    )
    return any(each.search(text) and not each.search(shown) for each in patterns)
