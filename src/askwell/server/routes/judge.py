"""`POST /v1/judge`."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Discriminator, Field, Tag

from askwell.errors import AskwellError
from askwell.evidence.pairs import Pair
from askwell.evidence.results import Judgement
from askwell.server.inputs import BatchText, Body, Detail, Row, ShortQuestion
from askwell.server.limits import MOST_PARTS_JUDGED, MOST_ROWS
from askwell.server.service import Service

router = APIRouter()

_WINDOW = 300  # About the characters that the judge reads at once.


class OneQuestion(Body):
    question: ShortQuestion = Field(examples=["Does zinc shorten colds?"])
    sentences: list[BatchText] = Field(
        max_length=MOST_ROWS, examples=[["Zinc did not shorten colds."]]
    )
    titles: list[Detail] | None = Field(
        None, max_length=MOST_ROWS, description="The title of each sentence's page."
    )

    def to_pairs(self) -> list[Pair]:
        titles = [""] * len(self.sentences) if self.titles is None else self.titles
        if len(titles) != len(self.sentences):
            raise AskwellError(
                f"There are {len(titles)} titles for {len(self.sentences)} sentences. "
                "Give one for each."
            )
        return [Pair(self.question, *row) for row in zip(self.sentences, titles, strict=True)]


class GivenPair(Row):
    question: ShortQuestion
    sentence: BatchText
    title: Detail | None = None

    def to_pair(self) -> Pair:
        return Pair(self.question, self.sentence, self.title or "")


class Pairs(Body):
    pairs: list[GivenPair] = Field(max_length=MOST_ROWS)

    def to_pairs(self) -> list[Pair]:
        return [pair.to_pair() for pair in self.pairs]


class Rows(Body):
    """`pairs`, by the name that they have in a file."""

    rows: list[GivenPair] = Field(max_length=MOST_ROWS)

    def to_pairs(self) -> list[Pair]:
        return [row.to_pair() for row in self.rows]


def _shape(value: object) -> str:
    keys = value if isinstance(value, dict) else ()
    return next((f"as_{key}" for key in ("pairs", "rows") if key in keys), "as_sentences")


JudgeRequest = Annotated[
    Annotated[OneQuestion, Tag("as_sentences")]
    | Annotated[Pairs, Tag("as_pairs")]
    | Annotated[Rows, Tag("as_rows")],
    Discriminator(_shape),
]


@dataclass(frozen=True)
class JudgeResults:
    results: list[Judgement]


@router.post("/v1/judge", response_model=JudgeResults)
async def judge(body: JudgeRequest, request: Request) -> Response:
    """The relevance and the likeliest stance of each sentence, in order."""
    service, pairs = Service.of(request), body.to_pairs()

    def work() -> dict[str, Any]:
        return {"results": [row.to_dict() for row in service.evidence_model.judge_pairs(pairs)]}

    # Each part of a long sentence is read with each part of a long question.
    parts = sum((1 + len(p.question) // _WINDOW) * (1 + len(p.sentence) // _WINDOW) for p in pairs)
    if parts > MOST_PARTS_JUDGED:
        raise AskwellError(
            f"These texts are as long as {parts:,} ordinary pairs, and the limit is "
            f"{MOST_PARTS_JUDGED:,}. Send fewer or shorter ones."
        )
    return await service.run(10 * parts, work)
