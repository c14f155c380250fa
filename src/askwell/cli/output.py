"""Results on stdout, and notes and progress on stderr."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

import typer

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]

# Control characters and direction overrides would let a document rewrite the terminal.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""One character for one, so that offsets still hold.

    >>> printable("red\x1b[31m\ntext")
    'red [31m text'
    """
    return _UNSAFE.sub(" ", text)


def print_json(result: Mapping[str, Any]) -> None:
    print(json.dumps(result, ensure_ascii=False))


def note(message: str) -> None:
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def print_report(report: Mapping[str, float | None], as_json: bool) -> None:
    """Scores by name. People are not shown those that the data gives no ground for."""
    if as_json:
        print_json(report)
        return
    width = max(map(len, report))
    for name, value in report.items():
        if value is not None:
            figure = f"{value:,}" if isinstance(value, int) else f"{value:.3f}"
            print(f"{name.replace('_', ' '):<{width}}  {figure}")


@contextmanager
def counting(what: str) -> Iterator[Callable[[int], None]]:
    """Shows a running count, where a person is watching."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console

    with Console(stderr=True).status(what) as status:
        yield lambda count: status.update(f"{what}: {count:,}")
