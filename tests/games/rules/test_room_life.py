"""People come and go, sign in, drop out and play, while the server restarts under them."""

from collections import defaultdict
from contextlib import suppress
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from games.rules.moment import Presence
from games.rules.refusal import Refused
from games.rules.room import seating
from tests.games.rules import random_play as chance
from tests.games.rules.table import NAMES, TWISTS, Table

people = st.sampled_from(NAMES[:8])
seeds = st.integers(0, 2**16).map(Random)
in_play = precondition(lambda self: self.table.room.running)
peopled = precondition(lambda self: self.table.room.host)


class RoomLife(RuleBasedStateMachine):
    @initialize(kind=st.sampled_from([*TWISTS]), size=st.integers(2, 5), random=seeds)
    def open_room(self, kind, size, random):
        twists = " ".join(chance.some_twists(kind, random))
        self.table = Table(kind, " ".join(NAMES[:size]), twists, random.random()).started()
        self.random = random
        self.hands_seen = defaultdict(set)

    def send(self, name, type, /, **fields):
        with suppress(Refused):
            self.table.do(name, type, **fields)
        self.nobody_sees_two_hands()

    @rule(name=people, role=st.sampled_from(["person", "person", "screen"]))
    def join(self, name, role):
        with suppress(Refused):
            self.table.join(name, role=role)

    @rule(name=people)
    def leave(self, name):
        self.send(name, "leave")

    @peopled
    @rule(name=people, substitute=st.none() | st.just("bot") | people, kick=st.booleans())
    def remove(self, name, substitute, kick):
        type = "kick" if kick else "go_on"
        self.send(self.table.room.host, type, member=name, substitute=substitute)

    @peopled
    @rule(name=people, seat=people)
    def lose_a_cookie(self, name, seat):
        self.join(name, "person")
        self.table.away(seat)
        self.send(name, "claim_seat", member=seat)
        for member in self.table.room.members:
            self.send(member.id, "answer_claim", member=name)

    @rule(guest=people, account=st.none() | people)
    def sign_in_or_erase(self, guest, account):
        self.table.merge(guest, account)
        if guest != account:
            player = self.table.player(guest)
            assert player not in self.table.room.known_players()
            self.hands_seen.pop((self.table.room.deals, player), None)
            self.hands_seen.pop((self.table.room.deals, self.table.players.get(account)), None)

    @rule(random=seeds)
    def disconnect_and_reconnect(self, random):
        minutes = {
            member.id: random.choice([0, 0, 0.5, 2, 60]) for member in self.table.room.members
        }
        self.table.now += 70
        self.table.presence = Presence(
            online=frozenset(m for m in minutes if not minutes[m]),
            away=frozenset(m for m in minutes if minutes[m] > 1),
            gone=frozenset(m for m in minutes if minutes[m] > 30),
        )
        if self.table.room.owner in self.table.presence.online:
            self.table.change(seating.owner_returns)

    @rule()
    def restart(self):
        before = self.table.room, self.table.surroundings()
        self.table.restart()
        assert (self.table.room, self.table.surroundings()) == before

    @peopled
    @rule(random=seeds)
    def use_the_controls(self, random):
        for _ in range(5):
            if host := self.table.room.host:
                name = random.choice([host, random.choice(self.table.room.members).id])
                type, fields = chance.room_command(self.table, random)
                self.send(name, type, **fields)

    @precondition(lambda self: self.table.room.host and not self.table.room.running)
    @rule(kind=st.sampled_from([None, *TWISTS]))
    def deal(self, kind):
        if kind:
            self.send(self.table.room.host, "setup", game=kind)
        self.send(self.table.room.host, "start")

    @in_play
    @rule(random=seeds, moves=st.sampled_from([1, 3, 8, 60]))
    def play(self, random, moves):
        for _ in range(moves):
            if self.table.room.running:
                (chance.any_move if random.random() < 0.2 else chance.move_on)(self.table, random)

    @invariant()
    def someone_who_is_there_has_the_controls_or_can_take_them(self):
        table, room = self.table, self.table.room
        persons = {member.id for member in room.members if member.role == "person"}
        assert {room.host, room.owner} <= (persons or {None})
        there = persons - table.presence.away
        assert not there or any(not table.refusal(each, "take_controls") for each in there)

    @invariant()
    def a_running_game_waits_for_a_member_who_has_a_move(self):
        table, room = self.table, self.table.room
        if room.running:
            assert room.host
            assert all(room.member(each).role != "screen" for each in room.game.players)
            moves = chance.game_commands(table, room.waiting_for()[0], self.random)
            onward = {"go_first", "play", "end_turn", "concede", "choose", "place", "agree"}
            assert any(offered and type in onward for type, _, offered in moves)

    @invariant()
    def no_card_is_lost(self):
        if self.table.game:
            chance.check_cards(self.table.game)

    @invariant()
    def no_view_holds_anothers_secret(self):
        if self.table.room.running:
            viewer = self.random.choice([None, *(m.id for m in self.table.room.members)])
            chance.check_secrets(self.table, viewer, self.random)

    @invariant()
    def nobody_sees_two_hands(self):
        room = self.table.room
        for member in room.members:
            if member.player and room.in_game(member.id):
                seen = self.hands_seen[room.deals, member.player]
                seen.add(member.id)
                assert len(seen) == 1

    @invariant()
    def a_player_has_one_seat_and_the_removed_have_none(self):
        players = [member.player for member in self.table.room.members if member.player]
        assert len(set(players) - set(self.table.room.removed)) == len(players)

    @invariant()
    def each_ended_game_is_recorded_once(self):
        room = self.table.room
        numbers = [game.deal.number for game in self.table.finished]
        assert numbers == list(range(1, room.deals + 1 - room.running))


TestARoomNeverGetsStuck = RoomLife.TestCase
TestARoomNeverGetsStuck.settings = settings(max_examples=200, stateful_step_count=40)
