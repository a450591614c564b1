import logging

import pytest
from django.test import Client

from cooprules.accounts.models import User
from cooprules.accounts.suspension import reinstate, suspend
from games.history.models import ShareLink
from tests.games.history.evenings import Evening, listed, text_of


@pytest.fixture
def evening(ada, bo):
    evening = Evening(ada.player, bo.player)
    evening.send("m1", "configure", name="Friday club")
    evening.ito(clues=["A crumb", "Warm scones"])
    return evening


def test_only_those_who_held_cards_can_reach_a_game(evening, ada, cy):
    evening.join(cy.player)
    admin = Client()
    admin.force_login(User.objects.create_superuser("root"))
    url = evening.last_game.get_absolute_url()

    assert ada.client.get("/r/bcdf/games/1/").url == url
    for outsider in (Client(), cy.client, admin):
        answers = [outsider.get(url), outsider.get("/r/BCDF/games/1/")]
        answers += [outsider.post(f"{url}share/"), outsider.post(f"{url}revoke/")]
        assert [answer.status_code for answer in answers] == [404] * 4


def test_a_newcomer_learns_nothing_of_the_rooms_earlier_games(evening, cy):
    evening.join(cy.player)
    theirs = evening.ito("lost")
    assert listed(cy.client.get("/history/?room=BCDF")) == [theirs.pk]
    assert cy.client.get("/r/BCDF/games/1/").status_code == 404
    statistics = text_of(cy.client.get("/history/statistics/?room=BCDF"))
    assert "Won 0 Lost 1 Win rate 0% Streak now 0 Longest streak 0" in statistics


def test_a_share_link_shows_the_game_but_not_the_room_until_it_is_revoked(evening, ada, bo, client):
    url = evening.last_game.get_absolute_url()
    ada.client.post(f"{url}share/")
    ada.client.post(f"{url}share/")
    link = ShareLink.objects.get().get_absolute_url()
    assert link in ada.client.get(url).text
    assert link not in bo.client.get(url).text
    assert "Another player has a share link" in bo.client.get(url).text

    page = client.get(link)
    assert "Warm scones" in page.text
    assert "BCDF" not in page.text
    assert "Friday" not in page.text
    assert page["Referrer-Policy"] == "no-referrer"
    assert "no-store" in page["Cache-Control"]

    bo.client.post(f"{url}revoke/")
    assert client.get(link).status_code == 200
    ada.client.post(f"{url}revoke/")
    assert client.get(link).status_code == 404


def test_a_share_link_rests_while_its_maker_is_suspended(evening, ada, client):
    link = evening.last_game.links.create(player=ada.player).get_absolute_url()
    suspend(ada.player)
    assert client.get(link).status_code == 404
    reinstate(ada.player)
    assert client.get(link).status_code == 200


def test_a_failing_shared_page_logs_no_key(evening, ada, caplog):
    game = evening.last_game
    link = game.links.create(player=ada.player)
    game.stored_record = b"spoilt"
    game.save()
    with caplog.at_level(logging.ERROR):
        answer = Client(raise_request_exception=False).get(link.get_absolute_url())
    assert answer.status_code == 500
    assert "/history/shared/" in caplog.text
    assert link.key not in caplog.text


@pytest.mark.parametrize(
    "address",
    [
        "/history/shared/",
        "/history/shared/?key=%00",
        f"/history/{10**30}/",
        f"/r/BCDF/games/{10**30}/",
    ],
)
def test_a_nonsensical_address_is_not_found(evening, ada, address):
    assert ada.client.get(address).status_code == 404
