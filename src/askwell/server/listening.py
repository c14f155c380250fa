"""The socket, and the server that runs on it."""

import socket

import uvicorn
from fastapi import FastAPI

from askwell.errors import AskwellError

_BACKLOG = 2_048
_IDLE_SECONDS = 75  # Longer than proxies keep a connection, or they would reuse a closed one.


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        raise AskwellError(
            f"Cannot listen on port {port} of '{host}': {error}. Give another --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_of(app: FastAPI) -> uvicorn.Server:
    """On SIGTERM or Ctrl+C it stops listening, and finishes the requests that it has."""
    config = uvicorn.Config(
        app,
        access_log=False,  # A caller may put a question in an address.
        log_level="warning",
        backlog=_BACKLOG,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_IDLE_SECONDS,
        ws="none",
    )
    return uvicorn.Server(config)
