// Wires the page's buttons and forms to commands and panels.
import { acknowledge } from "./acknowledging.js";
import { alertIfNeeded } from "./alerts.js";
import { flush, post, send } from "./commands.js";
import "./copying.js";
import "./keys.js";
import { connect } from "./live.js";
import { complain, endSilence, hush } from "./notices.js";
import { formValues, panel } from "./panel.js";
import { followChanges } from "./stage.js";
import "./stepper.js";
import "./talk.js";
import "./uploads.js";
import "./whispers.js";

let settling = null;

async function attempt(request, done) {
  hush();
  try {
    const doing = request.then(async (outcome) => (outcome && (await done?.(outcome)), outcome));
    settling = Promise.allSettled([settling, doing]).then(() => {});
    const outcome = await doing;
    if (outcome?.again) complain({ message: "That repeated the tap that had no answer, so the two count once." });
  } catch (problem) {
    complain(problem, done);
  }
}

// On a phone, an action's result appears on the first tab. The map and the story tell it themselves.
function showResult(then) {
  if (then) return panel.open(then).catch(complain);
  if (then === undefined && panel.goHome()) return;
  panel.close();
  const tab = document.getElementById("tab-now");
  const staysOnTheMap = document.getElementById("tab-map")?.checked;
  if (tab && !staysOnTheMap && !document.getElementById("tab-story").checked) tab.checked = true;
  if (tab) document.querySelector("main").scrollTo(0, 0);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button, a[data-open]");
  if (!button) return;
  if (button.href) event.preventDefault();
  const { dataset } = button;
  if (dataset.confirm && !confirm(dataset.confirm)) return;
  const track = button.closest("[data-track]")?.dataset;
  if (track) {
    const values = { track: track.track, marked: button.value };
    attempt(send({ do: "act", action: "mark", actor: track.actor, values }));
  } else if (dataset.send) {
    if (panel.holds(button) && !panel.fits()) return;
    if (button.closest("#turn")) panel.forgetChoices();
    attempt(send(JSON.parse(dataset.send)), panel.holds(button) && !("stays" in dataset) ? () => showResult(dataset.then) : null);
  } else if (dataset.post) attempt(post(dataset.post), () => dataset.then && panel.open(dataset.then));
  else if (dataset.open) acknowledge(panel.open(dataset.open, { glance: "glance" in dataset })).catch(complain);
  else if (dataset.close === "all") panel.close();
  else if ("close" in dataset) panel.leave();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (panel.holds(form) || form.dataset.send) event.preventDefault();
  if (!form.dataset.send || "saves" in form.dataset) return;
  const command = JSON.parse(form.dataset.send);
  const values = formValues(form);
  const filled = command.do === "act" ? { values, throw: event.submitter?.value || "roll" } : values;
  const inPanel = panel.holds(form); // By the time of the answer, a new drawing may have replaced it.
  if (inPanel && !panel.fits()) return;
  attempt(send({ ...command, ...filled }), ({ text: said }) => {
    if (inPanel) panel.forgetChoices();
    if ("clears" in form.dataset && form.elements.text.value === values.text) form.elements.text.value = "";
    if (command.do === "act" || inPanel || (command.do === "say" && !said)) showResult(form.dataset.then);
  });
});

// Boxes of which at most one is ticked. Radio buttons could not be unticked.
document.addEventListener("input", ({ target }) => {
  if (!("alone" in target.dataset)) return;
  for (const other of target.form.querySelectorAll("[data-alone]")) other.checked &&= other === target;
});

document.querySelector(".tabs")?.addEventListener("click", () => {
  panel.close();
  document.querySelector("main").scrollTo(0, 0);
});

// A push can come before the answer to the form that caused it, which must not be drawn again as if unsent.
function followGame() {
  Promise.resolve(settling).then(panel.followGame);
  followChanges();
  alertIfNeeded();
  document.dispatchEvent(new Event("table-changed"));
}

connect({
  changed: followGame,
  answered: () => flush().then(() => endSilence() && panel.refresh(), complain),
});

if (location.hash === "#builder") {
  history.replaceState(null, "", location.pathname);
  document.getElementById("to-builder")?.click();
} else panel.followAddress();
followChanges();
