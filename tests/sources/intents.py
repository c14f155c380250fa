"""Intents written out, so that what is sent can be tested apart from what a model finds."""

import re

from askwell.intent.results import Intent, Mention, Transition
from askwell.text.language import language_of


def intent_of(marked, *transitions, claim=False):
    """`marked` has its mentions in brackets: "Is [disease gout] inherited?"."""
    text, mentions = "", []
    for before, concept, words in re.findall(r"([^\[]*)(?:\[(\w+) ([^\]]*)\])?", marked):
        text += before + words
        if concept:
            mentions.append(Mention(concept, len(text) - len(words), len(text), words))
    links = tuple(Transition(*name.split(">"), 1.0) for name in transitions)
    return Intent(text, language_of(text), True, claim, False, links, (), tuple(mentions))
