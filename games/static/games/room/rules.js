// The guide's rules, without leaving the table.

import { useRoom } from "../parts/context.js";
import { Dialog } from "../parts/dialog.js";
import { html, useEffect, useState } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { TwistList } from "./setup.js";

export function Rules() {
  const { view, offered } = useRoom();
  const [sheet, setSheet] = useState(/** @type {Markup} */ (html`<p role="status">${_("Fetching the rules…")}</p>`));
  useEffect(() => {
    fetch(`/games/${offered.kind}/rules/`)
      .then((response) => (response.ok ? response.text() : Promise.reject()))
      // The site's own fragment, sanitised on the server.
      .then((fragment) => setSheet(html`<div dangerouslySetInnerHTML=${{ __html: fragment }} />`))
      .catch(() => setSheet(html`<p class="notice warning" role="alert">${_("The rules could not be fetched. Try again in a moment.")}</p>`));
  }, []);
  const twists = view.deal?.twists ?? view.room.twists;
  return html`<${Dialog} title=${_("How to play %(game)s", { game: offered.title })}>
    ${twists.length > 0 && html`<section class="panel"><h3>${_("Twists at this table")}</h3><${TwistList} twists=${twists} /></section>`}
    ${sheet}
  <//>`;
}
