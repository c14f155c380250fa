// What a question asks: its words by concept, and its graph.

import { correctGraph, correctedGraph } from "./corrections.js";
import { button, byId, el, fill, keepingFocus, withSpans } from "./dom.js";
import { drawGraph, tint } from "./graph.js";
import { editGraph } from "./graph-editor.js";
import { conceptName, languageOf, say, transitionName } from "./words.js";

let showsWhole = false;

/** In the shape of a training row. */
const rowOf = ({ text, transitions, concepts, mentions, health, claim, emergency }) => ({
  text,
  transitions: transitions.map(({ source, target }) => [source, target]),
  concepts: concepts.map(({ concept }) => concept),
  mentions: mentions.map(({ concept, start, end }) => ({ concept, start, end })),
  health,
  claim,
  emergency,
});

const mention = ({ concept }, words) =>
  el(
    "mark",
    { class: "tinted", style: tint(concept) },
    words,
    "\u00a0",
    el("small", {}, conceptName(concept)),
  );

function kindOf(intent, sides) {
  if (intent.claim) return say("claim");
  return sides ? say("treatedAsClaim") : intent.health && intent.claim === false && say("notClaim");
}

export function showIntent(intent, sides, graph) {
  const section = byId("intent");
  section.hidden = !intent;
  if (!intent) return;
  const redraw = () => keepingFocus(() => showIntent(intent, sides, graph));
  const save = (row) => {
    correctGraph(intent.text, row);
    redraw();
    byId("edit-graph").focus();
  };
  const toggleWhole = ({ target }) => {
    showsWhole = target.checked;
    redraw();
  };
  const corrected = correctedGraph(intent.text);
  const row = corrected ?? rowOf(intent);
  const scored = ({ source, target, score }) =>
    el("li", {}, transitionName([source, target]), " ", el("b", {}, `${Math.round(score * 100)}%`));
  const kind = kindOf(intent, sides);
  const figure = el("figure");
  fill(section, [
    el("div", {}, [
      el("h2", { id: "intent-heading" }, say("intentHeading")),
      el(
        "p",
        { class: "asked-words", dir: "auto", lang: languageOf(row.text) },
        withSpans(row.text, row.mentions, mention),
      ),
      el("ul", { class: "facts" }, [
        corrected
          ? row.transitions.map((ends) => el("li", {}, transitionName(ends)))
          : intent.transitions.map(scored),
        corrected ? el("li", { class: "yours" }, say("corrected")) : kind && el("li", {}, kind),
      ]),
      el("div", { class: "intent-actions" }, [
        button(say("correctGraph"), () => editGraph(row, rowOf(intent).mentions, graph, save), {
          id: "edit-graph",
        }),
        corrected && button(say("undo"), () => save(null)),
        el("label", { class: "choice" }, [
          el("input", {
            id: "whole-graph",
            type: "checkbox",
            checked: showsWhole,
            onchange: toggleWhole,
          }),
          say("wholeGraph"),
        ]),
      ]),
    ]),
    figure,
  ]);
  const drawn =
    (showsWhole || row.concepts.length > 0) &&
    drawGraph(row, figure.clientWidth, showsWhole ? graph : null);
  fill(figure, drawn || el("p", { class: "hint" }, say("noTransition")));
}
