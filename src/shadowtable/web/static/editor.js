// The editor of a note.
import { PAUSE, autosave } from "./autosave.js";
import { post } from "./commands.js";
import { beforeActing } from "./notes.js";
import { complain } from "./notices.js";
import { suggestLinks } from "./suggestions.js";
import { upload } from "./uploads.js";

const editor = document.getElementById("editor");
if (editor) edit(editor.dataset, document.getElementById("note-text"), document.getElementById("note-title"));

function edit({ note, run }, area, title) {
  const save = autosave(area, "prep/save", note);
  let renaming = null;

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
  suggestLinks(area, { note, run }, insert);
  area.setSelectionRange(area.value.length, area.value.length);
  area.focus();
}
