// The vote between two categories, and the one that was chosen.

import { pendingOf, useRoom } from "../parts/context.js";
import { Dialog } from "../parts/dialog.js";
import { useDraft } from "../parts/memory.js";
import { Chip } from "../parts/pieces.js";
import { submitted, typed } from "../parts/typing.js";
import { html } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { worded } from "./words.js";

/** A category, with both ends of its scale. @param {{category: Category}} props */
export function Scale({ category }) {
  const { subject, low, high } = worded(category);
  return html`
    <span class="subject" dir="auto">${subject}</span>
    <span class="ends">
      <span><b>${_("Low, 1")}</b> <bdi>${low}</bdi></span>
      <span><b>${_("High, 100")}</b> <bdi>${high}</bdi></span>
    </span>`;
}

function OwnCategory() {
  const { act, show } = useRoom();
  const fields = [
    { name: "subject", label: _("Subject"), example: _("For example: things to find in a pocket"), limit: 120, draft: useDraft("subject") },
    { name: "low", label: _("The low end"), example: _("For example: disappointing"), limit: 60, draft: useDraft("low") },
    { name: "high", label: _("The high end"), example: _("For example: thrilling"), limit: 60, draft: useDraft("high") },
  ];
  const submit = async () => {
    const words = Object.fromEntries(fields.map(({ name, draft }) => [name, draft[0] ?? ""]));
    if (!(await act({ type: "propose", ...words }))) return;
    for (const { draft } of fields) draft[1](null);
    show(null);
  };
  return html`<${Dialog} title=${_("Write your own category")}>
    <p class="muted">${_("It takes the place of the second one on offer, for this game only.")}</p>
    <form onSubmit=${submitted(submit)}>
      ${fields.map(({ name, label, example, limit, draft }) => html`<div class="field" key=${name}>
        <label for=${name}>${label}</label>
        <p class="hint" id="${name}-hint">${example}</p>
        <input id=${name} type="text" dir="auto" required autocomplete="off" maxlength=${limit} aria-describedby="${name}-hint"
          value=${draft[0] ?? ""} onInput=${typed(draft[1])} />
      </div>`)}
      <button class="primary">${_("Offer it")}</button>
    </form>
  <//>`;
}

/** @param {{game: Ito}} props */
export function Vote({ game }) {
  const room = useRoom();
  const { me, hosting, act, show } = room;
  const votes = { ...game.votes };
  const cast = pendingOf(room, "choose");
  if (me && cast && !cast.settle) votes[me.id] = cast.offer;
  const voting = game.can.includes("choose");

  const offer = (/** @type {Category} */ category, /** @type {number} */ index) => {
    const face = html`<${Scale} category=${category} />
      <span class="votes">${game.players.filter((id) => votes[id] === index).map((id) => html`<${Chip} key=${id} id=${id} />`)}</span>`;
    return html`<li key=${category.ref}>
      ${voting
        ? html`<button class="category offer" aria-pressed=${`${votes[me?.id ?? ""] === index}`} onClick=${() => act({ type: "choose", offer: index })}>${face}</button>`
        : html`<div class="category offer">${face}</div>`}
      ${hosting && (!voting || votes[me?.id ?? ""] === index) && html`<button class="small quiet settle"
        onClick=${() => act({ type: "choose", offer: index, settle: true })}>${_("Settle on this one")}</button>`}
    </li>`;
  };
  return html`
    <ul class="offers" aria-label=${_("Categories on offer")}>${game.offers.map(offer)}</ul>
    ${(game.can.length > 0 || hosting) && html`<div class="cluster other-ways">
      ${game.can_redraw && html`<button class="small" onClick=${() => act({ type: "redraw" })}>${_("Draw two others")}</button>`}
      ${!me?.muted && html`<button class="small" onClick=${() => show(html`<${OwnCategory} />`)}>${_("Write your own")}</button>`}
    </div>`}`;
}
