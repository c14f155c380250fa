"""A message, as the short questions that sentences are judged against."""

from typing import NamedTuple

from askwell.intent.results import Intent, Transition
from askwell.text.sentences import sentence_spans

_MOST_NEEDS = 4
_LONGEST_AS_ASKED = {"en": 300, "zh": 100}
_LONGEST_GIST = 1_000
_QUESTIONS = {
    "cause": ("What causes {}?", "{}是什么原因引起的？"),
    "definition": ("What is {}?", "{}是什么？"),
    "department": ("Which doctor should I see for {}, and when?", "{}应该去看什么科？"),
    "diagnosis": ("What do the results of {} mean?", "{}的结果说明什么？"),
    "diet": ("What should I eat or avoid with {}?", "{}在饮食上要注意什么？"),
    "disease": ("What conditions is {} linked to?", "{}和哪些疾病有关？"),
    "examine": ("What tests are done for {}?", "{}需要做什么检查？"),
    "fee": ("How much does {} cost?", "{}要花多少钱？"),
    "instruction": ("What precautions should I take with {}?", "{}有哪些注意事项？"),
    "interaction": ("What does {} interact with?", "{}不能和什么一起用？"),
    "medicine": ("What medicines are used for {}?", "{}用什么药？"),
    "prevention": ("How can {} be prevented?", "{}怎么预防？"),
    "recover": ("How long does it take to recover from {}?", "{}多久能恢复？"),
    "risk": ("What are the risks of {}?", "{}有什么风险？"),
    "sequela": ("What are the long-term effects of {}?", "{}有什么后遗症？"),
    "side_effect": ("What are the side effects of {}?", "{}有什么副作用？"),
    "surgery": ("When is surgery needed for {}?", "{}什么情况下需要做手术？"),
    "symptom": ("What are the symptoms of {}?", "{}有哪些症状？"),
    "syndrome": ("What complications can {} lead to?", "{}有哪些并发症？"),
    "treatment": ("How is {} treated?", "{}怎么治疗？"),
    "medicine>disease": ("What is {} used for?", "{}能治什么病？"),
    "medicine>symptom": ("What is {} used for?", "{}能缓解哪些症状？"),
    "medicine>instruction": ("How should {} be taken, and how much?", "{}怎么用，用多少？"),
    "symptom>disease": ("What can {} be a sign of?", "{}可能是什么病？"),
    "treatment>recover": ("How well does {} work?", "{}的效果怎么样？"),
}
_BOTH_NAMED = {
    **dict.fromkeys(
        (
            f"{source}>{target}"
            for source in ("disease", "symptom")
            for target in ("diet", "medicine", "surgery", "treatment")
        ),
        ("Does {1} help with {0}?", "{1}对{0}有帮助吗？"),
    ),
    **dict.fromkeys(
        ("medicine>disease", "medicine>symptom"), ("Does {0} help with {1}?", "{0}对{1}有帮助吗？")
    ),
    "symptom>disease": ("Can {0} be a sign of {1}?", "{0}会是{1}的表现吗？"),
}
# For a link of a chain that the message does not name: the medicine in "fever, what and how much?"
_UNNAMED = {
    "examine": ("a test for {}", "{}的检查"),
    "medicine": ("medicine for {}", "治{}的药"),
    "surgery": ("surgery for {}", "{}手术"),
    "treatment": ("treatment for {}", "{}的治疗"),
}


class Need(NamedTuple):
    question: str
    name: str | None = None  # Its transition, where the message has several.
    in_general: str = ""  # The same without the asker's details, which no document speaks of.


def needs_of(intent: Intent, *, claim: bool) -> list[Need]:
    """A claim or one short question is judged as asked. Others get a question for each need."""
    short = len(intent.text) <= _LONGEST_AS_ASKED.get(intent.language, 0)
    transitions = intent.transitions[:_MOST_NEEDS]
    if not claim and (len(transitions) > 1 or not short):
        questions = [_question(intent, transition) for transition in transitions]
        if questions and all(questions):
            names = [
                f"{t.source}>{t.target}" if len(transitions) > 1 else None for t in transitions
            ]
            return list(map(Need, questions, names))
    in_general = _question(intent, transitions[0]) if transitions and not claim else ""
    return [Need(intent.text if short else _gist(intent), None, in_general)]


def _question(intent: Intent, transition: Transition) -> str:
    side = int(intent.language == "zh")
    wording = _QUESTIONS.get(f"{transition.source}>{transition.target}") or _QUESTIONS.get(
        transition.target
    )
    if not (wording and intent.mentions):
        return ""
    named = [mention.text for mention in intent.mentions if mention.concept == transition.source]
    if named:
        subject = (" and ", "和")[side].join(list(dict.fromkeys(named))[:2])
    else:
        subject = _UNNAMED.get(transition.source, ("{}", "{}"))[side].format(
            intent.mentions[0].text
        )
    targets = [m.text for m in intent.mentions if m.concept == transition.target]
    if (
        named
        and targets
        and (pairing := _BOTH_NAMED.get(f"{transition.source}>{transition.target}"))
    ):
        return pairing[side].format(subject, targets[0])
    return wording[side].format(subject)


def _gist(intent: Intent) -> str:
    """The last few sentences of a long message that ask or name something."""
    text = intent.text
    spans = sentence_spans(text) or [(0, len(text))]
    telling = [
        text[start:end]
        for start, end in spans
        if text[end - 1] in "?？" or any(start <= m.start < end for m in intent.mentions)
    ]
    return (" ".join(telling[-4:]) or text[slice(*spans[-1])])[-_LONGEST_GIST:]
