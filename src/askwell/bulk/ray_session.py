"""Joins a Ray cluster, or starts a Ray that talks to nothing outside this machine."""

import logging
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from askwell.errors import AskwellError, require_extra
from askwell.runtime.network import usable_cores

LOCAL = "local"
_SECONDS_TO_CONNECT = 10


@contextmanager
def ray_session(address: str = LOCAL, cores: int | None = None) -> Iterator[None]:
    """Ray for the length of the block. A session that the caller has started is used as it is."""
    require_extra("ray", "ray", "pyarrow", "pandas")
    if address.startswith("ray://"):
        raise AskwellError(
            f"'{address}' is a Ray Client address, which Ray Data does not support. "
            "Run the command on a node of the cluster, with `--ray auto`."
        )
    with patch.dict(os.environ, RAY_USAGE_STATS_ENABLED="0"):
        import ray

        if ray.is_initialized():
            yield
            return
        try:
            if address == LOCAL:
                _start_local(cores or usable_cores())
            else:
                _join(address)
            yield
        finally:
            ray.shutdown()


def _start_local(cores: int) -> None:
    import ray

    # The variable is Ray's one switch for loopback, on Linux too. Its children inherit it, and
    # this process has read it already.
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    with (
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        # That server asks the cloud's metadata service where it runs, even with reporting off.
        patch("ray._private.node.Node.start_api_server"),
    ):
        ray.init(
            LOCAL,
            num_cpus=cores,
            include_dashboard=False,
            log_to_driver=False,
            logging_level=logging.ERROR,
        )


def _join(address: str) -> None:
    import ray

    try:
        if address != "auto":  # Ray itself would try a wrong address for minutes.
            host, _, port = address.rpartition(":")
            socket.create_connection((host.strip("[]"), int(port)), _SECONDS_TO_CONNECT).close()
        ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (OSError, OverflowError, ValueError) as error:
        raise AskwellError(
            f"No Ray cluster answers at '{address}'. Give its head's HOST:PORT, `auto` on one of "
            "its nodes, or no address to run on this machine."
        ) from error
