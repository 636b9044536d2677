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


def as_text(piece: str, *arguments: object) -> str:
    """Renders one piece of a problem for a terminal, with a macro of text/question.txt.j2."""
    return str(
        getattr(_environment().get_template("text/question.txt.j2").module, piece)(*arguments)
    ).rstrip()


@lru_cache(maxsize=4096)
def fragment(piece: str, *arguments: Hashable) -> str:
    """Renders a macro of html/marked.html.j2. It is cached, as students' pages have much in common."""
    return str(getattr(_environment().get_template("html/marked.html.j2").module, piece)(*arguments))


def stream(template: str, **context: object) -> Iterator[str]:
    return _environment().get_template(template).generate(context)
