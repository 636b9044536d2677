"""How a verdict is put to a student, on a page, in a terminal or through otter."""

from workings.autograder.marking.results import PartResult, Verdict
from workings.store.policy_choices import Feedback

# Each verdict's label, and the style that it is shown in.
LABELS = {
    Verdict.BLANK: ("– Blank", "bad"),
    Verdict.UNREADABLE: ("? Could not be read", "bad"),
    Verdict.CORRECT: ("✓ Correct", "good"),
    Verdict.FOLLOW_THROUGH: ("✓ Follows from your own answer", "good"),
    Verdict.IMPRECISE: ("≈ Not precise enough", "some"),
    Verdict.PARTIAL: ("◐ Partly right", "some"),
    Verdict.MISTAKE: ("✗ Not right", "bad"),
    Verdict.INCORRECT: ("✗ Not right", "bad"),
    Verdict.NEEDS_REVIEW: ("… Not marked yet", "wait"),
    Verdict.MARKED: ("✎ Marked by a person", "wait"),
}
# The label has already said this much.
_SAID = ("Correct.", "This is not right.", "No answer was given.")


def label(result: PartResult) -> str:
    return LABELS[result.verdict][0]


def tone(result: PartResult) -> str:
    return LABELS[result.verdict][1]


def advice(result: PartResult, level: Feedback) -> str:
    beneath = result.automatic
    if beneath and (result.mistake or beneath.diagnosis) and result.score != result.max_score:
        # A person has changed the mark, but the slip is still worth knowing of.
        return advice(beneath, level)
    if result.message in _SAID and not (result.hint or result.diagnosis):
        return ""
    names_the_slip = result.line or result.verdict in (Verdict.MISTAKE, Verdict.INCORRECT, Verdict.BLANK)
    if level is Feedback.VERDICTS and names_the_slip and result.verdict is not Verdict.UNREADABLE:
        return ""
    message = result.message.replace("This cannot be right:", "Remember that")
    for opening in _SAID:
        message = message.removeprefix(opening)
    says = result.diagnosis.says if result.diagnosis and level is not Feedback.VERDICTS else ""
    # A named mistake has its own advice.
    hint = f"Hint: {result.hint}" if result.hint and result.verdict is not Verdict.MISTAKE else ""
    return " ".join(filter(None, [says, message.strip(), hint]))


def read_as(result: PartResult) -> str:
    """How an answer was read, unless that is just as it was typed."""
    return "" if result.read_as == result.typed.strip("[]") else result.read_as
