// The player's own cards.

import { dragFrom } from "../parts/dragging.js";
import { Icon } from "../parts/icons.js";
import { useGliding } from "../parts/motion.js";
import { classes } from "../parts/pieces.js";
import { html } from "../vendor/standalone.module.js";
import { _ } from "../words.js";

const ONE_ROW = 6; // The cards that fit across a phone.

/**
 * @param {{game: TheGame, cards: number[], picked: number | null, pick: (card: number | null) => void,
 *   covered: boolean, myTurn: boolean, hinted: number | undefined}} props
 */
export function Hand({ game, cards, picked, pick, covered, myTurn, hinted }) {
  const list = useGliding(cards.join());
  const drawn = (/** @type {number} */ card, /** @type {number} */ place) => {
    if (game.outcome) return html`<span class=${classes("card", { back: covered })}>${!covered && card}</span>`;
    const steps = !covered && game.backward.includes(card);
    const stuck = !covered && myTurn && !game.legal.some((fitting) => fitting.includes(card));
    const label = covered ? _("Hidden card %(place)s", { place: place + 1 })
      : steps ? _("%(card)s, steps a pile back", { card }) : stuck ? _("%(card)s, fits no pile", { card }) : `${card}`;
    return html`<button class=${classes("card", { back: covered, stuck, hinted: !covered && hinted === card })} aria-label=${label}
      aria-pressed=${`${picked === card}`} onClick=${() => pick(picked === card ? null : card)}
      onPointerDown=${(/** @type {PointerEvent} */ down) => dragFrom(down, () => pick(card))}>
      ${!covered && card}${steps && html`<span class="steps"><${Icon} name="back" /></span>`}
    </button>`;
  };
  // The hand keeps its height through a turn, so that no button slides under the thumb.
  const big = game.hand.length + (myTurn ? game.played : 0) > ONE_ROW && !game.outcome;
  return html`<ul class=${classes("hand", { big, left: game.outcome })} ref=${list} aria-label=${_("Your hand")}>
    ${cards.map((card, place) => html`<li key=${card}>${drawn(card, place)}</li>`)}
  </ul>`;
}
