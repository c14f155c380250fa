"""The figures as one HTML page that loads nothing and runs nothing."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from askwell.report import charts, flow, mentions
from askwell.report.notes import counted, date_notes, where
from askwell.text.language import language_of

# Control characters, direction overrides and half characters.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def render_page(figures: Mapping[str, Any]) -> str:
    environment = Environment(
        loader=PackageLoader("askwell.report"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: _UNSAFE.sub(" ", value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "number": "{:,}".format,
        "percent": percent,
        "language": language_of,
        "chains": chains,
        "where": where,
        "counted": counted,
    }
    environment.globals |= {
        "charts": charts,
        "flow_of": flow.flow_of,
        "date_notes": date_notes,
        "main_kinds": mentions.MAIN_KINDS,
    }
    return environment.get_template("page.html").render(figures)


def percent(share: float, places: int = 1) -> str:
    """Never rounds a few to none, or most to all.

    >>> [percent(share) for share in (0, 0.0001, 0.256, 0.9999, 1)]
    ['0%', '<0.1%', '25.6%', '>99.9%', '100%']
    """
    if share in (0, 1):
        return f"{share:.0%}"
    least = 10 ** -(places + 2)
    if share < least:
        return f"<{least:.{places}%}"
    return f">{1 - least:.{places}%}" if share > 1 - least else f"{share:.{places}%}"


def chains(transitions: Sequence[Mapping[str, str]]) -> list[list[str]]:
    """Transitions joined end to end, each used once.

    >>> chains([{"source": "medicine", "target": "fee"}, {"source": "flu", "target": "medicine"}])
    [['flu', 'medicine', 'fee']]
    """
    targets = {transition["target"] for transition in transitions}
    left = sorted(transitions, key=lambda transition: transition["source"] in targets)
    joined = []
    while left:
        chain = [left[0]["source"]]
        while onward := next((t for t in left if t["source"] == chain[-1]), None):
            chain.append(onward["target"])
            left.remove(onward)
        joined.append(chain)
    return joined
