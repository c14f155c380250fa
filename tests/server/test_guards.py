import logging
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import pytest
from prometheus_client.parser import text_string_to_metric_families
from server.scripted import CLAIM, FAULT, SLOW
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException

from askwell.errors import AskwellError
from askwell.server import limits
from askwell.server.access import Access

KEY = "a-key-for-these-tests"
QUESTION = {"texts": [CLAIM]}


@contextmanager
def begun(client, framing):
    """A request whose headers are sent, and whose body is up to the test."""
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30) as connection:
        head = f"POST /v1/intent HTTP/1.1\r\nHost: localhost\r\n{framing}\r\n\r\n"
        connection.sendall(head.encode())
        yield connection


def status_from(connection):
    return int(connection.recv(100).split()[1])


def wait_until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("access", "host", "origin", "status"),
    [
        ({}, "127.0.0.1:8000", None, 200),
        ({}, "[::1]:8000", "http://[::1]:8000", 200),
        ({}, "LOCALHOST", "http://localhost", 200),
        ({}, "", None, 400),
        ({}, "other.example", "http://other.example", 400),
        ({}, "localhost.other.example", None, 400),
        ({}, "localhost:80@other.example", None, 400),
        ({}, "192.0.2.7", None, 400),
        ({}, "localhost:8000", "https://other.example", 403),
        ({}, "localhost:8000", "http://localhost:3000", 403),
        ({}, "localhost:8000", "http://127.0.0.1:3000", 403),
        ({}, "localhost:8000", "null", 403),
        ({"names": ["Ask.example"]}, "ask.example", "https://ask.example", 200),
        ({"names": ["ask.example"]}, "127.0.0.1:8000", "https://ask.example", 200),
        ({"names": ["ask.example"]}, "ask.example", "https://ask.example:444", 403),
        ({"host": "0.0.0.0", "key": KEY}, "192.0.2.7:8000", None, 200),
        ({"host": "0.0.0.0", "key": KEY}, "other.example", None, 400),
    ],
)
def test_which_names_and_origins_are_served(access, host, origin, status):
    headers = Headers({"host": host} | ({"origin": origin} if origin else {}))
    try:
        Access(**access).check_origin(headers)
    except HTTPException as error:
        assert error.status_code == status
    else:
        assert status == 200


def test_host_and_origin_are_checked_on_every_path(client):
    for path in ("/", "/healthz", "/page/main.js", "/v1/info"):
        assert client.get(path).status_code == 200
        assert client.get(path, headers={"Host": "other.example"}).status_code == 400
        assert client.get(path, headers={"Origin": "https://other.example"}).status_code == 403


@pytest.mark.parametrize(
    ("access", "words"),
    [
        ({"host": "0.0.0.0"}, "needs an API key"),
        ({"host": "::"}, "needs an API key"),
        ({"host": ""}, "needs an API key"),
        ({"host": "ask.example"}, "needs an API key"),
        ({"key": ""}, "16 or more"),
        ({"key": "short"}, "16 or more"),
        ({"names": ["https://ask.example"]}, "not a host name"),
    ],
)
def test_unsafe_settings_are_refused(access, words):
    with pytest.raises(AskwellError, match=words):
        Access(**access)


def test_the_key_guards_all_but_the_page_and_health(serving, service):
    with serving(service, Access(key=KEY)) as client:
        for given in (b"", b"Bearer", b"Bearer wrong", b"Bearer \xe9", f"Basic {KEY}".encode()):
            response = client.post("/v1/intent", json=QUESTION, headers={"Authorization": given})
            assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")
        assert [client.get(path).status_code for path in ("/metrics", "/v1/info")] == [401] * 2
        assert [client.get(path).status_code for path in ("/", "/healthz")] == [200] * 2
        client.headers["Authorization"] = f"Bearer {KEY}"
        assert client.post("/v1/intent", json=QUESTION).status_code == 200


def test_no_named_file_is_read_and_no_address_fetched(client, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("Zinc did not shorten colds, says the secret file.")
    with socket.create_server(("127.0.0.1", 0)) as elsewhere:
        address = f"http://127.0.0.1:{elsewhere.getsockname()[1]}/"
        path = str(secret)
        document = {"id": path, "source": path, "url": address, "text": path}
        page = f'<p>Some words of a page.</p><img src="{address}"><iframe src="{secret.as_uri()}">'
        responses = [
            client.post("/v1/ask", json={"question": CLAIM, "documents": [path]}),
            client.post("/v1/ask", json={"question": CLAIM, "library": path}),
            client.post("/v1/ask", json={"question": CLAIM, "documents": [document]}),
            client.post("/v1/documents", params={"name": path}),
            client.post("/v1/documents", params={"name": "page.html"}, content=page),
            client.get("/page/%2e%2e/app.py"),
        ]
        assert [response.status_code for response in responses] == [422, 422, 200, 200, 200, 404]
        assert not any("says the secret" in response.text for response in responses)
        elsewhere.setblocking(False)
        with pytest.raises(BlockingIOError):
            elsewhere.accept()


def test_a_large_body_is_refused_before_it_is_sent(client):
    with begun(client, f"Content-Length: {limits.LARGEST_BODY + 1}") as connection:
        assert status_from(connection) == 413


def test_a_body_of_unstated_size_is_refused_at_the_limit(client, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_BODY", 10)
    with begun(client, "Transfer-Encoding: chunked") as connection:
        connection.sendall(b"b\r\n" + b"x" * 11 + b"\r\n")
        assert status_from(connection) == 413


def test_a_body_that_stops_is_given_up(client, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_PAUSE", 0.01)
    with begun(client, "Content-Length: 10") as connection:
        assert status_from(connection) == 408


def test_large_bodies_share_a_budget_that_small_ones_ignore(client, monkeypatch):
    large = {"texts": ["a" * 60_000]}
    monkeypatch.setattr(limits, "MOST_BYTES_HELD", 0)
    refused = client.post("/v1/intent", json=large)
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "5")
    assert client.post("/v1/intent", json=QUESTION).status_code == 200
    monkeypatch.setattr(limits, "MOST_BYTES_HELD", 100_000)
    assert [client.post("/v1/intent", json=large).status_code for _ in range(3)] == [200] * 3


def test_full_large_lanes_refuse_large_work_and_hold_up_nothing_else(serving, service):
    small, medium, large = service.lanes
    large = replace(large, threads=1, most_waiting=1)
    batch = {"texts": [SLOW] * limits.MOST_ROWS}
    service = replace(service, lanes=(small, medium, large))
    with serving(service) as client, ThreadPoolExecutor() as pool:
        held = [pool.submit(client.post, "/v1/intent", json=batch) for _ in range(2)]
        wait_until(lambda: large.held == 2)
        refused = client.post("/v1/intent", json=batch)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "30")
        assert client.post("/v1/intent", json=QUESTION).status_code == 200
        asked = {"question": CLAIM, "documents": [{"text": "Zinc did not shorten colds."}]}
        assert client.post("/v1/ask", json=asked).status_code == 200
        assert 'askwell_lane_requests{lane="large"} 2.0' in client.get("/metrics").text
        service.intent_model.release.set()
        assert [request.result().status_code for request in held] == [200, 200]
    assert large.held == 0


def test_a_fault_is_logged_without_the_question(client, caplog):
    with caplog.at_level(logging.DEBUG, "askwell"):
        response = client.post("/v1/intent", json={"texts": [FAULT]})
    assert response.status_code == 500
    assert "ValueError" in caplog.text
    assert FAULT not in caplog.text + response.text


def test_metrics_count_and_time_known_routes_only(client):
    client.post("/v1/intent", json=QUESTION)
    client.post("/v1/intent", json={})
    client.get("/a-private-question")
    text = client.get("/metrics").text
    found = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert found["askwell_requests_total", "/v1/intent", "200"] == 1
    assert found["askwell_requests_total", "/v1/intent", "422"] == 1
    assert found["askwell_requests_total", "other", "404"] == 1
    assert found["askwell_request_seconds_count", "/v1/intent"] == 2
    assert "private" not in text
