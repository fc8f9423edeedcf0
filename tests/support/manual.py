"""The project's pages of Markdown, and their parts."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
    if "node_modules" not in path.parts
}

_parse = MarkdownIt().enable("table").parse


def _tokens(text):
    return [each for block in _parse(text) for each in (block, *(block.children or ()))]


def blocks(text):
    """The language and the content of each fenced block."""
    return [(token.info, token.content) for token in _tokens(text) if token.type == "fence"]


def links(text):
    """The targets of links and pictures."""
    targets = (token.attrGet("href") or token.attrGet("src") for token in _tokens(text))
    return [target for target in targets if target]


def anchors(text):
    """Those of the headings, as GitHub makes them."""
    tokens = _parse(text)
    titles = (tokens[n + 1].content for n, each in enumerate(tokens) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def code_by_section(text):
    """All that is set as code under each heading, whether inline or in a block."""
    sections = [""]
    for token in _tokens(text):
        if token.type == "heading_open":
            sections.append("")
        elif token.type in ("code_inline", "fence"):
            sections[-1] += f"{token.content}\n"
    return sections
