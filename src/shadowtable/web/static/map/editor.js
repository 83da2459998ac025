// A map that only the GM sees. Its tokens are where the party and the opposition will start.
import { ask } from "../ask.js";
import { morph } from "../morph.js";
import { source, stoppedBy } from "./chart.js";
import { handle } from "./hands.js";
import { edit } from "./tools.js";

let latest = 0;

handle({
  lead: (piece, to) => stoppedBy(["edges"], piece.at, to) ?? to,
  put: (piece, [x, y]) => edit("place-on-map", { who: piece.id, x, y }),
  door: ([x, y]) => edit("leave-door", { x, y }),
});

document.getElementById("show-map")?.addEventListener("click", async ({ currentTarget: button }) => {
  button.disabled = true;
  if (await edit("use-map", { encounter: new URLSearchParams(location.search).get("note"), opposition: "on" })) location.assign("./?stage=map");
  else button.disabled = false;
});

document.addEventListener("table-changed", async () => {
  const mine = ++latest;
  const { status, text } = await ask(`map/parts${location.search}`);
  if (status !== 200 || mine !== latest) return;
  if (text) morph(source, text);
  else location.replace(`prep${location.search}`);
});
