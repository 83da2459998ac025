// A note is saved as it is typed. Each save says what it started from, so the server can keep another tab's edits too.
import { ask } from "./ask.js";
import { post } from "./commands.js";
import { beforeActing } from "./notes.js";
import { complain } from "./notices.js";
import { suggestLinks } from "./suggestions.js";
import { upload } from "./uploads.js";

const PAUSE = 700;
const LONGEST = 5_000; // Without a save, for someone who never pauses.
const RETRY = 3_000;

const editor = document.getElementById("editor");
if (editor) edit(editor.dataset, document.getElementById("note-text"), document.getElementById("note-title"));

function edit({ note, run }, area, title) {
  const status = document.getElementById("saving");
  const headers = { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf };
  let base = area.value;
  let saving = null;
  let renaming = null;
  let timer = null;
  let since = 0;

  async function saveOnce() {
    const text = area.value;
    const answer = await ask("prep/save", { method: "POST", headers, body: JSON.stringify({ note, base, text }) });
    if (answer.status !== 200) {
      const refused = answer.status < 500 && answer.status !== 429;
      if (!refused) later(RETRY);
      throw new Error(refused ? answer.text : "Your text is not saved yet. It will be as soon as the table answers: keep this page open.");
    }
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
      while (area.value !== base) await saveOnce();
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

  // By the browser's own command, so that Ctrl Z takes it back. What stands between « and » is then selected.
  function insert(snippet) {
    const { value, selectionStart: start, selectionEnd: end } = area;
    const atLineStart = !start || value[start - 1] === "\n";
    const [before, example = "", after = ""] = (snippet[0] === "\n" && !atLineStart ? `\n${snippet}` : snippet).split(/[«»]/);
    const chosen = snippet.includes("«") ? value.slice(start, end) : "";
    const middle = (before.endsWith("> ") ? chosen.replaceAll("\n", "\n> ") : chosen) || example;
    area.focus();
    document.execCommand("insertText", false, before + middle + after);
    area.setSelectionRange(start + before.length, start + before.length + middle.length);
  }

  async function addPictures(files) {
    for (const file of files) await upload("add-picture", { note, file }).then((name) => insert(`![[${name}]]\n`), complain);
  }

  function takePictures(event) {
    const { files, types } = event.clipboardData ?? event.dataTransfer;
    if (!files.length || (event.clipboardData && types.includes("text/plain"))) return;
    event.preventDefault();
    addPictures([...files]);
  }

  area.addEventListener("input", () => {
    status.textContent = "Saving…";
    since ||= Date.now();
    later(Date.now() - since > LONGEST ? 0 : PAUSE);
  });
  area.addEventListener("paste", takePictures);
  area.addEventListener("drop", takePictures);
  document.getElementById("note-picture").addEventListener("change", ({ target }) => {
    addPictures([...target.files]);
    target.value = "";
  });
  editor.addEventListener("click", ({ target }) => {
    const snippet = target.closest("[data-insert]")?.dataset.insert;
    if (snippet) insert(snippet);
  });
  title.addEventListener("change", () => {
    renaming = post("prep/change", JSON.stringify({ do: "rename", note, values: { title: title.value } }));
    renaming.catch(complain).then(() => setTimeout(() => (renaming = null), PAUSE));
  });

  beforeActing.push(save, () => renaming);
  document.addEventListener("visibilitychange", () => later(0));
  addEventListener("beforeunload", (event) => area.value !== base && event.preventDefault());
  suggestLinks(area, run, insert);
  area.setSelectionRange(base.length, base.length);
  area.focus();
}
