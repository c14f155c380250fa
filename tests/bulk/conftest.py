import json

import pytest

from askwell import IntentModel

SUBJECTS = ("fever", "asthma", "metformin", "a knee replacement", "头痛", "高血压", "阿司匹林")


@pytest.fixture(scope="session")
def fast_model():
    return IntentModel.load("fast")


@pytest.fixture(scope="session")
def questions():
    """Makes distinct questions in both languages."""

    def question(number):
        subject = SUBJECTS[number % len(SUBJECTS)]
        if subject.isascii():
            return f"After {number} days of {subject}, what should I take?"
        return f"{subject}{number}天了，吃什么药？"

    return lambda count: [question(number) for number in range(count)]


@pytest.fixture(scope="session")
def write_jsonl():
    def write(path, rows):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        return path

    return write


@pytest.fixture(scope="session")
def read_jsonl():
    return lambda path: [json.loads(line) for line in path.read_bytes().splitlines()]
