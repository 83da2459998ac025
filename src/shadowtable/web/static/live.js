// Keeps the page current, and says so when it is not.
import { morph } from "./morph.js";

const SILENCE = 12_000; // The server sends a heartbeat every 5 s.
const RETRY = 1_000;
const STOPPING = 1012; // The code with which the server closes every socket when it is stopped.
const SEAM = '<!--"-->';

export const isOnline = () => document.body.dataset.link !== "offline";
export const isStopped = () => document.body.classList.contains("stopped");

// `changed` is called when the page was drawn again, and `answered` at every sign of life.
export function connect({ changed, answered }) {
  let socket, heard, retry;
  // What the page came with is not sent again, unless the game has moved on since.
  let { digest, regions: names } = document.body.dataset;
  const partsOf = (id) => document.getElementById(id)?.innerHTML.split(SEAM) ?? [];
  const shown = Object.fromEntries(names?.split(" ").map((id) => [id, partsOf(id)]) ?? []);

  // A region comes in parts. One that it has already comes as the number of its place there,
  // and the latest card as its place in the log that comes with it.
  function draw(id, regions) {
    const again = (card) => card.replaceAll(' id="entry-', ' id="latest-');
    const whole = (part) => (typeof part === "number" ? shown[id][part] : again(regions.log[part.log]));
    shown[id] = regions[id].map((part) => (typeof part === "string" ? part : whole(part)));
    const region = document.getElementById(id); // Not every place shows every region.
    return region && morph(region, shown[id].join(""));
  }

  function open() {
    const address = `live?format=3${digest ? `&digest=${digest}` : ""}`;
    socket = new WebSocket(new URL(address, location.href).href.replace(/^http/, "ws"));
    digest = null;
    heard = Date.now();
    socket.onmessage = async ({ data }) => {
      heard = Date.now();
      const { regions, gone } = JSON.parse(data);
      if (gone) return location.reload();
      if (!regions) return isOnline() && answered();
      await Promise.all(Object.keys(regions).map((id) => draw(id, regions)));
      document.body.dataset.link = "live";
      document.body.classList.remove("stopped");
      changed();
      answered();
    };
    socket.onclose = ({ code }) => {
      if (code === STOPPING) document.body.classList.add("stopped");
      drop();
    };
  }

  function drop() {
    socket.onclose = socket.onmessage = null;
    socket.close();
    document.body.dataset.link = "offline";
    heard = Date.now();
    clearTimeout(retry);
    retry = setTimeout(open, RETRY);
    // A socket cannot say why it was refused. If the seat is gone, the page can.
    fetch(location.href, { method: "HEAD" }).then(({ status }) => status === 403 && location.reload(), () => {});
  }

  const check = () => Date.now() - heard > SILENCE && drop();
  setInterval(check, 1_000);
  document.addEventListener("visibilitychange", check);
  addEventListener("offline", drop);
  open();
}
