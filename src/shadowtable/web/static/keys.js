// An element with `data-key` is pressed by that key. A plain letter counts only outside fields and panels.
import { panel } from "./panel.js";

const TYPING = "input:not([type=radio], [type=checkbox]), textarea, select";

document.addEventListener("keydown", (event) => {
  const { key, target, altKey, repeat } = event;
  const control = event.ctrlKey || event.metaKey;
  if (key === "Escape") return panel.isOpen() ? panel.close() : target.blur();
  if (key === "ArrowDown" || key === "ArrowUp") return walk(event, key === "ArrowDown" ? 1 : -1);
  if (!control && panel.awaited()?.path.startsWith("find?")) return typeAhead(event, panel.awaited());
  if (altKey || repeat || key?.length !== 1) return;
  const name = (control ? "Control+" : "") + (control && event.shiftKey && key.toUpperCase() === "Z" ? "Y" : key.toUpperCase());
  if (name !== "Control+K" && (target.matches(TYPING) || (!control && document.querySelector("#panel[open] form")))) return;
  const element = document.querySelector(`[data-key="${CSS.escape(name)}"]`);
  if (!element || (element.dataset.send && document.body.classList.contains("sending"))) return;
  event.preventDefault();
  if (element.matches(TYPING)) element.focus();
  else element.click();
});

// What is typed while Find is on its way belongs in its box.
function typeAhead(event, find) {
  const { typed = "" } = find;
  if (event.key === "Backspace") find.typed = typed.slice(0, -1);
  else if (event.key?.length === 1) find.typed = typed + event.key;
  else if (event.key !== "Enter") return;
  event.preventDefault();
}

document.addEventListener("focusin", ({ target }) => {
  const typed = panel.awaited()?.typed;
  if (!typed || !target.matches("[data-focus]")) return;
  target.value = typed;
  target.dispatchEvent(new Event("input", { bubbles: true }));
});

// Through the search box and what it has found.
function walk(event, step) {
  const stops = [...document.querySelectorAll("#panel[open] :is([data-takes-first] input, .found > button, .found > a)")];
  if (!stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
}
