from dataclasses import dataclass, field
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askwell import AskwellError
from askwell.bulk import runner
from askwell.bulk.cache import RecentResults
from askwell.bulk.intent_job import IntentJob
from askwell.bulk.jobs import free_names
from askwell.bulk.runner import RowError, Runner
from askwell.bulk.streams import stream_intents
from askwell.readers.table import Row


@dataclass(frozen=True, kw_only=True)
class Shouting(IntentJob):
    asked: list = field(default_factory=list)

    def load(self, threads):
        return lambda texts: self.asked.extend(texts) or [text.upper() for text in texts]


def run(job, texts):
    rows = (Row(number, {"text": text}) for number, text in enumerate(texts, 1))
    return (result for _, result in Runner(job, str, workers=1).run(job, rows))


def test_a_repeated_question_is_read_once():
    job, texts = Shouting(), ["a", "b", "a"] * 400
    assert list(run(job, texts)) == [text.upper() for text in texts]
    assert job.asked == ["a", "b"]


@given(st.lists(st.sampled_from(["a", "b", "c", "d", "", None]), max_size=40), st.integers(0, 4000))
def test_no_cache_size_shifts_a_row(texts, capacity):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runner, "CHUNK_ROWS", 3)
        patch.setattr(runner, "CACHE_BYTES", capacity)
        results = [None if isinstance(r, RowError) else r for r in run(Shouting(), texts)]
    assert results == [text and text.upper() for text in texts]


def test_an_endless_input_is_read_only_as_far_as_needed():
    job = Shouting()
    assert list(islice(run(job, map(str, count())), 2)) == ["0", "1"]
    assert len(job.asked) == runner.CHUNK_ROWS


def test_the_cache_drops_what_was_used_longest_ago():
    cache = RecentResults(capacity=2)
    cache.put("a", 1, size=1)
    cache.put("b", 2, size=1)
    cache.get("a")
    cache.put("c", 3, size=1)
    assert [cache.get(key) for key in "abc"] == [1, None, 3]


@given(st.lists(st.sampled_from(["a", "b", "input_a", "input_b", "input_input_a"]), unique=True))
def test_renamed_columns_stay_distinct(columns):
    names = free_names(columns, ["a", "b"])
    assert len(set(names) - {"a", "b"}) == len(columns)


def test_worker_processes_give_what_python_does(
    tmp_path, monkeypatch, fast_model, questions, write_jsonl
):
    monkeypatch.setattr(runner, "FEWEST_ROWS_FOR_PROCESSES", 10)
    texts = questions(2_000)
    rows = [{"question": text} for text in texts]
    path = write_jsonl(tmp_path / "log.jsonl", [*rows[:700], {"question": None}, *rows[700:]])
    outcomes = list(stream_intents(path, model="fast", workers=2, all_scores=True))
    assert [row.number for row, _ in outcomes] == list(range(1, 2_002))
    assert outcomes.pop(700)[1].message.startswith("Row 701: It has no 'question'")
    assert [intent for _, intent in outcomes] == fast_model.predict(texts, all_scores=True)


def test_a_result_does_not_depend_on_the_rows_beside_it(fast_model, questions):
    texts = [*questions(150), "", "I cough. " * 200, *questions(30)]
    alone = [fast_model.predict(text, all_scores=True)[0] for text in texts]
    assert fast_model.predict(texts, all_scores=True) == alone


def test_a_mistake_is_raised_by_the_call_itself(tmp_path, write_jsonl):
    path = write_jsonl(tmp_path / "log.jsonl", [{"id": 1, "words typed": "fever"}])
    with pytest.raises(AskwellError, match=r"log.jsonl: .*'id', 'words typed'.*--column"):
        stream_intents(path)
    with pytest.raises(AskwellError, match="least is 1"):
        stream_intents(path, workers=0)
