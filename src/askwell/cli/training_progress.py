"""A progress bar for training."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from askwell.cli.output import note

if TYPE_CHECKING:
    from askwell.training.loop import Progress


def _state(what: str, progress: "Progress") -> str:
    best = f", best dev score {max(progress.dev_scores):.3f}" if progress.dev_scores else ""
    return f"{what}: epoch {len(progress.dev_scores) + 1}{best}"


@contextmanager
def training_progress() -> Iterator[Callable[[str, "Progress"], None]]:
    """A bar where a person is watching, and otherwise a line for each epoch."""
    if not sys.stderr.isatty():
        latest = ""

        def log(what: str, progress: "Progress") -> None:
            nonlocal latest
            if latest != (latest := _state(what, progress)):
                note(latest)

        yield log
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Preparing", total=None)
        yield lambda what, now: bar.update(
            task, description=_state(what, now), completed=now.step, total=now.steps + 1
        )
