// The Prep page: it follows the game and other tabs, and searches the notes.
import { ask } from "./ask.js";
import "./editor.js";
import { morph } from "./morph.js";
import { finished, redraw } from "./notes.js";
import { complain } from "./notices.js";

const outline = document.getElementById("outline");
const found = document.getElementById("found-notes");
const search = document.getElementById("search-notes");
const AGAIN = 700;

let timer = null;

// The simulator answers with how far it has got.
async function refresh(ids) {
  clearTimeout(timer);
  await redraw(outline.dataset.note, ids.filter((id) => document.getElementById(id)));
  clearTimeout(timer);
  if (document.querySelector("[data-working]")) timer = setTimeout(() => refresh(["opposition"]), AGAIN);
}

// A page that nobody looks at starts no simulation.
const follow = () => !document.hidden && refresh(["outline", "note", "opposition"]);
document.addEventListener("table-changed", follow);
document.addEventListener("visibilitychange", follow);

search.addEventListener("input", async () => {
  const words = search.value.trim();
  const { status, text } = words ? await ask(`prep/search?${new URLSearchParams({ words })}`) : {};
  if (words !== search.value.trim()) return;
  if (status === 200) await morph(found, text);
  [found.hidden, outline.hidden] = [!words, Boolean(words)];
});
search.addEventListener("keydown", ({ key }) => key === "Enter" && found.querySelector("a")?.click());

document.addEventListener("click", (event) => {
  // What a chip rolls is shown below the opposition.
  if (event.target.closest("[data-chip]")) document.body.classList.add("rolling");
  const link = event.target.closest("a[href]:not([data-open])");
  if (!link || event.ctrlKey || event.metaKey || !document.getElementById("editor")) return;
  event.preventDefault();
  finished().then(() => location.assign(link.href), complain);
});

// A form that asks for a name is ready to be typed in.
new MutationObserver(() => {
  const title = document.querySelector("#change-new_run #field-title, #change-new_note #field-title, #change-new_member #field-title");
  if (title && document.activeElement.id === "panel-title") title.focus();
}).observe(document.getElementById("panel"), { attributes: true, subtree: true, attributeFilter: ["open", "tabindex"] });

outline.querySelector(".here")?.scrollIntoView({ block: "nearest" });
