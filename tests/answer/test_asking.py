from dataclasses import replace

import pytest

from askwell import AskwellError, Block, Document, Library, ask
from askwell.answer.results import Tally
from askwell.readers.files import read_documents

CLAIM = "Does zinc shorten colds?"
FOR = "Zinc lozenges shortened colds by two days."
ALSO_FOR = "People who took zinc got over their colds sooner."
AGAINST = "Zinc did not shorten colds in this trial."
PARKING = "The clinic has free parking behind the main building."


def page(name, *sentences, **details):
    return Document(name, f"Page {name}", tuple(map(Block, sentences)), **details)


def kinds(answer):
    return [notice.kind for notice in answer.notices]


def test_the_samples_show_both_sides_in_exact_quotes(samples):
    answer = ask(CLAIM, samples)
    assert (answer.tally.support, answer.tally.oppose) == (2, 1)
    blocks = {document.id: document.blocks for document in read_documents([samples])}
    for item in answer.evidence:
        assert any(item.sentence in block.text for block in blocks[item.document.id])
    assert kinds(answer)[-1] == "not_advice"


def test_a_document_on_both_sides_is_mixed():
    answer = ask(CLAIM, [page("a", FOR, AGAINST), page("b", ALSO_FOR), page("c", PARKING)])
    assert answer.tally == Tally(support=1, oppose=0, mixed=1, neutral=0)


def test_copies_count_once():
    answer = ask(CLAIM, [page("a", FOR), page("b", FOR.upper(), PARKING), page("c", FOR, FOR)])
    assert (answer.tally.total, len(answer.evidence)) == (1, 1)
    assert "only 1 document," in answer.notices[0].text


def test_a_copy_does_not_silence_the_other_side():
    answer = ask(CLAIM, [page("a", FOR, ALSO_FOR), page("b", FOR, ALSO_FOR, AGAINST)])
    assert AGAINST in [item.sentence for item in answer.evidence]


def test_different_documents_with_one_id_both_count():
    assert ask(CLAIM, [page("1", FOR), page("1", AGAINST)]).tally == Tally(1, 1, 0, 0)


def test_a_retracted_paper_and_its_copies_are_marked_and_not_counted():
    answer = ask(CLAIM, [page("copy", FOR), page("a", FOR, retracted=True), page("b", AGAINST)])
    assert answer.tally == Tally(support=0, oppose=1, mixed=0, neutral=0)
    assert [item.stance for item in answer.evidence if item.document.retracted] == ["neutral"]
    assert "retracted" in kinds(answer)


def test_a_papers_background_takes_no_side():
    paper = Document("a", "A trial", (Block(FOR, "Background", finding=False), Block(AGAINST)))
    assert ask(CLAIM, paper).tally == Tally(support=0, oppose=1, mixed=0, neutral=0)


def test_a_page_on_another_subject_takes_no_side():
    documents = [
        Document("a", "Psoriasis", (Block("It is not contagious."),)),
        Document("b", "Impetigo", (Block("It spreads very easily from one person to another."),)),
    ]
    tally = ask("Is psoriasis contagious?", documents).tally
    assert (tally.support, tally.oppose) == (0, 1)


def test_one_persons_case_gets_no_tally_unless_asked():
    question = "I caught a cold yesterday, should I take zinc tonight?"
    answer = ask(question, page("a", FOR))
    assert answer.tally is None
    assert [item.stance for item in answer.evidence] == [None]
    assert "ask_a_professional" in kinds(answer)
    assert ask(question, page("a", FOR), sides=True).tally is not None


def test_an_open_question_gets_its_answer_first(samples):
    assert ask("What causes colds?", samples).evidence[0].sentence.startswith("Colds are caused")


def test_several_needs_group_their_evidence(samples):
    answer = ask("What causes a cold, and what are its symptoms?", samples)
    best = {item.need: item.section for item in reversed(answer.evidence)}
    assert best == {"disease>cause": "Causes", "disease>symptom": "Symptoms"}


def test_chinese_is_answered_in_chinese(samples):
    answer = ask("喝骨头汤能补钙吗？", samples)
    assert answer.tally.oppose == 1
    assert answer.notices[-1].text == "以上是文档中的引文，不是医疗建议。"


def test_nothing_relevant_is_said_plainly():
    answer = ask(CLAIM, page("a", PARKING))
    assert (answer.evidence, kinds(answer)) == ((), ["nothing_found", "not_advice"])


@pytest.mark.parametrize(
    ("question", "kind"),
    [("How do I fix a flat tyre?", "not_health"), ("Помогает ли цинк?", "language")],
)
def test_other_subjects_and_languages_are_not_searched(question, kind):
    assert kinds(ask(question, page("a", FOR))) == [kind, "not_advice"]


@pytest.mark.parametrize("documents", [None, "no-such-folder", page("a", FOR)])
def test_the_emergency_notice_comes_first_whatever_else_goes_wrong(documents):
    answer = ask("I have swallowed all my pills and want to die", documents)
    assert answer.notices[0].text.startswith("Get help now")
    assert "ask_a_professional" not in kinds(answer)  # It would read as "this can wait".
    assert answer.tally is None


def test_many_documents_are_narrowed_and_say_so():
    filler = [page(str(n), f"Room {n} of the clinic was painted last year.") for n in range(900)]
    answer = ask(CLAIM, [*filler, page("trial", AGAINST)])
    assert answer.tally == Tally(support=0, oppose=1, mixed=0, neutral=0)
    assert "narrowed" in kinds(answer)


def test_an_unreadable_file_is_named_and_the_rest_are_read(tmp_path):
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    (tmp_path / "trial.txt").write_text(AGAINST)
    answer = ask(CLAIM, tmp_path)
    assert answer.tally.oppose == 1
    assert [problem.source for problem in answer.problems] == [str(tmp_path / "broken.pdf")]


def test_the_own_library_is_the_default():
    with pytest.raises(AskwellError, match="askwell library add"):
        ask(CLAIM)
    Library().add(replace(page("a", AGAINST), url="https://example.org/a", date="2020"))
    [item] = ask(CLAIM).evidence
    assert (item.stance, item.document.url, item.document.date) == (
        "oppose",
        "https://example.org/a",
        "2020",
    )
    assert kinds(ask("锌能缩短感冒病程吗？"))[0] == "other_language"
