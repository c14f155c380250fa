"""Skip-gram vectors for words and tags (Section 3.2), learnt here or read from a file."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from gensim.models import KeyedVectors, Word2Vec

from askwell.errors import AskwellError
from askwell.runtime.network import Floats
from askwell.text.fold import fold

WORD_SIZE = 100
TAG_SIZE = 20
_WINDOW = 8
_FEWEST_USES = 5
# The paper's 64 million questions need few passes. A small corpus needs more.
_TOKENS_TO_READ = 8_000_000
_MOST_PASSES = 30


class Vectors(NamedTuple):
    rows: dict[str, int]
    values: Floats

    @classmethod
    def skip_gram(cls, sentences: Sequence[Sequence[str]], size: int, seed: int) -> Self:
        # One worker, since the order in which several update the vectors is not repeatable.
        model = Word2Vec(
            vector_size=size, window=_WINDOW, min_count=_FEWEST_USES, sg=1, workers=1, seed=seed
        )
        model.build_vocab(sentences)
        if len(model.wv):
            passes = min(-(-_TOKENS_TO_READ // model.corpus_total_words), _MOST_PASSES)
            model.train(sentences, total_examples=len(sentences), epochs=passes)
        return cls(dict(model.wv.key_to_index), model.wv.vectors)

    @classmethod
    def read(cls, path: Path) -> Self:
        """word2vec's text format, or its binary one for a `.bin` file."""
        try:
            # An absolute path, because gensim would fetch a name that looks like an address.
            loaded = KeyedVectors.load_word2vec_format(
                str(path.absolute()), binary=".bin" in path.suffixes, unicode_errors="replace"
            )
        except (OSError, ValueError, EOFError, MemoryError) as error:
            raise AskwellError(
                f"Cannot read word vectors from '{path}' ({error}). Give a word2vec file, whose "
                "first line is the count and the size: text, or binary with the suffix .bin."
            ) from error
        if not np.isfinite(loaded.vectors).all():
            raise AskwellError(f"'{path}' has a value that is not a number. Save it again.")
        rows: dict[str, int] = {}
        for word, row in loaded.key_to_index.items():  # The commonest spelling comes first.
            rows.setdefault(fold(word), row)
        return cls(rows, loaded.vectors)

    def table(self, names: Iterable[str], blank_rows: int, random: np.random.Generator) -> Floats:
        """Zeros for the blank rows, then each name's vector, which is random if it has none."""
        rows = np.array([self.rows.get(name, -1) for name in names], dtype=np.intp)
        table = random.uniform(-0.1, 0.1, (len(rows), self.values.shape[1])).astype(np.float32)
        table[rows >= 0] = self.values[rows[rows >= 0]]
        return np.pad(table, ((blank_rows, 0), (0, 0)))
