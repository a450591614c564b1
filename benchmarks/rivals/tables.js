// A table of four sockets on each kind of server. `deal`, `play` and `endTurn` resolve when all
// four players have their view; `look` gives what the player on turn sees.
const WebSocket = require("ws");
const { io } = require("socket.io-client");
const { Client } = require("colyseus.js");

const SEATS = [0, 1, 2, 3];

/** Waits until a condition on the four views holds. */
class Watch {
  views = [];

  saw(seat, view) {
    this.views[seat] = view;
    if (this.wanted && SEATS.every((each) => this.views[each] && this.wanted(this.views[each]))) {
      this.wanted = null;
      this.resolve();
    }
  }

  until(wanted) {
    return new Promise((resolve) => Object.assign(this, { wanted, resolve }));
  }
}

async function post(url, body, headers = {}) {
  const options = { method: "POST", headers: { "content-type": "application/json", ...headers } };
  const response = await fetch(url, { ...options, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${url}: ${response.status} ${await response.text()}`);
  return response;
}

async function cooprules(urls) {
  const watch = new Watch();
  const token = "a".repeat(32);
  const csrf = { cookie: `csrftoken=${token}`, "x-csrftoken": token };
  const cookies = [];
  let code;
  for (const seat of SEATS) {
    const path = seat ? `/api/rooms/${code}/join` : "/api/rooms";
    const response = await post(urls[0] + path, { name: `Seat ${seat}`, game: "the-game" }, csrf);
    const answer = await response.json();
    code ??= answer.code;
    cookies.push(response.headers.getSetCookie().map((cookie) => cookie.split(";")[0]).join("; "));
  }

  const sockets = [];
  let unanswered = null;
  const connect = (seat) => {
    const url = urls[seat % urls.length];
    const options = { origin: url, headers: { cookie: cookies[seat] } };
    const socket = (sockets[seat] = new WebSocket(`ws${url.slice(4)}/ws/rooms/${code}/`, options));
    socket.on("open", () => unanswered?.seat === seat && socket.send(unanswered.text));
    socket.on("error", () => {});
    socket.on("close", () => {
      watch.views[seat] = null;
      setTimeout(connect, 500 + 1500 * Math.random(), seat);
    });
    socket.on("message", (data) => {
      // Only the view that is played from is parsed, or the players would be the bottleneck.
      const seq = /^{"type":"view".*?"seq":(\d+)/.exec(data.toString("latin1", 0, 200));
      if (seq) return watch.saw(seat, { seq: Number(seq[1]), data });
      if (JSON.parse(data).code !== "try_again") throw new Error(`${data}`);
      if (unanswered) socket.send(unanswered.text);
    });
  };
  const connected = watch.until(() => true);
  SEATS.forEach(connect);
  await connected;

  let sent = 0;
  let { seq } = watch.views[0];
  const send = async (seat, command) => {
    const id = `${Math.random().toString(36).slice(2)}-${sent++}`;
    unanswered = { seat, text: JSON.stringify({ id, seen: seq, ...command }) };
    const seen = watch.until((view) => view.seq > seq);
    if (sockets[seat].readyState === WebSocket.OPEN) sockets[seat].send(unanswered.text);
    await seen;
    unanswered = null;
    seq = watch.views[seat].seq;
    game = JSON.parse(watch.views[seat].data).game;
    if (turn() >= 0 && turn() !== seat) game = JSON.parse(watch.views[turn()].data).game;
  };
  let game;
  const turn = () => game.players.indexOf(game.turn);
  return {
    deal: async () => {
      await send(0, { type: "start" });
      await send(0, { type: "go_first" });
    },
    look: () => ({ ...game, over: game.outcome !== null }),
    play: (card, pile) => send(turn(), { type: "play", card, pile }),
    endTurn: () => send(turn(), { type: "end_turn" }),
  };
}

async function boardgameio([url]) {
  const watch = new Watch();
  let match, keys;
  const sockets = SEATS.map((seat) => {
    const socket = io(`${url}/the-game`, { transports: ["websocket"], forceNew: true });
    socket.on("sync", (id, { state }) => id === match && watch.saw(seat, state));
    socket.on("update", (id, state) => id === match && watch.saw(seat, state));
    return socket;
  });
  const lobby = async (path, body) => (await post(`${url}/games/the-game/${path}`, body)).json();
  const send = (type, args) => {
    const { _stateID: seq, G } = watch.views[0];
    const playerID = `${G.turn}`;
    const payload = { type, args, playerID, credentials: keys[G.turn].playerCredentials };
    sockets[G.turn].emit("update", { type: "MAKE_MOVE", payload }, seq, match, playerID);
    return watch.until((state) => state._stateID > seq);
  };
  return {
    deal: async () => {
      match = (await lobby("create", { numPlayers: 4 })).matchID;
      keys = [];
      for (const seat of SEATS) {
        keys.push(await lobby(`${match}/join`, { playerID: `${seat}`, playerName: `Seat ${seat}` }));
      }
      watch.views = [];
      for (const seat of SEATS) {
        sockets[seat].emit("sync", match, `${seat}`, keys[seat].playerCredentials, 4);
      }
      await watch.until(() => true);
    },
    look: () => watch.views[watch.views[0].G.turn].G,
    play: (card, pile) => send("play", [card, pile]),
    endTurn: () => send("endTurn", []),
  };
}

async function colyseus([url]) {
  const watch = new Watch();
  const rooms = [];
  const joined = watch.until(() => true);
  for (const seat of SEATS) {
    const client = new Client(url);
    const joining = seat ? client.joinById(rooms[0].roomId, { seat }) : client.create("the-game", { seat });
    rooms.push(await joining);
    rooms[seat].onStateChange((state) => watch.saw(seat, state));
  }
  await joined;
  const send = (seat, type, message) => {
    const { seq } = rooms[0].state;
    rooms[seat].send(type, message);
    return watch.until((state) => state.seq > seq);
  };
  return {
    deal: () => send(0, "start"),
    look: () => {
      const { turn, played, over, piles } = rooms[0].state;
      const hand = rooms[turn].state.seats[turn].hand.split(",").filter(Boolean).map(Number);
      return { played, over, piles: [...piles], hand };
    },
    play: (card, pile) => send(rooms[0].state.turn, "play", { card, pile }),
    endTurn: () => send(rooms[0].state.turn, "end_turn"),
  };
}

module.exports = { cooprules, boardgameio, colyseus };
