// Paints the floor, the fog and the walls, on a canvas no larger than the screen.
import { camera, onRepaint, repaint, surface } from "./camera.js";
import { boundsOf, chart, role } from "./chart.js";
import { colours, inPixels, prepared, sharpness } from "./ink.js";
import { drawPicture } from "./tiles.js";

const canvas = surface.querySelector("canvas");
const veil = document.createElement("canvas");
let painted = null;
let shapes = {};

export function groundChanged() {
  shapes = {};
  repaint();
}

// While the map is pinched, what was last painted is only stretched.
onRepaint((zooming) => {
  const [x, y] = zooming ? camera.toScreen(painted.corner) : [];
  const stretches = zooming && Math.hypot(x, y) < Math.min(camera.width, camera.height) / 2;
  canvas.style.transform = stretches ? `translate(${x}px, ${y}px) scale(${camera.scale / painted.scale})` : "";
  if (stretches) return;
  painted = { corner: camera.toMap([0, 0]), scale: camera.scale };
  paint();
});

function shape(layer) {
  if (shapes[layer]) return shapes[layer];
  const all = new Path2D();
  for (const path of chart[layer]) {
    all.moveTo(path[0], path[1]);
    for (let at = 2; at < path.length; at += 2) all.lineTo(path[at], path[at + 1]);
  }
  return (shapes[layer] = all);
}

function fill(context, layer, colour, globalAlpha = 1) {
  Object.assign(context, { fillStyle: colour, globalAlpha }).fill(shape(layer));
  context.globalAlpha = 1;
}

function inMetres(context) {
  inPixels(context);
  context.transform(camera.scale, 0, 0, camera.scale, ...camera.toScreen([0, 0]));
}

function stroke(context, path, colour, pixels, lineCap = "butt") {
  Object.assign(context, { strokeStyle: colour, lineWidth: pixels / camera.scale, lineCap, lineJoin: "round" }).stroke(path);
}

function paintGrid(context) {
  const { square } = chart.frame;
  if (square * camera.scale < 8) return;
  const [[left, top], [right, bottom]] = [camera.toMap([0, 0]), camera.toMap([camera.width, camera.height])];
  const hair = 1 / camera.scale;
  context.fillStyle = colours().grid;
  for (let x = Math.ceil(left / square) * square; x < right; x += square) context.fillRect(x - hair / 2, top, hair, bottom - top);
  for (let y = Math.ceil(top / square) * square; y < bottom; y += square) context.fillRect(left, y - hair / 2, right - left, hair);
}

function hatch(context) {
  const swatch = Object.assign(document.createElement("canvas"), { width: 12, height: 12 }).getContext("2d");
  Object.assign(swatch, { fillStyle: colours().void, globalAlpha: 0.66 }).fillRect(0, 0, 12, 12);
  Object.assign(swatch, { strokeStyle: colours().hatch, globalAlpha: 1 }).stroke(new Path2D("M0 12L12 0"));
  return context.createPattern(swatch.canvas, "repeat");
}

// Players have darkness where the GM has hatching. What is remembered but not in sight is dim for both.
function paintFog(context) {
  const fog = prepared(veil);
  fog.globalCompositeOperation = "source-over";
  fog.fillStyle = chart.whole ? hatch(fog) : colours().void;
  fog.fillRect(0, 0, veil.width, veil.height);
  inMetres(fog);
  fog.globalCompositeOperation = "destination-out";
  fill(fog, "ground", "#000", 0.55);
  fill(fog, "sight", "#000");
  context.resetTransform();
  context.drawImage(veil, 0, 0);
  inMetres(context);
}

function paintHazes(context) {
  if (chart.hazes.some((each) => each.everywhere)) fill(context, chart.whole ? "edges" : "sight", colours().haze, 0.2);
  fill(context, "haze", colours().haze, 0.3);
  stroke(context, shape("haze"), colours().haze, 1);
}

function nameHazes(context, typeface) {
  inPixels(context);
  Object.assign(context, { fillStyle: colours().haze, font: `600 12px ${typeface}`, textAlign: "center" });
  for (const { name, haze } of chart.hazes) {
    const [left, top, right, bottom] = boundsOf(haze ?? []);
    context.fillText(name.toUpperCase(), ...(haze ? camera.toScreen([(left + right) / 2, (top + bottom) / 2]) : [40, 24]));
  }
}

// In the colour of the GM's secrets: unlike unexplored ground, no step or look uncovers it.
function paintCovered(context, style) {
  const colour = style.getPropertyValue("--effect");
  fill(context, "covered", colour, 0.25);
  context.setLineDash([6 / camera.scale, 4 / camera.scale]);
  stroke(context, shape("covered"), colour, 2);
  context.setLineDash([]);
  inPixels(context);
  Object.assign(context, { fillStyle: colour, font: `600 12px ${style.fontFamily}`, textAlign: "left" });
  for (const [x, y] of chart.covered.map((ring) => camera.toScreen(boundsOf([ring]).slice(0, 2)))) context.fillText("COVERED", x, y - 5);
}

function paintWalls(context) {
  const thick = Math.min(7, Math.max(2, camera.scale * 0.24)) * (chart.frame.picture ? 0.6 : 1);
  stroke(context, shape("edges"), colours().grid, 2);
  stroke(context, shape("walls"), colours().wall, thick, "square");
  // Two panes, which stand out even from a wall that is painted in the picture.
  stroke(context, shape("windows"), colours().window, Math.max(5, thick + 2));
  stroke(context, shape("windows"), colours().floor, 1.5);
  context.setLineDash([3 / camera.scale, 4 / camera.scale]);
  stroke(context, shape("doorways"), colours().door, 1.5);
  context.setLineDash([]);
  stroke(context, shape("shut"), colours().door, thick + 1);
}

function paint() {
  if (!chart.frame || !camera.width) return;
  const style = getComputedStyle(surface);
  const context = prepared(canvas);
  const masked = chart.frame.picture && !chart.whole;
  context.fillStyle = masked ? colours().void : colours().floor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  inMetres(context);
  if (chart.frame.picture) drawPicture(context, Math.min(1.5, sharpness()), masked && shape("ground"));
  if (!chart.frame.picture || role === "editor") paintGrid(context);
  fill(context, "low", colours().cover, 0.22);
  fill(context, "high", colours().cover, 0.42);
  stroke(context, shape("rims"), colours().rim, 1);
  paintHazes(context);
  if (chart.frame.fog) paintFog(context);
  if (chart.whole) {
    Object.assign(context, { globalCompositeOperation: "destination-in" });
    fill(context, "edges", "#000");
    context.globalCompositeOperation = "source-over";
  }
  paintWalls(context);
  if (chart.covered.length) paintCovered(context, style);
  nameHazes(context, style.fontFamily);
}
