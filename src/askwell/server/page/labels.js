// A label is always a sign and a word, as well as a colour.

import { correctLabel, correctedLabel } from "./corrections.js";
import { announce, el, linked } from "./dom.js";
import { say } from "./words.js";

const SIGNS = {
  support: "+",
  oppose: "−",
  mixed: "±",
  neutral: "○",
  relevant: "●",
  irrelevant: "×",
};

export const sign = (label) =>
  el("span", { class: `sign ${label}`, "aria-hidden": "true", "data-sign": SIGNS[label] });

export const labelName = (label) => say("labels")[label];

/** In training data a relevant sentence with no side is neutral, whatever the question. */
export const shownLabel = (label, claim) => (label === "neutral" && !claim ? "relevant" : label);

export function labelMenu(pair, claim, onChange, attributes = {}) {
  const chosen = correctedLabel(pair) ?? "";
  const choices = claim
    ? ["support", "oppose", "neutral", "irrelevant"]
    : ["neutral", "irrelevant"];
  const onchange = ({ target }) => {
    correctLabel(pair, target.value);
    announce(
      target.value
        ? say("yourLabel", labelName(shownLabel(target.value, claim)))
        : say("noCorrection"),
    );
    onChange();
  };
  const option = (value, text) => el("option", { value, selected: value === chosen }, text);
  return el("select", { "aria-label": say("correctLabel"), onchange, ...attributes }, [
    option("", say("correct")),
    choices.map((label) => option(label, labelName(shownLabel(label, claim)))),
  ]);
}

export function yourLabel(pair, claim) {
  const label = shownLabel(correctedLabel(pair), claim);
  return label && el("span", { class: "yours" }, say("yourLabel", labelName(label)));
}

/** Where a sentence comes from, on one line. */
export function sourceLine(document, { section, page } = {}) {
  const details = [
    section !== document.title && section,
    page && say("page", page),
    document.date,
    document.study_type,
  ];
  return el("p", { class: "source" }, [
    document.retracted && [el("strong", { class: "retracted" }, say("retracted")), " "],
    el("cite", {}, linked(document.title || document.url || say("untitled"), document.url)),
    details.filter(Boolean).map((detail) => [" · ", el("bdi", {}, detail)]),
  ]);
}
