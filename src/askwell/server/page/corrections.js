// The reader's corrections, as rows that `askwell train` takes. They never leave the page unasked.

import { button, byId, el, fill } from "./dom.js";
import { saveRows } from "./downloads.js";
import { say } from "./words.js";

const labels = { rows: new Map(), saved: true, kind: "evidence", offer: "downloadLabels" };
const graphs = { rows: new Map(), saved: true, kind: "intent", offer: "downloadGraphs" };

const keyOf = ({ question, sentence, document }) =>
  JSON.stringify([question, sentence, document.title]);

function change(set, key, row) {
  if (row) set.rows.set(key, row);
  else set.rows.delete(key);
  set.saved = !set.rows.size;
  showCorrections();
}

/** A `pair` is {question, sentence, document}. */
export const correctedLabel = (pair) => labels.rows.get(keyOf(pair))?.label;

export function correctLabel(pair, label) {
  const { question, sentence, document } = pair;
  // Training keeps a group on one side of its split.
  const row = {
    group: question,
    source: "corrected",
    title: document.title,
    question,
    sentence,
    label,
  };
  change(labels, keyOf(pair), label && row);
}

export const correctedGraph = (text) => graphs.rows.get(text);

export function correctGraph(text, row) {
  const id = `corrected-${Date.now().toString(36)}`;
  change(graphs, text, row && { id, source: "corrected", ...row });
}

function offer(set) {
  const download = () => {
    saveRows(`${set.kind}-corrections.jsonl`, [...set.rows.values()]);
    set.saved = true;
  };
  const command = el("code", {}, `askwell train ${set.kind}`);
  return set.rows.size > 0 && el("p", {}, button(say(set.offer, set.rows.size), download), command);
}

export function showCorrections() {
  const section = byId("corrections");
  section.hidden = !labels.rows.size && !graphs.rows.size;
  fill(section, [
    el(
      "div",
      {},
      el("h2", { id: "corrections-heading" }, say("corrections")),
      el("p", { class: "hint" }, say("correctionsHint")),
    ),
    el("div", {}, [labels, graphs].map(offer)),
  ]);
}

addEventListener("beforeunload", (event) => {
  if (!labels.saved || !graphs.saved) event.preventDefault();
});
