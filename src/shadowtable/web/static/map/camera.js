// Which part of the map is on the screen. `scale` is in pixels to the metre.
export const surface = document.getElementById("map-surface");

const [FURTHEST, NEAREST] = [0.1, 240];
const AT_REST = 120;
const painters = [];
let waiting = false;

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
    repaint();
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

export const onRepaint = (paint) => painters.push(paint);

// Once a frame, however often it is asked for.
export function repaint() {
  if (waiting) return;
  waiting = true;
  requestAnimationFrame(() => {
    waiting = false;
    if (camera.width && camera.height) for (const paint of painters) paint();
  });
}

// While the map is dragged, what was last painted on these layers is only slid along, which costs nothing.
export function sliding(layers, draw, { zooms = false } = {}) {
  let [painted, resting] = [null, null];
  const slide = (transform) => layers.forEach((each) => (each.style.transform = transform));

  function paint() {
    painted = { corner: camera.toMap([0, 0]), scale: camera.scale, width: camera.width, height: camera.height };
    slide("");
    draw();
  }

  onRepaint(() => {
    clearTimeout(resting);
    if (painted?.width !== camera.width || painted.height !== camera.height) return paint();
    const [[x, y], zoom] = [camera.toScreen(painted.corner), camera.scale / painted.scale];
    const slides = zoom === 1 ? Math.hypot(x, y) > 0.01 : zooms;
    if (!slides || Math.hypot(x, y) > Math.min(camera.width, camera.height) / 2) return paint();
    slide(`translate(${x}px, ${y}px) scale(${zoom})`);
    resting = setTimeout(paint, AT_REST);
  });
  return { paint, outdate: () => (painted = null) };
}
