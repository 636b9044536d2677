"""The hints for a part, from the gentlest to the most telling."""

from workings.solutions.parts import Part


def hint_ladder(part: Part) -> list[str]:
    """Each hint as Markdown. There is at least one."""
    if part.step.hint:
        return [part.key.givens.fill(part.step.hint)]
    if part.is_prose:
        return ["Say what happens, and then why, in your own words."]
    return ["Write down what you are given and what is asked, and look for the rule that joins them."]
