"""Request bodies, read within limits of size, time and memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message, Receive

from askwell.readers.source import MEGABYTE
from askwell.server import limits
from askwell.server.replies import busy

_ALWAYS_HELD = 50_000  # Bytes. Large bodies must not crowd out small ones.
_RETRY_SECONDS = 5


class Bodies:
    def __init__(self) -> None:
        self._held = 0

    @asynccontextmanager
    async def holding(self, request: Request, limit: int) -> AsyncIterator[Receive]:
        """Reads the body, and gives a `receive` that hands it on."""
        _check_size(int(request.headers.get("content-length", 0)), limit)
        chunks: list[bytes] = []
        size = 0

        async def receive() -> Message:
            if not chunks:
                return await request.receive()
            body = b"".join(chunks)
            chunks.clear()
            return {"type": "http.request", "body": body}

        try:
            async for chunk in _without_pauses(request):
                chunks.append(chunk)
                size += len(chunk)
                self._held += len(chunk)
                _check_size(size, limit)
                if size > _ALWAYS_HELD and self._held > limits.MOST_BYTES_HELD:
                    raise busy(_RETRY_SECONDS)
            yield receive
        finally:
            self._held -= size


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise HTTPException(
            413,
            f"The body has {size:,} bytes or more, and the limit is {limit / MEGABYTE:g} MB. "
            "Send less at a time.",
        )


async def _without_pauses(request: Request) -> AsyncIterator[bytes]:
    stream = request.stream()
    while True:
        try:
            async with asyncio.timeout(limits.LONGEST_PAUSE):
                chunk = await anext(stream, None)
        except TimeoutError:
            detail = f"No part of the body came for {limits.LONGEST_PAUSE} s. Send it again."
            raise HTTPException(408, detail, {"Connection": "close"}) from None
        if chunk is None:
            return
        yield chunk
