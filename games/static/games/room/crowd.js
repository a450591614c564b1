// More people than seats, as in a class: who is waiting, and how they get a turn.

import { useRoom } from "../parts/context.js";
import { Action } from "../parts/pieces.js";
import { html } from "../vendor/standalone.module.js";
import { _, ngettext } from "../words.js";

/** The first in seat order are dealt in, so moving those who wait to the front takes groups in turn. @param {{next: NextGame, afterwards?: () => void}} props */
export function Crowd({ next, afterwards }) {
  const { view, me, hosting, pending, send } = useRoom();
  const seated = (view.game ?? next).players;
  const keen = view.members.filter((member) => member.role === "person" && member.plays && member.online && member.again !== false).map(({ id }) => id);
  const waiting = keen.filter((id) => !seated.includes(id));
  if (!waiting.length || keen.length <= next.most) return null;

  // The lobby forgets who is sitting out, so they go behind everyone who is keen.
  const members = [...waiting, ...keen.filter((id) => seated.includes(id))];
  const swap = async () => (await send({ type: "arrange", members })) && afterwards?.();
  const seats = { most: next.most };
  return html`<div class="notice small crowd">
    <p>${me && !hosting && waiting.includes(me.id)
      ? _("The table seats %(most)s. You watch until a seat is free, or the host swaps you in.", seats)
      : ngettext("The table seats %(most)s, so %(count)s person is waiting for a turn.", "The table seats %(most)s, so %(count)s people are waiting for a turn.", waiting.length, seats)}</p>
    ${hosting && html`<${Action} class="small" able=${pending.length === 0} onClick=${swap}>${_("Swap them in")}<//>`}
  </div>`;
}
