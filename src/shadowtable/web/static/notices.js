// Says what went wrong, in the panel if one is open, and takes it back when it is no longer true.
const dialog = document.getElementById("panel");
const inPanel = document.getElementById("panel-error");
const toast = document.getElementById("toast");

const SHORTEST = 6_000;
const PER_LETTER = 100;

let timer;
let shown = null;

export function complain(problem) {
  hush();
  shown = problem;
  const place = dialog.open ? inPanel : toast;
  place.textContent = problem.message;
  place.hidden = false;
  if (place === toast) timer = setTimeout(hush, Math.max(SHORTEST, PER_LETTER * problem.message.length));
}

export function hush() {
  clearTimeout(timer);
  toast.hidden = inPanel.hidden = true;
  shown = null;
}

// The table has been heard from. True if a complaint about its silence was showing.
export function endSilence() {
  const later = shown?.later;
  if (later) complain({ message: later });
  else if (later === "") hush();
  return later !== undefined;
}
