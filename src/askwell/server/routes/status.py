"""`GET /healthz`, `/metrics` and `/v1/info`."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import generate_latest

from askwell.answer.notices import notice
from askwell.evidence.pairs import MOST_QUESTION_CHARACTERS
from askwell.readers.files import SUFFIXES
from askwell.server.limits import LARGEST_FILE
from askwell.server.service import Service

router = APIRouter()
open_router = APIRouter()


@dataclass(frozen=True)
class Health:
    status: Literal["ready"]


@dataclass(frozen=True)
class Info:
    """`graph` maps each concept to its targets, and `emergency_notice` a language to its words."""

    version: str
    library_documents: int
    graph: dict[str, list[str]]
    emergency_notice: dict[str, str]
    suffixes: tuple[str, ...] = SUFFIXES
    largest_file: int = LARGEST_FILE
    longest_judged_question: int = MOST_QUESTION_CHARACTERS


@open_router.get("/healthz")
async def health() -> Health:
    """Answers once the models are loaded and warm."""
    return Health("ready")


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(request: Request) -> Response:
    """Counts and latencies, in Prometheus's text format."""
    text = generate_latest(request.app.state.registry)
    return Response(text, media_type="text/plain; version=0.0.4")


@router.get("/v1/info", response_model=Info)
async def info(request: Request) -> Response:
    """What a client needs to know about this service."""
    service = Service.of(request)

    def work() -> dict[str, Any]:
        graph = service.intent_model.graph.to_dict()
        wording = {language: notice("emergency", language).text for language in ("en", "zh")}
        return asdict(Info(request.app.version, len(service.library), graph, wording))

    return await service.run(1, work)
