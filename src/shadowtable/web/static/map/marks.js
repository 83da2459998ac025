// Lines, rings and labels over the map. Each has a name, under which it is replaced or taken away.
import { camera, onRepaint, settle, surface } from "./camera.js";
import { drawLine } from "./lines.js";
import { pieces, pieceSize } from "./pieces.js";

const [svg, labels] = [".marks", ".labels"].map((each) => surface.querySelector(each));
const marks = new Map();
const ALONG = [0.5, 0.4, 0.6, 0.3, 0.7]; // The shares of a line at which its label may stand,
const ASIDE = [0, -20, 20, -40, 40, -60, 60, -80, 80, -110, 110]; // and the pixels below it.

onRepaint(() => marks.forEach(draw));

// A mark has any of a `line`, a `box`, a `polygon` or a `ring` (a centre and a radius), and a `label` that stands `at` a point.
export function mark(name, what) {
  if (!what) {
    for (const element of marks.get(name)?.elements ?? []) element.remove();
    drawLine(name);
    return marks.delete(name);
  }
  settle();
  const elements = marks.get(name)?.elements ?? [
    svg.appendChild(document.createElementNS(svg.namespaceURI, "path")),
    labels.appendChild(Object.assign(document.createElement("span"), { textContent: " " })),
  ];
  marks.set(name, { ...what, elements });
  draw(marks.get(name), name);
}

function draw({ line, box, polygon, ring, label = "", at, tone = "", elements: [area, words] }, name) {
  const [from, to] = (line ?? box ?? []).map(camera.toScreen);
  const [centre, radius] = ring ? [camera.toScreen(ring[0]), ring[1] * camera.scale] : [];
  const circle = ring && `M${centre}m${-radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
  set(area, { class: `area ${name} ${tone}`, d: box ? `M${from}H${to[0]}V${to[1]}H${from[0]}Z` : polygon ? `M${polygon.map(camera.toScreen).join("L")}Z` : circle || "" });
  drawLine(name, line, tone);
  set(words, { class: `${name} ${tone}` });
  if (words.firstChild.data !== label) words.firstChild.data = label;
  if (!label) return;
  const inside = (spot) => onScreen(spot, label);
  const [x, y] = at ? inside(camera.toScreen(at)) : clearOfTokens(spotsBy(from, to).map(inside), halfOf(label));
  words.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) translate(-50%, -50%)`;
}

const halfOf = (label) => label.length * 3.7 + 10; // Measuring it would lay the page out for every frame.
const onScreen = ([x, y], label) => [Math.max(halfOf(label), Math.min(camera.width - halfOf(label), x)), y];

// The line of a token that is held, and a label that rides on it. Neither adds an element, nor moves one of its own.
export function markStep({ element, at }, to, label, tone = "") {
  settle();
  drawLine("step", to && [at, to], tone);
  const words = element.querySelector(".step");
  if (words.hidden !== !to) words.hidden = !to;
  if (!to) return;
  const spot = camera.toScreen(to);
  const left = `${Math.round(onScreen(spot, label)[0] - spot[0])}px`;
  if (words.style.left !== left) words.style.left = left;
  set(words, { class: `step ${tone}` });
  if (words.firstChild.data !== label) words.firstChild.data = label;
}

const spotsBy = (from, to) => ASIDE.flatMap((down) => ALONG.map((share) => from.map((each, axis) => each + (to[axis] - each) * share + axis * down)));

// The first spot at which a label covers no token, nor the odds over one, or else the one at which it covers fewest.
function clearOfTokens(spots, half) {
  const radius = pieceSize() / 2 + 4;
  const tokens = [...pieces.values()].map(({ drawn, odds }) => [...camera.toScreen(drawn), odds ? 22 : 0]);
  const covered = ([x, y]) => tokens.filter(([left, top, odds]) => Math.abs(x - left) < half + radius + odds && y > top - radius - odds - 11 && y < top + radius + 11).length;
  let [best, fewest] = [spots[0], Infinity];
  for (const spot of spots) {
    const cost = camera.shows(camera.toMap(spot), 12) ? covered(spot) : Infinity;
    if (cost < fewest) [best, fewest] = [spot, cost];
    if (!cost) break;
  }
  return best;
}

// Setting one to what it is would still have it painted again.
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
