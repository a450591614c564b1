import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from cooprules.accounts.erasure import erase
from cooprules.accounts.merging import merge
from games.history import tallies
from games.history.models import ALL_ROOMS, Game, Seat, Streak, Tally
from games.history.recording import record_games
from tests.games.history.evenings import Evening, listed, text_of


def totals(player, room=ALL_ROOMS):
    rows = Tally.objects.filter(player=player, room_key=room)
    return list(rows.order_by("size").values_list("won", "lost", "abandoned"))


def streak(player, room=ALL_ROOMS):
    return Streak.objects.values_list("latest", "longest").get(player=player, room_key=room)


def test_a_game_recorded_twice_counts_once(ada, bo):
    evening = Evening(ada.player, bo.player)
    evening.ito()
    record_games([(1, "BCDF", evening.finished[0])] * 2)
    assert Game.objects.count() == 1
    assert totals(ada.player) == totals(bo.player, 1) == [(1, 0, 0)]


def test_a_player_who_is_gone_is_skipped_and_one_in_two_seats_counts_once(ada, bo, cy):
    evening = Evening(ada.player, bo.player, cy.player)
    evening.ito()
    (game,) = evening.finished
    first, second, third = game.deal.roster
    roster = (first, replace(second, player=first.player), replace(third, player=10**9))
    record_games([(2, "GHJK", replace(game, deal=replace(game.deal, roster=roster)))])
    seats = Seat.objects.filter(room_key=2).values_list("player", "members")
    assert list(seats) == [(ada.player.pk, "m1 m2")]
    assert totals(ada.player, 2) == [(1, 0, 0)]


def test_totals_and_streaks_are_right_however_games_are_batched(ada, bo):
    evening = Evening(ada.player, bo.player)
    evening.ito()
    (model,) = evening.finished
    Game.objects.all().delete()
    tallies.recount(ada.player.pk)
    outcomes = st.sampled_from(["won", "won", "lost", "abandoned"])

    @settings(max_examples=40)
    @given(st.lists(st.lists(outcomes, min_size=1, max_size=6), min_size=1, max_size=4))
    def check(batches):
        played = []
        with transaction.atomic():
            for batch in batches:
                games = []
                for outcome in batch:
                    played.append(outcome)
                    deal = replace(model.deal, number=len(played))
                    game = replace(model, outcome=outcome, deal=deal, ended_at=len(played))
                    games.append((1, "BCDF", game))
                record_games(games[::-1])
            recorded = totals(ada.player), streak(ada.player)
            tallies.recount(ada.player.pk)
            recounted = totals(ada.player, 1), streak(ada.player, 1)
            transaction.set_rollback(True)
        runs = [len(run) for run in "".join(o[0] for o in played).replace("a", "").split("l")]
        counts = tuple(map(played.count, ("won", "lost", "abandoned")))
        assert recorded == recounted == ([counts], (runs[-1], max(runs)))

    check()


def test_a_guests_games_join_the_accounts_in_order_and_a_shared_one_counts_once(ada, bo, cy):
    as_account = Evening(ada.player, cy.player, key=1)
    as_guest = Evening(bo.player, cy.player, key=2, code="GHJK")
    as_both = Evening(ada.player, bo.player, key=3, code="LMNP")
    games = [as_account.ito(), as_guest.ito("lost"), as_account.ito(), as_both.ito()]
    games.append(as_guest.ito())
    bo.client.post(f"{games[1].get_absolute_url()}share/")

    merge(bo.player, ada.player)

    assert listed(ada.client.get("/history/")) == [game.pk for game in reversed(games)]
    assert (totals(ada.player), streak(ada.player)) == ([(4, 1, 0)], (3, 3))
    assert (totals(ada.player, 2), streak(ada.player, 2)) == ([(1, 1, 0)], (1, 1))
    assert text_of(ada.client.get(games[3].get_absolute_url())).count("(you)") == 2
    assert "Revoke the link" in text_of(ada.client.get(games[1].get_absolute_url()))


def test_an_erased_player_leaves_no_name_or_words_and_the_others_keep_the_game(ada, bo):
    game = Evening(ada.player, bo.player).ito(clues=["A crumb", "Warm scones"])
    bo.client.post(f"{game.get_absolute_url()}share/")

    erase(bo.player)

    recap = text_of(ada.client.get(game.get_absolute_url()))
    assert "Ada (you) Someone" in recap
    assert "A crumb" in recap
    assert "Words removed" in recap
    assert "scones" not in recap
    assert not game.links.exists()
    assert (totals(ada.player), streak(ada.player)) == ([(1, 0, 0)], (1, 1))
    erase(ada.player)
    assert not Game.objects.exists()


@pytest.mark.parametrize("address", ["/history/", "/history/statistics/", "/r/BCDF/games/9/"])
def test_a_third_game_needs_no_code_here(ada, bo, address):
    evening = Evening(ada.player, bo.player)
    evening.ito()
    (game,) = evening.finished
    deal = replace(game.deal, number=9)
    third = replace(game, kind="snap", record={"snaps": 3}, deal=deal, ended_at=game.ended_at + 1)
    record_games([(1, "BCDF", third)])
    page = text_of(ada.client.get(address, follow=True))
    assert "snap" in page
    assert "Won" in page
