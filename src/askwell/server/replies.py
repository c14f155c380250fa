"""JSON replies, and the one shape of every refusal."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from askwell.errors import AskwellError

_FAULTS_NAMED = 3
_LONGEST_PLACE = 80
_MEANINGS = {
    400: "The body cannot be parsed, or the Host header names another server.",
    401: "The service has an API key, and the request does not.",
    403: "The request comes from a page of another site.",
    408: "The body stopped arriving.",
    409: "The request fits the schema but cannot be met, as when the library is empty.",
    413: "The body is too large.",
    422: "The request does not fit the schema.",
    503: "Too much work is waiting. Try again after Retry-After seconds.",
}


@dataclass(frozen=True)
class Refusal:
    """What is wrong, and what to do about it."""

    detail: str


REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": meaning} for status, meaning in _MEANINGS.items()
}


def reply(
    content: Mapping[str, Any], status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    # As on the command line, a lone surrogate comes out as its JSON escape.
    body = json.dumps(content, ensure_ascii=False).encode(errors="backslashreplace")
    return Response(body, status, headers, "application/json")


def refusal(error: HTTPException) -> Response:
    return reply({"detail": error.detail}, error.status_code, error.headers)


def busy(seconds: int) -> HTTPException:
    detail = f"The service has all the work of this size that it can hold. Retry in {seconds} s."
    return HTTPException(503, detail, {"Retry-After": str(seconds)})


def handle_mistakes(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def refused(_: Request, error: HTTPException) -> Response:
        return refusal(error)

    @app.exception_handler(AskwellError)
    async def cannot_be_met(_: Request, error: AskwellError) -> Response:
        return refusal(HTTPException(409, str(error)))

    @app.exception_handler(RequestValidationError)
    async def misshapen(_: Request, error: RequestValidationError) -> Response:
        if isinstance(error.body, bytes):
            detail = "Send the body as JSON, with the header Content-Type: application/json."
        else:
            faults = map(_fault, error.errors()[:_FAULTS_NAMED])
            detail = f"{' '.join(faults)} /openapi.json describes each request."
        return refusal(HTTPException(422, detail))


def _fault(error: Mapping[str, Any]) -> str:
    """The place and the rule. The value is left out, since callers log refusals."""
    if error["type"] == "json_invalid":
        return f"The body is not JSON, from character {error['loc'][-1]}."
    place = ".".join(map(str, error["loc"][1:])) or "body"
    return f"{place[:_LONGEST_PLACE]}: {error['msg'].removeprefix('Value error, ')}."
