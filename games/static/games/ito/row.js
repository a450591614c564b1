// The shared row, from zero upwards. A card moves by tapping it and then its new place.

import { useRoom } from "../parts/context.js";
import { dragFrom } from "../parts/dragging.js";
import { calm, useGliding } from "../parts/motion.js";
import { Chip, classes, IconButton, symbolOf } from "../parts/pieces.js";
import { html, useEffect } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { clueOf, worded } from "./words.js";

/** A shared screen sets a long row in two columns, each of this height. @param {number} items */
const halved = (items) => ({ "--half": `${Math.ceil(items / 2)}` });

/** Many cards, or wordy ones, are set smaller. @param {ItoCard[]} cards */
function rowLook(cards) {
  const wordy = cards.some(({ clue }) => (clue?.length ?? 0) * cards.length > 400);
  return classes("row", { long: wordy || cards.length > 7, wordy });
}

/** The row with this player's unanswered moves made. @param {Ito} game @param {Command[]} pending */
export function rowAsMoved(game, pending) {
  let row = game.row;
  for (const { type, card, after } of pending) {
    if (type !== "place") continue;
    row = row.filter((id) => id !== card);
    row.splice(row.indexOf(after) + 1, 0, card);
  }
  return row.flatMap((id) => game.cards.filter((card) => card.id === id));
}

/** @param {{card: ItoCard, faceUp: boolean}} props */
function Face({ card, faceUp }) {
  const seat = useRoom().seat(card.owner);
  return faceUp
    ? html`<span key="up" class="card turned"><span class="number">${card.number}</span><span class="letter" aria-hidden="true">${card.id}</span></span>`
    : html`<span key="down" class="card back seat-${seat.colour}">${card.id}<span class="letter" aria-hidden="true">${symbolOf(seat)}</span></span>`;
}

/** @param {{card: ItoCard, game: Ito, showNumber: boolean, children?: Markup}} props */
function Caption({ card, game, showNumber, children }) {
  const { seat } = useRoom();
  const moved = !game.outcome && card.moved_by && card.moved_by !== card.owner;
  return html`<div class="caption">
    <p key=${card.clue_ref} class=${classes("clue", { unwritten: !card.clue, changed: card.wordings > 1 && !game.outcome })} dir="auto">${clueOf(card)}</p>
    ${card.first_clue && html`<p class="first-clue">${_("First clue: %(clue)s", { clue: card.first_clue })}</p>`}
    <p class="about">
      <${Chip} id=${card.owner} />
      ${showNumber && html` <b>${_("your %(number)s", { number: card.number })}</b>`}
      ${card.wordings > 1 && !game.outcome && html` <span>${_("changed")}</span>`}
      ${moved && html` <span>${_("moved by %(name)s", { name: seat(card.moved_by).name })}</span>`}
      ${children}
    </p>
  </div>`;
}

/**
 * `turned` counts the cards that are face up.
 * @param {{game: Ito, row: ItoCard[], turned: number, covered: boolean, picked: string | null, pick: (id: string | null) => void}} props
 */
export function Row({ game, row, turned, covered, picked, pick }) {
  const { me, held, pending, act } = useRoom();
  const list = useGliding(row.map((card) => card.id).join());
  const category = game.category ?? game.first_category;
  const ends = category && worded(category);
  useEffect(() => {
    if (held) list.current?.children[Math.min(turned + 1, row.length)]?.scrollIntoView({ block: "nearest", behavior: calm() ? "auto" : "smooth" });
  }, [held, turned]);

  /** What a tap does on the card at this place, where -1 is the zero card. @param {number} place */
  const control = (place) => {
    const card = row[place];
    const id = card?.id ?? null;
    if (picked === null) {
      if (!id || !game.can_place.includes(id)) return null;
      return { icon: "move", class: "grip", label: _("Move card %(card)s: %(clue)s", { card: id, clue: clueOf(card) }), tap: () => pick(id) };
    }
    if (id === picked) return { icon: "close", class: "grip", label: _("Leave card %(card)s where it is", { card: id }), tap: () => pick(null) };
    if (row[place + 1]?.id === picked) return null;
    const label = card ? _("Put card %(picked)s after %(card)s: %(clue)s", { picked, card: id, clue: clueOf(card) }) : _("Put card %(picked)s next to zero", { picked });
    const tap = () => {
      pick(null);
      act({ type: "place", card: picked, after: id });
    };
    return { icon: "here", class: "slot", label, tap };
  };

  /** @param {number} place @param {string} look @param {Markup} content */
  const item = (place, look, content) => {
    const id = row[place]?.id;
    const { tap, ...button } = control(place) ?? {};
    const slot = "class" in button && button.class === "slot";
    const drag = (/** @type {PointerEvent} */ down) => game.can_place.includes(id) && dragFrom(down, () => pick(id));
    return html`<li key=${id ?? "zero"} class=${classes(look, { tappable: tap, open: slot })} data-card=${id} data-drop=${slot ? "" : undefined} onClick=${tap} onPointerDown=${drag}>
      ${content}${tap && html`<${IconButton} ...${button} />`}
    </li>`;
  };

  const cardItem = (/** @type {ItoCard} */ card, /** @type {number} */ place) => {
    const faceUp = place < turned;
    const reversal = faceUp && game.outcome === "lost" && place > 0 && Number(card.number) < Number(row[place - 1].number);
    const look = classes("placed", {
      picked: card.id === picked,
      pending: pending.some((command) => command.type === "place" && command.card === card.id),
      next: held && place === turned,
      reversal,
    });
    return item(place, look, html`<${Face} card=${card} faceUp=${faceUp} />
      <${Caption} card=${card} game=${game} showNumber=${!game.outcome && !covered && card.owner === me?.id}>
        ${reversal && html` <strong class="lower">${_("✕ Lower than the card before")}</strong>`}
      <//>`);
  };

  return html`<ol class=${rowLook(row)} style=${halved(row.length + 2)} ref=${list} aria-label=${_("The row, from low to high")}>
    ${[
      item(-1, "end", html`<span class="card" aria-hidden="true">0</span><p><b>${_("Low")}</b> <bdi>${ends?.low}</bdi></p>`),
      ...row.map(cardItem),
      html`<li key="top" class="end"><span class="card outline" aria-hidden="true">100</span><p><b>${_("High")}</b> <bdi>${ends?.high}</bdi></p></li>`,
    ]}
  </ol>`;
}

/** Every card by its number, once the game is over. @param {{game: Ito}} props */
export function TrueOrder({ game }) {
  const cards = [...game.cards].sort((one, other) => Number(one.number) - Number(other.number));
  return html`<section class="true-order">
    <h3>${_("The true order")}</h3>
    <ol class=${rowLook(cards)} style=${halved(cards.length)}>
      ${cards.map((card) => html`<li key=${card.id} class="placed">
        <${Face} card=${card} faceUp />
        <${Caption} card=${card} game=${game} showNumber=${false}>
          ${game.out_of_place.includes(card.id) && html` <strong class="belongs">${_("Belongs here")}</strong>`}
        <//>
      </li>`)}
    </ol>
  </section>`;
}
