"""The course of a game of Ito: the deal, the choice of a category, agreement and the end."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from string import ascii_uppercase

from msgspec.structs import replace

from games.rules.game import Outcome
from games.rules.ito.options import Options
from games.rules.ito.state import Card, Category, State
from games.rules.moment import Moment, Speaker
from games.rules.refusal import Refused, gettext_noop

EVERYDAY_OBJECTS = Category(None)
LETTERS = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]


def draw(
    moment: Moment, avoid: Iterable[Category], count: int = 2, at_least: int = 0
) -> tuple[Category, ...]:
    drawn = moment.library.categories(count, [each.id for each in avoid if each.id is not None])
    if len(drawn) < at_least:
        message = gettext_noop("Too few categories are left. Add a list, or exclude less.")
        raise Refused("too_few_categories", message)
    offers = []
    for each in drawn:
        words = "\n".join(" ".join(line.split()) for line in (each.subject, each.low, each.high))
        phrase = moment.say("category", words, Speaker(player=each.author_id), each.id)
        offers.append(Category(phrase, each.id))
    note(moment, offers, "offered")
    return tuple(offers)


def note(moment: Moment, categories: Iterable[Category], event: str) -> None:
    moment.category_events += [(each.id, event) for each in categories if each.id is not None]


def fresh(options: Options, players: tuple[str, ...], moment: Moment) -> State:
    """Letters follow the seats, so they say nothing of the numbers."""
    owners = [player for player in players for _ in range(options.numbers_each)]
    numbers = moment.shuffled(range(1, 101))[: len(owners)]
    cards = zip(LETTERS, owners, numbers, strict=False)
    return State(
        players=players, options=options, cards=tuple(Card(*card, ((),)) for card in cards)
    )


def deal(options: Options, players: tuple[str, ...], moment: Moment) -> State:
    state = fresh(options, players, moment)
    if options.everyday_objects:
        return replace(state, categories=(EVERYDAY_OBJECTS,))
    return replace(state, offers=draw(moment, (), at_least=2))


def redeal(state: State, moment: Moment) -> State | None:
    """After an exposed number: new numbers under the same category and twists."""
    if state.exposed_by is None:
        return None
    return replace(
        fresh(state.options, state.players, moment),
        categories=state.categories[:1],
        offers=state.offers if state.round == 1 else (),
        held_over=state.categories[1:] or state.held_over,
    )


def chosen(state: State, offer: int, moment: Moment) -> State:
    category = state.offers[offer]
    note(moment, [category], "chosen")
    return replace(state, categories=(*state.categories, category), votes={})


def settled(state: State, moment: Moment) -> State:
    """Move on if every player has voted alike, or has agreed with the row."""
    if state.phase == "choosing":
        votes = {state.votes.get(player) for player in state.players}
        offer = votes.pop()
        return state if votes or offer is None else chosen(state, offer, moment)
    if len(state.agreed) < len(state.players):
        return state
    if state.round < state.rounds:
        kept = state.held_over
        return replace(
            state,
            round=state.round + 1,
            cards=tuple(replace(card, wordings=(*card.wordings, ())) for card in state.cards),
            offers=(*kept, *draw(moment, state.categories + kept, 2 - len(kept))),
            under_way=False,
            first_row=state.row,
            agreed=(),
        )
    if any(low.number > high.number for low, high in pairwise(state.cards_in_row())):
        return ended(state, "lost", moment)
    note(moment, state.categories, "won")
    return ended(state, "won", moment)


def ended(state: State, outcome: Outcome, moment: Moment) -> State:
    return replace(state, outcome=outcome, ended_at=moment.now)


def abandon(state: State, moment: Moment) -> State:
    return ended(state, "abandoned", moment)


def with_row(state: State, row: tuple[str, ...]) -> State:
    """Any change of order clears all agreement."""
    if row == state.row:
        return state
    return replace(
        state,
        row=row,
        row_version=state.row_version + 1,
        agreed=(),
        agreed_for=state.agreed_for_earlier,
    )


def remove(state: State, member: str, substitute: str | None, moment: Moment) -> State:
    """A player who leaves takes their cards out of the row."""
    theirs = tuple(card for card in state.cards if card.owner == member)
    ids = {card.id for card in theirs}
    state = replace(
        with_row(state, tuple(card for card in state.row if card not in ids)),
        players=tuple(player for player in state.players if player != member),
        cards=tuple(card for card in state.cards if card.owner != member),
        taken_out=state.taken_out + theirs,
        votes={player: vote for player, vote in state.votes.items() if player != member},
        log=state.logged(member, "left"),
    )
    return abandon(state, moment) if len(state.players) < 2 else settled(state, moment)


def waiting_for(state: State) -> tuple[str, ...]:
    if state.phase == "choosing":
        return tuple(p for p in state.players if p not in state.votes) or state.players
    owners = {card.owner for card in state.cards if card.id not in state.row}
    if owners:
        return tuple(player for player in state.players if player in owners)
    return tuple(player for player in state.players if player not in state.agreed)


def out_of_place(row: Sequence[Card]) -> list[str]:
    """The fewest cards that would have had to move."""
    runs: list[list[Card]] = []
    for card in row:
        below = [run for run in runs if run[-1].number < card.number]
        runs.append([*max(below, key=len, default=[]), card])
    longest = max(runs, key=len, default=[])
    return [card.id for card in row if card not in longest]
