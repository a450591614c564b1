// Ways into the room: the code, the link and the QR code.

import { useRoom } from "../parts/context.js";
import { Dialog } from "../parts/dialog.js";
import { html, useState } from "../vendor/standalone.module.js";
import { _ } from "../words.js";

/** In two halves, to read aloud. @param {string} code */
export const spaced = (code) => `${code.slice(0, 4)} ${code.slice(4)}`;

/** The clipboard API is withheld over plain HTTP, where the older command still works. @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const supply = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return copied;
  }
}

export function JoinCode() {
  const { page, view } = useRoom();
  if (view.room.hide_code) return html`<p class="join-code">${_("The host has hidden the room’s code.")}</p>`;
  return html`<div class="join-code">
    <div>
      <p>${_("Go to %(address)s and enter", { address: `${location.host}/join` })}</p>
      <p class="code">${spaced(page.code)}</p>
    </div>
    <img src="/r/${page.code}/qr.svg" alt=${_("QR code of the room’s link")} width="132" height="132" />
  </div>`;
}

export function Invitation() {
  const { page, view, me } = useRoom();
  const [said, say] = useState("");
  const url = `${location.origin}/r/${page.code}/`;
  const copyLink = async () => say((await copy(url)) ? _("Link copied.") : _("Copy this link: %(url)s", { url }));
  return html`<div class="invitation">
    <${JoinCode} />
    ${me && html`<div class="cluster">
      <button class="small" onClick=${copyLink}>${_("Copy link")}</button>
      ${"share" in navigator && html`<button class="small" onClick=${() => navigator.share({ url }).catch(() => {})}>${_("Share")}</button>`}
      <a class="button small" href="${url}tv/" target="_blank">${_("Show on a TV")}</a>
      <span class="small" role="status">${said}</span>
    </div>`}
    ${view.room.locked && html`<p class="notice warning small">${_("The room is locked, so nobody new can join.")}</p>`}
    ${page.loopback && html`<p class="notice warning small">
      ${_("This link works only on this computer, not on other phones. To let them in, start the server with one of these and open the address that it prints:")}
      ${" "}<code>make run LAN=1</code> <code>cooprules serve --lan</code>
    </p>`}
  </div>`;
}

export const InviteDialog = () => html`<${Dialog} title=${_("Invite someone")}><div class="felt"><${Invitation} /></div><//>`;
