// One WebSocket, which gives up on itself when the other end falls silent.

const PING_EVERY = 8000;
const PATIENCE = 5000;

export class Socket {
  /** It has carried a view. */
  live = false;
  #socket;
  #lost;
  #pinger;
  #deadline = 0;

  /**
   * @param {string} path
   * @param {(message: any) => void} heard
   * @param {(closeCode: number) => void} lost Called once, unless `close` comes first.
   */
  constructor(path, heard, lost) {
    this.#lost = lost;
    this.#socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
    this.#socket.onclose = (event) => this.#giveUp(event.code);
    this.#socket.onmessage = (event) => {
      clearTimeout(this.#deadline);
      this.#deadline = 0;
      const message = JSON.parse(event.data);
      this.live ||= message.type === "view";
      heard(message);
    };
    this.#pinger = setInterval(() => this.live && this.send({ type: "ping" }), PING_EVERY);
    this.#expectAnswer(PATIENCE);
  }

  /** @param {Command} message */
  send(message) {
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer(PATIENCE);
  }

  /** Stop listening at once. Hanging up later keeps a player online while a new line opens. @param {number} linger */
  close(linger = 0) {
    clearInterval(this.#pinger);
    clearTimeout(this.#deadline);
    this.#socket.onclose = this.#socket.onmessage = null;
    setTimeout(() => this.#socket.close(), linger);
  }

  /** @param {number} patience */
  #expectAnswer(patience) {
    this.#deadline ||= setTimeout(() => this.#giveUp(0), patience);
  }

  /** @param {number} closeCode */
  #giveUp(closeCode) {
    this.close();
    this.#lost(closeCode);
  }
}
