import io
import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.utils import timezone

from content.categories.models import CategoryList
from content.phrases.models import Phrase
from cooprules.accounts.models import Player, SignIn
from games.history.models import Game
from games.live.management.commands import prune as command
from games.live.models import Lease, Room
from tests.cooprules.accounts.at_table import sign_up
from tests.support.players import finish_ito, gather
from tests.support.server import QUICK_PASSWORDS


@pytest.fixture
def played(start_server):
    """Two people have finished a game. `later()` stops the server and lets time pass."""
    people = gather(start_server(DJANGO_SETTINGS_MODULE=QUICK_PASSWORDS))
    for person in people:
        person.do("chat", text=f"Hello from {person.name}")
    people[0].do("start")
    finish_ito(people)
    return people


def later(people, days):
    people[0].server.stop()
    then = timezone.now() - timedelta(days=days)
    Room.objects.update(active_at=then)
    Lease.objects.exclude(room_key__in=Room.objects.values("pk")).delete()  # The shared server's.
    Lease.objects.update(expires_at=then)
    Player.objects.update(created_at=then)
    SignIn.objects.update(expire_date=then + timedelta(days=365))


def everything():
    return {model: list(model._base_manager.values_list()) for model in apps.get_models()}


def run(*arguments):
    printed = io.StringIO()
    call_command("prune", *arguments, stdout=printed)
    return [int(count) for count in re.findall(r"\d+", printed.getvalue())]


def prune(*arguments):
    """Every test also shows that the dry run is harmless and exact, and that once is enough."""
    before = everything()
    foretold = run("--dry-run", *arguments)
    assert everything() == before
    assert run(*arguments) == foretold
    assert not any(run(*arguments))
    return foretold


def test_a_room_stays_while_it_is_used_or_even_visited(played):
    later(played, 179)
    assert not any(prune())
    Room.objects.update(active_at=timezone.now() - timedelta(days=300))
    assert not any(prune())
    assert prune("--days", "30")[0] == 1


def test_guests_who_can_come_back_keep_their_history_when_the_room_goes(played):
    later(played, 181)
    needed = Phrase.objects.exclude(kind="chat").readable()
    prune()
    assert (Room.objects.count(), Lease.objects.count()) == (0, 0)
    assert Game.objects.get().seats.count() == 2
    assert Phrase.objects.readable() == needed


def test_nothing_is_left_of_guests_whose_sign_ins_have_expired(played, monkeypatch):
    monkeypatch.setattr(command, "BATCH", 2)
    later(played, 366)
    before = everything()
    prune()
    emptied = {model.__name__ for model, rows in everything().items() if before[model] and not rows}
    assert emptied >= {
        *("Room", "Membership", "Receipt", "Lease", "Seen", "Phrase"),
        *("Game", "Seat", "Tally", "Streak", "SignIn", "Player"),
    }


def test_a_room_with_an_account_in_it_loses_only_expired_sign_ins_and_leases(played):
    sign_up(played[1], "bo")
    later(played, 3000)
    before = everything()
    prune()
    assert {model for model, rows in everything().items() if rows != before[model]} == {
        SignIn,
        Lease,
    }


def test_an_account_keeps_its_games_and_words_from_a_room_that_goes(played):
    ada, _ = played
    sign_up(ada).post(f"/rooms/{ada.code}/", data={"action": "close", "sure": "on"})
    later(played, 3000)
    needed = Phrase.objects.exclude(text="Hello from Bo").readable()
    prune()
    assert not Room.objects.exists()
    assert Game.objects.get().seats.count() == 2
    assert Phrase.objects.readable() == needed


def test_a_guest_stays_while_new_or_while_anything_is_theirs(db):
    author, _ = Player.objects.create(), Player.objects.create()
    CategoryList.objects.create(name="Mine", slug="mine", owner=author)
    Player.objects.update(created_at=timezone.now() - timedelta(days=2))
    new = Player.objects.create()
    prune()
    assert set(Player.objects.all()) == {author, new}


@pytest.mark.parametrize("days", ["0", "-1", "9" * 30, "soon"])
def test_a_bad_number_of_days_is_refused(days):
    with pytest.raises(CommandError, match="--days"):
        run("--days", days)
