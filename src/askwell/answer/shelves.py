"""Where candidate sentences come from: documents at hand, and a library."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

from askwell.answer.candidates import Candidate, candidates_in, narrowed
from askwell.library.library import Library
from askwell.library.passages import body_of, passages_of
from askwell.library.results import DocumentInfo, Passage
from askwell.readers.documents import Document
from askwell.text.language import language_of

_JUDGED_WHOLE = 300  # Sentences.
_CHARACTERS_NEVER_JUDGED_WHOLE = 100_000
_PASSAGES_A_SENTENCE = 0.3
_SHARE_OF_BEST = 0.5


class LibraryShelf:
    most_judged = 80
    whole = None

    def __init__(self, library: Library, language: str) -> None:
        self._library = library
        self._language = language
        self.has_others = library.languages() != [language]

    def candidates(self, query: str, most: int) -> list[Candidate]:
        passages = self._library.passages(query, top=round(most * _PASSAGES_A_SENTENCE))
        # A sentence on another drug's side effects can pass for an answer, but not its passage.
        passages = [p for p in passages if p.score >= _SHARE_OF_BEST * passages[0].score]
        return narrowed(list(candidates_in(passages, self._language)), query, most)


class DocumentShelf:
    """Judged whole when it is small, and searched like a library otherwise."""

    most_judged = 200

    def __init__(self, documents: Sequence[Document], language: str) -> None:
        self._documents = list(_with_own_ids(documents))
        self._language = language
        languages = {language_of(body_of(document.blocks[:20])) for document in documents}
        self.has_others = bool(languages - {language})

    @cached_property
    def whole(self) -> list[Candidate] | None:
        blocks = chain.from_iterable(document.blocks for document in self._documents)
        if sum(len(block.text) for block in blocks) > _CHARACTERS_NEVER_JUDGED_WHOLE:
            return None
        passages = (
            Passage(DocumentInfo.of(document), blocks)
            for document in self._documents
            for blocks in passages_of(document)
        )
        every = list(candidates_in(passages, self._language))
        return every if len({candidate.key for candidate in every}) <= _JUDGED_WHOLE else None

    @cached_property
    def _searched(self) -> LibraryShelf:
        return LibraryShelf(Library.in_memory(self._documents), self._language)

    def candidates(self, query: str, most: int) -> list[Candidate]:
        return self._searched.candidates(query, most) if self.whole is None else self.whole


Shelf = LibraryShelf | DocumentShelf


def _with_own_ids(documents: Iterable[Document]) -> Iterable[Document]:
    """Two files may both number their rows from 1, and the tally counts by id."""
    uses: dict[str, int] = {}
    for document in documents:
        count = uses[document.id] = uses.get(document.id, 0) + 1
        yield document if count == 1 else replace(document, id=f"{document.id}~{count}")
