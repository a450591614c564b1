// A player's own numbers, and the clues that they give for them.

import { useRoom } from "../parts/context.js";
import { dragFrom } from "../parts/dragging.js";
import { focusSoon } from "../parts/focus.js";
import { classes } from "../parts/pieces.js";
import { Line, sendAnyway } from "../parts/typing.js";
import { html } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { clueOf } from "./words.js";

/** @param {{game: Ito, card: ItoCard, placed: boolean, covered: boolean, pick: (id: string) => void}} props */
export function Secret({ game, card, placed, covered, pick }) {
  const { view, me, act, seat } = useRoom();
  const { id, number, clue } = card;
  const placeable = game.can_place.includes(id);
  const place = () => {
    pick(id);
    document.querySelector(".order")?.scrollIntoView({ block: "nearest" });
    focusSoon(".row .slot");
  };
  const fieldId = `clue-${view.deal?.number}-${game.round}-${id}`;
  // A clue that is typed but not yet given goes with the card.
  const giveAndPlace = () => {
    const field = document.getElementById(fieldId);
    if (field instanceof HTMLInputElement && ![clue, ""].includes(field.value.trim())) field.form?.requestSubmit();
    else place();
  };
  const give = async (/** @type {string} */ text) => {
    const taken = await act({ type: "clue", card: id, text }, sendAnyway());
    const typingElsewhere = document.activeElement?.matches(`input:not([data-card="${id}"] *)`);
    if (taken && !placed && !typingElsewhere) place();
    return taken;
  };
  const wording = game.can_clue.includes(id) && !me?.muted
    ? html`<${Line} key=${game.round} id=${fieldId} label=${_("Your clue for card %(card)s", { card: id })}
        button=${clue ? _("Change") : _("Give clue")} limit=${140} value=${clue ?? ""} placeholder=${_("Type it, or say it")} send=${give} />`
    : html`<p>${game.phase !== "clues" ? _("Your secret number, from 1 to 100. Never say it.") : me?.muted ? _("The host has muted you, so give your clue aloud.") : html`<bdi>${clueOf(card)}</bdi>`}</p>`;

  return html`<li class=${classes(`secret seat-${seat(card.owner).colour}`, { "in-row": placed })} data-card=${id}>
    <span class=${classes("card", { back: covered })} onPointerDown=${(/** @type {PointerEvent} */ down) => placeable && dragFrom(down, () => pick(id))}>
      <span class="visually-hidden">${covered ? _("Your number is hidden.") : _("Your number:")} </span>
      <span class="number">${!covered && number}</span><span class="letter" aria-hidden="true">${id}</span>
    </span>
    <div class="wording">
      ${wording}
      ${placeable && !placed && html`<button class="primary" aria-label=${_("Place it: card %(card)s", { card: id })} onClick=${giveAndPlace}>${_("Place it")}</button>`}
    </div>
  </li>`;
}
