// Before a game: who is here, what will be played, and the deal.

import { pendingOf, useRoom } from "../parts/context.js";
import { Action, Prompt } from "../parts/pieces.js";
import { html } from "../vendor/standalone.module.js";
import { _, ngettext } from "../words.js";
import { Crowd } from "./crowd.js";
import { Invitation } from "./invitation.js";
import { SignUpLink } from "./menu.js";
import { People } from "./people.js";
import { Rules } from "./rules.js";
import { Setup } from "./setup.js";

export function Lobby() {
  const room = useRoom();
  const { view, me, hosting, offered } = room;
  if (!view.lobby) return null;
  const { players, problem } = view.lobby;
  const ready = ngettext("%(count)s player is ready for %(game)s.", "%(count)s players are ready for %(game)s.", players.length, { game: offered.title });
  const title = problem ? _("Waiting for players") : hosting ? _("Deal when everyone is here") : _("Waiting for %(name)s to deal", { name: room.seat(view.host).name });

  return html`<div class="lobby-table">
    <div class="gather">
      <section class="felt">
        <${Prompt} title=${title}>${problem ?? ready}<//>
        ${hosting && html`<${Action} class="primary large block" able=${!problem && !pendingOf(room, "start")}
          onClick=${() => room.act({ type: "start" })}>${_("Deal the cards")}<//>`}
        ${me && !hosting && html`<button class="primary large block" onClick=${() => room.show(html`<${Rules} />`)}>${_("Read the rules")}</button>`}
        <${Crowd} next=${view.lobby} />
        <${Invitation} />
      </section>
      <${People} />
      ${me && html`<${SignUpLink} />`}
    </div>
    <${Setup} next=${view.lobby} />
  </div>`;
}
