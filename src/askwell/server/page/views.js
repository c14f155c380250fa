// The two tabs under a question. Each asks the service when it is first shown.

import { post } from "./api.js";
import { announce, byId, el, fill, keepingFocus } from "./dom.js";
import { downloadEvidence, evidenceView } from "./evidence.js";
import { Job } from "./job.js";
import { markedCount, Reader } from "./reader.js";
import { documents, hasLibrary, usesLibrary } from "./sources.js";
import { empty, failed, loading, offerDocuments } from "./states.js";
import { say } from "./words.js";

const tabs = {
  evidence: { job: new Job(), draw: drawEvidence },
  reader: { job: new Job(), draw: drawReader },
};

let current = "evidence";
let asking = null; // {question, sides, claim, correctable}
let opened = null; // The document in the reader.
let sought = null; // A sentence to go to in it.

function pending(job, waiting, request, summary) {
  if (job.idle) {
    announce(waiting);
    job.run(request).then((latest) => {
      if (latest && job === tabs[current].job) showViews();
      if (latest && job.result) announce(summary(job.result));
    });
  }
  const retry = () => {
    job.clear();
    showViews();
    byId(`${current}-tab`).focus();
  };
  return job.failure ? failed(job.failure, retry) : loading(waiting);
}

function drawEvidence(job) {
  if (!documents().length && !usesLibrary()) {
    return empty(
      say("noSources"),
      say(hasLibrary() ? "libraryOff" : "noSourcesNext"),
      offerDocuments(),
    );
  }
  const opener = ({ document, sentence }) => {
    const own = documents().find(({ id, title }) => id === document.id && title === document.title);
    return own && (() => openDocument(own, sentence));
  };
  if (job.result) return evidenceView(job.result, { ...asking, opener });
  const { question, sides } = asking;
  const request = () =>
    post("ask", { question, sides, documents: documents(), library: usesLibrary() });
  return pending(job, say("searching"), request, ({ evidence }) => say("found", evidence.length));
}

function drawReader(job) {
  const held = documents();
  if (!held.length) return empty(say("nothingToRead"), say("nothingToReadNext"), offerDocuments());
  if (!held.includes(opened)) opened = held[0];
  const option = (item) => el("option", { selected: item === opened }, item.title || item.id);
  const onchange = ({ target }) => openDocument(held[target.selectedIndex]);
  const menu =
    held.length > 1 &&
    el("p", { class: "document-menu" }, [
      el("label", { for: "opened" }, say("document")),
      el("select", { id: "opened", onchange }, held.map(option)),
    ]);
  if (!job.result) {
    const request = () =>
      post("read", { question: asking.question, sides: asking.sides, document: opened });
    return [
      menu,
      pending(job, say("judging"), request, (reading) => say("marked", markedCount(reading))),
    ];
  }
  const reader = new Reader(job.result, asking);
  const sentence = sought;
  sought = null;
  queueMicrotask(() => reader.goTo(sentence)); // Once it is in the page.
  return [menu, reader.nodes];
}

export function showViews() {
  byId("view-bar").hidden = !asking;
  for (const [name, { job, draw }] of Object.entries(tabs)) {
    const shown = Boolean(asking) && name === current;
    Object.assign(byId(`${name}-tab`), { ariaSelected: shown, tabIndex: shown ? 0 : -1 });
    const panel = byId(name);
    panel.hidden = !shown;
    keepingFocus(() => fill(panel, shown && draw(job)));
    panel.ariaBusy = job.running;
  }
  byId("download-evidence").hidden =
    current !== "evidence" || !tabs.evidence.job.result?.evidence.length;
}

/** For a new question, or for none. With no argument, for the same one over other documents. */
export function renewViews(next = asking) {
  asking = next;
  for (const { job } of Object.values(tabs)) job.clear();
  showViews();
}

export function openDocument(document, sentence = null) {
  if (document !== opened) tabs.reader.job.clear();
  [current, opened, sought] = ["reader", document, sentence];
  showViews();
  if (!asking) byId("question").focus();
}

export function setUpViews() {
  const choose = (name) => {
    current = name;
    showViews();
    byId(`${name}-tab`).focus();
  };
  for (const name of Object.keys(tabs)) {
    byId(`${name}-tab`).onclick = () => choose(name);
    byId(`${name}-tab`).onkeydown = ({ key }) => {
      if (key === "ArrowLeft" || key === "ArrowRight")
        choose(name === "reader" ? "evidence" : "reader");
    };
  }
  byId("download-evidence").onclick = () => downloadEvidence(tabs.evidence.job.result);
}
