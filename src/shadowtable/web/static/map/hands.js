// Picking a token up and putting it down, by pointer or by keyboard, and what else a gesture on the map means.
import { camera, surface } from "./camera.js";
import { chart, distance, nearestOn, rounded } from "./chart.js";
import { listen } from "./gestures.js";
import { pieceOf, place } from "./pieces.js";
import { grabWithTool, ping, tapWithTool, tool } from "./tools.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDES = { m: 1, ft: 1.5 }; // Of an arrow key, in metres.
const FINGER = 18; // Pixels by which it may miss a door.
const PUSH = 2_000; // By when the server has said where a token stands.

// `lead` says how far a token gets towards a point, and `put` resolves to whether it was moved there.
export function handle({ lead, put, release = () => {}, door, tap = () => false }) {
  function letGo(piece) {
    piece.held = piece.dropped = null;
    place(piece);
  }

  function hold(piece, offset = [0, 0]) {
    piece.dropped = null;
    return {
      piece,
      move(point) {
        piece.held = rounded(lead(piece, [point[0] + offset[0], point[1] + offset[1]]));
        place(piece);
      },
      async drop() {
        const to = (piece.dropped = piece.held);
        release(piece);
        const moved = to && distance(to, piece.at) > 0.05 && (await put(piece, to));
        setTimeout(() => piece.dropped === to && letGo(piece), moved ? PUSH : 0);
      },
      cancel() {
        release(piece);
        letGo(piece);
      },
    };
  }

  listen({
    grab(point, target, event) {
      if (tool !== "move") return grabWithTool(point, event);
      const piece = pieceOf(target);
      return piece?.mine ? hold(piece, piece.at.map((each, axis) => each - point[axis])) : null;
    },
    tap(point, target) {
      if (tool !== "move") return tapWithTool(point), true;
      const piece = pieceOf(target);
      const leaf = !piece && nearestOn(chart.doorways, point, FINGER / camera.scale);
      if (tap(rounded(piece?.at ?? point), piece, Boolean(leaf))) return true;
      if (leaf) door(rounded(leaf));
      return Boolean(leaf);
    },
    press: (point, target) => tool === "move" && !pieceOf(target)?.mine && ping(point),
  });

  let carried = null;
  surface.addEventListener("keydown", (event) => {
    const piece = pieceOf(event.target);
    if (!piece?.mine || event.ctrlKey || event.metaKey || event.altKey) return;
    if (ARROWS[event.key]) {
      const step = (event.shiftKey ? 0.25 : 1) * STRIDES[chart.frame.unit.symbol];
      (carried ??= hold(piece)).move((piece.held ?? piece.at).map((each, axis) => each + ARROWS[event.key][axis] * step));
      if (!camera.shows(piece.held)) camera.pan(...ARROWS[event.key].map((each) => -each * step * camera.scale));
    } else if (carried && ["Enter", " ", "Escape"].includes(event.key)) {
      carried[event.key === "Escape" ? "cancel" : "drop"]();
      carried = null;
    } else if (event.key.toLowerCase() === "o") door(piece.at, piece);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  surface.addEventListener("focusout", () => setTimeout(() => {
    if (!carried || carried.piece.element.contains(document.activeElement)) return;
    carried.cancel();
    carried = null;
  }));
  // The browser would scroll to a token that gets the focus off the screen.
  surface.addEventListener("focusin", ({ target }) => {
    const at = pieceOf(target)?.at;
    if (at && target.matches(":focus-visible") && !camera.shows(at, 0)) camera.fit([...at, ...at], 0, camera.scale);
  });
  surface.addEventListener("scroll", () => surface.scrollTo(0, 0));
}
