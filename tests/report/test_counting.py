from collections import Counter
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from askwell.report.frequent import Frequent
from askwell.report.page import chains


def test_shares_graphs_and_transitions(report, result):
    chain = "symptom>medicine medicine>instruction"
    rows = [
        result("fever, which pill and how much", chain),
        result("发烧吃什么药，吃多少", " ".join(reversed(chain.split()))),
        result("what helps a cough", "symptom>medicine"),
        result("he is not breathing", "symptom>treatment", emergency=True),
        result("train times", health=False),
        result("is tea good for gout", "diet>disease", claim=True),
        result("頭が痛いです", health=None, claim=None, emergency=None),
        result("cheap flights", health=False),
    ]
    [figures] = report(rows).rows
    assert figures["emergency"] == {"count": 1, "share": 0.125, "unknown": 1}
    assert figures["off_topic"] == {"count": 2, "share": 0.25, "unknown": 1}
    assert figures["with_transitions"]["count"] == 5
    assert {k: v["count"] for k, v in figures["languages"].items()} == {
        "en": 6,
        "zh": 1,
        "other": 1,
    }
    top = {"source": "symptom", "target": "medicine", "count": 3, "share": 0.375}
    assert figures["transitions"][0] == top
    assert [graph["count"] for graph in figures["graphs"]] == [2, 1, 1, 1]
    [compound] = figures["compound_graphs"]
    assert chains(compound["transitions"]) == [["symptom", "medicine", "instruction"]]
    assert figures["trend"] is None


def test_a_flag_that_the_model_lacks_is_not_shown_as_zero(report, result, page):
    [figures] = report([result("he is not breathing", emergency=None)]).rows
    assert figures["emergency"] is None
    assert "the model does not say" in page()


def test_spellings_count_together_under_the_commonest(report, about):
    rows = [*about("ＣＯＰＤ", count=1), *about("COPD"), *about("copd", count=2)]
    rows += [*about("頭痛", "symptom"), *about("头痛", "symptom", count=1)]
    diseases, symptoms = report(rows).rows[0]["mentions"]
    assert [(entry["text"], entry["count"]) for entry in diseases["top"]] == [("COPD", 8)]
    assert [(entry["text"], entry["count"]) for entry in symptoms["top"]] == [("頭痛", 6)]


def test_what_is_asked_about_a_name_touches_its_concept(report, about, result):
    rows = about("gout", transitions="disease>diet medicine>fee")
    rows += [result("Gout? is it gout", "symptom>disease", {"Gout": "disease", "gout": "disease"})]
    [gout] = report(rows).rows[0]["mentions"][0]["top"]
    assert gout["count"] == 6
    assert [(t["source"], t["target"], t["count"]) for t in gout["asked"]] == [
        ("disease", "diet", 5),
        ("symptom", "disease", 1),
    ]


def test_the_trend_follows_flags_and_top_transitions(report, result):
    rows = [
        result("a", "symptom>cause", Timestamp="2024-03-01 09:00", emergency=True),
        result("b", "symptom>cause", Timestamp="2024-03-03 09:00"),
    ]
    periods = report(rows).rows[0]["trend"]["periods"]
    assert [p["counts"]["emergency"] for p in periods] == [1, 0, 0]
    assert [p["counts"]["symptom>cause"] for p in periods] == [1, 0, 1]


def test_bad_rows_are_counted_and_shown(report, result, page):
    rows = [
        result("why am I dizzy", "symptom>cause"),
        "{cut short",
        result("x", error="Row 90: It is too long."),
        result("x", error="Row 95: It is too long."),
        result(" "),
        result("x") | {"transitions": [["symptom", "cause"]]},
        result("x") | {"mentions": [{"concept": "disease", "text": None}]},
        result("x") | {"concepts": "disease"},
        result("x", emergency="perhaps"),
        result("x", language="fr"),
    ]
    outcome = report(rows)
    [figures] = outcome.rows
    assert (figures["rows"], figures["questions"], figures["bad_rows"]["count"]) == (10, 1, 9)
    assert {"cause": "It is too long.", "count": 2, "first": [3, 4]} in figures["bad_rows"][
        "causes"
    ]
    assert "Left out 2 bad rows (rows 3, 4): It is too long." in outcome.err
    assert "See rows 3, 4." in page()


def test_endless_causes_are_gathered(report, result):
    rows = [result("fine"), *(result("x", error=f"Row 1: It has {n} parts.") for n in range(30))]
    bad = report(rows).rows[0]["bad_rows"]
    assert (bad["count"], len(bad["causes"]), bad["causes"][-1]["count"]) == (30, 11, 20)


@given(st.lists(st.integers(0, 3) | st.integers(0, 200), max_size=400), st.integers(2, 30))
def test_bounded_counts_enclose_the_true_ones(keys, capacity):
    frequent, true = Frequent(list, capacity), Counter(keys)
    for key in keys:
        frequent.add(key)
    kept = dict(frequent.ranked())
    assert len(kept) <= capacity
    for key, count in true.items():
        if key in kept:
            assert kept[key].count <= count <= kept[key].count + kept[key].missed
        else:
            assert len(true) > capacity
            assert count <= 2 * len(keys) / capacity


@given(st.sets(st.tuples(st.sampled_from("abcd"), st.sampled_from("abcd"))))
def test_chains_use_each_transition_once(edges):
    joined = chains([{"source": source, "target": target} for source, target in edges])
    steps = [step for chain in joined for step in pairwise(chain)]
    assert sorted(steps) == sorted(edges)
