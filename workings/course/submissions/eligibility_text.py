"""Says in words whether and until when a student can submit. Staff are shown the same sentences."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from workings.common.times import show_time
from workings.course.submissions.eligibility import Counting, Eligibility
from workings.errors import counted
from workings.store.policy_choices import Counts
from workings.store.results.sheet_changes import added_to

_WHICH_COUNTS = {
    Counts.LATEST: "Your latest submission counts, even if an earlier one scored more.",
    Counts.BEST: "Your best submission counts.",
    Counts.FIRST: "Only your first submission counts. Later ones get feedback, and no marks.",
    Counts.ON_TIME: "Your latest on-time submission counts. Late work counts only if it is your first.",
}


def _time(allowed: Eligibility, moment: datetime | None) -> str:
    return show_time(moment, allowed.assignment.course.zone)


def prospect(allowed: Eligibility) -> str:
    """What happens to new work that is submitted now."""
    return _before_the_start(allowed) if allowed.can_start else allowed.refusal or outcome(allowed)


def minutes(number: float) -> str:
    return f"{round(number, 1):g} minute{'' if number == 1 else 's'}"


def _before_the_start(allowed: Eligibility) -> str:
    clock = allowed.clock_if_started_now
    left = (clock.ends - clock.started) / timedelta(minutes=1)
    text = f"You have {minutes(allowed.minutes)} from when you start, and the clock cannot be paused."
    if left < allowed.minutes - 0.1:
        return f"{text} If you start now, you have only {minutes(left)} before submitting closes."
    if share := replace(allowed, moment=clock.ends).share_lost:
        return f"{text} If you start now and use all of it, your work is late and loses {100 * share:g}%."
    return text


def outcome(allowed: Eligibility) -> str:
    """What happens to any work that is taken now."""
    opening = "The deadline has passed. " if allowed.days_late else ""
    counted_now = allowed.grade.attempt
    if allowed.counting is Counting.NO:
        assert counted_now, "Only other work can keep new work from counting."
        kept = f"Submission {allowed.number_of(counted_now)}"
        return f"{opening}Work submitted now will not count: {kept} stays the one that does."
    if allowed.counting is Counting.IF_BEST:
        effect = "counts if it is your best"
    else:
        effect = (
            f"counts in place of Submission {allowed.number_of(counted_now)}" if counted_now else "counts"
        )
    if allowed.share_lost:
        return f"{opening}Work submitted now loses {100 * allowed.share_lost:g}% of its score, and {effect}."
    return (
        f"Work submitted now {effect}, with no late penalty."
        if allowed.due
        else f"Work submitted now {effect}."
    )


def deadline(allowed: Eligibility) -> list[str]:
    return [] if allowed.ending else list(_deadline(allowed))


def _deadline(allowed: Eligibility) -> Iterator[str]:
    policy, due, closes = allowed.assignment.policy, allowed.due, allowed.closes
    if allowed.clock:
        yield f"Your time ends at {_time(allowed, allowed.clock.ends)}."
    if allowed.minutes:
        yield "When your time runs out, what you have typed in the page is submitted for you."
    if not due:
        yield f"Submitting closes after {_time(allowed, closes)}." if closes else "There is no deadline."
        return
    if due != (usual := allowed.due_without_extension):
        yield f"You have an extension, from {_time(allowed, usual)} to {_time(allowed, due)}."
    else:
        yield f"It {'was' if allowed.moment > due else 'is'} due {_time(allowed, due)}."
    holds_until = allowed.cost_holds_until
    if policy.grace_minutes and not allowed.days_late:
        grace = counted(policy.grace_minutes, "minute")
        yield f"With {grace} of grace, work is on time until {_time(allowed, holds_until)}."
    if not allowed.days_late and closes == holds_until:
        yield "Late work is not taken."
        return
    if not _late_work_cannot_count(allowed):
        each_day = "for each day, or part of a day, past the deadline"
        yield f"Late work loses {policy.late_penalty:g}% of its score {each_day}."
        if allowed.days_late and closes != holds_until:
            yield f"The penalty next grows after {_time(allowed, holds_until)}."
    elif not allowed.days_late:
        yield "Late work gets feedback, but will not count."
    if closes:
        yield f"Submitting closes after {_time(allowed, closes)}."


def _late_work_cannot_count(allowed: Eligibility) -> bool:
    late = allowed.cost_holds_until
    return (allowed if allowed.days_late or not late else allowed.after(late)).counting is Counting.NO


def which_counts(allowed: Eligibility) -> str:
    if allowed.assignment.is_mastery:
        return (
            "Your best try at each problem counts. After a miss you see the solution, and get fresh numbers."
        )
    if allowed.chosen:
        return f"Submission {allowed.number_of(allowed.chosen)} counts, as the staff have chosen it."
    return _WHICH_COUNTS[allowed.assignment.policy.counts]


def news(allowed: Eligibility) -> Iterator[str]:
    """What is true of this student alone."""
    if allowed.grade.is_excused:
        yield "You are excused from this assignment, so it is left out of your total."
    sheet = allowed.sheet
    if sheet.issue > 1 and not any(each.sheet == sheet.code for each in allowed.submissions):
        yield (
            f"You were given new numbers on {_time(allowed, sheet.issued_at)}. "
            "Earlier answers do not fit them. If you work in a notebook, download it again."
        )
    seen = {number for each in allowed.submissions for number in each.problems_seen}
    for number in added_to(allowed.assignment, sheet) if allowed.may_read and not allowed.refusal else ():
        if number not in seen:
            yield f"Problem {number} is new on your sheet. A notebook that you downloaded earlier lacks it."
