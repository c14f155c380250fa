// The form that corrects a question's transitions, marked words and flags.

import { button, byId, el, fill } from "./dom.js";
import { conceptName, say, transitionName } from "./words.js";

/** A group of tick boxes, and a way to read the ticked values back. */
function choices(legend, values, describe, isTicked, spoken = () => null) {
  const boxes = values.map((value) =>
    el("input", {
      type: "checkbox",
      checked: Boolean(isTicked(value)),
      "aria-label": spoken(value),
    }),
  );
  const labels = values.map((value, place) =>
    el("label", { class: "choice" }, boxes[place], describe(value)),
  );
  return {
    node: values.length > 0 && el("fieldset", {}, el("legend", {}, legend), el("div", {}, labels)),
    ticked: () => values.filter((_, place) => boxes[place].checked),
  };
}

export function editGraph(row, found, graph, save) {
  const dialog = byId("editor");
  const has = (ends) => row.transitions.some((own) => String(own) === String(ends));
  const sources = Object.entries(graph).map(([source, targets]) =>
    choices(
      `${conceptName(source)} →`,
      targets.map((target) => [source, target]),
      (ends) => conceptName(ends[1]),
      has,
      transitionName,
    ),
  );
  // A model of plain labels has concepts and no transitions.
  const plain = Object.values(graph).every((targets) => !targets.length);
  const labels = choices(say("graph"), plain ? Object.keys(graph) : [], conceptName, (name) =>
    row.concepts.includes(name),
  );
  const mentions = choices(
    say("mentionsLegend"),
    found,
    ({ concept, start, end }) =>
      `${[...row.text].slice(start, end).join("")} (${conceptName(concept)})`,
    ({ start }) => row.mentions.some((kept) => kept.start === start),
  );
  const names = say("flags");
  const flags = choices(
    say("flagsLegend"),
    Object.keys(names),
    (flag) => names[flag],
    (flag) => row[flag],
  );

  function onsubmit(event) {
    event.preventDefault();
    const transitions = sources.flatMap((source) => source.ticked());
    const concepts = [
      ...transitions.flat(),
      ...labels.ticked(),
      ...mentions.ticked().map(({ concept }) => concept),
    ];
    dialog.close();
    save({
      text: row.text,
      transitions,
      concepts: [...new Set(concepts)].sort(),
      mentions: mentions.ticked(),
      ...Object.fromEntries(
        Object.keys(names).map((flag) => [flag, flags.ticked().includes(flag)]),
      ),
    });
  }

  fill(
    dialog,
    el("form", { onsubmit }, [
      el("h2", { id: "editor-heading" }, say("correctGraph")),
      el("p", { class: "editor-question", dir: "auto" }, row.text),
      el("p", { class: "hint" }, say("editorHint")),
      [...sources, labels, mentions, flags].map(({ node }) => node),
      el("div", { class: "actions" }, [
        button(say("cancel"), () => dialog.close()),
        el("button", { class: "primary" }, say("save")),
      ]),
    ]),
  );
  dialog.showModal();
}
