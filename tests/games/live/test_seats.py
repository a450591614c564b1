"""Phones sleep, tabs close, hosts leave and strangers arrive."""

from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from tests.games.live.tables import (
    a_move,
    both_games,
    chat_of,
    finish,
    go_offline,
    member,
    rig,
    secrets_in,
    seen_by,
    under_way,
)
from tests.support.players import Person, finish_ito, gather


@both_games
def test_a_player_is_online_with_the_same_cards_until_their_last_tab_closes(site, game):
    ada, bo, _ = under_way(site, game, first=1)
    old, held = bo.socket, secrets_in(seen_by(bo))
    view = seen_by(bo.connect())
    assert (view["you"], secrets_in(view), len(view["members"])) == (bo.id, held, 3)
    seq = bo.do(**a_move(bo))["seq"]
    assert old.view(lambda view: view["seq"] == seq)["game"] == seen_by(bo)["game"]

    old.close()
    bo.do("chat", text="Still here")
    seen_by(ada)
    assert all(member(view, bo)["online"] for view in ada.socket.frames[-3:])
    bo.socket.close()
    assert not member(ada.socket.view(lambda view: not member(view, bo)["online"]), bo)["away"]


@both_games
def test_a_guest_on_a_new_device_gets_their_seat_back_only_when_the_host_approves(site, game):
    ada, bo, cy = under_way(site, game)
    held = secrets_in(seen_by(bo))
    new = Person(site, "Bo").join(ada.code).connect()
    assert (new.id != bo.id, secrets_in(seen_by(new))) == (True, [])
    assert new.send("claim_seat", member=bo.id)["code"] == "seat_in_use"

    go_offline(bo)
    new.do("claim_seat", member=bo.id)
    for other in (new, cy):
        assert other.send("answer_claim", member=new.id)["code"] == "not_host"
    assert secrets_in(seen_by(new)) == []
    assert ada.do("answer_claim", member=new.id)["notices"][-1]["type"] == "gave_seat"
    view = seen_by(new)
    assert (view["you"], secrets_in(view), len(view["members"])) == (bo.id, held, 3)
    assert bo.new_socket().closing()[0] == 4403

    new.id = bo.id
    finish([ada, new, cy])
    assert [len(p.http.get("/api/history").json()["games"]) for p in (new, bo)] == [1, 0]


def test_a_seat_is_not_given_away_once_its_player_has_come_back(site):
    ada, bo, _ = under_way(site, "ito")
    thief = Person(site, "Bo").join(ada.code)
    go_offline(bo)
    thief.do("claim_seat", member=bo.id)
    bo.connect()
    assert ada.send("answer_claim", member=thief.id)["code"] == "seat_in_use"


@both_games
def test_another_player_can_host_after_a_minute_and_the_owner_hosts_again_on_return(site, game):
    ada, bo, cy = under_way(site, game)
    held = secrets_in(seen_by(ada))
    go_offline(ada)
    assert bo.send("take_controls")["code"] == "host_present"
    go_offline(ada.connect(), seconds=61)
    bo.socket.wait(lambda view: view["controls_free"])
    assert bo.do("take_controls")["host"] == bo.id
    assert cy.send("take_controls")["code"] == "host_present"
    assert bo.send("kick", member=ada.id)["code"] == "not_allowed"

    view = ada.connect().socket.view(lambda view: view["host"] == ada.id)
    assert secrets_in(view) == held


@both_games
def test_the_rest_finish_the_game_after_the_host_leaves_and_a_player_is_removed(site, game):
    ada, bo, cy, di = under_way(site, game, ("Ada", "Bo", "Cy", "Di"))
    ada.do(**a_move(ada))
    ada.do("leave")
    tabs = [cy.socket, cy.new_socket("?screen=1")]
    tabs[1].view()
    bo.do("kick", member=cy.id)
    bo.do("chat", text="Now we can talk")
    for tab in tabs:
        assert tab.closing() == (4403, "removed")
        assert "Now we can talk" not in str(tab.frames)
    assert finish([bo, di])["outcome"] in ("won", "lost")


@both_games
def test_an_idle_player_is_named_and_stays_until_the_host_goes_on_without_them(site, game):
    ada, bo, cy = under_way(site, game, first=1)
    rig(ada, lambda room, moment: replace(room, moved_at=room.moved_at - 3600))
    view = ada.view()
    assert view["idle"]
    assert bo.id in view["waiting_for"]
    assert bo.id in view["game"]["players"]

    assert bo.id not in ada.do("go_on", member=bo.id)["waiting_for"]
    assert secrets_in(seen_by(bo)) == []
    assert finish([ada, cy])["outcome"] in ("won", "lost")


@both_games
def test_a_latecomer_watches_without_secrets_or_moves_and_is_dealt_in_next_time(site, game):
    ada, _, _ = under_way(site, game)
    late = Person(site, "Di").join(ada.code).connect()
    assert secrets_in(seen_by(late)) == secrets_in(late.view()) == []
    for command in (a_move(ada), {"type": "exposed" if game == "ito" else "go_first"}):
        assert late.send(**command)["code"] == "watching"
    assert late.send("abandon")["code"] == "not_host"
    assert ada.do(**a_move(ada))["game"]["log"][-1]["by"] == ada.id

    late.do("chat", text="Boo")
    ada.do("mute", member=late.id)
    assert (
        late.send("chat", text="Boo!")["code"] == late.send("rename", name="B")["code"] == "muted"
    )
    assert chat_of(ada.do("abandon")) == ["Boo"]
    ada.do("start")
    assert secrets_in(seen_by(late))


def test_names_that_look_alike_get_different_labels_and_any_script_works(site):
    names = ("Sam", "sam ", "S\u200bam", "さくら", "محمد", "🦊")
    labels = [each["name"] for each in gather(site, names=names)[0].view()["members"]]
    assert labels == ["Sam", "sam 2", "Sam 3", "さくら", "محمد", "🦊"]


def test_a_class_behind_one_address_joins_at_once_and_those_without_a_seat_watch(start_server):
    server = start_server()
    host = Person(server, "Teacher").open()
    with ThreadPoolExecutor(8) as pool:
        pupils = list(pool.map(lambda _: Person(server, "Sam").join(host.code), range(35)))
    view = host.do("start")
    assert len({each["name"] for each in view["members"]}) == 36
    assert sum(bool(secrets_in(pupil.view())) for pupil in pupils) == 9
    assert len(view["game"]["players"]) == 10


def test_a_code_works_in_lower_case_and_with_spaces_or_dashes(site):
    ada, bo = gather(site)
    code = ada.code
    assert not set(code) & set("AEIOUY01L")
    for typed in (code.lower(), f"{code[:4]}-{code[4:]}", f"%20{code[:4]}%20{code[4:]}"):
        assert bo.join(typed).view()["room"]["code"] == code
        assert bo.new_socket().view()["you"] == bo.id


def test_cards_moved_at_once_both_move_and_agreement_with_the_old_row_is_refused(site):
    people = ada, bo, cy = under_way(site, "ito")
    cards = [seen_by(person)["game"]["can_clue"][0] for person in people]
    seen = seen_by(ada)["seq"]
    with ThreadPoolExecutor() as pool:
        list(
            pool.map(lambda p, card: p.do("place", card=card, after=None, seen=seen), people, cards)
        )
    rows = [seen_by(person)["game"]["row"] for person in people]
    assert rows == [rows[0]] * 3
    assert sorted(rows[0]) == cards

    version = ada.do("agree", row_version=3)["game"]["row_version"]
    assert bo.do("place", card=rows[0][-1], after=None)["game"]["agreed"] == []
    assert cy.send("agree", row_version=version)["code"] == "row_changed"


def test_a_rematch_keeps_the_twists_except_the_reversed_scale(site):
    people = ada, bo = gather(site, twists=["reverse-the-scale", "two-numbers-each"])
    assert ada.do("start")["game"]["reversed"]
    finish_ito(people)
    ada.do("again")
    game = bo.do("again")["game"]
    assert (game["reversed"], len(game["cards"])) == (False, 4)
