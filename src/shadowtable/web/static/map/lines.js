// The marks' straight lines. They are on a canvas, as an element that turned with a drag would cost each frame more.
import { camera, onRepaint, surface } from "./camera.js";
import { boundsOf } from "./chart.js";
import { colours, inPixels, prepared } from "./ink.js";

const canvas = surface.querySelector(".lines");
const INKS = { barred: "barred", erase: "barred", ruler: "measure", scale: "measure", door: "measure" };
const SLACK = 64; // The canvas is copied whole for each frame, so it is only so many pixels larger than its lines need.
const lines = new Map();
let box = null;

onRepaint(() => ((box = null), paint()));

export function drawLine(name, ends, tone) {
  if (ends) lines.set(name, { ends, tone });
  if (ends || lines.delete(name)) paint();
}

function makeRoom(points) {
  const screen = [camera.width, camera.height];
  const around = (margin) => boundsOf(points).map((each, at) => Math.round(Math.max(0, Math.min(screen[at % 2], each + (at < 2 ? -margin : margin)))));
  if (box && String(boundsOf([box, around(2)])) === String(box)) return;
  const [left, top, right, bottom] = (box = boundsOf([box ?? [], around(SLACK)]));
  Object.assign(canvas.style, { left: `${left}px`, top: `${top}px`, width: `${right - left}px`, height: `${bottom - top}px` });
}

function paint() {
  if (canvas.hidden !== !lines.size) canvas.hidden = !lines.size;
  if (!lines.size) return (box = null);
  makeRoom([...lines.values()].flatMap(({ ends }) => ends.map(camera.toScreen)));
  const context = prepared(canvas, [box[2] - box[0], box[3] - box[1]]);
  inPixels(context);
  context.translate(-box[0], -box[1]);
  for (const { ends, tone } of lines.values()) {
    context.beginPath();
    for (const each of ends) context.lineTo(...camera.toScreen(each));
    Object.assign(context, { strokeStyle: colours()[INKS[tone] ?? "line"], lineWidth: 2 }).stroke();
  }
}
