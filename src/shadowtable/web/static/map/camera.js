// Which part of the map is on the screen. `scale` is in pixels to the metre.
export const surface = document.getElementById("map-surface");

const [FURTHEST, NEAREST] = [0.1, 240];
const AT_REST = 120;
const painters = [];
const layers = surface.firstElementChild;
let [waiting, painted, resting] = [false, null, null];

export const camera = {
  x: 0, y: 0, scale: 20, width: 0, height: 0,
  steered: false, // By hand, so it is no longer moved for them.
  pannedAt: -Infinity,

  toScreen: ([x, y]) => [(x - camera.x) * camera.scale + camera.width / 2, (y - camera.y) * camera.scale + camera.height / 2],
  toMap: ([x, y]) => [(x - camera.width / 2) / camera.scale + camera.x, (y - camera.height / 2) / camera.scale + camera.y],

  shows(point, margin = 24) {
    const [x, y] = camera.toScreen(point);
    return x >= margin && y >= margin && x <= camera.width - margin && y <= camera.height - margin;
  },

  pan(across, down) {
    Object.assign(camera, { x: camera.x - across / camera.scale, y: camera.y - down / camera.scale, steered: true, pannedAt: performance.now() });
    follow();
  },

  zoom(factor, around = [camera.width / 2, camera.height / 2]) {
    const held = camera.toMap(around);
    camera.scale = Math.min(NEAREST, Math.max(FURTHEST, camera.scale * factor));
    const [x, y] = camera.toScreen(held);
    camera.pan(around[0] - x, around[1] - y);
  },

  fit([left, top, right, bottom], margin = 12, nearest = 60) {
    if (!(left <= right && camera.width)) return;
    const scale = Math.min((camera.width - 2 * margin) / (right - left), (camera.height - 2 * margin) / (bottom - top), nearest);
    Object.assign(camera, { x: (left + right) / 2, y: (top + bottom) / 2, scale: Math.max(FURTHEST, scale) });
    repaint();
  },
};

// A painter is told whether the camera is still being zoomed, when a rough picture will do.
export const onRepaint = (paint) => painters.push(paint);

export function repaint() {
  painted = null;
  follow();
}

// For what is about to be drawn where the camera now is.
export function settle() {
  if (layers.style.transform) paint();
}

function paint(zooming = false) {
  if (!(camera.width && camera.height)) return;
  painted = { corner: camera.toMap([0, 0]), scale: camera.scale };
  layers.style.transform = "";
  for (const each of painters) each(zooming);
}

// Once a frame, however often it is asked for.
function follow() {
  if (waiting) return;
  waiting = true;
  requestAnimationFrame(() => {
    waiting = false;
    clearTimeout(resting);
    if (!painted) return paint();
    resting = setTimeout(paint, AT_REST);
    if (painted.scale !== camera.scale) return paint(true);
    // What was last painted is only slid along, by whole pixels, which need no blending.
    const [x, y] = camera.toScreen(painted.corner).map(Math.round);
    if (Math.hypot(x, y) > Math.min(camera.width, camera.height) / 2) return paint();
    layers.style.transform = `translate(${x}px, ${y}px)`;
  });
}
