// One document, with each sentence marked by its stance on the question.

import { correctedLabel } from "./corrections.js";
import { button, el, fill, unseen, withSpans } from "./dom.js";
import { labelMenu, labelName, shownLabel, sign, sourceLine, yourLabel } from "./labels.js";
import { noticeList } from "./states.js";
import { languageOf, say } from "./words.js";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

const modelLabel = ({ relevance, stance }) => stance ?? relevance;

export const markedCount = (reading) =>
  reading.paragraphs
    .flatMap(({ sentences }) => sentences)
    .filter(({ relevance }) => relevance === "relevant").length;

export class Reader {
  #sentences = [];
  #chosen = null;
  #panel = el("aside", { class: "card reader-panel", "aria-label": say("correctLabel") });

  constructor(reading, asking) {
    this.reading = reading;
    this.asking = asking;
    const { document, notices, paragraphs } = reading;
    const article = el("article", { class: "card", onkeydown: (event) => this.#onKey(event) }, [
      el("h2", { lang: languageOf(document.title) }, document.title || say("untitled")),
      (document.url || document.date || document.study_type || document.retracted) &&
        sourceLine({ ...document, title: document.url ?? document.source }),
      paragraphs.map((paragraph, place) => this.#paragraph(paragraph, paragraphs[place - 1])),
      document.credit && el("p", { class: "hint credit" }, document.credit),
    ]);
    // One stop for Tab in the whole text. The arrow keys do the rest.
    this.#sentences[0]?.node.setAttribute("tabindex", 0);
    this.#showPanel();
    this.nodes = [
      noticeList(notices),
      el("div", { class: "reading" }, article, this.#sentences.length > 0 && this.#panel),
    ];
  }

  goTo(text) {
    const entry = this.#sentences.find(({ pair }) => pair.sentence === text);
    this.#choose(entry);
    entry?.node.scrollIntoView({ block: "center" });
  }

  #paragraph({ text, section, page, sentences }, previous) {
    const mark = (judged, sentence) => {
      const pair = { question: this.reading.question, sentence, document: this.reading.document };
      const entry = {
        pair,
        judged,
        node: el("span", { role: "button", tabindex: -1, onclick: () => this.#choose(entry) }),
      };
      this.#sentences.push(entry);
      return this.#paint(entry);
    };
    return [
      page && page !== previous?.page && el("p", { class: "page-number" }, say("page", page)),
      section && section !== previous?.section && el("h3", { lang: languageOf(section) }, section),
      el("p", { lang: languageOf(text) }, withSpans(text, sentences, mark)),
    ];
  }

  #label({ pair, judged }) {
    return shownLabel(correctedLabel(pair), this.asking.claim) ?? modelLabel(judged);
  }

  #paint(entry) {
    const { node, pair } = entry;
    const label = this.#label(entry);
    const corrected = Boolean(correctedLabel(pair));
    const spoken = corrected ? say("yourLabel", labelName(label)) : labelName(label);
    node.className = `sentence ${label}${corrected ? " corrected" : ""}`;
    return fill(
      node,
      (corrected || label !== "irrelevant") && [sign(label), unseen(`${spoken}: `)],
      pair.sentence,
    );
  }

  #choose(entry) {
    if (!entry) return;
    const last = this.#chosen ?? this.#sentences[0];
    last.node.tabIndex = -1;
    last.node.ariaCurrent = null;
    this.#chosen = entry;
    entry.node.tabIndex = 0;
    entry.node.ariaCurrent = "true";
    this.#showPanel();
    entry.node.focus({ preventScroll: true });
    entry.node.scrollIntoView({ block: "nearest" });
  }

  #onKey(event) {
    const place = this.#sentences.findIndex(({ node }) => node === event.target);
    if (place < 0 || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.key in STEPS) {
      this.#choose(this.#sentences[place + STEPS[event.key]]);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#choose(this.#sentences[place]);
      this.#panel.querySelector("select")?.focus();
    } else return;
    event.preventDefault();
  }

  #legend() {
    const labels = this.#sentences.map((entry) => this.#label(entry));
    const always = this.reading.sides ? ["support", "oppose", "neutral"] : ["relevant"];
    const shown = [...new Set([...always, ...labels])].filter((label) => label !== "irrelevant");
    const count = (label) => el("b", {}, labels.filter((own) => own === label).length);
    return shown.map((label) => el("li", {}, sign(label), `${labelName(label)} `, count(label)));
  }

  #showPanel() {
    const chosen = this.#chosen;
    const { claim, correctable } = this.asking;
    const legend = el("ul", { class: "legend" }, this.#legend());
    const yours = el("p", {}, chosen && yourLabel(chosen.pair, claim));
    const repaint = () => {
      for (const entry of this.#sentences)
        if (entry.pair.sentence === chosen.pair.sentence) this.#paint(entry);
      fill(legend, this.#legend());
      fill(yours, yourLabel(chosen.pair, claim));
    };
    const after = this.#sentences.indexOf(chosen) + 1;
    const next = [...this.#sentences.slice(after), ...this.#sentences].find(
      (entry) => this.#label(entry) !== "irrelevant",
    );
    fill(this.#panel, [
      legend,
      chosen
        ? el("div", { class: "chosen" }, [
            el("blockquote", { lang: languageOf(chosen.pair.sentence) }, chosen.pair.sentence),
            el("p", {}, say("modelLabel", labelName(modelLabel(chosen.judged)))),
            correctable && labelMenu(chosen.pair, claim, repaint),
            yours,
          ])
        : el("p", { class: "hint" }, say("readerHint")),
      next && button(say("nextMarked"), () => this.#choose(next)),
    ]);
  }
}
