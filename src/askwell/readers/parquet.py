"""Parquet, a batch at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from askwell.errors import require_extra
from askwell.readers.source import MEGABYTE, Source, damaged
from askwell.readers.table import Row, Table

_BATCH_ROWS = 1_024


def read_parquet(source: Source) -> Table:
    require_extra("parquet", "pyarrow")
    with _opened(source) as parquet:
        return Table(tuple(parquet.schema_arrow.names), _rows(source))


def _rows(source: Source) -> Iterator[Row]:
    with _opened(source) as parquet:
        batches = parquet.iter_batches(_BATCH_ROWS, use_threads=False)
        rows = (values for batch in batches for values in batch.to_pylist())
        for number, values in enumerate(rows, 1):
            yield Row(number, values)


@contextmanager
def _opened(source: Source) -> Iterator[Any]:
    import pyarrow
    import pyarrow.parquet

    with source.open() as file:
        try:
            # Without a buffer size, a whole row group is read at once.
            yield pyarrow.parquet.ParquetFile(file, buffer_size=MEGABYTE, pre_buffer=False)
        except (pyarrow.ArrowException, OSError, UnicodeDecodeError) as error:
            raise damaged("Parquet", error) from error
