"""Understands health questions in English and Chinese, and shows what documents say about them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from askwell.answer.asking import ask
    from askwell.answer.results import Answer
    from askwell.errors import AskwellError
    from askwell.evidence.model import EvidenceModel
    from askwell.evidence.pairs import Pair
    from askwell.evidence.results import Judgement
    from askwell.intent.graph import ConceptGraph
    from askwell.intent.model import IntentModel
    from askwell.intent.results import Intent
    from askwell.library.library import Library
    from askwell.readers.documents import Block, Document

__all__ = [
    "Answer",
    "AskwellError",
    "Block",
    "ConceptGraph",
    "Document",
    "EvidenceModel",
    "Intent",
    "IntentModel",
    "Judgement",
    "Library",
    "Pair",
    "ask",
]

# Each name is imported on first use, so that a command starts with only what it needs.
_MODULES = {
    "Answer": "answer.results",
    "AskwellError": "errors",
    "Block": "readers.documents",
    "ConceptGraph": "intent.graph",
    "Document": "readers.documents",
    "EvidenceModel": "evidence.model",
    "Intent": "intent.results",
    "IntentModel": "intent.model",
    "Judgement": "evidence.results",
    "Library": "library.library",
    "Pair": "evidence.pairs",
    "ask": "answer.asking",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'askwell' has no attribute {name!r}")
    return getattr(import_module(f"askwell.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
