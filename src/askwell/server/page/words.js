// The page's own wording, in the reader's language.

import { fill } from "./dom.js";
import en from "./words/en.js";
import zh from "./words/zh.js";

const WORDS = { en, zh };

export let language = "en";

export function say(key, ...values) {
  const words = WORDS[language][key];
  return typeof words === "function" ? words(...values) : words;
}

/** A concept of the user's own graph goes by its own name. */
export function conceptName(concept) {
  const names = WORDS[language].concepts;
  return Object.hasOwn(names, concept) ? names[concept] : concept.replaceAll("_", " ");
}

export const transitionName = (ends) => ends.map(conceptName).join(" → ");

/** For `lang`, so that a screen reader uses the right voice on text that is not the page's own. */
export const languageOf = (text) => (/\p{Script=Han}/u.test(text) ? "zh" : "en");

export function speak(chosen) {
  language = chosen;
  document.documentElement.lang = chosen === "zh" ? "zh-Hans" : "en";
  const each = (name, use) => {
    for (const node of document.querySelectorAll(`[data-${name}]`))
      use(node, say(node.dataset[name]));
  };
  each("say", fill);
  each("placeholder", (node, text) => node.setAttribute("placeholder", text));
  each("label", (node, text) => node.setAttribute("aria-label", text));
}
