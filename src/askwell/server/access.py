"""Who may use the service: the address it listens on, the names it answers to, and its key."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address
from secrets import compare_digest

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException

from askwell.errors import AskwellError

_SHORTEST_KEY = 16
_MAKE_A_KEY = "Set ASKWELL_API_KEY to a long random text, as from `openssl rand -hex 24`."
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?", re.ASCII)


@dataclass(frozen=True)
class Access:
    """`names` are further host names, such as that of a proxy in front of the service."""

    host: str = "127.0.0.1"
    names: Collection[str] = ()
    key: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.key is None and not _is_loopback(self.host):
            raise AskwellError(
                f"Other machines can reach '{self.host}', so it needs an API key. {_MAKE_A_KEY}"
            )
        if self.key is not None and not re.fullmatch(f"[!-~]{{{_SHORTEST_KEY},}}", self.key):
            raise AskwellError(
                f"The API key needs {_SHORTEST_KEY} or more ASCII characters, with no spaces. "
                f"{_MAKE_A_KEY}"
            )
        for name in self.names:
            if _name_in(name) != name.lower():
                raise AskwellError(
                    f"'{name}' is not a host name. Give one such as ask.example.org, with no "
                    "scheme or port."
                )

    def check_origin(self, headers: Headers) -> None:
        """Other sites' pages must not reach the service, even by pointing their name at it."""
        host, origin = headers.get("host", ""), headers.get("origin")
        name = _name_in(host)
        # An address cannot be pointed elsewhere, as a name can.
        own_address = not _is_loopback(self.host) and _address(name) is not None
        if not (_is_loopback(name) or own_address or self._is_listed(name)):
            raise HTTPException(
                400, "The Host header names another server. Add the name with --allow-host."
            )
        if origin is not None:
            authority = origin.partition("://")[2]
            site = _name_in(authority)
            # Another port of this machine is another site.
            behind_proxy = self._is_listed(site) and site != name and not _is_loopback(site)
            if authority.lower() != host.lower() and not behind_proxy:
                raise HTTPException(403, "Pages of other sites may not call this service.")

    def check_key(self, headers: Headers) -> None:
        if self.key is None:
            return
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not compare_digest(given.encode(), self.key.encode()):
            raise HTTPException(
                401,
                "The API key is missing or wrong. Send the header Authorization: Bearer KEY.",
                {"WWW-Authenticate": "Bearer"},
            )

    def _is_listed(self, name: str) -> bool:
        return bool(name) and name in map(str.lower, (self.host, *self.names))


def _name_in(authority: str) -> str:
    """The host that a header names, or nothing if it is malformed.

    >>> [_name_in(text) for text in ("LocalHost:80", "[::1]:80", "a@localhost")]
    ['localhost', '::1', '']
    """
    found = _AUTHORITY.fullmatch(authority.lower())
    return found[1] or found[2] if found else ""


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return name.lower() == "localhost" if address is None else address.is_loopback
