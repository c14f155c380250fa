"""Gathers the search encoder's passages, and queries as (text, right passage, near miss).

A passage is given by its index, or -1 where it is not known.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from recipes.corpus import libraries
from recipes.intent_pool import misspelt
from recipes.work import OWN_DATA, Work, read_jsonl

Query = tuple[str, int, int]

_PASSAGE_CHARACTERS = 1_500
_TEMPLATED = 90_000
_HEADED = 30_000
_HEADINGS = {
    "medicine": {
        "definition": "What is {}?|{}: ingredients and brand names|How does {} work?",
        "disease": "What is {} used for?|Why is {} prescribed?|{} uses",
        "instruction": "How should {} be used?|What is the dose of {}?|{}: precautions and storage",
        "interaction": "Does {} interact with other medicines?|{} with food, herbs and alcohol",
        "side_effect": "What are the side effects of {}?|{}: risks and warnings",
    },
    "disease": {
        "cause": "What causes {}?|{}: causes",
        "definition": "What is {}?|Information about {}",
        "department": "When should I see a doctor for {}?",
        "diet": "What to eat with {}|{} and diet",
        "examine": "How is {} diagnosed?|Tests for {}",
        "prevention": "How to prevent {}?",
        "recover": "What is the outlook for {}?|{}: recovery",
        "risk": "Who is at risk of {}?|Is {} inherited or contagious?",
        "symptom": "What are the symptoms of {}?",
        "syndrome": "What are the complications of {}?",
        "treatment": "What are the treatments for {}?|How is {} treated?",
    },
    "symptom": {
        "cause": "What causes {}?",
        "department": "When should I see a doctor for {}?",
        "prevention": "How to prevent {}?",
        "treatment": "What to do for {}?|Home care for {}",
    },
    "examine": {
        "definition": "What is {}?|Why is {} done?",
        "diagnosis": "What do {} results mean?",
        "instruction": "How to prepare for {}",
    },
    "surgery": {
        "definition": "What is {}?",
        "recover": "Recovery after {}",
        "risk": "What are the risks of {}?",
    },
}
# The MedQuAD question type that answers each need.
_ANSWERED_BY = {
    "cause": "causes",
    "symptom": "symptoms",
    "treatment": "treatment",
    "medicine": "treatment",
    "surgery": "treatment",
    "examine": "exams and tests",
    "prevention": "prevention",
    "recover": "outlook",
    "syndrome": "complications",
    "definition": "information",
}


def is_set_aside(document: Any) -> bool:
    """A fifth of the subjects stay out of training, and their messages tune the ranking."""
    return zlib.crc32((document.get("focus") or document["title"]).lower().encode()) % 5 == 0


def written_messages() -> list[Any]:
    return [row for path in sorted(OWN_DATA.glob("search/*.jsonl")) for row in read_jsonl(path)]


def _templates(work: Work, messages: list[Any], documents: dict[str, Any]) -> dict[str, list[Any]]:
    """Questions split around the disease that they name, by the type of their answer."""
    templates = defaultdict(list)
    for message in messages:
        document = documents[message["document"]]
        if len(parts := message["text"].lower().split(document["focus"].lower())) > 1:
            templates[document["type"]] += [parts] * 4
    for row in work.read("intent-en-train"):
        spans = (m for m in row["mentions"] if m["concept"] == "disease")
        diseases = {row["text"][m["start"] : m["end"]] for m in spans}
        if len(diseases) == 1:
            for source, target in row["transitions"]:
                if source == "disease" and target in _ANSWERED_BY:
                    templates[_ANSWERED_BY[target]].append(row["text"].split(*diseases))
    return templates


def _library_queries(data: Path, work: Work, passages: list[str], random: Random) -> list[Query]:
    documents = {
        identifier: row for (_, identifier), row in libraries(data).items() if not is_set_aside(row)
    }
    place, by_focus, by_type = {}, defaultdict(list), defaultdict(list)
    for identifier, document in documents.items():
        focus = document.get("focus") or document["title"]
        title = random.choices([document["title"], focus, ""], [6, 3, 1])[0]
        text = " ".join(document["text"].split())
        place[identifier] = len(passages)
        starts = range(0, min(len(text), 3 * _PASSAGE_CHARACTERS), _PASSAGE_CHARACTERS)
        passages += [f"{title} {text[at : at + _PASSAGE_CHARACTERS]}" for at in starts or [0]]
        by_focus[focus.lower()].append(document)
        if document.get("focus") and "Human Phenotype Ontology" not in text:
            # Rare genetic conditions fill most of MedQuAD, and few of people's questions.
            by_type[document["type"]] += [document] * (1 if identifier[0] == "G" else 3)

    def query(text: str, document: Any) -> Query:
        siblings = by_focus[document["focus"].lower()]
        others = [place[d["id"]] for d in siblings if d.get("type") not in (document["type"], None)]
        return text, place[document["id"]], random.choice(others or [-1])

    messages = [row for row in written_messages() if row["document"] in documents]
    queries = [query(row["text"], documents[row["document"]]) for row in messages] * 6
    templates = _templates(work, messages, documents)
    kinds = sorted(templates)
    weights = [min(len(templates[kind]), len(by_type[kind])) ** 0.5 for kind in kinds]
    for kind in random.choices(kinds, weights, k=_TEMPLATED):
        document = random.choice(by_type[kind])
        name = document["focus"] if random.random() < 0.75 else misspelt(document["focus"], random)
        queries.append(query(name.join(random.choice(templates[kind])), document))
    return queries


def _heading_queries(work: Work, passages: list[str], random: Random) -> Iterator[Query]:
    """MedQuAD has no answers about medicines or tests, so headings stand in for their passages."""
    names = work.read("names-en")[0]
    asked = defaultdict(list)
    for row in work.read("intent-en-train"):
        for source, target in row["transitions"]:
            spans = (m for m in row["mentions"] if m["concept"] == source)
            named = {row["text"][m["start"] : m["end"]] for m in spans}
            if len(named) == 1 and target in _HEADINGS.get(source, ()):
                others = set(_HEADINGS[source]) - {end for _, end in row["transitions"]}
                asked[source, target].append((row["text"].split(*named), sorted(others)))
    needs = sorted(asked)
    weights = [len(asked[need]) ** 0.5 * (2 if need[0] == "medicine" else 1) for need in needs]
    for source, target in random.choices(needs, weights, k=_HEADED):
        parts, others = random.choice(asked[source, target])
        name = random.choice(names[source])
        for need in (target, random.choice(others or [target])):
            passages.append(random.choice(_HEADINGS[source][need].split("|")).format(name))
        typed = name if random.random() < 0.75 else misspelt(name, random)
        yield typed.join(parts), len(passages) - 2, len(passages) - 1 if others else -1


def _page_queries(
    work: Work, language: str, passages: list[str], random: Random
) -> Iterator[Query]:
    """Each judged question, with a passage that bears on it and one from its page that does not."""
    judged: dict[tuple[str, str], dict[bool, list[str]]] = defaultdict(
        lambda: {True: [], False: []}
    )
    for question, sentence, _, label, group in work.read(f"evidence-{language}-train"):
        if not group.startswith("scifact"):  # Its claims tune the ranking.
            judged[question, group][label != "irrelevant"].append(sentence)
    for (question, _), sentences in judged.items():
        for _ in range(min(len(sentences[True]), 2 if language == "en" else 6)):
            chosen = []
            for part in (sentences[True], sentences[False]):
                chosen.append(len(passages) if part else -1)
                if part:
                    passages.append(
                        " ".join(random.sample(part, min(len(part), random.randint(1, 3))))
                    )
            yield question, chosen[0], chosen[1]


def _same_need_queries(work: Work, passages: list[str], random: Random) -> Iterator[Query]:
    """Chinese libraries are often lists of questions: match those with one subject and need."""
    by_subject = defaultdict(list)
    for row in work.read("intent-zh-train"):
        if subject := frozenset(row["text"][m["start"] : m["end"]] for m in row["mentions"]):
            by_subject[subject].append((row["text"], row["transitions"], len(passages)))
            passages.append(row["text"])
    for rows in by_subject.values():
        for text, need, own in rows:
            same = [index for _, other, index in rows if other == need and index != own]
            different = [index for _, other, index in rows if other != need]
            if same:
                yield text, random.choice(same), random.choice(different or [-1])


def prepare(data: Path, work: Work) -> None:
    random = Random(0)
    for language in ("en", "zh"):
        passages: list[str] = []
        queries = list(_page_queries(work, language, passages, random))
        if language == "en":
            queries += _library_queries(data, work, passages, random)
            queries += _heading_queries(work, passages, random)
        else:
            queries += _same_need_queries(work, passages, random)
        texts = [row["text"] for row in work.read(f"intent-{language}-train") if row["covered"]]
        texts += work.read(f"intent-{language}-texts")
        unlabelled = work.read(f"passages-{language}")
        texts += [random.choice(sentences) for *_, sentences in unlabelled for _ in range(2)]
        passages += [f"{title} {' '.join(sentences[:8])}" for title, _, sentences in unlabelled]
        work.write(f"search-{language}-queries", queries + [(text, -1, -1) for text in texts])
        work.write(f"search-{language}-passages", passages)
