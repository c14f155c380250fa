"""Runs the paper's comparison, and writes its tables and figures."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import torch

from askwell.errors import AskwellError
from askwell.intent.graph import ConceptGraph
from askwell.intent.labelled import LabelledQuestion
from askwell.intent.labels import LabelSpace
from askwell.intent.words import tagged_words
from askwell.papers.transitions import figures
from askwell.papers.transitions.fitting import Fitted, Pretraining, fit_method
from askwell.papers.transitions.methods import METHODS
from askwell.papers.transitions.network import CoInference
from askwell.papers.transitions.protocol import Fold, folds, frequent_graphs
from askwell.papers.transitions.runs import Run, RunFolder, tested
from askwell.papers.transitions.scores import Scores
from askwell.papers.transitions.tables import all_tables
from askwell.runtime.network import Floats
from askwell.runtime.pieces import CLS, SEP
from askwell.training import intent_transformer
from askwell.training.bases import Base
from askwell.training.examples import Examples
from askwell.training.intent_examples import label_targets
from askwell.training.intent_network import IntentNetwork
from askwell.training.intent_windows import Windows
from askwell.training.judge_starts import open_base
from askwell.training.loop import Progress, Schedule

TRANSFORMER = "transformer"
_EXAMPLES = 5
_EXAMPLE_WORDS = 10

Report = Callable[[str, Progress], None]


@dataclass(frozen=True)
class Reproduction:
    """`questions` are projected to `graph`. `base` starts the transformer, if it is compared."""

    questions: Sequence[LabelledQuestion]
    graph: ConceptGraph
    pretraining: Pretraining
    schedule: Schedule
    base: str | None = None

    @cached_property
    def _folds(self) -> list[Fold]:
        return folds(len(self.questions), self.schedule.seed)

    @cached_property
    def _examples(self) -> list[str]:
        """Test questions of the first fold, of a length that suits Figure 8."""
        texts = [self.questions[index].text for index in self._folds[0].test]
        return sorted(texts, key=lambda t: abs(len(tagged_words(t)) - _EXAMPLE_WORDS))[:_EXAMPLES]

    def run(self, methods: Sequence[str], output: Path, report: Report) -> list[Scores]:
        labelled = [
            (q.text, sorted(q.transitions), sorted(q.concepts), q.mentions) for q in self.questions
        ]
        folder = RunFolder(
            output,
            {
                "questions": hashlib.sha256(ascii(labelled).encode()).hexdigest(),
                "graph": self.graph.to_dict(),
                **self.pretraining.digests,
                **asdict(self.schedule),
                "base": self.base,
            },
        )
        if TRANSFORMER in methods:
            _ = self._base  # A wrong name should fail now, and not after the other methods.
        results, word_scores = [], {}
        for method in methods:
            runs = []
            for number, fold in enumerate(self._folds, 1):
                progress = partial(report, f"{method}, fold {number} of {len(self._folds)}")
                make = partial(self._run, method, fold, progress)
                runs.append(folder.run(f"{method}-{number}", make))
            results.append(self._scores(method, runs))
            if runs[0].word_scores.size:
                word_scores[method] = runs[0].word_scores
        self._write(folder.path, results, word_scores)
        return results

    def _run(self, name: str, fold: Fold, report: Callable[[Progress], None]) -> Run:
        train, dev, test = ([self.questions[index] for index in part] for part in fold)
        no_scores = np.zeros(0, dtype=np.float32)
        if name == TRANSFORMER:
            base, labels = self._base, LabelSpace(self.graph)
            torch.manual_seed(self.schedule.seed)
            network = IntentNetwork(base.encoder(), base.shape.width, labels)
            schedule = replace(intent_transformer.SCHEDULE, seed=self.schedule.seed)
            taught, held_out = (
                Windows.of(part, labels, base.tokenizer.split) for part in (train, dev)
            )
            scores = intent_transformer.fine_tune(
                network, taught, held_out, schedule, report=report
            )
            outcome = tested(network, labels, base.tokenizer.split, dev, test)
            return Run(*outcome, np.array(scores), no_scores)
        fitted = fit_method(
            METHODS[name], self.graph, train, dev, self.pretraining, self.schedule, report=report
        )
        word_scores = self._word_scores(fitted) if METHODS[name].concepts else no_scores
        outcome = tested(fitted.network, fitted.labels, fitted.tokenizer.split, dev, test)
        return Run(*outcome, np.array(fitted.dev_scores), word_scores)

    @cached_property
    def _base(self) -> Base:
        assert self.base is not None
        if (Path(self.base) / "shape.json").exists():  # As the recipes cut it.
            return Base.load(Path(self.base))
        try:
            return open_base(self.base)
        except AskwellError as error:
            raise AskwellError(
                f"Cannot start from '{self.base}'. Give --base the hub name or folder of a BERT, "
                "RoBERTa or DeBERTa-v3 with safetensors weights."
            ) from error

    def _word_scores(self, fitted: Fitted) -> Floats:
        if not isinstance(fitted.network, CoInference):
            return np.zeros(0, dtype=np.float32)
        rows = [[CLS, *fitted.tokenizer.split(text).ids, SEP] for text in self._examples]
        ids = Examples.of({"ids": rows}).batch(np.arange(len(rows)))["ids"]
        return fitted.network.word_scores(ids).detach().numpy()

    def _scores(self, name: str, runs: Sequence[Run]) -> Scores:
        method, labels = METHODS.get(name), LabelSpace(self.graph)
        scored_on = "concepts" if method and not method.transitions else "transitions"
        right = label_targets(self.questions, labels)[:, labels.groups[scored_on]] > 0
        title = method.title if method else "Askwell's transformer"
        return Scores.of(name, title, scored_on, [right[f.test] for f in self._folds], runs)

    def _write(self, path: Path, results: Sequence[Scores], word_scores: dict[str, Floats]) -> None:
        lines = "".join(json.dumps(scores.to_dict()) + "\n" for scores in results)
        (path / "results.jsonl").write_text(lines, encoding="utf-8")
        tables = all_tables(results, self.graph, self.questions)
        (path / "tables.md").write_text(tables, encoding="utf-8")
        figures.draw_graphs(path / "active-graphs.png", frequent_graphs(self.questions))
        figures.draw_bars(path / "auc.png", results, ("micro_auc", "macro_auc"))
        if compared := [scores for scores in results if scores.scored_on == "transitions"]:
            figures.draw_roc(path / "roc.png", compared)
            figures.draw_bars(path / "ranking.png", compared, ("coverage_error", "lrap", "f1"))
        for method, rows in word_scores.items():
            words = [
                [
                    (text[word.start : word.start + len(word.text)], float(score))
                    for word, score in zip(tagged_words(text), row, strict=False)
                ]
                for text, row in zip(self._examples, rows, strict=True)
            ]
            figures.draw_confidences(path / f"confidence-{method}.png", words)
