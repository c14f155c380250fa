"""Gathers the intent model's labelled questions, unlabelled texts and names."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from askwell.text.fold import fold
from recipes.work import OWN_DATA, Work, read_jsonl

_OWN_DEV_EVERY = 12  # The shared dev files hold few emergencies and no other languages.


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def _own_rows(language: str, unlabelled: list[str]) -> tuple[list[Any], list[Any]]:
    real = [
        {**row, "text": unlabelled[row["line"] - 1]}
        for path in sorted(OWN_DATA.glob(f"intent/{language}-*.labels.jsonl"))
        for row in read_jsonl(path)
    ]
    written = [
        {**row, "source": "written"}
        for path in sorted(OWN_DATA.glob(f"intent/{language}-*.written.jsonl"))
        for row in read_jsonl(path)
    ]
    return real, written


def prepare(data: Path, work: Work) -> None:
    for language in ("en", "zh"):
        shared = {
            split: [
                row
                for kind in ("", ".written")
                for row in read_jsonl(data / f"intent/{language}{kind}.{split}.jsonl")
            ]
            for split in ("train", "dev", "test")
        }
        unlabelled = (data / f"intent/{language}.unlabelled.txt").read_text("utf-8").split("\n")
        real, written = _own_rows(language, unlabelled)
        dev = shared["dev"] + written[::_OWN_DEV_EVERY]
        # Held-out texts are read only so that no copy of one gets into training.
        blind = read_jsonl(data / "blind/questions.jsonl")
        held_out = {_key(row["text"]) for row in (*dev, *shared["test"], *blind)}
        train = [r for r in shared["train"] + real + written if _key(r["text"]) not in held_out]
        for split, rows in (("train", train), ("dev", dev)):
            work.write(
                f"intent-{language}-{split}",
                ({**row, "covered": not row.get("foreign")} for row in rows),
            )
        lines = (OWN_DATA / f"intent/{language}-everyday.txt").read_text("utf-8").split("\n")
        everyday = [text for text in dict.fromkeys(lines) if text and _key(text) not in held_out]
        work.write(f"everyday-{language}-dev", everyday[::_OWN_DEV_EVERY])
        del everyday[::_OWN_DEV_EVERY]
        work.write(f"everyday-{language}-train", everyday)
        judged = work.read(f"evidence-{language}-train")
        texts = [
            *unlabelled,
            *(question for question, *_ in judged),
            *sorted({sentence for _, sentence, *_ in judged})[::4],
        ]
        seen = held_out | {_key(row["text"]) for row in train}
        fresh = {_key(text): text for text in texts if len(text) < 400}
        work.write(f"intent-{language}-texts", (t for k, t in fresh.items() if k not in seen))
        work.write(f"names-{language}", [_names(data, language, train)])


def _names(data: Path, language: str, rows: list[Any]) -> dict[str, list[str]]:
    names = defaultdict(set)
    for row in rows:
        for mention in row["mentions"]:
            names[mention["concept"]].add(row["text"][mention["start"] : mention["end"]].lower())
    if language == "en":
        for row in read_jsonl(data / "public/medquad-templated-questions.jsonl"):
            if row.get("category") in ("Drug", "Disease") and len(row["focus"].split()) < 4:
                kind = "medicine" if row["category"] == "Drug" else "disease"
                names[kind].add(row["focus"].lower())
    else:
        lines = (data / "lexicons/thuocl/THUOCL_medical.txt").read_text("utf-8").splitlines()
        names["untyped"] = {line.split()[0] for line in lines if line.strip()}
    return {kind: sorted(found) for kind, found in names.items()}
