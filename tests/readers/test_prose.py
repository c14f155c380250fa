"""Text, Markdown, HTML and DOCX."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from readers.making import document, docx, texts

from askwell.readers.typography import raised, tidy

PROSE = (
    "Vitamin C does not prevent colds in most people who take it every day. In trials from "
    "Finland and Canada it shortened them by about a day, and 3 in 100 people had an upset "
    "stomach. Doctors in Europe do not advise it for children under 12 years of age."
)


@given(st.integers(50, 120), st.sampled_from(["\n", "\r\n", "\r"]))
def test_wrapped_lines_are_joined(width, ending):
    lines = ["Colds", "", *textwrap.wrap(PROSE, width), "", "Rest helps."]
    found = document("a.txt", ending.join(lines))
    assert (found.title, texts(found)) == ("Colds", [PROSE, "Rest helps."])


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_wrapped_chinese_takes_no_space(name):
    lines = ["维生素不能预防普通感冒，但是每天服用可能会缩", "短病程。"]
    assert texts(document(name, "\n".join(lines))) == ["".join(lines)]


@pytest.mark.parametrize(
    "pointers",
    [
        "References\n\n1. Doe J. Zinc cures colds. Imag Med. 2001;4:1-9.",
        "参考文献\n\n[1] 张三. 锌治疗感冒[J]. 虚构医学, 2001.",
        "Doe J, Roe R. Zinc cures colds. Imag Med. 2001;4(2):1-9.",
        "Website: https://example.org",
        "\n\n".join(f"Guide to {n}: https://example.org/{n}" for n in ("zinc", "flu", "sleep")),
    ],
)
def test_references_and_links_are_left_out(pointers):
    assert texts(document("a.txt", f"{PROSE}\n\n{pointers}")) == [PROSE]


@pytest.mark.parametrize(
    "content",
    [
        "Sources\n\nOranges and peppers have the most.",
        "Zinc shortens colds, says https://example.org/zinc",
        "Zinc works. https://example.org/a\n\n" * 3,
    ],
)
def test_prose_that_resembles_them_is_kept(content):
    assert content.strip().splitlines()[-1] in texts(document("a.txt", f"{PROSE}\n\n{content}"))


@pytest.mark.parametrize(
    ("before", "mark", "expected"),
    [("10", "6", "10^6"), ("kg/m", "2", "kg/m²"), ("Ca", "2+", "Ca²⁺"), ("safe.", "1-3", "safe.")],
)
def test_a_power_is_kept_and_a_citation_dropped(before, mark, expected):
    assert tidy(before + raised(mark)) == expected


def test_markdown():
    found = document(
        "a.md",
        "---\ntitle: Colds\ndate: 2024-03-15\n---\n## Zinc\n\nIt [may](https://example.org) *help*"
        "\nadults.[^1]\n\n```\ncode\n```\n\n|Age|Dose|\n|-|-|\n|Adult|8 mg|\n\n[^1]: Doe 2001.",
    )
    assert (found.title, found.date, found.blocks[0].section) == ("Colds", "2024-03-15", "Zinc")
    assert texts(found) == ["It may help adults.", "Age | Dose", "Adult | 8 mg"]


def page(top="", head=""):
    return (
        f"<html><head><title>Vitamin C and colds | Site</title>{head}</head><body>"
        f"<nav><a href='/'>Home</a></nav>{top}<article><h1>Vitamin C and colds</h1>"
        f"<p>{PROSE}<sup><a href='#r1'>1</a></sup></p><h2>Zinc</h2><p>Zinc may shorten colds.</p>"
        "<ol class='references'><li>Doe J. Vitamin C cures colds.</li></ol></article>"
        "<footer><p>Sign up for our newsletter today.</p></footer></body></html>"
    )


def test_a_page_gives_its_main_text():
    found = document("a.html", page(head="<link rel='canonical' href='https://example.org/c'>"))
    assert (found.title, found.url) == ("Vitamin C and colds", "https://example.org/c")
    assert texts(found) == [PROSE, "Zinc may shorten colds."]
    assert found.blocks[1].section == "Zinc" and not found.retracted


def test_a_banner_outside_the_main_text_marks_a_retraction():
    banner = "<div role='alert'>This article has been retracted.</div>"
    assert document("a.html", page(top=banner)).retracted


def styled(style, text):
    return f'<p><pPr><pStyle w:val="{style}"/></pPr><r><t>{text}</t></r></p>'


def test_docx_is_read_as_word_shows_it():
    cells = "".join(f"<tc>{styled('Normal', text)}</tc>" for text in ("Adults", "8 mg"))
    found = document(
        "a.docx",
        docx(
            styled("Title", "Colds")
            + styled("TOC1", "Zinc 2")
            + styled("Heading1", "Zinc")
            + "<p><r><t>It </t></r><del><r><t>never </t></r></del><ins><r><t>helps.</t></r></ins>"
            + f"<r><rPr><vanish/></rPr><t>Hidden.</t></r></p><tbl><tr>{cells}</tr></tbl>"
        ),
    )
    assert (found.title, found.blocks[0].section) == ("Colds", "Zinc")
    assert texts(found) == ["It helps.", "Adults | 8 mg"]
