"""What stands between the network and every route."""

import logging
import traceback

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from askwell.server import limits
from askwell.server.access import Access
from askwell.server.bodies import Bodies
from askwell.server.replies import refusal

_OPEN_PATHS = ("/", "/healthz", "/openapi.json")  # And the page's files: none holds any data.
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        b"require-trusted-types-for 'script'",
    ),
    (b"cache-control", b"no-store"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]

_log = logging.getLogger("askwell.server")


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access
        self._bodies = Bodies()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        try:
            await self._admit(Request(scope, receive), send_with_headers)
        except HTTPException as error:
            await refusal(error)(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            # The error's own message may quote the question.
            frames = "".join(traceback.format_tb(error.__traceback__))
            _log.error("A request failed with %s at:\n%s", type(error).__name__, frames)
            fault = HTTPException(500, "Askwell failed on this request. Its log says where.")
            await refusal(fault)(scope, receive, send_with_headers)

    async def _admit(self, request: Request, send: Send) -> None:
        path = request.scope["path"]
        self._access.check_origin(request.headers)
        if not (path in _OPEN_PATHS or path.startswith("/page/")):
            self._access.check_key(request.headers)
        limit = limits.LARGEST_FILE if path == "/v1/documents" else limits.LARGEST_BODY
        async with self._bodies.holding(request, limit) as receive:
            await self._app(request.scope, receive, send)
