// The odds page follows its form, and the simulation page follows its run.
import { morph } from "./morph.js";
import "./stepper.js";

let latest = 0;

async function follow(form) {
  const mine = ++latest;
  const address = `?${new URLSearchParams(new FormData(form))}`;
  const text = await (await fetch(address)).text();
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("workshop");
  if (mine !== latest || !fresh) return;
  history.replaceState(null, "", address);
  morph(document.getElementById("workshop"), fresh.innerHTML);
}

async function watch() {
  const report = document.getElementById("report");
  if (!report?.querySelector("[data-running]")) return;
  await morph(report, await (await fetch("simulation/progress")).text());
  setTimeout(watch, 400);
}

document.addEventListener("input", ({ target: { form, name, value } }) => {
  if ("follows" in form.dataset) follow(form);
  else if (form.dataset.reloads === name) location.search = new URLSearchParams({ [name]: value });
});

watch();
