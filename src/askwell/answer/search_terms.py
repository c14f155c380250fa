"""The few words of an English message that may leave the machine. In doubt, a word stays."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, groupby, pairwise, zip_longest

from askwell.answer.personal import Message
from askwell.intent.results import Intent, Mention
from askwell.text.fold import fold
from askwell.text.terms import terms

_MOST_SUBJECTS = 4
_MOST_WORDS_A_MENTION = 5
_MOST_CLAIM_WORDS = 3
_MOST_NEEDS = 2
_NEEDS = {
    "cause": "etiology",
    "diagnosis": "diagnosis",
    "diet": "diet",
    "examine": "diagnosis",
    "fee": "cost",
    "interaction": "interactions",
    "medicine": "drug therapy",
    "prevention": "prevention",
    "recover": "prognosis",
    "risk": "risk",
    "sequela": "complications",
    "side_effect": "adverse effects",
    "surgery": "surgery",
    "symptom": "symptoms",
    "syndrome": "complications",
    "treatment": "treatment",
    "medicine>instruction": "dosage",
    "medicine>symptom": "treatment",
    "symptom>disease": "etiology",
    "treatment>recover": "efficacy",
}

_WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")
# A digit may be part of a name: B12, HbA1c, COVID-19, 5-HTP, 5G, type 2.
_NAME_WITH_DIGITS = re.compile(
    r"(?!age|[mf]\d\d)(?:[a-z][a-z-]*\d{1,2}){1,2}[a-z]?|\d-[a-z]{2,3}|[345]g"
)
_NUMBERED = frozenset("covid factor omega stage trisomy type".split())
_AMOUNT = re.compile(
    r"""(?:\d+-)?
    (?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand
    |(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ies)
    |years?|yrs?|yo|months?|weeks?|days?|olds?|aged?|mg|mcg|ml|iu|kg|lbs?)(?:-.*)?""",
    re.VERBOSE,
)
# Whoever is quoted stands before these, and the claim after them.
_CLAUSE_END = re.compile(
    r"[.!?,;:()\n\"“”]|\s-+\s|\b(?:says?|said|tells?|told|thinks?|claims?|believes?|swears?"
    r"|insists?|asks?|asked|wonders?|wondering|heard|know|whether|if|that|because|but)\b"
)
_PERSONS = frozenset("i im me my mine we us our he him his she her".split())
_PLACE_WORDS = frozenset(("in", "at", "near"))
_LINKS = frozenset(
    terms("""affect cause cure help harm hurt improve increase lead linked lower prevent protect
    raise reduce relieve shorten stop treat trigger work worsen""")
)
_EMPTY_WORDS = _LINKS | frozenset(
    terms("""actually against always amount anyone associated bad beneficial best better chance
    considered daily dangerous different drink during eat effective ever every evidence factor get
    give good harmful health healthier healthy instead less likely lot make many need never normal
    occur ok okay people person possible really risk safe same someone take taken than thing true
    use useful worse""")
)


def subject_terms(intent: Intent) -> list[str]:
    """The mentions, and for a claim the few words that say what else it is about."""
    message = Message(intent.text)
    text = message.text
    asked_about = {transition.source for transition in intent.transitions}
    words = list(_WORD.finditer(text))
    kinds: dict[str, list[str]] = {}
    kept = []
    for m in sorted(intent.mentions, key=lambda mention: mention.concept not in asked_about):
        marked = (word for word in words if word.start() < m.end and m.start < word.end())
        if phrase := _phrase([word[0] for word in marked if not message.is_name(word)]):
            kinds.setdefault(m.concept, []).append(phrase)
            kept.append(m)
    groups = list(kinds.values())
    if intent.claim and not groups:
        groups = [_claim_phrases(text, [])]
    elif intent.claim and _name_one_side(text, kept):
        groups.append([" OR ".join(_claim_phrases(text, list(chain(*groups))))])
    # One of each kind first, since a search that finds little keeps only the first terms.
    return list(dict.fromkeys(filter(None, chain(*zip_longest(*groups)))))[:_MOST_SUBJECTS]


def need_terms(intent: Intent) -> list[str]:
    """A claim gets none: "prevention" or "adverse effects" would favour the papers of one side."""
    transitions = () if intent.claim else intent.transitions
    needs = (_NEEDS.get(f"{t.source}>{t.target}") or _NEEDS.get(t.target) for t in transitions)
    return list(dict.fromkeys(filter(None, needs)))[:_MOST_NEEDS]


def _name_one_side(text: str, mentions: list[Mention]) -> bool:
    """Whether the mentions are a mere list, as in "Does sunlight cause moles or skin cancer?"."""
    mentions = sorted(mentions, key=lambda mention: mention.start)
    alike = len({mention.concept for mention in mentions}) == 1
    return alike and not any(
        _WORD.search(re.sub(r"\b(?:and|or)\b", "", text[one.end : other.start]))
        for one, other in pairwise(mentions)
    )


def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", fold(word))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _is_sendable(word: str, previous: str = "") -> bool:
    if previous in _NUMBERED and re.fullmatch(r"\d\d?|one|two|three|four", word):
        return True
    if not re.fullmatch(r"[a-z0-9'-]{1,40}", word) or _AMOUNT.fullmatch(word):
        return False
    if any(map(str.isdigit, word)):
        return bool(_NAME_WITH_DIGITS.fullmatch(word))
    return terms(f"{previous} {word}") != terms(previous)  # Not "the", but the A of "vitamin A".


def _phrase(words: list[str]) -> str:
    plain = list(map(_plain, words))
    kept = [
        word for word, last in zip(plain, ["", *plain], strict=False) if _is_sendable(word, last)
    ]
    return " ".join(kept[:_MOST_WORDS_A_MENTION])


def _claim_phrases(text: str, mentioned: list[str]) -> list[str]:
    """Runs of ordinary words from the one clause that states the claim and speaks of nobody."""
    clauses = list(filter(None, map(_WORD.findall, _CLAUSE_END.split(text))))
    general = [
        words
        for words in clauses
        if not _PERSONS.intersection(word.lower().partition("'")[0] for word in words)
    ]
    named = set(terms(" ".join(mentioned)))
    if named:
        general = [words for words in general if named.intersection(terms(" ".join(words)))]
    elif len(clauses) > 1:
        general = [words for words in general if _LINKS.intersection(terms(" ".join(words)))]
    marked = list(_ordinary(general[-1], named)) if general else []
    surplus = [place for place, word in enumerate(marked) if word][_MOST_CLAIM_WORDS:]
    runs = groupby(marked[: min(surplus, default=None)], key=bool)
    return [" ".join(run) for is_ordinary, run in runs if is_ordinary]


def _ordinary(words: list[str], named: set[str]) -> Iterator[str]:
    """Each word, or "" for one that says nothing new or could be a person or a place."""
    states_a_link = bool(_LINKS.intersection(terms(" ".join(words))))
    shouted = not any(word.islower() for word in words)
    in_place = False
    for place, word in enumerate(words):
        plain = _plain(word)
        stems = set(terms(plain))
        is_content = bool(stems - _EMPTY_WORDS - named)
        in_place = plain in _PLACE_WORDS or (in_place and (is_content or plain == "the"))
        acronym = word.isupper() and len(word) <= 4 and not shouted
        opens_claim = place == 0 and states_a_link and not "".join(words[1:2]).istitle()
        common = (word.islower() or acronym or opens_claim) and "'" not in word
        yield plain if is_content and common and not in_place and _is_sendable(plain) else ""
