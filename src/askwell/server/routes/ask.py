"""`POST /v1/ask` and `/v1/read`."""

from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from askwell.answer import asking
from askwell.answer.notices import notice
from askwell.answer.results import Answer
from askwell.errors import AskwellError
from askwell.readers.documents import Problem
from askwell.server import reading
from askwell.server.inputs import Body, GivenDocument, GivenDocuments, Question
from askwell.server.service import Service

router = APIRouter()


class _Asking(Body):
    question: Question = Field(examples=["Does zinc shorten colds?"])
    sides: bool = Field(False, description="Treat any question as a claim.")

    def cost(self, characters: int) -> float:
        return 1_000 + len(self.question) / 30 + characters / 20


class AskRequest(_Asking):
    documents: GivenDocuments | None = None
    library: bool = Field(False, description="Read the library too, where documents are given.")


class ReadRequest(_Asking):
    document: GivenDocument


@router.post("/v1/ask", response_model=Answer)
async def ask(body: AskRequest, request: Request) -> Response:
    """What the given documents, or else those of the library, say about a question."""
    service, given = Service.of(request), body.documents or []

    def work() -> dict[str, Any]:
        return asking.ask(
            body.question,
            [document.read(number) for number, document in enumerate(given, 1)],
            library=service.library if body.library or not given else None,
            sides=body.sides,
            intent_model=service.intent_model,
            evidence_model=service.evidence_model,
        ).to_dict()

    return await service.run(body.cost(sum(document.size for document in given)), work)


@router.post("/v1/read", response_model=reading.Reading)
async def read(body: ReadRequest, request: Request) -> Response:
    """One document with every sentence judged. It takes sides only where `ask` would."""
    service = Service.of(request)

    def work() -> dict[str, Any]:
        [intent] = service.intent_model.predict(body.question)
        try:
            document = body.document.read(1)
            if isinstance(document, Problem):
                raise AskwellError(f"The document cannot be read. {document.cause}")
            result = reading.read(intent, document, service.evidence_model, sides=body.sides)
        except AskwellError as error:
            if not intent.emergency:
                raise
            raise AskwellError(f"{notice('emergency', intent.language).text} {error}") from error
        return result.to_dict()

    return await service.run(body.cost(body.document.size), work)
