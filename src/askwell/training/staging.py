"""Writes a model folder whole or not at all."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from askwell.errors import AskwellError
from askwell.runtime.folder import MANIFEST, SHIPPED


@contextmanager
def staged_folder(output: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """A scratch folder that becomes `output` if the block succeeds. Enter it before training.

    `overwrite` replaces a model folder, and never a folder of anything else.
    """
    output = output.expanduser().resolve()
    _check_free(output, overwrite)
    stage = output.with_name(f".{output.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        stage.mkdir(parents=True)
    except OSError as error:
        raise AskwellError(f"Cannot write beside '{output}': {error.strerror}.") from error
    try:
        yield stage
    except BaseException:
        shutil.rmtree(stage)
        raise
    try:
        _check_free(output, overwrite)
    except AskwellError as error:
        raise AskwellError(f"{error} The new model is kept in '{stage}'.") from error
    if output.exists():
        old = output.rename(stage.with_suffix(".old"))
        stage.rename(output)
        shutil.rmtree(old)
    else:
        stage.rename(output)


def _check_free(output: Path, overwrite: bool) -> None:
    if output.is_relative_to(SHIPPED.resolve()):
        raise AskwellError(f"'{output}' is inside Askwell's own models. Name another folder.")
    if not output.exists() or (output.is_dir() and not any(output.iterdir())):
        return
    if not (output / MANIFEST).is_file():
        raise AskwellError(f"'{output}' exists, and is not a model folder. Name a new folder.")
    if not overwrite:
        raise AskwellError(f"'{output}' already holds a model. Name a new folder, or --overwrite.")
