// The tokens. Each stands where the server says, unless it is being held somewhere else.
import { camera, onRepaint, surface } from "./camera.js";
import { chart } from "./chart.js";

const layer = surface.querySelector(".pieces");
const LABEL = [84, 56]; // The room that one takes with its token, in pixels.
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
      element.innerHTML = token.html;
      if (focused) element.querySelector("button").focus({ preventScroll: true });
    }
    const moved = piece.at && String(piece.at) !== String(token.at);
    if (moved && piece.dropped) piece.held = piece.dropped = null;
    pieces.set(token.id, Object.assign(piece, { mine: false, own: false, left: null }, token));
    element.dataset.id = token.id;
    element.className = `piece${token.current ? " current" : ""}${token.mine ? " mine" : ""}`;
    place(piece);
  }
}

export function place({ element, held, at }) {
  const [x, y] = camera.toScreen(held ?? at);
  element.style.transform = `translate(${x}px, ${y}px)`;
  element.classList.toggle("held", Boolean(held));
}

onRepaint(() => {
  const size = `${Math.round(Math.min(64, Math.max(24, camera.scale * 1.45)))}px`;
  if (layer.style.getPropertyValue("--piece") !== size) layer.style.setProperty("--piece", size);
  pieces.forEach(place);
  if (jostledAt === camera.scale) return;
  jostledAt = camera.scale;
  // Where the labels of odds would cover each other, they lose their words.
  const labelled = [...pieces.values()].filter(({ element }) => element.querySelector(".chance > *"));
  const meets = (one, other) => one !== other && LABEL.every((room, axis) => Math.abs(one.at[axis] - other.at[axis]) * camera.scale < room);
  for (const piece of labelled) piece.element.classList.toggle("jostled", labelled.some((other) => meets(piece, other)));
});
