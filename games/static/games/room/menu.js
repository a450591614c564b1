// Everything that is not a move: one's own settings, and the host's.

import { holdsCards, settingsOf, useRoom } from "../parts/context.js";
import { Dialog } from "../parts/dialog.js";
import { Tick } from "../parts/pieces.js";
import { Line } from "../parts/typing.js";
import { html, useRef, useState } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { chime } from "./attention.js";
import { InviteDialog } from "./invitation.js";
import { ReportDialog } from "./report.js";

export function SignUpLink() {
  const { page } = useRoom();
  const href = `/accounts/signup/?next=/r/${page.code}/`;
  return page.guest && html`<p class="small muted">${_("You are playing as a guest.")} <a href=${href}>${_("Sign up to keep your games")}</a></p>`;
}

function HostSettings() {
  const room = useRoom();
  const { send, ask, show } = room;
  const settings = settingsOf(room);
  const latest = useRef(room); // Turns pass while the question is open.
  latest.current = room;
  const set = (/** @type {string} */ key) => (/** @type {boolean | string} */ value) => send({ type: "configure", [key]: value });
  const abandon = async () => {
    const text = _("It ends for everyone, as neither a win nor a loss.");
    const sure = await ask({ title: _("Abandon this game?"), text, yes: _("Abandon it"), no: _("Keep playing"), danger: true });
    if (sure && (await latest.current.act({ type: "abandon" }))) show(null);
  };
  return html`<section>
    <h3>${_("Hosting")}</h3>
    <${Line} id="room-name" label=${_("Room name")} button=${_("Name the room")} limit=${60} optional value=${room.view.room.name ?? ""} send=${set("name")} />
    <${Tick} on=${settings.locked} set=${set("locked")}>${_("Lock the room, so that nobody new can join")}<//>
    <${Tick} on=${settings.hide_code} set=${set("hide_code")}>${_("Hide the code and QR on every screen")}<//>
    ${room.offered.has_bots && html`<${Tick} on=${settings.hints} set=${set("hints")}>${_("Allow hints")}<//>`}
    ${room.running && html`<button class="danger" onClick=${abandon}>${_("Abandon this game")}</button>`}
  </section>`;
}

/** @param {{sound: boolean, setSound: (on: boolean) => void}} props */
export function Menu({ sound, setSound }) {
  const room = useRoom();
  const { me, hosting, send, ask, show } = room;
  const [chiming, setChiming] = useState(sound);
  if (!me) return null;
  const playing = holdsCards(room, me.id);
  const giveUp = _("You give up your cards, and the others go on without you.");

  const switchSound = (/** @type {boolean} */ on) => {
    setChiming(on);
    setSound(on);
    if (on) chime();
  };
  const watch = async (/** @type {boolean} */ watching) => {
    const question = { title: _("Stop playing?"), text: giveUp, yes: _("Watch instead"), no: _("Keep playing"), danger: true };
    if (!watching || !playing || (await ask(question))) send({ type: "watch", watching });
  };
  const leave = async () => {
    const text = playing ? giveUp : _("You can come back with the link, unless the room is locked.");
    const sure = await ask({ title: _("Leave this room?"), text, yes: _("Leave"), no: _("Stay"), danger: true });
    if (sure && (await send({ type: "leave" }))) location.assign("/rooms/");
  };
  return html`<${Dialog} title=${_("Menu")}>
    <div class="menu">
      <div class="cluster">
        <button onClick=${() => show(html`<${InviteDialog} />`)}>${_("Invite someone")}</button>
        <button onClick=${() => show(html`<${ReportDialog} />`)}>${_("Report something")}</button>
      </div>
      ${hosting && html`<${HostSettings} />`}
      <section>
        <h3>${_("You")}</h3>
        <${Line} id="my-name" label=${_("Your name")} button=${_("Change name")} limit=${30} value=${me.name}
          send=${(/** @type {string} */ name) => send({ type: "rename", name })} />
        <${Tick} on=${chiming} set=${switchSound}>${_("Play a sound on my turn")}<//>
        <${Tick} on=${!me.plays} set=${watch}>${_("Watch instead of playing")}<//>
        <button class="danger" onClick=${leave}>${_("Leave the room")}</button>
      </section>
      <${SignUpLink} />
    </div>
  <//>`;
}
