"""Results as Arrow tables and Parquet, with the same nested fields as their JSON."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from askwell.bulk.jobs import Job
from askwell.bulk.layout import ColumnType
from askwell.bulk.records import to_json
from askwell.readers.source import MEGABYTE

Records = Sequence[Mapping[str, Any]]

_BATCH_ROWS = 1_024
_GROUP_BYTES = 8 * MEGABYTE

_TEXT, _NUMBER = pa.string(), pa.float64()
_SPAN = {"start": pa.int32(), "end": pa.int32()}
_TYPES = {
    **dict.fromkeys(("health", "claim", "emergency"), pa.bool_()),
    "transitions": pa.list_(pa.struct({"source": _TEXT, "target": _TEXT, "score": _NUMBER})),
    "concepts": pa.list_(pa.struct({"concept": _TEXT, "score": _NUMBER})),
    "mentions": pa.list_(pa.struct({"concept": _TEXT, **_SPAN, "text": _TEXT})),
    "words": pa.list_(pa.struct({"word": _TEXT, **_SPAN, "weight": _NUMBER})),
}


def with_results(job: Job[Any, Any], given: pa.Table, records: Records) -> pa.Table:
    """The user's Arrow columns, untouched but for clashing names, and then the results."""
    table = given.rename_columns(job.kept_names(given.column_names))
    added = [name for name in job.kept({}) if name not in table.column_names]
    return _appended(job, table, dict.fromkeys(added, "string"), records)


def _appended(
    job: Job[Any, Any], table: pa.Table, kept: Mapping[str, ColumnType], records: Records
) -> pa.Table:
    columns = []
    for name, kind in kept.items():
        values = [record.get(name) for record in records]
        if kind == "string":
            values = [v if v is None or isinstance(v, str) else to_json(v) for v in values]
        columns.append(pa.array(values, pa.type_for_alias(kind)))
    types = _TYPES | {"scores": pa.struct(dict.fromkeys(job.score_names, _NUMBER))}
    results = job.result_columns
    columns += [pa.array([r.get(key) for r in records], types.get(key, _TEXT)) for key in results]
    return pa.table([*table.columns, *columns], [*table.column_names, *kept, *results])


def write_parquet(
    path: Path,
    job: Job[Any, Any],
    records: Iterator[Mapping[str, Any]],
    kept: Mapping[str, ColumnType],
) -> None:
    def tables() -> Iterator[pa.Table]:
        yield _appended(job, pa.table({}), kept, [])
        while batch := list(islice(records, _BATCH_ROWS)):
            yield _appended(job, pa.table({}), kept, batch)

    _write(path, tables())


def extend_parquet(
    path: Path, job: Job[Any, Any], records: Iterator[Mapping[str, Any]], source: Path
) -> None:
    """The columns come from the Parquet file `source` itself, so that they keep their types."""

    def tables(parquet: pq.ParquetFile) -> Iterator[pa.Table]:
        yield with_results(job, parquet.schema_arrow.empty_table(), [])
        for batch in parquet.iter_batches(_BATCH_ROWS, use_threads=False):
            yield with_results(job, pa.table(batch), list(islice(records, len(batch))))

    with pq.ParquetFile(source, buffer_size=MEGABYTE, pre_buffer=False) as parquet:
        _write(path, tables(parquet))


def _write(path: Path, tables: Iterator[pa.Table]) -> None:
    """The first table gives the schema."""
    group, size = [next(tables)], 0
    with pq.ParquetWriter(path, group[0].schema, compression="zstd") as writer:
        for table in tables:
            if size > _GROUP_BYTES:
                writer.write_table(pa.concat_tables(group))
                group, size = [], 0
            group.append(table)
            size += table.nbytes
        writer.write_table(pa.concat_tables(group))
