// The Game, in sentences.

import { _, ngettext } from "../words.js";

export const CARDS = 98;

/** @param {number} pile */
export const climbs = (pile) => pile < 2;

/** @param {number} pile */
export const pileName = (pile) => (climbs(pile) ? _("climbing pile %(letter)s", { letter: "AB"[pile] }) : _("falling pile %(letter)s", { letter: "CD"[pile - 2] }));

/** @param {PileMark["kind"]} kind */
export const markName = (kind) => (kind === "mine" ? _("Leave this for me") : _("Small steps please"));

/** @type {GameTable<TheGame>["describe"]} */
export function describe(line, game, room) {
  const move = { name: room.seat(line.by).name, card: line.card, pile: pileName(line.pile ?? 0) };
  /** @type {Record<string, string>} */
  const sentences = {
    go_first: _("%(name)s will go first.", move),
    play: _("%(name)s played %(card)s on %(pile)s.", move),
    step_back: _("%(name)s stepped %(pile)s back to %(card)s.", move),
    take_back: _("%(name)s took back %(card)s from %(pile)s.", move),
    end_turn: _("%(name)s ended their turn.", move),
    concede: _("%(name)s accepted the loss.", move),
    mark_mine: _("%(name)s marked %(pile)s: leave this for me.", move),
    mark_small: _("%(name)s marked %(pile)s: small steps please.", move),
    unmark: _("%(name)s took their mark off %(pile)s.", move),
    left: _("%(name)s is out of this game.", move),
  };
  return sentences[line.type] ?? "";
}

/** @param {TheGame} game @returns {[string, string]} */
function result({ outcome, ending, cards_left: left }) {
  if (outcome === "won") return [_("You beat The Game!"), _("Every one of the 98 cards is on the piles.")];
  const score = ngettext("%(count)s card left", "%(count)s cards left", left);
  if (outcome === "abandoned") return [_("Game abandoned"), _("Neither a win nor a loss, with %(score)s.", { score })];
  const cause = ending === "fire" ? _("A fire was left burning.") : _("No more cards would fit.");
  const comfort = left < 10 ? _("Under ten is an excellent result.") : _("Next time, aim for under ten.");
  return [left < 10 ? _("So close: %(score)s", { score }) : _("Not this time: %(score)s", { score }), `${cause} ${comfort}`];
}

/** What happens next: a heading, and a line under it. @param {TheGame} game @param {RoomNow} room @returns {[string, string]} */
export function prompt(game, room) {
  if (game.outcome) return result(game);
  const watching = room.me && !game.players.includes(room.me.id) ? _("You are watching this game.") : "";
  if (!game.turn) return [_("Who goes first?"), watching || _("Agree, without naming a card.")];
  const owed = game.minimum - game.played;
  if (game.turn !== room.me?.id) {
    const doing = owed > 0 ? ngettext("They must play %(count)s more card.", "They must play %(count)s more cards.", owed) : _("They may play on, or end their turn.");
    return [_("%(name)s’s turn", { name: room.seat(game.turn).name }), `${doing} ${watching}`];
  }
  if (game.can.includes("concede")) return [_("You are stuck"), _("Take back a card and try another order, or accept the loss.")];
  if (game.due.length) return [_("Your turn"), _("Cover the burning %(card)s this turn, or the game is lost.", { card: game.piles[game.due[0]] })];
  if (owed <= 0) return [_("Your turn"), game.can.includes("play") ? _("Play on, or end your turn.") : _("Nothing else fits. End your turn.")];
  return [_("Your turn"), game.played ? ngettext("Play %(count)s more card.", "Play %(count)s more cards.", owed) : ngettext("Play at least %(count)s card.", "Play at least %(count)s cards.", owed)];
}

const COACHED_CARDS = 16;

/** A short prompt for the first turns of a practice game. @param {TheGame} game @param {boolean} myTurn @param {boolean} picked */
export function coaching(game, myTurn, picked) {
  const gone = CARDS - game.cards_left;
  if (game.outcome || gone - game.played >= COACHED_CARDS) return null;
  if (!game.turn) return _("You and the bot win together, by playing every card. Tap “I’ll go first”.");
  if (!myTurn) return _("Hold a card that suits a pile? Tap “Mark” under it to tell the bot.");
  if (picked) return _("Now tap a lit pile. A small jump leaves more room for later.");
  if (game.can.includes("end_turn")) return _("Play on only if a card fits closely. Ending your turn refills your hand.");
  if (gone > game.played) return _("A card exactly ten the other way steps a pile back. Unsure? Tap “Hint”.");
  return _("Two piles climb and two fall. Tap your lowest or your highest card.");
}
