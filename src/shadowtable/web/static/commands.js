// Sends commands so that each counts once.
import { isOnline } from "./live.js";

const DOUBLE_TAP = 300;
const TRIES = 4;
const TIMEOUT = 4_000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
// Plain http on a LAN has no randomUUID.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const send = (command) => post("command", JSON.stringify(command));

// Resolves to false for a tap that came while the last one was still being dealt with.
export async function post(path, body) {
  const { classList } = document.body;
  if (classList.contains("sending")) return false;
  classList.add("sending");
  const settled = pause(DOUBLE_TAP);
  try {
    await request(path, body);
    return true;
  } finally {
    settled.then(() => classList.remove("sending"));
  }
}

// For a command that sets values, where doing it twice does no harm.
export const save = (command) => request("command", JSON.stringify(command));

async function request(path, body) {
  if (!isOnline()) throw new Error("You are offline, so nothing was sent.");
  const headers = { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf, "Idempotency-Key": newKey() };
  const response = await deliver(path, { method: "POST", headers, body });
  if (!response.ok) throw new Error(response.status === 500 ? "Shadowtable failed, and nothing was changed." : await response.text());
}

// Every try carries the same key, so a command whose answer was lost is not carried out again.
async function deliver(path, options) {
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      return await fetch(path, { ...options, signal: AbortSignal.timeout(TIMEOUT) });
    } catch {
      await pause(500);
    }
  }
  throw new Error("The table did not answer. Check the log before you try again.");
}
