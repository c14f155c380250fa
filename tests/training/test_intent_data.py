import pytest
from made_questions import graph_rows

from askwell import AskwellError, ConceptGraph
from askwell.intent.labelled import LabelledQuestion
from askwell.intent.labels import LabelSpace
from askwell.training.intent_data import TrainingData

EARLIER = LabelSpace(ConceptGraph.load("paper"), ("emergency",), ("disease",))


def questions(rows, name="row"):
    return [LabelledQuestion.from_dict(row, f"{name} {n}") for n, row in enumerate(rows, 1)]


def check(rows, dev=(), **options):
    notes = []
    data = TrainingData.checked(
        questions(rows), questions(dev, "dev"), note=notes.append, **options
    )
    return data, "\n".join(notes)


def test_the_split_is_seeded_and_keeps_copies_together():
    rows = graph_rows() + [{**row, "text": row["text"].upper() + "!"} for row in graph_rows()]
    data, notes = check(rows)
    assert (len(data.train), len(data.dev), notes) == (72, 8, "")
    assert len({question.text.upper().rstrip("!") for question in data.dev}) == 4
    assert check(rows)[0].dev == data.dev != check(rows, seed=1)[0].dev


def test_a_rare_label_is_named_with_its_row_and_stays_in_training():
    rows = [*graph_rows(), {"text": "why", "transitions": "symptom > causes"}]
    for seed in range(30):
        data, notes = check(rows, seed=seed)
        assert "why" in [question.text for question in data.train]
    assert "'causes' (like 'cause'): row 41" in notes


@pytest.mark.parametrize("options", [{"graph": "paper"}, {"earlier": EARLIER}])
def test_an_unknown_label_is_refused_with_its_row(options):
    with pytest.raises(AskwellError, match=r"'medecine' \(like 'medicine'\): row 41"):
        check([*graph_rows(), {"text": "x", "transitions": "symptom > medecine"}], **options)


def test_copies_of_dev_questions_and_conflicting_copies_are_named():
    rows = [*graph_rows(), {"text": "what causes headache", "transitions": "symptom > medicine"}]
    data, notes = check(rows, graph_rows()[:1])
    assert len(data.train) == 40
    assert "row 1 is dev 1" in notes and "different labels:\n  row 2; row 41" in notes


def test_a_flag_needs_both_values():
    rows = [{**row, "emergency": False, "claim": n % 2} for n, row in enumerate(graph_rows())]
    data, notes = check(rows)
    assert data.labels.flags == ("claim",) and "'emergency' is true in 0" in notes


def test_corrections_are_all_trained_on_and_keep_the_earlier_labels():
    data, notes = check(graph_rows()[:3], earlier=EARLIER)
    assert (data.labels, len(data.train), data.dev, notes) == (EARLIER, 3, [], "")


def test_infer_adds_to_the_earlier_graph():
    data, _ = check([{"text": "x", "label": "fee > insurer"}], earlier=EARLIER, graph="infer")
    assert set(data.labels.graph.transitions) == {*EARLIER.graph.transitions, ("fee", "insurer")}


def test_unrelated_labels_start_afresh_with_no_flags():
    data, _ = check([{"text": f"q{n}", "label": n % 2} for n in range(20)], earlier=EARLIER)
    assert (data.labels, data.continues) == (LabelSpace(ConceptGraph(("0", "1"), ())), False)


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ("ab" * 4, "needs 10"),
        ("a" * 20, "fewer than 2"),
        (range(20), "spared"),
        (range(2001), "2,000"),
    ],
)
def test_data_that_cannot_be_learnt_is_refused(labels, cause):
    with pytest.raises(AskwellError, match=cause):
        check([{"text": f"q{n}", "label": label} for n, label in enumerate(labels)])
