"""The judgements that several kinds of answer give in the same words."""

from workings.autograder.marking.results import Judgement, Verdict


def correct() -> Judgement:
    return Judgement(Verdict.CORRECT, "Correct.")


def follows_through() -> Judgement:
    return Judgement(Verdict.FOLLOW_THROUGH, "Right, given your own earlier answer.")


def slip(mistake: str, message: str) -> Judgement:
    """A mistake that a kind recognises though no author declared it. Its id is stored with results."""
    return Judgement(Verdict.MISTAKE, message, mistake=mistake)


def blank() -> Judgement:
    return Judgement(Verdict.BLANK, "No answer was given.")


def for_a_person() -> Judgement:
    return Judgement(Verdict.NEEDS_REVIEW, "A person will mark this.")


def not_run_yet() -> Judgement:
    return Judgement(Verdict.NEEDS_REVIEW, "This is code, and it has not been run yet.")
