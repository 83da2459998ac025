// The map's picture. A player's tiles come masked, so one is fetched again when the ground on it grows.
import { camera, repaint } from "./camera.js";
import { boundsOf, chart } from "./chart.js";

const KEPT = 48; // Each takes a megabyte, and an old iPad has few.
const RIM = 4.5; // Pixels of a masked tile that are black, or stained by it, on this side of the fog.
const RETRY = 3_000;
const tiles = new Map();
const plots = new WeakMap();
let numbered = 0;

// What it is fetched for: "" if none of it has been explored.
function edition([left, top, right, bottom]) {
  const within = ([x1, y1, x2, y2]) => x1 < right && x2 > left && y1 < bottom && y2 > top;
  if (chart.whole) return within(boundsOf(chart.edges)) ? "all" : "";
  for (const each of chart.plots) if (!plots.has(each)) plots.set(each, { bounds: boundsOf(each.ground), number: ++numbered });
  return chart.plots.map((each) => plots.get(each)).filter(({ bounds }) => within(bounds)).map(({ number }) => number).join();
}

async function load(tile, address, wanted) {
  tile.loading = true;
  try {
    const response = await fetch(address);
    if (response.ok) tile.image = await createImageBitmap(await response.blob());
    else if (response.status === 404) tile.image = null;
    else throw new Error();
    tile.edition = wanted;
  } catch {
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
  tile.loading = false;
  repaint();
}

function drawLevel(context, level, fetches) {
  const { key, picture } = chart.frame;
  const [width, height] = picture.density.map((each) => (picture.side * 2 ** level) / each);
  const [[left, top], [right, bottom]] = [camera.toMap([0, 0]), camera.toMap([camera.width, camera.height])];
  const known = boundsOf(chart.whole ? chart.edges : chart.ground);
  const seam = 0.5 / camera.scale;
  for (let row = Math.floor(Math.max(top, known[1]) / height); row * height < Math.min(bottom, known[3]); row++) {
    for (let column = Math.floor(Math.max(left, known[0]) / width); column * width < Math.min(right, known[2]); column++) {
      const address = `tile/${key}/${level}/${column}/${row}`;
      const tile = tiles.get(address) ?? {};
      if (tile.image) context.drawImage(tile.image, column * width, row * height, width + seam, height + seam);
      if (!fetches) continue;
      tiles.delete(address);
      tiles.set(address, tile);
      const wanted = edition([column * width, row * height, (column + 1) * width, (row + 1) * height]);
      if (wanted && wanted !== tile.edition && !tile.loading) load(tile, address, wanted);
      fetches.push(tile);
    }
  }
}

// Only what lies in the ground however that is shifted, as the black rim would look like a wall.
function clipWithin(context, ground, metres) {
  const unshifted = context.getTransform();
  for (const [across, down] of [[1, 1], [1, -1], [-1, 1], [-1, -1]]) {
    context.translate(across * metres, down * metres);
    context.clip(ground);
    context.setTransform(unshifted);
  }
}

// `ground` is the outline to which the tiles are masked, if they are.
export function drawPicture(context, sharpness, ground) {
  const { density, levels } = chart.frame.picture;
  const level = Math.max(0, Math.min(levels - 1, Math.round(Math.log2(Math.max(...density) / camera.scale / sharpness))));
  const inSight = [];
  context.save();
  if (ground) clipWithin(context, ground, (RIM * 2 ** level) / Math.min(...density));
  // Coarser ones that are at hand stand in until the right ones have come.
  if ([...tiles.values()].some((each) => each.loading)) for (let each = levels - 1; each > level; each--) drawLevel(context, each, null);
  drawLevel(context, level, inSight);
  context.restore();
  for (const address of [...tiles.keys()].slice(0, -Math.max(KEPT, inSight.length))) tiles.delete(address);
}
