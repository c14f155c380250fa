"""The judge beside zero-shot bart-large-mnli, on HealthVer's and PubMedQA's test sets."""

import json
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from askwell import EvidenceModel, Judgement, Pair
from askwell.evaluation.evidence import score_judgements
from askwell.evidence.labelled import LabelledPair, read_labelled_pairs
from benchmarks.common import data_folder

_PEER = "facebook/bart-large-mnli"
_ANSWERS = {"yes": "support", "no": "oppose", "maybe": "neutral"}
_SCORES = ("stance_accuracy", "stance_macro_f1", "wrong_side", "likelier_side_right")
_BATCH = 16


def pubmedqa(data: Path) -> list[LabelledPair]:
    """Each question as asked, with its paper's conclusion."""
    records = json.loads((data / "public/pubmedqa/ori_pqal.json").read_bytes())
    answers = json.loads((data / "public/pubmedqa/test_ground_truth.json").read_bytes())
    return [
        LabelledPair(
            Pair(records[key]["QUESTION"], records[key]["LONG_ANSWER"]), None, _ANSWERS[answer]
        )
        for key, answer in answers.items()
    ]


@torch.inference_mode()
def zero_shot(pairs: list[Pair]) -> list[Judgement]:
    tokenizer = AutoTokenizer.from_pretrained(_PEER)
    model = AutoModelForSequenceClassification.from_pretrained(_PEER, dtype=torch.bfloat16)
    columns = [model.config.label2id[name] for name in ("entailment", "contradiction", "neutral")]
    results = {}
    ordered = sorted(dict.fromkeys(pairs), key=lambda pair: len(pair.question + pair.sentence))
    for start in range(0, len(ordered), _BATCH):
        questions, sentences, _ = zip(*(batch := ordered[start : start + _BATCH]), strict=True)
        inputs = tokenizer(list(sentences), list(questions), padding=True, return_tensors="pt")
        scores = model(**inputs).logits.float().softmax(1)[:, columns].tolist()
        results |= {
            p: Judgement.from_probabilities([*s, 0]) for p, s in zip(batch, scores, strict=True)
        }
    return [results[pair] for pair in pairs]


if __name__ == "__main__":
    folder = data_folder(__doc__)
    for name, rows in {
        "PubMedQA": pubmedqa(folder),
        "HealthVer": read_labelled_pairs(folder / "public/healthver/healthver_test.csv")[0],
    }.items():
        for system, judge in (("Askwell", EvidenceModel.load().judge_pairs), (_PEER, zero_shot)):
            report = score_judgements(rows, judge([row.pair for row in rows]))
            print(name, system, *(f"{score} {report[score]:.3f}" for score in _SCORES), flush=True)
