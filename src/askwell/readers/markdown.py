"""Markdown."""

import re

from markdown_it import MarkdownIt

from askwell.readers.assembly import Details, assemble_file
from askwell.readers.documents import Document
from askwell.readers.markup import html_passages
from askwell.readers.records import details_of
from askwell.readers.source import Source
from askwell.text.language import HAN

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(?=\w+ ?[:=])(.*?)\n\1[ \t]*\n", re.DOTALL)
_FIELD = re.compile(r"^([\w-]+) ?[:=][ \t]*[\"']?(.*?)[\"']?$", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]{1,40}\]:.*|\[\^[^\]\s]{1,40}\]", re.MULTILINE)
_WRAPPED_CHINESE = re.compile(f"(?<=[{HAN}，。、；：])\n(?=[{HAN}])")


def read_markdown(source: Source, text: str) -> Document:
    details = Details()
    if front := _FRONT_MATTER.match(text):
        details = details_of(dict(_FIELD.findall(front[2])))
        text = text[front.end() :]
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = parser.parse(_FOOTNOTE.sub("", text))
    prose = [token for token in tokens if token.type not in ("fence", "code_block")]
    html = _WRAPPED_CHINESE.sub("", parser.renderer.render(prose, parser.options, {}))
    return assemble_file(source, html_passages(html), details)
