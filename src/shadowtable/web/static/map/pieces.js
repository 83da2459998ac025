// The tokens. Each stands where the server says, unless it is being held somewhere else.
import { camera, onRepaint, surface } from "./camera.js";
import { chart, distance } from "./chart.js";

const layer = surface.querySelector(".pieces");
const LABEL = [84, 56]; // The room that one takes with its token, in pixels.
const ACROSS = 1.45; // A token's width in metres, unless that is too small or too large on the screen.
const APART = 2.5; // The most metres that tokens are drawn apart for.
const SHOVES = 12;
const FINGER = 24; // Pixels from a token's middle at which a tap still counts for it.
const STATUS = { letter: 5.6, padding: 10, widest: 112, height: 15, meters: 13 }; // Pixels. Measuring one would lay the page out.
export const pieces = new Map();

let jostledAt = null;

export const pieceOf = (element) => pieces.get(element.closest?.(".piece")?.dataset.id);

export function piecesChanged() {
  jostledAt = null;
  const present = new Set(chart.tokens.map(({ id }) => id));
  for (const [id, { element }] of pieces) if (!present.has(id) && pieces.delete(id)) element.remove();
  for (const token of chart.tokens) {
    const piece = pieces.get(token.id) ?? { element: layer.appendChild(document.createElement("div")) };
    const { element } = piece;
    if (piece.html !== token.html) {
      const focused = element.contains(document.activeElement);
      element.innerHTML = `${token.html}<span class="step" hidden> </span><span class="chance"> </span>`;
      const status = element.querySelector(".below small");
      piece.status = status && { letters: status.textContent.length, lowered: Boolean(status.previousElementSibling) };
      if (focused) element.querySelector("button").focus({ preventScroll: true });
    }
    const moved = piece.at && String(piece.at) !== String(token.at);
    if (moved && piece.dropped) piece.held = piece.dropped = null;
    pieces.set(token.id, Object.assign(piece, { mine: false, own: false, astral: false, left: null, odds: "" }, token));
    element.dataset.id = token.id;
    element.className = `piece${token.current ? " current" : ""}${token.mine ? " mine" : ""}${token.astral ? " astral" : ""}`;
    showOdds(piece);
  }
  spread();
  pieces.forEach(place);
}

// Only the text is changed: a new element would have the styles of the whole page worked out again.
export function showOdds(piece, odds = piece.odds) {
  const words = piece.element.lastChild.firstChild;
  if (odds && words.data !== odds) words.data = odds;
  piece.element.classList.toggle("odds", Boolean(odds));
}

export const pieceSize = () => Math.round(Math.min(64, Math.max(24, camera.scale * ACROSS)));

// Tokens that would hide each other are `drawn` side by side. Whoever's turn it is stays put.
function spread() {
  const [all, room] = [[...pieces.values()], Math.min(APART, pieceSize() / camera.scale)];
  for (const piece of all) piece.drawn = piece.at;
  for (let round = 0, crowded = true; crowded && round < SHOVES; round++) {
    crowded = false;
    all.forEach((one, index) => {
      for (const other of all.slice(0, index)) {
        const gap = distance(one.drawn, other.drawn);
        if (gap > room - 0.02) continue;
        const from = gap ? other.drawn : [one.drawn[0] - Math.cos(index * 2.4), one.drawn[1] - Math.sin(index * 2.4)];
        const away = one.drawn.map((each, axis) => ((each - from[axis]) / (gap || 1)) * (room - gap));
        const share = one.current ? 0 : other.current ? 1 : 0.5;
        one.drawn = one.drawn.map((each, axis) => each + away[axis] * share);
        other.drawn = other.drawn.map((each, axis) => each - away[axis] * (1 - share));
        crowded = true;
      }
    });
  }
  // Odds stand above their token, so the lower of two has to lie on top.
  [...all].sort((one, other) => one.drawn[1] - other.drawn[1]).forEach(({ element }, row) => element.style.setProperty("--row", row));
  // Or a tap on a neighbour's face could count for this one.
  const near = (FINGER + pieceSize() / 2) / camera.scale;
  for (const one of all) one.element.classList.toggle("crowded", all.some((other) => one !== other && distance(one.drawn, other.drawn) < near));
  fitStatuses(all);
}

// A status that would lie on a token or on another status is only counted, in a badge on its own token.
function fitStatuses(all) {
  const radius = pieceSize() / 2;
  const middleOf = ({ drawn }) => drawn.map((metres) => metres * camera.scale);
  const taken = all.map((piece) => [...middleOf(piece), radius, radius]); // Boxes, by their middles and half their sides.
  for (const piece of all.filter(({ status }) => status)) {
    const [[x, y], { letters, lowered }] = [middleOf(piece), piece.status];
    const width = Math.min(STATUS.widest, letters * STATUS.letter + STATUS.padding);
    const box = [x, y + radius + 3 + 6 * piece.current + STATUS.meters * lowered + STATUS.height / 2, width / 2, STATUS.height / 2];
    const covers = taken.some((other) => [0, 1].every((axis) => Math.abs(box[axis] - other[axis]) < box[2 + axis] + other[2 + axis]));
    piece.element.classList.toggle("terse", covers);
    if (!covers) taken.push(box);
  }
}

export function place({ element, held, drawn }) {
  const [x, y] = (held ?? drawn).map((metres) => Math.round(metres * camera.scale));
  element.style.transform = `translate(${x}px, ${y}px)`;
  element.classList.toggle("held", Boolean(held));
}

// Tokens are placed from the map's corner, so after a pan only their layer moves.
onRepaint(() => {
  const [x, y] = camera.toScreen([0, 0]).map(Math.round);
  layer.style.transform = `translate(${x}px, ${y}px)`;
  if (jostledAt === camera.scale) return;
  jostledAt = camera.scale;
  const size = `${pieceSize()}px`;
  if (layer.style.getPropertyValue("--piece") !== size) layer.style.setProperty("--piece", size);
  spread();
  pieces.forEach(place);
  // Where the labels of odds would cover each other, they lose their words.
  const labelled = [...pieces.values()].filter(({ odds }) => odds);
  const meets = (one, other) => one !== other && LABEL.every((room, axis) => Math.abs(one.drawn[axis] - other.drawn[axis]) * camera.scale < room);
  for (const piece of pieces.values()) piece.element.classList.toggle("jostled", labelled.some((other) => meets(piece, other)));
});
