// A player who cannot sit down yet is taken to their seat as soon as they can.
const EVERY = 2_000;
const choosing = document.querySelector(".runners"); // They are in, and the GM may still seat them.

let picked = false;
addEventListener("submit", () => (picked = true));

async function look() {
  const answer = await fetch(location.href).catch(() => null);
  if (picked) return;
  if (choosing && answer?.redirected) location.replace(answer.url);
  else if (!choosing && answer?.ok) location.reload();
  else setTimeout(look, EVERY);
}

setTimeout(look, EVERY);
