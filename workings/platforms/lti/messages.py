"""The fields that are read from a platform's launch message and its list of members."""

import re
from enum import StrEnum
from typing import Annotated, Any

from pydantic import AfterValidator, AliasChoices, AliasPath, BaseModel, BeforeValidator, ConfigDict, Field

from workings.common.urls import encrypted

_CORE = "https://purl.imsglobal.org/spec/lti/claim/"
_GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
RESULTS_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly"
MEMBERS_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
# Other platforms ignore it.
CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
# The custom parameter by which a link names its assignment.
ASSIGNMENT = "workings_assignment"
HISTORY = "workings_history"

# Platforms send null for what they withhold, and some send ids as numbers.
Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else str(value).strip())]
Url = Annotated[Text, AfterValidator(lambda url: url and encrypted(url))]


class Standing(StrEnum):
    """The lowest comes first."""

    STUDENT = "student"
    TA = "TA"
    INSTRUCTOR = "instructor"


# A role in the course, and its sub-role, in the long, the short and the LTI 1.1 spelling.
_COURSE_ROLE = re.compile(
    r"(?:http://purl\.imsglobal\.org/vocab/lis/v2/membership[#/]|urn:lti:role:ims/lis/)?(\w+)(?:[#/](\w+))?"
)
# The sub-roles of those who run a course. Any other kind of instructor helps with it.
_IN_CHARGE = (None, "instructor", "primaryinstructor", "secondaryinstructor", "lecturer")
_PRINCIPAL_ROLES = {
    "learner": Standing.STUDENT,
    "teachingassistant": Standing.TA,
    "instructor": Standing.INSTRUCTOR,
}
_ADMINISTRATOR = re.compile(r"(?:^|[#/])(?:Administrator|SysAdmin)$")
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"


def _standing_of(role: str) -> Standing | None:
    if not (found := _COURSE_ROLE.fullmatch(role.casefold())):
        return None
    standing = _PRINCIPAL_ROLES.get(found[1])
    return Standing.TA if standing is Standing.INSTRUCTOR and found[2] not in _IN_CHARGE else standing


def _claim(*path: str, otherwise: str = "") -> Any:
    places = AliasChoices(AliasPath(*path), otherwise) if otherwise else AliasPath(*path)
    return Field("", validation_alias=places)


class Person(BaseModel):
    """A user. Fields have two aliases, as a launch and a list of members name them differently."""

    model_config = ConfigDict(frozen=True, validate_by_name=True)

    user: Text = Field(validation_alias=AliasChoices("sub", "user_id"), min_length=1)
    name: Text = ""
    email: Text = ""
    # The institution's own number for them.
    number: Text = _claim(f"{_CORE}lis", "person_sourcedid", otherwise="lis_person_sourcedid")
    roles: list[str] = Field([], validation_alias=AliasChoices(f"{_CORE}roles", "roles"))
    status: Text = "Active"

    @property
    def standing(self) -> Standing | None:
        """The lowest of their roles in this course. Roles in the institution as a whole are ignored.

        Canvas also calls a TA an Instructor, and Open edX calls a student who moderates a forum a TA.
        """
        found = {Standing.STUDENT} if self.is_test_student else set(map(_standing_of, self.roles))
        return next((each for each in Standing if each in found), None)

    @property
    def is_administrator(self) -> bool:
        return any(map(_ADMINISTRATOR.search, self.roles))

    @property
    def may_be_staff(self) -> bool:
        """Whether any of their roles is one for which an instructor could put them on the staff."""
        if self.is_test_student:
            return False
        if not {Standing.TA, Standing.INSTRUCTOR}.isdisjoint(map(_standing_of, self.roles)):
            return True
        is_designer = any("ContentDeveloper" in each for each in self.roles)
        return not self.standing and (is_designer or self.is_administrator)

    @property
    def is_test_student(self) -> bool:
        """As in Canvas's Student View."""
        return _TEST_USER in self.roles

    def __str__(self) -> str:
        known = ", ".join(filter(None, [self.number, self.email])) or f"the platform's user {self.user}"
        return f"{self.name} ({known})" if self.name else known


class Launch(Person):
    kind: Text = _claim(f"{_CORE}message_type")
    deployment: Text = _claim(f"{_CORE}deployment_id")
    course: Text = _claim(f"{_CORE}context", "id")
    course_title: Text = _claim(f"{_CORE}context", "title")
    course_label: Text = _claim(f"{_CORE}context", "label")
    # The ids of the courses that this one was copied from, with commas between and the nearest first.
    course_history: Text = _claim(f"{_CORE}custom", HISTORY)
    product: Text = _claim(f"{_CORE}tool_platform", "product_family_code")
    target: Text = _claim(f"{_CORE}target_link_uri")
    link: Text = _claim(f"{_CORE}resource_link", "id")
    link_title: Text = _claim(f"{_CORE}resource_link", "title")
    assignment: Text = _claim(f"{_CORE}custom", ASSIGNMENT)
    column_url: Url = _claim(_GRADES, "lineitem")
    members_url: Url = _claim(_MEMBERS, "context_memberships_url")
    # Where a chosen assignment is sent, and what must go back with it.
    return_url: Url = _claim(_LINKING, "deep_link_return_url")
    return_data: Any = Field(None, validation_alias=AliasPath(_LINKING, "data"))

    @property
    def is_choosing(self) -> bool:
        return self.kind == "LtiDeepLinkingRequest"
