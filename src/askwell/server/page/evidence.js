// The quotes of an answer, side by side.

import { correctedLabel } from "./corrections.js";
import { button, el, fill } from "./dom.js";
import { saveTable } from "./downloads.js";
import { labelMenu, labelName, sign, sourceLine, yourLabel } from "./labels.js";
import { empty, noticeList } from "./states.js";
import { tallyBar } from "./tally.js";
import { languageOf, say, transitionName } from "./words.js";

const SHOWN_AT_FIRST = 5;
const SIDES = ["support", "oppose", "neutral"];

let quotesMade = 0;

function quoteCard(item, { question, claim, correctable, opener }) {
  const pair = { question, ...item };
  const id = `quote-${(quotesMade += 1)}`;
  const lang = languageOf(item.sentence);
  const open = opener(item);
  const yours = el("p", {}, yourLabel(pair, claim));
  const context = el("div", { class: "context", id: `${id}-context`, hidden: true }, [
    el("p", { lang }, item.before, el("mark", {}, item.sentence), item.after),
    open && button(say("openInDocument"), open),
  ]);
  const toggle = ({ currentTarget }) => {
    context.hidden = !context.hidden;
    currentTarget.ariaExpanded = !context.hidden;
  };
  const about = { "aria-describedby": id };
  return el("li", { class: "quote", tabindex: -1 }, [
    el("blockquote", { id, lang }, item.sentence),
    sourceLine(item.document, item),
    yours,
    el("div", { class: "quote-actions" }, [
      button(say("context"), toggle, {
        class: "quiet",
        "aria-expanded": "false",
        "aria-controls": context.id,
        ...about,
      }),
      correctable && labelMenu(pair, claim, () => fill(yours, yourLabel(pair, claim)), about),
    ]),
    context,
  ]);
}

function column(label, heading, items, asking) {
  const cards = items.map((item) => quoteCard(item, asking));
  const list = el("ol", {}, cards.slice(0, SHOWN_AT_FIRST));
  const showAll = ({ currentTarget }) => {
    list.append(...cards.slice(SHOWN_AT_FIRST));
    cards[SHOWN_AT_FIRST].focus();
    currentTarget.remove();
  };
  const hint = say("columnHints")[label];
  return el("section", { class: `column ${label}`, "aria-label": heading }, [
    el(
      "h3",
      {},
      sign(label),
      `${heading} `,
      el("b", {}, say("quotes", items.length)),
      hint && [" ", el("small", {}, hint)],
    ),
    items.length ? list : el("p", { class: "none" }, say("noQuotes")),
    items.length > SHOWN_AT_FIRST &&
      button(say("showMore", items.length - SHOWN_AT_FIRST), showAll),
  ]);
}

function columns({ evidence, tally }, asking) {
  if (tally) {
    return SIDES.map((side) =>
      column(
        side,
        labelName(side),
        evidence.filter(({ stance }) => stance === side),
        asking,
      ),
    );
  }
  return [...new Set(evidence.map(({ need }) => need))].map((need) => {
    const heading = need ? transitionName(need.split(">")) : labelName("relevant");
    return column(
      "relevant",
      heading,
      evidence.filter((item) => item.need === need),
      asking,
    );
  });
}

/** `asking.opener(item)` is a function that opens the quote's document, where the page has it. */
export function evidenceView(answer, asking) {
  const problems = answer.problems.map(({ cause }) => ({ text: cause }));
  const notices = noticeList([...answer.notices, ...problems]);
  if (!answer.evidence.length)
    return [notices, empty(say("nothingFound"), say("nothingFoundNext"))];
  const credits = new Set(answer.evidence.map(({ document }) => document.credit).filter(Boolean));
  return [
    answer.tally && tallyBar(answer.tally),
    notices,
    el("div", { class: "columns" }, columns(answer, asking)),
    [...credits].map((credit) => el("p", { class: "hint credit" }, credit)),
  ];
}

export function downloadEvidence({ question, evidence }) {
  const rowOf = ({ sentence, stance, score, document, section, page }) => ({
    question,
    sentence,
    stance,
    score,
    your_label: correctedLabel({ question, sentence, document }),
    title: document.title,
    url: document.url,
    section,
    page,
    date: document.date,
    study_type: document.study_type,
    retracted: document.retracted,
    document: document.id,
    credit: document.credit,
    note: say("notAdvice"),
  });
  saveTable("evidence.csv", evidence.map(rowOf));
}
