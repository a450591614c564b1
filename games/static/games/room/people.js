// Who is in the room.

import { pendingOf, useRoom } from "../parts/context.js";
import { useGliding } from "../parts/motion.js";
import { Chip, IconButton, Tick } from "../parts/pieces.js";
import { html } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { MemberDialog } from "./member.js";

/** @param {RoomNow} room @param {Member} member @returns {[unknown, string, string][]} */
function badges({ view, me, running }, member) {
  const seated = (running ? view.game : view.lobby)?.players.includes(member.id);
  const watching = member.role === "person" && !seated && (running || !view.game || !member.plays);
  return [
    [member.id === me?.id, _("You"), "info"],
    [member.id === view.host, _("Host"), "good"],
    [watching, _("Watching"), ""],
    [!member.bot && !member.online, _("Offline"), "warn"],
    [member.muted, _("Muted"), "bad"],
  ];
}

export function People() {
  const room = useRoom();
  const { view, me, hosting, running, offered, send, show } = room;
  const list = useGliding(view.members.map((member) => member.id).join());
  const freeSeat = view.lobby && view.lobby.players.length < view.lobby.most;
  return html`<section class="panel people">
    <div class="spread">
      <h2>${_("In the room")}</h2>
      ${hosting && !running && offered.has_bots && freeSeat && html`<button class="small" onClick=${() => send({ type: "add_bot" })}>${_("Add a bot")}</button>`}
    </div>
    ${me && hosting && !view.game && html`<${Tick} on=${pendingOf(room, "watch")?.watching ?? !me.plays}
      set=${(/** @type {boolean} */ watching) => send({ type: "watch", watching })}>${_("Host without playing")}<//>`}
    <ol ref=${list}>
      ${view.members.filter((member) => me || member.role !== "screen").map((member) => html`<li key=${member.id}>
        <span class="who">
          ${member.role === "screen" ? html`<span class="small muted">${member.name}</span>` : html`<${Chip} id=${member.id} />`}
          ${badges(room, member).map(([holds, word, tone]) => holds && html` <span class="badge ${tone}">${word}</span>`)}
        </span>
        ${me && (hosting || (member.id !== me.id && member.role === "person")) && html`<${IconButton} icon="more"
          label=${_("Options for %(name)s", { name: member.name })} onClick=${() => show(html`<${MemberDialog} id=${member.id} />`)} />`}
      </li>`)}
    </ol>
  </section>`;
}
