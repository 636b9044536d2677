"""Calls a platform's LTI services: its keys, its list of members, and its gradebook."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from typing import Any, cast
from urllib.parse import urlencode, urlsplit

import requests
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector

from workings.common.delivery_errors import Refused, Unavailable, Undelivered
from workings.common.times import now
from workings.common.urls import encrypted
from workings.platforms.http_answers import unreached
from workings.platforms.lti.messages import (
    CANVAS_SUBMISSION,
    MEMBERS_SCOPE,
    RESULTS_SCOPE,
    SCORE_SCOPE,
    Person,
)
from workings.platforms.lti.refusals import fault_of, is_throttled

_WAIT_SECONDS = 15
_KEYS_SECONDS = 60
_MOST_PAGES = 2000
_MEMBERS_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
_RESULTS_TYPE = "application/vnd.ims.lis.v2.resultcontainer+json"
# A platform answers one of these if it has no results service, or the tool was not given its scope.
_NOT_OFFERED = {400, 401, 403, 404, 405, 501}


class _Session(requests.Session):
    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        encrypted(request.url or "")
        options.update(timeout=_WAIT_SECONDS, allow_redirects=False)
        answer = super().send(request, **options)
        # The library would take a redirect, such as one to a sign-in page, for success.
        if answer.is_redirect:
            raise Unavailable(f"The platform answered {answer.status_code}, a redirect. Check its addresses.")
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
            answer = error.response
            if answer.status_code == 401:
                # The token may have been withdrawn.
                self._kept.clear()
            raise fault_of(answer, answer.url == self._registration.get_auth_token_url()) from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise Undelivered("The platform's answer could not be read. Check its addresses.") from None
        except requests.RequestException as error:
            raise unreached(error) from None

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

    def result(self, column_url: str, user: str) -> tuple[float, float] | None:
        """The user's grade there, and out of what. None if there is none, or the platform will not say."""
        parts = urlsplit(column_url)
        query = "&".join(filter(None, [parts.query, urlencode({"user_id": user})]))
        url = parts._replace(path=f"{parts.path.rstrip('/')}/results", query=query).geturl()
        with self._calling():
            try:
                answer: Any = self.make_service_request([RESULTS_SCOPE], url, accept=_RESULTS_TYPE)
            except LtiServiceException as error:
                if error.response.status_code in _NOT_OFFERED and not is_throttled(error.response):
                    return None
                raise
            for each in answer["body"] or []:
                if str(each["userId"]) == user and each.get("resultScore") is not None:
                    return float(each["resultScore"]), float(each.get("resultMaximum") or 1)
        return None

    def put_score(self, column_url: str, score: Mapping[str, Any], is_new_work: bool) -> None:
        """Canvas counts an attempt, and takes its time, only for new work."""
        said = {CANVAS_SUBMISSION: {"new_submission": is_new_work}, **score}
        # Canvas refuses a time in the future, which a download from another time zone can give.
        if "submission" in said and datetime.fromisoformat(said["submission"]["submittedAt"]) > now():
            said["submission"] = {"submittedAt": _stamp()}
        try:
            self._post_score(column_url, said)
        except Refused as refusal:
            if "allowed attempts" not in refusal.message:
                raise
            # Attempts are limited here, so the mark counts even if Canvas will record no more of them.
            self._post_score(column_url, {**said, CANVAS_SUBMISSION: {"new_submission": False}})

    def _post_score(self, column_url: str, score: Mapping[str, Any]) -> None:
        """It is dated now, as a platform refuses one that is older than its own last change."""
        grade = Grade().set_timestamp(_stamp()).set_extra_claims(score)
        with self._calling():
            column = cast("Any", {"scope": [SCORE_SCOPE], "lineitem": column_url})
            AssignmentsGradesService(self, column).put_grade(grade)


def _stamp() -> str:
    return now().isoformat(timespec="milliseconds")
