// Starts the table on a room's page.

import "./composing.js";
import { fetchJson, pause } from "./link/http.js";
import { Link } from "./link/link.js";
import { keepFocusIn } from "./parts/focus.js";
import { Room } from "./room/room.js";
import { html, render } from "./vendor/standalone.module.js";

/** @returns {Promise<OfferedGame[]>} */
async function offeredGames() {
  for (;;) {
    const answer = await fetchJson("/api/games");
    if (answer.ok) return answer.body.games;
    await pause(2000);
  }
}

/** @type {Page} */
const page = JSON.parse(document.getElementById("page")?.textContent ?? "");
const root = /** @type {HTMLElement} */ (document.getElementById("room"));
const link = new Link(page.code, page.screen);
const [games, tables] = await Promise.all([
  offeredGames(),
  Promise.all(page.kinds.map(async (kind) => [kind, (await import(`./${kind}/table.js`)).default])),
]);

root.replaceChildren();
keepFocusIn(root);
render(html`<${Room} page=${page} link=${link} games=${games} tables=${Object.fromEntries(tables)} />`, root);
