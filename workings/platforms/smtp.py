"""Sends one plain email through a mail server."""

import re
import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from typing import Self
from urllib.parse import unquote, urlsplit

from workings.common.delivery_errors import Refused, Undelivered
from workings.common.urls import LOOPBACK_NAMES
from workings.errors import WorkingsError

PASSWORD_VARIABLE = "WORKINGS_SMTP_PASSWORD"
_PORTS = {"smtp": 587, "smtps": 465}
_WAIT_SECONDS = 30
# One mailbox and nothing else: no second address, comment, line break or encoded word.
_MAILBOX = re.compile(r"[\w'+&-]+(\.[\w'+&-]+)*@[\w-]+(\.[\w-]+)*")


def _one_line(text: str) -> str:
    """Text that is safe in a header. `=?` is broken up, as an encoded word can hold a line break."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split()).replace(
        "=?", "= ?"
    )


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    # True for implicit TLS. Otherwise the connection is upgraded with STARTTLS.
    starts_encrypted: bool
    sender: str
    user: str = ""
    password: str = field(default="", repr=False)

    @classmethod
    def at(cls, url: str, sender: str, password: str) -> Self:
        """Parses the server's URL. No error quotes it, as it may hold a password."""
        if not _MAILBOX.fullmatch(sender):
            raise WorkingsError("With --smtp, give --mail-from an address such as homework@example.edu.")
        with suppress(ValueError):
            parts = urlsplit(url)
            if parts.password:
                raise WorkingsError(f"Take the password out of --smtp, and put it in {PASSWORD_VARIABLE}.")
            if parts.username and not (password and password.isascii()):
                raise WorkingsError(
                    f"--smtp names a user. Put the password, in ASCII, in {PASSWORD_VARIABLE}."
                )
            if parts.scheme in _PORTS and parts.hostname:
                port, user = parts.port or _PORTS[parts.scheme], unquote(parts.username or "")
                return cls(parts.hostname, port, parts.scheme == "smtps", sender, user, password)
        raise WorkingsError("--smtp must be like smtp://USER@mail.example.edu:587, or smtps:// for port 465.")

    def send(self, to: str, from_name: str, subject: str, text: str) -> None:
        if not _MAILBOX.fullmatch(to):
            raise Refused(f"`{_one_line(to)}` is not one email address. Correct the roster.")
        message = EmailMessage()
        message["From"] = Address(_one_line(from_name), *self.sender.split("@"))
        message["To"], message["Subject"] = Address("", *to.split("@")), _one_line(subject)
        message["Date"] = formatdate(usegmt=True)
        message["Message-ID"] = make_msgid(domain=self.sender.partition("@")[2])
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(text, cte="quoted-printable")
        try:
            self._hand_over(message, to)
        except smtplib.SMTPRecipientsRefused as error:
            raise self._answer(*error.recipients[to], is_about_message=True) from None
        except smtplib.SMTPAuthenticationError as error:
            raise Undelivered(f"The mail server refused the user and password ({error.smtp_code}).") from None
        except smtplib.SMTPResponseException as error:
            is_about_message = isinstance(error, smtplib.SMTPDataError)
            raise self._answer(error.smtp_code, error.smtp_error, is_about_message) from None
        except smtplib.SMTPNotSupportedError as error:
            kind = Undelivered if to.isascii() else Refused
            raise kind(f"The mail server cannot be used: {error}") from None
        except OSError as error:
            raise Undelivered(
                f"{self.host}, port {self.port}, could not be reached: {error.strerror or error}"
            ) from None

    def _hand_over(self, message: EmailMessage, to: str) -> None:
        place = self.host, self.port
        with closing(
            smtplib.SMTP_SSL(*place, timeout=_WAIT_SECONDS, context=ssl.create_default_context())
            if self.starts_encrypted
            else smtplib.SMTP(*place, timeout=_WAIT_SECONDS)
        ) as server:
            # A student's link is as secret as a password, so neither may cross a network unencrypted.
            if not self.starts_encrypted and self.host not in LOOPBACK_NAMES:
                server.starttls(context=ssl.create_default_context())
            if self.user:
                server.login(self.user, self.password)
            server.send_message(message, self.sender, [to])
            # The server has accepted the message, so an error on quitting must not cause it to be sent again.
            with suppress(OSError):
                server.quit()

    @staticmethod
    def _answer(code: int, said: bytes | str, is_about_message: bool) -> Undelivered:
        words = said.decode(errors="replace") if isinstance(said, bytes) else said
        kind = Refused if is_about_message and code >= 500 else Undelivered
        return kind(f"The mail server answered {code}. {_one_line(words)[:200]}")
