"""A base model's vocabulary, cut down to the pieces that English and Chinese text needs."""

import json
import string
from collections import Counter
from collections.abc import Collection, Sequence

from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

from askwell.errors import AskwellError
from askwell.runtime.pieces import SPECIAL_PIECES, UNK, PieceTokenizer
from askwell.text.fold import fold

_INVISIBLE = "[\u00ad\u200b-\u200f\u2060\ufeff\ufe0f]"
_ALWAYS_KEPT = {*string.printable, "▁"}


class Vocabulary:
    """Pieces that folded text can spell, each with its row in the base model's table."""

    def __init__(self, kind: str, pieces: dict[str, tuple[int, float]]) -> None:
        self.kind = kind
        self.pieces = pieces

    @classmethod
    def of(cls, tokenizer: Tokenizer, special_rows: Sequence[int]) -> "Vocabulary":
        model = json.loads(tokenizer.to_str())["model"]
        if model["type"] == "Unigram":
            entries = [(piece, row, score) for row, (piece, score) in enumerate(model["vocab"])]
        elif model["type"] == "WordPiece":
            entries = [(piece, row, -row) for piece, row in model["vocab"].items()]
        else:
            raise AskwellError(
                f"The base model's tokenizer is {model['type']}. It must be Unigram or WordPiece."
            )
        added = tokenizer.get_added_tokens_decoder()
        pieces = {
            piece: (row, 0.0) for piece, row in zip(SPECIAL_PIECES, special_rows, strict=True)
        }
        # Where only "HIV" or "Alzheimer" exists, it stands in for the folded spelling.
        for piece, row, score in sorted(entries, key=lambda e: (fold(e[0]) != e[0], -e[2])):
            whole_word = piece.startswith("▁") and len(piece) > 3
            usable = fold(piece) == piece or whole_word
            if usable and row not in added and not piece.startswith("[unused"):
                pieces.setdefault(fold(piece), (row, score))
        return cls(model["type"], pieces)

    @property
    def rows(self) -> list[int]:
        return [row for row, _ in self.pieces.values()]

    def tokenizer(self) -> PieceTokenizer:
        if self.kind == "Unigram":
            scored = [(piece, round(score, 2)) for piece, (_, score) in self.pieces.items()]
            tokenizer = Tokenizer(models.Unigram(scored, UNK))
            tokenizer.normalizer = normalizers.Sequence(
                [normalizers.NFKC(), normalizers.Replace(Regex(_INVISIBLE), "")]
            )
            tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
                [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()]
            )
        else:
            numbered = {piece: index for index, piece in enumerate(self.pieces)}
            tokenizer = Tokenizer(models.WordPiece(numbered, unk_token=SPECIAL_PIECES[UNK]))
            tokenizer.normalizer = normalizers.Sequence(
                [normalizers.NFKC(), normalizers.BertNormalizer()]
            )
            tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        return PieceTokenizer(tokenizer)

    def only(self, kept: Collection[str]) -> "Vocabulary":
        return Vocabulary(
            self.kind,
            {
                piece: entry
                for piece, entry in self.pieces.items()
                if piece in kept or piece in SPECIAL_PIECES
            },
        )

    def pruned(self, texts: Sequence[str], size: int) -> "Vocabulary":
        """The `size` pieces that these texts use most, with every character that they spell.

        Pieces that are common in the base model's own text get a head start, so that everyday
        words survive a cut made on medical text.
        """
        names = list(self.pieces)
        uses = Counter(names[i] for pieces in self.tokenizer().split_all(texts) for i in pieces.ids)
        characters = _ALWAYS_KEPT | {character for piece in uses for character in piece}
        by_base_frequency = sorted(uses, key=lambda piece: -self.pieces[piece][1])
        worth = {
            piece: uses[piece] + 8 * size / (rank + size / 4)
            for rank, piece in enumerate(by_base_frequency)
        }
        needed = [piece for piece in names if piece.removeprefix("##") in characters]
        ranked = dict.fromkeys([*SPECIAL_PIECES, *needed, *sorted(worth, key=lambda p: -worth[p])])
        return self.only(set(list(ranked)[:size]))
