"""What in an English message could identify someone. The intent model can take it for a mention."""

import re
from functools import cache

import numpy as np

from askwell.library.encoder import shipped_encoder
from askwell.runtime.network import Floats

_CAPITALISED = r"(?-i:[A-Z][a-z])[\w'-]*"
_RELATIVES = (
    "aunt|baby|boyfriend|brother|child|cousin|dad|daughter|father|friend|girlfriend|grand[a-z]+"
    "|husband|mom|mother|mum|neighbou?r|partner|patient|sister|son|uncle|wife"
)
_CERTAIN = re.compile(
    rf"""(?<!\S)\S*(?:@|://|www\.|\w\.(?:com|org|net|edu|gov)\b)\S*
    | \b(?:mrs?|dr|prof|(?-i:Ms|Miss))\b\.?\ +{_CAPITALISED}(?:\ {_CAPITALISED})?
    | \bname(?:\ is|'s|:)\ +[\w'-]+(?:\ {_CAPITALISED}){{0,2}}
    | \b(?:i\ am|i'?m)(?:\ {_CAPITALISED}){{1,3}}(?=\ ?[,.]|\ and\b|\ from\b)
    | \b\d+\w?\ (?:[\w'-]+\ ){{1,3}}(?:street|st|road|rd|avenue|ave|lane|boulevard|blvd)\b
      (?:,\ {_CAPITALISED})?
    | \b[a-z]{{1,2}}\d[a-z\d]?\ \d(?!m[gl]|iu)[a-z]{{2}}\b  # A British postcode.
    | (?<![\w-])\d+(?:[.,/:]\d+)+""",
    re.IGNORECASE | re.VERBOSE,
)
# Where a name may stand: after an introduction, among capitals, before an age, or in a last line.
_LIKELY = re.compile(
    rf"""\b(?:i\ am|i'?m|this\ is|dear|hi|hello|thanks|thank\ you|regards|sincerely|wishes|dr|mrs?
      |(?:live|lives|living)\ in|{_RELATIVES})\b[\s,.:!]+(?=([\w'-]+(?:\ [\w'-]+)?))
    | (?<![\w'-])(?=({_CAPITALISED}\ {_CAPITALISED}))
    | (?<![\w'-])(?=([\w'-]+)(?:,?\ (?:who|aged?|said|says|told|asks)\b|(?:,\ |\ \(|\ is\ )\d\d?\b))
    | (?:[\n,.?!]|\ -)\ {{0,3}}(?=([\w'-]+(?:\ [\w'-]+)?)\ {{0,3}}(?:\n|\.?\Z))""",
    re.IGNORECASE | re.VERBOSE,
)
_SENTENCE = re.compile(r"[^.?!\n]+\??")
_QUESTION = re.compile(r"\W*(?:wh[a-z]+|how|is|are|do|does|can|could|should|will)\b", re.I)
_NAMED_AFTER = re.compile(r"(?:[ -][\w'-]+)? (?:disease|syndrome|virus|palsy|wort)\b", re.I)

# A word is taken for a name when its vector is nearer to one of these kinds than to the others.
_NAMES = (
    "james robert david michael kevin brian steve paul",
    "mary linda sarah emily jessica susan hannah sophie",
    "carlos mohammed yusuf ivan raj anil hiroshi ming giovanni",
    "ana elena amira deepika yuki mei natasha leila astrid",
    "johnson williams miller garcia martinez nguyen wang kim singh khan muller rossi cohen sato",
    "chicago london toronto sydney mumbai texas dublin manchester springfield ohio",
)
_OTHERS = (
    "aspirin tylenol prozac lipitor amoxicillin xanax lisinopril zyrtec humira prednisone",
    "asthma lupus psoriasis leukemia hepatitis migraine hernia scoliosis shingles anemia",
    "pain rash cough swelling itching dizzy tired bleeding",
    "knee liver skin tooth eye blood",
    "rice milk ginger salmon coffee sugar berries tea",
    "surgery scan test therapy exercise massage dentist",
    "low severe left common white sleep water light sun walking",
)
_MARGIN = 0.12
_MARGIN_WHERE_LIKELY = 0.0


class Message:
    """`text` has what is certainly personal blanked out, and keeps its offsets."""

    def __init__(self, text: str) -> None:
        self.text = _CERTAIN.sub(lambda found: "\n" * len(found[0]), text.replace("’", "'"))
        self._likely = {
            place
            for found in _LIKELY.finditer(self.text)
            for place in range(*found.span(found.lastindex or 0))
        }
        # So is any capital outside the sentences that ask.
        for sentence in _SENTENCE.finditer(self.text):
            if not (sentence[0].endswith("?") or _QUESTION.match(sentence[0])):
                self._likely.update(n for n in range(*sentence.span()) if self.text[n].isupper())

    def is_name(self, word: re.Match[str]) -> bool:
        """Whether a word of `text` seems to be a person or a place."""
        acronym = len(word[0]) <= 4 and word[0][:2].isupper() and not self.text.isupper()
        if acronym or not word[0].isalpha() or _NAMED_AFTER.match(self.text, word.end()):
            return False
        likely = word.start() in self._likely
        vector = _vector(word[0].lower())
        lead = (_centres(_NAMES) @ vector).max() - (_centres(_OTHERS) @ vector).max()
        return bool(lead > (_MARGIN_WHERE_LIKELY if likely else _MARGIN))


def _vector(word: str) -> Floats:
    return np.asarray(shipped_encoder().query(word, "en"))


@cache
def _centres(kinds: tuple[str, ...]) -> Floats:
    centres = np.array([np.mean(list(map(_vector, kind.split())), axis=0) for kind in kinds])
    return np.asarray(centres / np.linalg.norm(centres, axis=1, keepdims=True))
