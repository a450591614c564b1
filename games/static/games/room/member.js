// What can be done about one member: mostly the host's controls.

import { holdsCards, useRoom } from "../parts/context.js";
import { Dialog } from "../parts/dialog.js";
import { Action } from "../parts/pieces.js";
import { html } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { ReportDialog } from "./report.js";

/** Going on without a player, or removing one, and who takes their cards. @param {{member: Member, type: "go_on" | "kick"}} props */
export function Parting({ member, type }) {
  const room = useRoom();
  const { view, offered, send, show } = room;
  const { name } = member;
  const playing = holdsCards(room, member.id);
  const replaceable = playing && offered.takes_substitutes;
  const part = (/** @type {string | null} */ substitute) => async () => {
    if (await send({ type, member: member.id, substitute })) show(null);
  };
  const removing = type === "kick";
  return html`<${Dialog} title=${removing ? _("Remove %(name)s?", { name }) : _("Go on without %(name)s?", { name })}>
    <p>
      ${removing ? _("They leave the room and cannot come back.") : _("They stay in the room as a watcher, and can play the next game.")}
      ${playing && !replaceable && ` ${_("Their cards leave the game.")}`}
    </p>
    <div class="stack options">
      ${replaceable && offered.has_bots && html`<button onClick=${part("bot")}>${_("Give their hand to a bot")}</button>`}
      ${replaceable && view.members.filter((each) => each.can_substitute && each.online && !each.bot).map((each) =>
        html`<button key=${each.id} onClick=${part(each.id)}>${_("Give their hand to %(name)s", { name: each.name })}</button>`)}
      <button class=${replaceable ? "" : "danger"} onClick=${part(null)}>
        ${replaceable ? _("Shuffle their cards back in") : removing ? _("Remove them") : _("Go on without them")}
      </button>
    </div>
  <//>`;
}

/** @param {{member: Member}} props */
function SeatOrder({ member }) {
  const { view, send } = useRoom();
  const order = view.members.map((each) => each.id);
  const place = order.indexOf(member.id);
  const shift = (/** @type {number} */ step) => () => {
    const members = order.filter((id) => id !== member.id);
    members.splice(place + step, 0, member.id);
    send({ type: "arrange", members });
  };
  return html`<div class="seat-order">
    <span role="status">${_("Seat %(place)s of %(count)s", { place: place + 1, count: order.length })}</span>
    <${Action} able=${place > 0} onClick=${shift(-1)}>${_("Earlier")}<//>
    <${Action} able=${place < order.length - 1} onClick=${shift(1)}>${_("Later")}<//>
  </div>`;
}

/** @param {{id: string}} props */
export function MemberDialog({ id }) {
  const room = useRoom();
  const { view, me, hosting, running, send, ask, show, seat } = room;
  const member = view.members.find((each) => each.id === id);
  if (!member) return html`<${Dialog} title=${seat(id).name}><p>${_("They are no longer in this room.")}</p><//>`;
  const { name, muted } = member;
  const other = member.id !== me?.id;
  const person = other && member.role === "person";
  const underHost = hosting && other && member.id !== view.owner;
  const playing = holdsCards(room, id);

  const done = async (/** @type {Command} */ command) => (await send(command)) && show(null);
  const part = (/** @type {"go_on" | "kick"} */ type) => () => show(html`<${Parting} member=${member} type=${type} />`);
  const remove = member.bot && !playing ? () => done({ type: "kick", member: id }) : part("kick");
  const handOver = async () => {
    const question = { title: _("Make %(name)s the host?", { name }), text: _("They get the host’s controls, and you lose them."), yes: _("Hand over") };
    if (await ask(question)) done({ type: "hand_over", member: id });
  };
  return html`<${Dialog} title=${name}>
    <div class="stack options">
      ${hosting && !running && html`<${SeatOrder} member=${member} />`}
      ${hosting && playing && html`<button onClick=${part("go_on")}>${_("Go on without %(name)s", { name })}</button>`}
      ${hosting && person && html`<button onClick=${handOver}>${_("Make host")}</button>`}
      ${underHost && person && html`<button onClick=${() => done({ type: "mute", member: id, muted: !muted })}>${muted ? _("Unmute") : _("Mute")}</button>`}
      ${person && !member.online && html`<button onClick=${() => done({ type: "claim_seat", member: id })}>${_("This is my seat: ask for it back")}</button>`}
      ${person && html`<button onClick=${() => show(html`<${ReportDialog} about=${member.name_ref} />`)}>${_("Report this name")}</button>`}
      ${underHost && html`<button class="danger" onClick=${remove}>${_("Remove from the room")}</button>`}
    </div>
  <//>`;
}
