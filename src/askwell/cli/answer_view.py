"""An answer, as people see it in a terminal. No text in it is ever read as markup."""

import os
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from askwell.answer.results import Answer, Evidence
from askwell.cli.intent_view import graph_lines, spoken
from askwell.cli.output import printable
from askwell.text.language import language_of

_SIDES = {"support": ("+", "green"), "oppose": ("−", "red"), "neutral": ("·", "yellow")}
_CHINESE = {
    "Support": "支持",
    "Oppose": "反对",
    "Neutral": "中立",
    "Mixed": "两者都有",
    "Relevant": "相关",
    "Documents": "文档",
    "RETRACTED": "已撤稿",
    "page {}": "第 {} 页",
    "{} more; --all shows them.": "另有 {} 条，用 --all 查看。",
}


def show_answer(answer: Answer, most: int | None) -> None:
    console = Console(highlight=False)
    for part in _AnswerView(answer, most).parts():
        console.print(part)


class _AnswerView:
    def __init__(self, answer: Answer, most: int | None) -> None:
        self.answer = answer
        self.most = most
        self.chinese = language_of(answer.question) == "zh"

    def say(self, english: str) -> str:
        return _CHINESE[english] if self.chinese else english

    def parts(self) -> Iterator[RenderableType]:
        answer = self.answer
        for notice in answer.notices:
            if notice.kind == "emergency":
                yield Panel(Text(notice.text, "bold"), border_style="red")
        yield Text(printable(answer.question), "bold")
        yield from (
            Padding(Text(line, "cyan"), (0, 0, 0, 2)) for line in graph_lines(answer.intent)
        )
        for heading, mark, style, quotes in self.groups():
            yield Text(f"\n{heading} ({len(quotes)})", f"bold {style}")
            yield self.quotes(quotes, Text(mark, f"bold {style}"))
        yield ""
        if answer.tally and answer.tally.total:
            names = ("Support", "Oppose", "Mixed", "Neutral")
            counts = (f"{self.say(n).lower()} {getattr(answer.tally, n.lower())}" for n in names)
            yield Text(f"{self.say('Documents')}: {', '.join(counts)}", "bold")
        yield from (Text(printable(n.text)) for n in answer.notices if n.kind != "emergency")
        credits = dict.fromkeys(item.document.credit for item in answer.evidence)
        yield from (Text(printable(credit), "dim") for credit in credits if credit)

    def groups(self) -> Iterator[tuple[str, str, str, list[Evidence]]]:
        evidence = self.answer.evidence
        for stance, (mark, style) in _SIDES.items():
            if quotes := [item for item in evidence if item.stance == stance]:
                yield self.say(stance.title()), mark, style, quotes
        unsided = (item for item in evidence if item.stance is None)
        for need, group in groupby(unsided, key=lambda item: item.need):
            heading = printable(spoken(need)) if need else self.say("Relevant")
            yield heading, "·", "cyan", list(group)

    def quotes(self, quotes: Sequence[Evidence], mark: Text) -> Table:
        table = Table.grid(padding=(0, 1))
        table.add_column()
        table.add_column(overflow="fold")
        shown = quotes[: self.most]
        for item in shown:
            warning = f"[{self.say('RETRACTED')}] " if item.document.retracted else ""
            table.add_row(
                mark, Text.assemble((warning, "bold red"), printable(f"“{item.sentence}”"))
            )
            table.add_row("", Text(printable(self.source(item)), "dim"))
        if hidden := len(quotes) - len(shown):
            table.add_row("", Text(self.say("{} more; --all shows them.").format(hidden), "italic"))
        return table

    def source(self, item: Evidence) -> str:
        document = item.document
        details = (
            document.title,
            item.section if item.section != document.title else None,
            item.page and self.say("page {}").format(item.page),
            document.date,
            document.study_type,
            document.url or _short(document.id),
        )
        return " · ".join(detail for detail in details if detail)


def _short(identifier: str) -> str:
    return identifier.removeprefix(f"{Path.cwd()}{os.sep}")
