// The four piles, and the marks that players put on them.

import { useRoom } from "../parts/context.js";
import { Dialog } from "../parts/dialog.js";
import { Icon } from "../parts/icons.js";
import { flyFrom } from "../parts/motion.js";
import { classes, symbolOf } from "../parts/pieces.js";
import { html, useLayoutEffect, useRef } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { climbs, markName, pileName } from "./words.js";

/** @param {{pile: number, marked: boolean}} props */
function MarkDialog({ pile, marked }) {
  const { act, show } = useRoom();
  const mark = (/** @type {PileMark["kind"] | null} */ kind) => () => {
    show(null);
    act({ type: "mark", pile, kind });
  };
  return html`<${Dialog} title=${_("Mark %(pile)s", { pile: pileName(pile) })}>
    <p class="muted">${_("Everyone sees your mark, until the pile changes.")}</p>
    <div class="stack options">
      <button onClick=${mark("mine")}>${markName("mine")}</button>
      <button onClick=${mark("small")}>${markName("small")}</button>
      ${marked && html`<button onClick=${mark(null)}>${_("Remove my mark")}</button>`}
    </div>
  <//>`;
}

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
  const { pending, seat, me, show } = useRoom();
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
  const marks = game.marks.filter((mark) => mark.pile === pile);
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

  // Marks take the place of the word on their button, so that one arriving shifts no card.
  const flags = game.outcome ? [] : marks.map(({ by, kind }) => html`<span key=${by} class="mark ${kind} seat-${seat(by).colour}">
    <b><span aria-hidden="true">${symbolOf(seat(by))} </span><bdi>${seat(by).name}</bdi></b> ${markName(kind)}
  </span>`);

  return html`<div class="pile">
    <span class="direction" aria-hidden="true"><b>${"ABCD"[pile]}</b> ${climbs(pile) ? _("Up") : _("Down")}</span>
    ${game.can.length
      ? html`<button class=${look} data-drop data-pile=${pile} aria-label=${label} onClick=${() => play(pile)}>${face}</button>`
      : html`<div class=${look} data-pile=${pile} role="img" aria-label=${label}>${face}</div>`}
    ${game.can.includes("mark")
      ? html`<button class="marks" onClick=${() => show(html`<${MarkDialog} pile=${pile} marked=${marks.some((mark) => mark.by === me?.id)} />`)}>
          <span class="visually-hidden">${_("Mark %(pile)s", { pile: name })} </span>
          ${flags.length ? flags : html`<span class="unmarked" aria-hidden="true"><${Icon} name="pin" />${_("Mark")}</span>`}
        </button>`
      : !game.outcome && html`<div class="marks">${flags}</div>`}
  </div>`;
}
