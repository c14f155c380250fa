import pytest
from readers.making import PICTURE, cause, document, pdf, printed, read, texts

from askwell.readers import pdf as pdf_reader
from askwell.readers.hyphenation import count_words, unwrapped

OPENING = (
    "Vitamin C does not prevent colds in the",
    "people who take it every day, and in the",
)
CLOSE = ("trials it shortened them by a day.",)
SENTENCE = " ".join(OPENING + CLOSE)


def test_a_sentence_runs_on_into_the_next_column():
    page = printed(*CLOSE, left=320) + printed(*OPENING)
    assert texts(document("a.pdf", pdf(page))) == [SENTENCE]


def test_a_sentence_crosses_a_page_past_its_header_and_number():
    def furniture(number):
        return printed("Journal of Colds", top=40) + printed(f"Page {number}", top=760)

    first = furniture(1) + printed(*OPENING, top=650)
    second = furniture(2) + printed(CLOSE[0] + " Rest helps.")
    blocks = document("a.pdf", pdf(first, second)).blocks
    assert [(block.text, block.page) for block in blocks] == [(SENTENCE, 1), ("Rest helps.", 2)]


def test_uneven_leading_does_not_part_a_sentence():
    page = printed(*OPENING) + printed("Finnish trials it did not help.", top=177)
    assert len(document("a.pdf", pdf(page)).blocks) == 1


def test_a_heading_in_another_font_is_not_part_of_the_sentence():
    page = printed("Vitamins and the Common Cold", top=138, font="Times-Roman")
    assert texts(document("a.pdf", pdf(page + printed(*OPENING, *CLOSE))))[-1] == SENTENCE


def test_contents_and_tick_boxes_are_left_out():
    headings = [f"{n} Part {name}" for n, name in enumerate("ABCDE", 1)]
    contents = printed(*headings) + printed("Index . . . . . . . . 9", top=400)
    parts = "".join(
        printed(heading, top=150 + 90 * n, font="Helvetica-Bold")
        + printed(*OPENING, *CLOSE, top=170 + 90 * n)
        for n, heading in enumerate(headings)
    )
    blocks = document("a.pdf", pdf(contents, parts + printed("Yes", "No", top=650))).blocks
    assert [block.text for block in blocks] == [SENTENCE] * 5
    assert blocks[-1].section == headings[-1]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["the treat-", "ment"], "the treatment"),
        (["placebo-", "controlled"], "placebo-controlled"),
        (["HBsAg-", "positive"], "HBsAg-positive"),
        (["pre-", "and post-natal"], "pre- and post-natal"),
        (["a co-pay or co-", "pay"], "a co-pay or co-pay"),
    ],
)
def test_only_the_typesetters_hyphen_is_removed(lines, expected):
    assert unwrapped(lines, count_words(lines)) == expected


def test_a_slanted_stamp_marks_a_retraction():
    stamp = "BT /Helvetica 60 Tf .7 .7 -.7 .7 150 200 Tm (RETRACTED) Tj ET\n"
    found = document("a.pdf", pdf(stamp + printed(*OPENING, *CLOSE)))
    assert found.retracted and texts(found) == [SENTENCE]


def test_a_scan_is_named_even_with_a_stamp_on_it():
    assert "It is scanned" in cause("a.pdf", pdf(PICTURE + printed("Received 4 May"), PICTURE))


def test_a_partly_scanned_file_is_read_with_a_warning():
    found, problem = read("a.pdf", pdf(printed(*OPENING, *CLOSE), PICTURE))
    assert texts(found) == [SENTENCE] and "1 of its 2 pages, from page 2" in problem.cause


def test_an_encrypted_file_is_named():
    key = "<" + "ab" * 32 + ">"
    lock = f"/ID[{key}{key}]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>"
    assert "encrypted" in cause("a.pdf", pdf(printed(*CLOSE), trailer=lock))


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(pdf_reader, "MOST_PAGES", 1)
    assert "2 pages, and the limit is 1" in cause("a.pdf", pdf("", ""))
