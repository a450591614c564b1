"""A room driven by first names, with the world that the rules need round it."""

import json
import tomllib
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import asdict

import content
from games.rules.moment import Drawn, Moment, Presence
from games.rules.options import Twist
from games.rules.refusal import Refused
from games.rules.room import commands, dealing, seating, views
from games.rules.room.state import Room, Setup

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu")


def starter_twists(kind):
    guide = Path(content.__file__).parent / "guides" / "starter" / f"{kind}.toml"
    twists = tomllib.loads(guide.read_text(encoding="utf-8"))["twists"]
    return [Twist(slug, each["name"], options=each["options"]) for slug, each in twists.items()]


TWISTS = {kind: starter_twists(kind) for kind in ("ito", "the-game")}


class Shelf:
    """Offers its categories in order, so a repeat shows at once."""

    def __init__(self, size):
        self.all = [Drawn(n, f"Subject {n}", "low", "high") for n in range(1, size + 1)]
        self.all_twists = dict(TWISTS)
        self.accounts = set()

    def twists(self, kind):
        return self.all_twists[kind]

    def categories(self, count, avoid):
        return [each for each in self.all if each.id not in avoid][:count]

    def is_guest(self, player):
        return player not in self.accounts


class Table:
    def __init__(self, kind, names="Ada Bo", twists="", seed=0, categories=8):
        self.room = Room(Setup(kind))
        self.library = Shelf(categories)
        self.random = Random(seed)
        self.now = 1000.0
        self.presence = Presence()
        self.words, self.players = {}, {}
        self.said, self.finished, self.category_events = [], [], []
        self.change(lambda room, moment: dealing.choose_game(room, kind, twists.split(), moment))
        for name in names.split():
            self.join(name)

    @property
    def game(self):
        return self.room.game

    def moment(self):
        world = (self.now, self.random, self.library, self.presence, self.words)
        return Moment(*world, self.room.next_phrase)

    def change(self, change):
        moment = self.moment()
        self.room = commands.advanced(change(self.room, moment), moment)
        self.words.update({said.number: said.text for said in moment.said})
        self.said += moment.said
        self.finished += moment.finished
        self.category_events += moment.category_events

    def restart(self):
        """Only the stored room, and the words that it says it needs, come back."""
        self.room = msgspec.msgpack.decode(msgspec.msgpack.encode(self.room), type=Room)
        self.words = {number: self.words[number] for number in self.room.phrases()}

    def player(self, name):
        return self.players.setdefault(name, len(self.players) + 1)

    def member(self, name):
        return self.room.member_for(self.players.get(name)) or self.room.find(name)

    def id(self, name):
        member = self.member(name)
        return member.id if member else name

    def names(self, ids):
        known = {self.id(name): name for name in self.players}
        return " ".join(known.get(each, "bot") for each in ids)

    def join(self, name, typed=None, role="person"):
        player = self.player(name)
        self.change(lambda room, moment: seating.join(room, player, typed or name, moment, role))

    def merge(self, guest, account):
        players = self.player(guest), account and self.player(account)
        self.change(lambda room, moment: seating.merge(room, *players, moment))

    def away(self, names):
        away = frozenset(map(self.id, names.split()))
        self.presence = Presence(frozenset(m.id for m in self.room.members) - away, away)

    def command(self, type, fields):
        named = {k: self.id(v) for k, v in fields.items() if k in ("member", "substitute") and v}
        message = json.dumps({"id": "c", "type": type, **fields, **named})
        return commands.decode(message, self.room.setup.kind)

    def do(self, names, type, /, **fields):
        for name in names.split():
            sent = self.id(name), self.command(type, fields)
            self.change(lambda room, moment, sent=sent: commands.apply(room, *sent, moment))

    def attempt(self, name, type, /, **fields):
        """The room that the command would give, or its refusal. Nothing is kept."""
        try:
            command = self.command(type, fields)
            return commands.apply(self.room, self.id(name), command, self.moment())
        except Refused as refusal:
            return refusal

    def refusal(self, name, type, /, **fields):
        result = self.attempt(name, type, **fields)
        return result.code if isinstance(result, Refused) else None

    def surroundings(self):
        world = (self.words, (), self.presence, self.now)
        return views.surroundings(
            self.room, views.Telling("CODE", *world, "Someone", str, lambda *_: None)
        )

    def view(self, name=None):
        """The game, as this member's browser gets it."""
        rules = self.room.rules
        table = rules.table_view(self.game, self.words)
        seat = rules.seat_view(self.game, name and self.id(name), self.words)
        return msgspec.to_builtins(dict(**asdict(table), **asdict(seat)))

    def started(self):
        self.do(self.room.host, "start")
        return self


def refused(code):
    return pytest.raises(Refused, check=lambda refusal: refusal.code == code)
