// The mark for new talk, and the texts that save themselves: a recap, and a player's notes.
import { autosave } from "./autosave.js";
import { complain } from "./notices.js";

const storyTab = document.getElementById("tab-story");
const jots = document.querySelector("[data-jots]");
const READ = `read at ${location.pathname}`;

function markNewTalk() {
  const newest = document.querySelector("#log > .talk:not(.own)")?.id;
  if (!storyTab) return;
  if (newest && storyTab.checked) localStorage.setItem(READ, newest);
  const unread = Boolean(newest) && newest !== localStorage.getItem(READ);
  storyTab.parentElement.classList.toggle("unread", unread);
  storyTab.title = unread ? "New talk" : "";
}

document.addEventListener("table-changed", markNewTalk);
document.querySelector(".tabs")?.addEventListener("change", markNewTalk);

if (jots) {
  const save = autosave(jots, "write", jots.dataset.jots);
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([data-open])");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    save().then(() => location.assign(link.href), complain);
  });
}

// The journal follows the night as it is played, and a new night as it begins.
async function followRecap() {
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  for (const part of ["#recap", ".nights"]) {
    const [old, fresh] = [document, page].map((each) => each.querySelector(part));
    if (fresh && fresh.textContent !== old.textContent) old.replaceWith(fresh);
  }
}
let waiting = null;
if (document.getElementById("recap")) {
  document.addEventListener("table-changed", () => {
    clearTimeout(waiting);
    waiting = setTimeout(() => followRecap().catch(() => {}), 700);
  });
}
