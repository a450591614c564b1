// What the screen says when the line is down, shut, or to a newer version of the site.

import { fetchJson, pause } from "../link/http.js";
import { useLasting } from "../parts/clock.js";
import { useRoom } from "../parts/context.js";
import { forgetDrafts, recall, remember } from "../parts/memory.js";
import { html, useEffect } from "../vendor/standalone.module.js";
import { _ } from "../words.js";

const fan = () => html`<div class="fan" aria-hidden="true"><span class="card back" /><span class="card back" /><span class="card back" /></div>`;

export function Connecting() {
  const slow = useLasting(true, 4000);
  return html`<div class="mishap" role="status">
    ${fan()}
    <h1>${_("Finding your table…")}</h1>
    <p>${slow && _("The server is not answering yet. This page keeps trying by itself.")}</p>
  </div>`;
}

/** @param {{connected: boolean}} props */
export function Reconnecting({ connected }) {
  const waiting = useRoom().pending.length > 0;
  const down = useLasting(!connected, 400);
  return html`<div class="reconnecting" role="status">
    ${down && html`<p><strong>${_("Reconnecting…")}</strong> ${waiting ? _("Your move is waiting to be sent.") : _("Your seat is safe.")}</p>`}
  </div>`;
}

/** Signing in from another tab ends this one's sign-in, a moment before the new cookie arrives. @param {string} code */
async function reloadWhenSignedIn(code) {
  for (const wait of [700, 2000]) {
    await pause(wait);
    if ((await fetchJson(`/api/rooms/${code}`)).ok) return location.reload();
  }
  forgetDrafts(code);
  location.reload();
}

/** @param {{why: Refusal, page: Page}} props */
export function Ended({ why, page }) {
  useEffect(() => {
    if (why.code === "signed_out") reloadWhenSignedIn(page.code);
    if (["removed", "closed", "not_member"].includes(why.code)) forgetDrafts(page.code);
  }, []);
  /** @type {Record<string, string>} */
  const titles = {
    removed: _("You were removed"),
    closed: _("This room is closed"),
    not_member: _("You are no longer in this room"),
    signed_out: _("Your sign-in has changed"),
  };
  return html`<div class="mishap" role="alert">
    ${fan()}
    <h1 id="prompt" tabindex="-1">${titles[why.code] ?? _("This tab has been disconnected")}</h1>
    <p>${why.message}</p>
    <div class="actions">
      ${!["removed", "closed"].includes(why.code) && html`<a class="button primary" href=${location.pathname}>${_("Back to the room")}</a>`}
      <a class="button" href="/">${_("Find a game")}</a>
    </div>
  </div>`;
}

/** Reloads once for each new version, when no move is on its way. @param {Page} page @param {import("../link/link.js").Link} link */
export function useUpgrade(page, link) {
  const build = link.view?.build;
  const due = build !== undefined && build !== page.build && link.pending.length === 0;
  useEffect(() => {
    const upgrade = `${page.build}>${build}`;
    if (!due || recall("sessionStorage", "upgrade") === upgrade) return;
    remember("sessionStorage", "upgrade", upgrade);
    location.reload();
  }, [due, build]);
}
