// Says what went wrong, in the panel if one is open, and takes it back when it is no longer true.
const dialog = document.getElementById("panel");
const inPanel = document.getElementById("panel-error");
const toast = document.getElementById("toast");

const SHORTEST = 6_000;
const PER_LETTER = 100;

let timer;
let shown = null;

// `done` is what follows a tap, should it turn out to have arrived after all.
export function complain(problem, done) {
  hush();
  shown = { later: problem.later, done };
  say(dialog.open ? inPanel : toast, problem.message, Boolean(problem.outcome));
}

// News never takes the place of a complaint.
export function tell(message) {
  if (toast.hidden || toast.matches(".good")) say(toast, message, true);
}

function say(place, message, good) {
  clearTimeout(timer);
  place.textContent = message;
  place.classList.toggle("good", good);
  place.hidden = false;
  if (place === toast) timer = setTimeout(() => (toast.hidden = true), Math.max(SHORTEST, PER_LETTER * message.length));
}

export function hush() {
  clearTimeout(timer);
  toast.hidden = inPanel.hidden = true;
  shown = null;
}

// The table has been heard from. True if a complaint about its silence was showing.
export function endSilence() {
  const later = shown?.later;
  if (later) followUp(shown);
  else if (later === null) hush();
  return later !== undefined;
}

async function followUp(complaint) {
  const news = await complaint.later();
  if (!news || shown !== complaint) return;
  news.told?.();
  if (news.outcome) await complaint.done?.(news.outcome);
  complain(news);
}
