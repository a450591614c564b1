// What has just happened: listed for the eye, and spoken to screen readers.

import { useRoom } from "../parts/context.js";
import { symbolOf } from "../parts/pieces.js";
import { html, useEffect, useRef, useState } from "../vendor/standalone.module.js";
import { _ } from "../words.js";

const FLASH_FOR = 6000;

/** @param {Notice} notice */
function sentence({ type, by, about }) {
  const who = { name: by ?? _("Someone"), other: about };
  /** @type {Record<string, string>} */
  const sentences = {
    joined: _("%(name)s joined.", who),
    left: _("%(name)s left.", who),
    watches: _("%(name)s is now watching.", who),
    renamed: _("%(other)s is now called %(name)s.", who),
    hosts: _("%(name)s is now the host.", who),
    gave_seat: _("%(name)s gave %(other)s’s seat back, on a new device.", who),
    locked: _("%(name)s locked the room.", who),
    unlocked: _("%(name)s unlocked the room.", who),
    removed: _("%(name)s removed %(other)s.", who),
    went_on: _("%(name)s chose to go on without %(other)s.", who),
    substituted: _("%(name)s took over %(other)s’s hand.", who),
    muted: _("%(name)s muted %(other)s.", who),
    unmuted: _("%(name)s unmuted %(other)s.", who),
    abandoned: _("%(name)s abandoned the game.", who),
    redealt: _("%(name)s said that a number was exposed. Everyone has new numbers.", who),
  };
  return sentences[type] ?? "";
}

/** @param {{game: AnyGame}} props */
export function Log({ game }) {
  const room = useRoom();
  const { view, table, seat, me } = room;
  return html`<section class="panel log">
    <h2>${_("Latest moves")}</h2>
    <div class="lines" tabindex="0" role="group" aria-label=${_("Moves, newest first")}>
      ${[...game.log].reverse().map((line) => html`<p key=${line.n} class="seat-${seat(line.by).colour}">
        <strong aria-hidden="true">${symbolOf(seat(line.by))} </strong>${table.describe(line, game, room)}
      </p>`)}
      ${game.log.length === 0 && html`<p class="muted">${_("The cards have been dealt.")}</p>`}
    </div>
    ${me && view.notices.length > 0 && html`<details class="fold">
      <summary>${_("Room news")}</summary>
      ${[...view.notices].reverse().map((notice) => html`<p class="small">${sentence(notice)}</p>`)}
    </details>`}
  </section>`;
}

/** @param {View} view */
const bookmark = (view) => ({ seq: view.seq, deal: view.deal?.number, move: view.game?.log.at(-1)?.n ?? 0, chat: view.chat.at(-1)?.ref ?? 0 });

/** Speaks each new move, notice and line of chat without taking the focus, and flashes up the notices. */
export function Announcer() {
  const room = useRoom();
  const { view, table, held } = room;
  const told = useRef(bookmark(view));
  const [spoken, setSpoken] = useState(/** @type {{key: string, text: string}[]} */ ([]));
  const [flash, setFlash] = useState("");

  useEffect(() => {
    if (held) return;
    const { seq, deal, move, chat } = told.current;
    const { game } = view;
    told.current = bookmark(view);
    const notices = view.notices.filter((notice) => notice.seq > seq).map(sentence);
    const moves = game?.log.filter((line) => deal !== view.deal?.number || line.n > move) ?? [];
    const said = view.chat.filter((line) => line.ref > chat && line.text && line.member !== view.you);
    const news = [
      ...notices,
      ...(game && deal !== view.deal?.number ? [_("The cards have been dealt."), document.getElementById("prompt")?.innerText] : []),
      ...moves.map((line) => table.describe(line, game, room)),
      ...said.map(({ name, text }) => _("%(name)s says: %(text)s", { name, text })),
    ];
    if (news.length) setSpoken((earlier) => [...earlier, { key: `${view.seq}`, text: news.join(" ") }].slice(-5));
    if (notices.length && game) setFlash(notices.slice(-2).join(" "));
  }, [view.seq, held]);
  // Spoken words are cleared, so that text which a moderator hides does not linger here.
  useEffect(() => {
    const timer = setTimeout(() => spoken.length && setSpoken([]), FLASH_FOR);
    return () => clearTimeout(timer);
  }, [spoken]);
  useEffect(() => {
    const timer = setTimeout(() => setFlash(""), FLASH_FOR);
    return () => clearTimeout(timer);
  }, [flash]);

  return html`
    <div id="announcer" class="visually-hidden" role="log" aria-live="polite">${spoken.map(({ key, text }) => html`<p key=${key}>${text}</p>`)}</div>
    ${flash && html`<p key=${flash} class="flash" aria-hidden="true">${flash}</p>`}`;
}
