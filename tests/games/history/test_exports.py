import csv
import io
import json

from cooprules.accounts.exports import as_json
from games.history import exports
from tests.games.history.evenings import TWO_EACH, Evening


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def test_the_csv_streams_every_game_of_mine_and_no_other(ada, bo, cy, monkeypatch):
    monkeypatch.setattr(exports, "BATCH", 2)
    evening = Evening(ada.player, bo.player, twists=[TWO_EACH])
    for outcome in ("won", "lost", "abandoned", "won", "won"):
        evening.ito(outcome)
    Evening(bo.player, cy.player, key=2, code="GHJK").ito()

    response = ada.client.get("/history/export.csv")

    assert response.streaming
    rows = rows_of(response)
    assert [row["number"] for row in rows] == ["5", "4", "3", "2", "1"]
    wanted = {"game": "Ito", "result": "lost", "score": "1", "players": "Ada / Bo"}
    wanted |= {"twists": "Two each", "categories": "Things in a picnic basket"}
    assert wanted.items() <= rows[3].items()


def test_nobodys_text_runs_as_a_formula(ada, bo):
    ada.player.name = "=1+1"
    evening = Evening(ada.player, bo.player)
    evening.send("m1", "configure", name="@SUM(A1)")
    evening.ito()
    (row,) = rows_of(bo.client.get("/history/export.csv"))
    assert (row["players"], row["room_name"]) == ("'=1+1 / Bo", "'@SUM(A1)")


def test_my_data_has_each_games_record_with_its_words(ada, bo):
    Evening(ada.player, bo.player).ito(clues=["A crumb", "Warm scones"])
    (game,) = json.loads("".join(as_json(bo.player)))["games"]
    (card,) = [card for card in game["record"]["cards"] if card["owner"] in game["you"]]
    assert game["phrases"][str(card["wordings"][0][0])] == "Warm scones"
    assert (game["game"], game["outcome"], game["format"]) == ("ito", "won", 1)
