import pytest
from msgspec.structs import replace

from games.rules.moment import Presence
from games.rules.room import commands, seating
from games.rules.room.state import IDLE_SECONDS, MAX_MEMBERS
from tests.games.rules.notation import Ito, TheGame, ended, running, secrets_seen
from tests.games.rules.table import NAMES, Table, refused


def dealt_to(table):
    return table.names(table.game.players) if table.room.running else None


def may_host(table):
    return table.names(m.id for m in table.surroundings().members if m.can_take_controls)


def test_the_first_to_join_hosts_and_joining_twice_gives_the_same_seat(kind):
    table = Table(kind, "Ada Bo Ada")
    assert table.names(m.id for m in table.room.members) == "Ada Bo"
    assert table.room.host == table.room.owner == table.id("Ada")


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        *((type, {}) for type in ("start", "abandon", "add_bot", "configure")),
        *((type, {"member": "Cy"}) for type in ("kick", "mute", "go_on", "hand_over")),
        ("setup", {"game": "ito"}),
        ("arrange", {"members": []}),
    ],
)
def test_only_the_host_has_the_controls(kind, type, fields):
    assert running(kind).refusal("Bo", type, **fields) == "not_host"


def test_the_host_arranges_the_seats_and_need_not_play(kind):
    table = Table(kind, "Ada Bo Cy Di")
    table.do("Ada", "arrange", members=[table.id("Di"), table.id("Cy")])
    table.do("Ada", "watch")
    assert (dealt_to(table.started()), secrets_seen(table, "Ada")) == ("Di Cy Bo", [])


def test_switching_games_keeps_the_people_and_drops_the_bots():
    table = Table("the-game")
    table.do("Ada", "add_bot")
    table.do("Ada", "setup", game="ito")
    assert table.refusal("Ada", "add_bot") == "no_bots"
    assert dealt_to(table.started()) == "Ada Bo"
    assert table.refusal("Ada", "setup", game="the-game") == "game_running"


def test_bots_give_way_to_people_and_never_play_alone():
    table = Table("the-game", "Ada")
    table.do("Ada " * 4, "add_bot")
    assert table.refusal("Ada", "add_bot") == "table_full"
    table.do("Ada", "watch")
    assert table.refusal("Ada", "start") == "too_few_players"
    table.join("Bo")
    table.join("Cy")
    assert dealt_to(table.started()) == "bot bot bot Bo Cy"


def test_bots_added_in_one_change_get_different_names():
    table = Table("the-game", "Ada")
    table.change(lambda room, moment: seating.add_bot(seating.add_bot(room, moment), moment))
    assert [member.name for member in table.surroundings().members] == ["Ada", "Abacus", "Button"]


def test_a_late_arrival_watches_and_gets_a_seat_in_the_next_game(kind):
    table = running(kind)
    table.join("Di")
    assert secrets_seen(table, "Di") == []
    assert table.refusal("Di", "exposed" if kind == "ito" else "go_first") == "watching"
    table.do("Ada", "abandon")
    assert dealt_to(table.started()) == "Ada Bo Cy Di"


def test_a_full_table_leaves_the_rest_watching_and_a_full_room_refuses(kind):
    table = running(kind, " ".join(f"P{n}" for n in range(MAX_MEMBERS)))
    assert len(table.game.players) == {"ito": 10, "the-game": 5}[kind]
    with refused("room_full"):
        table.join("Ada")


def test_a_shared_screen_only_shows_the_table(kind):
    table = Table(kind)
    table.join("TV", role="screen")
    assert (dealt_to(table.started()), secrets_seen(table, "TV")) == ("Ada Bo", [])
    assert table.refusal("TV", "chat", text="Hello") == "watching"
    assert table.refusal("Ada", "hand_over", member="TV") == "not_allowed"


def test_a_player_may_take_the_controls_from_an_absent_host_who_has_them_back_on_return(kind):
    table = running(kind)
    assert table.refusal("Bo", "take_controls") == "host_present"
    table.away("Ada")
    table.do("Bo", "take_controls")
    assert table.refusal("Bo", "kick", member="Ada") == "not_allowed"
    table.do("Bo", "hand_over", member="Cy")
    table.change(seating.owner_returns)
    assert table.names([table.room.host, table.room.owner]) == "Ada Ada"


def test_watchers_and_the_muted_take_the_controls_only_when_nobody_else_is_there(kind):
    table = running(kind)
    table.join("Di")
    table.do("Ada", "mute", member="Cy")
    table.away("Ada")
    assert (may_host(table), table.refusal("Di", "take_controls")) == ("Bo", "not_allowed")
    table.away("Ada Bo")
    assert may_host(table) == "Bo Di"
    table.away("Ada Bo Di")
    assert table.refusal("Cy", "take_controls") is None


def test_a_player_kept_waiting_by_an_idle_host_may_take_the_controls():
    table = Ito("Ada: 1 | Bo: 2 | Cy: 3").chosen()
    table.join("Di")
    table.now += IDLE_SECONDS
    assert may_host(table) == ""
    table.lay("C")
    assert may_host(table) == ""
    table.now += IDLE_SECONDS
    assert may_host(table) == "Cy"


def test_the_room_passes_on_when_its_owner_leaves_or_gives_it_away(kind):
    table = running(kind, "Ada Bo Cy Di")
    table.do("Ada", "mute", member="Bo")
    table.do("Ada", "leave")
    table.do("Cy", "hand_over", member="Di")
    assert table.names([table.room.host, table.room.owner]) == "Di Di"


def test_an_emptied_room_unlocks_and_ends_its_bots_game():
    table = Table("the-game", "Ada")
    table.do("Ada", "add_bot")
    table.started().do("Ada", "configure", locked=True)
    table.do("Ada", "leave")
    table.join("Bo")
    assert (table.game.outcome, table.room.host) == ("abandoned", table.id("Bo"))


def test_silence_ejects_nobody_but_the_host_can_go_on_without_them(kind):
    table = running(kind)
    table.now += IDLE_SECONDS
    assert (table.surroundings().idle, dealt_to(table)) == (True, "Ada Bo Cy")
    table.do("Ada", "go_on", member="Cy")
    assert (dealt_to(table), secrets_seen(table, "Cy")) == ("Ada Bo", [])
    assert table.member("Cy")


def test_a_removed_player_stays_out_after_a_restart_and_a_lock_stops_a_fresh_guest(kind):
    table = running(kind)
    old_seat = table.id("Cy")
    table.do("Ada", "kick", member="Cy")
    table.do("Ada", "configure", locked=True)
    table.restart()
    assert table.refusal(old_seat, "chat", text="Hello") == "not_member"
    for role in ("person", "screen"):
        with refused("removed"):
            table.join("Cy", role=role)
        with refused("locked"):
            table.join("Di", role=role)
    table.join("Bo")


def test_a_screen_cannot_become_a_person_in_a_locked_room(kind):
    table = Table(kind)
    table.join("TV", role="screen")
    table.do("Ada", "configure", locked=True)
    with refused("locked"):
        table.join("TV")


def test_a_muted_player_can_play_but_not_write():
    table = Ito("Ada: 1 | Bo: 2")
    table.do("Ada", "mute", member="Bo")
    assert table.refusal("Bo", "propose", subject="A", low="B", high="C") == "muted"
    assert table.chosen().refusal("Bo", "clue", card="B", text="2") == "muted"
    assert table.refusal("Bo", "chat", text="2") == "muted"
    assert table.refusal("Bo", "rename", name="Rude") == "muted"
    assert table.lay("A B").agree().game.outcome == "won"


@pytest.mark.parametrize("roles", [["person"], ["screen", "person"]])
def test_leaving_and_coming_back_keeps_a_mute_until_the_host_lifts_it(kind, roles):
    table = Table(kind)
    for muted in (True, False):
        table.do("Ada", "mute", member="Bo", muted=muted)
        table.do("Bo", "leave")
        table.restart()
        for role in roles:
            table.join("Bo", role=role)
        assert table.member("Bo").muted == muted


def test_a_muted_stand_in_cannot_lift_their_own_mute(kind):
    table = Table(kind)
    table.do("Ada", "mute", member="Bo")
    table.away("Ada")
    table.do("Bo", "take_controls")
    assert table.refusal("Bo", "mute", member="Bo", muted=False) == "not_allowed"
    assert table.refusal("Bo", "hand_over", member="Bo") == "not_allowed"


def test_a_rematch_deals_to_those_who_are_in_once_all_have_answered(kind):
    table = ended(kind)
    table.do("Ada Cy", "again")
    assert dealt_to(table) is None
    table.do("Bo", "sit_out")
    assert dealt_to(table) == "Ada Cy"


@pytest.mark.parametrize(
    ("name", "type", "fields"),
    [("Bo", "leave", {}), ("Bo", "watch", {}), ("Ada", "kick", {"member": "Bo"})],
)
def test_a_rematch_does_not_wait_for_someone_who_will_not_play(kind, name, type, fields):
    table = ended(kind)
    table.do("Ada Cy", "again")
    table.do(name, type, **fields)
    assert dealt_to(table) == "Ada Cy"


def test_a_hosts_start_deals_to_everyone_until_someone_has_answered(kind):
    assert dealt_to(ended(kind).started()) == "Ada Bo Cy"
    table = ended(kind)
    table.do("Cy", "again")
    assert dealt_to(table.started()) == "Ada Cy"


def test_a_watcher_takes_a_free_seat_but_not_that_of_a_player_who_is_in():
    table = ended("the-game", " ".join(NAMES[:6]))
    table.do("Ada", "arrange", members=[table.id("Flo")])
    table.do("Ada Bo Cy Di Ed", "again")
    assert dealt_to(table) == "Ada Bo Cy Di Ed"


def test_someone_long_gone_is_not_dealt_in(kind):
    table = Table(kind, "Ada Bo Cy")
    table.presence = Presence(gone=frozenset([table.id("Bo")]))
    assert dealt_to(table.started()) == "Ada Cy"


def test_an_edit_to_a_twist_reaches_the_next_game_and_not_this_one():
    table = Table("ito", twists="two-numbers-each").started()
    edited = replace(table.room.setup.twists[0], options={"numbers_each": 3})
    table.library.all_twists["ito"] = [edited]
    table.do("Ada", "exposed")
    assert len(table.game.cards) == 4
    table.do("Ada", "abandon")
    assert len(table.started().game.cards) == 6


def test_a_command_from_the_last_game_is_stale(kind):
    table = running(kind)
    seen = table.room.seq
    table.do("Ada", "abandon")
    assert table.started().refusal("Ada", "abandon", seen=seen) == "stale"


def test_a_hint_needs_the_hosts_leave_and_ones_own_turn_and_is_counted():
    table = TheGame("Ada: 10 | Bo: 20")
    with refused("no_hints"):
        commands.use_hint(table.room, table.id("Ada"))
    table.do("Ada", "configure", hints=True)
    with refused("not_your_turn"):
        commands.use_hint(table.room, table.id("Bo"))
    assert commands.use_hint(table.room, table.id("Ada")).deal.hints == 1


def test_closing_a_room_records_its_game_and_lets_nobody_in(kind):
    table = running(kind)
    table.change(seating.close)
    assert [game.outcome for game in table.finished] == ["abandoned"]
    with refused("closed"):
        table.join("Ada")
