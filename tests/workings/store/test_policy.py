from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from workings.store.policy import Policy

ZONE = ZoneInfo("America/New_York")
# The clocks go forward on the 14th.
DUE = datetime(2027, 3, 12, 23, 59, tzinfo=ZONE)


@pytest.mark.parametrize(
    ("penalty", "grace", "last"),
    [
        (0, 0, "12 23:59"),
        (0, 15, "13 00:14"),
        (100, 15, "13 00:14"),
        (50, 15, "13 23:59"),
        (30, 0, "15 23:59"),
    ],
)
def test_a_quizs_clock_ends_just_when_work_is_no_longer_taken(penalty, grace, last):
    policy = Policy(late_penalty=penalty, grace_minutes=grace)
    moment = policy.last_moment(DUE.astimezone(UTC), ZONE)
    assert f"{moment.astimezone(ZONE):%d %H:%M:%S}" == f"{last}:59"
    days = [policy.days_late(moment + timedelta(seconds=each), DUE, ZONE) for each in (0, 1)]
    assert [not each or 0 < each * penalty < 100 for each in days] == [True, False]
