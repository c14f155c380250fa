"""Work runs in one of three lanes by its size, so that small requests never wait for large ones."""

import asyncio
import math
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from fastapi import Response

from askwell.runtime.network import usable_cores
from askwell.server.replies import busy, reply

Work = Callable[[], Mapping[str, Any]]


@dataclass
class Lane:
    """A request's cost is a rough guess at its milliseconds of one core."""

    name: str
    most_cost: float
    threads: int
    most_waiting: int
    retry_seconds: int
    held: int = field(default=0, init=False)  # Running or waiting. Only the event loop changes it.

    def __post_init__(self) -> None:
        self._pool = ThreadPoolExecutor(self.threads, f"askwell-{self.name}")

    async def run(self, work: Work) -> Response:
        if self.held >= self.threads + self.most_waiting:
            raise busy(self.retry_seconds)
        self.held += 1
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._pool, lambda: reply(work()))
        finally:
            self.held -= 1


def usual_lanes() -> Sequence[Lane]:
    threads = max(2, usable_cores())
    return (
        Lane("small", 100, threads, most_waiting=1_024, retry_seconds=1),
        Lane("medium", 2_000, threads, most_waiting=128, retry_seconds=5),
        Lane("large", math.inf, 2, most_waiting=16, retry_seconds=30),
    )
