"""The shipped models, held to floors a little under their published figures."""

import json

import pytest

from askwell import ask


def test_hard_cases(shared_data, intent_model, evidence_model):
    failed = []
    for line in (shared_data.parent / "hard-cases.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        if "stance" in case:
            right = (
                evidence_model.judge(case["question"], case["sentence"])[0].stance == case["stance"]
            )
        else:
            [intent] = intent_model.predict(case["text"])
            edges = [[t.source, t.target] for t in intent.transitions]
            flags = {"health", "claim", "emergency"} & case.keys()
            right = (
                all(edge in edges for edge in case.get("has", ()))
                and all(getattr(intent, flag) is case[flag] for flag in flags)
                and case.get("denied") not in [mention.text for mention in intent.mentions]
            )
        if not right:
            failed.append((case["kind"], case.get("text", case.get("question"))[-60:]))
    assert failed == []


@pytest.mark.parametrize(
    ("kind", "files", "floors"),
    [
        ("intent", ["intent/zh.test.jsonl"], {"transition_micro_f1": 0.84, "claim_f1": 0.84}),
        ("intent", ["intent/en.test.jsonl"], {"transition_micro_f1": 0.76, "claim_f1": 0.84}),
        (
            "intent",
            ["intent/en.written.test.jsonl", "intent/zh.written.test.jsonl"],
            {"emergency_recall": 0.9},
        ),
        ("evidence", ["public/chis2016/test.jsonl"], {"stance_by_question": 0.68}),
    ],
)
def test_scores(cli, shared_data, kind, files, floors):
    [report] = cli("evaluate", kind, *(shared_data / file for file in files), "--json").rows
    assert {name: report[name] for name in floors if report[name] < floors[name]} == {}


def test_real_documents_answer_the_question(shared_data):
    answer = ask("Does vitamin C prevent the common cold?", shared_data / "documents")
    against = [item for item in answer.evidence if item.stance == "oppose"]
    assert against[0].document.source.endswith("VitaminC-Consumer.docx")
