// Joins the parts of the page.

import { getInfo, post } from "./api.js";
import { showCorrections } from "./corrections.js";
import { byId, fill, keepingFocus } from "./dom.js";
import { showIntent } from "./intent.js";
import { Job } from "./job.js";
import { setUpPreferences } from "./preferences.js";
import { setInfo, setUpSources, showSources } from "./sources.js";
import { failed, loading, showEmergency, welcome } from "./states.js";
import { openDocument, renewViews, setUpViews, showViews } from "./views.js";
import { language, say } from "./words.js";

const box = byId("question");
const job = new Job(); // Its result is {info, intent, sides}, with no intent until one is asked.

/** The intent comes first and alone, so that an emergency notice waits for no document. */
async function ask(question) {
  const sides = byId("sides").checked;
  const running = job.run(async () => {
    const info = await getInfo(); // Each time, since the library may have grown.
    setInfo(info);
    const intent = question && (await post("intent", { texts: [question] })).results[0];
    return { info, intent, sides };
  });
  renewViews(null);
  if (question) show();
  if (!(await running)) return;
  show();
  const { info, intent } = job.result ?? {};
  if (!intent) return;
  const correctable = [...question].length <= info.longest_judged_question;
  renewViews({ question, sides, claim: sides || Boolean(intent.claim), correctable });
}

function askThis(question) {
  box.value = question;
  box.setCustomValidity("");
  box.focus();
  ask(question);
}

function show() {
  const { info, intent, sides } = job.result ?? {};
  // A notice stays until another question has been read.
  if (intent) {
    const wording = info.emergency_notice;
    showEmergency(intent.emergency ? (wording[intent.language] ?? wording[language]) : "");
  }
  keepingFocus(() => showIntent(intent, sides, info?.graph));
  const state = () => {
    if (job.failure) return failed(job.failure, () => askThis(box.value.trim()));
    return job.running ? loading(say("understanding")) : welcome(askThis);
  };
  fill(byId("welcome"), !intent && state());
}

function setUpForm() {
  const form = byId("ask-form");
  form.onsubmit = (event) => {
    event.preventDefault();
    box.setCustomValidity(box.value.trim() ? "" : say("typeQuestion"));
    if (box.reportValidity()) ask(box.value.trim());
  };
  box.oninput = () => box.setCustomValidity("");
  box.onkeydown = (event) => {
    // While Chinese is being composed, Enter chooses the characters. Safari says so only by 229.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229)
      return;
    event.preventDefault();
    form.requestSubmit();
  };
  byId("sides").onchange = () => job.result?.intent && ask(job.result.intent.text);
}

setUpPreferences(() =>
  [show, showSources, showViews, showCorrections].forEach((redraw) => redraw()),
);
setUpSources({ onChange: () => renewViews(), onOpen: openDocument });
setUpViews();
setUpForm();
matchMedia("(max-width: 760px)").addEventListener("change", show);
show();
ask("");
