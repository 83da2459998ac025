// What moves on the page after each change: the open card, the stage's tabs and lines, and bars that were hit.
const still = matchMedia("(prefers-reduced-motion: reduce)");
const all = (selector) => [...document.querySelectorAll(selector)];

const marked = new WeakMap();
let newest = null;
let tabs = null;
let current = null;

export function followChanges() {
  openTheNewestCard();
  pulse();
  showNewPictures();
  drawAim();
  const row = document.querySelector(".gm .figure.current");
  if (row && row.id !== current && innerWidth >= 960) row.scrollIntoView({ block: "nearest" });
  current = row?.id;
}

// Someone who scrolled to an old roll would never notice the new one.
function openTheNewestCard() {
  const card = document.querySelector("#log > .entry");
  if (!card || card.id === newest) return;
  newest = card.id;
  for (const each of all("#log > .entry, #latest > .entry")) each.open = each === card || each.parentElement.id === "latest";
  card.parentElement.scrollTo(0, 0);
}

document.addEventListener("click", ({ target }) => {
  const chosen = target.closest("#log > .entry > summary")?.parentElement;
  if (chosen) for (const each of all("#log > .entry[open]")) each.open = each === chosen;
});

function pulse() {
  for (const bar of all("[data-marked]")) {
    if (marked.has(bar) && marked.get(bar) !== bar.dataset.marked && !still.matches) {
      bar.animate({ transform: ["scaleY(2.4)", "none"] }, 350);
    }
    marked.set(bar, bar.dataset.marked);
  }
}

// A picture that has just appeared is what the table is doing, unless a fight goes on beside it.
function showNewPictures() {
  const now = all("[name=stage]");
  const fight = Boolean(document.querySelector(".roster .score"));
  const names = [...now.map((each) => each.value), fight && "a fight"];
  const scene = now.find((each) => each.value === "scene" && each.offsetParent);
  const asked = !tabs && now.find((each) => each.value === new URLSearchParams(location.search).get("stage"));
  if (asked) history.replaceState(history.state, "", location.pathname);
  const fresh = tabs ? now.find((each) => !tabs.includes(each.value) && (!fight || "urgent" in each.dataset)) : asked || (!fight && scene);
  if (fresh) fresh.checked = true;
  else if (now.length && (!now.some((each) => each.checked) || (tabs && fight && !tabs.includes("a fight")))) now[document.querySelector("#map.laid") ? 1 : 0].checked = true;
  tabs = names;
}

function drawAim() {
  const svg = document.getElementById("aim");
  if (!svg) return;
  const frame = svg.getBoundingClientRect();
  const middle = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return `${x + width / 2 - frame.x} ${y + height / 2 - frame.y}`;
  };
  const actor = document.querySelector(".token.current .face");
  const lines = actor ? all(".token:has(.odds) .face").map((target) => `M${middle(actor)}L${middle(target)}`) : [];
  svg.innerHTML = `<path d="${lines.join("")}"/>`;
}

if (document.getElementById("aim")) new ResizeObserver(drawAim).observe(document.getElementById("aim").parentElement);
