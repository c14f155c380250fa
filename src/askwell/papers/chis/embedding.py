"""Learns skip-gram word vectors, and then Eq. 1's softmax over them. No label is used."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
import torch
from torch.nn import functional

from askwell.evidence.paragraph_vectors import ParagraphVectors, contexts
from askwell.papers.transitions.vectors import Vectors

SIZE = 100
_MOST_WORDS = 5_000
_EPOCHS = 4
_BATCH = 512
_LEARNING_RATE = 0.01


def learn_vectors(sentences: Sequence[Sequence[str]], seed: int) -> ParagraphVectors:
    skip_gram = Vectors.skip_gram(sentences, SIZE, seed)
    rows = dict(islice(skip_gram.rows.items(), _MOST_WORDS))  # The commonest come first.
    words = skip_gram.values[: len(rows)]
    output, bias = np.zeros_like(words), np.zeros(len(rows), np.float32)
    vectors = ParagraphVectors(rows, words, output, bias)
    if rows:
        _fit_softmax(vectors, [vectors.known(sentence) for sentence in sentences], seed)
    return vectors


def _fit_softmax(vectors: ParagraphVectors, sentences: Sequence[np.ndarray], seed: int) -> None:
    """Fills T and a in place. W stays as skip-gram left it, and each D is inferred afresh later."""
    targets = torch.from_numpy(np.concatenate(sentences))
    around = torch.from_numpy(np.concatenate([contexts(vectors.words[ids]) for ids in sentences]))
    owners = torch.arange(len(sentences)).repeat_interleave(torch.tensor(list(map(len, sentences))))
    vectors.bias[:] = targets.bincount().log().numpy()
    output, bias = (torch.from_numpy(a).requires_grad_() for a in (vectors.output, vectors.bias))
    own = torch.zeros(len(sentences), SIZE, requires_grad=True)
    optimizer = torch.optim.Adam([output, bias, own], _LEARNING_RATE, fused=True)
    random = torch.Generator().manual_seed(seed)
    for _ in range(_EPOCHS):
        for batch in torch.split(torch.randperm(len(targets), generator=random), _BATCH):
            hidden = functional.embedding(owners[batch], own) + around[batch]
            logits = functional.linear(hidden, output, bias)
            torch.autograd.backward(functional.cross_entropy(logits, targets[batch]))
            optimizer.step()
            optimizer.zero_grad()
