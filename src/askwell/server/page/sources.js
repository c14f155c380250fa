// The reader's own documents. The service reads each file once, and only this page keeps it.

import { upload } from "./api.js";
import { announce, button, byId, el, fill } from "./dom.js";
import { explained, failed, loading } from "./states.js";
import { say } from "./words.js";

const PROBLEMS_SHOWN = 5;

const files = new Map(); // From a name to its documents.
let problems = [];
let opening = null;
let pastes = 0;
let info = null;
let onChange;
let onOpen;

export const documents = () => [...files.values()].flat();
export const hasLibrary = () => info?.library_documents > 0;
export const usesLibrary = () => hasLibrary() && byId("use-library").checked;

export function setInfo(given) {
  info = given;
  byId("files").accept = [...info.suffixes, ".gz"].join();
  showSources();
}

function keep(name, found) {
  // Two folders may each hold an abstract.pdf. Only the same content again is a replacement.
  const text = (held) => JSON.stringify(held.map(({ blocks }) => blocks));
  let own = name;
  for (let copy = 2; files.has(own) && text(files.get(own)) !== text(found); copy++) {
    own = `${name} (${copy})`;
  }
  if (!files.size) byId("use-library").checked = false; // As on the command line.
  files.delete(own);
  const taken = new Set(documents().map(({ id }) => id));
  for (const item of found) {
    while (taken.has(item.id)) item.id += "+";
    taken.add(item.id);
  }
  files.set(own, found);
  announce(say("added", own));
}

function forget(name) {
  files.delete(name);
  if (!files.size) byId("use-library").checked = true;
  showSources();
  byId("add-files").focus();
  onChange();
}

async function contentsOf(file) {
  const refused = (cause) => ({ documents: [], problems: [{ source: file.name, cause }] });
  if (file.size > info?.largest_file) return refused(say("fileTooLarge", info.largest_file / 1e6));
  return upload(file.name, file).catch((failure) =>
    refused(failure.message || explained(failure).join(": ")),
  );
}

async function addFiles(chosen) {
  problems = [];
  let added = false;
  for (const file of chosen) {
    opening = file.name;
    showSources();
    const contents = await contentsOf(file);
    problems.push(...contents.problems);
    if (contents.documents.length) {
      keep(file.name, contents.documents);
      added = true;
    }
  }
  opening = null;
  showSources();
  if (added) onChange();
}

async function addPasted(event) {
  event.preventDefault();
  const [text, given, url] = ["text", "title", "url"].map((name) => byId(`paste-${name}`).value);
  const title = given.trim() || say("pasted", pastes + 1);
  const row = JSON.stringify({ id: title, title, text, url });
  try {
    const contents = await upload("pasted.jsonl", row);
    if (!contents.documents.length) throw { status: 409, message: contents.problems[0].cause };
    pastes += 1;
    keep(title, contents.documents);
  } catch (failure) {
    fill(byId("paste-state"), failed(failure));
    return;
  }
  event.target.reset();
  byId("paste-dialog").close();
  showSources();
  onOpen(documents().at(-1));
  onChange();
}

function chip([name, found]) {
  const size = found.length > 1 && ` (${say("documentCount", found.length)})`;
  const open = button([el("bdi", {}, name), size], () => onOpen(found[0]), {
    title: found[0].title,
  });
  return el(
    "li",
    {},
    open,
    button("×", () => forget(name), { "aria-label": say("remove", name) }),
  );
}

function problemList() {
  const line = ({ source, cause }) => el("li", {}, el("bdi", {}, source), ": ", cause);
  const more = problems.length - PROBLEMS_SHOWN;
  const dismiss = () => {
    problems = [];
    showSources();
    byId("add-files").focus();
  };
  return el("div", { class: "problems" }, [
    el("strong", {}, say("notRead")),
    button(say("dismiss"), dismiss, { class: "quiet" }),
    el(
      "ul",
      {},
      problems.slice(0, PROBLEMS_SHOWN).map(line),
      more > 0 && el("li", {}, say("andMore", more)),
    ),
  ]);
}

export function showSources() {
  byId("library-choice").hidden = !hasLibrary();
  fill(byId("library-name"), say("library", info?.library_documents ?? 0));
  fill(byId("documents"), [...files].map(chip));
  fill(
    byId("file-state"),
    opening && loading(say("opening", opening)),
    problems.length > 0 && problemList(),
  );
}

function acceptDrops() {
  const cover = byId("drop-cover");
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    cover.hidden = false;
  });
  cover.addEventListener("dragleave", () => (cover.hidden = true));
  addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    cover.hidden = true;
    addFiles([...event.dataTransfer.files]);
  });
}

export function setUpSources(handlers) {
  ({ onChange, onOpen } = handlers);
  byId("add-files").onclick = () => byId("files").click();
  byId("files").onchange = ({ target }) => {
    addFiles([...target.files]);
    target.value = "";
  };
  byId("paste").onclick = () => {
    fill(byId("paste-state"));
    byId("paste-dialog").showModal();
  };
  byId("paste-dialog").querySelector("[data-close]").onclick = () => byId("paste-dialog").close();
  byId("paste-form").onsubmit = addPasted;
  byId("use-library").onchange = onChange;
  acceptDrops();
}
