"""Looking back at a finished game."""

from collections.abc import Iterator

from msgspec import Struct

from games.bots.hints import Hint, hint
from games.bots.judge import Judge
from games.bots.lines import Plays, line_from, skipped
from games.bots.selfplay import played_out
from games.rules.the_game import Record, Sight, deal_from
from games.rules.the_game.piles import BURNING, START, Piles
from games.rules.the_game.record import RecordedTurn

COSTLY_TURNS = 3
WORTH_A_MENTION = 3  # Cards of room.


class CostlyTurn(Struct, frozen=True):
    turn: int  # An index into `Record.turns`.
    piles: Piles  # As the turn began.
    hand: tuple[int, ...]
    played: Plays
    better: Hint
    room_lost: int  # How many more unplayed cards were passed over than by the better play.


class Review(Struct, frozen=True):
    bots_cards_left: int  # With bots in every seat, the same shuffle and the same first player.
    costly_turns: tuple[CostlyTurn, ...]  # In order of play.


def review(record: Record) -> Review:
    costly = [
        turn
        for index, (recorded, sight) in enumerate(sights(record))
        if (turn := costly_turn(index, tuple(recorded.plays), sight))
    ]
    worst = sorted(costly, key=lambda turn: -turn.room_lost)[:COSTLY_TURNS]
    fresh = deal_from(record.options, record.players, bytes(record.shuffle))
    return Review(
        played_out(fresh, first_seat(record)).cards_left,
        tuple(sorted(worst, key=lambda turn: turn.turn)),
    )


def costly_turn(index: int, played: Plays, sight: Sight) -> CostlyTurn | None:
    """A turn counts only if a bot's would have kept more room and is better all round."""
    if len(played) < sight.minimum:  # Cut short by a leaver or by the end of the game.
        return None
    better, judge = hint(sight), Judge(sight)
    room_lost = skipped(sight, played) - skipped(sight, better.plays)
    theirs, ours = line_from(sight, played), line_from(sight, better.plays)
    if room_lost < WORTH_A_MENTION or not judge.unseen or len(ours.plays) < sight.minimum:
        return None
    if judge.cost(theirs.hand, theirs.piles) <= judge.cost(ours.hand, ours.piles):
        return None
    return CostlyTurn(index, sight.piles, sight.hand, played, better, room_lost)


def sights(record: Record) -> Iterator[tuple[RecordedTurn, Sight]]:
    """Each turn, with what its player knew as it began."""
    piles: Piles = START
    gone: frozenset[int] = frozenset()
    on_fire = record.options.on_fire
    for turn in record.turns:
        marks = dict.fromkeys(turn.marks)
        sight = Sight(
            hand=tuple(turn.hand),
            piles=piles,
            gone=gone,
            deck=turn.deck,
            others=tuple(turn.others),
            minimum=record.base_minimum if turn.deck else 1,
            played=0,
            base_minimum=record.base_minimum,
            hand_size=record.hand_size,
            marks=tuple((mark.pile, mark.kind) for mark in marks if mark.by != turn.by),
            my_marks=tuple((mark.pile, mark.kind) for mark in marks if mark.by == turn.by),
            on_fire=on_fire,
            due=frozenset(pile for pile, top in enumerate(piles) if on_fire and top in BURNING),
        )
        yield turn, sight
        piles = line_from(sight, turn.plays).piles
        gone = gone.union(card for card, _ in turn.plays)


def first_seat(record: Record) -> str | None:
    """Who was dealt the hand that started, even if a substitute played it."""
    first = record.turns[0].by if record.turns else None
    for departure in reversed(record.departures):
        if first and departure.substitute == first:
            first = departure.member
    return first
