"""Tells a platform's refusals that are final from those that pass."""

import re

import requests

from workings.common.delivery_errors import Refused, Unavailable, Undelivered, quoted
from workings.platforms.http_answers import explanation, is_page, retry_after

_ABOUT_EVERYTHING = {401, 429, 502, 503, 504}
# Moodle answers 409 to a second score within one second.
_PASSING = {408, 409, 423, 425}
# Canvas says the first with a 422, and the others with a 400 when its clock and ours differ.
_PASSING_WORDS = re.compile("unpublished|before last updated timestamp|in the future", re.IGNORECASE)


def is_throttled(answer: requests.Response) -> bool:
    """Canvas throttles with a 403, which otherwise means that the tool may not do this."""
    is_spent = re.fullmatch(r"-.+|0[.0]*", answer.headers.get("X-Rate-Limit-Remaining", ""))
    return answer.status_code == 403 and bool(is_spent or "rate limit" in answer.text.lower())


def fault_of(answer: requests.Response, is_about_token: bool) -> Undelivered:
    status, words, wait = answer.status_code, explanation(answer), retry_after(answer)
    said = f"The platform answered {status}{' when asked for a token' if is_about_token else ''}"
    said += quoted(words)
    if is_about_token or wait or status in _ABOUT_EVERYTHING or is_throttled(answer):
        return Unavailable(said, wait)
    if status == 500:
        return Undelivered(
            f"{said.rstrip('.')}. In Moodle, this can mean that the grade or column is locked."
        )
    if status > 500 or status in _PASSING or is_page(answer) or _PASSING_WORDS.search(words):
        return Undelivered(said)
    return Refused(said)
