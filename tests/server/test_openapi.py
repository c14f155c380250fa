import subprocess
import sys

import jsonschema_rs
import pytest
from server.scripted import CLAIM

from askwell.server.access import Access
from askwell.server.app import create_app

DOCUMENT = {"title": "A trial", "text": "Zinc did not shorten colds in this trial."}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/intent", {"texts": [CLAIM], "all_scores": True}),
        ("/v1/judge", {"question": CLAIM, "sentences": ["这个句子不是英文，所以会有一条说明。"]}),
        ("/v1/search", {"query": "zinc"}),
        ("/v1/ask", {"question": CLAIM, "sides": True, "documents": [DOCUMENT, {"text": ""}]}),
        ("/v1/read", {"question": CLAIM, "sides": True, "document": DOCUMENT}),
    ],
)
def test_the_document_has_exactly_the_fields_of_to_dict(real, path, body):
    document = real.get("/openapi.json").json()
    for name, model in document["components"]["schemas"].items():
        # An intent within an answer never has all the scores.
        absent = {"scores"} if (path, name) == ("/v1/ask", "Intent") else set()
        model["required"] = sorted(set(model["properties"]) - absent)
        model["additionalProperties"] = False
    answer = document["paths"][path]["post"]["responses"]["200"]["content"]["application/json"]
    schema = answer["schema"] | {"components": document["components"]}
    assert "$ref" in schema
    jsonschema_rs.validate(schema, real.post(path, json=body).json())


def test_the_key_is_documented_only_where_there_is_one(service):
    assert "securitySchemes" not in create_app(service, Access()).openapi()["components"]
    paths = create_app(service, Access(key="k" * 16)).openapi()["paths"]
    assert paths["/v1/ask"]["post"]["security"] == [{"HTTPBearer": []}]
    assert "security" not in paths["/healthz"]["get"]


def test_schemathesis_finds_no_fault(real, tmp_path):
    options = "--checks all --phases examples,fuzzing --max-examples 15 --seed 1 --no-color"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{real.base_url}/openapi.json"]
    done = subprocess.run(
        [*command, *options.split(), "--suppress-health-check", "all"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
