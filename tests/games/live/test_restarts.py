"""The server is killed, and started again."""

from tests.content.categories.making import make_list
from tests.games.live.tables import a_move, ask, finish, secrets_in, seen_by, under_way
from tests.support.players import Person, gather


def test_a_move_acknowledged_just_before_a_kill_survives_and_its_resend_applies_once(start_server):
    server = start_server()
    for game in ("the-game", "ito"):
        people = ada, bo = under_way(server, game, ("Ada", "Bo"))
        held, command = secrets_in(seen_by(bo)), {"id": "last", **a_move(ada)}
        acknowledged = ask(ada, command)
        server.kill()
        server.start()

        ada.socket = None
        for answer in (ada.view(), ask(ada, command), ask(ada.connect(), command)):
            assert (answer["seq"], answer["game"]) == (acknowledged["seq"], acknowledged["game"])
        assert answer["ack"] == "last"
        assert secrets_in(seen_by(bo.connect())) == held
        finish(people)
        assert len(bo.http.get("/api/history").json()["games"]) == 1
    assert "Traceback" not in server.log


def test_a_removal_a_lock_and_the_categories_used_all_outlast_a_restart(start_server):
    server = start_server()
    ada, bo, cy = gather(server, twists=["two-numbers-each"], names=("Ada", "Bo", "Cy"))
    subjects = {"Otters", "Bridges", "Soups", "Hats", "Storms", "Lullabies", "Chairs", "Kites"}
    chosen = make_list(*subjects)
    ada.do("configure", filters={"lists": [chosen.pk]}, locked=True)
    ada.do("kick", member=cy.id)

    def offered():
        view = ada.do("start")
        assert len(view["game"]["cards"]) == 4
        ada.do("abandon")
        return [offer["subject"] for offer in view["game"]["offers"]]

    drawn = offered() + offered()
    server.kill()
    server.start()
    drawn += offered() + offered()
    assert sorted(drawn) == sorted(subjects)
    assert sorted(offered()) == sorted(drawn[:2])

    assert cy.new_socket().closing() == (4403, "removed")
    for person, reason in ((cy, "removed"), (Person(server, "Cy"), "locked")):
        answer = person.post(f"/api/rooms/{ada.code}/join", {"name": "Cy"})
        assert (answer.status_code, answer.json()["code"]) == (403, reason)
    assert bo.join(ada.code).view()["room"]["locked"]
