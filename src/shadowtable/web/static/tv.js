// The screen for the table. Nobody is there to scroll it.
import { connect } from "./live.js";

const A_GOOD_LOOK = 30_000;
const nowShown = () => document.querySelector("#middle > :is(figure, article)")?.innerHTML;
let [shown, looking] = [nowShown(), null];

// What has just been shown takes the map's place for a while.
function changed() {
  document.querySelector("#order .current")?.scrollIntoView({ block: "center" });
  if (shown === nowShown()) return;
  document.body.classList.toggle("showing", Boolean((shown = nowShown())));
  clearTimeout(looking);
  looking = setTimeout(() => document.body.classList.remove("showing"), A_GOOD_LOOK);
}

// A text that is too long for the screen turns its own pages.
setInterval(() => {
  const text = document.querySelector("#middle article");
  if (!text) return;
  const atEnd = text.scrollTop + text.clientHeight >= text.scrollHeight - 1;
  text.scrollTo({ top: atEnd ? 0 : text.scrollTop + 0.8 * text.clientHeight, behavior: "smooth" });
}, A_GOOD_LOOK);

connect({ changed, answered() {} });
