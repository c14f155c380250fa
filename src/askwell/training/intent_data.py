"""Checks a user's labelled questions, and splits them for training."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Self

from askwell.errors import AskwellError
from askwell.intent.graph import ConceptGraph
from askwell.intent.labelled import LabelledQuestion
from askwell.intent.labels import FLAGS, LabelSpace
from askwell.text.language import language_of
from askwell.text.terms import letters_of

Questions = Sequence[LabelledQuestion]
Note = Callable[[str], None]

INFER = "infer"
MOST_LABELS = 2_000
FEWEST_QUESTIONS = 10
# Fewer corrections than this are all trained on: each is wanted, and a tenth would tell nothing.
FEWEST_CORRECTIONS_TO_SPLIT = 500
_FEWEST_OF_A_LABEL = 5
_FEWEST_OF_A_FLAG = 10
_DEV_SHARE = 0.1
_MOST_DEV = 2_000
_MOST_LISTED = 10


@dataclass(frozen=True)
class TrainingData:
    labels: LabelSpace
    train: Questions
    dev: Questions  # Empty only for a few corrections.
    continues: bool  # The labels are an earlier model's, whose answers are to be kept.

    @classmethod
    def checked(
        cls,
        questions: Questions,
        dev: Questions = (),
        *,
        graph: str | None = None,
        earlier: LabelSpace | None = None,
        seed: int = 0,
        note: Note,
    ) -> Self:
        """`graph` is a name, a file or `INFER`. Faults are raised, and doubts go to `note`."""
        everything = [*questions, *dev]
        used = _inferred(everything)
        if earlier and used.concepts and not set(used.concepts) & set(earlier.graph.concepts):
            note("The labels share nothing with the earlier model's, so only its encoder is kept.")
            earlier = None
        chosen = _graph(graph, used, earlier)
        _check_labels(everything, chosen)
        if dev:
            questions = _without_copies_of(dev, questions, note)
        if not earlier:
            _check_enough(questions, chosen)
        for doubt in _doubts(questions, chosen, earlier):
            note(doubt)
        if not dev and (not earlier or len(questions) >= FEWEST_CORRECTIONS_TO_SPLIT):
            questions, dev = _split(questions, seed)
        kinds = {mention.concept for q in questions for mention in q.mentions or ()}
        kinds |= set(earlier.mention_kinds if earlier else ()) & set(chosen.concepts)
        labels = LabelSpace(chosen, _flags(questions, earlier, note), tuple(sorted(kinds)))
        return cls(labels, questions, dev, earlier is not None)


def _inferred(questions: Questions) -> ConceptGraph:
    edges = (edge for question in questions for edge in question.transitions)
    return ConceptGraph.of(edges, (name for question in questions for name in question.concepts))


def _graph(name: str | None, used: ConceptGraph, earlier: LabelSpace | None) -> ConceptGraph:
    if name is not None and name != INFER:
        return ConceptGraph.load(name)
    if earlier is None:
        return used
    old = earlier.graph
    if name is None:
        return old
    return ConceptGraph.of(old.transitions + used.transitions, old.concepts + used.concepts)


def _by_label(questions: Questions) -> dict[str, list[LabelledQuestion]]:
    found = defaultdict(list)
    for question in questions:
        for name in _label_names(question):
            found[name].append(question)
    return found


def _label_names(question: LabelledQuestion) -> list[str]:
    return [*sorted(question.concepts), *sorted(map(">".join, question.transitions))]


def _places(questions: Questions) -> str:
    shown = "; ".join(question.place for question in questions[:4])
    return shown + (f" and {len(questions) - 4:,} more" if len(questions) > 4 else "")


def _listed(lines: Iterable[str], count: int) -> str:
    more = [f"and {count - _MOST_LISTED:,} more"] if count > _MOST_LISTED else []
    return "".join(f"\n  {line}" for line in [*islice(lines, _MOST_LISTED), *more])


def _with_rows(labels: dict[str, list[LabelledQuestion]], known: Sequence[str]) -> str:
    def line(name: str) -> str:
        like = difflib.get_close_matches(name, known, n=1, cutoff=0.8)
        return f"{name!r}{f' (like {like[0]!r})' if like else ''}: {_places(labels[name])}"

    return _listed(map(line, labels), len(labels))


def _check_labels(questions: Questions, graph: ConceptGraph) -> None:
    names = LabelSpace(graph).names
    if len(names) > MOST_LABELS:
        raise AskwellError(
            f"There are {len(names):,} concepts and transitions, and the limit is "
            f"{MOST_LABELS:,}. Check that the label column holds labels, or merge some."
        )
    known = set(names)
    if unknown := {n: rows for n, rows in _by_label(questions).items() if n not in known}:
        raise AskwellError(
            f"The graph lacks these labels:{_with_rows(unknown, names)}\n"
            f"Correct them, or take the graph from the labels with --graph {INFER}."
        )


def _check_enough(questions: Questions, graph: ConceptGraph) -> None:
    count = len({letters_of(question.text) for question in questions})
    if count < FEWEST_QUESTIONS:
        raise AskwellError(
            f"There are {count} different questions to train on, and a new model needs "
            f"{FEWEST_QUESTIONS}. Label more, or correct a model with --from."
        )
    if len(graph.concepts) < 2 or not any(question.concepts for question in questions):
        raise AskwellError("The questions have fewer than 2 different labels. Label other kinds.")


def _without_copies_of(dev: Questions, questions: Questions, note: Note) -> Questions:
    held_out = {letters_of(question.text): question for question in dev}
    copies = [(q, held_out[key]) for q in questions if (key := letters_of(q.text)) in held_out]
    if len(copies) == len(questions):
        raise AskwellError("Every training question is in the dev data. Give others as --dev.")
    if copies:
        lines = (f"{copy.place} is {original.place}" for copy, original in copies)
        note(f"Left out of training, as copies of dev questions:{_listed(lines, len(copies))}")
    return [question for question in questions if letters_of(question.text) not in held_out]


def _copies(questions: Questions) -> list[list[LabelledQuestion]]:
    groups = defaultdict(list)
    for question in questions:
        groups[letters_of(question.text)].append(question)
    return list(groups.values())


def _doubts(questions: Questions, graph: ConceptGraph, earlier: LabelSpace | None) -> Iterator[str]:
    rows, taught = _by_label(questions), set(earlier.names if earlier else ())
    new = [name for name in LabelSpace(graph).names if name not in taught]
    if rare := {n: rows[n] for n in new if 0 < len(rows.get(n, ())) < _FEWEST_OF_A_LABEL}:
        common = [name for name in rows if name not in rare]
        yield f"Too rare to learn well, under {_FEWEST_OF_A_LABEL} rows:{_with_rows(rare, common)}"
    if unused := [name for name in new if name not in rows]:
        yield f"No row has these, so the model will not find them:{_listed(unused, len(unused))}"
    if at_odds := [g for g in _copies(questions) if len({tuple(_label_names(q)) for q in g}) > 1]:
        yield f"Copies with different labels:{_listed(map(_places, at_odds), len(at_odds))}"
    if foreign := [question for question in questions if language_of(question.text) == "other"]:
        yield f"Neither English nor Chinese, so such text will get no labels: {_places(foreign)}"


def _split(questions: Questions, seed: int) -> tuple[Questions, Questions]:
    """Copies stay together, and training keeps at least half of each label's rows."""
    groups = _copies(questions)
    Random(seed).shuffle(groups)
    spare = Counter({name: len(rows) // 2 for name, rows in _by_label(questions).items()})
    wanted = min(_DEV_SHARE * len(questions), _MOST_DEV)
    train: list[LabelledQuestion] = []
    dev: list[LabelledQuestion] = []
    for group in groups:
        needs = Counter(name for question in group for name in _label_names(question))
        if len(dev) < wanted and all(count <= spare[name] for name, count in needs.items()):
            spare.subtract(needs)
            dev += group
        else:
            train += group
    if not dev:
        raise AskwellError(
            "No question can be spared as dev data, since each has a label that no other has. "
            "Label several questions of each kind, or give --dev FILE."
        )
    return train, dev


def _flags(questions: Questions, earlier: LabelSpace | None, note: Note) -> tuple[str, ...]:
    """A flag with too few examples is left out, so that it is reported as unknown, never false."""
    flags = []
    for flag in FLAGS:
        counts = Counter(question.flags[flag] for question in questions if flag in question.flags)
        inherited = earlier is not None and flag in earlier.flags
        if inherited or min(counts[True], counts[False]) >= _FEWEST_OF_A_FLAG:
            flags.append(flag)
        elif counts:
            note(
                f"The flag {flag!r} is true in {counts[True]:,} training rows and false in "
                f"{counts[False]:,}. It needs {_FEWEST_OF_A_FLAG} of each, and will be null."
            )
    return tuple(flags)
