"""PubMed, MEDLINE, JATS and MedlinePlus, and what marks a paper in any format."""

import json

import pytest
from readers.making import document, docx, findings, read, texts, zipped

from askwell.readers.medlineplus import CREDIT
from askwell.readers.standing import iso_date

AIM, RESULT = "Zinc is thought to cure colds.", "Zinc had no effect."
ABSTRACT = f"BACKGROUND: {AIM} RESULTS: {RESULT}"


def record(abstract=f"<AbstractText>{RESULT}</AbstractText>", types="", links="", pmid="7"):
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>Zinc"
        f"</ArticleTitle><Abstract>{abstract}</Abstract><PublicationTypeList>{types}"
        f"</PublicationTypeList></Article><CommentsCorrectionsList>{links}"
        "</CommentsCorrectionsList></MedlineCitation></PubmedArticle>"
    )


def pubmed(*records):
    return f"<PubmedArticleSet>{''.join(records)}</PubmedArticleSet>"


def jats(meta="", body=f"<p>{RESULT}</p>"):
    return (
        f"<article><front><article-meta>{meta}</article-meta></front><body>{body}</body>"
        "<back><ref-list><ref>Doe J. Zinc cures colds.</ref></ref-list></back></article>"
    )


def section(title, text):
    return f"<sec><title>{title}</title><p>{text}</p></sec>"


LABELLED = (
    f'<AbstractText Label="WHY" NlmCategory="OBJECTIVE">{AIM}</AbstractText>'
    f'<AbstractText Label="METHODS AND RESULTS" NlmCategory="METHODS">{RESULT}</AbstractText>'
)
STRUCTURED = {
    "pubmed.xml": pubmed(record(LABELLED)),
    "jats.nxml": jats(body=section("Introduction", AIM) + section("Results", RESULT)),
    "medline.txt": f"PMID- 7\nTI  - Zinc\nAB  - BACKGROUND: {AIM}\n      RESULTS: {RESULT}\n",
    "plain.txt": ABSTRACT,
    "page.md": f"## Abstract\n### Background\n{AIM}\n### Results\n{RESULT}",
    "row.jsonl": json.dumps({"text": ABSTRACT}),
    "row.csv": f"Title,Abstract\nZinc,{ABSTRACT}",
}
RETRACTED = {
    "type.xml": pubmed(record(types='<PublicationType UI="D016441">Any</PublicationType>')),
    "link.xml": pubmed(record(links='<CommentsCorrections RefType="RetractionIn"/>')),
    "jats.nxml": jats('<related-article related-article-type="retraction-forward"/>'),
    "type.nbib": f"PMID- 7\nAB  - {RESULT}\nPT  - Retracted Publication\n",
    "link.nbib": f"PMID- 7\nAB  - {RESULT}\nRIN - Imag Med. 2002\n",
    "title.md": f"# RETRACTED: Zinc\n{RESULT}",
    "banner.txt": f"Zinc\n\nThis article has been retracted.\n\n{RESULT}",
    "flag.csv": f"text,Retracted\n{RESULT},TRUE",
    "chinese.jsonl": json.dumps({"title": "【撤稿】锌与感冒", "text": "锌无效。"}),
}


@pytest.mark.parametrize("name", STRUCTURED)
def test_background_is_kept_but_is_no_finding(name):
    found = document(name, STRUCTURED[name])
    assert (texts(found), findings(found), found.retracted) == ([AIM, RESULT], [RESULT], False)


def test_a_chinese_abstract_has_the_same_parts():
    found = document("a.txt", "目的：探讨锌能否治疗感冒。方法：随机分组。结果：锌无效。")
    assert findings(found) == ["锌无效。"]


def test_a_stated_aim_needs_no_label():
    found = document("a.txt", f"We aimed to show that zinc cures colds. {RESULT}")
    assert findings(found) == [RESULT]


def test_a_leaflets_background_may_be_quoted():
    assert findings(document("a.md", f"# Zinc\n## Background\n{RESULT}")) == [RESULT]


@pytest.mark.parametrize("name", RETRACTED)
def test_a_retracted_paper_is_marked(name):
    assert document(name, RETRACTED[name]).retracted


@pytest.mark.parametrize("title", ["Retracted nipples in nursing", "Withdrawn children at school"])
def test_the_word_alone_is_no_retraction(title):
    assert not document("a.md", f"# {title}\n{RESULT}").retracted


def test_a_retraction_notice_has_no_findings():
    notice = record(types='<PublicationType UI="D016440">Any</PublicationType>')
    found = document("a.xml", pubmed(notice))
    assert (texts(found), findings(found)) == ([RESULT], [])


def test_records_around_a_bad_one_and_before_damage_are_read():
    content = pubmed(record(pmid="1"), record(pmid=""), record(pmid="3"), record())[:-60]
    first, nameless, third, cut = read("a.xml", content)
    assert (first.id, third.url) == ("1", "https://pubmed.ncbi.nlm.nih.gov/3/")
    assert "no PMID" in nameless.cause and "damaged" in cut.cause


def test_medlineplus_gives_english_topics_with_their_credit():
    topics = "".join(
        f'<health-topic id="{n}" title="Zinc" language="{language}">'
        f"<full-summary>&lt;p&gt;{RESULT}&lt;/p&gt;</full-summary></health-topic>"
        for n, language in enumerate(["Spanish", "English"])
    )
    found = document("a.zip", zipped({"topics.xml": f"<health-topics>{topics}</health-topics>"}))
    assert (found.id, texts(found), found.credit) == ("medlineplus:1", [RESULT], CREDIT)


def test_named_characters_need_no_dtd():
    content = '<!DOCTYPE article SYSTEM "absent.dtd">' + jats(body="<p>Take 5&ndash;8 mg.</p>")
    assert texts(document("a.xml", content)) == ["Take 5–8 mg."]


def test_entities_are_not_expanded(tmp_path):
    (other := tmp_path / "other.txt").write_text("outside")
    doctype = f'<!DOCTYPE a [<!ENTITY file SYSTEM "{other.as_uri()}"><!ENTITY word "inside">]>'
    text = "Zinc helps.&file;&word;"
    assert texts(document("a.xml", doctype + jats(body=f"<p>{text}</p>"))) == ["Zinc helps."]
    assert texts(document("a.docx", docx(f"<p><r><t>{text}</t></r></p>", doctype))) == [
        "Zinc helps."
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, "2024-03-15") for text in ("15.03.2024", "3/15/2024", "15 March 2024")),
        ("03/04/2024", "2024"),
        ("2024-02-31", "2024-02"),
        ("soon", None),
    ],
)
def test_a_date_is_given_only_as_far_as_it_is_certain(text, expected):
    assert iso_date(text) == expected
