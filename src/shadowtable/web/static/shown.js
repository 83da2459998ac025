// The latest thing that the GM has shown stands at the top of a phone until it is put away. It stays in the story.
const region = document.getElementById("shown");
const KEPT = 200;
const NAME = `put away at ${location.pathname}`;

const putAway = () => JSON.parse(localStorage.getItem(NAME) ?? "[]");
const follow = () => (region.hidden = putAway().includes(region.firstElementChild?.id));

region.addEventListener("click", (event) => {
  if (!event.target.closest("summary, button.told")) return;
  event.preventDefault();
  localStorage.setItem(NAME, JSON.stringify([region.firstElementChild.id, ...putAway()].slice(0, KEPT)));
  follow();
});

document.addEventListener("table-changed", follow);
follow();
