// What the map's canvases are drawn with.
import { camera, repaint, surface } from "./camera.js";

const COLOURS = ["void", "floor", "grid", "wall", "door", "window", "cover", "rim", "hatch", "haze", "line", "barred", "measure"];
let known = null;

matchMedia("(prefers-color-scheme: light)").addEventListener("change", () => ((known = null), repaint()));

export const colours = () => (known ??= Object.fromEntries(COLOURS.map((name) => [name, getComputedStyle(surface).getPropertyValue(`--map-${name}`)])));

export const sharpness = () => Math.min(2, devicePixelRatio);

// Blank, and of this size on the screen.
export function prepared(canvas, size = [camera.width, camera.height]) {
  const [width, height] = size.map((each) => Math.round(each * sharpness()));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  return context;
}

export const inPixels = (context) => context.setTransform(sharpness(), 0, 0, sharpness(), 0, 0);
