"""The keys that sign messages to a platform: a course's own, or its department's."""

import threading
from functools import cached_property
from pathlib import Path

from workings.common.delivery_errors import Undelivered
from workings.integrations.lti_connection import Connection
from workings.platforms.lti.keys import Key
from workings.platforms.lti.registration import LAUNCH_PATH, Registration
from workings.platforms.lti.tool import Tool
from workings.store.allowed_platforms import AllowedPlatforms
from workings.store.course import Course

# In a folder, as a course's .gitignore leaves out every folder but its problems.
KEY_FILE = ".lti/private-key.pem"
PLATFORMS_SEGMENT = "platforms"
# Two threads that both found a key missing would each make one.
_KEY_LOCK = threading.Lock()


class Signer:
    """Keeps a key, and the platform's tokens for as long as the registration stays the same."""

    def __init__(self, key_file: Path, url: str) -> None:
        self._key_file, self._url = key_file, url
        self._tool: Tool | None = None

    @property
    def key(self) -> Key:
        with _KEY_LOCK:
            return self._key

    @cached_property
    def _key(self) -> Key:
        return Key(self._key_file)

    def tool(self, platform: Registration) -> Tool:
        if not (tool := self._tool) or tool.platform != platform:
            self._tool = tool = Tool(platform, self.key, self._url + LAUNCH_PATH)
        return tool


def platform_url(department_url: str, name: str) -> str:
    """Where a department's addresses for one platform start."""
    return f"{department_url}/{PLATFORMS_SEGMENT}/{name}"


class Tools:
    """Gives a course the `Tool` of its own registration, or that of its department's."""

    def __init__(self, course: Course, url: str) -> None:
        self._folder, self._url = course.folder.absolute(), url
        self.own = Signer(course.folder / KEY_FILE, url)
        self._shared: dict[str, Signer] = {}

    def of(self, connection: Connection) -> Tool:
        if not (name := connection.shared):
            return self.own.tool(connection.platform)
        platforms = AllowedPlatforms(self._folder.parent)
        platform = platforms.find(name)
        if not (platform and platform.registration):
            raise Undelivered(f"{name} is not registered with this server. Ask its administrator.")
        if platform.courses.get(connection.course) != self._folder.name:
            raise Undelivered(
                "The platform no longer leads to this course. Open the tool there, and connect it again."
            )
        new = Signer(platforms.key_file(name), platform_url(self._url.rpartition("/")[0], name))
        return self._shared.setdefault(name, new).tool(platform.registration)
