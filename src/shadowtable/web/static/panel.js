// The panel shows a form, a sheet or a menu. It is drawn again whenever the game or its own input changes.
import { save } from "./commands.js";
import { morph } from "./morph.js";

const dialog = document.getElementById("panel");
const content = document.getElementById("panel-content");
const error = document.getElementById("panel-error");

let address = null;
let home = null; // The builder, to which the forms that it opens return.
let latest = 0;
let saving = Promise.resolve();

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
  content.querySelectorAll("[data-narrows]").forEach(narrow);
  if (content.querySelector("[data-home]")) home = address;
  return true;
}

function narrow(box) {
  const wanted = box.value.toLowerCase();
  for (const item of box.parentElement.querySelectorAll(".item")) item.hidden = !item.textContent.toLowerCase().includes(wanted);
}

// A form that saves itself sends each field as it changes, in order.
function saveField(form, name, value) {
  const at = address;
  const fixed = Object.fromEntries([...form.querySelectorAll("[type=hidden]")].map((input) => [input.name, input.value]));
  saving = saving.then(async () => {
    if (at.searchParams.get(`v.${name}`) !== value) return; // Overtaken by more typing.
    try {
      await save({ ...JSON.parse(form.dataset.send), values: { ...fixed, [name]: value } });
      if (at.searchParams.get(`v.${name}`) === value) at.searchParams.delete(`v.${name}`);
    } catch ({ message }) {
      panel.complain(message);
    }
    panel.refresh();
  });
}

export const panel = {
  get isOpen() {
    return dialog.open;
  },
  holds: (element) => dialog.contains(element),

  async open(path) {
    address = new URL(path, location.href);
    error.hidden = true;
    if (!dialog.open) {
      home = null;
      content.replaceChildren();
    }
    await saving;
    if (!(await draw())) return;
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
    content.querySelector("h2").tabIndex = -1;
    content.querySelector("h2").focus();
  },

  refresh() {
    if (dialog.open) draw().catch(({ message }) => panel.complain(message));
  },

  // False if no builder is open behind this panel.
  goHome() {
    if (home && home !== address) panel.open(home).catch(panel.close);
    return Boolean(home);
  },

  leave() {
    if (home === address || !panel.goHome()) panel.close();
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
  const { form, name } = target;
  if ("narrows" in target.dataset) narrow(target);
  if (!form || !name) return;
  const value = formValues(form)[name];
  address.searchParams.set(`v.${name}`, value);
  error.hidden = true;
  latest++;
  if ("saves" in form.dataset) saveField(form, name, value);
  else panel.refresh();
});

dialog.addEventListener("click", ({ target, clientX, clientY }) => {
  const { left, top } = dialog.getBoundingClientRect();
  if (target === dialog && (clientX < left || clientY < top)) dialog.close();
});
