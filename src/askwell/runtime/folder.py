"""Model folders: a versioned `model.json` beside ONNX networks, tokenizers and a card."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from askwell.errors import AskwellError

FORMAT_VERSION = 1
MANIFEST = "model.json"
NETWORK = "model.onnx"
TOKENIZER = "tokenizer.json"
SHIPPED = Path(__file__).parent.parent / "models"


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, model: str | os.PathLike[str] | None, *, kind: str) -> Self:
        """The folder of a shipped model's name or of a path; None is the default of its kind."""
        name = kind if model in (None, "shipped") else model
        shipped = isinstance(name, str) and name in {path.name for path in SHIPPED.iterdir()}
        path = SHIPPED / str(name) if shipped else Path(name or "").expanduser()
        try:
            manifest = json.loads((path / MANIFEST).read_bytes())
            version, found = int(manifest["format"]), manifest["kind"]
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise AskwellError(
                f"'{path}' is not a model folder: it has no readable {MANIFEST}. "
                "Name a shipped model, or a folder written by `askwell train`."
            ) from error
        if version > FORMAT_VERSION:
            raise AskwellError(
                f"'{path}' has model format {version}, and this Askwell reads up to "
                f"{FORMAT_VERSION}. Upgrade Askwell."
            )
        if found != kind:
            raise AskwellError(f"'{path}' holds a model for {found}. Name one for {kind}.")
        return cls(path, manifest)


def write_manifest(path: Path, *, kind: str, **fields: Any) -> None:
    manifest = {"format": FORMAT_VERSION, "kind": kind, **fields}
    (path / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
