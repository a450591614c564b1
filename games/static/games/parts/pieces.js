// Small things that every screen uses.

import { html } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { useRoom } from "./context.js";
import { Icon } from "./icons.js";

const SYMBOLS = "●■▲◆★✚♥♣☾✿";

/** Tells players apart without colour. @param {Seat} seat */
export const symbolOf = (seat) => `${SYMBOLS[seat.colour % SYMBOLS.length]}\ufe0e`;

/** Class names for the keys whose values hold. @param {string} always @param {Record<string, unknown>} when */
export const classes = (always, when) => [always, ...Object.keys(when).filter((key) => when[key])].join(" ");

/** A player's colour, symbol and name. @param {{id: string, children?: Markup}} props */
export function Chip({ id, children }) {
  const seat = useRoom().seat(id);
  return html`<span class="chip seat-${seat.colour}">
    <span aria-hidden="true">${symbolOf(seat)}</span><bdi>${seat.name}</bdi>
    ${seat.bot && html`<span class="bot">${_("bot")}</span>`}${children}
  </span>`;
}

/** What happens next, and whom it waits for. One to a screen. @param {{title: string, mine?: boolean, children?: Markup}} props */
export const Prompt = ({ title, mine, children }) =>
  html`<div id="prompt" class=${classes("prompt", { mine })} role="status" tabindex="-1">
    <h2>${title}</h2>
    <p>${children}</p>
  </div>`;

/** A button that stays in the tab order while it cannot be used, so that focus is never lost. @param {{able: boolean, onClick: (event: MouseEvent) => void, [attribute: string]: unknown}} props */
export const Action = ({ able, onClick, ...rest }) =>
  html`<button type="button" aria-disabled=${`${!able}`} onClick=${(/** @type {MouseEvent} */ event) => able && onClick(event)} ...${rest} />`;

/** @param {{icon: string, label: string, class?: string, children?: Markup, [attribute: string]: unknown}} props */
export const IconButton = ({ icon, label, class: extra = "", children, ...rest }) =>
  html`<button type="button" class="icon-button ${extra}" aria-label=${label} title=${label} ...${rest}><${Icon} name=${icon} />${children}</button>`;

/** @param {{on: boolean, set: (on: boolean) => void, children: Markup}} props */
export const Tick = ({ on, set, children }) =>
  html`<label class="choice"><input type="checkbox" checked=${on} onChange=${() => set(!on)} /><span>${children}</span></label>`;

/** The list, with the item in it or not. @template T @param {T[]} list @param {T} item @param {boolean} wanted */
export const toggled = (list, item, wanted) => [...list.filter((each) => each !== item), ...(wanted ? [item] : [])];

/** A twist's name, origin and rule. @param {{twist: Twist}} props */
export function TwistWords({ twist }) {
  const origin = { published: _("Published"), adapted: _("Published, adapted"), house: _("House suggestion") };
  return html`<span class="twist-words">
    <strong>${twist.name}</strong> <span class="origin ${twist.origin}">${origin[twist.origin]}</span>
    <span class="summary"> ${twist.summary}</span>
    ${twist.origin_note && html`<span class="origin-note"> ${twist.origin_note}</span>`}
  </span>`;
}
