// The panel shows a form, a sheet or a menu. It is drawn again whenever the game or its own input changes.
import { ask } from "./ask.js";
import { Silence, flush, save } from "./commands.js";
import { morphControls } from "./morph.js";
import { complain, hush } from "./notices.js";
import { narrow, placeNow, returnTo, search, searchesNow } from "./place.js";

const dialog = document.getElementById("panel");
const content = document.getElementById("panel-content");
const back = document.getElementById("panel-back");

let address = null; // Of what is shown, with whatever has been chosen in it.
let opener = null; // The address that its button gave.
let home = null; // The builder, to which the forms that it opens return.
let place = null; // How the builder was left.
let touched = false; // It holds choices that have not been sent.
let aside = null; // A form that was left with such choices, or for a look at the rules.
let latest = 0;
let opening = null; // The panel that is on its way.
let outdated = false; // A drawing was asked for meanwhile.
let origin = null; // What had the focus before.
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

async function fetched(at) {
  const { status, type, text } = await ask(at);
  if (!status) throw new Silence("The table did not answer.");
  if (status >= 500 && status !== 503) throw new Error(`Shadowtable failed with error ${status}.`);
  if (status >= 400) throw Object.assign(new Error(text), { gone: status < 429 });
  if (!type.startsWith("text/html") || !text.includes('id="panel-title"')) throw new Error("There is no such panel.");
  return text;
}

// The panel's address stands after the page's own, so Back and a reload find it. A closed panel's step is used again.
function remember(at) {
  const hash = at ? `#${at.pathname.split("/").pop()}${at.search}` : "";
  if (hash === location.hash) return;
  const step = !at || history.state?.spent ? "replaceState" : "pushState";
  history[step]({ spent: !at }, "", location.pathname + location.search + hash);
}

async function draw(html) {
  const searches = searchesNow();
  const atHeading = document.activeElement === content.querySelector("h2");
  await morphControls(content, html);
  if (atHeading && document.activeElement.matches("body, h2")) focusHeading();
  search(searches);
  const step = content.querySelector("[data-home]")?.dataset.home;
  if (step !== undefined) home = address;
  if (step) home.searchParams.set("v.step", step);
  if (step) home.searchParams.set("actor", content.querySelector("[data-home]").dataset.actor);
}

function focusHeading() {
  Object.assign(content.querySelector("h2"), { tabIndex: -1 }).focus({ preventScroll: true });
}

function show() {
  back.hidden = !aside;
  back.textContent = aside ? `‹ Back to ${aside.title}` : "";
  if (!dialog.open) {
    origin = document.activeElement;
    dialog.show();
  }
  remember(new URL(opener));
  dialog.scrollTop = 0;
  focusHeading();
  content.querySelector("[data-focus]")?.focus();
  content.querySelector("[aria-current=step]")?.scrollIntoView({ block: "nearest", inline: "center" });
}

// A text that is too long stays in its field, and goes nowhere else.
const overlong = () => content.querySelector("input[pattern]:invalid");

function refuse(input) {
  const label = input.labels[0].textContent.trim();
  complain({ message: `${label} is ${[...input.value].length} characters long. ${input.title}.` });
}

// `returns` brings the form back when the panel that took its place is closed.
function setAside(returns = false) {
  pin();
  const title = (content.querySelector("h2 > span:last-child:not(.label)") ?? content.querySelector("h2")).lastChild.textContent.trim();
  aside = { address, opener, home, place, touched, title, returns, top: dialog.scrollTop, copy: content.cloneNode(true) };
}

// Keeps what is worth keeping of the panel that makes way for another.
function makeRoom(glance) {
  if (!dialog.open) home = place = null;
  else if (address === home) place = placeNow();
  else if (glance || touched) setAside(glance);
  if (!dialog.open || aside?.address === address) content.replaceChildren();
}

const pinsOf = (form) => JSON.parse(form?.dataset.pins ?? "{}");

// Untouched fields follow their defaults, which the game can move. A form's pins hold those that must not.
function pin() {
  for (const [name, value] of Object.entries(pinsOf(content.querySelector("form[data-pins]")))) {
    if (!address.searchParams.has(`v.${name}`)) address.searchParams.set(`v.${name}`, value);
  }
}

// What held for the old choice says nothing of the new one, even before the form is drawn again.
function unpin(form, name) {
  for (const held of [`standing.${name}`, `helped.${name}`]) {
    address.searchParams.delete(`v.${held}`);
    if (form.dataset.pins) form.dataset.pins = JSON.stringify({ ...pinsOf(form), [held]: undefined });
  }
}

// A form that saves itself sends each field as it changes, in order.
function saveField(form, name, value, at = address) {
  const fixed = Object.fromEntries([...form.querySelectorAll("[type=hidden]")].map((input) => [input.name, input.value]));
  const command = { ...JSON.parse(form.dataset.send), values: { ...fixed, [name]: value } };
  const current = () => at.searchParams.get(`v.${name}`) === value; // Not overtaken by more typing.
  const forget = () => current() && at.searchParams.delete(`v.${name}`);
  const saved = () => {
    // The saved text is tidied, which would take the space from under someone who is still typing.
    const focused = document.activeElement;
    if (focused.name === name && focused.pattern) focused.addEventListener("blur", forget, { once: true });
    else forget();
  };
  save(command, current)
    .then(saved, (problem) => value && complain(problem)) // An empty field is about to be filled.
    .then(panel.refresh);
  flush().catch(complain);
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
  holds: (element) => dialog.contains(element),
  isOpen: () => dialog.open,
  awaited: () => opening,

  // Shows what the page's address names.
  followAddress() {
    const path = location.hash.slice(1);
    if (/^[a-z-]+(\?|$)/.test(path)) panel.open(path).catch(complain);
    else if (dialog.open) panel.close();
  },

  // False while a text is too long, which is then said.
  fits() {
    if (overlong()) refuse(overlong());
    return !overlong();
  },

  // Nothing changes until the new panel has come, so a failure leaves the old one in working order.
  async open(path, { glance = false } = {}) {
    const at = path === home ? home : new URL(path, location.href);
    if (at.href === aside?.opener) return panel.resume();
    if (dialog.open && address === home && !panel.fits()) return;
    const mine = (opening = { path });
    saveTyping();
    hush();
    outdated = false;
    latest++;
    try {
      await flush();
      const html = await fetched(at);
      if (opening !== mine) return; // Closed since, or another was asked for.
      const returning = at === home;
      makeRoom(glance);
      [address, opener, touched] = [at, at.href, false];
      await draw(html);
      show();
      if (returning && place) returnTo(place);
    } finally {
      if (opening === mine) opening = null;
    }
    if (outdated) panel.followGame();
  },

  // Back to the form that was set aside.
  resume() {
    const form = aside;
    aside = opening = null;
    if (dialog.open && touched) setAside();
    ({ address, opener, home, place, touched } = form);
    hush();
    content.replaceChildren(...form.copy.childNodes);
    show();
    dialog.scrollTop = form.top;
    panel.refresh();
  },

  async refresh() {
    const mine = ++latest;
    outdated = true;
    if (!dialog.open || opening) return;
    try {
      const html = await fetched(address);
      if (mine !== latest) return; // Something newer has been typed since.
      const long = overlong();
      const text = long?.value;
      await draw(html);
      if (long && long.value !== text) long.value = text;
    } catch (problem) {
      if (mine !== latest) return;
      if (problem.gone && address === home) panel.close(); // The draft is finished, or removed.
      else complain(problem);
    }
  },

  followGame() {
    if (dialog.open) pin();
    panel.refresh();
  },

  // What was chosen has been sent, or its moment has passed.
  forgetChoices() {
    [aside, touched] = [null, false];
  },

  // False if no builder is open behind this panel.
  goHome() {
    if (home && home !== address) panel.open(home).catch((problem) => (problem.gone ? panel.close() : complain(problem)));
    return Boolean(home);
  },

  leave() {
    if (aside?.returns) return panel.resume();
    if (!home || home === address) return panel.close();
    touched = false;
    panel.goHome();
  },

  close() {
    saveTyping();
    if (dialog.open && touched) setAside();
    if (aside) aside.returns = false;
    [opening, touched] = [null, false];
    if (!dialog.open) return;
    if (dialog.contains(document.activeElement)) document.activeElement.blur(); // Or the next key would count as typing.
    dialog.close();
    remember(null);
    origin?.focus({ preventScroll: true });
  },
};

// Only what has been touched goes into the address, so the other fields keep following their defaults.
content.addEventListener("input", ({ target }) => {
  const { form, name } = target;
  if ("narrows" in target.dataset) narrow(target);
  if (!form || !name) return;
  const saves = "saves" in form.dataset;
  touched ||= "send" in form.dataset && !saves;
  hush();
  latest++;
  if (target.validity.patternMismatch) return refuse(target);
  const value = formValues(form)[name];
  address.searchParams.set(`v.${name}`, value);
  unpin(form, name);
  // With a change of spell, the form must know that its target was chosen to be helped.
  const helped = pinsOf(form)["helped.target"];
  if (helped) address.searchParams.set("v.helped.target", helped);
  // A new filter starts again at the first page, and a new page at its top.
  if ("filters" in form.dataset && name !== "page") address.searchParams.delete("v.page");
  if (name === "page") dialog.scrollTop = 0;
  if (!saves) panel.refresh();
  else if (target.pattern) saveSoon(form, name, value);
  else saveField(form, name, value);
});

back.addEventListener("click", panel.resume);
addEventListener("popstate", panel.followAddress);
content.addEventListener("focusout", saveTyping);
document.addEventListener("visibilitychange", saveTyping); // A phone that is put away runs no timer.

content.addEventListener("click", ({ target }) => {
  const shown = target.closest("[data-shows]")?.dataset.shows;
  if (shown) document.getElementById(shown).scrollIntoView({ behavior: "smooth" });
});

// Enter in the search box takes the first thing that those very words find.
content.addEventListener("submit", async ({ target }) => {
  if (!("takesFirst" in target.dataset)) return;
  await panel.refresh();
  content.querySelector(".found > :is(button, a)")?.click();
});
