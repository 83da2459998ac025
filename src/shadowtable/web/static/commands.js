// Sends commands so that each counts once.
import { acknowledge } from "./acknowledging.js";
import { ask } from "./ask.js";
import { isOnline, isStopped } from "./live.js";

const DOUBLE_TAP = 300;
const TRIES = 4;
const TIMEOUT = 4_000;
const UNAVAILABLE = [502, 503, 504, 530]; // The database's trouble, or a proxy's.
const BUSY = 429; // As a tunnel is with 200 requests in flight.
const IN_DOUBT = "It is not known whether that was done. Check the log, or tap it again: it counts once.";

// The table could not be reached. `later` finds out what remains to be said once it can.
export class Silence extends Error {
  constructor(message, later = null) {
    super(message);
    this.later = later;
  }
}

const whyOffline = () => (isStopped() ? "The table has stopped" : "You are offline");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
// Plain http on a LAN has no randomUUID.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const doubts = new Map(); // The keys of taps whose outcome is unknown, until the table accepts anything.
const unsaved = [];
let flushing = null;

export const send = (command) => post("command", JSON.stringify(command));

// Resolves to false for a tap that came while the last one was still being dealt with.
export async function post(path, body) {
  return !document.body.classList.contains("sending") && acknowledge(postAlone(path, body));
}

async function postAlone(path, body) {
  const { classList } = document.body;
  classList.add("sending");
  const settled = pause(DOUBLE_TAP);
  try {
    await flush().catch(({ message }) => Promise.reject(new Silence(`That tap was not sent. ${message}`)));
    if (!isOnline()) throw new Silence(`${whyOffline()}, so nothing was sent.`);
    return await tap(path, body);
  } finally {
    settled.then(() => classList.remove("sending"));
  }
}

async function tap(path, body) {
  const what = `${path} ${body}`;
  const again = doubts.has(what);
  const key = doubts.get(what) ?? newKey();
  const { status, text } = await deliver(path, body, key);
  if (!status || status === BUSY || status >= 500) doubts.set(what, key);
  if (!status) throw new Silence(`The table did not answer. ${IN_DOUBT}`, () => inquire(path, what, key));
  if (status >= 500) throw new Error(`${IN_DOUBT} ${causeOf(status, text)}`);
  if (status === BUSY) throw new Error("The table is too busy. Wait a moment, and tap it again: it counts once.");
  if (status >= 400) throw new Error(text);
  doubts.clear();
  return { again, text };
}

// Resolves to nothing while the table cannot be asked. Only a command leaves a trace to ask about.
async function inquire(path, what, key) {
  if (path !== "command") return { message: `The connection is back. ${IN_DOUBT}` };
  const answer = await ask(`arrived?key=${key}`, {}, TIMEOUT);
  if (answer.status !== 200) return null;
  const { done, text } = JSON.parse(answer.text);
  if (!done) return { message: "The connection is back, but that was not done. Tap it again: it counts once." };
  return { message: "The connection is back, and that was done.", outcome: { text }, told: () => doubts.delete(what) };
}

const causeOf = (status, text) => (status === 503 ? `The last try was told: ${text}` : `Shadowtable failed with error ${status}.`);

// For a command that sets values. It waits its turn, through any outage, and is dropped once it is not `wanted`.
export function save(command, wanted) {
  return new Promise((resolve, reject) => unsaved.push({ body: JSON.stringify(command), key: newKey(), wanted, resolve, reject }));
}

// Sends what waits to be saved, in order.
export async function flush() {
  if (unsaved.length) await (flushing ??= drain().finally(() => (flushing = null)));
}

async function drain() {
  while (unsaved.length) {
    const [{ body, key, wanted, resolve, reject }] = unsaved;
    if (wanted()) {
      const { status, text } = isOnline() ? await deliver("command", body, key) : {};
      if (!status || UNAVAILABLE.includes(status)) {
        const cause = status ? causeOf(status, text) : `${whyOffline()}.`;
        throw new Silence(`${cause} Your edits will be sent as soon as they can be: keep this page open.`);
      }
      if (status >= 400) reject(new Error(status < 500 ? text : `${causeOf(status)} That edit may not have been saved.`));
    }
    resolve();
    unsaved.shift();
  }
}

addEventListener("beforeunload", (event) => unsaved.length && event.preventDefault());

// Every try carries the same key, so a command whose answer was lost is not carried out again.
async function deliver(path, body, key) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf, "Idempotency-Key": key };
  for (let tries = 1; ; tries++) {
    const answer = await ask(path, { method: "POST", headers, body }, TIMEOUT);
    if (tries === TRIES || (answer.status && ![BUSY, ...UNAVAILABLE].includes(answer.status))) return answer;
    await pause(500);
  }
}
