"""The paper's network (Figure 3), and its logistic regression."""

import torch
from torch import Tensor, nn

from askwell.intent.labels import LabelSpace
from askwell.intent.words import MOST_WORDS
from askwell.papers.transitions.gru import GRU
from askwell.papers.transitions.methods import Method
from askwell.papers.transitions.transfer import energy, transfer_matrix
from askwell.runtime.pieces import UNK
from askwell.training.examples import Batch
from askwell.training.intent_network import label_loss
from askwell.training.layers import Embedding
from askwell.training.loop import Trainable

SIZE = 100  # Of a GRU's state, and of its output.
_NEVER = -30.0


def confidence_scores(raw: Tensor, is_word: Tensor) -> Tensor:
    """Eq. 11: ReLU scores that sum to 1 over the words.

    Where all are zero, the ReLU is taken from their mean, and failing that they are equal. Equal
    scores alone have no gradient: the layer would die in the first epoch, and never recover.
    """
    real = is_word.to(raw.dtype)
    mean = (raw * real).sum(1, keepdim=True) / real.sum(1, keepdim=True).clamp_min(1)
    scores = raw.relu() * real
    for fallback in ((raw - mean).relu() * real, real):
        scores = torch.where(scores.sum(1, keepdim=True) > 0, scores, fallback)
    return scores / scores.sum(1, keepdim=True).clamp_min(1e-12)


def table_of(vectors: Tensor) -> Embedding:
    return Embedding(len(vectors), vectors.shape[1], _weight=vectors)


def _layer(inputs: int, outputs: int) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.xavier_uniform_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer


class WordNetwork(Trainable):
    """Reads the ids of a `WordTokenizer`. It marks no mentions, so every token's tag is 0."""

    inputs = ("ids",)
    outputs = ("labels", "tags")

    def __init__(self, word_vectors: Tensor) -> None:
        super().__init__()
        self.words = table_of(word_vectors)

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        with torch.autocast(ids.device.type, enabled=False):
            return self.logits(*unpack(ids)), torch.zeros_like(ids, dtype=torch.float32)[..., None]

    def logits(self, words: Tensor, tags: Tensor, is_word: Tensor) -> Tensor:
        raise NotImplementedError


def unpack(ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Words, tags, and which are real. The end mark stays as padding, so no row is empty."""
    ids = ids[:, 1:]
    return ids % MOST_WORDS, ids // MOST_WORDS, ids >= UNK


class Regression(WordNetwork):
    """LR, on the mean of the fixed word vectors and the tags that occur."""

    def __init__(self, word_vectors: Tensor, tag_count: int, labels: LabelSpace) -> None:
        super().__init__(word_vectors)
        self.words.requires_grad_(False)
        self.tag_rows = nn.Buffer(torch.arange(tag_count), persistent=False)
        self.head = _layer(word_vectors.shape[1] + tag_count, len(labels.names))

    def logits(self, words: Tensor, tags: Tensor, is_word: Tensor) -> Tensor:
        real = is_word[..., None].float()
        mean = (self.words(words) * real).sum(1) / real.sum(1).clamp_min(1)
        present = ((tags[..., None] == self.tag_rows) * real).amax(1)
        logits: Tensor = self.head(torch.cat([mean, present], dim=1))
        return logits

    def loss(self, batch: Batch) -> Tensor:
        return label_loss(self.run(batch)[0], batch["labels"])


class CoInference(WordNetwork):
    """Two GRUs under the encoders that `method` trains. The paper has no `dropout`."""

    def __init__(
        self,
        word_vectors: Tensor,
        tag_vectors: Tensor,
        labels: LabelSpace,
        method: Method,
        dropout: float = 0.0,
    ) -> None:
        super().__init__(word_vectors)
        self.labels, self.method = labels, method
        self.tags = table_of(tag_vectors)
        self.word_gru = GRU(word_vectors.shape[1], SIZE)
        self.tag_gru = GRU(tag_vectors.shape[1], SIZE)
        self.dropout = nn.Dropout(dropout)
        self.matrix = nn.Buffer(transfer_matrix(labels.graph), persistent=False)
        concepts, transitions = self.matrix.shape
        self.confidence = _layer(2 * SIZE, 1)
        self.concept_head = _layer(2 * SIZE, concepts)
        self.transition_head = _layer(2 * SIZE, transitions or concepts)

    def logits(self, words: Tensor, tags: Tensor, is_word: Tensor) -> Tensor:
        states = self._states(words, tags)
        if not self.labels.graph.transitions:
            # Plain labels go to the last states, unless the method has the concept encoder alone.
            encoder = self._transitions if self.method.transitions else self._concepts
            return encoder(states, is_word)
        transitions = self._transitions(states, is_word)
        if self.method.concepts or (self.method.transfer and self.training):
            concepts = self._concepts(states, is_word)
        else:  # No label taught the concept encoder: a concept is as likely as its best transition.
            concepts = torch.where(self.matrix > 0, transitions[:, None], _NEVER).amax(2)
        return torch.cat([transitions, concepts], dim=1)

    def word_scores(self, ids: Tensor) -> Tensor:
        """The concept encoder's confidence in each word, then zeros."""
        words, tags, is_word = unpack(ids)
        return self._scored_outputs(self._states(words, tags), is_word)[0]

    def _states(self, words: Tensor, tags: Tensor) -> tuple[Tensor, Tensor]:
        return self.word_gru(self.dropout(self.words(words))), self.tag_gru(self.tags(tags))

    def _scored_outputs(
        self, states: tuple[Tensor, Tensor], is_word: Tensor
    ) -> tuple[Tensor, Tensor]:
        outputs = torch.cat([self.word_gru.outputs(states[0]), self.tag_gru.outputs(states[1])], 2)
        return confidence_scores(self.confidence(outputs)[..., 0], is_word), outputs

    def _concepts(self, states: tuple[Tensor, Tensor], is_word: Tensor) -> Tensor:
        """Eq. 10 to 13."""
        scores, outputs = self._scored_outputs(states, is_word)
        logits: Tensor = self.concept_head((scores[..., None] * outputs).sum(1))
        return logits

    def _transitions(self, states: tuple[Tensor, Tensor], is_word: Tensor) -> Tensor:
        """Eq. 14 and 15."""
        last = (is_word.sum(1) - 1).clamp_min(0)[:, None, None].expand(-1, 1, SIZE)
        summary = torch.cat([part.gather(1, last)[:, 0] for part in states], dim=1)
        logits: Tensor = self.transition_head(self.dropout(summary))
        return logits

    def loss(self, batch: Batch) -> Tensor:
        logits, targets = self.run(batch)[0], batch["labels"]
        if not self.labels.graph.transitions:
            return label_loss(logits, targets)
        transitions, concepts = self.labels.transitions, self.labels.concepts
        taught = slice(None) if self.method.concepts else transitions
        loss = label_loss(logits[:, taught], targets[:, taught])
        if not self.method.transfer:
            return loss
        scores = logits.sigmoid()
        counts = targets[:, concepts].sum(1), targets[:, transitions].sum(1)
        with torch.autocast(logits.device.type, enabled=False):
            conflict = energy(scores[:, concepts], scores[:, transitions], self.matrix, *counts)
        return loss + conflict.mean()
