"""The public API, over a socket and over HTTP."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.games.live.tables import (
    a_move,
    ask,
    both_games,
    both_ways,
    chat_of,
    finish,
    member,
    seen_by,
    under_way,
)
from tests.support.players import Person, finish_ito, gather
from tests.support.server import serve_with


def test_whoever_opens_a_room_hosts_it_and_joining_twice_gives_the_same_seat(site):
    ada, bo = Person(site, "Ada"), Person(site, "Bo")
    made = ada.post("/api/rooms", {"name": "Ada", "game": "ito", "twists": ["second-category"]})
    assert made.status_code == 201
    ada.code = made.json()["code"]
    view = ada.view()
    assert (view["type"], view["host"], view["game"]) == ("view", view["you"], None)
    assert [twist["slug"] for twist in view["room"]["twists"]] == ["second-category"]

    seat = bo.join(ada.code).id
    bo.name = "Somebody else"
    assert bo.join(ada.code).id == seat
    assert [(m["name"], m["online"]) for m in ada.view()["members"]] == [
        ("Ada", True),
        ("Bo", True),
    ]


def test_each_kind_of_refusal_has_its_status_and_names_the_command(site):
    ada, bo, _ = under_way(site, "the-game", sockets=False)
    stranger, before = Person(site, "Zed"), ada.view()["seq"]
    for person, code, command, status, reason in [
        (ada, ada.code, {"type": "dance"}, 400, "malformed"),
        (stranger, ada.code, {"type": "chat", "text": "Hi"}, 403, "not_member"),
        (bo, ada.code, {"type": "kick", "member": ada.id}, 403, "not_host"),
        (ada, "BBBBBBBB", {"type": "start"}, 404, "no_such_room"),
        (bo, ada.code, {"type": "end_turn"}, 409, "not_your_turn"),
    ]:
        answer = person.post(f"/api/rooms/{code}/commands", {"id": "a1", **command})
        refusal = answer.json()
        assert (answer.status_code, refusal["type"], refusal["id"]) == (status, "refused", "a1")
        assert refusal["code"] == reason
    assert refusal["message"] == "It is Ada’s turn."
    assert bo.connect().socket.ask({"id": "a1", "type": "end_turn"}) == refusal
    assert ada.view()["seq"] == before


def test_a_stranger_gets_no_view_by_either_way(site):
    ada, _ = gather(site)
    elsewhere, nobody = Person(site, "Zed").open(), Person(site, "Nobody")
    for person in (elsewhere, nobody):
        person.code = ada.code
        assert person.http.get(f"/api/rooms/{ada.code}").status_code == 403
        socket = person.new_socket()
        assert socket.closing() == (4403, "not_member")
        assert len(socket.frames) == 1
    assert nobody.http.get("/api/rooms/BBBBBBBB").status_code == 404
    assert nobody.post("/api/rooms/BBBBBBBB/join", {"name": "Zed"}).status_code == 404


def test_a_long_poll_waits_for_a_change_and_one_that_is_behind_does_not(site):
    ada, bo = gather(site, sockets=True)
    bo.socket.close()
    seq = ada.socket.view(lambda view: not member(view, bo)["online"])["seq"]
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(bo.view, after=seq)
        ada.socket.view(lambda view: member(view, bo)["online"])
        assert not poll.done()
        ada.do("chat", text="Ready?")
        assert chat_of(poll.result()) == ["Ready?"]
    assert bo.http.get(f"/api/rooms/{bo.code}?after={seq}", timeout=20).json()["seq"] == seq + 1


def test_a_long_poll_is_told_of_someone_who_left_before_it_began(site):
    ada, bo = gather(site, sockets=True)
    last = ada.socket.view(lambda view: member(view, bo)["online"])
    bo.socket.close()
    ada.socket.view(lambda view: not member(view, bo)["online"])
    asked = {"after": last["seq"], "presence": last["presence"]}
    view = ada.http.get(f"/api/rooms/{ada.code}", params=asked, timeout=20).json()
    assert (view["seq"], member(view, bo)["online"]) == (last["seq"], False)
    asked["presence"] = view["presence"]
    with pytest.raises(httpx.ReadTimeout):  # With nothing missed, it waits.
        ada.http.get(f"/api/rooms/{ada.code}", params=asked, timeout=0.2)


def test_a_long_poll_with_no_news_ends_with_the_same_view(start_server):
    (ada,) = gather(start_server(serve_with("games.live.twin", POLL_SECONDS=0.1)), names=["Ada"])
    seq = ada.view()["seq"]
    assert ada.view(after=seq)["seq"] == seq


def test_a_waiting_poll_is_told_at_once_that_its_member_was_removed(site):
    ada, bo = gather(site, sockets=True)
    bo.socket.close()
    seq = ada.socket.view(lambda view: not member(view, bo)["online"])["seq"]
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(bo.http.get, f"/api/rooms/{bo.code}?after={seq}", timeout=20)
        ada.socket.view(lambda view: member(view, bo)["online"])
        ada.do("kick", member=bo.id)
        assert (poll.result().status_code, poll.result().json()["code"]) == (403, "removed")


@both_ways
def test_a_move_from_an_earlier_turn_or_game_is_stale_but_chat_makes_nothing_stale(site, sockets):
    ada, bo = under_way(site, "the-game", ("Ada", "Bo"), sockets)
    seen = seen_by(ada)["seq"]
    bo.do("chat", text="Go on")
    while ada.do(**a_move(ada), seen=seen)["game"]["turn"] == ada.id:
        pass
    assert bo.send(**a_move(bo), seen=seen)["code"] == "stale"

    seen = ada.do("abandon")["seq"]
    ada.do("start")
    assert bo.send("go_first", seen=seen)["code"] == "stale"
    assert bo.do("go_first", seen=seen + 1)["game"]["turn"] == bo.id


@both_ways
@both_games
def test_a_resend_changes_nothing_until_the_next_game_has_ended(site, game, sockets):
    people = ada, _ = under_way(site, game, ("Ada", "Bo"), sockets)
    command = {"id": "once", "seen": seen_by(ada)["seq"], **a_move(ada)}

    def resend():
        before, after = seen_by(ada), ask(ada, command)
        assert (after.get("ack"), after["seq"]) == ("once", before["seq"])
        assert after["game"] == before["game"]

    assert ask(ada, command)["ack"] == "once"
    resend()
    finish(people)
    resend()
    ada.do("setup", game="ito" if game == "the-game" else "the-game")
    ada.do("start")
    resend()


@both_ways
def test_an_id_belongs_to_one_member_and_a_refusal_does_not_use_it_up(site, sockets):
    ada, bo = gather(site, sockets=sockets)
    assert ask(bo, {"id": "x", "type": "start"})["code"] == "not_host"
    assert ask(ada, {"id": "x", "type": "hand_over", "member": bo.id})["ack"] == "x"
    assert ask(bo, {"id": "x", "type": "start"})["game"]["phase"] == "choosing"


def test_one_command_sent_by_several_tabs_at_once_applies_once(site):
    ada, _ = gather(site)
    tabs = [ada.new_socket() for _ in range(4)]
    command = {"id": "x" * 64, "type": "chat", "text": "Only once"}
    with ThreadPoolExecutor(5) as pool:
        answers = [pool.submit(tab.ask, command) for tab in tabs] + [pool.submit(ask, ada, command)]
    assert [chat_of(answer.result()) for answer in answers] == [["Only once"]] * 5


@both_ways
def test_text_with_a_number_is_held_back_until_it_is_confirmed(site, sockets):
    ada, bo, _ = under_way(site, "ito", sockets=sockets)
    clue = {**a_move(ada), "id": "x", "text": "About 40 ducks"}
    assert ask(ada, clue)["code"] == ada.send("chat", text="I have 40")["code"] == "confirm"
    assert "40 ducks" not in str(seen_by(bo))
    assert ask(ada, {**clue, "confirm": True})["ack"] == "x"
    assert seen_by(bo)["game"]["cards"][0]["clue"] == "About 40 ducks"


def test_commands_sent_without_waiting_are_each_answered_in_order_and_seq_never_falls(site):
    people = gather(site, names=("Ada", "Bo", "Cy"), sockets=True)
    for number in range(40):
        for person in people:
            text = "" if number % 7 == 0 else "Hello"
            person.socket.connection.send(f'{{"id":"{number}","type":"chat","text":"{text}"}}')
    for person in people:
        person.socket.wait(lambda frame: frame.get("ack") == "39")
        frames = person.socket.frames
        answered = [frame.get("ack") or frame.get("id") for frame in frames]
        assert list(filter(None, answered)) == [str(number) for number in range(40)]
        seqs = [frame["seq"] for frame in frames if frame["type"] == "view"]
        assert seqs == sorted(seqs)


@both_ways
def test_leaving_is_acknowledged_without_secrets_and_ends_the_membership(site, sockets):
    _, bo, _ = under_way(site, "the-game", sockets=sockets)
    assert bo.do("leave")["game"]["hand"] == []
    assert bo.http.get(f"/api/rooms/{bo.code}").status_code == 403
    if sockets:
        assert bo.socket.closing() == (4403, "not_member")


@pytest.mark.parametrize("outcome", ["won", "lost"])
def test_a_finished_game_stays_in_view_until_everyone_is_in_again(site, outcome):
    people = ada, bo = under_way(site, "ito", ("Ada", "Bo"))
    finish_ito(people, win=outcome == "won")
    game = ada.do("again")["game"]
    assert (game["phase"], game["outcome"]) == ("over", outcome)
    assert all(card["number"] for card in game["cards"])
    assert bo.do("again")["game"]["phase"] == "choosing"
    history = ada.http.get("/api/history").json()
    assert ([each["outcome"] for each in history["games"]], history["next"]) == ([outcome], None)
