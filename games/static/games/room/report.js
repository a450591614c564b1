// Telling the moderators about a name, a category, a clue or a line of chat.

import { fetchJson } from "../link/http.js";
import { useRoom } from "../parts/context.js";
import { Dialog } from "../parts/dialog.js";
import { useDraft } from "../parts/memory.js";
import { submitted, typed } from "../parts/typing.js";
import { html, useState } from "../vendor/standalone.module.js";
import { _ } from "../words.js";

/** Other people's words that are on screen. @param {RoomNow} room @returns {Reportable[]} */
function reportable(room) {
  const { view, table } = room;
  const { name, name_ref } = view.room;
  const said = view.chat.filter((line) => line.member !== view.you).reverse();
  const others = view.members.filter((member) => member.id !== view.you && member.role === "person");
  return [
    ...((view.game && table.reportable?.(view.game, room)) ?? []),
    ...said.flatMap(({ ref, name, text }) => (text ? [{ ref, what: _("Chat from %(name)s", { name }), text }] : [])),
    ...others.map((member) => ({ ref: member.name_ref, what: _("Name"), text: member.name })),
    ...(name && name_ref ? [{ ref: name_ref, what: _("Room name"), text: name }] : []),
  ];
}

/** @param {{about?: number}} props */
export function ReportDialog({ about }) {
  const room = useRoom();
  const [items] = useState(() => reportable(room).filter((item) => !about || item.ref === about));
  const [chosen, choose] = useState(about);
  const [reason, setReason] = useDraft("report");
  const [sent, setSent] = useState(false);

  const submit = async () => {
    const answer = await fetchJson(`/api/rooms/${room.page.code}/reports`, { send: { ref: chosen, reason: reason ?? "" } });
    room.complain(answer.ok ? null : answer.body.message);
    setSent(answer.ok);
    if (answer.ok) setReason(null);
  };
  const form = html`<form onSubmit=${submitted(submit)}>
    <fieldset class="field reportable">
      <legend>${_("What should a moderator look at?")}</legend>
      ${items.map(({ ref, what, text }) => html`<label class="choice" key=${ref}>
        <input type="radio" name="ref" required checked=${chosen === ref} onChange=${() => choose(ref)} />
        <span><span class="small muted">${what}</span> <bdi>${text}</bdi></span>
      </label>`)}
    </fieldset>
    <div class="field">
      <label for="reason">${_("What is wrong with it? (optional)")}</label>
      <input id="reason" type="text" maxlength="300" autocomplete="off" value=${reason ?? ""} onInput=${typed(setReason)} />
    </div>
    <button class="primary">${_("Send the report")}</button>
  </form>`;
  return html`<${Dialog} title=${_("Report")}>
    <div role="status">${sent && html`<p class="notice success">${_("Thank you. A moderator will look at it. The table is not told.")}</p>`}</div>
    ${!sent && (items.length ? form : html`<p>${_("Nobody else has written anything here yet.")}</p>`)}
  <//>`;
}
