// The preview follows the file and each choice about it.
import { ask } from "./ask.js";
import { morphControls } from "./morph.js";

const PATIENCE = 120_000;
const form = document.getElementById("import");
let latest = 0;

function warn(message) {
  Object.assign(document.getElementById("silence"), { textContent: message, hidden: !message });
}

async function send(body) {
  const mine = ++latest;
  form.setAttribute("aria-busy", true);
  const { status, text } = await ask(location.href, { method: "POST", body }, PATIENCE);
  if (status === 204) return location.assign(form.dataset.home);
  if (mine !== latest) return;
  form.removeAttribute("aria-busy");
  const fresh = new DOMParser().parseFromString(text ?? "", "text/html").getElementById("preview");
  if (!fresh) return warn(status < 500 ? text : "The table did not answer. If you have saved the file since, choose it again.");
  warn("");
  await morphControls(document.getElementById("preview"), fresh.innerHTML);
  if (status !== 200) form.scrollIntoView();
}

let fileName = "";

form.addEventListener("change", async ({ target }) => {
  const body = new FormData(form);
  const anotherFile = target.files && body.get("file").name !== fileName;
  fileName = body.get("file").name;
  // Other columns need other matches. The same file, mended, keeps them.
  for (const name of [...body.keys()]) {
    if ((anotherFile || target.name === "sheet") && /^(column-|doubt-|page)/.test(name)) body.delete(name);
  }
  if (anotherFile) body.delete("sheet");
  await send(body);
  if (target.name === "page") document.getElementById("read").scrollIntoView();
});

// A browser says nothing when the same file is chosen again, unless it was cleared.
form.elements.file.addEventListener("click", ({ target }) => (target.value = ""));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = new FormData(form);
  body.set("apply", event.submitter.value);
  send(body);
});
