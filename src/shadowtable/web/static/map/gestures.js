// Turns fingers and the mouse into taps, long presses, drags, pans and pinches.
import { camera, surface } from "./camera.js";

const SLOP = 6; // Pixels that a tap may wander.
const LONG_PRESS = 600;
const pointers = new Map();

export const isTouched = () => pointers.size > 0;

// `grab` returns what is done with a drag, as `move`, `drop` and `cancel`, or nothing for it to pan the map.
export function listen({ grab, tap, press }) {
  let origin, start, drag, timer;
  let spent = false; // The gesture has been something other than a tap.

  const where = ({ clientX, clientY }) => [clientX - origin.x, clientY - origin.y];

  function abandon() {
    clearTimeout(timer);
    drag?.cancel();
    drag = start = null;
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    origin = surface.getBoundingClientRect();
    pointers.set(event.pointerId, where(event));
    abandon();
    spent = pointers.size > 1 || event.button > 0;
    if (spent) return;
    start = { at: where(event), target: event.target };
    timer = setTimeout(() => press(camera.toMap(start.at), start.target) && ((spent = true), (start = null)), LONG_PRESS);
  });

  addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const now = where(event);
    if (start) {
      if (Math.hypot(now[0] - start.at[0], now[1] - start.at[1]) < SLOP) return;
      clearTimeout(timer);
      drag = grab(camera.toMap(start.at), start.target, event);
      [start, spent] = [null, true];
    }
    pointers.set(event.pointerId, now);
    if (drag) return drag.move(camera.toMap(now), event);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    camera.pan((now[0] - before[0]) / pointers.size, (now[1] - before[1]) / pointers.size);
    const [was, is] = [before, now].map(([x, y]) => other && Math.hypot(x - other[0], y - other[1]));
    if (was && is) camera.zoom(is / was, [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
  });

  addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    const held = drag;
    drag = null;
    held?.drop();
    abandon();
  });
  addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && abandon());

  // A token is a button, which neither a drag nor a tap that means something else may press.
  surface.addEventListener("click", (event) => {
    if (!event.detail) return;
    origin = surface.getBoundingClientRect();
    if (spent || tap(camera.toMap(where(event)), event.target)) event.stopPropagation();
  }, true);

  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    origin = surface.getBoundingClientRect();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    camera.zoom(2 ** (-Math.max(-200, Math.min(200, pixels)) / 400), where(event));
  }, { passive: false });
  // Or a quick drag would end in an unseen fling, and the next tap would only stop that.
  surface.addEventListener("touchmove", (event) => spent && event.preventDefault(), { passive: false });
  for (const name of ["contextmenu", "dragstart", "gesturestart"]) surface.addEventListener(name, (event) => event.preventDefault());
}
