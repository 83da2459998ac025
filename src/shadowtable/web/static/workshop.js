// The odds page follows its form, and the simulation page follows its run.
import { ask } from "./ask.js";
import { morph, morphControls } from "./morph.js";
import "./stepper.js";

const RETRY = 2_000;
const WHILE_RUNNING = 400;
const AFTERWARDS = 3_000; // The game may change, which puts a report out of date.

let latest = 0;

// Says why the results are not those of the form, or that they are again.
function warn(message) {
  Object.assign(document.getElementById("silence"), { textContent: message, hidden: !message });
}

async function follow(form, values = new FormData(form)) {
  const mine = ++latest;
  const address = `?${new URLSearchParams(values)}`;
  const { status, text } = await ask(address);
  if (mine !== latest) return;
  if (status !== 200) {
    warn(`These odds are out of date. ${status < 500 ? text : "The table did not answer."}`);
    if (!status || status >= 429) setTimeout(() => mine === latest && follow(form, values), RETRY);
    return;
  }
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("workshop");
  history.replaceState(null, "", address);
  morphControls(document.getElementById("workshop"), fresh.innerHTML);
}

async function watch(report) {
  if (!document.hidden) {
    const { status, text } = await ask("simulation/progress");
    if (status === 200) await morph(report, text);
    warn(status === 200 ? "" : status < 500 ? text : "The table did not answer.");
  }
  setTimeout(watch, report.querySelector("[data-running]") ? WHILE_RUNNING : AFTERWARDS, report);
}

const controls = () => document.getElementById("controls");

document.addEventListener("input", ({ target: { form, name, value } }) => {
  // Another rule or encounter begins with its own numbers.
  const anew = form.dataset.reloads === name && { [name]: value };
  if ("follows" in form.dataset) follow(form, anew || undefined);
  else if (anew) location.search = new URLSearchParams(anew);
  else document.getElementById("edited")?.removeAttribute("hidden");
});

// The sheets may have changed while another tab was in front.
document.addEventListener("visibilitychange", () => !document.hidden && "follows" in controls().dataset && follow(controls()));

const report = document.getElementById("report");
if (report) watch(report);
