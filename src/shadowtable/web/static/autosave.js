// A text is saved as it is typed. Each save says what it started from, so the server can keep another tab's edits too.
import { ask } from "./ask.js";
import { complain } from "./notices.js";

export const PAUSE = 700;
const LONGEST = 5_000; // Without a save, for someone who never pauses.
const RETRY = 3_000;

// Returns a function that saves at once.
export function autosave(area, address, note) {
  const status = document.getElementById("saving");
  const headers = { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf };
  let base = area.defaultValue; // Someone may have typed before this script came.
  let unanswered = null; // It may have arrived, so it is sent again before what was typed after it.
  let saving = null;
  let timer = null;
  let since = 0;

  const unsaved = () => area.value !== base || unanswered !== null;

  async function saveOnce() {
    const text = (unanswered ??= area.value);
    const answer = await ask(address, { method: "POST", headers, body: JSON.stringify({ note, base, text }) });
    if (answer.status !== 200) {
      const refused = answer.status < 500 && answer.status !== 429;
      if (refused) unanswered = null;
      else later(RETRY);
      throw new Error(refused ? answer.text : "Your text is not saved yet. It will be as soon as the table answers: keep this page open.");
    }
    unanswered = null;
    const merge = JSON.parse(answer.text);
    if (merge.clashed) document.getElementById("clash").hidden = false;
    // What was typed meanwhile started from what was sent, so the next save merges again.
    if (area.value !== text) base = text;
    else if ((base = merge.text) !== text) replaceAll(merge.text);
  }

  function replaceAll(text) {
    const { value, selectionStart, scrollTop } = area;
    const caret = text.startsWith(value.slice(0, selectionStart)) ? selectionStart : selectionStart + text.length - value.length;
    area.value = text;
    area.setSelectionRange(caret, caret);
    area.scrollTop = scrollTop;
  }

  async function saveAll() {
    try {
      while (unsaved()) await saveOnce();
      status.textContent = "Saved";
    } catch (problem) {
      status.textContent = "Not saved";
      throw problem;
    }
  }

  function save() {
    clearTimeout(timer);
    since = 0;
    return (saving ??= saveAll().finally(() => (saving = null)));
  }

  function later(wait) {
    clearTimeout(timer);
    timer = setTimeout(() => save().catch(complain), wait);
  }

  area.addEventListener("input", () => {
    status.textContent = "Saving…";
    since ||= Date.now();
    later(Date.now() - since > LONGEST ? 0 : PAUSE);
  });
  document.addEventListener("visibilitychange", () => later(0));
  addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());
  if (unsaved()) later(PAUSE);
  return save;
}
