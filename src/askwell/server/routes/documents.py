"""`POST /v1/documents`."""

import json
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from askwell.errors import AskwellError
from askwell.readers.documents import Document, Problem
from askwell.readers.files import read_bytes
from askwell.server.inputs import checked
from askwell.server.limits import LARGEST_BODY, MOST_BLOCKS, MOST_DOCUMENTS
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
    blocks = size = 0
    for count, item in enumerate(map(checked, read_bytes(name, data)), 1):
        blocks += len(item.blocks) if isinstance(item, Document) else 0
        _check(count, MOST_DOCUMENTS, "documents")
        _check(blocks, MOST_BLOCKS, "paragraphs")
        fields = asdict(item)
        size += len(json.dumps(fields, ensure_ascii=False).encode(errors="replace"))
        _check(size, LARGEST_BODY, "bytes of text")
        contents["documents" if isinstance(item, Document) else "problems"].append(fields)
    return contents


def _check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise AskwellError(
            f"It has over {limit:,} {what}, the limit for one request. "
            "Split it, or use `askwell library add`."
        )
