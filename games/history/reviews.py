"""What bots make of a finished game of The Game. It is worked out when first asked for."""

from dataclasses import dataclass

import msgspec
from django.utils.translation import gettext

from games import bots
from games.history import facts
from games.history.models import Game, Outcome
from games.history.replay import Play, laid
from games.rules import the_game


@dataclass(frozen=True)
class Lesson:
    """A turn that lost room. It names no player."""

    turn: int
    piles: tuple[int, ...]
    hand: tuple[int, ...]
    played: list[Play]
    better: list[Play]
    reason: str
    room_lost: int


@dataclass(frozen=True)
class Review:
    bots_cards_left: int
    lessons: list[Lesson]


def review_of(game: Game) -> Review | None:
    if game.outcome == Outcome.ABANDONED:
        return None
    try:
        found = msgspec.json.decode(game.stored_review or work_out(game), type=bots.Review)
    except msgspec.ValidationError:
        return None  # From rules that today's bots do not know. The replay needs none of them.
    lessons = [
        Lesson(
            each.turn + 1,
            each.piles,
            each.hand,
            laid(each.piles, each.played)[0],
            laid(each.piles, each.better.plays)[0],
            gettext(each.better.reason) % each.better.params,
            each.room_lost,
        )
        for each in found.costly_turns
    ]
    return Review(found.bots_cards_left, lessons)


def work_out(game: Game) -> str:
    stored = facts.as_text(bots.review(facts.unpack(game.stored_record, the_game.Record)))
    Game.objects.filter(pk=game.pk).update(stored_review=stored)
    return stored
