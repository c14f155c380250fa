import shutil
import threading
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright
from server.scripted import ScriptedIntents, ScriptedJudge

from askwell import Library
from askwell.server.access import Access
from askwell.server.app import create_app
from askwell.server.listening import address_of, listen, server_of
from askwell.server.service import Service

_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@contextmanager
def _serving(service, access=None):
    """A client of a real server on a free port of loopback."""
    server = server_of(create_app(service, access or Access()))
    with listen("127.0.0.1", 0) as listener:
        address = address_of(listener)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with httpx.Client(
                base_url=address, timeout=60, trust_env=False, verify=False
            ) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def serving():
    return _serving


@pytest.fixture(scope="package")
def library_path(tmp_path_factory, samples):
    path = tmp_path_factory.mktemp("served") / "library.db"
    Library(path).add(samples)
    return path


@pytest.fixture(scope="package")
def real(library_path):
    """With the shipped models, and the samples as its library."""
    with _serving(Service.load(library=library_path)) as client:
        yield client


@pytest.fixture
def service(own_library):
    """With scripted models and an empty library."""
    return Service(ScriptedIntents(), ScriptedJudge(), Library(own_library))


@pytest.fixture
def client(service):
    with _serving(service) as client:
        yield client
        service.intent_model.release.set()


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_OFFLINE)


@pytest.fixture
def visit(browser):
    """Opens a service's page. No script may fail, and nothing may be asked of another server."""
    contexts, faults = [], []

    def open_page(client, **options):
        address = str(client.base_url)
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: address in sent.url or faults.append(sent.url))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(client, visit):
    return visit(client)
