// The tools: the ruler and the ping, and for the GM, drawing and fog.
import { ask } from "../ask.js";
import { flush, save } from "../commands.js";
import { complain, hush } from "../notices.js";
import { panel } from "../panel.js";
import { camera } from "./camera.js";
import { chart, distance, length, role, root, rounded } from "./chart.js";
import { mark } from "./marks.js";
import { showAll } from "./view.js";

const NEAR = 12; // Pixels.
const BOXES = ["room", "low", "high", "erase", "reveal", "cover"];
const SNAPS = { room: 1, wall: 1, door: 0.5, window: 0.5, low: 0.5, high: 0.5 }; // In squares.
const RESTING = "move";
const hint = document.getElementById("map-hint");
const drawer = root.querySelector(".drawer");

export let tool = RESTING;

export const say = (words) => hint.textContent !== words && (hint.textContent = words);

export function choose(name) {
  root.dataset.holding = tool = name;
  for (const each of document.querySelectorAll("[data-tool]")) each.setAttribute("aria-pressed", each.dataset.tool === name);
  say(document.querySelector(`[data-tool=${name}]`)?.dataset.hint ?? "");
  mark("stroke");
}

// Edits wait their turn, so that a quick hand loses no stroke.
export function edit(action, values) {
  const texts = Object.fromEntries(Object.entries({ map: chart.frame.key, ...values }).map(([name, value]) => [name, String(value)]));
  hush();
  camera.steered = true; // Or a change of size would take what is being drawn off the screen.
  const saved = save({ do: "act", action, values: texts }, () => true);
  flush().catch(complain);
  return saved.then(() => true, (problem) => (complain(problem), false));
}

export function ping([x, y]) {
  if (role === "editor") return false;
  ask(`ping?${new URLSearchParams({ x, y })}`, { method: "POST", headers: { "X-CSRFToken": document.body.dataset.csrf } });
  return true;
}

// To the end of a wall, or else to the grid. A picture's walls need not follow that.
function snapped(point, free) {
  if (free || !SNAPS[tool]) return rounded(point);
  const tips = [...chart.walls, ...chart.doorways, ...chart.windows].flatMap((each) => [each.slice(0, 2), each.slice(-2)]);
  const gap = (other) => distance(point, other) * camera.scale;
  const tip = tips.filter((each) => gap(each) < NEAR).sort((one, other) => gap(one) - gap(other))[0];
  const step = SNAPS[tool] * chart.frame.square;
  const onGrid = point.map((each) => Math.round(each / step) * step);
  return rounded(tip ?? (chart.frame.picture && gap(onGrid) > NEAR / 2 ? point : onGrid));
}

async function apply([x1, y1], [x2, y2]) {
  const stroke = { x1, y1, x2, y2 };
  if (tool === "ruler") return;
  if (tool === "scale") {
    const values = Object.entries({ map: chart.frame.key, ...stroke }).map(([name, value]) => [`v.${name}`, value]);
    await panel.open(`form?${new URLSearchParams([["action", "scale-map"], ...values])}`).catch(complain);
    return choose(RESTING);
  }
  const reach = Math.max(NEAR / camera.scale, chart.frame.square / 4).toFixed(2);
  await edit(["reveal", "cover"].includes(tool) ? "fog" : "draw-on-map", { tool, ...stroke, reach });
}

export function grabWithTool(point, event) {
  if (tool === "ping") return null;
  const from = snapped(point, event.altKey);
  let to = from;
  return {
    move(point, { altKey }) {
      to = snapped(point, altKey);
      const sides = from.map((each, axis) => length(Math.abs(each - to[axis])));
      mark("stroke", BOXES.includes(tool) ? { box: [from, to], label: sides.join(" × "), tone: tool } : { line: [from, to], label: length(distance(from, to)), tone: tool });
    },
    drop() {
      if (tool !== "ruler") mark("stroke");
      apply(from, to);
    },
    cancel: () => mark("stroke"),
  };
}

export function tapWithTool(point) {
  mark("stroke");
  if (tool === "ping" && ping(point)) choose(RESTING);
  else if (["door", "window", "erase"].includes(tool)) apply(rounded(point), rounded(point));
}

document.addEventListener("click", ({ target }) => {
  const { tool: name, zoom, drawer: opens } = target.closest("button")?.dataset ?? {};
  if (name) choose(name === tool ? RESTING : name);
  if (zoom) camera.zoom(Number(zoom));
  if (zoom === "") showAll();
  if (opens === undefined) return;
  drawer.hidden = !drawer.hidden;
  target.closest("button").setAttribute("aria-expanded", !drawer.hidden);
  choose(drawer.hidden ? RESTING : "room");
});
// A ruler that was left on would measure the drag that is meant as a move.
root.addEventListener("turn-began", () => choose(RESTING));
document.addEventListener("keydown", ({ key }) => key === "Escape" && choose(RESTING));

// A picture that has just been uploaded asks for its scale, once.
const address = new URL(location.href);
choose(address.searchParams.get("tool") === "scale" ? "scale" : RESTING);
address.searchParams.delete("tool");
history.replaceState(history.state, "", address);
