import pytest
from readers.making import findings, texts

from askwell.readers.documents import Document
from askwell.readers.files import read_documents, read_file
from askwell.readers.rows import open_rows


@pytest.mark.parametrize("folder", ["docx", "html", "jats", "pubmed"])
def test_every_file_has_a_title_and_findings(shared_data, folder):
    results = list(read_documents([shared_data / "documents" / folder]))
    assert len(results) >= 3
    assert all(isinstance(found, Document) and found.title and findings(found) for found in results)


@pytest.mark.parametrize(
    ("name", "kept", "left_out"),
    [
        ("pdf/hepb_engerix_insert.pdf", "both HBsAg-positive", "8.2 Lactation"),
        ("pdf/clario_doc_003.pdf", "less than 30% (1,2,3)", "Geneva: World Health"),
        ("pdf/clario_doc_004.pdf", "Advisory Committee (HICPAC).", "CDC Website on"),
        ("html/webmd-1.html", "Viaskin", "RA Basics"),
        ("jats/1472-6831-8-11.nxml", "OHIP-NL", "pre-publication"),
    ],
)
def test_prose_is_whole_and_navigation_is_gone(shared_data, name, kept, left_out):
    [found] = read_file(shared_data / "documents" / name)
    text = "\n".join(texts(found))
    assert kept in text and left_out not in text


def test_a_gb18030_table(shared_data):
    rows = list(open_rows(shared_data / "documents/tables/questions-gb18030.csv"))
    assert "高血压" in rows[0].values["title"]
    assert not [row for row in rows if row.error]
