// Ito, in sentences.

import { names } from "../parts/context.js";
import { _, ngettext } from "../words.js";

/** A category as it is shown. Everyday objects is nobody's writing, so it is translated. @param {Category} category */
export function worded({ subject, low, high, hidden, ref }) {
  if (hidden) return { subject: _("A category that a moderator has hidden"), low, high };
  /** @type {Record<string, string>} */
  const ours = {
    "Everyday objects": _("Everyday objects"),
    "Awkward to carry in one hand": _("Awkward to carry in one hand"),
    "Easy to carry in one hand": _("Easy to carry in one hand"),
  };
  const shown = (/** @type {string} */ words) => (ref === null ? (ours[words] ?? words) : words);
  return { subject: shown(subject), low: shown(low), high: shown(high) };
}

/** @param {ItoCard} card */
export const clueOf = (card) => card.clue ?? (card.clue_ref ? _("This clue has been hidden.") : _("Clue given aloud"));

/** @type {GameTable<Ito>["describe"]} */
export function describe(line, game, room) {
  const card = game.cards.find((each) => each.id === line.card);
  const place = game.row.indexOf(`${line.card}`) + 1;
  const newest = game.log.filter((each) => each.card === line.card && ["place", "move"].includes(each.type)).at(-1) === line;
  const move = { name: room.seat(line.by).name, card: line.card, clue: card?.clue, place };
  const where = newest && place ? ` ${_("It is now in place %(place)s.", move)}` : "";
  /** @type {Record<string, string>} */
  const sentences = {
    vote: _("%(name)s voted.", move),
    settle: _("%(name)s settled the vote.", move),
    redraw: _("%(name)s drew two new categories.", move),
    propose: _("%(name)s wrote a category.", move),
    clue: card?.clue ? _("%(name)s gave a clue for card %(card)s: %(clue)s", move) : _("%(name)s gave a clue for card %(card)s.", move),
    reword: card?.clue ? _("%(name)s changed the clue for card %(card)s: %(clue)s", move) : _("%(name)s changed the clue for card %(card)s.", move),
    place: _("%(name)s placed card %(card)s.", move) + where,
    move: _("%(name)s moved card %(card)s.", move) + where,
    agree: _("%(name)s agreed with the row.", move),
    agree_for: _("%(name)s agreed for a player who is offline.", move),
    withdraw: _("%(name)s is no longer sure.", move),
    left: _("%(name)s is out of this game.", move),
  };
  return sentences[line.type] ?? "";
}

/** @param {Ito} game @returns {[string, string]} */
function result({ outcome, out_of_place: strays }) {
  if (outcome === "won") return [_("A perfect row!"), _("Every number is higher than the one before. You all win.")];
  if (outcome === "abandoned") return [_("Game abandoned"), _("Neither a win nor a loss.")];
  const near = ngettext("One card out of place", "%(count)s cards out of place", strays.length);
  return [near, _("Not this time. Now tell each other what you meant.")];
}

/** What happens next: a heading, and a line under it. @param {Ito} game @param {RoomNow} room @returns {[string, string]} */
export function prompt(game, room) {
  const { view, me, held } = room;
  if (held) return [_("The cards turn over…"), _("From zero upwards. Will every number be higher?")];
  if (game.outcome) return result(game);
  const mine = me !== undefined && view.waiting_for.includes(me.id);
  const watching = me && !game.players.includes(me.id) ? ` ${_("You are watching this game.")}` : "";
  const waiting = _("Waiting for %(names)s.", { names: names(room, view.waiting_for) }) + watching;
  if (game.phase === "choosing") {
    const title = game.round > 1 ? _("Choose a second category") : _("Choose a category");
    if (!game.offers.length) return [title, _("The lists have run out. Write a category of your own.")];
    if (game.players.every((player) => player in game.votes)) {
      return [title, room.hosting ? _("The votes differ. Talk it over, or settle it yourself.") : _("The votes differ. Talk it over, or let the host settle it.")];
    }
    return [title, mine ? _("Tap the one you like. It is settled when everyone agrees.") : waiting];
  }
  if (game.row.length < game.cards.length) {
    return mine ? [_("Give your clue"), _("Name something that fits your number, then place your card.")] : [_("Clues are coming in"), waiting];
  }
  if (!mine) return [game.round < game.rounds ? _("Agree on a first order") : _("Is this the right order?"), waiting];
  if (game.round > 1) return [_("Is this the right order?"), _("Give new clues for the same numbers, move any card, then agree.")];
  return [_("Is this the right order?"), _("Talk it over and move any card. Agree when it looks right.")];
}

/** @type {NonNullable<GameTable<Ito>["reportable"]>} */
export function reportable(game, room) {
  const categories = game.phase === "choosing" ? [game.first_category, ...game.offers] : [game.first_category, game.category];
  return [
    ...categories.flatMap((each) => (each?.ref && !each.hidden ? [{ ref: each.ref, what: _("Category"), text: each.subject }] : [])),
    ...game.cards.flatMap(({ owner, clue, clue_ref: ref }) =>
      clue && ref && owner !== room.me?.id ? [{ ref, what: _("Clue from %(name)s", { name: room.seat(owner).name }), text: clue }] : []),
  ];
}
