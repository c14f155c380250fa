import shutil
from pathlib import Path

import pytest
from lxml import html

from askwell.report.flow import MOST_BANDS, flow_of

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


def transitions(counts):
    return [{"source": a, "target": b, "count": count} for (a, b), count in counts.items()]


def test_bands_are_as_thick_as_their_counts():
    flow = flow_of(transitions({"ax": 6, "bx": 3, "ay": 1}))
    assert [(node.concept, node.height) for node in flow.sources] == [("a", 280), ("b", 120)]
    assert [(node.concept, node.height) for node in flow.targets] == [("x", 360), ("y", 40)]


def test_labels_of_rare_concepts_do_not_overlap():
    flow = flow_of(transitions({"ax": 10**6} | {("a", str(n)): 1 for n in range(100)}))
    middles = [node.top + node.height / 2 for node in flow.targets]
    assert len(flow.bands) == MOST_BANDS
    assert all(middles[place + 1] - middles[place] >= 20 for place in range(MOST_BANDS - 1))
    assert middles[-1] < flow.height


def test_the_page_shows_the_figures(report, about, page):
    report([*about("痛风", count=6), *about("gout", transitions="disease>diet")])
    tree = html.fromstring(page())
    words = " ".join(" ".join(tree.body.itertext()).split())
    assert "disease → treatment 6 54.5%" in words
    assert "痛风 6 54.5% treatment 100% gout 5 45.5% diet 100%" in words
    assert tree.xpath("//bdi[@lang='zh']/text()") == ["痛风"]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_it_loads_nothing_and_fits_a_phone(report, about):
    from playwright.sync_api import sync_playwright

    rows = about("x" * 80) + about("痛" * 80, "symptom", "symptom>" + "long" * 20)
    rows = [row | {"date": f"2024-0{month}-01"} for row in rows * 3 for month in (1, 5)]
    report([*rows, "{"], "--examples", 1)
    address = Path("log.report.html").resolve().as_uri()
    requests, complaints = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        tab = browser.new_page(viewport={"width": 320, "height": 640})
        tab.on("request", lambda request: requests.append(request.url))
        tab.on("console", lambda message: complaints.append(message.text))
        tab.goto(address)
        for summary in tab.locator("summary").all():
            summary.click()
        assert tab.evaluate("document.documentElement.scrollWidth") == 320
        papers = []
        for media, scheme in [("screen", "light"), ("screen", "dark"), ("print", "dark")]:
            tab.emulate_media(media=media, color_scheme=scheme)
            papers.append(tab.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert papers[0] == papers[2] != papers[1]
    assert (requests, complaints) == ([address], [])
