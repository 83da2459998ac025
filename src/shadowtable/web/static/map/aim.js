// The form that is open and the map follow each other: its line is drawn, and a tap gives it a point.
import { formValues } from "../panel.js";
import { camera } from "./camera.js";
import { boundsOf, chart, role, root } from "./chart.js";
import { mark } from "./marks.js";
import { pieces } from "./pieces.js";
import { say } from "./tools.js";

const dialog = document.getElementById("panel");
const openForm = () => dialog.open && dialog.querySelector("form.action[data-sightline]");
const takesPoint = (form) => form && form.elements.x && form.elements.y;
let shown = "";

// True if the tap was taken for an aim.
export function aimAt([x, y]) {
  const form = openForm();
  if (takesPoint(form)) {
    for (const [name, value] of Object.entries({ x, y })) Object.assign(form.elements[name], { value }).dispatchEvent(new Event("input", { bubbles: true }));
    return true;
  }
  return false;
}

function follow({ type } = {}) {
  const form = chart.frame && openForm();
  const values = form ? formValues(form) : {};
  const from = form && pieces.get(JSON.parse(form.dataset.send).actor)?.at;
  const point = takesPoint(form) && values.x !== "" && [Number(values.x), Number(values.y)];
  const to = point || pieces.get(values.target)?.at;
  const { sightline, radius } = form?.dataset ?? {};
  const drawn = from && to && (sightline || point);
  mark("aim", drawn && { line: [from, to], label: sightline, ring: point && [point, Number(radius) || 0.5] });
  const now = drawn || takesPoint(form) ? `${form.id} ${values.target}` : "";
  if (now !== shown) say(takesPoint(form) ? "Tap the map to aim." : "");
  if (now !== shown && takesPoint(form) && role === "player") document.getElementById("tab-map").checked = true;
  if (drawn && (now !== shown || type === "map-resized") && !(camera.shows(from) && camera.shows(to))) camera.fit(boundsOf([from, to]), 40, camera.scale);
  shown = now;
}

new MutationObserver(() => follow()).observe(dialog, { childList: true, subtree: true, attributeFilter: ["open", "value", "data-sightline"] });
for (const name of ["map-changed", "map-resized"]) root.addEventListener(name, follow);
