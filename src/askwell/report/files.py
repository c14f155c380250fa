"""The page and its JSON, each written whole and never over a file of another kind."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from askwell.errors import AskwellError
from askwell.report.figures import KIND
from askwell.report.page import render_page

_HEAD_BYTES = 200
_PAGE_MARK = f'<meta name="generator" content="{KIND}">'.encode()
_FIGURES_MARK = f'"kind": "{KIND}"'.encode()


@dataclass(frozen=True)
class ReportFiles:
    page: Path
    figures: Path

    @classmethod
    def for_log(cls, log: str, output: Path | None = None) -> Self:
        """Call it before the log is read, so that a mistake does not cost a long run."""
        name = "stdin" if log == "-" else Path(Path(log).name.removesuffix(".gz")).stem
        page = output or Path(f"{name}.report.html")
        if page.suffix.lower() not in (".html", ".htm"):
            raise AskwellError(f"The output '{page}' must end in .html. Rename it.")
        files = cls(page, page.with_suffix(".json"))
        with files._stage():
            return files

    def write(self, figures: Mapping[str, Any]) -> None:
        texts = {
            self.figures: json.dumps(figures, ensure_ascii=False, indent=1) + "\n",
            self.page: render_page(figures),
        }
        with self._stage() as stage:
            for path, text in texts.items():
                (stage / path.name).write_text(text, "utf-8", "backslashreplace")
                if path.exists():
                    shutil.copymode(path, stage / path.name)
            for path in texts:
                (stage / path.name).replace(path)

    @contextmanager
    def _stage(self) -> Iterator[Path]:
        try:
            _check_free(self.page, _PAGE_MARK)
            _check_free(self.figures, _FIGURES_MARK)
            with tempfile.TemporaryDirectory(".partial", ".askwell-", self.page.parent) as folder:
                yield Path(folder)
        except OSError as error:
            raise AskwellError(
                f"Cannot write '{self.page}': {error.strerror}. Check its folder and the free "
                "space, or name another file with --output."
            ) from error


def _check_free(path: Path, mark: bytes) -> None:
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        if mark in head or not head:
            return
    raise AskwellError(
        f"'{path}' exists, and is not an Askwell report. Move it, or name another page with "
        "--output."
    )
