// The game and its twists: the host chooses, and everyone reads.

import { pendingOf, settingsOf, useRoom } from "../parts/context.js";
import { Tick, toggled, TwistWords } from "../parts/pieces.js";
import { html } from "../vendor/standalone.module.js";
import { _, ngettext, percent } from "../words.js";
import { Categories } from "./categories.js";
import { Rules } from "./rules.js";

/** @param {{twists: Twist[]}} props */
export const TwistList = ({ twists }) =>
  html`<ul class="twists">${twists.map((twist) => html`<li key=${twist.slug}><${TwistWords} twist=${twist} /></li>`)}</ul>`;

export function TwistsInPlay() {
  const twists = useRoom().view.deal?.twists ?? [];
  return twists.length > 0 && html`<section class="panel in-play"><h2>${_("Twists in play")}</h2><${TwistList} twists=${twists} /></section>`;
}

/** @param {{next: NextGame}} props */
function Advice({ next }) {
  const { advice, bot_win_rate: rate, players } = next;
  return html`
    ${advice && html`<p class="notice small">${advice}</p>`}
    ${rate !== null && html`<p class="difficulty small">
      <meter value=${rate} aria-hidden="true" />
      ${ngettext("Playing alone, a bot wins %(share)s of games under these rules.", "A table of %(count)s bots wins %(share)s of games under these rules.", players.length, { share: percent(rate) })}
    </p>`}`;
}

/** @param {{next: NextGame}} props */
function Choices({ next }) {
  const room = useRoom();
  const { view, games, offered, send } = room;
  const asked = pendingOf(room, "setup");
  const kind = asked?.game ?? view.room.game;
  /** @type {string[]} */
  const chosen = asked?.twists ?? view.room.twists.map((twist) => twist.slug);
  const published = games.find((game) => game.kind === kind)?.twists ?? [];
  const withdrawn = view.room.twists.filter(({ slug }) => kind === view.room.game && !published.some((twist) => twist.slug === slug));
  const choose = (/** @type {string} */ game, /** @type {string[]} */ twists) => send({ type: "setup", game, twists });
  return html`
    <fieldset class="game-choice">
      <legend class="visually-hidden">${_("Game")}</legend>
      ${games.map((game) => html`<label class="choice" key=${game.kind}>
        <input type="radio" name="game" checked=${game.kind === kind} onChange=${() => choose(game.kind, [])} />${game.title}
      </label>`)}
    </fieldset>
    <${Advice} next=${next} />
    <fieldset class="twist-choice">
      <legend>${_("Twists")}</legend>
      ${[...published, ...withdrawn].map((twist) => html`<${Tick} key=${twist.slug} on=${chosen.includes(twist.slug)}
        set=${(/** @type {boolean} */ on) => choose(kind, toggled(chosen, twist.slug, on))}><${TwistWords} twist=${twist} /><//>`)}
    </fieldset>
    ${offered.has_bots && html`<${Tick} on=${settingsOf(room).hints} set=${(/** @type {boolean} */ hints) => send({ type: "configure", hints })}>${_("Allow hints from a bot")}<//>`}`;
}

/** @param {{next: NextGame}} props */
export function Setup({ next }) {
  const { view, me, hosting, offered, show } = useRoom();
  const { twists } = view.room;
  return html`<section class="panel setup">
    <div class="spread">
      <h2>${hosting ? _("What to play") : offered.title}</h2>
      ${me && html`<button class="small quiet" onClick=${() => show(html`<${Rules} />`)}>${_("How to play")}</button>`}
    </div>
    ${hosting ? html`<${Choices} next=${next} />` : html`
      ${twists.length ? html`<${TwistList} twists=${twists} />` : html`<p class="muted">${_("No twists: the usual rules.")}</p>`}
      <${Advice} next=${next} />`}
    ${me && offered.has_categories && html`<${Categories} />`}
  </section>`;
}
