import json

import pytest
from server.scripted import CHAIN, CLAIM, EMERGENCY, NOT_HEALTH, OWN_CASE

from askwell.server import limits

AGAINST = "Zinc did not shorten colds in this trial."
FOR = "With zinc, colds ended two days sooner."
WEAKLY_FOR = "Zinc may end a cold a little sooner."
AS_JSON = {"Content-Type": "application/json"}


def posted(client, job, **body):
    response = client.post(f"/v1/{job}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def write_rows(path, rows):
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def test_intents_are_the_commands(real, cli):
    texts = [CLAIM, CHAIN, "頭痛應該吃什麼藥？"]
    assert posted(real, "intent", texts=texts)["results"] == cli("intent", *texts, "--json").rows
    scored = posted(real, "intent", texts=texts, all_scores=True)["results"]
    assert scored == cli("intent", *texts, "--all-scores", "--json").rows


def test_judgements_are_the_commands_in_every_shape(real, cli, tmp_path):
    rows = [{"question": CLAIM, "sentence": text, "title": "Zinc"} for text in (AGAINST, FOR)]
    expected = cli("judge", "--input", write_rows(tmp_path / "rows.jsonl", rows), "--json").rows
    assert len(expected) == 2
    for body in (
        {"pairs": rows},
        {"rows": [row | {"label": "other columns are ignored"} for row in rows]},
        {"question": CLAIM, "sentences": [AGAINST, FOR], "titles": ["Zinc", "Zinc"]},
    ):
        results = posted(real, "judge", **body)["results"]
        assert [row | result for row, result in zip(rows, results, strict=True)] == expected


def test_search_and_ask_are_the_commands(real, cli, library_path):
    options = ("--library", library_path, "--json")
    found = posted(real, "search", query="zinc", top=2)
    assert len(found["hits"]) == 2
    assert [found] == cli("search", "zinc", "--top", 2, *options).rows
    answer = posted(real, "ask", question=CLAIM, sides=True)
    assert answer["evidence"]
    assert [answer] == cli("ask", CLAIM, "--sides", *options).rows


def test_given_documents_are_read_as_rows_of_a_file_are(real, cli, tmp_path):
    rows = [
        {"id": "a", "title": "A trial", "text": AGAINST, "url": "https://example.org/a"},
        {"_id": "b", "title": "A review", "text": FOR, "status": "Retracted", "date": "2020-03"},
    ]
    [expected] = cli(
        "ask", CLAIM, write_rows(tmp_path / "rows.jsonl", rows), "--sides", "--json"
    ).rows
    answer = posted(real, "ask", question=CLAIM, sides=True, documents=rows)
    assert answer["evidence"]
    for item in answer["evidence"] + expected["evidence"]:
        del item["document"]["source"]
    assert answer == expected


def test_the_library_joins_given_documents_only_when_asked(client, service, samples):
    service.library.add(samples / "zinc-trial.txt")
    body = {"question": CLAIM, "documents": [{"text": FOR}]}
    assert posted(client, "ask", **body)["tally"]["oppose"] == 0
    tally = posted(client, "ask", **body, library=True)["tally"]
    assert (tally["support"], tally["oppose"]) == (1, 1)


def test_an_uploaded_file_can_be_asked_as_it_comes_back(client, samples):
    content = (samples / "zinc-review.md").read_bytes()
    found = client.post("/v1/documents", params={"name": "review.md"}, content=content).json()
    first = posted(client, "ask", question=CLAIM, documents=found["documents"])["evidence"][0]
    assert (first["stance"], first["section"]) == ("support", "Results")
    assert first["document"]["title"] == "Sample: a review of zinc for colds"


def test_an_upload_names_its_problem_and_its_limit(client):
    damaged = client.post("/v1/documents?name=scan.pdf", content=b"not a PDF").json()
    assert damaged["documents"] == []
    assert "damaged" in damaged["problems"][0]["cause"]
    headed = client.post("/v1/documents?name=a.md", content=f"# A\n## {'a' * 2_001}\nText.").json()
    assert "2,001 characters" in headed["problems"][0]["cause"]
    rows = b'{"text": "A row."}\n' * (limits.MOST_DOCUMENTS + 1)
    many = client.post("/v1/documents?name=rows.jsonl", content=rows)
    assert (many.status_code, "library add" in many.text) == (409, True)


def test_with_no_library_it_says_how_to_fill_one(client):
    assert client.get("/healthz").json() == {"status": "ready"}
    for job, body in (("ask", {"question": CLAIM}), ("search", {"query": "zinc"})):
        response = client.post(f"/v1/{job}", json=body)
        assert response.status_code == 409
        assert "askwell library add" in response.json()["detail"]


def test_no_lack_of_documents_hides_an_emergency(client):
    assert posted(client, "ask", question=EMERGENCY)["notices"][0]["kind"] == "emergency"
    unread = client.post("/v1/read", json={"question": EMERGENCY, "document": {"text": ""}})
    assert unread.json()["detail"].startswith("Get help now")


def stances(reading):
    return {
        paragraph["text"][sentence["start"] : sentence["end"]]: sentence["stance"]
        for paragraph in reading["paragraphs"]
        for sentence in paragraph["sentences"]
        if sentence["relevance"] == "relevant"
    }


@pytest.mark.parametrize(
    ("asked", "block", "details", "confidence", "expected"),
    [
        ({"question": CLAIM}, {}, {}, 0.8, ["oppose", "support", "neutral"]),
        ({"question": CLAIM}, {}, {}, 0.5, ["oppose", "support", "support"]),
        ({"question": CLAIM}, {}, {}, None, [None] * 3),
        ({"question": CLAIM}, {"finding": False}, {}, 0.8, ["neutral"] * 3),
        ({"question": CLAIM}, {}, {"retracted": True}, 0.8, ["neutral"] * 3),
        ({"question": OWN_CASE}, {}, {}, 0.8, [None] * 3),
        ({"question": OWN_CASE, "sides": True}, {}, {}, 0.8, ["oppose", "support", "neutral"]),
        ({"question": CHAIN}, {}, {}, 0.8, [None] * 3),
        ({"question": EMERGENCY}, {}, {}, 0.8, [None] * 3),
        ({"question": NOT_HEALTH}, {}, {}, 0.8, []),
    ],
)
def test_reading_takes_sides_as_ask_does(
    client, service, asked, block, details, confidence, expected
):
    service.evidence_model.confidence = confidence
    text = f"The 😷 weather was fine that year. {AGAINST} {FOR} {WEAKLY_FOR}"
    document = {"blocks": [{"text": text, **block}], **details}
    reading = posted(client, "read", **asked, document=document)
    answer = posted(client, "ask", **asked, documents=[document])
    assert list(stances(reading).values()) == expected
    assert stances(reading) == {item["sentence"]: item["stance"] for item in answer["evidence"]}
    assert reading["sides"] == (answer["tally"] is not None)
    assert reading["notices"] == [n for n in answer["notices"] if n["kind"] != "few_documents"]


def test_too_long_a_reading_is_refused_and_not_cut(client):
    count = limits.MOST_SENTENCES_READ + 1
    blocks = [{"text": f"This is sentence number {number}."} for number in range(count)]
    response = client.post("/v1/read", json={"question": CLAIM, "document": {"blocks": blocks}})
    assert response.status_code == 409
    assert f"{count:,} sentences" in response.text


def test_mistakes_name_the_place_and_the_rule(client):
    half_full = {"blocks": [{"text": ""}] * (limits.MOST_BLOCKS // 2 + 1)}
    long_pair = {"question": "Why? " * 999, "sentence": "So. " * 24_000}
    for job, body, status, words in (
        ("intent", {"texts": ["a"] * 1_001}, 422, "texts: List should have at most 1000 items"),
        ("intent", {"texts": ["a", 7]}, 422, "texts.1: Input should be a valid string"),
        ("intent", {"texts": ["a" * 100_001]}, 422, "at most 100000 characters"),
        ("ask", {"question": "  "}, 422, "question: It is empty"),
        ("ask", {"question": CLAIM, "pubmed": True}, 422, "pubmed: Extra inputs"),
        ("ask", {"question": CLAIM, "documents": [{"text": ""}]}, 409, "It has no text"),
        ("ask", {"question": CLAIM, "documents": [half_full] * 2}, 422, "50,002 blocks"),
        ("search", {"query": "a", **dict.fromkeys("bcd")}, 422, "b: Extra inputs"),
        ("search", {"query": "a", "top": 0}, 422, "top: Input should be greater"),
        ("judge", {"question": CLAIM}, 422, "sentences: Field required"),
        ("judge", {"question": CLAIM, "sentences": ["a"], "titles": []}, 409, "0 titles for 1"),
        ("judge", {"pairs": [long_pair] * 2}, 409, "the limit is 10,000"),
    ):
        response = client.post(f"/v1/{job}", json=body)
        assert response.status_code == status, response.text
        assert words in response.json()["detail"]


def test_broken_bodies_are_refused_cleanly(real):
    for content in (b'{"texts": [', b"\xff\xfe\xfa", b"[" * 100_000, b"", b'{"texts": [NaN]}'):
        response = real.post("/v1/intent", content=content, headers=AS_JSON)
        assert response.status_code in (400, 422)
        assert isinstance(response.json()["detail"], str)
    assert "Content-Type" in real.post("/v1/intent", content=b'{"texts": []}').json()["detail"]


def test_half_an_emoji_does_not_fail_a_batch(real):
    content = json.dumps({"texts": ["fever \ud83d", CLAIM]})
    response = real.post("/v1/intent", content=content, headers=AS_JSON)
    assert [result["text"] for result in response.json()["results"]] == ["fever \ud83d", CLAIM]
    half = "Zinc \ud83d did not shorten colds."
    documents = [{"title": half, "text": half}, {"title": half, "blocks": [{"text": half}]}]
    for job, body in (
        ("ask", {"question": half, "sides": True, "documents": documents, "library": True}),
        ("read", {"question": half, "sides": True, "document": documents[1]}),
        ("judge", {"question": half, "sentences": [half]}),
        ("search", {"query": half, "top": 2.0}),
    ):
        assert real.post(f"/v1/{job}", content=json.dumps(body), headers=AS_JSON).status_code == 200
