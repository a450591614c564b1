// The four piles.

import { useRoom } from "../parts/context.js";
import { Icon } from "../parts/icons.js";
import { flyFrom } from "../parts/motion.js";
import { classes } from "../parts/pieces.js";
import { html, useLayoutEffect, useRef } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { Marks } from "./marks.js";
import { climbs, pileName } from "./words.js";

/** A ref for a pile's top card, which flies in from whoever played it. @param {number} top @param {() => DOMRect | undefined} origin */
function useLanding(top, origin) {
  const card = useRef(/** @type {Element | null} */ (null));
  const before = useRef(top);
  useLayoutEffect(() => {
    const from = top !== before.current && origin();
    before.current = top;
    if (from && card.current) flyFrom(card.current, from);
  }, [top]);
  return card;
}

/**
 * @param {{game: TheGame, pile: number, picked: number | null, covered: boolean, hinted: boolean,
 *   play: (pile: number) => void, leftHand: {current: DOMRect | undefined}}} props
 */
export function Pile({ game, pile, picked, covered, hinted, play, leftHand }) {
  const { pending, me } = useRoom();
  const coming = pending.filter((command) => command.type === "play" && command.pile === pile).at(-1);
  const top = coming?.card ?? game.piles[pile];
  const card = useLanding(top, () => {
    const last = game.log.filter((line) => line.card === top && line.type !== "take_back").at(-1);
    return coming ? leftHand.current : last === game.log.at(-1) ? document.querySelector(`[data-seat="${last?.by}"]`)?.getBoundingClientRect() : undefined;
  });

  const choosing = picked !== null && game.turn === me?.id;
  const legal = choosing && game.legal[pile].includes(picked);
  const stepBack = legal && game.backward[pile] === picked;
  const burning = game.burning.includes(pile);
  const due = game.due.includes(pile);
  const name = pileName(pile);
  const jump = legal && !covered && picked - game.piles[pile];
  const label = [
    _("%(top)s on %(pile)s.", { top, pile: name }),
    choosing && (stepBack ? _("Step back here.") : legal ? _("Play here.") : _("Your card does not fit.")),
    burning && (due ? _("On fire: cover it this turn.") : _("On fire.")),
  ].filter(Boolean).join(" ");
  const face = html`
    <span ref=${card} class=${classes("card", { climb: climbs(pile), fall: !climbs(pile), pending: coming })}>
      <${Icon} name=${climbs(pile) ? "up" : "down"} />${top}
    </span>
    ${burning && html`<span class="fire"><${Icon} name="fire" />${due && _("Now!")}</span>`}
    ${legal && html`<span class="fit">${stepBack ? html`<${Icon} name="back" />${_("Back")}` : jump ? `${jump > 0 ? "+" : "−"}${Math.abs(jump)}` : _("Fits")}</span>`}`;
  const look = classes("stack-of-cards", { legal, "step-back": stepBack, illegal: choosing && !legal, burning, hinted });

  return html`<div class="pile">
    <span class="direction" aria-hidden="true"><b>${"ABCD"[pile]}</b> ${climbs(pile) ? _("Up") : _("Down")}</span>
    ${game.can.length
      ? html`<button class=${look} data-drop data-pile=${pile} aria-label=${label} onClick=${() => play(pile)}>${face}</button>`
      : html`<div class=${look} data-pile=${pile} role="img" aria-label=${label}>${face}</div>`}
    ${!game.outcome && html`<${Marks} game=${game} pile=${pile} />`}
  </div>`;
}
