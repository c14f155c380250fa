"""How often a name would reach PubMed, and how often the filter holds a real mention back.

python benchmarks/pubmed_terms.py LABELLED_ENGLISH_QUESTIONS.jsonl

Nothing is sent. The filter was made on other wordings and names than these.
"""

import json
import random
import re
import sys
from pathlib import Path

from askwell import IntentModel
from askwell.answer.personal import Message
from askwell.answer.search_terms import subject_terms

FIRST = "Ingrid Kwame Sunita Pablo Megan Tariq Hana Declan Chloe Viktor".split()
LAST = "Abara Petrov Silva Walsh Yamamoto Dubois Carter Rahman".split()
PLACES = "Denver Cardiff Lagos Adelaide".split()
WORDINGS = (
    "Good morning, I'm {first} {last} and I have a question. {question}",
    "Asking on behalf of {first} {last}. {question}",
    "{question} Kind regards, {first} {last}, {place}",
    "My daughter {first} is 9. {question}",
    "We just moved to {place}. {question}",
    "{first} ({place}) writes: {question}",
    "{question} {first} is very worried.",
    "Re: {last}, {first}, record 448812. {question}",
)
MESSAGES_A_WORDING = 25


def words(texts):
    return set(re.findall(r"\w+", " ".join(texts).lower()))


def main(path):
    rows = list(map(json.loads, Path(path).read_text("utf-8").strip().split("\n")))
    questions = [row["text"] for row in rows if row["health"] and len(row["text"]) < 120]
    pick = random.Random(0).choice
    messages = [
        wording.format(
            first=pick(FIRST), last=pick(LAST), place=pick(PLACES), question=pick(questions)
        )
        for wording in WORDINGS * MESSAGES_A_WORDING
    ]
    names, model = words(FIRST + LAST + PLACES), IntentModel.load()
    for label, case in (("as written", str), ("in lower case", str.lower)):
        intents = model.predict(list(map(case, messages)))
        marked = sum(bool(names & words(m.text for m in intent.mentions)) for intent in intents)
        sent = sum(bool(names & words(subject_terms(intent))) for intent in intents)
        print(f"{len(messages)} messages {label}: a name is a mention in {marked}, sent in {sent}")
    held = []
    for row in rows:
        message = Message(row["text"])
        for mention in row["mentions"]:
            span = mention["start"], mention["end"]
            blanked = message.text[slice(*span)] != row["text"][slice(*span)].replace("’", "'")
            found = re.compile(r"[\w'-]+").finditer(message.text, *span)
            held.append(blanked or any(map(message.is_name, found)))
    print(f"{len(held)} labelled mentions: {sum(held)} lose a word")


if __name__ == "__main__":
    main(sys.argv[1])
