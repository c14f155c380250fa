"""The names that people give their columns."""

import re
from collections.abc import Iterable, Sequence

from askwell.errors import AskwellError
from askwell.text.fold import fold

# Each list is in order of preference.
QUESTION_NAMES = (
    *("text", "question", "query", "question text", "search query", "search term", "ask"),
    *("message", "utterance", "claim", "问题", "提问", "问句", "查询", "搜索词", "文本", "内容"),
)
TEXT_NAMES = (
    *("text", "full text", "body", "content", "contents", "abstract", "abstract note", "answer"),
    *("passage", "summary", "sentence", "description"),
    *("正文", "全文", "文本", "内容", "摘要", "回答", "答案", "句子"),
)
TITLE_NAMES = (
    *("title", "article title", "document title", "headline", "question"),
    *("标题", "题名", "题目", "篇名", "问题"),
)
ID_NAMES = ("id", "doc id", "document id", "pmid", "编号")
URL_NAMES = ("url", "link", "网址", "链接")
DATE_NAMES = (
    *("date", "published", "publication date", "pub date", "year", "publication year"),
    *("日期", "发表时间", "发布时间", "年份"),
)
COMMON_NAMES = (*QUESTION_NAMES, *TEXT_NAMES, *TITLE_NAMES, *ID_NAMES, *URL_NAMES, *DATE_NAMES)

_FILLER = re.compile(r"[\s_\-\ufeff\u200b]+")


def name_key(name: str) -> str:
    """What two spellings of one name share.

    >>> name_key(" Full_Text "), name_key("問題")
    ('fulltext', '问题')
    """
    return _FILLER.sub("", fold(name))


def matching_columns(columns: Sequence[str], wanted_names: Iterable[str]) -> list[str]:
    """The columns with one of the names, the most wanted first."""
    keys = [(name_key(column), column) for column in columns]
    return [
        column
        for name in wanted_names
        for key, column in sorted(keys, key=lambda entry: entry[1] != name)
        if key == name_key(name)
    ]


def find_column(
    columns: Sequence[str], wanted_names: Sequence[str], chosen: str | None = None
) -> str:
    """The column that the user chose, or else the first with a wanted name.

    >>> find_column(["ID", " Question "], ["text", "question"])
    ' Question '
    """
    names = wanted_names if chosen is None else [chosen]
    if found := matching_columns(columns, names):
        return found[0]
    if not columns:
        raise AskwellError(f"There are no columns or rows. Give rows with a {names[0]!r} column.")
    remedy = f"Rename one of them to {names[0]!r}." if chosen is None else "Choose one of them."
    raise AskwellError(
        f"No column is named {_listed(names, 6)}. The columns are {_listed(columns, 40)}. {remedy}"
    )


def _listed(names: Sequence[str], most: int) -> str:
    shown = ", ".join(repr(name[:60]) for name in names[:most])
    return shown + (f" or {len(names) - most} more" if len(names) > most else "")
