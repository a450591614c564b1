// Whatever holds the table up, with the way past it.

import { holdsCards, names, useRoom } from "../parts/context.js";
import { html } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { Parting } from "./member.js";

/** @param {string} key @param {string} text @param {unknown} [buttons] */
const snag = (key, text, buttons) => html`<div key=${key} class="notice warning snag"><p>${text}</p>${buttons}</div>`;

/** @param {string} label @param {() => unknown} onClick */
const button = (label, onClick) => html`<button class="small" onClick=${onClick}>${label}</button>`;

/** @param {RoomNow} room @param {Member} me */
function absences(room, me) {
  const { view, hosting, send, show } = room;
  const awaited = view.members.filter((member) => view.waiting_for.includes(member.id) && member.id !== me.id && !member.bot);
  const stalling = awaited.filter((member) => member.away || (view.idle && awaited.length === view.waiting_for.length));
  const host = room.seat(view.host).name;
  const who = names(room, stalling.map((member) => member.id));
  const goOn = (/** @type {Member} */ member) =>
    button(_("Go on without %(name)s", { name: member.name }), () => show(html`<${Parting} member=${member} type="go_on" />`));
  const waiting = stalling.every((member) => member.away) ? _("Offline, and needed: %(names)s.", { names: who }) : _("Still waiting for %(names)s.", { names: who });
  const free = me.can_take_controls && !hosting;
  return [
    stalling.length > 0 && snag("stalled", hosting || free ? waiting : `${waiting} ${_("%(name)s can go on without them.", { name: host })}`, hosting && stalling.map(goOn)),
    free && snag("controls", view.controls_free ? _("%(name)s, the host, seems to be away.", { name: host }) : _("%(name)s is hosting for you.", { name: host }),
      button(_("Take the controls"), () => send({ type: "take_controls" }))),
  ];
}

/** @param {RoomNow} room @param {Member} me */
function claims(room, me) {
  const { view, hosting, running, send, seat } = room;
  const dealtIn = view.deal?.roster.some((each) => each.id === me.id);
  const plays = running ? holdsCards(room, me.id) : me.plays;
  const claim = (/** @type {string | null} */ member) => () => send({ type: "claim_seat", member });
  const asked = view.members.filter((each) => each.claims && each.id !== me.id && (hosting || (plays && (each.claims === view.host || each.id === view.host))));
  const empty = view.members.filter((each) => !dealtIn && !each.bot && !each.online && holdsCards(room, each.id));
  return [
    ...asked.map(({ id, name, claims }) => {
      const answer = (/** @type {boolean} */ approve) => () => send({ type: "answer_claim", member: id, approve });
      const text = _("%(name)s says that %(seat)s’s seat is theirs. Giving it back shows them its cards.", { name, seat: seat(claims).name });
      return snag(`claim-${id}`, text, [button(_("Give the seat back"), answer(true)), button(_("Refuse"), answer(false))]);
    }),
    me.claims
      ? snag("asked", _("You have asked for %(name)s’s seat. Waiting for an answer.", { name: seat(me.claims).name }), button(_("Never mind"), claim(null)))
      : empty.length > 0 && snag("empty", _("Were you playing on another device?"), empty.map(({ id, name }) => button(_("I am %(name)s", { name }), claim(id)))),
  ];
}

export function Snags() {
  const room = useRoom();
  const { me } = room;
  return html`<div class="snags" aria-live="polite">${me && !room.held && [...absences(room, me), ...claims(room, me)].filter(Boolean)}</div>`;
}
