// A control with `data-uploads` posts its file, if it has one, and the rest of its data to that address.
import { ask } from "./ask.js";
import { complain, hush } from "./notices.js";

const PATIENCE = 120_000;

async function upload(control) {
  const { uploads, ...fields } = control.dataset;
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  if (control.files) body.set("file", control.files[0]);
  hush();
  const { status, text } = await ask(uploads, { method: "POST", headers: { "X-CSRFToken": document.body.dataset.csrf }, body }, PATIENCE);
  if (!status || status >= 400) complain({ message: status < 500 ? text : "The table did not take that. Try again." });
  if (control.files) control.value = "";
}

document.addEventListener("change", ({ target }) => target.matches("[data-uploads]") && target.files.length && upload(target));
document.addEventListener("click", ({ target }) => target.matches("button[data-uploads]") && upload(target));
