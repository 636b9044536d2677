"""Ties the end of a launch to the browser that began it, and lets it end only once.

The browser keeps a proof. The state, which travels through the platform, holds only its digest, and the nonce
follows from the state. So nothing is stored for a stranger, and a stolen launch is useless elsewhere.
"""

import hmac
import json
import secrets
import time
from dataclasses import dataclass
from typing import Self

from workings.common.tokens import derive, digest_of
from workings.platforms.lti.tool import BadLaunch
from workings.store.course import Course

SECONDS = 600


def _spend(course: Course, nonce: str, expires: str) -> None:
    book = course.gradebook
    with book.transaction():
        if float(expires) < (moment := time.time()):
            raise BadLaunch("This launch has expired.")
        if not book.lti.use_nonce(nonce, float(expires), moment):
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
        _spend(self.course, self.nonce, self.state.partition("-")[0])


def ticket_for(course: Course, name: str) -> str:
    """Carries a member of staff from the platform's frame to a tab of their own."""
    body = json.dumps([str(int(time.time()) + SECONDS), name, secrets.token_hex(8)])
    return f"{derive(course.secret, 'ticket', body)}.{body}"


def redeem(course: Course, ticket: str) -> str:
    """Returns the name."""
    signature, _, body = ticket.partition(".")
    if not hmac.compare_digest(signature.encode(), derive(course.secret, "ticket", body).encode()):
        raise BadLaunch("This launch is not complete.")
    expires, name, _ = json.loads(body)
    _spend(course, signature, expires)
    return str(name)
