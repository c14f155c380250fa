"""Kills, a full disk, and several users at once."""

import multiprocessing
import random
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from library.shelf import best, counts, document, ids, texts

from askwell import AskwellError, Library
from askwell.library import adding, database, records
from askwell.library.encoder import SearchEncoder, shipped_encoder

pytest.importorskip("resource", reason="needs POSIX processes")
# A forked child starts adding at once, so that kills land in the add and not in its imports.
forking = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
fork = multiprocessing.get_context("fork")


def version(name, numbers):
    return {str(n): f"Note {n} is the {name} one. " * 70 + "It ends." for n in numbers}


def documents(wanted):
    return [document(identifier, text) for identifier, text in wanted.items()]


@pytest.fixture
def quick_writes(monkeypatch):
    """Small transactions and no encoding, so that the time of an add is spent in writing."""
    vector = shipped_encoder().passage("A note.", "en")
    monkeypatch.setattr(SearchEncoder, "passage", lambda *_: vector)
    monkeypatch.setattr(adding, "_BATCH_DOCUMENTS", 4)


@forking
def test_twenty_kills_lose_nothing_and_running_again_finishes(library, quick_writes):
    held = version("first", range(20))
    library.add(documents(held))
    chance = random.Random(0)
    for kill in range(20):
        wanted = version(f"take{kill}", range(10, 50 + kill))
        reached, tell = fork.Pipe(duplex=False)
        goal = chance.randrange(0, 32, 4)

        def add(wanted=wanted, tell=tell):
            tell.send(0)
            library.add(documents(wanted), progress=tell.send)
            time.sleep(60)

        process = fork.Process(target=add)
        process.start()
        tell.close()
        while reached.recv() < goal:
            pass
        time.sleep(chance.uniform(0, 0.02))
        process.kill()
        process.join()
        now = texts(library)
        assert held.keys() <= now.keys()
        assert all(text in (held.get(name), wanted.get(name)) for name, text in now.items())
        assert all(now[name] == wanted[name] for name in list(wanted)[:goal])
        library.add(documents(wanted))
        held |= wanted
        assert texts(library) == held


@forking
@pytest.mark.parametrize("room", [0, 60_000, 300_000])
def test_a_full_disk_is_named_and_loses_nothing(library, quick_writes, room):
    import resource

    held, wanted = version("first", range(8)), version("second", range(4, 150))
    library.add(documents(held))
    outcome, tell = fork.Pipe(duplex=False)

    def add():
        limit = library.path.stat().st_size + room
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
        try:
            library.add(documents(wanted))
        except AskwellError as error:
            tell.send(str(error))

    process = fork.Process(target=add)
    process.start()
    tell.close()
    assert "full" in outcome.recv()
    process.join()
    now = texts(library)
    assert all(now[name] in (text, wanted.get(name)) for name, text in held.items())
    library.add(documents(wanted))
    assert texts(library) == held | wanted


def test_a_search_during_a_write_sees_the_library_as_it_was(library, monkeypatch):
    library.add(document("gout", "Gout inflames the toe.", "Old"))
    insert, seen = records.insert, []

    def search_then_insert(*given):
        seen.extend(hit.title for hit in Library(library.path).search("gout").hits)
        insert(*given)

    monkeypatch.setattr(records, "insert", search_then_insert)
    library.add(document("gout", "Gout passes in days.", "New"))
    assert seen == ["Old"]
    assert library.search("gout").hits[0].title == "New"


def test_threads_search_one_library_while_it_changes(library):
    library.add(document("gout", "Gout inflames the toe."))

    def churn():
        for number in range(15):
            library.add(document(number, f"Rest for {number} days."))
            library.remove(str(number))

    with ThreadPoolExecutor(3) as pool:
        writer = pool.submit(churn)
        assert set(pool.map(lambda _: best(library, "gout"), range(60))) == {"gout"}
        writer.result()


def test_a_second_writer_waits_and_then_says_why_not(library, monkeypatch):
    library.add(document(1, "Rest helps."))
    with closing(sqlite3.connect(library.path, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        with monkeypatch.context() as patch, pytest.raises(AskwellError, match="another program"):
            patch.setattr(database, "_WAIT_SECONDS", 0.05)
            library.add(document(2, "Zinc helps."))
        threading.Timer(0.2, other.commit).start()
        assert counts(library.add(document(2, "Zinc helps."))) == (1, 0, 0)
    assert ids(library) == ["1", "2"]


@pytest.mark.parametrize("attempt", range(5))
def test_first_writers_that_race_for_one_id_all_keep_their_document(library, attempt):
    start = threading.Barrier(4)

    def add(number):
        start.wait()
        return Library(library.path).add(document(1, f"Note {number}.", source=f"{number}.csv"))

    with ThreadPoolExecutor(4) as pool:
        assert sum(len(report.problems) for report in pool.map(add, range(4))) == 3
    assert sorted(texts(library).values()) == [f"Note {number}." for number in range(4)]
