"""The routes, the page and the guard, put together."""

import mimetypes
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles

from askwell.server.access import Access
from askwell.server.guard import Guard
from askwell.server.metrics import Measured, registry_of
from askwell.server.replies import REFUSALS, handle_mistakes
from askwell.server.routes import ask, documents, intent, judge, search, status
from askwell.server.service import Service

PAGE = Path(__file__).with_name("page")

# FastAPI would otherwise hand errors, with the text in them, to any OpenTelemetry that is set up.
_NO_TELEMETRY: Any = dict.fromkeys(("tracing", "metrics", "logs", "auto_configure"), False)


def create_app(service: Service, access: Access) -> FastAPI:
    app = FastAPI(
        title="Askwell",
        summary="Understands health questions, and shows what documents say about them.",
        version=version("askwell"),
        docs_url=None,  # Both viewers load scripts from other sites.
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        telemetry=_NO_TELEMETRY,
    )
    app.state.service = service
    app.state.registry = registry_of(service.lanes)
    handle_mistakes(app)

    # This only documents the key. The guard checks it, before a body is read.
    keyed = [Depends(HTTPBearer(auto_error=False))] if access.key else []
    for module in (ask, intent, judge, search, documents, status):
        app.include_router(module.router, responses=REFUSALS, dependencies=keyed)
    app.include_router(status.open_router, responses={code: REFUSALS[code] for code in (400, 403)})

    # Windows's registry may call scripts plain text, and browsers then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/page", StaticFiles(directory=PAGE))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(PAGE / "index.html")

    app.add_middleware(Guard, access=access)
    app.add_middleware(Measured, registry=app.state.registry, paths={"/", *app.openapi()["paths"]})
    return app
