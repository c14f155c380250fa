"""A local server that answers as PubMed's E-utilities and MedlinePlus are documented to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl
from xml.sax.saxutils import escape


class Reply(NamedTuple):
    body: str | bytes
    status: int = 200
    headers: tuple = ()
    cut: bool = False  # The connection closes halfway through the promised length.


class Request(NamedTuple):
    path: str
    form: dict
    raw: str


def paper(pmid, text, title="A paper", types=("Journal Article",), year=2020):
    abstract = f"<Abstract><AbstractText>{text}</AbstractText></Abstract>" if text else ""
    kinds = "".join(f"<PublicationType>{kind}</PublicationType>" for kind in types)
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><Journal><JournalIssue>"
        f"<PubDate><Year>{year}</Year></PubDate></JournalIssue></Journal>"
        f"<ArticleTitle>{title}</ArticleTitle>{abstract}"
        f"<PublicationTypeList>{kinds}</PublicationTypeList>"
        "</Article></MedlineCitation></PubmedArticle>"
    )


def topics(summaries):
    """`summaries` maps (id, title) to a topic's text."""
    elements = "".join(
        f'<health-topic id="{number}" title="{title}" url="https://example.org/{title}" '
        f'language="English"><full-summary>{escape(f"<p>{text}</p>")}</full-summary></health-topic>'
        for (number, title), text in summaries.items()
    )
    spanish = (
        '<health-topic id="999" title="Asma" language="Spanish">'
        "<full-summary>El asma afecta a los pulmones.</full-summary></health-topic>"
    )
    return f'<?xml version="1.0"?><health-topics>{elements}{spanish}</health-topics>'


class Services(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.files = {}  # By path.
        self.first = {}  # By path: replies that precede the documented one.
        self.papers = {}  # By PMID, best first. None for one that efetch does not know.
        self.matches = lambda term: True
        self.largest_page = 10_000
        self.key = None
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def forms(self, utility):
        return [request.form for request in self.requests if utility in request.path]

    def reply(self, path, form):
        if self.first.get(path):
            return self.first[path].pop(0)
        if form.get("api_key", self.key) != self.key:
            refusal = {"error": "API key invalid", "api-key": form["api_key"], "type": "invalid"}
            return Reply(json.dumps(refusal), 400)
        if path == "/eutils/esearch.fcgi":
            return self._search(form)
        if path == "/eutils/efetch.fcgi":
            records = (self.papers.get(pmid) or "" for pmid in sorted(form["id"].split(",")))
            return Reply(f"<PubmedArticleSet>{''.join(records)}</PubmedArticleSet>")
        return Reply(self.files[path]) if path in self.files else Reply("<html>No</html>", 404)

    def _search(self, form):
        assert (form["db"], form["retmode"], form["sort"]) == ("pubmed", "json", "relevance")
        found = list(self.papers) if self.matches(form["term"]) else []
        page = found[int(form["retstart"]) :][: min(int(form["retmax"]), self.largest_page)]
        result = {
            "count": str(len(found)),
            "idlist": page,
            "errorlist": {"phrasesnotfound": ["xyzzy"]},
            "warninglist": {"outputmessages": [] if found else ["No items found."]},
        }
        return Reply(json.dumps({"header": {}, "esearchresult": result}))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        form = dict(parse_qsl(sent))
        self.server.requests.append(Request(self.path, form, f"{self.path} {self.headers} {sent}"))
        reply = self.server.reply(self.path, form)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        self.send_response(reply.status)
        for name, value in (("Content-Length", len(body)), *reply.headers):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if reply.cut else body)

    do_POST = do_GET

    def log_message(self, *_):
        pass
