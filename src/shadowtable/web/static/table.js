// Wires the page's buttons and forms to commands and panels.
import { post, send } from "./commands.js";
import { connect } from "./live.js";
import { formValues, panel } from "./panel.js";
import "./stepper.js";

const toast = document.getElementById("toast");
let toastTimer;

function complain(message) {
  if (panel.isOpen) return panel.complain(message);
  toast.textContent = message;
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), 6000);
}

async function attempt(request, done) {
  toast.hidden = true;
  try {
    if (await request) done?.();
  } catch (error) {
    complain(error.message);
  }
}

// An action's result appears at the top of the first tab.
function showResult() {
  if (panel.goHome()) return;
  panel.close();
  const tab = document.getElementById("tab-table");
  if (tab && !tab.checked) tab.checked = true;
  scrollTo(0, 0);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button, a[data-open]");
  if (!button) return;
  if (button.href) event.preventDefault();
  const { dataset } = button;
  const track = button.closest("[data-track]")?.dataset;
  if (track) {
    const values = { track: track.track, marked: button.value };
    attempt(send({ do: "act", action: "mark", actor: track.actor, values }));
  } else if (dataset.send) {
    if (dataset.confirm && !confirm(dataset.confirm)) return;
    attempt(send(JSON.parse(dataset.send)), panel.holds(button) && !("stays" in dataset) ? showResult : null);
  } else if (dataset.post) attempt(post(dataset.post));
  else if (dataset.open) attempt(panel.open(dataset.open));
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
  attempt(send({ ...command, ...filled }), () => {
    if ("clears" in form.dataset) form.elements.text.value = "";
    if (command.do === "act" || inPanel) showResult();
  });
});

connect(() => panel.followGame());

if (location.hash === "#builder") {
  history.replaceState(null, "", location.pathname);
  document.getElementById("to-builder")?.click();
}
