// The marks that players put on a pile.

import { useRoom } from "../parts/context.js";
import { Dialog } from "../parts/dialog.js";
import { Icon } from "../parts/icons.js";
import { symbolOf } from "../parts/pieces.js";
import { html } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { markName, pileName } from "./words.js";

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

/** @param {{mark: PileMark}} props */
function Flag({ mark }) {
  const seat = useRoom().seat(mark.by);
  return html`<span class="mark ${mark.kind} seat-${seat.colour}">
    <b><span aria-hidden="true">${symbolOf(seat)} </span><bdi>${seat.name}</bdi></b> ${markName(mark.kind)}
  </span>`;
}

/** Several marks in the height of one: a line for each kind, with its players' symbols. @param {{marks: PileMark[]}} props */
function Flags({ marks }) {
  const { seat } = useRoom();
  const lines = Object.entries({ mine: _("Leave"), small: _("Small") }).map(([kind, word]) => {
    const askers = marks.filter((mark) => mark.kind === kind).map((mark) => seat(mark.by));
    return askers.length > 0 && html`<span key=${kind} class="mark shared ${kind}" aria-hidden="true">
      <span class="askers">${askers.map((asker) => html`<span key=${asker.id} class="seat-${asker.colour}">${symbolOf(asker)}</span>`)}</span>${word}
    </span>`;
  });
  return html`${lines}<span class="visually-hidden">${marks.map((mark) => `${seat(mark.by).name}: ${markName(mark.kind)}. `)}</span>`;
}

/** Marks take the place of the word on their button, so that one arriving shifts no card. @param {{game: TheGame, pile: number}} props */
export function Marks({ game, pile }) {
  const { me, show } = useRoom();
  const marks = game.marks.filter((mark) => mark.pile === pile);
  const flags = marks.length > 1 ? html`<${Flags} marks=${marks} />` : marks[0] && html`<${Flag} key=${marks[0].by} mark=${marks[0]} />`;
  if (!game.can.includes("mark")) return html`<div class="marks">${flags}</div>`;
  return html`<button class="marks" onClick=${() => show(html`<${MarkDialog} pile=${pile} marked=${marks.some((mark) => mark.by === me?.id)} />`)}>
    <span class="visually-hidden">${_("Mark %(pile)s", { pile: pileName(pile) })} </span>
    ${flags ?? html`<span class="unmarked" aria-hidden="true"><${Icon} name="pin" />${_("Mark")}</span>`}
  </button>`;
}
