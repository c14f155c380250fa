"""A folder of tables to a folder of results, one file for each."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from askwell.bulk.files import FileWriter
from askwell.bulk.tally import Progress, Tally
from askwell.errors import AskwellError
from askwell.readers.rows import TABLE_SUFFIXES
from askwell.readers.source import refused

# Spark, Arrow and Ray pass over names that start with an underscore or a dot.
SUCCESS = "_SUCCESS"
_WORK = "_askwell"
_SUFFIXES = (*TABLE_SUFFIXES, ".txt")


class Folders(NamedTuple):
    """Both paths are absolute, and mean the same on every machine that takes part."""

    source: Path
    output: Path
    names: Sequence[str]  # Of the input files, relative to `source`.


def start_folder(source: Path, output: Path) -> Folders:
    """List the work, and mark the output as incomplete. A lone file counts as a folder of one."""
    try:
        source, output = source.absolute(), output.resolve()
        source.stat()
        names = _visible_files(source) if source.is_dir() else [source.name]
    except OSError as error:
        raise AskwellError(f"{source}: {refused(error)}") from error
    if source.resolve().is_relative_to(output) or output.is_relative_to(source.resolve()):
        raise AskwellError(f"'{output}' and '{source}' overlap. Name a separate output folder.")
    if unread := [name for name in names if _suffix(name) not in _SUFFIXES]:
        raise AskwellError(
            f"'{source / unread[0] if source.is_dir() else source}' does not end in one of "
            f"{', '.join(_SUFFIXES)}. Rename it, or move it out of the folder."
        )
    if not names:
        raise AskwellError(f"'{source}' holds no files. Name a folder of Parquet or JSONL files.")
    outputs: dict[str, str] = {}
    for name in names:
        if (other := outputs.setdefault(output_name(name), name)) != name:
            raise AskwellError(
                f"'{other}' and '{name}' would both be written as '{output_name(name)}'. "
                "Rename or remove one of them."
            )
    try:
        if strays := [name for name in _visible_files(output) if name not in outputs]:
            raise AskwellError(
                f"'{output}' holds '{strays[0]}', which is not a result of this input. "
                "Name an empty folder."
            )
        (output / _WORK).mkdir(parents=True, exist_ok=True)
        (output / SUCCESS).unlink(missing_ok=True)
    except OSError as error:
        raise AskwellError(
            f"Cannot write in '{output}': {error.strerror}. Name a folder that you can write."
        ) from error
    return Folders(source if source.is_dir() else source.parent, output, names)


def output_name(name: str) -> str:
    """Parquet stays Parquet, and the rest becomes JSONL.

    >>> output_name("day=1/log.parquet"), output_name("log.csv.gz")
    ('day=1/log.parquet', 'log.jsonl')
    """
    path = PurePosixPath(name[:-3] if name.lower().endswith(".gz") else name)
    return str(path.with_suffix(".parquet" if _suffix(name) == ".parquet" else ".jsonl"))


def write_member(
    writer: FileWriter, source: Path, output: Path, name: str, progress: Progress | None = None
) -> Tally:
    """Safe to repeat: a file that an earlier run finished, and that is unchanged, is skipped."""
    given, result = source / name, output / output_name(name)
    work = output / _WORK / hashlib.sha256(name.encode(errors="replace")).hexdigest()[:24]
    receipt = work.with_suffix(".done")
    try:
        stamp = [writer.fingerprint, _stamp(given)]
        if done := _read_receipt(receipt, stamp, result):
            return done
        result.parent.mkdir(parents=True, exist_ok=True)
        tally = writer.write(given, result, progress, work)
        receipt.write_text(json.dumps([[*stamp, _stamp(result)], asdict(tally)]))
    except OSError as error:
        raise AskwellError(f"{error.filename or given}: {refused(error)}") from error
    return tally


def finish_folder(folders: Folders, tallies: Iterable[tuple[str, Tally]]) -> Tally:
    by_name, total = dict(tallies), Tally()
    for name in folders.names:
        total.add(by_name[name], name)
    (folders.output / SUCCESS).touch()
    return total


def write_folder(
    writer: FileWriter, source: Path, output: Path, progress: Progress | None = None
) -> Tally:
    """On this machine, one file after another."""
    folders = start_folder(source, output)
    tallies: dict[str, Tally] = {}
    before = 0

    def in_all(rows: int) -> None:
        if progress:
            progress(before + rows)

    for name in folders.names:
        tallies[name] = write_member(writer, folders.source, folders.output, name, in_all)
        before += tallies[name].rows
    return finish_folder(folders, tallies.items())


def _read_receipt(receipt: Path, stamp: list[str], result: Path) -> Tally | None:
    try:
        stamped, fields = json.loads(receipt.read_bytes())
        if stamped == [*stamp, _stamp(result)]:
            return Tally(**fields | {"resumed": fields["rows"]})
    except (FileNotFoundError, ValueError):
        pass
    return None


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}"


def _suffix(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def _visible_files(folder: Path) -> list[str]:
    """A folder that cannot be listed is an error, since its rows would be lost unseen."""
    if not folder.exists():
        return []
    names = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "_")):
            continue
        inside = [f"/{name}" for name in _visible_files(path)] if path.is_dir() else [""]
        names += [path.name + name for name in inside]
    return names
