"""Reads exported quizzes by the rules of Moodle's and Canvas's importers, and marks answers as they would."""

import html
import io
import re
import zipfile
from base64 import b64decode
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from xml.etree import ElementTree

_GAP = re.compile(r"\{(\d*):([A-Z_]+):(.+?)(?<!\\)\}", re.DOTALL)
_ALTERNATIVE = re.compile(r"(=|%-?\d+%)?(.+?)(?:(?<!\\)#(.*))?", re.DOTALL)
_NUMBER = r"-?\d+\.?\d*(?:e[-+]?\d+)?"


def _unquoted(text):
    return html.unescape(text or "").replace(r"\}", "}").replace(r"\#", "#")


@dataclass
class Gap:
    weight: int
    type: str
    # The share of the mark, the answer and the feedback.
    alternatives: list

    def mark(self, typed):
        """The first alternative that matches decides."""
        for share, answer, feedback in self.alternatives:
            if answer == "*" or self._matches(answer, str(typed)):
                return share, html.unescape(feedback)
        return 0, ""

    def _matches(self, answer, typed):
        if self.type == "NUMERICAL":
            value, tolerance = map(Decimal, re.fullmatch(f"({_NUMBER}):({_NUMBER})", answer).groups())
            return abs(Decimal(typed) - value) <= tolerance
        if self.type == "SHORTANSWER":
            return answer.replace(r"\*", "*").lower() == typed.lower()
        return html.unescape(answer) == typed


class MoodleQuestion:
    def __init__(self, element):
        self.element, self.type = element, element.get("type")
        self.text = element.findtext("questiontext/text")
        self.files = {each.get("name"): b64decode(each.text) for each in element.findall("questiontext/file")}
        self.gaps = [
            Gap(int(weight), kind, _alternatives(body)) for weight, kind, body in _GAP.findall(self.text)
        ]


def _alternatives(body):
    parts = [_ALTERNATIVE.fullmatch(each).groups() for each in body.split("~")]
    return [
        (1 if share == "=" else int((share or "0").strip("%")) / 100, _unquoted(answer), _unquoted(feedback))
        for share, answer, feedback in parts
    ]


def read_moodle(content):
    """The questions of each category."""
    categories = {}
    for element in ElementTree.fromstring(content).findall("question"):
        if element.get("type") == "category":
            questions = categories.setdefault(element.findtext("category/text"), [])
        else:
            questions.append(MoodleQuestion(element))
    return categories


class CanvasItem:
    def __init__(self, element):
        self.element = element
        self.type = element.findtext(".//{*}fieldentry")
        self.text = element.findtext("{*}presentation/{*}material/{*}mattext")
        self.feedback = {
            each.get("ident"): each.findtext(".//{*}mattext") for each in element.findall("{*}itemfeedback")
        }
        self.options = {
            each.get("ident"): each.findtext(".//{*}mattext")
            for each in element.findall(".//{*}render_choice/{*}response_label")
        }
        conditions = element.findall(".//{*}respcondition")
        self.scoring = [each[0] for each in conditions if each.find("{*}setvar") is not None]

    @property
    def right(self):
        tests = [test for each in self.scoring for test in (each[0] if each[0].tag.endswith("and") else each)]
        return [self.options.get(each.text, each.text) for each in tests if each.tag.endswith("varequal")]

    def accepts(self, typed):
        """The page rounds to four decimals. The importer takes every range as right, whatever its score."""
        number = Decimal(str(typed)).quantize(Decimal("0.0001"), ROUND_HALF_UP)
        ranges = [
            each for each in self.element.findall(".//{*}conditionvar") if each[0].tag.endswith("vargte")
        ]
        return any(Decimal(low.text) <= number <= Decimal(high.text) for low, high in ranges)


def read_canvas(content):
    """The points and items of each group by its title, and every file that the manifest lists."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    files = {each.get("href"): archive.read(each.get("href")) for each in manifest.findall(".//{*}file")}
    quiz = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    groups = {}
    for group in ElementTree.fromstring(files[quiz]).findall("{*}assessment/{*}section/{*}section"):
        assert group.findtext(".//{*}selection_number") == "1"
        items = [CanvasItem(each) for each in group.findall("{*}item")]
        groups[group.get("title")] = float(group.findtext(".//{*}points_per_item")), items
    return groups, files
