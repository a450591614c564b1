// The Game's standard deal for four, as little of it as the other servers need.

const fits = (card, pile, top) =>
  pile < 2 ? card > top || card === top - 10 : card < top || card === top + 10;

function deal() {
  const deck = Array.from({ length: 98 }, (_, i) => i + 2);
  for (let i = deck.length - 1; i > 0; i--) {
    const j = Math.floor(Math.random() * (i + 1));
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  const hands = [0, 1, 2, 3].map(() => deck.splice(0, 9));
  return { deck, hands, piles: [1, 1, 100, 100], turn: 0, played: 0, over: false };
}

function play(game, seat, card, pile) {
  const at = game.hands[seat].indexOf(card);
  if (game.over || seat !== game.turn || at < 0 || !fits(card, pile, game.piles[pile])) return false;
  game.hands[seat].splice(at, 1);
  game.piles[pile] = card;
  game.played += 1;
  game.over = game.deck.length === 0 && game.hands.every((hand) => hand.length === 0);
  return true;
}

function endTurn(game, seat) {
  if (game.over || seat !== game.turn || game.played < 1) return false;
  game.hands[seat].push(...game.deck.splice(0, game.played));
  game.played = 0;
  do game.turn = (game.turn + 1) % 4;
  while (game.hands[game.turn].length === 0);
  game.over = !nearest(game.hands[game.turn], game.piles);
  return true;
}

/** The play that uses up least room, if there is one. Every scripted player plays this way. */
function nearest(hand, piles) {
  let best = null;
  for (const card of hand) {
    for (let pile = 0; pile < 4; pile++) {
      const gap = pile < 2 ? card - piles[pile] : piles[pile] - card;
      if (fits(card, pile, piles[pile]) && (!best || gap < best.gap)) best = { card, pile, gap };
    }
  }
  return best;
}

module.exports = { deal, play, endTurn, nearest };
