// The latest thing that the GM has shown stands at the top of a phone until it is put away. It stays in the story.
import { tell } from "./notices.js";

const region = document.getElementById("shown");
const tab = document.getElementById("tab-now");
const KEPT = 200;
const [PUT_AWAY, SEEN, EARLIER] = ["put away", "seen", "before the fight"].map((what) => `${what} at ${location.pathname}`);

let announced = null;

const latest = () => region.firstElementChild?.id;
const listed = (name) => JSON.parse(localStorage.getItem(name) ?? "[]");
const list = (name) => localStorage.setItem(name, JSON.stringify([latest(), ...listed(name)].slice(0, KEPT)));
const inView = () => region.offsetParent && region.getBoundingClientRect().top >= region.closest("main").getBoundingClientRect().top;
const isNew = () => Boolean(latest()) && !region.hidden && !listed(SEEN).includes(latest());

// What was shown before a fight shrinks to its title, to make room for the turn.
function fold() {
  const fighting = Boolean(document.querySelector("#turn [data-fight]"));
  if (!fighting && latest()) localStorage.setItem(EARLIER, latest());
  region.classList.toggle("folded", fighting && localStorage.getItem(EARLIER) === latest());
}

function follow() {
  fold();
  region.hidden = listed(PUT_AWAY).includes(latest());
  if (isNew() && inView()) list(SEEN);
  const unread = tab.parentElement.classList.toggle("unread", isNew());
  tab.title = unread ? "New from the GM" : "";
  if (!unread || announced === latest()) return;
  announced = latest();
  tell(`New at the top of Now: ${region.querySelector(".name > b").textContent}`);
}

region.addEventListener("click", (event) => {
  if (!event.target.closest("summary, button.told")) return;
  event.preventDefault();
  if (event.target.closest(".folded summary")) localStorage.removeItem(EARLIER);
  else list(PUT_AWAY);
  follow();
});

// Another tab, scrolling up, or closing a panel can bring it into view.
for (const event of ["table-changed", "change", "scroll", "close"]) document.addEventListener(event, follow, { capture: true });
follow();
