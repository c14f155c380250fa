"""`POST /v1/intent`."""

from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from askwell.intent.results import Intent
from askwell.server.inputs import BatchText, Body
from askwell.server.limits import MOST_ROWS
from askwell.server.service import Service

router = APIRouter()


class IntentRequest(Body):
    texts: list[BatchText] = Field(max_length=MOST_ROWS, examples=[["What helps a sore throat?"]])
    all_scores: bool = Field(False, description="Give the score of every transition.")


@dataclass(frozen=True)
class IntentResults:
    results: list[Intent]


@router.post("/v1/intent", response_model=IntentResults)
async def intent(body: IntentRequest, request: Request) -> Response:
    """The graph of each question, in order."""
    service = Service.of(request)

    def work() -> dict[str, Any]:
        results = service.intent_model.predict(body.texts, all_scores=body.all_scores)
        return {"results": [result.to_dict() for result in results]}

    return await service.run(sum(1 + len(text) / 30 for text in body.texts), work)
