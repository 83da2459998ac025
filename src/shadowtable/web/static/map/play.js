// The map in play: moves with the metres that are left, doors, and the GM's odds from where a token is held.
import { ask } from "../ask.js";
import { send } from "../commands.js";
import { complain, hush } from "../notices.js";
import { aimAt } from "./aim.js";
import { chart, distance, length, role, root, stoppedBy, towards } from "./chart.js";
import { offerDoor } from "./doors.js";
import { handle } from "./hands.js";
import { mark, markStep } from "./marks.js";
import { pieces, showOdds } from "./pieces.js";
import { say } from "./tools.js";

const tab = document.querySelector("[name=stage][value=map], #tab-map");
const steps = document.getElementById("steps");
const ODDS_PAUSE = 200;
let asking = false;
let shortfall = ""; // Why the token that is held stops short. A finger hides its label, so it is said on letting go.

function act(action, actor, [x, y]) {
  hush();
  return send({ do: "act", action, actor, values: { x: String(x), y: String(y) } }).catch((problem) => (complain(problem), false));
}

function whyNoFurther(piece) {
  if (!piece.left && !piece.current) return document.querySelector("#turn .theirs") ? "It is not your turn." : "You cannot move now.";
  const hurry = document.querySelector("#turn .hurry .name")?.textContent;
  return hurry ? `Tap ${hurry} to go further.` : "That is as far as you can go this turn.";
}

// A player is stopped where the rules would stop them. The GM is only told.
function lead(piece, wanted) {
  const { at, left } = piece;
  const inReach = role !== "gm" && left !== null && distance(at, wanted) > left ? towards(at, wanted, left) : wanted;
  const wall = stoppedBy(piece.astral ? ["edges"] : ["walls", "windows", "shut", "edges"], at, inReach);
  const to = (role === "gm" ? stoppedBy(["edges"], at, wanted) : wall) ?? inReach;
  shortfall = inReach === wanted || wall ? "" : shortfall || whyNoFurther(piece);
  const metres = distance(at, to);
  const over = left !== null && metres > left + 0.05;
  const rest = left === null ? "" : over ? `${length(metres - left)} too far` : left ? `${length(Math.max(0, left - metres))} left` : "no movement left";
  const label = [length(metres), wall ? "blocked" : rest].filter(Boolean).join(" · ");
  markStep(piece, to, label, wall || over ? "barred" : "");
  if (document.activeElement.matches(".piece :focus-visible")) say(label);
  if (role === "gm") queueMicrotask(() => followOdds(piece));
  return to;
}

// One question at a time, so that the odds keep up as well as the server can.
async function followOdds(piece) {
  const at = piece.held;
  if (asking || !at || piece.dropped) return;
  asking = true;
  const { status, text } = await ask(`map/odds?${new URLSearchParams({ token: piece.id, x: at[0], y: at[1] })}`);
  await new Promise((resolve) => setTimeout(resolve, ODDS_PAUSE));
  asking = false;
  if (status !== 200 || !piece.held || piece.dropped) return;
  const odds = new Map(Object.entries(JSON.parse(text)));
  for (const each of pieces.values()) showOdds(each, odds.get(each.id));
  if (piece.held !== at) followOdds(piece);
}

function release(held) {
  markStep(held);
  say(shortfall);
  shortfall = "";
  for (const piece of pieces.values()) showOdds(piece);
}

handle({ lead, release, tap: aimAt, put: (piece, to) => act("move-token", piece.id, to), door: (point, piece) => act("door", piece?.id ?? "", point) });

function showSteps() {
  const left = [...pieces.values()].find((each) => each.current && each.mine)?.left ?? null;
  steps.hidden = left === null;
  if (!steps.hidden) steps.lastElementChild.textContent = `${length(left)} left`;
}

root.addEventListener("map-changed", ({ detail: { fresh } }) => {
  const mover = [...pieces.values()].find((each) => each.current && each.left);
  mark("reach", mover && { ring: [mover.at, mover.left] });
  offerDoor((piece, point) => act("door", piece.id, point));
  if (steps) showSteps();
  if (fresh && chart.frame && role === "gm") tab.checked = true;
  if (!chart.frame && role === "player" && tab.checked) document.getElementById("tab-now").checked = true;
});

// A phone stays on its map, so each new verdict is told there too. Of many, it tells only what befell the player, unless that is a bare number.
function verdict() {
  const summary = document.querySelector("#latest > .entry > summary");
  if (!summary) return "";
  const words = (part, selector) => [...(part?.querySelectorAll(selector) ?? [])].map((each) => each.textContent.trim());
  const leads = [...summary.querySelectorAll(".lead")];
  if (leads.length < 3) return words(summary, ".title, .tag, .name, strong, .sequel, .said").join(" · ");
  const own = [...pieces.values()].find((each) => each.own)?.element.querySelector("button").title;
  const mine = leads.find((each) => `${own},`.startsWith(`${words(each, ".name")},`) && isNaN(words(each, "strong")[0]));
  return [...words(summary, ".title, .tag"), ...words(mine, "strong, .sequel"), `${leads.length - Boolean(mine)}${mine ? " more" : " results"} in Now`].join(" · ");
}

const latest = () => `${document.querySelector("#latest > .entry")?.id} ${verdict()}`;
let lastTold = latest();

document.addEventListener("table-changed", () => {
  if (role !== "player" || latest() === lastTold) return;
  lastTold = latest();
  if (chart.frame) say(verdict());
});
