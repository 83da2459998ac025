// A token hides the door that it stands at, so a door within reach gets a button.
import { chart, distance, nearestOn, rounded, stoppedBy, towards } from "./chart.js";
import { pieces } from "./pieces.js";

const REACH = 1.95; // The table allows 2 m, to a handle that is just inside the frame.
const HAIR = 0.05;
const button = document.getElementById("map-door");

// Whoever's turn it is, or else a player's own character while they are free to move.
function doorman() {
  const bodies = [...pieces.values()].filter((each) => each.mine && !each.astral);
  return bodies.find((each) => each.current) ?? bodies.find((each) => each.own && each.left !== 0);
}

function doorBy({ at }) {
  const walledOff = (leaf) => stoppedBy(["walls", "windows"], at, towards(at, leaf, distance(at, leaf) - HAIR));
  const leaves = chart.doorways.map((each) => nearestOn([each], at, REACH)).filter((each) => each && !walledOff(each));
  return leaves.sort((one, other) => distance(at, one) - distance(at, other))[0];
}

export function offerDoor(swing) {
  const piece = doorman();
  const leaf = piece && doorBy(piece);
  button.hidden = !leaf;
  if (!leaf) return;
  button.lastElementChild.textContent = nearestOn(chart.shut, leaf, HAIR) ? "Open the door" : "Shut the door";
  button.onclick = () => swing(piece, rounded(leaf));
}
