"""The service's peer: a plain FastAPI route around sentence-transformers' multilingual MiniLM."""

import sys

import numpy as np
import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel
from sentence_transformers import SentenceTransformer


class Texts(BaseModel):
    texts: list[str]


def main() -> None:
    model = SentenceTransformer("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    # Stands for a logistic regression, so that the peer sends 58 scores and not a whole vector.
    head = np.random.default_rng(0).normal(size=(384, 58))
    app = FastAPI()

    @app.get("/healthz")
    def health() -> str:
        return "ready"

    @app.post("/v1/intent")
    def intent(body: Texts) -> dict[str, list[list[float]]]:
        return {"results": (model.encode(body.texts) @ head).round(4).tolist()}

    uvicorn.run(app, port=int(sys.argv[1]), log_level="warning")


if __name__ == "__main__":
    main()
