import datetime
import io
import zipfile
from pathlib import Path

import pytest
from readers.making import zipped
from sources.services import Reply, topics

from askwell import AskwellError, Library
from askwell.readers.medlineplus import CREDIT

OLD = {(1, "Asthma"): "Asthma narrows the airways.", (2, "Gout"): "Gout inflames the toe."}
# The second has a new title, address and text: only its id is left.
NEW = {(1, "Asthma"): OLD[1, "Asthma"], (2, "Podagra"): "Urate crystals cause it."}


def packed(summaries):
    return zipped({"mplus_topics.xml": topics(summaries)})


def publish(server, content, day="2026-03-05", listed=True):
    path = f"/xml/mplus_topics_compressed_{day}.zip"
    server.files[path] = content if isinstance(content, bytes) else packed(content)
    if listed:
        server.files["/xml.html"] = server.files.get("/xml.html", "") + f'<a href="{path}">zip</a>'
    return path


def titles():
    return {document.id: document.title for document in Library().documents()}


def test_the_newest_english_topics_are_added_and_credited(server, cli):
    publish(server, NEW, "2026-03-05")
    publish(server, OLD, "2026-03-04")
    status, out, _ = cli("library", "add", "medlineplus")
    assert (status, out) == (0, f"2 added, 0 replaced, 0 unchanged\n{CREDIT}\n")
    assert titles() == {"medlineplus:1": "Asthma", "medlineplus:2": "Podagra"}
    assert CREDIT in cli("search", "asthma").out
    assert cli("library", "add", "medlineplus", "--json").rows[0]["credits"] == [CREDIT]


@pytest.mark.parametrize("second", ["download", "xml", "zip"])
@pytest.mark.parametrize("first", ["download", "xml", "zip"])
def test_topics_are_updated_in_place_wherever_they_came_from(server, tmp_path, first, second):
    def add(way, summaries, day):
        if way == "download":
            publish(server, summaries, day)
            return Library().add("medlineplus")
        path = tmp_path / f"{day}.{way}"
        path.write_bytes(packed(summaries) if way == "zip" else topics(summaries).encode())
        return Library().add(path)

    add(first, OLD, "2026-03-04")
    report = add(second, NEW, "2026-03-05")
    assert (report.added, report.replaced, report.unchanged, report.problems) == (0, 1, 1, ())
    assert report.credits == (CREDIT,)
    assert sorted(titles().values()) == ["Asthma", "Podagra"]
    assert Library().remove("medlineplus") == 2


def test_a_withdrawn_topic_is_reported_and_pruned_on_request(server, tmp_path):
    (tmp_path / "old.xml").write_text(topics(OLD))
    Library().add(tmp_path / "old.xml")
    publish(server, {(1, "Asthma"): "Asthma comes and goes."})
    assert Library().add("medlineplus").missing == ("medlineplus:2",)
    assert len(Library()) == 2
    Library().add("medlineplus", prune=True)
    assert list(titles()) == ["medlineplus:1"]


def test_a_folder_of_that_name_is_still_added_by_its_path(server, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("medlineplus").mkdir()
    Path("medlineplus/note.txt").write_text("Rest helps a sprain.")
    assert cli("library", "add", "./medlineplus").out.startswith("1 added")
    assert Library().add(Path("medlineplus")).unchanged == 1
    assert server.requests == []
    publish(server, OLD)
    assert "./medlineplus" in cli("library", "add", "medlineplus", "--prune").err
    assert cli("library", "remove", "./medlineplus").out == "1 removed\n"
    assert len(Library()) == 2


def test_without_an_index_page_recent_days_are_tried(server):
    today = datetime.datetime.now(datetime.UTC).date()
    publish(server, b"<html>Not found</html>", today - datetime.timedelta(1), listed=False)
    publish(server, OLD, today - datetime.timedelta(3), listed=False)
    assert Library().add("medlineplus").added == 2


@pytest.mark.parametrize("fault", [{"status": 429}, {"status": 500}, {"cut": True}])
def test_a_passing_fault_is_outlasted(server, fault):
    server.first[publish(server, OLD)] = [Reply(packed(OLD), **fault)]
    assert Library().add("medlineplus").added == 2


def with_a_changed_byte():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("topics.xml", topics(NEW) + " " * 200_000)
    return file.getvalue().replace(b"narrows", b"harrows")


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply(packed(NEW), cut=True), "broke off"),
        (Reply(packed(NEW)[:-40]), "damaged or incomplete"),
        (Reply(with_a_changed_byte()), "damaged or incomplete"),
        (Reply(packed({})), "no health topics"),
        (Reply(zipped({"readme.txt": "Moved."})), "no health topics"),
        (Reply("<html>Oops</html>", 500), "HTTP 500"),
        (Reply("<html>Sign in to the network</html>"), "no file for the last 10 days"),
    ],
    ids=range(7),
)
def test_a_failed_download_changes_nothing(server, cli, reply, message):
    path = publish(server, OLD)
    Library().add("medlineplus")
    server.first[path] = [reply] * 3
    status, out, err = cli("library", "add", "medlineplus", "--prune")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert sorted(titles().values()) == ["Asthma", "Gout"]


def test_an_oversized_download_is_refused(server, monkeypatch):
    monkeypatch.setattr("askwell.sources.service._LARGEST_REPLY", 100)
    publish(server, OLD)
    with pytest.raises(AskwellError, match="the limit"):
        Library().add("medlineplus")


def test_mistakes_are_found_before_the_download(server, tmp_path):
    (tmp_path / "notes.txt").write_text("This is no library. " * 20)
    with pytest.raises(AskwellError, match="not an Askwell library"):
        Library(tmp_path / "notes.txt").add("medlineplus")
    with pytest.raises(AskwellError, match="no file or folder"):
        Library().add(["medlineplus", tmp_path / "nowhere"])
    assert server.requests == []


@pytest.mark.parametrize("address", ["mirror", "ftp://127.0.0.1", "http://127.0.0.1:port"])
def test_a_bad_base_address_is_named(monkeypatch, address):
    monkeypatch.setenv("ASKWELL_MEDLINEPLUS_URL", address)
    with pytest.raises(AskwellError, match=f"ASKWELL_MEDLINEPLUS_URL is '{address}'"):
        Library().add("medlineplus")
