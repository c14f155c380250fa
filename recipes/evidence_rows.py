"""Gathers the judge's pairs, as (question, sentence, title, label, group), and passages."""

import csv
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer

from recipes.corpus import CHIS_SUBJECTS, libraries, sentences_of
from recipes.work import OWN_DATA, Work, read_jsonl

Row = tuple[str, str, str, str, str]

_LETTERS = {"S": "support", "O": "oppose", "N": "neutral", "I": "irrelevant"}
_VERDICTS = {
    "SUPPORT": "support",
    "CONTRADICT": "oppose",
    "REFUTE": "oppose",
    "yes": "support",
    "no": "oppose",
    "maybe": "neutral",
}
_OWN_DEV_EVERY = 25  # Pages held back, since the shared dev files have no open questions.
_SAME_QUESTION = 0.8  # Cosine of character n-grams.
_LONGEST_SENTENCE = 600
_TRIAL_QUESTIONS = {
    "significantly increased": (
        "Does {a} increase {outcome}?",
        "Is {outcome} higher with {a} than with {b}?",
        "{b} gives lower {outcome} than {a}.",
    ),
    "significantly decreased": (
        "Does {a} reduce {outcome}?",
        "Is {outcome} lower with {a} than with {b}?",
        "{b} gives higher {outcome} than {a}.",
    ),
}


def _shared(data: Path, language: str, split: str) -> list[Row]:
    return [
        (row["question"], row["sentence"], row["title"], row["label"], row["group"])
        for row in read_jsonl(data / f"evidence/{language}.{split}.jsonl")
    ]


def _own_pages(data: Path, language: str) -> Iterator[list[Row]]:
    for path in sorted(OWN_DATA.glob(f"evidence/{language}-*.jsonl")):
        for number, page in enumerate(read_jsonl(path)):
            if "library" in page:
                document = libraries(data)[page["library"], page["id"]]
                page["title"] = document.get("focus") or document["title"]
                page["sentences"] = [(a, document["text"][b:c]) for a, b, c in page["sentences"]]
            yield [
                (wording, sentence, page["title"], _LETTERS[letter], f"{path.name}:{number}")
                for letters, sentence in page["sentences"]
                for letter, wordings in zip(letters, page["questions"], strict=True)
                for wording in wordings
            ]


def _scifact(data: Path) -> Iterator[Row]:
    abstracts = {
        d["doc_id"]: d["abstract"] for d in read_jsonl(data / "public/scifact/corpus.jsonl")
    }
    for claim in read_jsonl(data / "public/scifact/claims_train.jsonl"):
        for document, rationales in claim["evidence"].items():
            for rationale in rationales:
                text = " ".join(abstracts[int(document)][i].strip() for i in rationale["sentences"])
                yield claim["claim"], text, "", _VERDICTS[rationale["label"]], f"scifact:{document}"


def _check_covid(data: Path) -> Iterator[Row]:
    folder = data / "public/check-covid"
    abstracts = {d["cord_id"]: d["abstract"] for d in read_jsonl(folder / "corpus.json")}
    for claim in read_jsonl(folder / "covidCheck_train_composed+extracted.json"):
        if claim["label"] in _VERDICTS:
            places = sorted({evidence["sent_index"] for evidence in claim["evidence_set"]})
            text = " ".join(abstracts[claim["cord_id"]][place] for place in places)
            yield claim["claim"], text, "", _VERDICTS[claim["label"]], claim["cord_id"]


def _pubmedqa_records(data: Path) -> dict[str, Any]:
    test = json.loads((data / "public/pubmedqa/test_ground_truth.json").read_bytes())
    records = json.loads((data / "public/pubmedqa/ori_pqal.json").read_bytes())
    return {pmid: record for pmid, record in records.items() if pmid not in test}


def _pubmedqa(data: Path) -> Iterator[Row]:
    for pmid, record in _pubmedqa_records(data).items():
        label = _VERDICTS[record["final_decision"]]
        yield record["QUESTION"], record["LONG_ANSWER"], "", label, f"pubmedqa:{pmid}"


def _trials(data: Path, random: Random) -> Iterator[Row]:
    folder = data / "public/evidence-inference"
    train = set((folder / "train_article_ids.txt").read_text().split())
    with (folder / "prompts_merged.csv").open(encoding="utf-8") as file:
        prompts = {row["PromptID"]: row for row in csv.DictReader(file)}
    with (folder / "v2_annotations.csv").open(encoding="utf-8") as file:
        findings = {row["PromptID"]: row for row in csv.DictReader(file)}
    for identifier, finding in findings.items():
        prompt, text = prompts[identifier], finding["Annotations"].strip()
        valid = finding["Valid Label"] == finding["Valid Reasoning"] == "True"
        if valid and finding["PMCID"] in train and "\n" not in text and len(text) > 40:
            direction = random.choice(list(_TRIAL_QUESTIONS))
            question = random.choice(_TRIAL_QUESTIONS[direction]).format(
                a=prompt["Intervention"].strip(),
                b=prompt["Comparator"].strip(),
                outcome=prompt["Outcome"].strip(),
            )
            label = "support" if finding["Label"] == direction else "oppose"
            yield question, text, "", label, f"trial:{finding['PMCID']}"


def _passages(data: Path, language: str) -> Iterator[tuple[str, str, list[str]]]:
    """Unlabelled text, as (title, a question that it answers or "", sentences)."""
    if language == "zh":
        for row in read_jsonl(data / "public/cmedqaner/train.json"):
            yield "", "", sentences_of(row["text"], language)
        return
    for document in libraries(data).values():
        title = document.get("focus") or document["title"]
        question = document["title"] if "focus" in document else ""
        yield title, question, sentences_of(document["text"], language)[:24]
    for record in _pubmedqa_records(data).values():
        text = " ".join([*record["CONTEXTS"], record["LONG_ANSWER"]])
        yield "", record["QUESTION"], sentences_of(text, language)
    abstracts = {d["doc_id"]: d for d in read_jsonl(data / "public/scifact/corpus.jsonl")}
    for claim in read_jsonl(data / "public/scifact/claims_train.jsonl"):
        for paper in (abstracts[identifier] for identifier in claim["cited_doc_ids"]):
            yield (
                paper["title"],
                claim["claim"],
                sentences_of(" ".join(paper["abstract"]), language),
            )


def _on_new_subjects(pages: list[list[Row]], held_out: list[Row]) -> list[list[Row]]:
    """Drop pages that happen to ask a held-out question, so that those stay unseen."""
    asked = [sorted({row[0] for row in rows}) for rows in (held_out, *pages)]
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4)).fit(chain(*asked))
    taken = letters.transform(asked[0]).T
    return [
        page
        for page, questions in zip(pages, asked[1:], strict=True)
        if (letters.transform(questions) @ taken).max() < _SAME_QUESTION
    ]


def prepare(data: Path, work: Work) -> None:
    random = Random(0)
    for language in ("en", "zh"):
        # Test rows are read only so that no copy of one gets into training.
        dev, test = _shared(data, language, "dev"), _shared(data, language, "test")
        pages = _on_new_subjects([page for page in _own_pages(data, language) if page], dev + test)
        own_dev = [row for page in pages[::_OWN_DEV_EVERY] for row in page]
        shared = _shared(data, language, "train")
        work.write(f"evidence-{language}-shared-groups", sorted({row[4] for row in shared}))
        rows = shared + [row for page in pages for row in page]
        if language == "en":
            rows += [*_scifact(data), *_check_covid(data), *_pubmedqa(data), *_trials(data, random)]
        held_out = {row[1] for row in (*dev, *own_dev, *test)}
        held_out |= {row["sentence"] for row in read_jsonl(data / "blind/sentences.jsonl")}
        train = [
            (question, sentence, title if random.random() < 0.5 else "", label, group)
            for question, sentence, title, label, group in rows
            if sentence not in held_out
            and len(sentence) <= _LONGEST_SENTENCE
            and len(question) <= _LONGEST_SENTENCE // 2
            and not CHIS_SUBJECTS.search(f"{question} {sentence} {title}")
        ]
        for name, part in (("train", train), ("dev", dev), ("own-dev", own_dev)):
            work.write(f"evidence-{language}-{name}", part)
        uses: dict[str, int] = defaultdict(int)
        passages = []
        for title, question, sentences in _passages(data, language):
            for sentence in sentences:
                uses[sentence] += 1
            # MedQuAD repeats its boilerplate thousands of times.
            kept = [s for s in sentences if uses[s] <= 2 and s not in held_out]
            if kept and not CHIS_SUBJECTS.search(" ".join([title, question, *kept])):
                passages.append((title, question, kept))
        work.write(f"passages-{language}", passages)
