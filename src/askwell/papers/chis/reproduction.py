"""Runs the paper's method and Askwell's judge on the task, and writes what they give."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from askwell.errors import AskwellError
from askwell.evidence.followed import question_key
from askwell.evidence.model import EvidenceModel
from askwell.evidence.pairs import Pair
from askwell.papers.chis import systems, tables
from askwell.papers.chis.curve import draw_curve, learning_curve
from askwell.papers.chis.extra_text import on_topic_sentences
from askwell.papers.chis.published import BY_QUESTION, LEADERBOARD
from askwell.papers.chis.scores import TASKS, Labels, repeats_of, score_task
from askwell.papers.chis.svm import fold_accuracies, train_keyword_svm
from askwell.papers.chis.task_data import TaskData, read_task
from askwell.training.evidence_data import Note, by_question, usable_rows
from askwell.training.question_models import checked_questions


def reproduce(
    folder: Path,
    output: Path,
    *,
    answers: Path | None = None,
    extra: Sequence[Path] = (),
    model: str | None = None,
    seed: int = 0,
    note: Note = lambda _: None,
) -> tables.Scores:
    """Returns each system's test scores, which are empty if the test sentences have no labels."""
    judge = EvidenceModel.load(model)
    data = _matched(read_task(folder, answers), judge, note)
    train = checked_questions(data.train, "keyword-svm")
    try:
        output.mkdir(parents=True, exist_ok=True)
        (output / "tables.md").touch()
    except OSError as error:
        raise AskwellError(f"Cannot write in '{output}': {error.strerror}.") from error
    unlabelled = on_topic_sentences(extra, list(train), note)
    svms, accuracies = {}, {}
    for number, (question, rows) in enumerate(train.items(), 1):
        note(f"The paper's method, question {number} of {len(train)}")
        svms[question], _ = train_keyword_svm(rows, unlabelled[question], seed)
        accuracies[question] = fold_accuracies(rows, svms[question].vectors, seed)

    note("Askwell's judge")
    pairs = [*(row.pair for row in data.test), *data.unanswered]
    adapter = systems.Adapter(judge, train, pairs)
    found: dict[str, Sequence[Labels]] = {
        "majority class": systems.majority(train, pairs),
        "keyword-svm": systems.keyword_svm(svms, judge, pairs),
        "judge, unseen": adapter.judged_after({}),
        "judge, adapted": adapter.judged_after(train, seed),
    }
    _write_predictions(output / "predictions.jsonl", pairs, found)

    is_chis = set(train) == set(BY_QUESTION)
    keywords = {
        q: [list(svm.relevance.keywords), list(svm.stance.keywords)] for q, svm in svms.items()
    }
    results: dict[str, Any] = {"format": 1, "seed": seed, "keywords": keywords, "folds": accuracies}
    parts = [tables.training_tables(train, unlabelled, keywords, accuracies, is_chis)]
    scores: tables.Scores = {}
    if data.test:
        repeats, count = repeats_of(data.train, data.test), len(data.test)
        scores = {
            system: {task: score_task(data.test, labels[:count], task, repeats) for task in TASKS}
            for system, labels in found.items()
        }
        note("The learning curve")
        curve = learning_curve(adapter, train, data.test, found["judge, adapted"], seed)
        best = [max(teams.values()) for teams in LEADERBOARD] if is_chis else None
        draw_curve(output / "learning-curve.png", curve, best)
        parts.append(tables.scored_tables(scores, curve, count, int(repeats.sum()), is_chis))
        results |= {"test": scores, "curve": curve}
    else:
        note("The test sentences have no labels, so they are not scored. Give --answers FILE.")
    (output / "tables.md").write_text("\n\n".join(parts) + "\n", encoding="utf-8")
    text = json.dumps(results, indent=1, default=lambda score: score.to_dict())
    (output / "results.json").write_text(text + "\n", encoding="utf-8")
    return scores


def _matched(data: TaskData, judge: EvidenceModel, note: Note) -> TaskData:
    """With every question spelt as in training."""
    if data.unlabelled:
        note(f"Left out {data.unlabelled:,} with no label.")
    if any(row.relevance is None for row in (*data.train, *data.test)):
        raise AskwellError("Some rows label only stance. Give each a relevance too.")
    train = usable_rows(data.train, judge, note)
    spellings = {question_key(question): question for question in by_question(train)}

    def matched(pair: Pair) -> Pair:
        if question := spellings.get(question_key(pair.question)):
            return pair._replace(question=question)
        raise AskwellError(
            f"The test question {pair.question[:80]!r} has no training rows. Add some."
        )

    test = [row._replace(pair=matched(row.pair)) for row in data.test]
    return TaskData(train, test, list(map(matched, data.unanswered)), data.unlabelled)


def _write_predictions(
    path: Path, pairs: Sequence[Pair], found: Mapping[str, Sequence[Labels]]
) -> None:
    with path.open("w", encoding="utf-8") as file:
        for index, pair in enumerate(pairs):
            labels = {
                system: {task: getattr(own[index], task) for task in TASKS}
                for system, own in found.items()
            }
            print(
                json.dumps({"question": pair.question, "sentence": pair.sentence, **labels}),
                file=file,
            )
