"""What a player of Ito can do."""

import unicodedata
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from games.rules import text
from games.rules.command import Command
from games.rules.ito import rounds
from games.rules.ito.state import MAX_WORDINGS, Agreement, Card, Category, State
from games.rules.moment import Moment
from games.rules.refusal import Refused, gettext_noop


class Choose(Command, tag="choose", frozen=True):
    offer: Annotated[int, Meta(ge=0, le=1)]
    settle: bool = False  # The host ends the vote.

    @property
    def open_to_host(self) -> bool:
        return self.settle


class Redraw(Command, tag="redraw", frozen=True):
    @property
    def open_to_host(self) -> bool:
        return True


class Propose(Command, tag="propose", frozen=True):
    subject: str
    low: str
    high: str

    @property
    def open_to_host(self) -> bool:
        return True


class Clue(Command, tag="clue", frozen=True):
    card: str
    text: str
    confirm: bool = False


class Place(Command, tag="place", frozen=True):
    card: str
    after: str | None


class Agree(Command, tag="agree", frozen=True):
    row_version: int
    member: str | None = None  # The host agrees for this player, who is away.

    @property
    def open_to_host(self) -> bool:
        return self.member is not None


class Withdraw(Command, tag="withdraw", frozen=True):
    pass


class Exposed(Command, tag="exposed", frozen=True):
    pass


def require_choosing(state: State) -> None:
    if state.phase != "choosing":
        raise Refused("wrong_phase", gettext_noop("The category has been chosen."))


def require_clues(state: State) -> None:
    if state.phase != "clues":
        raise Refused("wrong_phase", gettext_noop("Choose a category first."))


def find(state: State, card_id: str) -> Card:
    for card in state.cards:
        if card.id == card_id:
            return card
    raise Refused("no_such_card", gettext_noop("That card is not in this game."))


def with_card(state: State, card: Card) -> tuple[Card, ...]:
    return tuple(card if each.id == card.id else each for each in state.cards)


def choose(state: State, member: str, command: Choose, moment: Moment) -> State:
    require_choosing(state)
    if command.offer >= len(state.offers):
        raise Refused("no_such_offer", gettext_noop("That category is not on offer."))
    if not command.settle:
        votes = {**state.votes, member: command.offer}
        return rounds.settled(replace(state, votes=votes, log=state.logged(member, "vote")), moment)
    if not moment.speaker.is_host:
        raise Refused("not_host", gettext_noop("Only the host can settle the vote."))
    return rounds.chosen(replace(state, log=state.logged(member, "settle")), command.offer, moment)


def redraw(state: State, member: str, command: Redraw, moment: Moment) -> State:
    if not state.can_redraw:
        raise Refused("too_late", gettext_noop("This category can no longer be changed."))
    offers = rounds.draw(moment, state.categories + state.offers + state.held_over, at_least=2)
    rounds.note(moment, state.categories[state.round - 1 :] or state.offers, "redrawn")
    return replace(
        state,
        offers=offers,
        categories=state.categories[: state.round - 1],
        held_over=state.held_over if state.round == 1 else (),
        votes={},
        agreed=(),
        agreed_for=state.agreed_for_earlier,
        log=state.logged(member, "redraw"),
    )


def propose(state: State, member: str, command: Propose, moment: Moment) -> State:
    """The group's own category, for this game only, takes the place of the second offer."""
    require_choosing(state)
    lines = (
        text.clean(command.subject, text.SUBJECT_LENGTH),
        text.clean(command.low, text.END_LENGTH),
        text.clean(command.high, text.END_LENGTH),
    )
    earlier = (moment.read(each.phrase) or "" for each in state.categories if each.phrase)
    if any(text.looks(words.split("\n")[0]) == text.looks(lines[0]) for words in earlier):
        raise Refused("same_category", gettext_noop("The second category must be a different one."))
    typed = Category(moment.say("category", "\n".join(lines)))
    offers = (*state.offers[:1], typed)
    return replace(state, offers=offers, votes={}, log=state.logged(member, "propose"))


def clue(state: State, member: str, command: Clue, moment: Moment) -> State:
    require_clues(state)
    card = find(state, command.card)
    if card.owner != member:
        raise Refused("not_yours", gettext_noop("Only %(name)s can give that clue."), card.owner)
    *earlier, wordings = card.wordings
    if wordings and state.options.one_example:
        raise Refused("one_example", gettext_noop("One example only: your clue stands."))
    if len(wordings) >= MAX_WORDINGS:
        raise Refused("too_many", gettext_noop("This clue cannot be changed again. Say it aloud."))
    words = text.clean(command.text, text.CLUE_LENGTH)
    card = replace(card, wordings=(*earlier, (*wordings, moment.say("clue", words))))
    screen(state, words, command.confirm)
    log = state.logged(member, "reword" if wordings else "clue", card.id)
    return replace(state, cards=with_card(state, card), under_way=True, log=log)


def place(state: State, member: str, command: Place, moment: Moment) -> State:
    require_clues(state)
    card = find(state, command.card)
    placed = card.id in state.row
    if not placed and card.owner != member:
        raise Refused("not_yours", gettext_noop("%(name)s places that card first."), card.owner)
    row = [each for each in state.row if each != card.id]
    if command.after is not None and command.after not in row:
        raise Refused("no_such_place", gettext_noop("That place is not in the row."))
    row.insert(0 if command.after is None else row.index(command.after) + 1, card.id)
    return replace(
        rounds.with_row(state, tuple(row)),
        cards=with_card(state, replace(card, moved_by=member)),
        under_way=True,
        log=state.logged(member, "move" if placed else "place", card.id),
    )


def agree(state: State, member: str, command: Agree, moment: Moment) -> State:
    require_clues(state)
    if not state.all_placed:
        raise Refused("not_all_placed", gettext_noop("Every card must be in the row first."))
    if command.row_version != state.row_version:
        raise Refused("row_changed", gettext_noop("The row has just changed. Look at it again."))
    player = command.member or member
    if player != member and not moment.speaker.is_host:
        raise Refused("not_host", gettext_noop("Only the host can agree for someone else."))
    if player not in state.players or (player != member and player not in moment.presence.away):
        message = gettext_noop("You can only agree for a player who has been offline a minute.")
        raise Refused("not_away", message)
    if player in state.agreed:
        return state
    if player != member:
        state = replace(
            state, agreed_for=(*state.agreed_for, Agreement(state.round, player, member))
        )
    log = state.logged(member, "agree" if player == member else "agree_for")
    return rounds.settled(replace(state, agreed=(*state.agreed, player), log=log), moment)


def withdraw(state: State, member: str, command: Withdraw, moment: Moment) -> State:
    if member not in state.agreed:
        raise Refused("not_agreed", gettext_noop("You have not agreed yet."))
    return replace(
        state,
        agreed=tuple(player for player in state.agreed if player != member),
        agreed_for=tuple(
            a for a in state.agreed_for if (a.round, a.member) != (state.round, member)
        ),
        log=state.logged(member, "withdraw"),
    )


def exposed(state: State, member: str, command: Exposed, moment: Moment) -> State:
    return rounds.abandon(replace(state, exposed_by=member), moment)


def screen(state: State, words: str, confirmed: bool) -> None:
    """Reads the text alone: a check that knew the numbers would give them away."""
    if not confirmed and any(c.isnumeric() or unicodedata.category(c) == "Sc" for c in words):
        message = gettext_noop("In Ito, nobody may give a number, a quantity or a price.")
        raise Refused("confirm", message)
