// Paints the floor, the fog and the walls, on a canvas no larger than the screen.
import { camera, repaint, sliding, surface } from "./camera.js";
import { boundsOf, chart, role } from "./chart.js";
import { drawPicture } from "./tiles.js";

const canvas = surface.querySelector("canvas");
const veil = document.createElement("canvas");
const COLOURS = ["void", "floor", "grid", "wall", "door", "window", "cover", "rim", "hatch", "haze"];
const sheet = sliding([canvas], paint, { zooms: true });
let shapes = {};
let colours = null;
let hatching = null;

export function groundChanged() {
  shapes = {};
  sheet.outdate();
  repaint();
}

matchMedia("(prefers-color-scheme: light)").addEventListener("change", () => ((colours = hatching = null), repaint()));

function shape(layer) {
  if (shapes[layer]) return shapes[layer];
  const all = new Path2D();
  for (const path of chart[layer]) {
    all.moveTo(path[0], path[1]);
    for (let at = 2; at < path.length; at += 2) all.lineTo(path[at], path[at + 1]);
  }
  return (shapes[layer] = all);
}

function prepared(layer, sharpness) {
  const [width, height] = [camera.width, camera.height].map((each) => Math.round(each * sharpness));
  if (layer.width !== width || layer.height !== height) Object.assign(layer, { width, height });
  const context = layer.getContext("2d");
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  return context;
}

function inMetres(context, sharpness) {
  const [x, y] = camera.toScreen([0, 0]);
  context.setTransform(camera.scale * sharpness, 0, 0, camera.scale * sharpness, x * sharpness, y * sharpness);
}

function fill(context, layer, colour, globalAlpha = 1) {
  Object.assign(context, { fillStyle: colour, globalAlpha }).fill(shape(layer));
  context.globalAlpha = 1;
}

function stroke(context, path, colour, pixels, lineCap = "butt") {
  Object.assign(context, { strokeStyle: colour, lineWidth: pixels / camera.scale, lineCap, lineJoin: "round" }).stroke(path);
}

function paintGrid(context) {
  const { square } = chart.frame;
  if (square * camera.scale < 8) return;
  const [[left, top], [right, bottom]] = [camera.toMap([0, 0]), camera.toMap([camera.width, camera.height])];
  const hair = 1 / camera.scale;
  context.fillStyle = colours.grid;
  for (let x = Math.ceil(left / square) * square; x < right; x += square) context.fillRect(x - hair / 2, top, hair, bottom - top);
  for (let y = Math.ceil(top / square) * square; y < bottom; y += square) context.fillRect(left, y - hair / 2, right - left, hair);
}

function hatch(context) {
  const swatch = Object.assign(document.createElement("canvas"), { width: 12, height: 12 }).getContext("2d");
  Object.assign(swatch, { fillStyle: colours.void, globalAlpha: 0.66 }).fillRect(0, 0, 12, 12);
  Object.assign(swatch, { strokeStyle: colours.hatch, globalAlpha: 1 }).stroke(new Path2D("M0 12L12 0"));
  return context.createPattern(swatch.canvas, "repeat");
}

// Players have darkness where the GM has hatching. What is remembered but not in sight is dim for both.
function paintFog(context, sharpness) {
  const fog = prepared(veil, sharpness);
  fog.globalCompositeOperation = "source-over";
  fog.fillStyle = chart.whole ? (hatching ??= hatch(fog)) : colours.void;
  fog.fillRect(0, 0, veil.width, veil.height);
  inMetres(fog, sharpness);
  fog.globalCompositeOperation = "destination-out";
  fill(fog, "ground", "#000", 0.55);
  fill(fog, "sight", "#000");
  context.resetTransform();
  context.drawImage(veil, 0, 0);
  inMetres(context, sharpness);
}

function paintHazes(context) {
  if (chart.hazes.some((each) => each.everywhere)) fill(context, chart.whole ? "edges" : "sight", colours.haze, 0.2);
  fill(context, "haze", colours.haze, 0.3);
  stroke(context, shape("haze"), colours.haze, 1);
}

function nameHazes(context, sharpness, typeface) {
  context.setTransform(sharpness, 0, 0, sharpness, 0, 0);
  Object.assign(context, { fillStyle: colours.haze, font: `600 12px ${typeface}`, textAlign: "center" });
  for (const { name, haze } of chart.hazes) {
    const [left, top, right, bottom] = boundsOf(haze ?? []);
    context.fillText(name.toUpperCase(), ...(haze ? camera.toScreen([(left + right) / 2, (top + bottom) / 2]) : [40, 24]));
  }
}

// In the colour of the GM's secrets: unlike unexplored ground, no step or look uncovers it.
function paintCovered(context, sharpness, style) {
  const colour = style.getPropertyValue("--effect");
  fill(context, "covered", colour, 0.25);
  context.setLineDash([6 / camera.scale, 4 / camera.scale]);
  stroke(context, shape("covered"), colour, 2);
  context.setLineDash([]);
  context.setTransform(sharpness, 0, 0, sharpness, 0, 0);
  Object.assign(context, { fillStyle: colour, font: `600 12px ${style.fontFamily}`, textAlign: "left" });
  for (const [x, y] of chart.covered.map((ring) => camera.toScreen(boundsOf([ring]).slice(0, 2)))) context.fillText("COVERED", x, y - 5);
}

function paintWalls(context) {
  const thick = Math.min(7, Math.max(2, camera.scale * 0.24)) * (chart.frame.picture ? 0.6 : 1);
  stroke(context, shape("edges"), colours.grid, 2);
  stroke(context, shape("walls"), colours.wall, thick, "square");
  // Two panes, which stand out even from a wall that is painted in the picture.
  stroke(context, shape("windows"), colours.window, Math.max(5, thick + 2));
  stroke(context, shape("windows"), colours.floor, 1.5);
  context.setLineDash([3 / camera.scale, 4 / camera.scale]);
  stroke(context, shape("doorways"), colours.door, 1.5);
  context.setLineDash([]);
  stroke(context, shape("shut"), colours.door, thick + 1);
}

function paint() {
  if (!chart.frame || !camera.width) return;
  const style = getComputedStyle(surface);
  colours ??= Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--map-${name}`)]));
  const sharpness = Math.min(2, devicePixelRatio);
  const context = prepared(canvas, sharpness);
  const masked = chart.frame.picture && !chart.whole;
  context.fillStyle = masked ? colours.void : colours.floor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  inMetres(context, sharpness);
  if (chart.frame.picture) drawPicture(context, Math.min(1.5, sharpness), masked && shape("ground"));
  if (!chart.frame.picture || role === "editor") paintGrid(context);
  fill(context, "low", colours.cover, 0.22);
  fill(context, "high", colours.cover, 0.42);
  stroke(context, shape("rims"), colours.rim, 1);
  paintHazes(context);
  if (chart.frame.fog) paintFog(context, sharpness);
  if (chart.whole) {
    Object.assign(context, { globalCompositeOperation: "destination-in" });
    fill(context, "edges", "#000");
    context.globalCompositeOperation = "source-over";
  }
  paintWalls(context);
  if (chart.covered.length) paintCovered(context, sharpness, style);
  nameHazes(context, sharpness, style.fontFamily);
}
