// The table of Ito.

import { usePassed } from "../parts/clock.js";
import { useRoom } from "../parts/context.js";
import { useCover } from "../parts/cover.js";
import { classes, Prompt } from "../parts/pieces.js";
import { html, useState } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { Agreed, Dock } from "./agreement.js";
import { Scale, Vote } from "./choosing.js";
import { flipTimes, resultAt } from "./reveal.js";
import { Row, rowAsMoved, TrueOrder } from "./row.js";
import { Secret } from "./secrets.js";
import { describe, prompt, reportable, worded } from "./words.js";

function Exposed() {
  const { act, ask } = useRoom();
  const declare = async () => {
    const text = _("This attempt ends as neither a win nor a loss, and everyone gets new numbers. The table sees that you said so.");
    if (await ask({ title: _("Was a number exposed?"), text, yes: _("Deal new numbers"), no: _("Keep playing"), danger: true })) act({ type: "exposed" });
  };
  return html`<button class="small quiet" onClick=${declare}>${_("A number was exposed")}</button>`;
}

/** @param {{game: Ito, children: Markup}} props */
function Table({ game, children }) {
  const room = useRoom();
  const { view, me, hosting, held, pending, act } = room;
  const { covered, controls } = useCover();
  const [chosen, pick] = useState(/** @type {string | null} */ (null));
  const turned = usePassed(flipTimes(game), room.now);

  const picked = chosen !== null && game.can_place.includes(chosen) ? chosen : null;
  const row = rowAsMoved(game, pending);
  const mine = game.outcome ? [] : game.cards.filter((card) => card.owner === me?.id);
  const told = held ? null : game.outcome;
  const showRow = game.outcome ? game.outcome !== "abandoned" : game.phase === "clues" || game.round > 1;
  const [title, next] = prompt(game, room);

  return html`<div class="ito ${game.phase} ${told ?? ""}" onKeyDown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && pick(null)}>
    <section class=${classes("felt", { "with-row": showRow })}>
      <${Prompt} title=${title} mine=${view.waiting_for.includes(me?.id ?? "")}>${next}<//>
      <div class="topic">
        ${game.reversed && html`<p class="reversed">${_("The scale is reversed: its ends have swapped.")}</p>`}
        ${game.phase === "choosing" && html`<${Vote} game=${game} />`}
        ${game.category && html`<div class="category"><${Scale} category=${game.category} /></div>`}
        ${game.first_category && html`<p class="small muted">${_("First category: %(subject)s", { subject: worded(game.first_category).subject })}</p>`}
        ${game.phase === "clues" && game.can_redraw && (hosting || mine.length > 0) && html`<button class="small quiet" onClick=${() => act({ type: "redraw" })}>${_("Change the category")}</button>`}
        ${mine.length > 0 && html`
          <ul class="secrets" aria-label=${_("Your cards")}>
            ${mine.map((card) => html`<${Secret} key=${card.id} game=${game} card=${card} placed=${row.includes(card)} covered=${covered} pick=${pick} />`)}
          </ul>
          <div class="spread asides">${controls}<${Exposed} /></div>`}
      </div>
      <div class="order">
        ${showRow && html`<${Row} game=${game} row=${row} turned=${turned} covered=${covered} picked=${picked} pick=${pick} />`}
        ${game.phase === "clues" && html`<${Agreed} game=${game} />`}
        <${Dock} game=${game} picked=${picked} pick=${pick} />
      </div>
      ${told && html`<div class="afterwards">${children}${told !== "won" && html`<${TrueOrder} game=${game} />`}</div>`}
    </section>
  </div>`;
}

/** @type {GameTable<Ito>} */
export default { Table, describe, resultAt, reportable };
