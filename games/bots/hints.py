"""The turn that a bot would play from a person's seat, and why."""

from msgspec import Struct
from msgspec.structs import replace

from games.bots.commands import rest_of_turn
from games.bots.lines import Plays, line_from, skipped
from games.bots.search import plan_turn
from games.rules.refusal import gettext_noop
from games.rules.the_game import Sight, State, sight
from games.rules.the_game.piles import backward

STUCK = gettext_noop("No order of play reaches the minimum from here.")
WINS = gettext_noop("These are the last cards: play them in this order to win.")
LAST_CARDS = gettext_noop("Not every card will fit, so play as many as you can.")
BURNS = gettext_noop("The %(card)s is burning, and this hand finds no way to put every fire out.")
ENOUGH = gettext_noop("You have played enough: keep the rest for later and end your turn.")
COVERS = gettext_noop("The %(top)s is burning and must be covered this turn: the %(card)s does it.")
ZIGZAG = gettext_noop(
    "Play the %(top)s before the %(card)s, which then steps the pile back by ten."
)
STEPS_BACK = gettext_noop(
    "The %(card)s is exactly ten back from the %(top)s, which wins back room."
)
LEAVES = gettext_noop("This keeps off the pile at %(top)s, which another player has marked.")
SETS_UP = gettext_noop("Stop on the %(top)s: your %(card)s can step that pile back next turn.")
FREE = gettext_noop("This costs no room: it passes over no card that is still to come.")
PAIR = gettext_noop("This keeps your %(low)s and %(high)s together for a backward step later.")
MORE = gettext_noop("The extra cards fit well now, and the piles may have passed them next turn.")
BALANCE = gettext_noop(
    "This best balances room on the piles against the cards you keep. "
    "Unplayed cards passed over: %(skipped)s."
)


class Hint(Struct, frozen=True):
    plays: Plays  # The rest of the turn. With none, end it.
    reason: str  # A template, to translate and then fill from `params`.
    params: dict[str, int] = {}


def hint(sight: Sight) -> Hint:
    return explained(sight, plan_turn(sight).plays)


def hint_for(state: State, member: str) -> Hint:
    """Like `hint`, but the advice stays the same while it is followed card by card."""
    return explained(sight(state, member), rest_of_turn(state, member))


def explained(sight: Sight, plays: Plays) -> Hint:
    """The most pressing thing that is true of a bot's plays."""
    _, hand, piles = line_from(sight, plays)
    if sight.played + len(plays) < sight.minimum:
        return Hint(plays, STUCK)
    if plays and not sight.deck and not any(sight.others):
        return Hint(plays, LAST_CARDS if hand else WINS)
    for pile in sorted(sight.due):
        if piles[pile] == sight.piles[pile]:
            return Hint(plays, BURNS, {"card": piles[pile]})
    if not plays:
        return Hint(plays, ENOUGH)
    for card, pile in plays:
        if pile in sight.due:
            return Hint(plays, COVERS, {"card": card, "top": sight.piles[pile]})

    tops = list(sight.piles)
    for card, pile in plays:
        if card == backward(pile, top := tops[pile]):
            return Hint(
                plays, ZIGZAG if top in sight.hand else STEPS_BACK, {"card": card, "top": top}
            )
        tops[pile] = card
    used = {pile for _, pile in plays}
    if sight.marks:
        unmarked = {pile for _, pile in plan_turn(replace(sight, marks=())).plays}
        for pile, _ in sight.marks:
            if pile in unmarked - used:
                return Hint(plays, LEAVES, {"top": piles[pile]})
    for pile in sorted(used):
        if (step := backward(pile, piles[pile])) in hand:
            return Hint(plays, SETS_UP, {"card": step, "top": piles[pile]})
    if (passed := skipped(sight, plays)) == 0:
        return Hint(plays, FREE)
    if sight.played + len(plays) > sight.minimum and len(plays) > 1 and any(sight.others):
        return Hint(plays, MORE)
    for card in hand:
        if card + 10 in hand:
            return Hint(plays, PAIR, {"low": card, "high": card + 10})
    return Hint(plays, BALANCE, {"skipped": passed})
