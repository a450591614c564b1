"""How a turn passes, and how the game ends."""

from msgspec import msgpack
from msgspec.structs import replace

from games.rules.game import Outcome
from games.rules.moment import Moment
from games.rules.the_game.piles import can_play, covered
from games.rules.the_game.state import Departure, Ending, Spread, State, Turn

encode = msgpack.Encoder().encode


def is_stuck(state: State) -> bool:
    """The player on turn is short of the minimum, and has no legal card."""
    return (
        state.turn is not None
        and len(state.laid) < state.minimum
        and not can_play(state.hands[state.turn], state.piles, 1)
    )


def judged(state: State) -> State:
    """End the game if it is won, or if no order of play could have saved this turn."""
    if not state.deck and not state.cards_left:
        return ended(state, "won")
    if state.turn is None or not is_stuck(state):
        return state
    hand, piles = list(state.hands[state.turn]), state.piles
    for laid in reversed(state.laid):
        hand.append(laid.card)
        piles = covered(piles, laid.pile, laid.under)
    return state if can_play(hand, piles, state.minimum) else ended(state, "lost", "stuck")


def past_with_this_turn(state: State, member: str) -> bytes:
    cards, piles, marks = [], [], state.marks
    for laid in state.laid:
        cards.append(laid.card)
        piles.append(laid.pile)
        marks += laid.marks
    return state.past + encode(Turn(member, bytes(cards), bytes(piles), marks))


def ended(state: State, outcome: Outcome, ending: Ending | None = None) -> State:
    if state.turn is not None:
        past = past_with_this_turn(state, state.turn)
        state = replace(state, past=past, turns_taken=state.turns_taken + 1)
    return replace(state, outcome=outcome, ending=ending)


def abandon(state: State, moment: Moment) -> State:
    return ended(state, "abandoned")


def refilled(state: State, member: str) -> State:
    """Close the member's turn: they draw as many as they played, while the deck lasts."""
    count = len(state.laid)
    if not count:
        return state
    return replace(
        state,
        hands={**state.hands, member: bytes(sorted(state.hands[member] + state.deck[:count]))},
        deck=state.deck[count:],
        past=past_with_this_turn(state, member),
        turns_taken=state.turns_taken + 1,
        laid=(),
    )


def passed(state: State, order: tuple[str, ...]) -> State:
    """Give the turn to the first of these who holds cards."""
    return judged(replace(state, turn=next(m for m in order if state.hands[m])))


def spread(state: State) -> Spread:
    """As the turn began: cards laid in it count as still in the hand."""
    hands = {player: state.hands[player] for player in state.players}
    if state.turn in hands:
        hands[state.turn] += bytes(laid.card for laid in state.laid)
    return Spread(state.turns_taken, hands, state.deck)


def remove(state: State, member: str, substitute: str | None, moment: Moment) -> State:
    """A leaver's turn ends. Their hand goes to a substitute, the deck, or round the others."""
    others = state.after(member)
    state = replace(state, log=state.logged(member, "left"))
    if not others and not substitute:
        departure = Departure(member, state.turns_taken, "nobody")
        return ended(replace(state, departures=(*state.departures, departure)), "abandoned")

    on_turn, had_deck = state.turn == member, bool(state.deck)
    if on_turn:
        state = refilled(state, member)
    hands, deck = dict(state.hands), state.deck
    hand = hands.pop(member)
    if substitute:
        hands[substitute] = hand
        departure = Departure(member, state.turns_taken, "substitute", substitute)
    elif had_deck:
        deck = moment.shuffled(deck + hand)
        departure = Departure(member, state.turns_taken, "deck")
    else:
        shuffled = moment.shuffled(hand)
        for seat, other in enumerate(others):
            hands[other] = bytes(sorted(hands[other] + shuffled[seat :: len(others)]))
        departure = Departure(member, state.turns_taken, "others")

    seats = (substitute if player == member else player for player in state.players)
    state = replace(
        state,
        players=tuple(player for player in seats if player),
        hands=hands,
        deck=deck,
        marks=tuple(mark for mark in state.marks if mark.by != member),
        departures=(*state.departures, departure),
    )
    state = replace(state, spreads=(*state.spreads, spread(state)))
    if not on_turn:
        return state
    if not state.begun:
        return replace(state, turn=None)
    return passed(state, (*others, substitute) if substitute else others)
