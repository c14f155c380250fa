"""Writes a user's judge as a folder that needs nothing outside it."""

import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from askwell.evidence.model import EvidenceModel
from askwell.runtime.folder import NETWORK, TOKENIZER, write_manifest

_CARD = """# A judge for Askwell

Written by `askwell train evidence --method {method}` from {rows:,} labelled sentences.
Use it with `askwell judge --model DIR` or `askwell ask --evidence-model DIR`.
It can reveal the questions and the words of those sentences, so share it as you would them.
"""


def copy_networks(start: EvidenceModel, languages: Iterable[str], path: Path) -> dict[str, Any]:
    """A copy, so that a release with another judge changes nothing here. Returns their entries."""
    entries = {}
    for language in languages:
        (path / language).mkdir()
        for name in (NETWORK, TOKENIZER):
            shutil.copyfile(start.judges[language].path / name, path / language / name)
        entries[language] = {**start.folder.manifest["languages"][language], "folder": language}
    return entries


def write_judge(
    path: Path,
    start: EvidenceModel,
    languages: Mapping[str, Any],
    questions: Sequence[Mapping[str, Any]],
    **made: Any,
) -> None:
    """`made` says how: the method, the count of rows, the seed."""
    write_manifest(path, kind="evidence", **made, languages=languages, questions=questions)
    card = _CARD.format(**made)
    if (credits := start.folder.path / "README.md").is_file():
        card += (
            f"\nThe card of the judge that it builds on follows.\n\n{credits.read_text('utf-8')}"
        )
    (path / "README.md").write_text(card, encoding="utf-8")
