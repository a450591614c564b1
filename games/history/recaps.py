"""Which page tells of a game. A kind of game that has none of its own gets the plain one."""

from typing import Any

from games.history import facts, ito_recap
from games.history.charts import pile_chart
from games.history.entries import Entry, entries
from games.history.models import Game
from games.history.replay import BIG_JUMP, replay
from games.history.reviews import review_of


def phrases_in_record(game: Game) -> list[tuple[int, int]]:
    if game.rules.kind != "ito":
        return []
    record = facts.unpack(game.stored_record, facts.Ito)
    return [(game.room_key, number) for number in ito_recap.phrases(record)]


def recap_page(game: Game, members: str) -> tuple[str, dict[str, Any]]:
    """A template and its context."""
    (entry,) = entries([(game, members)], phrases_in_record(game))
    template, context = PAGES.get(game.rules.kind, plain_page)(entry)
    return template, {"entry": entry, "game": game, **context}


def plain_page(entry: Entry) -> tuple[str, dict[str, Any]]:
    return "history/recap.html", {}


def ito_page(entry: Entry) -> tuple[str, dict[str, Any]]:
    recap = ito_recap.recap(entry, facts.unpack(entry.game.stored_record, facts.Ito))
    return "history/ito.html", {"recap": recap, "events": recap.events}


def the_game_page(entry: Entry) -> tuple[str, dict[str, Any]]:
    told = replay(entry, facts.unpack(entry.game.stored_record, facts.TheGame))
    return "history/the_game.html", {
        "replay": told,
        "events": told.events,
        "chart": pile_chart(told.plays),
        "big_jump": BIG_JUMP,
        "review": review_of(entry.game),
    }


PAGES = {"ito": ito_page, "the-game": the_game_page}
