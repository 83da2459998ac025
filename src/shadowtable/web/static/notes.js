// What notes do on any of the GM's pages: their buttons and forms, and the notes of the scene that is being played.
import { ask } from "./ask.js";
import { post } from "./commands.js";
import { morph } from "./morph.js";
import { complain, hush } from "./notices.js";
import { formValues, panel } from "./panel.js";

const drawn = {};
let latest = 0;
let scene = null;

// Whatever has to be finished before the page acts on a note, or is left.
export const beforeActing = [];
export const finished = () => Promise.all(beforeActing.map((finish) => finish()));

// Draws these parts of a note anew, by the ids of their elements. False if the table did not answer.
export async function redraw(note, ids) {
  const mine = ++latest;
  const { status, text } = await ask(`prep/parts?${new URLSearchParams([["note", note], ...ids.map((id) => ["part", id])])}`);
  if (status !== 200 || mine !== latest) return false;
  for (const [id, html] of Object.entries(JSON.parse(text))) {
    if (drawn[id] !== html) await morph(document.getElementById(id), (drawn[id] = html));
  }
  return true;
}

async function change(element, values) {
  const sent = JSON.parse(element.dataset.change);
  const closes = panel.holds(element) && !("stays" in element.dataset);
  hush();
  try {
    await finished();
    const outcome = await post("prep/change", JSON.stringify({ ...sent, values: { ...sent.values, ...values } }));
    if (outcome && closes) panel.close();
    if (outcome.text) location.assign(outcome.text);
  } catch (problem) {
    complain(problem);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-change]");
  if (button) change(button, {});
});

document.addEventListener("submit", ({ target }) => {
  if (target.dataset.change && panel.fits()) change(target, formValues(target));
});

async function followScene() {
  const { scene: key, edition } = document.querySelector("[data-scene]")?.dataset ?? {};
  const tab = document.querySelector("[name=stage][value=scene]");
  if (!tab) return;
  if (!key && tab.checked) document.querySelector("[name=stage]").checked = true;
  if (key && key !== scene?.key && !document.querySelector(".roster .score, #map.laid")) tab.checked = true;
  const known = scene?.key === key && scene?.edition === edition;
  scene = { key, edition };
  if (key && !known && !(await redraw(key, ["scene-notes"]))) scene = { key };
}

document.addEventListener("table-changed", followScene);
addEventListener("load", followScene);
