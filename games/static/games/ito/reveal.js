// When each card turns. Every screen counts from the moment that the game ended on the server.

const HUSH = 1.6;
const LAST_CARD_WAIT = 0.9;
const AFTERGLOW = 1.2;

/** The server's time for each card of the row. @param {Ito} game */
export function flipTimes({ row, ended_at: ended, outcome }) {
  if (ended === null) return [];
  if (outcome === "abandoned") return row.map(() => 0);
  const step = Math.min(1.6, Math.max(0.9, 12 / row.length));
  return row.map((__, place) => ended + HUSH + place * step + (place === row.length - 1 ? LAST_CARD_WAIT : 0));
}

/** @param {Ito} game */
export function resultAt(game) {
  const last = flipTimes(game).at(-1);
  return last ? last + AFTERGLOW : 0;
}
