"""The time and peak memory of `askwell report` on saved results of two lengths."""

import json
import tempfile
import time
from datetime import datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from askwell import IntentModel
from benchmarks.bulk import peak_megabytes, questions
from benchmarks.common import ASKWELL, data_folder

_REAL_ROWS = 10_000


def write_results(path: Path, results: list[dict[str, Any]], count: int) -> None:
    """Two years of rows. Each gets a name of its own, which is the worst case for memory."""
    with path.open("w", encoding="utf-8") as file:
        for number, result in enumerate(islice(cycle(results), count)):
            asked = datetime(2024, 1, 1) + timedelta(730 * number / count)
            mentions = [*result["mentions"], {"concept": "disease", "text": f"rare {number}"}]
            row = result | {"date": asked.isoformat(), "mentions": mentions}
            file.write(json.dumps(row, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    texts = questions(data_folder(__doc__), _REAL_ROWS)
    results = [intent.to_dict() for intent in IntentModel.load("fast").predict(texts)]
    with tempfile.TemporaryDirectory() as scratch:
        saved, page = Path(scratch, "results.jsonl"), Path(scratch, "page.html")
        for count in (50_000, 1_000_000):
            write_results(saved, results, count)
            start = time.perf_counter()
            peak = peak_megabytes(*ASKWELL, "report", saved, "--output", page)
            rate = count / (time.perf_counter() - start)
            size = page.stat().st_size / 1e3
            print(f"{count:,} rows: {peak:.0f} MB, {rate:,.0f}/s, a page of {size:.0f} kB")
