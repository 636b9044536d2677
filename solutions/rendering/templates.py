"""Renders the Jinja2 templates. HTML and SVG are escaped; Markdown and text are not."""

import re
from collections.abc import Hashable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from workings.solutions.rendering.markup import as_html, as_plain
from workings.solutions.rendering.template_cache import TemplateCache

FOLDER = Path(__file__).parents[2] / "templates"


def _as_literal_markdown(text: str) -> str:
    """Escapes text from a roster or a command line, so that it cannot become a link, maths or HTML."""
    return re.sub(r"[!-&(-+/:-@\[-`{-~]", lambda mark: f"&#{ord(mark[0])};", " ".join(text.split()))


@lru_cache(maxsize=1024)
def _points(score: float | None) -> str:
    return "–" if score is None else f"{score:.2f}".rstrip("0").rstrip(".")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=select_autoescape(["html.j2", "svg.j2"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=TemplateCache(__file__),
    )
    environment.filters |= {
        "markdown": as_html,
        "inline": lambda text: as_html(text, inline=True),
        "plain": as_plain,
        "literal": _as_literal_markdown,
        "points": _points,
        "link": lambda name: quote(name, safe=""),
    }
    return environment


def render(template: str, **context: object) -> str:
    return _environment().get_template(template).render(context)


def from_macro(template: str, piece: str, *arguments: object) -> str:
    return str(getattr(_environment().get_template(template).module, piece)(*arguments))


def as_text(piece: str, *arguments: object) -> str:
    """Renders one piece of a problem for a terminal."""
    return from_macro("text/question.txt.j2", piece, *arguments).rstrip()


@lru_cache(maxsize=4096)
def fragment(piece: str, *arguments: Hashable) -> str:
    """Renders one piece of a feedback page. It is cached, as students' pages have much in common."""
    return from_macro("html/marked.html.j2", piece, *arguments)


def stream(template: str, **context: object) -> Iterator[str]:
    return _environment().get_template(template).generate(context)
