// The form that is open and the map follow each other: its line and area are drawn, and a tap gives it a point.
import { complain } from "../notices.js";
import { formValues, panel } from "../panel.js";
import { camera } from "./camera.js";
import { boundsOf, chart, role, root, towards } from "./chart.js";
import { isTouched } from "./gestures.js";
import { mark } from "./marks.js";
import { pieces } from "./pieces.js";
import { say } from "./tools.js";

const LINE_WIDTH = 1.5;
const BULLSEYE = 1.3; // Metres, so that it shows round a token that stands on it.
const MARGIN = 56; // Pixels around an aim's line, so that both its tokens are whole and clear of the tools.
const dialog = document.getElementById("panel");
const inPanel = (selector) => (dialog.open ? dialog.querySelector(selector) : null);
const openForm = () => inPanel("form.action[data-sightline]");
const takesPoint = (form) => form?.elements.x && form.elements.y;
let shown = "";

// True if the tap was taken for an aim.
export function aimAt([x, y], piece, onDoor) {
  const form = openForm();
  if (takesPoint(form)) {
    for (const [name, value] of Object.entries({ x, y })) Object.assign(form.elements[name], { value }).dispatchEvent(new Event("input", { bubbles: true }));
    return true;
  }
  if (form && piece && chooseTarget(form, piece.id)) return true;
  const someoneActs = [...pieces.values()].some((each) => each.own || (each.mine && each.current));
  if (piece || onDoor || !someoneActs) return false;
  panel.open(`point?${new URLSearchParams({ x, y })}`).catch(complain);
  return true;
}

// In the form that is open, which keeps its weapon and all else that was chosen. False if it does not offer them.
function chooseTarget(form, id) {
  const offered = [...form.querySelectorAll("input[name^=target]:not([type=hidden]), select[name=target] > option")].find(({ value }) => value === id);
  if (offered?.matches("input")) offered.click();
  else if (offered) Object.assign(offered.parentElement, { value: id }).dispatchEvent(new Event("input", { bubbles: true }));
  return Boolean(offered);
}

function outline([origin, aim, size, shape]) {
  if (shape === "radius") return { ring: [aim, size] };
  if (shape === "cube") return { box: [-size / 2, size / 2].map((half) => aim.map((each) => each + half)) };
  const [far, ahead] = [size, 1].map((metres) => towards(origin, aim, metres));
  const aside = ([x, y], width) => [x - ((ahead[1] - origin[1]) * width) / 2, y + ((ahead[0] - origin[0]) * width) / 2];
  const [narrow, wide] = shape === "cone" ? [0, size] : [LINE_WIDTH, LINE_WIDTH];
  return { polygon: [aside(origin, narrow), aside(far, wide), aside(far, -wide), aside(origin, -narrow)] };
}

function markCaught(form) {
  const [caught, friends] = ["caught", "friends"].map((name) => form?.dataset[name]?.split(" ") ?? []);
  for (const { id, element } of pieces.values()) {
    element.classList.toggle("caught", caught.includes(id));
    element.classList.toggle("friend", friends.includes(id));
  }
}

function follow({ type } = {}) {
  const form = chart.frame && openForm();
  const values = form ? formValues(form) : {};
  const area = form?.dataset.area && JSON.parse(form.dataset.area);
  const from = area?.[0] ?? (form && pieces.get(JSON.parse(form.dataset.send).actor)?.at);
  const point = takesPoint(form) && values.x ? [Number(values.x), Number(values.y)] : null;
  const to = area?.[1] ?? point ?? pieces.get(values.target ?? values.targets)?.at;
  const drawn = from && to && (form.dataset.sightline || point || area);
  mark("aim", drawn && { line: [from, to], label: form.dataset.sightline, ...(area && outline(area)) });
  mark("target aimed", area && { ring: [area[1], BULLSEYE] });
  root.classList.toggle("blasting", Boolean(area));
  markCaught(form);
  const tapped = chart.frame && inPanel("[data-point]")?.dataset.point;
  mark("tapped", tapped && { ring: [JSON.parse(tapped), 0.5] });

  const now = drawn || takesPoint(form) ? `${form.id} ${values.target} ${Boolean(takesPoint(form))}` : "";
  if (now !== shown) say(takesPoint(form) ? "Tap the map to aim." : "");
  if (now && now !== shown && role === "player") document.getElementById("tab-map").checked = true;
  const matters = drawn ? [from, to] : tapped ? [JSON.parse(tapped)] : [];
  if ((now !== shown || type === "map-resized") && !matters.every((each) => camera.shows(each, MARGIN))) camera.fit(boundsOf(matters), MARGIN, camera.scale);
  shown = now;
}

// An area stays drawn while its action waits. A player who must decide what to do about it is shown it.
let incoming = [];

function followIncoming({ type } = {}) {
  const waiting = chart.frame ? [...document.querySelectorAll(".waiting[data-area]")] : [];
  const areas = waiting.map(({ dataset }) => JSON.parse(dataset.area));
  const asked = waiting.map((each) => `${each.dataset.area} ${each.querySelector(".prompt.mine:has([data-send*=choose])")?.id ?? ""}`);
  const changed = String(asked) !== String(incoming);
  for (let at = 0; changed && at < Math.max(asked.length, incoming.length); at++) {
    mark(`incoming n${at}`, areas[at] && outline(areas[at]));
    mark(`target n${at}`, areas[at] && { ring: [areas[at][1], BULLSEYE] });
  }
  incoming = asked;
  const mine = role === "player" && areas[asked.findIndex((each) => !each.endsWith(" "))];
  if (!mine || isTouched() || !(changed || type === "map-resized")) return;
  if (changed) document.getElementById("tab-map").checked = true;
  const matters = [mine[1], ...[...pieces.values()].filter((each) => each.own).map((each) => each.at)];
  if (!matters.every((each) => camera.shows(each, MARGIN))) camera.fit(boundsOf(matters), MARGIN, camera.scale);
}

document.addEventListener("table-changed", followIncoming);
for (const name of ["map-changed", "map-resized"]) root.addEventListener(name, followIncoming);

// Choosing someone to aim at takes the place of a point.
dialog.addEventListener("input", ({ target }) => {
  if (target.name === "target" && takesPoint(target.form)?.value) aimAt(["", ""]);
});
// Two targets can have the same sightline, and then only the choice itself changes.
const attributeFilter = ["open", "value", "checked", "selected", "data-sightline", "data-area", "data-caught", "data-point"];
new MutationObserver(() => follow()).observe(dialog, { childList: true, subtree: true, attributeFilter });
for (const name of ["map-changed", "map-resized"]) root.addEventListener(name, follow);
