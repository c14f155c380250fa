// Calls to the service, which asks for its key if it has one.

import { byId, fill } from "./dom.js";
import { recall, remember } from "./storage.js";
import { say } from "./words.js";

/** `status` is 0 when there was no answer. */
export class Failure extends Error {
  constructor(status, detail = "") {
    super(detail);
    this.status = status;
  }
}

let key = recall("sessionStorage", "key");

/** Whether the reader gave one. */
function askForKey() {
  const dialog = byId("key-dialog");
  fill(byId("key-hint"), say(key ? "keyWrong" : "keyHint"));
  byId("key-form").onsubmit = (event) => {
    event.preventDefault();
    key = byId("key").value.trim();
    remember("sessionStorage", "key", key);
    event.target.reset();
    dialog.close("given");
  };
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "given"), { once: true });
  });
}

async function call(path, options = {}) {
  const headers = { ...options.headers, ...(key && { Authorization: `Bearer ${key}` }) };
  const response = await fetch(path, { ...options, headers }).catch(() => null);
  if (!response) throw new Failure(0);
  if (response.status === 401 && (await askForKey())) return call(path, options);
  const body = await response.json().catch(() => null);
  if (!response.ok || !body) throw new Failure(response.status, body?.detail);
  return body;
}

export const getInfo = () => call("v1/info");

export const post = (job, body) =>
  call(`v1/${job}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

export const upload = (name, content) =>
  call(`v1/documents?${new URLSearchParams({ name })}`, {
    method: "POST",
    headers: { "Content-Type": "application/octet-stream" },
    body: content,
  });
