// The strip across the top of a room.

import { useRoom } from "../parts/context.js";
import { IconButton } from "../parts/pieces.js";
import { html } from "../vendor/standalone.module.js";
import { _, ngettext } from "../words.js";
import { spaced } from "./invitation.js";
import { Menu } from "./menu.js";
import { Rules } from "./rules.js";

const MARK = new URL("../../cooprules/icon.svg", import.meta.url).href;

function goToChat() {
  const chat = document.getElementById("chat");
  chat?.scrollIntoView({ block: "center" });
  chat?.focus();
}

/** @param {{unread: number, sound: boolean, setSound: (on: boolean) => void}} props */
export function Bar({ unread, sound, setSound }) {
  const { view, page, offered, show, me } = useRoom();
  const { name, hide_code, locked } = view.room;
  const chat = unread ? ngettext("Chat, %(count)s new line", "Chat, %(count)s new lines", unread) : _("Chat");
  return html`<div class="bar">
    <a href="/" class="home"><img src=${MARK} alt=${_("Cooprules home")} width="32" height="32" /></a>
    <div class="room-name">
      <h1><bdi>${name ?? offered.title}</bdi></h1>
      <p>
        ${name && html`<span>${offered.title}</span>`}
        ${!hide_code && html`<span class="code">${spaced(page.code)}</span>`}
        ${locked && html`<span>${_("Locked")}</span>`}
      </p>
    </div>
    ${me && html`
      <${IconButton} icon="chat" class="to-chat" label=${chat} onClick=${goToChat}>${unread > 0 && html`<span class="count">${unread}</span>`}<//>
      <${IconButton} icon="rules" label=${_("Rules")} onClick=${() => show(html`<${Rules} />`)}><span class="word">${_("Rules")}</span><//>
      <${IconButton} icon="menu" label=${_("Menu")} onClick=${() => show(html`<${Menu} sound=${sound} setSound=${setSound} />`)}><span class="word">${_("Menu")}</span><//>`}
  </div>`;
}
