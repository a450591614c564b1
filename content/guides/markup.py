"""Editors' Markdown, as HTML that is safe to put in a page."""

from collections.abc import Sequence
from functools import lru_cache
from threading import Lock
from typing import Any

import nh3
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from django.utils.translation import get_language
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from content.guides import diagrams

OPENING_WORDS = 32

# The parser escapes HTML already. The cleaner is a second wall, and it vets each link.
CLEANER = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "a", "em", "strong", "s", "code", "pre", "blockquote"),
        *("ul", "ol", "li", "h2", "h3", "h4", "table", "thead", "tbody", "tr", "th", "td"),
        *("figure", "figcaption", "span"),
    },
    attributes={"a": {"href", "title", "target"}, "ol": {"start"}},
    allowed_classes=diagrams.CLASSES,
    url_schemes={"http", "https", "mailto"},
)


def fence(renderer: RendererHTML, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    drawn = diagrams.draw(tokens[at].info, tokens[at].content)
    return drawn or RendererHTML.fence(renderer, tokens, at, options, env)


# No images: a guide loads nothing from another origin.
PARSER = MarkdownIt("js-default", {"html": False}).disable("image")
PARSING = Lock()
PARSER.add_render_rule("fence", fence)


def link(renderer: RendererHTML, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    if env["new_tab"]:
        tokens[at].attrSet("target", "_blank")
    return renderer.renderToken(tokens, at, options, env)


PARSER.add_render_rule("link_open", link)


def parse(text: str) -> list[Token]:
    # The parser fills tables on first use, and a second thread would find them half made.
    with PARSING:
        return PARSER.parse(text)


def render(text: str, heading_level: int = 3, *, new_tab: bool = False) -> SafeString:
    """Every heading takes the given level, so that no text can break its page's outline."""
    return mark_safe(_render(text, heading_level, new_tab, get_language()))


@lru_cache(maxsize=1024)
def opening(text: str) -> str:
    """The first words, as plain text."""
    lines = [
        "".join(" " if word.type.endswith("break") else word.content for word in block.children)
        for block in parse(text)
        if block.children
    ]
    return Truncator(" ".join(lines)).words(OPENING_WORDS)


# Keyed by the text itself, so an edit needs no invalidation on any worker.
@lru_cache(maxsize=1024)
def _render(text: str, heading_level: int, new_tab: bool, language: str) -> str:
    tokens = parse(text)
    for token in tokens:
        if token.type in {"heading_open", "heading_close"}:
            token.tag = f"h{heading_level}"
    return CLEANER.clean(PARSER.renderer.render(tokens, PARSER.options, {"new_tab": new_tab}))
