// A term of the rules opens its definition where it stands. The page marks them, so that no push carries any of it.
import { ask } from "./ask.js";

const spellings = document.querySelector("[data-terms]").dataset.terms.split("|").filter(Boolean);
const escaped = (text) => text.replace(/[^\w ]/g, "\\$&");
// "limit" is also "Limit" and "limits", but "Force" is never "force". The longest spelling wins.
const forms = [...spellings].sort((a, b) => b.length - a.length).map((each) => `[${each[0]}${each[0].toUpperCase()}]${escaped(each.slice(1))}`);
const TERM = new RegExp(`\\b(${forms.join("|")})s?\\b`, "g");
const PLACES = "[data-prose], p.parts, .forecast .pool, p.asked, .sheet div.item > .name";
const GAP = 8;

const bubble = Object.assign(document.createElement("div"), { id: "definition", className: "definition", hidden: true, tabIndex: -1 });
bubble.setAttribute("role", "dialog");
bubble.setAttribute("aria-label", "Definition");
let asked = null; // The term whose definition is shown, or on its way.

function button(text, spelling) {
  const term = Object.assign(document.createElement("button"), { type: "button", className: "term", textContent: text });
  term.dataset.term = spelling;
  term.setAttribute("aria-haspopup", "dialog");
  term.setAttribute("aria-label", `Define ${text}`);
  return term;
}

// Each term once in a place. On a sheet only a whole label is one, so that an armor jacket is not Armor.
function mark(place) {
  const whole = place.matches(".name");
  const seen = new Set([...place.querySelectorAll(".term")].map((each) => each.dataset.term.toLowerCase()));
  const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const node of texts) {
    if (node.parentElement.closest("button, a") || !(whole || node.parentElement.closest("p"))) continue;
    const pieces = [];
    let done = 0;
    for (const { 0: text, 1: spelling, index } of node.data.matchAll(TERM)) {
      if (seen.has(spelling.toLowerCase()) || (whole && text !== node.data.trim())) continue;
      seen.add(spelling.toLowerCase());
      pieces.push(node.data.slice(done, index), button(text, spelling));
      done = index + text.length;
    }
    if (done) node.replaceWith(...[...pieces, node.data.slice(done)].filter(Boolean));
  }
}

// What is folded away waits until it is opened, which spares the log.
function markAll() {
  for (const place of document.querySelectorAll(PLACES)) if (!place.closest("details:not([open])")) mark(place);
  changes.takeRecords();
}

async function define(term) {
  asked = term;
  const { left, top, bottom } = term.getBoundingClientRect();
  const { status, text } = await ask(`term?name=${encodeURIComponent(term.dataset.term)}`);
  if (asked !== term) return;
  if (status === 200) bubble.innerHTML = text;
  else bubble.textContent = "The table did not answer.";
  bubble.hidden = false;
  const { offsetWidth: width, offsetHeight: height } = bubble;
  bubble.style.left = `${Math.max(GAP, Math.min(left, innerWidth - width - GAP))}px`;
  bubble.style.top = `${top > height + 2 * GAP ? top - height - GAP : bottom + GAP}px`;
  bubble.focus({ preventScroll: true });
}

function dismiss() {
  if (bubble.contains(document.activeElement)) asked?.focus({ preventScroll: true });
  [asked, bubble.hidden] = [null, true];
}

document.addEventListener("click", ({ target }) => {
  const term = target.closest(".term");
  if (term && term !== asked) define(term);
  else if (!bubble.contains(target) || target.closest("a")) dismiss();
});

// Before the panel hears of it, which would close too.
addEventListener("keydown", (event) => event.key === "Escape" && asked && (event.stopPropagation(), dismiss()), true);
for (const moving of ["wheel", "touchmove", "resize", "popstate"]) addEventListener(moving, dismiss, { passive: true });

const changes = new MutationObserver(markAll);
if (spellings.length) {
  document.body.append(bubble);
  changes.observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["open"] });
  markAll();
}
