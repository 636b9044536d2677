"""Calls a platform's LTI services: its keys, its list of members, and its gradebook."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any, cast
from urllib.parse import urlsplit

import requests
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector

from workings.common.delivery_errors import Refused, Undelivered
from workings.common.times import now
from workings.common.urls import encrypted
from workings.platforms.lti.messages import MEMBERS_SCOPE, SCORE_SCOPE, Person

_WAIT_SECONDS = 15
_KEYS_SECONDS = 60
_MOST_PAGES = 2000
_MEMBERS_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
# These errors may be temporary. Moodle answers 409 to a second score within one second.
_TEMPORARY_STATUSES = {401, 408, 409, 429}


class _Session(requests.Session):
    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        encrypted(request.url or "")
        options.update(timeout=_WAIT_SECONDS, allow_redirects=False)
        answer = super().send(request, **options)
        # The library would take a redirect, such as one to a sign-in page, for success.
        if answer.is_redirect:
            raise Undelivered(f"The platform answered {answer.status_code}, a redirect. Check its addresses.")
        return answer


class Services(ServiceConnector):
    def __init__(self, registration: Registration) -> None:
        super().__init__(registration, _Session())
        self._requests_session.headers["User-Agent"] = "workings"
        self._kept: dict[str, tuple[float, Any]] = {}

    def _get_cached_access_token(self, scope_key: str) -> Any:
        expires, value = self._kept.get(scope_key, (0, None))
        return value if time.time() < expires else None

    def _cache_access_token(self, scope_key: str, access_token: Any, expires_in: float) -> None:
        self._kept[scope_key] = time.time() + 0.9 * float(expires_in), access_token

    @contextmanager
    def _calling(self) -> Iterator[None]:
        try:
            yield
        except LtiServiceException as error:
            answer, status = error.response, error.response.status_code
            # The token may have been withdrawn.
            self._kept.clear()
            is_about_token = answer.url == self._registration.get_auth_token_url()
            is_final = 400 <= status < 500 and status not in _TEMPORARY_STATUSES and not is_about_token
            said = "" if "html" in answer.headers.get("content-type", "") else answer.text[:200]
            when = " when asked for a token" if is_about_token else ""
            raise (Refused if is_final else Undelivered)(
                f"The platform answered {status}{when}. {said}".strip()
            ) from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise Undelivered("The platform's answer could not be read. Check its addresses.") from None
        except requests.RequestException as error:
            host = urlsplit(error.request.url or "").netloc if error.request else "The platform"
            is_untrusted = isinstance(error, requests.exceptions.SSLError)
            cause = "has a certificate that is not trusted" if is_untrusted else "could not be reached"
            raise Undelivered(f"{host!s} {cause}.") from None

    def key_set(self) -> Any:
        if not (keys := self._get_cached_access_token("keys")):
            with self._calling():
                answer = self._requests_session.get(self._registration.get_key_set_url() or "")
                if not answer.ok:
                    raise Undelivered(f"The platform answered {answer.status_code} when asked for its keys.")
                keys = {"keys": list(answer.json()["keys"])}
            self._cache_access_token("keys", keys, _KEYS_SECONDS)
        return keys

    def members(self, url: str) -> list[Person]:
        with self._calling():
            found = self.get_paginated_data([MEMBERS_SCOPE], url, accept=_MEMBERS_TYPE)
            pages: list[Any] = list(islice(found, _MOST_PAGES))
            if pages[-1]["next_page_url"]:
                raise Refused(f"The platform's list of members has over {_MOST_PAGES:,} pages.")
            return [Person.model_validate(each) for page in pages for each in page["body"]["members"]]

    def put_score(self, column_url: str, score: Mapping[str, Any]) -> None:
        """Sends a score dated now, as a platform refuses one that is older than its own last change."""
        grade = Grade().set_timestamp(now().isoformat(timespec="milliseconds")).set_extra_claims(score)
        with self._calling():
            column = cast("Any", {"scope": [SCORE_SCOPE], "lineitem": column_url})
            AssignmentsGradesService(self, column).put_grade(grade)
