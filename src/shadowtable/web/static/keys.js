// An element with `data-key` is pressed by that key. A plain letter counts only outside fields and panels.
import { panel } from "./panel.js";

const TYPING = "input:not([type=radio], [type=checkbox]), textarea, select";

document.addEventListener("keydown", (event) => {
  const { key, target, altKey, repeat } = event;
  const control = event.ctrlKey || event.metaKey;
  if (key === "Escape") return panel.isOpen() ? panel.close() : target.blur();
  if (key === "ArrowDown" || key === "ArrowUp") return walk(event, key === "ArrowDown" ? 1 : -1);
  if (altKey || repeat || key?.length !== 1) return;
  const name = (control ? "Control+" : "") + (control && event.shiftKey && key.toUpperCase() === "Z" ? "Y" : key.toUpperCase());
  if (name !== "Control+K" && (target.matches(TYPING) || (!control && document.querySelector("#panel[open] form")))) return;
  const element = document.querySelector(`[data-key="${CSS.escape(name)}"]`);
  if (!element || (element.dataset.send && document.body.classList.contains("sending"))) return;
  event.preventDefault();
  if (element.matches(TYPING)) element.focus();
  else element.click();
});

// Through the search box and what it has found.
function walk(event, step) {
  const stops = [...document.querySelectorAll("#panel[open] :is([data-takes-first] input, .found > button, .found > a)")];
  if (!stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
}
