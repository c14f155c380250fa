"""`POST /v1/search`."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from askwell.library.library import MOST_HITS
from askwell.library.results import SearchResult
from askwell.server.inputs import WHOLE, Body, Text
from askwell.server.service import Service

router = APIRouter()


class SearchRequest(Body):
    query: Text = Field(examples=["zinc for colds"])
    top: Annotated[int, Field(ge=1, le=MOST_HITS), WHOLE] = 10


@router.post("/v1/search", response_model=SearchResult)
async def search(body: SearchRequest, request: Request) -> Response:
    """The library's documents, ranked by words and meaning."""
    service = Service.of(request)
    return await service.run(
        20 + body.top / 2 + len(body.query) / 30,
        lambda: service.library.search(body.query, top=body.top).to_dict(),
    )
