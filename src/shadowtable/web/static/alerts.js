// Tells someone who is looking elsewhere that the table is waiting for them.
const title = document.title;
const MARK = "● ";

let known = null;
let audio = null;

const wantsSound = () => localStorage.getItem("sound") === "on";

function chime() {
  const tone = new OscillatorNode(audio, { frequency: 880 });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.4);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.4);
}

export function alertIfNeeded() {
  const needs = [...document.querySelectorAll(".prompt.mine, .whose.mine, .caller, #whispers .talk")].map((each) => each.id || "turn");
  document.title = (needs.length ? MARK : "") + title;
  // A browser allows neither before the page has been touched.
  if (known && needs.some((each) => !known.includes(each))) {
    if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([120, 60, 120]);
    if (audio && wantsSound()) chime();
  }
  known = needs;
}

document.addEventListener("click", ({ target }) => {
  const toggled = target.closest("[data-sound]");
  if (toggled) localStorage.setItem("sound", wantsSound() ? "" : "on");
  document.body.classList.toggle("sound", wantsSound());
  if (!wantsSound()) return;
  (audio ??= new AudioContext()).resume();
  if (toggled) chime();
});
