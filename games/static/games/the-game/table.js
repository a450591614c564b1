// The table of The Game.

import { fetchJson } from "../link/http.js";
import { pendingOf, useRoom } from "../parts/context.js";
import { useCover } from "../parts/cover.js";
import { Icon } from "../parts/icons.js";
import { Action, Chip, Prompt } from "../parts/pieces.js";
import { html, useRef, useState } from "../vendor/standalone.module.js";
import { _, listed, ngettext } from "../words.js";
import { Hand } from "./hand.js";
import { Pile } from "./piles.js";
import { CARDS, coaching, describe, pileName, prompt } from "./words.js";

/** @param {{game: TheGame}} props */
function Seats({ game }) {
  const { view } = useRoom();
  const offline = view.members.filter((member) => !member.online && !member.bot).map((member) => member.id);
  return html`<ol class="seats" aria-label=${_("Players, in turn order")}>
    ${game.players.map((id, seat) => html`<li key=${id} data-seat=${id} aria-current=${!game.outcome && game.turn === id ? "step" : undefined}>
      <${Chip} id=${id}>
        <span class="holds" aria-hidden="true">${game.hand_sizes[seat]}</span>
        <span class="visually-hidden">${ngettext("%(count)s card", "%(count)s cards", game.hand_sizes[seat])}</span>
        ${offline.includes(id) && html`<span class="bot">${_("offline")}</span>`}
      <//>
    </li>`)}
  </ol>`;
}

/** @param {{game: TheGame}} props */
const Progress = ({ game }) => html`<div class="progress">
  <span>${_("Deck: %(count)s", { count: game.deck })}</span>
  <progress max=${CARDS} value=${CARDS - game.cards_left} aria-label=${_("Cards played")} />
  <span>${_("To play: %(count)s", { count: game.cards_left })}</span>
</div>`;

/** The turn that a bot would play. It lasts for as long as it is followed. @param {TheGame} game */
function useHint(game) {
  const { page, complain } = useRoom();
  const [given, setGiven] = useState(/** @type {{hint: Hint, after: number} | null} */ (null));
  const fetchHint = async () => {
    const answer = await fetchJson(`/api/rooms/${page.code}/hint`, { send: {} });
    if (answer.ok) setGiven({ hint: answer.body, after: game.log.at(-1)?.n ?? 0 });
    else complain(answer.body.message);
  };
  if (!given) return { hint: null, fetchHint };
  const since = game.log.filter((line) => line.n > given.after && !line.type.includes("mark"));
  const followed = since.every((line, step) => line.type !== "take_back" && `${given.hint.plays[step]}` === `${line.card},${line.pile}`);
  return { hint: followed && !game.outcome ? { ...given.hint, plays: given.hint.plays.slice(since.length) } : null, fetchHint };
}

/** @param {Hint} hint */
function hintWords({ plays, reason }) {
  const steps = plays.map(([card, pile]) => _("%(card)s on %(pile)s", { card, pile: pileName(pile) }));
  return `${plays.length ? _("Play %(steps)s.", { steps: listed(steps) }) : _("Play nothing more.")} ${reason}`;
}

/** @param {{game: TheGame, myTurn: boolean, fetchHint: () => void}} props */
function Turn({ game, myTurn, fetchHint }) {
  const room = useRoom();
  const { view, act, ask } = room;
  const can = (/** @type {string} */ type) => game.can.includes(type) && !pendingOf(room, type);
  const lose = { title: _("End your turn and lose?"), yes: _("End my turn"), no: _("Keep playing") };
  const concede = async () => {
    const text = _("Another order of play could still save this turn.");
    if (await ask({ title: _("Accept the loss?"), text, yes: _("Accept the loss"), no: _("Try again"), danger: true })) act({ type: "concede" });
  };
  const [able, label, onClick] = game.can.includes("go_first") ? [can("go_first"), game.turn ? _("I’ll go first instead") : _("I’ll go first"), () => act({ type: "go_first" })]
    : game.can.includes("concede") ? [true, _("Accept the loss"), concede]
    : [can("end_turn"), _("End turn"), () => act({ type: "end_turn" }, lose)];
  return html`<div class="turn">
    <${Action} able=${can("take_back")} onClick=${() => act({ type: "take_back" })}><${Icon} name="back" />${_("Take back")}<//>
    ${view.room.hints && html`<${Action} able=${myTurn} onClick=${fetchHint}>${_("Hint")}<//>`}
    <${Action} class="primary" able=${able} onClick=${onClick}>${label}${myTurn && game.played < game.minimum && html`<span class="owed" aria-hidden="true">${game.played}/${game.minimum}</span>`}<//>
  </div>`;
}

/** @param {{game: TheGame, children: Markup}} props */
function Table({ game, children }) {
  const room = useRoom();
  const { view, me, pending, act, complain } = room;
  const { covered, controls } = useCover();
  const { hint, fetchHint } = useHint(game);
  const [chosen, pick] = useState(/** @type {number | null} */ (null));
  const leftHand = useRef(/** @type {DOMRect | undefined} */ (undefined));

  const cards = game.hand.filter((card) => !pending.some((command) => command.type === "play" && command.card === card));
  const picked = !game.outcome && chosen !== null && cards.includes(chosen) ? chosen : null;
  const playing = me !== undefined && game.players.includes(me.id);
  const myTurn = !game.outcome && game.turn === me?.id;
  const [title, next] = prompt(game, room);
  const coach = playing && view.room.practice && view.deal?.number === 1 && coaching(game, myTurn, picked !== null);

  const play = (/** @type {number} */ pile) => {
    if (picked === null) return complain(_("Pick a card from your hand first."));
    leftHand.current = document.querySelector('.hand [aria-pressed="true"]')?.getBoundingClientRect();
    pick(null);
    act({ type: "play", card: picked, pile });
  };
  const shortcut = (/** @type {KeyboardEvent} */ event) => {
    const pile = ["a", "b", "c", "d"].indexOf(event.key.toLowerCase());
    if (event.key === "Escape") pick(null);
    else if (pile >= 0 && picked !== null && !(event.ctrlKey || event.metaKey || event.altKey)) play(pile);
  };

  return html`<div class="the-game ${game.outcome ?? ""}">
    <section class="felt" onKeyDown=${shortcut}>
      <${Prompt} title=${title} mine=${myTurn}>${next}${coach && html` <span class="coach">${coach}</span>`}<//>
      <${Seats} game=${game} />
      <div class="piles" role="group" aria-label=${_("Piles")}>
        ${game.piles.map((__, pile) => html`<${Pile} key=${pile} game=${game} pile=${pile} picked=${picked} covered=${covered}
          hinted=${hint?.plays[0]?.[1] === pile} play=${play} leftHand=${leftHand} />`)}
      </div>
      <${Progress} game=${game} />
      ${playing && (cards.length > 0 || !game.outcome) && html`<div class="my-side">
        <${Hand} game=${game} cards=${cards} picked=${picked} pick=${pick} covered=${covered} myTurn=${myTurn} hinted=${hint?.plays[0]?.[0]} />
        ${!game.outcome && html`
          <${Turn} game=${game} myTurn=${myTurn} fetchHint=${fetchHint} />
          <div class="tip" role="status">${hint && !covered && html`<p class="notice small">${hintWords(hint)}</p>`}</div>
          ${controls}`}
      </div>`}
    </section>
    ${children}
  </div>`;
}

/** @type {GameTable<TheGame>} */
export default { Table, describe };
