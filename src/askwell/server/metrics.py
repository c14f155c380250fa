"""Counts and latencies for Prometheus. No label holds anything that a caller wrote."""

from collections.abc import Collection, Sequence
from functools import partial
from time import perf_counter

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from askwell.server.lanes import Lane

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


def registry_of(lanes: Sequence[Lane]) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    held = Gauge("askwell_lane_requests", "Running or waiting.", ["lane"], registry=registry)
    for lane in lanes:
        held.labels(lane.name).set_function(partial(getattr, lane, "held"))
    return registry


class Measured:
    def __init__(self, app: ASGIApp, registry: CollectorRegistry, paths: Collection[str]) -> None:
        self._app = app
        self._paths = paths
        self._requests = Counter(
            "askwell_requests", "Requests answered.", ["route", "status"], registry=registry
        )
        self._seconds = Histogram(
            "askwell_request_seconds",
            "From a request's headers to its answer, with any wait.",
            ["route"],
            buckets=_SECONDS,
            registry=registry,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = perf_counter()

        async def send_measured(message: Message) -> None:
            if message["type"] == "http.response.start":
                route = scope["path"] if scope["path"] in self._paths else "other"
                self._requests.labels(route, message["status"]).inc()
                self._seconds.labels(route).observe(perf_counter() - start)
            await send(message)

        await self._app(scope, receive, send_measured)
