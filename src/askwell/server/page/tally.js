// The count of documents on each side, as a bar.

import { el } from "./dom.js";
import { labelName, sign } from "./labels.js";
import { say } from "./words.js";

const ORDER = ["support", "oppose", "mixed", "neutral"];

export function tallyBar(tally) {
  const total = ORDER.reduce((sum, side) => sum + tally[side], 0);
  const part = (side) =>
    tally[side] > 0 && el("span", { class: side, style: { "flex-grow": tally[side] } }, sign(side));
  const entry = (side) => el("li", {}, sign(side), `${labelName(side)} `, el("b", {}, tally[side]));
  return (
    total > 0 &&
    el("div", { class: "tally" }, [
      el("h2", {}, say("tally", total)),
      el("p", { class: "hint" }, say("tallyHint")),
      el("div", { class: "bar", "aria-hidden": "true" }, ORDER.map(part)),
      el("ul", { class: "legend" }, ORDER.map(entry)),
    ])
  );
}
