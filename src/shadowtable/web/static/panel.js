// The panel shows a form, a sheet or a menu. It is drawn again whenever the game or its own input changes.
import { morph } from "./morph.js";

const dialog = document.getElementById("panel");
const content = document.getElementById("panel-content");
const error = document.getElementById("panel-error");

let address = null;
let latest = 0;

export function formValues(form) {
  const values = {};
  for (const { name, type, value, checked } of form.elements) {
    if (!name) continue;
    if (type !== "checkbox" && type !== "radio") values[name] = value;
    else values[name] = [values[name], checked && value].filter(Boolean).join(",");
  }
  return values;
}

async function draw() {
  const mine = ++latest;
  const response = await fetch(address).catch(() => null);
  const text = response ? await response.text() : "The table did not answer.";
  if (mine !== latest) return false; // Something newer has been typed since.
  if (!response?.ok) throw new Error(text);
  await morph(content, text);
  // Morphing sets attributes, which a control stops following once it has been touched.
  for (const input of content.querySelectorAll("input:is([type=radio], [type=checkbox])")) input.checked = input.defaultChecked;
  for (const option of content.querySelectorAll("option[selected]")) option.selected = true;
  return true;
}

export const panel = {
  get isOpen() {
    return dialog.open;
  },
  holds: (element) => dialog.contains(element),

  async open(path) {
    address = new URL(path, location.href);
    error.hidden = true;
    if (!dialog.open) content.replaceChildren();
    if (!(await draw())) return;
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
    content.querySelector("h2").tabIndex = -1;
    content.querySelector("h2").focus();
  },

  refresh() {
    if (dialog.open) draw().catch(({ message }) => panel.complain(message));
  },

  close() {
    dialog.close();
  },

  complain(message) {
    error.textContent = message;
    error.hidden = false;
  },
};

// Only what has been touched goes into the address, so the other fields keep following their defaults.
content.addEventListener("input", ({ target }) => {
  if (!target.form || !target.name) return;
  address.searchParams.set(`v.${target.name}`, formValues(target.form)[target.name]);
  error.hidden = true;
  panel.refresh();
});

dialog.addEventListener("click", ({ target, clientX, clientY }) => {
  const { left, top } = dialog.getBoundingClientRect();
  if (target === dialog && (clientX < left || clientY < top)) dialog.close();
});
