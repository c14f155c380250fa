"""Callables for Ray Data's `map_batches`, or for any other source of Arrow batches."""

import json
import os
from typing import Any

from askwell.bulk.intent_job import IntentJob
from askwell.bulk.jobs import Job
from askwell.bulk.judge_job import JudgeJob
from askwell.bulk.records import json_runner, lines
from askwell.errors import require_extra
from askwell.readers.table import Row


class _Batches:
    def __init__(self, job: Job[Any, Any]) -> None:
        require_extra("parquet", "pyarrow")
        self._runner = json_runner(job, workers=1)

    def __call__(self, batch: Any) -> Any:
        """An Arrow table of the batch's columns and results. Errors count rows from its start.

        The batch is an Arrow table, a pandas frame, or a dict of columns.
        """
        import pyarrow

        from askwell.bulk.parquet_output import with_results

        table = pyarrow.table(batch)
        job = self._runner.job
        job = job.for_columns(table.column_names) if table.num_rows else job
        rows = (Row(number, values) for number, values in enumerate(table.to_pylist(), 1))
        records = list(map(json.loads, lines(job, self._runner.run(job, rows))))
        return with_results(job, table, records)


class IntentBatches(_Batches):
    """Adds the columns of `askwell intent`, on one core.

    >>> IntentBatches(model="fast")({"id": [7], "text": ["Why am I dizzy?"]}).column_names[:4]
    ['id', 'text', 'language', 'health']
    """

    def __init__(
        self,
        *,
        model: str | os.PathLike[str] | None = None,
        column: str | None = None,
        all_scores: bool = False,
    ) -> None:
        super().__init__(IntentJob(model=model, column=column, all_scores=all_scores))


class JudgeBatches(_Batches):
    """Adds the columns of `askwell judge`, on one core. `column` holds the sentence."""

    def __init__(
        self,
        *,
        model: str | os.PathLike[str] | None = None,
        column: str | None = None,
        question_column: str | None = None,
    ) -> None:
        super().__init__(JudgeJob(model=model, column=column, question_column=question_column))
