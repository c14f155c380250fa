"""Small sets of labelled questions, made from patterns."""

import json

PATTERNS = {
    "What causes {}?": "symptom > cause",
    "Which pill helps with {}?": "symptom > medicine",
    "{}是什么原因": "symptom > cause",
    "{}吃什么药，一次吃多少": "symptom > medicine > instruction",
}
ENGLISH = "fever headache nausea cough itching cramps dizziness acne snoring hiccups".split()
CHINESE = "发烧 头痛 恶心 咳嗽 腹泻 失眠 头晕 便秘 耳鸣 牙疼".split()


def graph_rows():
    return [
        {"text": pattern.format(name), "transitions": transitions}
        for pattern, transitions in PATTERNS.items()
        for name in (ENGLISH if pattern.isascii() else CHINESE)
    ]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path
