// Empty, loading and error states, and the service's notices.

import { button, byId, el, fill } from "./dom.js";
import { languageOf, say } from "./words.js";

export const empty = (heading, next, ...more) =>
  el("div", { class: "state" }, el("h2", {}, heading), el("p", {}, next), more);

export const loading = (text) =>
  el(
    "p",
    { class: "state loading" },
    el("span", { class: "spinner", "aria-hidden": "true" }),
    text,
  );

/** What went wrong, and what to do next. */
export function explained({ status }) {
  const wording = say("failures");
  return wording[status] ?? (status >= 400 && status < 500 ? wording.refused : wording.failed);
}

export function failed(failure, retry) {
  const detail = failure.message && el("p", { class: "hint", lang: "en" }, failure.message);
  const state = empty(...explained(failure), detail, retry && button(say("retry"), retry));
  state.classList.add("failure");
  state.setAttribute("role", "alert");
  return state;
}

export const offerDocuments = () =>
  el("div", { class: "actions" }, [
    button(say("addFiles"), () => byId("add-files").click()),
    button(say("paste"), () => byId("paste").click()),
  ]);

export function noticeList(notices) {
  // These two have places of their own, at the top and the foot of the page.
  const shown = notices.filter(({ kind }) => kind !== "emergency" && kind !== "not_advice");
  const items = shown.map(({ text }) => el("li", { lang: languageOf(text) }, text));
  return items.length > 0 && el("ul", { class: "notices" }, items);
}

export function showEmergency(text) {
  const banner = byId("emergency");
  if (banner.textContent === text) return;
  fill(banner, text && el("p", { lang: languageOf(text) }, text));
  if (text) banner.scrollIntoView();
}

export function welcome(askThis) {
  const step = ([heading, text]) => el("li", {}, el("h3", {}, heading), el("p", {}, text));
  const examples = say("examples").map((text) => button(text, () => askThis(text)));
  return el("div", { class: "welcome" }, [
    el("h2", {}, say("welcome")),
    el("ol", {}, say("steps").map(step)),
    el("p", { class: "examples" }, say("tryOne"), examples),
  ]);
}
