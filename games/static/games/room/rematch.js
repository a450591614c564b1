// After a game: who is in for another.

import { names, useRoom } from "../parts/context.js";
import { focusSoon } from "../parts/focus.js";
import { Icon } from "../parts/icons.js";
import { Action, Chip } from "../parts/pieces.js";
import { html } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { Crowd } from "./crowd.js";
import { SignUpLink } from "./menu.js";

export function Rematch() {
  const room = useRoom();
  const { view, page, me, hosting, act, send } = room;
  if (!view.lobby) return null;
  const { yet_to_answer: silent, problem } = view.lobby;
  const keen = view.members.filter((member) => member.again);
  const host = room.seat(view.host).name;
  const next = silent.length
    ? _("The deal follows when everyone has answered. Waiting for %(names)s.", { names: names(room, silent) })
    : (problem ?? _("Waiting for %(name)s to deal.", { name: host }));
  const toLobby = () => send({ type: "setup", game: view.room.game, twists: view.room.twists.map((twist) => twist.slug) });
  const change = async () => (await toLobby()) && focusSoon(".game-choice :checked");

  return html`<section class="panel rematch">
    <h2>${_("Another game?")}</h2>
    <p class="muted" role="status">${me?.again === false && `${_("You are sitting this one out.")} `}${next}</p>
    ${keen.length > 0 && html`<p class="cluster">${_("In:")} ${keen.map(({ id }) => html`<${Chip} key=${id} id=${id}><${Icon} name="tick" /><//>`)}</p>`}
    ${me && html`<${Crowd} next=${view.lobby} afterwards=${toLobby} />
    <div class="answers">
      <${Action} class="primary" able=${me.again !== true} onClick=${() => act({ type: "again" })}>${_("I’m in")}<//>
      <${Action} able=${me.again !== false} onClick=${() => act({ type: "sit_out" })}>${_("Sit this one out")}<//>
      ${hosting && html`
        <button class="small" onClick=${() => act({ type: "start" })}>${_("Deal now")}</button>
        <button class="small" onClick=${change}>${_("Change game or twists")}</button>`}
      ${view.deal?.roster.some(({ id }) => id === me.id) && html`<a class="button quiet small" href="/r/${page.code}/games/${view.deal.number}/">${_("See the recap")}</a>`}
    </div>
    <${SignUpLink} />`}
  </section>`;
}
