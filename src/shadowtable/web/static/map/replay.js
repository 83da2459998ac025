// Plays a simulated fight back on its map.
const [button, slider, caption] = ["button", "input", ".caption"].map((each) => document.querySelector(`#replay ${each}`));
const steps = JSON.parse(slider.dataset.steps);
const PACE = 900;
let timer = null;

function show() {
  const { places, opened, words, actor, down } = steps[slider.value];
  for (const { style, classList, dataset: { id } } of document.querySelectorAll(".walker")) {
    style.display = places[id] ? "" : "none";
    if (places[id]) style.transform = `translate(${places[id][0]}px, ${places[id][1]}px)`;
    classList.toggle("acting", id === actor);
    classList.toggle("fallen", down.includes(id));
  }
  document.querySelectorAll(".plan-doors").forEach((door, index) => door.classList.toggle("open", opened.includes(index)));
  caption.textContent = words;
}

function watch(playing) {
  clearInterval(timer);
  timer = playing && setInterval(() => (slider.value === slider.max ? watch(false) : (slider.stepUp(), show())), PACE);
  button.textContent = playing ? "Pause" : "Watch";
}

button.addEventListener("click", () => {
  if (!timer && slider.value === slider.max) slider.value = 0;
  watch(!timer);
  show();
});
slider.addEventListener("input", () => (watch(false), show()));
show();
