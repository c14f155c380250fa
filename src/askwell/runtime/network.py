"""ONNX networks that run one row at a time.

A row alone needs no padding and is quantised on its own range, so its result cannot depend on
other rows. Cores are filled by running several rows at once, which is as fast as batching.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from askwell.errors import AskwellError

Floats = NDArray[np.float32]
Row = TypeVar("Row")
Result = TypeVar("Result")

_ERRORS_ONLY = 3
_MOST_ROWS_A_GROUP = 64


class Network:
    """An ONNX file, loaded on first use and safe to run from many threads."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def _session(self) -> Any:
        # onnxruntime's official builds report usage unless this is set before they start.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = _ERRORS_ONLY
        options.enable_mem_pattern = False  # A plan is kept for every input length otherwise.
        try:
            return onnxruntime.InferenceSession(
                self.path,
                options,
                ["CPUExecutionProvider"],
                # The fused operator is several times slower than the two that it replaces.
                disabled_optimizers=["SkipLayerNormFusion"],
            )
        except Exception as error:  # onnxruntime's errors share no narrower base.
            raise AskwellError(
                f"{self.path} is missing or damaged. Copy or train the model again. ({error})"
            ) from error

    def run(self, inputs: Mapping[str, Sequence[int]]) -> list[Floats]:
        """The outputs for one row, given one integer a token for each input."""
        feed = {name: np.array([values], dtype=np.int64) for name, values in inputs.items()}
        return [output[0] for output in self._session.run(None, feed)]


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_rows(
    work: Callable[[Row], Result], rows: Sequence[Row], threads: int | None = None
) -> list[Result]:
    """`work` on every row, in order, on `threads` threads (default: one a core)."""
    return map_groups(lambda group: [work(row) for row in group], rows, threads)


def map_groups(
    work: Callable[[Sequence[Row]], list[Result]], rows: Sequence[Row], threads: int | None = None
) -> list[Result]:
    """Like `map_rows`, where `work` takes several rows and gives a result for each."""
    threads = min(threads or usable_cores(), len(rows))
    size = _MOST_ROWS_A_GROUP
    if threads > 1:
        size = max(1, min(size, len(rows) // (8 * threads)))
    groups = [rows[start : start + size] for start in range(0, len(rows), size)]
    if threads <= 1:
        return [result for group in groups for result in work(group)]
    # A pool for each call, so that a long call never queues ahead of a short one.
    with ThreadPoolExecutor(threads) as pool:
        return [result for results in pool.map(work, groups) for result in results]
