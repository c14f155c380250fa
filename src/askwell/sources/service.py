"""Requests to a web service: bounded in size and time, and tried again where that may help."""

import os
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import httpx

from askwell.errors import AskwellError
from askwell.readers.source import MEGABYTE
from askwell.readers.standing import web_address

_PAUSES = (1.0, 2.0)  # Seconds before the second and the third try.
_LONGEST_PAUSE = 10
_SILENT_SECONDS = 20
_LARGEST_REPLY = 100 * MEGABYTE


class ServiceError(AskwellError):
    """A service could not be reached, refused, or sent something unusable."""


class Reply(NamedTuple):
    status: int
    body: bytes


@dataclass(frozen=True, slots=True)
class Service:
    name: str
    variable: str  # Of the environment. It names another base address, such as a mirror's.
    default_address: str
    remedy: str

    def failure(self, what: str) -> ServiceError:
        return ServiceError(f"{self.name} {what}. {self.remedy}")

    def request(
        self,
        path: str,
        form: Mapping[str, str] | None = None,
        before_each_try: Callable[[], None] = lambda: None,
    ) -> Reply:
        """A GET, or a POST of `form`, which keeps its values out of every log of addresses."""
        address = self._address(path)
        for pause in (*_PAUSES, None):
            before_each_try()
            asked_pause = 0
            try:
                with httpx.stream(
                    "GET" if form is None else "POST",
                    address,
                    data=form,
                    headers={"User-Agent": "askwell"},
                    timeout=_SILENT_SECONDS,
                    follow_redirects=form is None,  # A form goes to the named host only.
                ) as response:
                    status = response.status_code
                    if status != httpx.codes.TOO_MANY_REQUESTS and not response.is_server_error:
                        return Reply(status, self._body(response))
                    trouble = f"{'failed' if status >= 500 else 'is busy'} (HTTP {status})"
                    if (seconds := response.headers.get("Retry-After", "")).isdecimal():
                        asked_pause = int(seconds)
            except httpx.TimeoutException:
                raise self.failure(f"sent nothing for {_SILENT_SECONDS} seconds") from None
            except (httpx.RemoteProtocolError, httpx.ReadError, httpx.DecodingError):
                trouble = "broke off its reply"
            except httpx.HTTPError as error:
                raise self.failure(f"cannot be reached at {address.host} ({error})") from None
            if pause is None or asked_pause > _LONGEST_PAUSE:
                break
            time.sleep(max(pause, asked_pause))
        raise self.failure(trouble)

    def _address(self, path: str) -> httpx.URL:
        # An empty value is refused too: whoever set it did not mean the public service.
        base = os.environ.get(self.variable, self.default_address)
        try:
            if checked := web_address(base):
                return httpx.URL(f"{checked.rstrip('/')}/{path}")
        except httpx.InvalidURL:
            pass
        raise AskwellError(
            f"{self.variable} is {base!r}. Set it to an http or https address, or unset it."
        )

    def _body(self, response: httpx.Response) -> bytes:
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > _LARGEST_REPLY:
                raise self.failure(f"sent over {_LARGEST_REPLY / MEGABYTE:g} MB, the limit")
        return bytes(body)
