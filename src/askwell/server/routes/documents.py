"""`POST /v1/documents`."""

import json
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from askwell.errors import AskwellError
from askwell.readers.documents import Document, Problem
from askwell.readers.files import read_bytes
from askwell.readers.source import MEGABYTE
from askwell.server.limits import LARGEST_BODY, MOST_DOCUMENTS
from askwell.server.service import Service

router = APIRouter()

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_Name = Annotated[
    str,
    Query(
        min_length=1,
        max_length=500,
        description="Gives the format and the ids. No file of this name is opened.",
        examples=["article.txt"],
    ),
]


@dataclass(frozen=True)
class FileContents:
    documents: list[Document]
    problems: list[Problem]


@router.post(
    "/v1/documents", response_model=FileContents, openapi_extra={"requestBody": {"content": _FILE}}
)
async def documents(name: _Name, request: Request) -> Response:
    """The documents in a file, ready for `/v1/ask` and `/v1/read`. Nothing is kept."""
    data = await request.body()
    return await Service.of(request).run(500 + len(data) / 1_000, lambda: _contents(name, data))


def _contents(name: str, data: bytes) -> dict[str, Any]:
    contents: dict[str, list[dict[str, Any]]] = {"documents": [], "problems": []}
    size = 0
    for count, item in enumerate(read_bytes(name, data), 1):
        fields = asdict(item)
        size += len(json.dumps(fields, ensure_ascii=False).encode(errors="replace"))
        if count > MOST_DOCUMENTS or size > LARGEST_BODY:
            raise AskwellError(
                f"It holds more than one request may carry: {MOST_DOCUMENTS:,} documents or "
                f"{LARGEST_BODY / MEGABYTE:g} MB of text. Split it, or use `askwell library add`."
            )
        contents["documents" if isinstance(item, Document) else "problems"].append(fields)
    return contents
