"""What every route shares: the loaded models, the library and the lanes."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from fastapi import Request, Response

from askwell.errors import AskwellError
from askwell.evidence.model import EvidenceModel
from askwell.intent.model import IntentModel
from askwell.library.encoder import shipped_encoder
from askwell.library.library import Library
from askwell.server.lanes import Lane, Work, usual_lanes
from askwell.text.sentences import sentence_spans
from askwell.text.terms import terms

_WARMING = {"en": "Does sleep help a cold?", "zh": "睡觉能缓解感冒吗？"}


@dataclass(frozen=True)
class Service:
    intent_model: IntentModel
    evidence_model: EvidenceModel
    library: Library
    lanes: Sequence[Lane] = field(default_factory=usual_lanes)

    @classmethod
    def load(
        cls,
        *,
        library: str | os.PathLike[str] | None = None,
        intent_model: str | None = None,
        evidence_model: str | None = None,
    ) -> Self:
        """With everything that loads on first use already used once."""
        if library is not None and not Path(library).expanduser().exists():
            raise AskwellError(
                f"There is no library '{library}'. Check the path, or make it with "
                "`askwell library add PATH --library FILE`."
            )
        service = cls(
            IntentModel.load(intent_model), EvidenceModel.load(evidence_model), Library(library)
        )
        for language, text in _WARMING.items():
            service.intent_model.predict(text)
            service.evidence_model.judge(text, text)
            shipped_encoder().query(text, language)
            sentence_spans(text)
            terms(text)
            if len(service.library):
                service.library.search(text)
        return service

    @staticmethod
    def of(request: Request) -> "Service":
        service: Service = request.app.state.service
        return service

    async def run(self, cost: float, work: Work) -> Response:
        return await next(lane for lane in self.lanes if cost <= lane.most_cost).run(work)
