// Which lists the room draws its categories from.

import { fetchJson } from "../link/http.js";
import { settingsOf, useRoom } from "../parts/context.js";
import { Dialog } from "../parts/dialog.js";
import { Tick, toggled } from "../parts/pieces.js";
import { html, useEffect, useState } from "../vendor/standalone.module.js";
import { _, listed, ngettext } from "../words.js";

function useOverview() {
  const { page, view } = useRoom();
  const [overview, setOverview] = useState(/** @type {ListsOverview | null} */ (null));
  useEffect(() => {
    let wanted = true;
    let retry = 0;
    const load = async () => {
      const answer = await fetchJson(`/api/rooms/${page.code}/categories`);
      if (wanted && answer.ok) setOverview(answer.body);
      else if (wanted) retry = setTimeout(load, 5000);
    };
    load();
    return () => {
      wanted = false;
      clearTimeout(retry);
    };
  }, [JSON.stringify(view.room.filters), view.owner]);
  return overview;
}

/** @param {{overview: ListsOverview | null}} props */
function Remaining({ overview }) {
  if (!overview) return html`<p class="muted">${_("Counting the categories…")}</p>`;
  if (overview.problem) return html`<p class="notice warning">${overview.problem}</p>`;
  const { matching, fresh } = overview;
  return html`<p>${ngettext("%(count)s category to draw from, %(fresh)s new to this room.", "%(count)s categories to draw from, %(fresh)s new to this room.", matching, { fresh })}</p>`;
}

function ListPicker() {
  const room = useRoom();
  const overview = useOverview();
  const { filters } = settingsOf(room);
  const change = (/** @type {Partial<Filters>} */ changes) => room.send({ type: "configure", filters: { ...filters, ...changes } });
  return html`<${Dialog} title=${_("Choose categories")}>
    <div class="remaining" role="status"><${Remaining} overview=${overview} /></div>
    <fieldset class="field">
      <legend>${_("Lists")}</legend>
      <p class="hint">${_("With none ticked, every public list is used.")}</p>
      <div class="ticks">
        ${overview?.lists.map((list) => html`<${Tick} key=${list.id} on=${filters.lists.includes(list.id)}
          set=${(/** @type {boolean} */ on) => change({ lists: toggled(filters.lists, list.id, on) })}>
          <bdi>${list.name}</bdi> <span class="badge">${list.count}</span> ${list.private && html`<span class="badge info">${_("Private")}</span>`}
        <//>`)}
      </div>
      ${filters.lists.length > 0 && html`<button class="small" onClick=${() => change({ lists: [] })}>${_("Use every public list")}</button>`}
    </fieldset>
    <fieldset class="field">
      <legend>${_("Subjects to leave out")}</legend>
      <div class="ticks short">
        ${overview?.tags.map((tag) => html`<${Tick} key=${tag} on=${filters.exclude.includes(tag)}
          set=${(/** @type {boolean} */ on) => change({ exclude: toggled(filters.exclude, tag, on) })}>${tag}<//>`)}
      </div>
    </fieldset>
    <fieldset class="field">
      <legend>${_("Also draw")}</legend>
      <${Tick} on=${filters.action} set=${(/** @type {boolean} */ action) => change({ action })}>${_("Categories to act out")}<//>
      <${Tick} on=${filters.adult} set=${(/** @type {boolean} */ adult) => change({ adult })}>${_("Categories for adults")}<//>
    </fieldset>
    <button class="primary" onClick=${() => room.show(null)}>${_("Done")}</button>
  <//>`;
}

export function Categories() {
  const { view, hosting, show } = useRoom();
  const { lists, adult, action } = view.room.filters;
  const overview = useOverview();
  const chosen = overview?.lists.filter(({ id }) => lists.includes(id)).map(({ name }) => name) ?? [];
  return html`<div class="categories">
    <h3>${_("Categories")}</h3>
    <${Remaining} overview=${overview} />
    ${chosen.length > 0 && html`<p class="small">${_("From %(lists)s.", { lists: listed(chosen) })}</p>`}
    <div class="cluster">
      ${hosting && html`<button class="small" onClick=${() => show(html`<${ListPicker} />`)}>${_("Choose categories")}</button>`}
      <span class=${adult ? "badge warn" : "badge"}>${adult ? _("Includes adult") : _("All ages")}</span>
      <span class="badge">${action ? _("Includes acting") : _("Spoken")}</span>
    </div>
  </div>`;
}
