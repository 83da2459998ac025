// What the server has told this page of the map, in metres. It comes in parts, of which a move changes few.
export const root = document.getElementById("map");
export const role = root.dataset.role;
export const source = root.querySelector(".parts-of-map");

const LAYERS = ["ground", "sight", "walls", "windows", "doorways", "shut", "edges", "low", "high", "rims", "haze", "covered"];
const STAND_OFF = 0.3; // How far short of a wall a token stops.

export const chart = { frame: null, whole: false, tokens: [], plots: [], hazes: [] };
let known = new Map();

export function read() {
  const texts = [...source.children].map((each) => each.getAttribute("value"));
  known = new Map(texts.map((text) => [text, known.get(text) ?? JSON.parse(text)]));
  const parts = [...known.values()];
  const ofKind = (kind) => parts.filter((each) => each.kind === kind);
  Object.assign(chart, { frame: ofKind("frame")[0] ?? null, whole: ofKind("plan").length > 0, tokens: ofKind("token"), plots: ofKind("plot"), hazes: ofKind("haze") });
  for (const name of LAYERS) chart[name] = parts.flatMap((each) => each[name] ?? []);
}

export const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
export const rounded = (point) => point.map((each) => Math.round(each * 100) / 100);

// In the unit of the system's rules.
export function length(metres) {
  const { symbol, metres: each } = chart.frame.unit;
  return `${each === 1 && metres < 10 ? Math.round(metres * 10) / 10 : Math.round(metres / each)} ${symbol}`;
}

export function towards(from, to, metres) {
  const share = metres / (distance(from, to) || 1);
  return from.map((each, axis) => each + (to[axis] - each) * share);
}

export function boundsOf(paths) {
  const bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (const path of paths) {
    path.forEach((value, at) => {
      bounds[at % 2] = Math.min(bounds[at % 2], value);
      bounds[2 + (at % 2)] = Math.max(bounds[2 + (at % 2)], value);
    });
  }
  return bounds;
}

function eachSegment(paths, visit) {
  for (const path of paths) for (let at = 0; at + 3 < path.length; at += 2) visit(path[at], path[at + 1], path[at + 2], path[at + 3]);
}

// The nearest point on any of these lines, if it is within reach.
export function nearestOn(paths, [x, y], reach) {
  let best = null;
  eachSegment(paths, (x1, y1, x2, y2) => {
    const [across, down] = [x2 - x1, y2 - y1];
    const share = Math.min(1, Math.max(0, ((x - x1) * across + (y - y1) * down) / (across ** 2 + down ** 2 || 1)));
    const point = [x1 + share * across, y1 + share * down];
    if (distance(point, [x, y]) <= reach) [best, reach] = [point, distance(point, [x, y])];
  });
  return best;
}

// Where a straight move ends, if one of these layers is in its way.
export function stoppedBy(layers, from, to) {
  const [runX, runY] = [to[0] - from[0], to[1] - from[1]];
  let first = Infinity;
  for (const layer of layers) {
    eachSegment(chart[layer], (x1, y1, x2, y2) => {
      const slant = runX * (y2 - y1) - runY * (x2 - x1);
      const mine = ((x1 - from[0]) * (y2 - y1) - (y1 - from[1]) * (x2 - x1)) / slant;
      const its = ((x1 - from[0]) * runY - (y1 - from[1]) * runX) / slant;
      if (mine > 0 && mine <= 1 && its > -0.001 && its < 1.001) first = Math.min(first, mine);
    });
  }
  return first > 1 ? null : towards(from, to, Math.max(0, first * distance(from, to) - STAND_OFF));
}
