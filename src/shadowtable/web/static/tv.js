// The screen for the table. Nobody is there to scroll it.
import { connect } from "./live.js";

const A_GOOD_LOOK = 30_000;
const pictureShown = () => document.querySelector("#middle img")?.src;
let [picture, looking] = [pictureShown(), null];

// A picture that has just been shown takes the map's place for a while.
function changed() {
  document.querySelector("#order .current")?.scrollIntoView({ block: "center" });
  if (picture === pictureShown()) return;
  document.body.classList.toggle("showing", Boolean((picture = pictureShown())));
  clearTimeout(looking);
  looking = setTimeout(() => document.body.classList.remove("showing"), A_GOOD_LOOK);
}

connect({ changed, answered() {} });
