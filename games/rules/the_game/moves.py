"""What a player of The Game can do."""

import re
import unicodedata
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from games.rules.command import Command
from games.rules.moment import Moment
from games.rules.refusal import Refused, gettext_noop
from games.rules.the_game.piles import CARDS, backward, covered, fits
from games.rules.the_game.state import Laid, Mark, MarkKind, State
from games.rules.the_game.turns import ended, is_stuck, judged, passed, refilled

Pile = Annotated[int, Meta(ge=0, le=3)]


class GoFirst(Command, tag="go_first", frozen=True):
    pass


class Play(Command, tag="play", frozen=True):
    card: int
    pile: Pile


class TakeBack(Command, tag="take_back", frozen=True):
    pass


class EndTurn(Command, tag="end_turn", frozen=True):
    confirm: bool = False


class Concede(Command, tag="concede", frozen=True):
    pass


class SetMark(Command, tag="mark", frozen=True):
    pile: Pile
    kind: MarkKind | None


def require_turn(state: State, member: str) -> None:
    if state.turn is None:
        raise Refused("not_your_turn", gettext_noop("Agree who goes first."))
    if state.turn != member:
        raise Refused("not_your_turn", gettext_noop("It is %(name)s’s turn."), state.turn)


def go_first(state: State, member: str, command: GoFirst, moment: Moment) -> State:
    if state.begun:
        raise Refused("too_late", gettext_noop("The first card has already been played."))
    if state.turn == member:
        return state
    return replace(state, turn=member, log=state.logged(member, "go_first"))


def play(state: State, member: str, command: Play, moment: Moment) -> State:
    require_turn(state, member)
    card, pile = command.card, command.pile
    hand, top = state.hands[member], state.piles[pile]
    if card not in CARDS or card not in hand:
        raise Refused("not_in_hand", gettext_noop("That card is not in your hand."))
    step = backward(pile, top)
    if not fits(card, pile, top):
        message = (
            gettext_noop("That pile climbs: it takes a card above %(top)s, or exactly ten below.")
            if pile < 2
            else gettext_noop(
                "That pile falls: it takes a card below %(top)s, or exactly ten above."
            )
        )
        raise Refused("does_not_fit", message, top=top)

    marks = state.marks
    cleared = marks and tuple(mark for mark in marks if mark.pile == pile)
    return judged(
        replace(
            state,
            hands={**state.hands, member: hand.replace(bytes([card]), b"")},
            piles=covered(state.piles, pile, card),
            laid=(*state.laid, Laid(card, pile, top, cleared)),
            marks=tuple(mark for mark in marks if mark.pile != pile) if cleared else marks,
            log=state.logged(member, "step_back" if card == step else "play", card, pile),
        )
    )


def take_back(state: State, member: str, command: TakeBack, moment: Moment) -> State:
    require_turn(state, member)
    if not state.laid:
        raise Refused("nothing_played", gettext_noop("You have played no card this turn."))
    last = state.laid[-1]
    return replace(
        state,
        hands={**state.hands, member: bytes(sorted([*state.hands[member], last.card]))},
        piles=covered(state.piles, last.pile, last.under),
        laid=state.laid[:-1],
        marks=(
            *(mark for mark in state.marks if mark.pile != last.pile),
            *(mark for mark in last.marks if mark.by in state.players),
        ),
        log=state.logged(member, "take_back", last.card, last.pile),
    )


def end_turn(state: State, member: str, command: EndTurn, moment: Moment) -> State:
    require_turn(state, member)
    if (owed := state.minimum - len(state.laid)) > 0:
        raise Refused("too_few", gettext_noop("Play %(owed)s more first."), owed=owed)
    due = state.due()
    if due and not command.confirm:
        message = gettext_noop("The %(card)s is still burning. Ending your turn loses the game.")
        raise Refused("confirm", message, card=state.piles[due[0]])
    state = replace(state, log=state.logged(member, "end_turn"))
    if due:
        return ended(state, "lost", "fire")
    return passed(refilled(state, member), (*state.after(member), member))


def concede(state: State, member: str, command: Concede, moment: Moment) -> State:
    require_turn(state, member)
    if not is_stuck(state):
        raise Refused("not_stuck", gettext_noop("You are not stuck: you still have a move."))
    return ended(replace(state, log=state.logged(member, "concede")), "lost", "conceded")


def set_mark(state: State, member: str, command: SetMark, moment: Moment) -> State:
    pile, kind = command.pile, command.kind
    marks = tuple(mark for mark in state.marks if (mark.pile, mark.by) != (pile, member))
    return replace(
        state,
        marks=(*marks, Mark(pile, member, kind)) if kind else marks,
        log=state.logged(member, f"mark_{kind}" if kind else "unmark", pile=pile),
    )


def screen_chat(state: State, text: str, confirmed: bool) -> None:
    """Look for a card that has not been played. Whose hand it is in makes no difference."""
    named = {int(digits) for digits in re.findall(r"\d+", unicodedata.normalize("NFKC", text))}
    if not named.intersection(CARDS) - state.gone():
        return
    if state.options.deal == "publisher":
        message = gettext_noop("The publisher’s rules forbid naming a card that is still to come.")
        raise Refused("no_numbers", message)
    if not confirmed:
        message = gettext_noop("The game is better when nobody names a card that is still to come.")
        raise Refused("confirm", message)
