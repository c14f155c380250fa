"""A folder of tables on Ray Data. Each actor holds a model, and takes one file at a time."""

import json
import logging
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from askwell.bulk.files import FileWriter
from askwell.bulk.folders import Folders, finish_folder, start_folder, write_member
from askwell.bulk.jobs import Job
from askwell.bulk.journal import fingerprint
from askwell.bulk.ray_session import LOCAL, ray_session
from askwell.bulk.tally import Progress, Tally
from askwell.errors import AskwellError
from askwell.runtime.folder import SHIPPED

_SAME_PATHS = "Give every node the same Askwell, model, input and output, at the same paths."


class FileActor:
    def __init__(self, job: Job[Any, Any], expected: str, source: Path, output: Path) -> None:
        self._job, self._expected, self._source, self._output = job, expected, source, output
        self._writer: FileWriter | None = None

    def __call__(self, batch: Mapping[str, Any]) -> dict[str, list[str]]:
        return {"report": [json.dumps(self._report(str(name))) for name in batch["name"]]}

    def _report(self, name: str) -> dict[str, Any]:
        # A mistake travels as a value, or Ray would wrap it in pages of traceback.
        try:
            self._writer = self._writer or FileWriter(self._job, workers=1)
            if self._writer.fingerprint != self._expected:
                raise AskwellError(f"A node has another model or Askwell. {_SAME_PATHS}")
            if not self._output.is_dir():
                raise AskwellError(f"A node cannot see '{self._output}'. {_SAME_PATHS}")
            tally = write_member(self._writer, self._source, self._output, name)
        except AskwellError as error:
            return {"name": name, "mistake": str(error)}
        return {"name": name, "tally": asdict(tally)}


def write_folder_on_ray(
    job: Job[Any, Any],
    source: Path,
    output: Path,
    address: str = LOCAL,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Tally:
    """Ray repeats the file of an actor that dies, which then goes on from its journal."""
    model = job.model_folder().path
    if not model.is_relative_to(SHIPPED):
        job = replace(job, model=model.absolute())
    folders = start_folder(source, output)
    with ray_session(address, workers):
        return finish_folder(folders, _tallies(job, folders, workers, progress))


def _tallies(
    job: Job[Any, Any], folders: Folders, workers: int | None, progress: Progress | None
) -> Iterator[tuple[str, Tally]]:
    import ray
    import ray.data

    logging.getLogger("ray.data").setLevel(logging.ERROR)
    # The largest go first, so that the run does not end on one long file.
    names = sorted(folders.names, key=lambda name: -(folders.source / name).stat().st_size)
    most = min(workers or len(names), len(names))
    cores = max(1, int(ray.cluster_resources().get("CPU", 1)))
    files = ray.data.from_items([{"name": name} for name in names], override_num_blocks=len(names))
    files.context.enable_progress_bars = False
    reports = files.map_batches(
        FileActor,
        fn_constructor_args=(job, fingerprint(job), folders.source, folders.output),
        batch_size=1,
        num_cpus=1,
        compute=ray.data.ActorPoolStrategy(
            min_size=1,
            initial_size=min(cores, most),
            max_size=most,
            max_tasks_in_flight_per_actor=1,
        ),
    )
    rows = 0
    for row in reports.iter_rows():
        report = json.loads(row["report"])
        if "mistake" in report:
            raise AskwellError(report["mistake"])
        tally = Tally(**report["tally"])
        rows += tally.rows
        if progress:
            progress(rows)
        yield report["name"], tally
