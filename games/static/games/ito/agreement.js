// Who has agreed with the row, and the strip that stays under the player's thumb.

import { useRoom } from "../parts/context.js";
import { Icon } from "../parts/icons.js";
import { Action, Chip, classes } from "../parts/pieces.js";
import { html } from "../vendor/standalone.module.js";
import { _ } from "../words.js";

/** @param {{game: Ito}} props */
export function Agreed({ game }) {
  const { view, hosting, act, seat } = useRoom();
  const unplaced = game.cards.filter((card) => !game.row.includes(card.id));
  if (unplaced.length) {
    return html`<div class="roll">
      <h3>${_("Still to place")}</h3>
      <ul>${unplaced.map(({ id, owner, clue }) => html`<li key=${id}><${Chip} id=${owner}><span class="bot">${id}</span><//> <bdi>${clue}</bdi></li>`)}</ul>
    </div>`;
  }
  const away = view.members.filter(({ id, away }) => away && game.players.includes(id) && !game.agreed.includes(id));
  return html`<div class="roll">
    <h3>${_("Who has agreed")}</h3>
    <ul>
      ${game.players.map((id) => {
        const agreed = game.agreed.includes(id);
        const proxy = game.agreed_for.find((each) => each.member === id);
        return html`<li key=${id} class=${classes("", { undecided: !agreed })}>
          <${Chip} id=${id}>
            ${agreed ? html`<${Icon} name="tick" />` : html`<span aria-hidden="true">…</span>`}
            <span class="visually-hidden">${agreed ? _("has agreed") : _("has not agreed")}</span>
          <//>
          ${proxy && ` ${_("agreed by %(name)s", { name: seat(proxy.by).name })}`}
        </li>`;
      })}
    </ul>
    ${hosting && away.map(({ id, name }) => html`<button key=${id} class="small"
      onClick=${() => act({ type: "agree", row_version: game.row_version, member: id })}>${_("Agree for %(name)s, who is offline", { name })}</button>`)}
  </div>`;
}

/** @param {{game: Ito, picked: string | null, pick: (id: null) => void}} props */
export function Dock({ game, picked, pick }) {
  const { pending, act } = useRoom();
  const agreed = game.can.includes("withdraw");
  if (picked) {
    return html`<div key="moving" class="dock">
      <p role="status">${_("Where does card %(card)s go? Tap an arrow.", { card: picked })}</p>
      <button onClick=${() => pick(null)}>${_("Cancel")}</button>
    </div>`;
  }
  if (!agreed && !game.can.includes("agree")) return null;
  // The second tap of a double tap would undo the first.
  const answer = (/** @type {MouseEvent} */ tap) => tap.detail < 2 && act(agreed ? { type: "withdraw" } : { type: "agree", row_version: game.row_version });
  return html`<div key="agreeing" class="dock">
    <p>${_("%(count)s of %(all)s agree", { count: game.agreed.length, all: game.players.length })}</p>
    <${Action} class=${agreed ? "" : "primary"} able=${pending.length === 0} onClick=${answer}>${agreed ? _("Wait, I’m not sure") : _("Agree with this order")}<//>
  </div>`;
}
