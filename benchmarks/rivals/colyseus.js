// Colyseus with schema state and a StateView for each hand. A patch leaves after every move,
// instead of on its 50 ms timer, so that rooms are not held to 20 moves a second.
const { Server, Room } = require("@colyseus/core");
const { WebSocketTransport } = require("@colyseus/ws-transport");
const { schema, StateView } = require("@colyseus/schema");
const rules = require("./rules");

const Seat = schema({ size: "uint8", hand: { type: "string", view: true } });
const Table = schema({
  seq: "uint32",
  piles: ["uint8"],
  seats: [Seat],
  deck: "uint8",
  turn: "uint8",
  played: "uint8",
  over: "boolean",
});

class TheGame extends Room {
  maxClients = 4;

  onCreate() {
    this.state = new Table({ seq: 0 });
    this.state.piles.push(1, 1, 100, 100);
    this.state.seats.push(new Seat(), new Seat(), new Seat(), new Seat());
    this.setPatchRate(null);
    const on = (type, change) =>
      this.onMessage(type, (client, message) => change(client.userData, message) && this.show());
    on("start", () => (this.game = rules.deal()));
    on("play", (seat, { card, pile }) => rules.play(this.game, seat, card, pile));
    on("end_turn", (seat) => rules.endTurn(this.game, seat));
  }

  onJoin(client, { seat }) {
    client.userData = seat;
    client.view = new StateView();
    client.view.add(this.state.seats[seat]);
  }

  show() {
    const { state, game } = this;
    state.seq += 1;
    state.deck = game.deck.length;
    state.turn = game.turn;
    state.played = game.played;
    state.over = game.over;
    for (let i = 0; i < 4; i++) {
      if (state.piles[i] !== game.piles[i]) state.piles[i] = game.piles[i];
      state.seats[i].size = game.hands[i].length;
      state.seats[i].hand = game.hands[i].join();
    }
    this.broadcastPatch();
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("the-game", TheGame);
server.listen(Number(process.argv[2]), "127.0.0.1");
