"""Things that happen at a table of either game."""

import json
import re
from datetime import timedelta

from django.utils import timezone
from msgspec.structs import replace
from playwright.sync_api import expect

from games.live import models, outside
from games.rules import the_game
from tests.support import table
from tests.support.programs import until

MY_CARDS = ".hand .card, .secret .number"


def my_cards(page):
    expect(page.locator(MY_CARDS).first).to_be_visible()
    return page.locator(MY_CARDS).all_inner_texts()


def log(page):
    return page.get_by_role("group", name="Moves, newest first")


def people(page):
    return page.locator(".people")


def options_for(page, name):
    table.button(page, f"Options for {name}").click()
    return page.get_by_role("dialog")


def first_move(page, press=lambda control: control.click()):
    """Makes the move that either game allows just after the deal."""
    if page.locator(".ito").count():
        press(table.button(page, re.compile("^Place it")).first)
        press(table.button(page, re.compile("next to zero$")))
    else:
        press(table.button(page, re.compile("^I’ll go first")))


def first_move_by(person):
    game = person.game
    if game["kind"] == "ito":
        return person.do("place", card=game["can_clue"][0], after=None)
    return person.do("go_first")


def first_move_of(name):
    return re.compile(f"{name} (placed card|will go first)")


def key_of(person):
    return models.Room.objects.get(code=person.code).pk


def goes_away(person):
    """Their socket closed more than a minute ago."""
    person.socket.close()
    person.socket = None
    leases = models.Lease.objects.filter(room_key=key_of(person), member=person.id)
    until(lambda: leases.exclude(worker="").filter(held=False).exists())
    leases.update(expires_at=timezone.now() - timedelta(seconds=90))


def change(person, alter):
    """Alters the room from outside. The server soon notices."""
    return outside.change_room(key_of(person), lambda room, moment: alter(room))


def falls_idle(person):
    change(person, lambda room: replace(room, moved_at=room.moved_at - 600))


def stack(person, hands, piles=(1, 1, 100, 100), deck=range(80, 90)):
    """Sets a position of The Game, with the first seat on turn."""

    def alter(room):
        game = room.game
        assert isinstance(game, the_game.State)
        held = dict(zip(game.players, map(bytes, hands), strict=True))
        game = replace(game, hands=held, piles=piles, deck=bytes(deck), turn=game.players[0])
        return replace(room, game=game)

    seq = change(person, alter).room.seq
    until(lambda: person.view()["seq"] >= seq)


class Line:
    """Stands between a page and the server. A cut line drops everything, and tells nobody."""

    def __init__(self):
        self.is_cut = False
        self.cuts = 0
        self.edit = lambda message: message
        self.sent = []

    def attach(self, page):
        page.route_web_socket(re.compile("/ws/"), self.socket)
        page.route("**/api/rooms/**", self.request)

    def cut(self):
        self.is_cut = True
        self.cuts += 1

    def mend(self):
        """Sockets from before the cut stay dead."""
        self.is_cut = False

    def request(self, route):
        if route.request.method == "POST":
            self.sent.append(route.request.post_data_json)
        return route.abort() if self.is_cut else route.continue_()

    def socket(self, client):
        if self.is_cut:
            return
        server, opened = client.connect_to_server(), self.cuts

        def up(text):
            self.sent.append(json.loads(text))
            if opened == self.cuts:
                server.send(text)

        def down(text):
            if opened == self.cuts:
                client.send(json.dumps(self.edit(json.loads(text))))

        client.on_message(up)
        server.on_message(down)


def wake(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def fits_the_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


LONG_CLUE = (
    "The moment when your neighbour’s enormous ginger cat strolls in through the kitchen "
    "window and sits down on the birthday cake, purring"
)
TEN = ("Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hana", "Ivo", "Bartholomew the Unready")


def lay_long_row(everyone):
    for person in everyone:
        for card in person.game["can_clue"]:
            person.do("clue", card=card, text=f"{LONG_CLUE} {card}")
            person.do("place", card=card, after=None)
