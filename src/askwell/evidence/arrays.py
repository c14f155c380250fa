"""Named arrays in a file, with no pickle."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from askwell.errors import AskwellError

Array = NDArray[Any]
Loaded = TypeVar("Loaded")


def save_arrays(path: Path, arrays: Mapping[str, ArrayLike]) -> None:
    np.savez_compressed(path, allow_pickle=False, **arrays)


def load_arrays(path: Path, build: Callable[[Mapping[str, Array]], Loaded]) -> Loaded:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            return build(arrays)
    except Exception as error:  # numpy, zipfile and zlib share no narrower base.
        raise AskwellError(
            f"{path} is missing or damaged. Copy or train the model again. ({error})"
        ) from error


def pack_words(words: Mapping[str, int]) -> Array:
    """As bytes: numpy's own strings are all padded to the longest, and lose trailing nulls."""
    return np.frombuffer("".join(f"{word}\n" for word in words).encode(), np.uint8)


def unpack_words(packed: Array) -> dict[str, int]:
    """Each word with its place.

    >>> unpack_words(pack_words({"no": 0, "头痛": 1})), unpack_words(pack_words({}))
    ({'no': 0, '头痛': 1}, {})
    """
    return {word: row for row, word in enumerate(packed.tobytes().decode().split("\n")[:-1])}


def softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    result: Array = weights / weights.sum(-1, keepdims=True)
    return result
