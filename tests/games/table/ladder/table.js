import { useRoom } from "../parts/context.js";
import { Prompt } from "../parts/pieces.js";
import { html } from "../vendor/standalone.module.js";
import { _ } from "../words.js";

function Table({ game, children }) {
  const { act } = useRoom();
  const endings = { won: _("You all win"), lost: _("Someone held a lower card"), abandoned: _("Game abandoned") };
  return html`<div class=${game.outcome}>
    <section class="felt">
      <${Prompt} title=${endings[game.outcome] ?? _("Who holds the lowest card?")} />
      <div class="row"><span class="card">${game.top}</span></div>
      <div class="hand">${game.hand.map((card) => html`<button key=${card} class="card" onClick=${() => act({ type: "play", card })}>${card}</button>`)}</div>
    </section>
    ${children}
  </div>`;
}

const describe = (line, game, room) => _("%(name)s laid %(card)s.", { name: room.seat(line.by).name, card: line.card });

export default { Table, describe };
