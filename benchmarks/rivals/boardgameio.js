// boardgame.io with its in-memory store, secret hands, server-only moves and undo off.
const { Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");
const rules = require("./rules");

const game = {
  name: "the-game",
  disableUndo: true,
  setup: rules.deal,
  moves: {
    play: {
      client: false,
      move: ({ G, playerID }, card, pile) =>
        rules.play(G, Number(playerID), card, pile) ? undefined : INVALID_MOVE,
    },
    endTurn: {
      client: false,
      move: ({ G, playerID, events }) =>
        rules.endTurn(G, Number(playerID)) ? events.endTurn({ next: `${G.turn}` }) : INVALID_MOVE,
    },
  },
  endIf: ({ G }) => G.over || undefined,
  playerView: ({ G: { deck, hands, ...shown }, playerID }) => ({
    ...shown,
    deck: deck.length,
    sizes: hands.map((hand) => hand.length),
    hand: hands[Number(playerID)],
  }),
};

const server = Server({ games: [game], origins: ["http://127.0.0.1"] });
server.run({ port: { port: Number(process.argv[2]), host: "127.0.0.1" } });
