// Talk at the table.

import { useRoom } from "../parts/context.js";
import { IconButton, symbolOf } from "../parts/pieces.js";
import { Line, sendAnyway } from "../parts/typing.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { ReportDialog } from "./report.js";

/** Counts the lines that arrive while the chat is off screen. @param {{current: Element | null}} box @param {ChatLine[]} lines */
function useUnread(box, lines) {
  const newest = lines.at(-1)?.ref ?? 0;
  const read = useRef(newest);
  const [inSight, setInSight] = useState(false);
  useEffect(() => {
    const watcher = new IntersectionObserver((entries) => setInSight(entries.at(-1)?.isIntersecting ?? false), { threshold: 0.8 });
    if (box.current) watcher.observe(box.current);
    return () => watcher.disconnect();
  }, []);
  if (inSight) read.current = Math.max(read.current, newest);
  return lines.filter((line) => line.ref > read.current).length;
}

/** @param {{setUnread: (count: number) => void}} props */
export function Chat({ setUnread }) {
  const { view, me, held, seat, send, show } = useRoom();
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const following = useRef(true);
  const lines = held ? [] : view.chat;
  const unread = useUnread(box, lines);
  useEffect(() => setUnread(unread), [unread]);
  useLayoutEffect(() => {
    if (following.current) box.current?.scrollTo(0, box.current.scrollHeight);
  }, [lines.at(-1)?.ref]);
  const scrolled = () => {
    if (box.current) following.current = box.current.scrollHeight - box.current.scrollTop - box.current.clientHeight < 40;
  };

  return html`<section class="panel chat" hidden=${!me && lines.length === 0}>
    <div class="spread">
      <h2>${_("Chat")}</h2>
      ${me && html`<${IconButton} icon="flag" label=${_("Report something")} onClick=${() => show(html`<${ReportDialog} />`)} />`}
    </div>
    <div class="lines" ref=${box} tabindex="0" role="group" aria-label=${_("What has been said")} onScroll=${scrolled}>
      ${lines.map(({ ref, member, name, text }) => html`<p key=${ref} class="seat-${seat(member).colour}">
        <strong><span aria-hidden="true">${symbolOf(seat(member))} </span><bdi>${name}</bdi></strong>
        ${" "}${text === null ? html`<em class="muted">${_("This line has been hidden.")}</em>` : html`<bdi>${text}</bdi>`}
      </p>`)}
      ${lines.length === 0 && html`<p class="muted">${held ? _("Talk stops until the last card has turned.") : _("Nothing has been said yet.")}</p>`}
    </div>
    ${me && (me.muted
      ? html`<p class="small muted">${_("The host has muted you.")}</p>`
      : html`<${Line} id="chat" bare label=${_("Say something")} placeholder=${_("Say something")} button=${_("Send")} limit=${300}
          send=${(/** @type {string} */ text) => send({ type: "chat", text }, sendAnyway())} />`)}
  </section>`;
}
