"""An intent, as people see it in a terminal."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from askwell.cli.output import printable

if TYPE_CHECKING:
    from askwell.intent.explanation import WordWeight
    from askwell.intent.results import Intent

_BAR = 20


def spoken(name: str) -> str:
    """A label's name as people read it.

    >>> spoken("medicine>side_effect")
    'medicine → side effect'
    """
    return name.replace("_", " ").replace(">", " → ")


def graph_lines(intent: "Intent") -> Iterator[str]:
    for transition in intent.transitions:
        yield printable(
            f"{spoken(f'{transition.source}>{transition.target}')}  {transition.score:.2f}"
        )
    if not intent.transitions:
        yield from (printable(f"{spoken(c.concept)}  {c.score:.2f}") for c in intent.concepts)
    if intent.mentions:
        named = dict.fromkeys(f"{m.text} ({spoken(m.concept)})" for m in intent.mentions)
        yield printable(", ".join(named))


def print_intent(intent: "Intent", weights: Sequence["WordWeight"] = ()) -> None:
    from askwell.answer.notices import notice

    if intent.emergency:
        print(notice("emergency", intent.language).text)
    print(printable(intent.text))
    remarks = {
        "in a language that this model does not read": intent.language == "other",
        "not about health": intent.health is False,
        "a claim that documents can support or oppose": intent.claim,
    }
    lines = [*graph_lines(intent), *(remark for remark, holds in remarks.items() if holds)]
    lines += [printable(f"{name}  {score:.4f}") for name, score in (intent.scores or {}).items()]
    lines += [f"{w.weight:.2f} {'█' * round(w.weight * _BAR):<{_BAR}} {w.word}" for w in weights]
    print(*(f"  {line}" for line in lines or ["no transition found"]), sep="\n")
