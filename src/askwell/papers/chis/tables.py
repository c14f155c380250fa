"""The reproduction's tables, as Markdown. `is_chis` adds the published figures."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import mean

from askwell.evidence.results import LABELS
from askwell.papers.chis.curve import DRAWS, Curve
from askwell.papers.chis.published import BY_QUESTION, LEADERBOARD
from askwell.papers.chis.scores import TASKS, TaskScore
from askwell.papers.chis.svm import FEATURES
from askwell.papers.chis.systems import Questions
from askwell.papers.transitions.tables import markdown_table

Scores = dict[str, dict[str, TaskScore]]  # By system and task.
Folds = Mapping[str, Mapping[str, Sequence[float]]]  # By question and features, for each task.

_KEYWORDS_SHOWN = 10


def _name(question: str) -> str:
    return BY_QUESTION[question].name if question in BY_QUESTION else " ".join(question.split())


def _figure(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}"


def training_tables(
    train: Questions,
    unlabelled: Mapping[str, Sequence[str]],
    keywords: Mapping[str, Sequence[Sequence[str]]],
    folds: Folds,
    is_chis: bool,
) -> str:
    counts = {question: Counter(row.label for row in rows) for question, rows in train.items()}
    sizes = [[_name(q), *(counts[q][label] for label in LABELS), len(unlabelled[q])] for q in train]
    lists = [
        [_name(q), *(f"{', '.join(words[:_KEYWORDS_SHOWN])} ({len(words)})" for words in tasks)]
        for q, tasks in keywords.items()
    ]
    parts = [
        "# Consumer health information search",
        "## Training sentences (Tables 2 and 3)",
        markdown_table(["question", *LABELS, "unlabelled"], sizes),
        "## Keywords (Table 4)",
        "The most frequent, and in brackets how many there are. results.json has them all.",
        markdown_table(["question", *TASKS], lists),
    ]
    for index, task in enumerate(TASKS):
        parts += [
            f"## 10-fold accuracy for {task} (Table {5 + index})",
            *["The paper's figures are in brackets."] * is_chis,
            markdown_table(["question", *FEATURES], _fold_rows(folds, index, is_chis)),
        ]
    return "\n\n".join(parts)


def _fold_rows(folds: Folds, task: int, is_chis: bool) -> Iterator[list[str]]:
    for name, questions in [*((_name(q), [q]) for q in folds), ("mean", list(folds))]:
        cells = [
            _figure(mean(folds[q][features][task] for q in questions)) for features in FEATURES
        ]
        for place in range(len(FEATURES)) if is_chis else ():
            cells[place] += f" ({mean(BY_QUESTION[q].folds[task][place] for q in questions):.2f})"
        yield [name, *cells]


def scored_tables(scores: Scores, curve: Curve, count: int, repeats: int, is_chis: bool) -> str:
    parts = [
        "## Test accuracy (Tables 7 to 9)",
        f"The unweighted mean over questions, on {count:,} sentences. The interval is a 95% "
        f"bootstrap within each question. {repeats:,} sentences repeat a training one.",
    ]
    for index, task in enumerate(TASKS):
        own = {system: tasks[task] for system, tasks in scores.items()}
        parts += [f"### {task.capitalize()}", _test_table(own, index, is_chis)]
    if is_chis:
        teams = dict.fromkeys(team for task in LEADERBOARD for team in task)
        rows = [[team, *(_figure(task.get(team)) for task in LEADERBOARD)] for team in teams]
        parts += ["### The teams of 2016", markdown_table(["team", *TASKS], rows)]
    points = [[task, *map(_spread, sizes.values())] for task, sizes in curve.items()]
    parts += [
        "## The adapted judge, by labels a question",
        f"The mean of {DRAWS} random draws, with the lowest and the highest.",
        markdown_table(["task", *curve["stance"]], points),
        "![Accuracy against the number of labels](learning-curve.png)",
        "## Confusion matrices",
        "A row for each right label, and a column for each label given.",
    ]
    for system, tasks in scores.items():
        for task, names in TASKS.items():
            rows = [
                [name, *map(str, row)]
                for name, row in zip(names, tasks[task].confusion, strict=True)
            ]
            parts.append(markdown_table([system, *names], rows))
    return "\n\n".join(parts)


def _spread(scores: Sequence[float]) -> str:
    return f"{mean(scores):.1f}" + f" ({min(scores):.1f}–{max(scores):.1f})" * (len(scores) > 1)


def _test_table(scores: Mapping[str, TaskScore], task: int, is_chis: bool) -> str:
    questions = list(next(iter(scores.values())).by_question)
    rows = [
        [
            system,
            *(_figure(score.by_question[question]) for question in questions),
            _figure(score.mean),
            "{:.1f}–{:.1f}".format(*score.interval),
            _figure(score.without_repeats),
        ]
        for system, score in scores.items()
    ]
    if is_chis:
        printed = [_figure(BY_QUESTION[question].test[task]) for question in questions]
        rows[:0] = [
            ["the paper", *printed, _figure(LEADERBOARD[task]["Amrita CEN"]), "", ""],
            [
                "best of 2016",
                *[""] * len(questions),
                _figure(max(LEADERBOARD[task].values())),
                "",
                "",
            ],
        ]
    return markdown_table(
        ["system", *map(_name, questions), "mean", "interval", "no repeats"], rows
    )
