"""Ties the end of a launch to the browser that began it, and lets it end only once.

The browser keeps a proof. The state, which travels through the platform, holds only its digest, and the nonce
follows from the state. So nothing is stored for a stranger, and a stolen launch is useless elsewhere.
The forms that follow a launch carry signed tickets, as a frame may have no cookies.
"""

import hmac
import json
import secrets
import time
from dataclasses import dataclass
from typing import Self

from workings.common.tokens import derive, digest_of
from workings.platforms.lti.messages import Launch
from workings.platforms.lti.tool import BadLaunch
from workings.store.course import Course

SECONDS = 600
# For a page on which an instructor has something to decide.
CHOOSING_SECONDS = 3600


def _spend(course: Course, nonce: str, expires: float) -> None:
    book = course.gradebook
    with book.transaction():
        if expires < (moment := time.time()):
            raise BadLaunch("This launch has expired.")
        if not book.lti.use_nonce(nonce, expires, moment):
            raise BadLaunch("This launch has been used already.")


@dataclass(frozen=True)
class Handshake:
    course: Course
    state: str

    @classmethod
    def begin(cls, course: Course) -> tuple[Self, str]:
        """With the proof."""
        proof = secrets.token_hex(20)
        return cls(course, f"{int(time.time()) + SECONDS}-{digest_of(proof)}"), proof

    @property
    def name(self) -> str:
        """What the browser keeps the proof under. It may have several launches under way."""
        return f"workings_launch_{digest_of(self.state)[:12]}"

    @property
    def nonce(self) -> str:
        return derive(self.course.secret, "launch", self.state)

    def is_proved_by(self, proof: str) -> bool:
        return bool(proof) and self.state.partition("-")[2] == digest_of(proof)

    def finish(self) -> None:
        """Call it once the platform's token has shown this nonce, and so that the state is ours."""
        _spend(self.course, self.nonce, float(self.state.partition("-")[0]))


def _signed(secret: str, purpose: str, text: str, seconds: int) -> str:
    body = json.dumps([int(time.time()) + seconds, text, secrets.token_hex(8)])
    return f"{derive(secret, purpose, body)}.{body}"


def _checked(secret: str, purpose: str, ticket: str) -> tuple[str, float]:
    """The text, and when it expires."""
    signature, _, body = ticket.partition(".")
    is_ours = hmac.compare_digest(signature.encode(errors="replace"), derive(secret, purpose, body).encode())
    expires, text, _ = json.loads(body) if is_ours else (0, "", "")
    if float(expires) < time.time():
        raise BadLaunch("This page is out of date, so nothing was done.")
    return text, float(expires)


def ticket_for(course: Course, name: str) -> str:
    """Carries a member of staff from the platform's frame to a tab of their own."""
    return _signed(course.secret, "ticket", name, SECONDS)


def redeem(course: Course, ticket: str) -> str:
    """Returns the name."""
    name, expires = _checked(course.secret, "ticket", ticket)
    _spend(course, ticket.partition(".")[0], expires)
    return name


def sealed(secret: str, launch: Launch) -> str:
    """Carries a launch in a form, as a frame may have no cookies. It can be sent again after Back."""
    return _signed(secret, "sealed launch", launch.model_dump_json(), CHOOSING_SECONDS)


def unsealed(secret: str, text: str) -> Launch:
    return Launch.model_validate_json(_checked(secret, "sealed launch", text)[0])
