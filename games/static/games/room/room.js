// The room: joins the link to the screen, and lays the screen out.

import { usePassed } from "../parts/clock.js";
import { RoomContext, useRoom } from "../parts/context.js";
import { Asking, Complaint } from "../parts/dialog.js";
import { usePreference } from "../parts/memory.js";
import { classes } from "../parts/pieces.js";
import { html, useEffect, useLayoutEffect, useState } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { useAttention } from "./attention.js";
import { Bar } from "./bar.js";
import { Chat } from "./chat.js";
import { Connecting, Ended, Reconnecting, useUpgrade } from "./connection.js";
import { useFitting } from "./fitting.js";
import { JoinCode } from "./invitation.js";
import { Lobby } from "./lobby.js";
import { Announcer, Log } from "./news.js";
import { People } from "./people.js";
import { Rematch } from "./rematch.js";
import { TwistsInPlay } from "./setup.js";
import { Snags } from "./snags.js";

const COMPLAINT_LASTS = 10_000; // It covers the prompt, and the game moves on.

/** @param {{page: Page, link: import("../link/link.js").Link, games: OfferedGame[], tables: Record<string, GameTable>}} props */
export function Room({ page, link, games, tables }) {
  const [, redraw] = useState({});
  const [dialog, show] = useState(/** @type {Markup} */ (null));
  const [asking, setAsking] = useState(/** @type {Markup} */ (null));
  const [complaint, complain] = useState(/** @type {string | null} */ (null));
  useLayoutEffect(() => {
    link.onChange = () => redraw({});
  }, []);
  useEffect(() => {
    if (!complaint || dialog) return;
    const timer = setTimeout(() => complain(null), COMPLAINT_LASTS);
    return () => clearTimeout(timer);
  }, [complaint, dialog]);
  useUpgrade(page, link);

  const { view } = link;
  const now = () => link.now();
  const table = view && tables[view.room.game];
  const resultAt = view?.game?.outcome ? (table?.resultAt?.(view.game) ?? 0) : 0;
  const told = usePassed(resultAt ? [resultAt] : [], now);
  if (link.ended) return html`<${Ended} why=${link.ended} page=${page} />`;
  const offered = games.find((game) => game.kind === view?.room.game);
  if (!view || !table || !offered) return html`<${Connecting} />`;

  /** @type {RoomNow["ask"]} */
  const ask = (question) =>
    new Promise((resolve) => {
      const answer = (/** @type {boolean} */ yes) => {
        setAsking(null);
        resolve(yes);
      };
      setAsking(html`<${Asking} question=${question} answer=${answer} />`);
    });

  /** @type {RoomNow["send"]} */
  const send = async (command, anyway) => {
    complain(null);
    const refusal = await link.send(command);
    if (refusal?.code === "confirm" && anyway) {
      return (await ask({ ...anyway, text: refusal.message })) && send({ ...command, confirm: true });
    }
    if (refusal) complain(refusal.message);
    return !refusal;
  };

  const me = page.screen ? undefined : view.members.find((member) => member.id === view.you);
  const seats = [...view.members, ...(view.deal?.roster ?? [])];
  /** @type {RoomNow} */
  const room = {
    ...{ page, view, games, offered, table, me, complaint, now, send, ask, complain },
    pending: link.pending,
    hosting: me?.id === view.host,
    running: view.game?.outcome === null,
    held: resultAt > 0 && !told,
    seat: (id) => seats.find((seat) => seat.id === id) ?? { id: "", name: _("Someone"), name_ref: 0, colour: 9, bot: false },
    act: (command, anyway) => send({ ...command, seen: view.seq }, anyway),
    show(next) {
      complain(null);
      show(next);
    },
  };
  return html`<${RoomContext.Provider} value=${room}>
    <${Layout} connected=${link.connected} />
    ${!dialog && html`<${Complaint} />`}
    ${dialog}${asking}
  <//>`;
}

/** Only one game's stylesheet applies at a time, so two games may use the same class names. @param {string} kind */
function styleFor(kind) {
  for (const sheet of document.querySelectorAll("link")) {
    const game = sheet.href.match(/([^/]+)\/table\.css$/)?.[1];
    if (game) sheet.media = game === kind ? "all" : "not all";
  }
}

/** @param {{connected: boolean}} props */
function Layout({ connected }) {
  const room = useRoom();
  const { page, view, table, running, held, pending } = room;
  const { game, deal } = view;
  const [sound, setSound] = usePreference("sound");
  const [unread, setUnread] = useState(0);
  const stage = !game ? "lobby" : running ? "playing" : held ? "revealing" : "over";
  useAttention(room, sound);
  useLayoutEffect(() => styleFor(view.room.game), [view.room.game]);
  useFitting(page.screen);
  useLayoutEffect(() => {
    if (stage !== "revealing" && !document.activeElement?.matches("input")) scrollTo(0, 0);
  }, [stage, deal?.number]);

  return html`<div class=${classes(`room ${stage}`, { tv: page.screen })} data-stage=${stage} data-game=${view.room.game}
    data-seq=${view.seq} data-pending=${pending.length}>
    <${Bar} unread=${unread} sound=${sound} setSound=${setSound} />
    <${Reconnecting} connected=${connected} />
    <div class="floor">
      <div class="stage">
        ${room.me && html`<${Snags} />`}
        ${game ? html`<${table.Table} key=${deal?.number} game=${game}>${stage === "over" && html`<${Rematch} />`}<//>` : html`<${Lobby} />`}
      </div>
      <div class="side">
        ${page.screen && game && html`<${JoinCode} />`}
        ${game && html`<${TwistsInPlay} />`}
        <${Chat} setUnread=${setUnread} />
        ${game && html`<${Log} game=${game} />`}
        ${game && !page.screen && html`<${People} />`}
      </div>
    </div>
    <${Announcer} />
  </div>`;
}
