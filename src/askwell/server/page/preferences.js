// Language and theme follow the browser until the reader chooses.

import { byId, fill } from "./dom.js";
import { recall, remember } from "./storage.js";
import { language, say, speak } from "./words.js";

const systemDark = matchMedia("(prefers-color-scheme: dark)");
let theme = recall("localStorage", "theme");

const otherTheme = () => ((theme ? theme === "dark" : systemDark.matches) ? "light" : "dark");
const otherLanguage = () => (language === "zh" ? "en" : "zh");

function show() {
  if (theme) document.documentElement.dataset.theme = theme;
  fill(byId("theme"), say(otherTheme()));
  fill(byId("language"), say("otherLanguage")).lang = otherLanguage();
}

export function setUpPreferences(onLanguage) {
  const wanted = recall("localStorage", "language") ?? navigator.language;
  speak(wanted.startsWith("zh") ? "zh" : "en");
  show();
  systemDark.addEventListener("change", show);
  byId("theme").onclick = () => {
    theme = otherTheme();
    remember("localStorage", "theme", theme);
    show();
  };
  byId("language").onclick = () => {
    speak(otherLanguage());
    remember("localStorage", "language", language);
    show();
    onLanguage();
  };
}
