// The screen for the table. Nobody is there to scroll it.
import { connect } from "./live.js";

const changed = () => document.querySelector("#order .current")?.scrollIntoView({ block: "center" });
connect({ changed, answered() {} });
