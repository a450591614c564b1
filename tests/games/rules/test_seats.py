"""Seats that change hands: by a claim, a substitute or signing in."""

import pytest

from games.rules.room.state import MAX_HANDOVERS
from tests.games.rules.notation import running, secrets_seen
from tests.games.rules.table import NAMES, Table, refused


def claim(table, name, seat):
    table.join(name)
    table.away(seat)
    table.do(name, "claim_seat", member=seat)


def give_back(table, name, seat):
    claim(table, name, seat)
    table.do("Ada", "answer_claim", member=name)


def as_substitute(table, name):
    return table.refusal("Ada", "go_on", member="Cy", substitute=name)


def test_typing_the_same_name_never_yields_the_hand(kind):
    table = running(kind)
    table.join("New", "Bo")
    assert (secrets_seen(table, "New"), table.surroundings().members[-1].name) == ([], "Bo 2")


def test_the_host_gives_a_seat_back_and_the_old_identity_loses_it(kind):
    table = running(kind)
    hand = secrets_seen(table, "Bo")
    claim(table, "Rival", "Bo")
    claim(table, "New", "Bo")
    assert table.refusal("Cy", "answer_claim", member="New") == "not_host"
    table.do("Ada", "answer_claim", member="New")
    assert (secrets_seen(table, "New"), table.member("Bo")) == (hand, None)
    assert table.member("Rival").claims is None
    notice = table.surroundings().notices[-1]
    assert (notice.type, notice.about) == ("gave_seat", "Bo")


def test_only_an_offline_guests_seat_can_be_had(kind):
    table = running(kind)
    claim(table, "New", "Bo")
    table.away("Cy")
    assert table.refusal("Ada", "answer_claim", member="New") == "seat_in_use"
    table.library.accounts.add(table.player("Cy"))
    assert table.refusal("New", "claim_seat", member="Cy") == "seat_has_account"


def test_any_player_but_no_watcher_decides_for_the_hosts_seat(kind):
    table = running(kind)
    table.do("Cy", "watch")
    claim(table, "New", "Ada")
    for name in ("New", "Cy"):
        assert table.refusal(name, "answer_claim", member="New") == "not_host"
    table.do("Bo", "answer_claim", member="New")
    assert table.room.owner == table.id("New")


def test_any_player_decides_when_it_is_the_host_who_asks(kind):
    table = Table(kind)
    claim(table, "New", "Ada")
    table.do("New", "take_controls")
    assert table.refusal("New", "answer_claim", member="New") == "not_host"
    table.do("Bo", "answer_claim", member="New")
    assert table.room.owner == table.room.host == table.id("New")


def test_someone_who_has_held_a_hand_gets_no_other_by_leaving_and_coming_back(kind):
    table = running(kind)
    table.away("Cy")
    assert table.refusal("Bo", "claim_seat", member="Cy") == "two_hands"
    table.do("Bo", "leave")
    table.join("Bo")
    assert table.refusal("Bo", "claim_seat", member="Cy") == "two_hands"
    assert as_substitute(table, "Bo") == ("no_substitutes" if kind == "ito" else "not_a_watcher")


def test_whoever_lost_a_seat_may_have_that_one_back_but_no_other():
    table = running("the-game")
    give_back(table, "New", "Bo")
    table.join("Bo")
    table.away("Cy New")
    assert as_substitute(table, "Bo") == "not_a_watcher"
    assert table.refusal("Bo", "claim_seat", member="Cy") == "two_hands"
    assert table.refusal("Bo", "claim_seat", member="New") is None


def test_a_new_device_does_not_wash_out_a_hand_seen_before_leaving():
    table = running("the-game")
    table.do("Bo", "leave")
    table.join("Bo")
    give_back(table, "New", "Bo")
    assert as_substitute(table, "New") == "not_a_watcher"


def test_a_mute_stays_with_both_the_seat_and_whoever_lost_it(kind):
    table = running(kind)
    table.do("Ada", "mute", member="Bo")
    give_back(table, "New", "Bo")
    table.join("Bo")
    assert (table.member("New").muted, table.member("Bo").muted) == (True, True)


def test_a_substitute_gets_a_colour_that_nobody_at_the_table_has():
    table = running("the-game", " ".join(NAMES[:11]))
    table.do("Ada", "go_on", member="Cy", substitute="Kit")
    assert len({table.member(each).colour for each in table.game.players}) == 5


def test_a_hand_cannot_pass_from_bot_to_bot_without_end():
    table = running("the-game")
    for _ in range(MAX_HANDOVERS - 3):
        table.do("Ada", "kick", member=table.game.players[1], substitute="bot")
    assert as_substitute(table, "bot") == "too_many"
    assert as_substitute(table, None) is None


def test_signing_in_keeps_the_seat_and_the_game_goes_to_the_accounts_history(kind):
    table = running(kind)
    hand = secrets_seen(table, "Ada")
    table.merge("Ada", "Account")
    assert secrets_seen(table, "Account") == hand
    table.do("Account", "abandon")
    assert table.finished[0].deal.roster[0].player == table.player("Account")


@pytest.mark.parametrize("role", ["person", "screen"])
def test_signing_in_to_an_account_that_only_watches_keeps_the_guests_hand(kind, role):
    table = running(kind)
    hand = secrets_seen(table, "Bo")
    table.join("Account", role=role)
    table.merge("Bo", "Account")
    assert (secrets_seen(table, "Account"), len(table.room.members)) == (hand, 3)


def test_one_person_in_two_seats_keeps_the_accounts_hand_and_the_controls(kind):
    table = running(kind)
    hand = secrets_seen(table, "Bo")
    table.merge("Ada", "Bo")
    assert (secrets_seen(table, "Bo"), table.names(table.game.players)) == (hand, "Bo Cy")
    assert table.room.owner == table.id("Bo")


@pytest.mark.parametrize("back_as", [None, "person", "screen"])
def test_signing_in_to_an_account_that_has_seen_a_hand_gives_up_the_second(kind, back_as):
    table = running(kind, "Ada Bo Cy Di")
    table.do("Bo", "leave")
    if back_as:
        table.join("Bo", role=back_as)
    table.merge("Di", "Bo")
    assert (table.names(table.game.players), table.member("Bo").role) == ("Ada Cy", "person")


def test_signing_in_does_not_wash_out_a_hand_seen_in_a_lost_seat():
    table = running("the-game")
    give_back(table, "New", "Bo")
    assert table.player("Bo") in table.room.known_players()
    table.merge("Bo", "Account")
    table.join("Account")
    assert as_substitute(table, "Account") == "not_a_watcher"


@pytest.mark.parametrize(("guest", "account"), [("Bo", "Account"), ("Cy", "Bo")])
def test_removal_follows_a_person_who_signs_in(kind, guest, account):
    table = Table(kind, "Ada Bo Cy")
    table.do("Ada", "kick", member="Bo")
    table.merge(guest, account)
    with refused("removed"):
        table.join(account)


@pytest.mark.parametrize("leaves", ["", "Bo"])
@pytest.mark.parametrize(("guest", "account"), [("Bo", "Account"), ("Bo", "Cy"), ("Cy", "Bo")])
def test_a_mute_follows_a_person_who_signs_in(kind, guest, account, leaves):
    table = Table(kind, "Ada Bo Cy")
    table.do("Ada", "mute", member="Bo")
    table.do(leaves, "leave")
    table.merge(guest, account)
    table.join(account)
    assert table.member(account).muted


def test_an_owner_is_never_left_muted_with_nobody_to_lift_it(kind):
    table = Table(kind, "Ada Bo Cy")
    table.do("Ada", "mute", member="Bo")
    table.do("Ada", "mute", member="Cy")
    table.merge("Bo", "Ada")
    assert not table.member("Ada").muted
    table.do("Ada", "leave")
    assert not table.member("Cy").muted


def test_an_erased_player_leaves_no_trace_even_in_the_game_that_this_ends():
    table = running("ito", "Ada Bo")
    table.merge("Bo", None)
    assert table.room.known_players() == {table.player("Ada")}
    assert [member.player for member in table.finished[0].deal.roster] == [1, None]
