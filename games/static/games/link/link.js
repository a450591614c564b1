// The table's line to its room: a WebSocket when one can be had, and long polling whenever not.
// Commands go one at a time, and are resent under the same id until the server answers.

import { _ } from "../words.js";
import { backoff, fetchJson } from "./http.js";
import { Socket } from "./socket.js";

const SHUT_OUT = ["removed", "not_member", "closed", "signed_out", "too_many_tabs"];
const NOT_A_MEMBER = 4403;
const TOO_MUCH = 4429;
const HEAD_START = 1000; // For the socket, before polling begins.

/** `crypto.randomUUID` is withheld over plain HTTP. */
const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("-");

export class Link {
  /** @type {View | null} */
  view = null;
  connected = false;
  /** Why the link has stopped for good. @type {Refusal | null} */
  ended = null;
  onChange = () => {};

  /** @type {{command: Command, settle: (refusal: Refusal | null) => void}[]} */
  #queue = [];
  /** @type {Socket | null} */
  #socket = null;
  /** @type {AbortController | null} */
  #poll = null;
  /** The refusal that explains a close. @type {Refusal | null} */
  #parting = null;
  #timers = { socket: 0, poll: 0, resend: 0 };
  #failures = { socket: 0, poll: 0, resend: 0 };
  #clockOffset = -Infinity;
  #code;
  #screen;

  /** @param {string} code @param {boolean} screen */
  constructor(code, screen) {
    this.#code = code;
    this.#screen = screen;
    this.#start();
    addEventListener("online", () => this.#start());
    addEventListener("offline", () => this.#start());
    addEventListener("pageshow", (event) => event.persisted && this.#start());
    document.addEventListener("visibilitychange", () => document.hidden || this.#start());
  }

  get pending() {
    return this.#queue.map((entry) => entry.command);
  }

  /** The server's clock, in seconds. */
  now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  /** @param {Command} command @returns {Promise<Refusal | null>} */
  send(command) {
    if (this.ended) return Promise.resolve(this.ended);
    return new Promise((settle) => {
      this.#queue.push({ command: { ...command, id: newId() }, settle });
      if (this.#queue.length === 1) this.#deliver();
      this.onChange();
    });
  }

  /** Begin afresh. After a sleep that is quicker than finding out whether the old line lives. */
  #start() {
    if (this.ended) return;
    this.#stop(HEAD_START);
    this.#failures = { socket: 0, poll: 0, resend: 0 };
    this.#timers.poll = setTimeout(() => this.#fallBack(), HEAD_START);
    this.#openSocket();
  }

  #stop(linger = 0) {
    Object.values(this.#timers).forEach(clearTimeout);
    this.#socket?.close(linger);
    this.#socket = null;
    this.#stopPolling();
  }

  #openSocket() {
    clearTimeout(this.#timers.socket);
    const path = `/ws/rooms/${this.#code}/${this.#screen ? "?screen=1" : ""}`;
    let greeted = false;
    this.#parting = null;
    const heard = (/** @type {View | Refusal} */ message) => {
      this.#receive(message);
      if (greeted || !this.#socket?.live) return;
      greeted = true;
      this.#stopPolling();
      this.#deliver();
    };
    const opened = Date.now();
    const lost = (/** @type {number} */ closeCode) => {
      this.#socket = null;
      if (closeCode === TOO_MUCH || (closeCode === NOT_A_MEMBER && this.#parting)) {
        const message = _("This room is open in too many of your tabs, or too much was sent at once.");
        return this.#end(this.#parting ?? { code: "too_many", message });
      }
      if (greeted && Date.now() - opened > 10_000) this.#failures.socket = 0;
      this.#timers.socket = setTimeout(() => this.#openSocket(), backoff(this.#failures.socket++, 60_000));
      if (greeted || (!this.#poll && !this.#failures.poll)) this.#fallBack();
    };
    try {
      this.#socket = new Socket(path, heard, lost);
    } catch {
      lost(0); // Some browsers throw where a policy forbids WebSockets.
    }
  }

  #fallBack() {
    this.connected = false;
    this.onChange();
    this.#pollOnce();
  }

  #stopPolling() {
    clearTimeout(this.#timers.poll);
    this.#poll?.abort();
    this.#poll = null;
  }

  async #pollOnce() {
    this.#stopPolling();
    const stop = (this.#poll = new AbortController());
    const waiting = this.connected && this.view;
    const query = new URLSearchParams({
      ...(waiting && { after: `${waiting.seq}`, presence: `${waiting.presence}` }),
      ...(this.#screen && { screen: "1" }),
    });
    const answer = await fetchJson(`/api/rooms/${this.#code}?${query}`, { stop, patience: waiting ? 32_000 : 8000 });
    if (this.#poll !== stop) return;
    this.#stopPolling();
    if (answer.ok) {
      this.#receive(answer.body);
      if (this.#failures.poll && !this.#socket) this.#openSocket();
      this.#failures.poll = 0;
      if (!waiting) this.#deliver();
      this.#pollOnce();
    } else if ([403, 404].includes(answer.status) && answer.body.code !== "unanswered") {
      this.#end(answer.body);
    } else {
      this.connected = false;
      this.onChange();
      this.#timers.poll = setTimeout(() => this.#pollOnce(), backoff(this.#failures.poll++, 5000));
    }
  }

  async #deliver() {
    clearTimeout(this.#timers.resend);
    const command = this.#queue[0]?.command;
    if (!command || !this.connected) return;
    if (this.#socket?.live) return this.#socket.send(command);
    const { ok, status, body } = await fetchJson(`/api/rooms/${this.#code}/commands`, { send: command });
    if (this.ended) return;
    if (ok) return this.#receive(body);
    const lostOnTheWay = status === 0 || status >= 500;
    this.#receive({ ...body, type: "refused", id: command.id, code: lostOnTheWay ? "try_again" : body.code });
  }

  /** @param {View | Refusal} message */
  #receive(message) {
    if (message.type === "view") {
      this.connected = true;
      if (!this.view || message.seq >= this.view.seq) this.view = message;
      // The quickest delivery gives the best offset. A big drop means that a clock was changed.
      const offset = message.now - Date.now() / 1000;
      if (offset > this.#clockOffset || offset < this.#clockOffset - 5) this.#clockOffset = offset;
      this.#settle(message.ack, null);
    } else if (message.type !== "refused") {
      return;
    } else if (SHUT_OUT.includes(message.code)) {
      this.#end(message);
    } else if (!message.id) {
      this.#parting = message;
    } else if (message.code === "try_again") {
      clearTimeout(this.#timers.resend);
      this.#timers.resend = setTimeout(() => this.#deliver(), backoff(this.#failures.resend++, 5000));
    } else {
      this.#settle(message.id, message);
    }
    this.onChange();
  }

  /** @param {string | undefined} id @param {Refusal | null} refusal */
  #settle(id, refusal) {
    if (!id || this.#queue[0]?.command.id !== id) return;
    this.#failures.resend = 0;
    this.#queue.shift()?.settle(refusal);
    this.#deliver();
  }

  /** @param {Refusal} why */
  #end(why) {
    this.#stop();
    this.ended = why;
    this.view = null;
    this.connected = false;
    for (const entry of this.#queue.splice(0)) entry.settle(why);
    this.onChange();
  }
}
