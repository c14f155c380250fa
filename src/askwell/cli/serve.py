"""`askwell serve`."""

import signal
from contextlib import suppress
from typing import Annotated

import typer

from askwell.cli.options import EvidenceModelName, IntentModelName, LibraryFile
from askwell.cli.output import note


def serve(
    library: LibraryFile = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65_535, help="0 picks a free port.")
    ] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but loopback needs an API key.")
    ] = "127.0.0.1",
    api_key: Annotated[
        str | None,
        typer.Option(
            metavar="KEY",
            envvar="ASKWELL_API_KEY",
            help="Callers must send it. The variable keeps it out of process lists.",
        ),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another host name to answer to. May be repeated."),
    ] = None,
    intent_model: IntentModelName = None,
    evidence_model: EvidenceModelName = None,
) -> None:
    """Serve the HTTP API and the web page."""
    from askwell.server.access import Access
    from askwell.server.app import create_app
    from askwell.server.listening import address_of, listen, server_of
    from askwell.server.service import Service

    access = Access(host, allow_host or (), api_key)
    with listen(host, port) as listener:
        service = Service.load(
            library=library, intent_model=intent_model, evidence_model=evidence_model
        )
        server = server_of(create_app(service, access))
        # uvicorn raises the signal again once it has finished, and a clean stop should exit 0.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            note(f"Askwell is at {address_of(listener)} (Ctrl+C stops it)")
            note(f"Documents in the library: {len(service.library):,}")
            server.run([listener])
