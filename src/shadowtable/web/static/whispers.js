// Whom the box speaks to, and the whispers that a seat has yet to read.
import { alertIfNeeded } from "./alerts.js";
import { tell } from "./notices.js";

const box = document.querySelector(".roll-box");
const pinned = document.getElementById("whispers");
const seat = `${location.pathname.split("/", 3).join("/")} ${document.body.dataset.seat}`;
const [CHOSEN, READ] = ["speaks to", "whisper read"].map((what) => `${what} at ${seat}`);

// What is meant for a few must never go to all because a list or a page was drawn again. If they have left, it is refused.
function keepChoice() {
  const { to, secret } = box.elements;
  const { hearer = "", name, alone = false } = JSON.parse(sessionStorage.getItem(CHOSEN) ?? "{}");
  if (![...to.options].some(({ value }) => value === hearer)) to.add(new Option(name, hearer));
  to.value = hearer;
  if (secret) secret.checked = alone;
  box.classList.toggle("whispering", Boolean(hearer));
}

function choose({ target }) {
  const { to, secret, text } = box.elements;
  if (target === text) return;
  const choice = target === secret ? { alone: secret.checked } : { hearer: to.value, name: to.selectedOptions[0].text };
  sessionStorage.setItem(CHOSEN, JSON.stringify(choice));
  keepChoice();
  if (target === to) text.focus();
}

if (box) {
  box.addEventListener("change", choose);
  box.addEventListener("submit", keepChoice);
  document.addEventListener("table-changed", keepChoice);
  addEventListener("pageshow", keepChoice);
  keepChoice();
}

// The newest first.
function unread() {
  const whispers = [...document.querySelectorAll("#log > .whisper:not(.own)")];
  const read = whispers.findIndex(({ id }) => id === localStorage.getItem(READ));
  return read < 0 ? whispers : whispers.slice(0, read);
}

function pin() {
  const [list, whispers] = [pinned.firstElementChild, unread()];
  const ids = whispers.map(({ id }) => `pinned-${id}`);
  if (ids.join() === [...list.children].map(({ id }) => id).join()) return;
  pinned.hidden = !whispers.length;
  list.replaceChildren(...whispers.map((each, at) => Object.assign(each.cloneNode(true), { id: ids[at] })));
  alertIfNeeded();
}

function markRead() {
  const [newest] = unread();
  if (newest) localStorage.setItem(READ, newest.id);
  if (pinned) pin();
}

// The GM's log is mostly in view.
function announce() {
  const [newest] = unread();
  if (newest && !newest.offsetParent) tell(`${newest.querySelector("b").textContent}. It is in the log.`);
  markRead();
}

document.addEventListener("table-changed", pinned ? pin : announce);
pinned?.querySelector("button").addEventListener("click", markRead);
document.getElementById("tab-story")?.addEventListener("change", markRead);
