"""The real documents that training may draw on."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import sentencex

from recipes.work import read_jsonl

# CHIS 2016 stays a test of unseen questions only while its five subjects are kept out.
CHIS_SUBJECTS = re.compile(
    r"(?i)\bsun(s|light|shine|burn\w*|screens?|beds?|bath\w*|tan\w*)?\b|ultraviolet|\buv[ab]?\b"
    r"|\btanning|skin cancer|melanoma|\be-?cig|electronic cig|\bvap(e|es|ers?|ing)\b|autis|\bmmr\b"
    r"|vitamins? c\b|ascorb|hormone replacement|\b[hm][rh]t\b"
    r"|menopaus.*(hormon|estrogen)|(hormon|estrogen).*menopaus"
    r"|皮肤癌|黑色素瘤|紫外线|防晒|暴晒|电子烟|自闭症|孤独症|维生素c|维c|激素替代|(更年期|绝经).*激素"
)


@cache
def libraries(data: Path) -> dict[tuple[str, str], dict[str, Any]]:
    """MedlinePlus and MedQuAD by (library, id), less the documents that tests are made from."""
    held_out = (data / "search/not-for-training.tsv").read_text(encoding="utf-8").splitlines()
    documents = {
        (library, row["id"]): row
        for library in ("medlineplus", "medquad")
        for row in read_jsonl(data / f"search/{library}.jsonl")
    }
    for line in held_out:
        library, identifier = line.split("\t")
        documents.pop((library, identifier), None)
    return documents


def sentences_of(text: str, language: str) -> list[str]:
    shortest, longest = (8, 120) if language == "zh" else (25, 400)
    parts = (
        part for line in re.split(r"\n|\s-\s", text) for part in sentencex.segment(language, line)
    )
    sentences = (" ".join(part.split()) for part in parts)
    return [sentence for sentence in sentences if shortest <= len(sentence) <= longest]
