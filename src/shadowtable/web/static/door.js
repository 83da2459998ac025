// A page of the GM's that has no socket asks now and then who waits to join.
import { alertIfNeeded } from "./alerts.js";
import { ask } from "./ask.js";

const EVERY = 3_000;
const door = Object.assign(document.createElement("div"), { id: "door" });
let shown = "";

async function look() {
  const { status, text } = await ask("/at-the-door");
  if (status === 200 && text !== shown) door.innerHTML = shown = text;
  alertIfNeeded();
  setTimeout(look, EVERY);
}

door.setAttribute("aria-live", "polite");
document.querySelector("main").prepend(door);
look();
