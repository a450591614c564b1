import json
from dataclasses import replace

from msgspec import Struct

from games.live.snapshot import Snapshot
from games.live.telling import Views
from games.rules.catalog import GAMES
from games.rules.moment import Presence
from tests.games.rules.table import Table


def test_a_game_whose_seats_have_no_secrets_gets_the_tables_view(monkeypatch):
    table = Table("the-game", "Ada Bo").started()
    open_handed = replace(GAMES["the-game"], seat_view=lambda state, member, words: Struct())
    monkeypatch.setitem(GAMES, "the-game", open_handed)
    views = Views(Snapshot(1, "CODE", table.room, table.words), Presence())
    game = json.loads(views.view(table.room.host))["game"]
    assert (game["piles"], "hand" in game) == ([1, 1, 100, 100], False)
