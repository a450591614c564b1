"""Games under way, and ways to reach behind a running server."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.live import outside
from games.live.models import Lease, Room
from tests.support.players import finish_ito, finish_the_game, gather, next_command
from tests.support.programs import until

both_games = pytest.mark.parametrize("game", ["ito", "the-game"])
both_ways = pytest.mark.parametrize("sockets", [True, False], ids=["socket", "http"])
THREE = ("Ada", "Bo", "Cy")


def under_way(server, game, names=THREE, sockets=True, first=0):
    """A room in which `first` can make `a_move`."""
    people = gather(server, game, names=names, sockets=sockets)
    people[0].do("start")
    if game == "ito":
        people[0].do("choose", offer=0, settle=True)
    else:
        people[first].do("go_first")
    return people


def seen_by(person):
    """Their current view. With a socket it asks nothing over HTTP, which counts as presence."""
    if not person.socket:
        return person.view()
    seq = Room.objects.get(code=person.code).seq
    return person.socket.view(lambda view: view["seq"] >= seq)


def a_move(person):
    game = seen_by(person)["game"]
    if game["kind"] == "ito":
        return {"type": "clue", "card": game["can_clue"][0], "text": "A warm bath"}
    return next_command(game)


def secrets_in(view):
    game = view["game"]
    if game["kind"] == "ito":
        return [card["number"] for card in game["cards"] if card["number"] is not None]
    return game["hand"]


def finish(people):
    return (finish_ito if people[0].game["kind"] == "ito" else finish_the_game)(people)


def ask(person, command):
    """Sends a command under its own id."""
    if person.socket:
        return person.socket.ask(command)
    return person.post(f"/api/rooms/{person.code}/commands", command).json()


def member(view, person):
    return next((each for each in view["members"] if each["id"] == person.id), None)


def chat_of(view):
    return [line["text"] for line in view["chat"]]


def key_of(person):
    return Room.objects.get(code=person.code).pk


def rig(person, change):
    """Commits a change to the person's room, given the room and the moment."""
    outside.change_room(key_of(person), change)


def go_offline(person, seconds=0):
    """Closes their socket, as if that long ago."""
    leases = Lease.objects.filter(room_key=key_of(person), member=person.id)
    until(leases.filter(held=True).exists)
    person.socket.close()
    person.socket = None
    until(lambda: not leases.filter(held=True).exists())
    leases.update(expires_at=timezone.now() - timedelta(seconds=seconds))
    # A screen does not count as being here, so this waits until the worker has read that.
    until(lambda: not member(person.view(screen=1), person)["online"])
