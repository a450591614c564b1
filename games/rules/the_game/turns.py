"""How a turn passes, and how the game ends."""

from msgspec.structs import replace

from games.rules.game import Outcome
from games.rules.moment import Moment
from games.rules.the_game.piles import can_play, covered
from games.rules.the_game.state import Departure, Ending, State, Turn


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


def turns_with_this(state: State) -> tuple[Turn, ...]:
    if state.turn is None:
        return state.turns
    laid = state.laid
    turn = Turn(
        state.turn,
        state.hands[state.turn],
        bytes([each.card for each in laid]),
        bytes([each.pile for each in laid]),
        len(state.deck),
        bytes([len(state.hands[other]) for other in state.after(state.turn)]),
        state.marks + tuple([mark for each in laid for mark in each.marks]),
    )
    return (*state.turns, turn)


def ended(state: State, outcome: Outcome, ending: Ending | None = None) -> State:
    return replace(state, outcome=outcome, ending=ending, turns=turns_with_this(state))


def abandon(state: State, moment: Moment) -> State:
    return ended(state, "abandoned")


def refilled(state: State, member: str) -> State:
    """Close the member's turn: they draw as many as they played, while the deck lasts."""
    count = len(state.laid)
    return replace(
        state,
        hands={**state.hands, member: bytes(sorted(state.hands[member] + state.deck[:count]))},
        deck=state.deck[count:],
        turns=turns_with_this(state) if count else state.turns,
        laid=(),
    )


def passed(state: State, order: tuple[str, ...]) -> State:
    """Give the turn to the first of these who holds cards."""
    return judged(replace(state, turn=next(m for m in order if state.hands[m])))


def remove(state: State, member: str, substitute: str | None, moment: Moment) -> State:
    """A leaver's turn ends. Their hand goes to a substitute, the deck, or round the others."""
    others = state.after(member)
    state = replace(state, log=state.logged(member, "left"))
    if not others and not substitute:
        departure = Departure(member, len(state.turns), "nobody")
        return ended(replace(state, departures=(*state.departures, departure)), "abandoned")

    on_turn, had_deck = state.turn == member, bool(state.deck)
    if on_turn:
        state = refilled(state, member)
    hands, deck = dict(state.hands), state.deck
    hand = hands.pop(member)
    if substitute:
        hands[substitute] = hand
        departure = Departure(member, len(state.turns), "substitute", substitute)
    elif had_deck:
        deck = bytes(moment.random.sample(deck + hand, len(deck + hand)))
        departure = Departure(member, len(state.turns), "deck")
    else:
        shuffled = bytes(moment.random.sample(hand, len(hand)))
        for seat, other in enumerate(others):
            hands[other] = bytes(sorted(hands[other] + shuffled[seat :: len(others)]))
        departure = Departure(member, len(state.turns), "others")

    seats = (substitute if player == member else player for player in state.players)
    state = replace(
        state,
        players=tuple(player for player in seats if player),
        hands=hands,
        deck=deck,
        marks=tuple(mark for mark in state.marks if mark.by != member),
        departures=(*state.departures, departure),
    )
    if not on_turn:
        return state
    if not state.begun:
        return replace(state, turn=None)
    return passed(state, (*others, substitute) if substitute else others)
