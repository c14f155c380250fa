"""The wording of every notice, in English and Chinese."""

from askwell.answer.results import Notice, NoticeKind

_WORDING: dict[NoticeKind, tuple[str, str]] = {
    "emergency": (
        "Get help now. This may be an emergency: call your local emergency number (911 in the US, "
        "999 in the UK, 112 in Europe) or go to an emergency department. If you are thinking of "
        "ending your life or hurting yourself, you are not alone: call or text a crisis line (988 "
        "in the US and Canada, 116 123 in the UK and Ireland), and ask someone to stay with you.",
        "请立即求助。这可能是紧急情况：请拨打当地急救电话（中国大陆 120，台湾 119，香港 999），"
        "或马上去急诊。如果你有结束生命或伤害自己的念头，你不是一个人：请拨打心理援助热线"
        "（中国大陆 12356，台湾 1925），并请身边的人陪着你。",
    ),
    "language": (
        "Askwell reads English and Chinese only, and this seems to be neither. "
        "If it is urgent, call your local emergency number.",
        "Askwell 只能阅读英文和中文。如果情况紧急，请拨打当地急救电话。",
    ),
    "not_health": (
        "This does not seem to be about health, so nothing was searched. "
        "If it is, name the condition, symptom or treatment.",
        "这似乎不是健康问题，因此没有检索。如果是，请写明疾病、症状或治疗方法。",
    ),
    "other_language": (
        "Documents in a language other than the question's were left out, since Askwell does not "
        "translate. Ask in Chinese to read Chinese ones.",
        "不是中文的文档未予阅读，因为 Askwell 不做翻译。要查英文文档，请用英文提问。",
    ),
    "nothing_found": (
        "No relevant sentence was found in these documents.",
        "这些文档中没有找到相关的句子。",
    ),
    "no_sides": (
        "Askwell takes no sides in this language: these quotes may point either way.",
        "Askwell 对中文问题不判断支持或反对：以下引文与问题相关，观点请自行阅读。",
    ),
    "few_documents": (
        "This rests on only {count} {documents}, which is too little to settle a question.",
        "以上内容仅来自 {count} 份文档，不足以得出结论。",
    ),
    "narrowed": (
        "Only the {count} sentences that best match the question were judged. "
        "The documents may say more.",
        "只判断了与问题最匹配的 {count} 个句子，文档中可能还有其他相关内容。",
    ),
    "retracted": (
        "A retracted paper is marked as such, takes no side and is not counted.",
        "已撤稿的论文有标注，不分立场，也不计数。",
    ),
    "ask_a_professional": (
        "For your own case, ask a doctor or pharmacist.",
        "具体到个人情况，请咨询医生或药师。",
    ),
    "pubmed": (
        "PubMed was searched for: {terms}. Abstracts may be under copyright; see NCBI's disclaimer "
        "and copyright notice at https://www.ncbi.nlm.nih.gov/About/disclaimer.html",
        "已在 PubMed 检索：{terms}。摘要可能受版权保护，NCBI 的免责与版权声明见 "
        "https://www.ncbi.nlm.nih.gov/About/disclaimer.html",
    ),
    "not_advice": (
        "These are quotes from documents, not medical advice.",
        "以上是文档中的引文，不是医疗建议。",
    ),
}


def notice(kind: NoticeKind, language: str, *, count: int = 0, terms: str = "") -> Notice:
    english, chinese = _WORDING[kind]
    documents = "document" if count == 1 else "documents"
    wording = chinese if language == "zh" else english
    return Notice(kind, wording.format(count=f"{count:,}", documents=documents, terms=terms))
