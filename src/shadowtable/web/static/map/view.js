// The map as anyone sees it. It follows its parts, and keeps what matters in sight until it is steered by hand.
import { camera, repaint, surface } from "./camera.js";
import { boundsOf, chart, distance, read, role, root, source, stoppedBy } from "./chart.js";
import { isTouched } from "./gestures.js";
import { groundChanged } from "./ground.js";
import { mark } from "./marks.js";
import { pieces, piecesChanged } from "./pieces.js";

const AROUND_ME = 9.5; // Metres to either side of a player's own token.
const ROOMY = 18; // Pixels to the metre at which neighbours' tokens do not cover each other.
const CLEAR = 56; // Pixels from the edge, where buttons lie over the map.
const FOES = 3; // How many of the nearest are shown as a turn begins,
const FURTHER = 10; // unless they are so many metres further off than the first.
const JUST_NOW = 3_000;
const PING = 2_400;
const pings = document.getElementById("map-pings");
let shown = null;
let newcomers = []; // The ids of those who came into view last, or of a turn's foes. They are kept in it until the player moves.
let acting; // The id of the player's token whose turn it is.

const ownPlace = () => [...pieces.values()].find((each) => each.own)?.at;
const placesOf = (ids) => ids.filter((id) => pieces.has(id)).map((id) => pieces.get(id).at);

export const showAll = () => camera.fit(boundsOf(chart.whole ? chart.edges : chart.ground));

function frame() {
  const own = ownPlace();
  if (camera.steered || !chart.frame) return;
  if (!own) {
    showAll();
    const blank = chart.whole && !chart.frame.picture && !chart.walls.length;
    if (blank || camera.scale >= ROOMY || role === "editor" || root.dataset.holding === "scale" || !pieces.size) return;
    const around = boundsOf([...pieces.values()].map((each) => each.at));
    return camera.fit(around.map((each, at) => each + (at < 2 ? -4 : 4)), 12, 1.4 * ROOMY);
  }
  // A form that takes half of the screen must not make everything smaller.
  const scale = Math.min(36, camera.width / (2 * AROUND_ME));
  const met = placesOf(newcomers);
  if (met.length) return camera.fit(boundsOf([own, ...met]), CLEAR, scale);
  // It leans towards the others, or a foe across the room would be cut off by the edge.
  const all = boundsOf([...pieces.values()].map((each) => each.at));
  const leeway = [camera.width, camera.height].map((side) => side / 4 / scale);
  const middle = own.map((each, axis) => Math.min(each + leeway[axis], Math.max(each - leeway[axis], (all[axis] + all[axis + 2]) / 2)));
  if (scale) camera.fit([...middle, ...middle], 0, scale);
}

// The map is never pulled from under a finger.
function showNewcomers(ids) {
  newcomers = ids;
  const busy = isTouched() || performance.now() - camera.pannedAt < JUST_NOW;
  if (busy || placesOf(ids).every((each) => camera.shows(each, CLEAR))) return;
  camera.steered = false;
  frame();
}

// Those whom they can see themselves, if there are any, and else those whom the party can.
function nearestFoes({ at }) {
  const foes = [...pieces.values()].filter(({ element }) => element.querySelector("button:not(.out) > .foe"));
  const seen = foes.filter((each) => !stoppedBy(["walls", "shut"], at, each.at));
  const away = (each) => distance(at, each.at);
  const nearest = (seen.length ? seen : foes).sort((one, other) => away(one) - away(other)).slice(0, FOES);
  return nearest.filter((each) => away(each) <= away(nearest[0]) + FURTHER);
}

function followTurn() {
  const [before, piece] = [acting, role === "player" ? [...pieces.values()].find((each) => each.current && each.mine) : null];
  acting = piece?.id;
  if (!piece || acting === before || isTouched()) return;
  root.dispatchEvent(new Event("turn-began"));
  newcomers = [piece, ...nearestFoes(piece)].map(({ id }) => id);
  if (placesOf(newcomers).every((each) => camera.shows(each, CLEAR))) return;
  camera.steered = false;
  frame();
}

function follow() {
  const [known, stood] = [new Set(pieces.keys()), String(ownPlace())];
  read();
  const now = chart.frame && JSON.stringify([chart.frame, chart.whole && chart.edges]);
  const fresh = now !== shown;
  shown = now;
  root.classList.toggle("laid", Boolean(now));
  groundChanged();
  piecesChanged();
  if (fresh) camera.steered = false;
  if (fresh || stood !== String(ownPlace())) newcomers = [];
  const arrived = fresh ? [] : chart.tokens.filter(({ id, mine }) => !known.has(id) && (!mine || role === "gm")).map(({ id }) => id);
  if (ownPlace() && arrived.length) showNewcomers([...newcomers, ...arrived]);
  if (role === "gm" && !isTouched() && !placesOf(arrived).every((each) => camera.shows(each))) camera.fit(boundsOf(placesOf([...pieces.keys()])), CLEAR, camera.scale);
  if (fresh || role === "watcher" || [...pieces.values()].some((each) => each.own && !camera.shows(each.at, CLEAR))) frame();
  followTurn();
  root.dispatchEvent(new CustomEvent("map-changed", { detail: { fresh } }));
}

let [lastPing, fading] = [pings.firstElementChild?.getAttribute("value"), null];

function showPing() {
  const text = pings.firstElementChild?.getAttribute("value");
  if (!text || text === lastPing) return;
  const { at, look } = JSON.parse((lastPing = text));
  if (look === "gm" && !camera.shows(at)) camera.pan(...camera.toScreen(at).map((each, axis) => [camera.width, camera.height][axis] / 2 - each));
  mark("ping");
  mark("ping", { at, label: " ", tone: look });
  clearTimeout(fading);
  fading = setTimeout(() => mark("ping"), PING);
}

const everything = { childList: true, subtree: true, attributes: true };
new MutationObserver(follow).observe(source, everything);
new MutationObserver(showPing).observe(pings, everything);
new ResizeObserver(([{ contentRect: { width, height } }]) => {
  Object.assign(camera, { width, height });
  frame();
  repaint();
  root.dispatchEvent(new Event("map-resized"));
}).observe(surface);
queueMicrotask(follow); // Once those who listen have been loaded.
