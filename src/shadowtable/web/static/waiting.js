// A player who cannot sit down yet is taken to their seat as soon as they can.
const EVERY = 2_000;

async function look() {
  const answer = await fetch(location.href).catch(() => null);
  if (answer?.ok) location.reload();
  else setTimeout(look, EVERY);
}

setTimeout(look, EVERY);
