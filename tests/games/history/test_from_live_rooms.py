from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction
from msgspec.structs import replace

from games.history.models import ALL_ROOMS, Tally
from games.history.recording import record_games
from tests.games.history.evenings import Evening
from tests.support.players import finish_ito, finish_the_game, gather


def test_games_played_in_a_room_are_in_history_with_their_last_move(site):
    ada, bo = people = gather(site)
    ada.do("start")
    finish_ito(people)
    ada.do("setup", game="the-game")
    ada.do("start")
    ended = finish_the_game(people)

    replay, recap = bo.http.get("/api/history").json()["games"]

    assert (replay["outcome"], replay["score"]) == (ended["outcome"], ended["cards_left"])
    assert (recap["game"], recap["outcome"]) == ("ito", "won")
    assert "Something from Ada" in bo.http.get(recap["url"]).text
    assert "A second look" in bo.http.get(f"/r/{bo.code}/games/2/", follow_redirects=True).text


def test_workers_that_record_for_the_same_players_lose_no_count(transactional_db, ada, bo):
    evening = Evening(ada.player, bo.player)
    evening.ito()
    (game,) = evening.finished

    def worker(room_key):
        roster = game.deal.roster[:: 1 if room_key % 2 else -1]
        try:
            for number in range(20):
                deal = replace(game.deal, number=number, roster=roster)
                with transaction.atomic():
                    record_games([(room_key, "GHJK", replace(game, deal=deal))])
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        list(pool.map(worker, [2, 3, 4]))

    assert list(Tally.objects.filter(room_key=ALL_ROOMS).values_list("won", flat=True)) == [61, 61]
