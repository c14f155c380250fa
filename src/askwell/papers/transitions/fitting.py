"""Trains one of the paper's methods, for a user's model or for a fold of the reproduction."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import torch

from askwell.errors import AskwellError
from askwell.intent.graph import ConceptGraph
from askwell.intent.labelled import LabelledQuestion, read_texts
from askwell.intent.labels import LabelSpace
from askwell.intent.words import MOST_TAGS, MOST_WORDS, WordTokenizer, tagged_words
from askwell.papers.transitions.lexicons import english_tags, mention_lexicon, read_lexicon
from askwell.papers.transitions.methods import Method
from askwell.papers.transitions.network import CoInference, Regression, WordNetwork, table_of
from askwell.papers.transitions.vectors import TAG_SIZE, WORD_SIZE, Vectors
from askwell.runtime.pieces import SPECIAL_PIECES
from askwell.training.intent_windows import Windows
from askwell.training.loop import Progress, Schedule, fit

# Section 4.2.3. It gives no number of epochs.
PAPER_SCHEDULE = Schedule(
    epochs=100, learning_rate=1e-4, shape="constant", weight_decay=0.0, patience=10
)
# LR is convex, and the rate of the networks would leave it far from its optimum.
_REGRESSION_RATE = 1e-2
_MOST_TAGGED_QUESTIONS = 10_000  # Plenty for the vectors of some sixty tags.


class Pretraining:
    """What is known before the labels: unlabelled questions, word vectors and typed names."""

    def __init__(
        self,
        unlabelled: Sequence[Path] = (),
        vectors: Path | None = None,
        lexicon: Path | None = None,
        seed: int = 0,
    ) -> None:
        self.texts = [text for path in unlabelled for text in read_texts(path)]
        self.lexicon = read_lexicon(lexicon) if lexicon else None
        self.seed = seed
        self._read = Vectors.read(vectors) if vectors else None

    @property
    def digests(self) -> dict[str, str]:
        """What tells this input from another."""
        contents = {
            "unlabelled": ascii(self.texts).encode(),
            "vectors": self._read.values.data if self._read else b"",
            "lexicon": ascii(self.lexicon).encode(),
        }
        return {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}

    def word_vectors(self, training_texts: Sequence[str]) -> Vectors:
        """With no file of either kind, they are learnt from the training questions."""
        return self._read or (self._from_unlabelled if self.texts else self._learn(training_texts))

    @cached_property
    def _from_unlabelled(self) -> Vectors:
        return self._learn(self.texts)

    def _learn(self, texts: Sequence[str]) -> Vectors:
        sentences = [[word.text for word in tagged_words(text)] for text in texts]
        return Vectors.skip_gram(sentences, WORD_SIZE, self.seed)


@dataclass(frozen=True)
class Fitted:
    network: WordNetwork
    tokenizer: WordTokenizer
    labels: LabelSpace
    dev_scores: list[float]


def fit_method(
    method: Method,
    graph: ConceptGraph,
    train: Sequence[LabelledQuestion],
    dev: Sequence[LabelledQuestion],
    pretraining: Pretraining,
    schedule: Schedule,
    *,
    dropout: float = 0.0,
    report: Callable[[Progress], None] | None = None,
) -> Fitted:
    labels = LabelSpace(graph if method.transitions else replace(graph, transitions=()))
    lexicon = (pretraining.lexicon or mention_lexicon(train)) if method.typed_tags else {}
    texts = [question.text for question in train]
    vectors = pretraining.word_vectors(texts)
    # Training changes the vectors of its own words alone, so the others stay out of its table.
    in_use = dict.fromkeys(word.text for text in texts for word in tagged_words(text))
    in_use |= {w.text: None for q in dev for w in tagged_words(q.text) if w.text in vectors.rows}
    words = list(in_use | dict.fromkeys(vectors.rows))
    tagger = WordTokenizer((), (), english_tags(words), lexicon)
    sample = [*texts, *pretraining.texts][:_MOST_TAGGED_QUESTIONS]
    tag_rows = [[word.tag for word in tagger.tag(text)] for text in sample]
    tags = sorted({tag for row in tag_rows for tag in row})
    if len(words) + len(SPECIAL_PIECES) > MOST_WORDS or len(tags) >= MOST_TAGS:
        raise AskwellError(
            f"There are {len(words):,} words and {len(tags)} tags, and the limits are "
            f"{MOST_WORDS:,} and {MOST_TAGS}. Give fewer word vectors, or fewer types of name."
        )
    tokenizer = WordTokenizer(words, tags, tagger.english, lexicon)

    torch.manual_seed(schedule.seed)
    random = np.random.default_rng(schedule.seed)
    table = torch.from_numpy(vectors.table(words, len(SPECIAL_PIECES), random))
    trained, fixed = table.tensor_split([len(SPECIAL_PIECES) + len(in_use)])
    network: WordNetwork
    if method.recurrent:
        tag_table = Vectors.skip_gram(tag_rows, TAG_SIZE, schedule.seed).table(tags, 1, random)
        network = CoInference(trained.clone(), torch.from_numpy(tag_table), labels, method, dropout)
    else:
        network = Regression(trained.clone(), len(tags) + 1, labels)
        schedule = replace(schedule, learning_rate=_REGRESSION_RATE)
    held_out = Windows.of(dev, labels, tokenizer.split)
    scores = fit(
        network,
        Windows.of(train, labels, tokenizer.split).examples,
        schedule,
        dev_score=lambda: held_out.score(network),
        report=report,
    )
    network.words = table_of(torch.cat([network.cpu().words.weight.detach(), fixed]))
    return Fitted(network, tokenizer, labels, scores)
