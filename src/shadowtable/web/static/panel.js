// The panel shows a form, a sheet or a menu. It is drawn again whenever the game or its own input changes.
import { save } from "./commands.js";
import { morph } from "./morph.js";

const dialog = document.getElementById("panel");
const content = document.getElementById("panel-content");
const error = document.getElementById("panel-error");

let address = null;
let home = null; // The builder, to which the forms that it opens return.
let place = null; // How the builder was left: its scrolling, open lists and searches.
let latest = 0;
let saving = Promise.resolve();
let typing = null; // A text that is saved at the next pause.

const PAUSE = 800;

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
  const [mine, at] = [++latest, address];
  const response = await fetch(at).catch(() => null);
  const text = response ? await response.text() : "The table did not answer.";
  if (mine !== latest || at !== address) return false; // Something newer has been typed since.
  if (address === home && response?.status >= 400 && response.status < 500) {
    dialog.close(); // The draft is finished, or gone.
    return false;
  }
  if (!response?.ok) throw new Error(text);
  const searches = searchesNow();
  await morph(content, text);
  search(searches);
  // Morphing sets attributes, which a control stops following once it has been touched.
  for (const input of content.querySelectorAll("input:is([type=radio], [type=checkbox])")) input.checked = input.defaultChecked;
  for (const option of content.querySelectorAll("option[selected]")) option.selected = true;
  const step = content.querySelector("[data-home]")?.dataset.home;
  if (step !== undefined) home = at;
  if (step) home.searchParams.set("v.step", step);
  return true;
}

const pinsOf = (form) => JSON.parse(form?.dataset.pins ?? "{}");

// What held for the old choice says nothing of the new one, even before the form is drawn again.
function unpin(form, name) {
  address.searchParams.delete(`v.standing.${name}`);
  if (form.dataset.pins) form.dataset.pins = JSON.stringify({ ...pinsOf(form), [`standing.${name}`]: undefined });
}

// Every word must be somewhere in an item, or in its heading.
function narrow(box) {
  const words = box.value.toLowerCase().split(/\s+/);
  for (const item of box.parentElement.querySelectorAll(".item")) {
    const text = `${item.parentElement.dataset.heading ?? ""} ${item.textContent}`.toLowerCase();
    item.hidden = !words.every((word) => text.includes(word));
  }
}

const searchesNow = () => new Map([...content.querySelectorAll("[data-narrows]")].map((box) => [box.id, box.value]));

function search(searches) {
  for (const box of content.querySelectorAll("[data-narrows]")) {
    const wanted = searches.get(box.id) ?? "";
    if (box.value !== wanted) box.value = wanted;
    narrow(box);
  }
}

function placeNow() {
  const open = [...content.querySelectorAll("details[id]")].map((each) => [each.id, each.open]);
  return { top: dialog.scrollTop, open: new Map(open), searches: searchesNow() };
}

function returnTo({ top, open, searches }) {
  for (const each of content.querySelectorAll("details[id]")) each.open = open.get(each.id) ?? each.open;
  search(searches);
  dialog.scrollTop = top;
}

// A form that saves itself sends each field as it changes, in order.
function saveField(form, name, value, at = address) {
  const fixed = Object.fromEntries([...form.querySelectorAll("[type=hidden]")].map((input) => [input.name, input.value]));
  const command = { ...JSON.parse(form.dataset.send), values: { ...fixed, [name]: value } };
  saving = saving.then(async () => {
    if (at.searchParams.get(`v.${name}`) !== value) return; // Overtaken by more typing.
    try {
      await save(command);
      // The saved text is tidied, which would take the space from under someone who is still typing.
      const focused = document.activeElement;
      const forget = () => at.searchParams.get(`v.${name}`) === value && at.searchParams.delete(`v.${name}`);
      if (focused.name === name && focused.maxLength > 0) focused.addEventListener("blur", forget, { once: true });
      else forget();
    } catch ({ message }) {
      if (value) panel.complain(message); // An empty field is about to be filled.
    }
    panel.refresh();
  });
}

// Words wait for a pause, so that a name is one step to undo and not one for each letter.
function saveSoon(form, name, value) {
  const at = address;
  clearTimeout(typing?.timer);
  typing = { save: () => saveField(form, name, value, at), timer: setTimeout(saveTyping, PAUSE) };
}

function saveTyping() {
  clearTimeout(typing?.timer);
  typing?.save();
  typing = null;
}

export const panel = {
  get isOpen() {
    return dialog.open;
  },
  holds: (element) => dialog.contains(element),

  async open(path) {
    const returning = path === home;
    saveTyping();
    if (address === home) place = placeNow();
    address = returning ? home : new URL(path, location.href);
    error.hidden = true;
    if (!dialog.open) {
      home = place = null;
      content.replaceChildren();
    }
    content.querySelector("form[data-pins]")?.removeAttribute("data-pins"); // They belong to the panel that is left.
    // A change in the game may start a newer drawing before this one is done.
    const opened = address;
    await saving;
    const wasOpen = dialog.open;
    while (!(await draw())) if (address !== opened || dialog.open !== wasOpen) return;
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
    content.querySelector("h2").tabIndex = -1;
    content.querySelector("h2").focus();
    content.querySelector("[aria-current=step]")?.scrollIntoView({ block: "nearest", inline: "center" });
    if (returning && place) returnTo(place);
  },

  refresh() {
    if (dialog.open) draw().catch(({ message }) => panel.complain(message));
  },

  // Untouched fields follow their defaults, which the game can move. A form's pins hold those that must not.
  followGame() {
    if (!dialog.open) return;
    for (const [name, value] of Object.entries(pinsOf(content.querySelector("form[data-pins]")))) {
      if (!address.searchParams.has(`v.${name}`)) address.searchParams.set(`v.${name}`, value);
    }
    panel.refresh();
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
  unpin(form, name);
  error.hidden = true;
  latest++;
  if (!("saves" in form.dataset)) panel.refresh();
  else if (target.maxLength > 0) saveSoon(form, name, value);
  else saveField(form, name, value);
});

content.addEventListener("focusout", saveTyping);

content.addEventListener("click", ({ target }) => {
  const shown = target.closest("[data-shows]")?.dataset.shows;
  if (shown) document.getElementById(shown).scrollIntoView({ behavior: "smooth" });
});

dialog.addEventListener("click", ({ target, clientX, clientY }) => {
  const { left, top } = dialog.getBoundingClientRect();
  if (target === dialog && (clientX < left || clientY < top)) dialog.close();
});
