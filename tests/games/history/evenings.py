"""Games played through the real rules, and stored as a room stores them."""

import html
import json
import re
from datetime import UTC, datetime
from itertools import count
from random import Random

from django.utils.html import strip_tags

from content.phrases.models import Phrase
from games import bots
from games.history.models import Game
from games.history.recording import record_games
from games.rules.moment import Drawn, Moment, Presence
from games.rules.options import Twist
from games.rules.room import commands, seating
from games.rules.room.state import Room, Setup

EVENING = datetime(2026, 3, 14, 20, tzinfo=UTC).timestamp()
TWO_EACH = Twist(
    "two-each", "Two each", "adapted", "At a fixed level", "Two numbers.", {"numbers_each": 2}
)
SECOND = Twist("second", "Second category", options={"second_category": True})
REVERSE = Twist("reverse", "Reverse the scale", options={"reverse": True})
OBJECTS = Twist("objects", "Everyday objects", options={"everyday_objects": True})
CATEGORIES = [
    Drawn(1, "Things in a picnic basket", "Left till last", "Gone at once"),
    Drawn(2, "Ways to wake up", "Gentle", "Alarming"),
    Drawn(3, "Pets for a lighthouse", "Hopeless", "Ideal"),
]
ticks = count()


def text_of(response):
    return " ".join(html.unescape(strip_tags(response.text.replace("><", "> <"))).split())


def listed(response):
    return [int(pk) for pk in re.findall(r'<h2><a href="/history/(\d+)/"', response.text)]


class Evening:
    """A room. Members are m1, m2… in the order of the players given."""

    def __init__(self, *players, kind="ito", twists=(), key=1, code="BCDF"):
        self.room, self.key, self.code = Room(Setup(kind, tuple(twists))), key, code
        self.random, self.words, self.finished = Random(key), {}, []
        self.presence, self.now = Presence(), EVENING
        for player in players:
            self.join(player)

    def twists(self, kind):
        return ()

    def categories(self, count, avoid):
        return CATEGORIES[2:] * 2 if avoid else CATEGORIES[:2]

    def change(self, change):
        now = self.now + next(ticks) / 1000
        moment = Moment(now, self.random, self, self.presence, self.words, self.room.next_phrase)
        self.room = commands.advanced(change(self.room, moment), moment)
        for said in moment.said:
            self.words[said.number] = said.text
            Phrase.objects.create(
                room_key=self.key,
                number=said.number,
                kind=said.kind,
                text=said.text,
                author_id=said.speaker.player,
            )
        self.finished += moment.finished
        record_games([(self.key, self.code, each) for each in moment.finished])

    def join(self, player):
        self.change(lambda room, moment: seating.join(room, player.pk, player.name, moment))

    def do(self, member, command):
        self.change(lambda room, moment: commands.apply(room, member, command, moment))

    def send(self, sender, type, **fields):
        message = json.dumps({"id": "a", "type": type, **fields})
        self.do(sender, commands.DECODERS[self.room.setup.kind].decode(message))

    @property
    def last_game(self):
        return Game.objects.filter(room_key=self.key).latest("number")

    def choose(self):
        if self.room.game.phase == "choosing":
            self.send("m1", "choose", offer=0, settle=True)

    def lay_row(self, rising=True):
        """In the true order, or with the highest card first."""
        cards = sorted(self.room.game.cards, key=lambda card: card.number)
        for card in reversed(cards if rising else [cards[-1], *cards[:-1]]):
            self.send(card.owner, "place", card=card.id, after=None)

    def agree(self, *members):
        for member in members or self.room.game.players:
            self.send(member, "agree", row_version=self.room.game.row_version)

    def ito(self, outcome="won", clues=()):
        self.send("m1", "start")
        self.choose()
        for card, clue in zip(self.room.game.cards, clues, strict=False):
            self.send(card.owner, "clue", card=card.id, text=clue, confirm=True)
        if outcome == "abandoned":
            self.send("m1", "abandon")
        else:
            self.lay_row(rising=outcome == "won")
            self.agree()
        return self.last_game

    def deal_the_game(self):
        self.send("m1", "start")
        self.send("m1", "go_first")

    def play_turns(self, turns=200, careless=False):
        """As bots would, but for a careless opening: the hand's middle card first."""
        game = self.room.game
        if careless:
            hand = game.hands[game.turn]
            self.send(game.turn, "play", card=hand[len(hand) // 2], pile=0)
        while self.room.running and len(self.room.game.turns) < len(game.turns) + turns:
            self.do(*bots.next_move(self.room.game, [self.room.game.turn]))

    def the_game(self, careless=False):
        self.deal_the_game()
        self.play_turns(careless=careless)
        return self.last_game
