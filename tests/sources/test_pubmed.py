import logging
import traceback

import httpx
import pytest
from sources.intents import intent_of
from sources.services import Reply, paper

from askwell import AskwellError, ask
from askwell.answer.pubmed import papers_for
from askwell.sources.pubmed import search

SEARCH, FETCH = "/eutils/esearch.fcgi", "/eutils/efetch.fcgi"
CLAIM = "Does zinc shorten colds?"
KEY = "0123abcd-secret"
TOO_FAST = '{"error":"API rate limit exceeded","api-key":"192.0.2.1","count":"4","limit":"3"}'


def stock(server, pmids):
    server.papers = {str(n): paper(n, f"Zinc shortened colds in group {n}.") for n in pmids}


def found(most=20):
    return [int(document.id) for document in search("zinc", most)]


def test_people_see_the_terms_year_study_type_and_retraction(server, cli):
    server.papers = {
        "1": paper(1, "Zinc did not shorten colds.", types=["Meta-Analysis"], year=2019),
        "2": paper(2, "Zinc shortened colds by two days.", types=["Retracted Publication"]),
    }
    shown = " ".join(cli("ask", CLAIM, "--pubmed").out.split())
    for part in ("2019 · Meta-analysis", "[RETRACTED]", "searched for: zinc", "disclaimer.html"):
        assert part in shown
    assert ask(CLAIM, pubmed=True).tally.total == 1


def test_nothing_is_sent_unless_asked(server, cli, samples):
    assert cli("ask", CLAIM, samples).status == 0
    assert server.requests == []


def test_a_personal_message_stays_on_the_machine(server):
    stock(server, range(1, 9))
    ask(
        "Hi, I am Rosa Quill, 47, of 12 Larch Road, Dunmore (rosa@example.org, 555-0199). "
        "I take 850 mg of metformin. What are its side effects?",
        pubmed=True,
    )
    sent = " ".join(form["term"] for form in server.forms("esearch"))
    assert "metformin" in sent
    assert not any(map(str.isdigit, sent))
    everything = " ".join(request.raw for request in server.requests).lower()
    assert not any(word in everything for word in ("rosa", "quill", "larch", "dunmore"))


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("[medicine 锌]能缩短[disease 感冒]吗？", "只能用英文"),
        ("What should I do?", "names nothing"),
    ],
)
def test_a_question_that_cannot_be_searched_sends_nothing(server, marked, message):
    with pytest.raises(AskwellError, match=message):
        papers_for(intent_of(marked))
    assert server.requests == []


def test_a_search_that_finds_little_is_widened(server):
    stock(server, range(1, 9))
    server.matches = lambda term: "AND" not in term
    shown, papers = papers_for(intent_of("[disease Gout] and [symptom fever]", "disease>cause"))
    assert (shown, len(papers)) == ("gout, fever, etiology", 8)
    assert [form["term"] for form in server.forms("esearch")] == [
        "(gout) AND (fever) AND (etiology)",
        "(gout) AND (fever)",
        "(gout)",
    ]


def test_no_hits_is_an_answer_and_a_claim_keeps_both_its_terms(server):
    claim = intent_of("Does [medicine zinc] shorten [disease colds]?", claim=True)
    assert papers_for(claim) == ("zinc, colds", [])
    assert [request.form["term"] for request in server.requests] == ["(zinc) AND (colds)"]
    assert "nothing_found" in [notice.kind for notice in ask(CLAIM, pubmed=True).notices]


def test_pages_are_read_in_the_order_of_relevance_until_enough_have_abstracts(server):
    stock(server, range(9, 0, -1))
    server.papers |= {"9": None, "8": None, "7": None, "5": paper(5, "")}
    server.largest_page = 3
    assert found(most=4) == [6, 4, 3, 2]
    assert [form["retstart"] for form in server.forms("esearch")] == ["0", "3", "6"]


def test_requests_keep_to_the_rate_limit(server, pauses, monkeypatch):
    stock(server, [1])
    found()
    assert pauses[-1] > 1 / 3
    monkeypatch.setenv("NCBI_API_KEY", KEY)
    server.key = KEY
    found()
    assert 1 / 10 < pauses[-1] < 1 / 3


def test_a_429_is_waited_out_for_as_long_as_it_asks(server, pauses):
    stock(server, [1])
    server.first[SEARCH] = [Reply(TOO_FAST, 429, [("Retry-After", "7")]), Reply(TOO_FAST, 429)]
    server.first[FETCH] = [Reply("<html>Error</html>", 500), Reply("<Pubmed" * 9, cut=True)]
    assert found() == [1]
    assert 7 in pauses


@pytest.mark.parametrize(
    ("path", "reply", "message"),
    [
        (SEARCH, Reply(TOO_FAST, 429), r"is busy \(HTTP 429\)"),
        (SEARCH, Reply(TOO_FAST, 429, [("Retry-After", "3600")]), "is busy"),
        (SEARCH, Reply('{"esearchresult":{"ERROR":"Backend\nfailed"}}'), "Backend failed"),
        (SEARCH, Reply("<html>Error</html>", 500), "HTTP 500"),
        (SEARCH, Reply("<html>Sign in</html>"), "not a search result"),
        (SEARCH, Reply('{"esearchresult":{"count":"2"}}'), "not a search result"),
        (SEARCH, Reply("", 307, [("Location", "/elsewhere")]), "HTTP 307"),
        (FETCH, Reply("<eFetchResult><ERROR>No id</ERROR></eFetchResult>", 400), "HTTP 400"),
        (FETCH, Reply("<eFetchResult><ERROR>Failed</ERROR></eFetchResult>"), "an error"),
        (FETCH, Reply(f"<PubmedArticleSet>{paper(1, 'Zinc helped.')}<Pubmed"), "damaged"),
        (FETCH, Reply("<PubmedArticleSet></PubmedArticleSet>", cut=True), "broke off"),
    ],
    ids=range(11),
)
def test_a_failure_is_never_taken_for_no_hits(server, pauses, path, reply, message):
    stock(server, [1, 2])
    server.first[path] = [reply] * 3
    with pytest.raises(AskwellError, match=message):
        found()
    assert sum(pauses) < 10


@pytest.mark.parametrize(
    ("fault", "message"),
    [(httpx.ConnectError("refused"), "cannot be reached"), (httpx.ReadTimeout(""), "sent nothing")],
)
def test_no_connection_gives_one_message(cli, monkeypatch, fault, message):
    def fail(*_):
        raise fault

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", fail)
    status, out, err = cli("ask", CLAIM, "--pubmed")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize(
    "first", [[], [Reply(f'{{"esearchresult":{{"ERROR":"No such key {KEY}"}}}}')]]
)
def test_neither_key_nor_terms_are_echoed_or_logged(server, monkeypatch, caplog, first):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("NCBI_API_KEY", KEY)
    server.first[SEARCH] = first
    with pytest.raises(AskwellError, match="NCBI_API_KEY") as raised:
        found()
    assert server.forms("esearch")[0]["api_key"] == KEY
    assert KEY not in caplog.text + "".join(traceback.format_exception(raised.value))
    assert "zinc" not in caplog.text
