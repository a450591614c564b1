"""The state of a room. Names are phrase numbers; chat and used categories are kept elsewhere."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from games.rules.catalog import GAMES, AnyState
from games.rules.game import Game, Outcome
from games.rules.options import Twist
from games.rules.refusal import Refused, gettext_noop

MAX_MEMBERS = 60
MAX_HANDOVERS = 60  # Substitutes, and seats given back, in one game.
MAX_REMEMBERED = 500  # Removed players, and muted ones who have left.
NOTICES = 8
IDLE_SECONDS = 120
COLOURS = 10

Role = Literal["person", "bot", "screen"]
ListId = Annotated[int, Meta(ge=1, lt=2**63 - 1)]
Tag = Annotated[str, Meta(max_length=60, pattern=r"\A[^\x00]*\Z")]


class Member(Struct, frozen=True, array_like=True, omit_defaults=True):
    id: str
    player: int | None  # None for a bot.
    name: int
    colour: int
    role: Role = "person"
    plays: bool = True  # False for someone who would rather watch.
    muted: bool = False
    again: bool | None = None  # Their answer to "another game?".
    claims: str | None = None  # The seat that they have asked to have back.


class Filters(Struct, frozen=True, omit_defaults=True):
    """Which categories may be drawn. No lists means every approved public one."""

    lists: Annotated[tuple[ListId, ...], Meta(max_length=200)] = ()
    exclude: Annotated[tuple[Tag, ...], Meta(max_length=200)] = ()
    adult: bool = False
    action: bool = False


class Setup(Struct, frozen=True, omit_defaults=True):
    """What the host has chosen. It lasts from game to game."""

    kind: str
    twists: tuple[Twist, ...] = ()
    filters: Filters = Filters()
    name: int | None = None
    locked: bool = False
    hide_code: bool = False
    hints: bool = False
    practice: bool = False


class Deal(Struct, frozen=True, omit_defaults=True):
    """What the room knows of the game on its table."""

    number: int
    started_at: float
    twists: tuple[Twist, ...]
    roster: tuple[Member, ...]  # Everyone who has held cards in it.
    hints: int = 0
    seen: tuple[tuple[int, str], ...] = ()  # Player and seat, for seats that were given back.

    def seats_of(self, player: int | None) -> set[str]:
        """The seats whose cards this player has seen."""
        pairs = (*((member.player, member.id) for member in self.roster), *self.seen)
        return {seat for each, seat in pairs if each == player and player is not None}

    def require_room_for_handover(self) -> None:
        if len(self.roster) + len(self.seen) >= MAX_HANDOVERS:
            message = gettext_noop("Cards have changed hands too often in this game.")
            raise Refused("too_many", message)


class Notice(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Something that the table is told."""

    seq: int
    type: str
    by: int | None = None
    about: int | None = None


class Finished(Struct, frozen=True):
    """A game that has ended, as history gets it."""

    kind: str
    outcome: Outcome
    ended_at: float
    room_name: int | None
    deal: Deal
    record: Any


People = tuple[tuple[Member, ...], str | None, Deal | None, tuple[int, ...], tuple[int, ...]]


class Room(Struct, frozen=True, omit_defaults=True):
    setup: Setup
    seq: int = 0
    members: tuple[Member, ...] = ()  # In seat order.
    owner: str | None = None
    host: str | None = None  # The owner, or whoever stands in.
    removed: tuple[int, ...] = ()  # Players who may not come back.
    left_muted: tuple[int, ...] = ()  # Players who are still muted if they come back.
    closed: bool = False
    notices: tuple[Notice, ...] = ()
    game: AnyState | None = None
    deal: Deal | None = None
    deals: int = 0
    stage_seq: int = 0  # When the game or the turn last changed.
    moved_at: float = 0
    next_member: int = 1
    next_phrase: int = 1

    @property
    def rules(self) -> Game[Any, Any]:
        """Of the game on the table too: choosing another clears it."""
        return GAMES[self.setup.kind]

    @property
    def running(self) -> bool:
        return self.game is not None and self.game.outcome is None

    @property
    def owner_player(self) -> int | None:
        return next((m.player for m in self.members if m.id == self.owner), None)

    def find(self, member_id: str | None) -> Member | None:
        for member in self.members:
            if member.id == member_id:
                return member
        return None

    def member(self, member_id: str) -> Member:
        member = self.find(member_id)
        if member is None:
            raise Refused("no_such_member", gettext_noop("They are no longer in this room."))
        return member

    def member_for(self, player: int | None) -> Member | None:
        if player is not None:
            for member in self.members:
                if member.player == player:
                    return member
        return None

    def in_game(self, member_id: str) -> bool:
        return self.game is not None and not self.game.outcome and member_id in self.game.players

    def seats_held(self, member: Member) -> set[str]:
        """In the game on the table: this seat, or earlier ones of the same player."""
        if self.deal is None:
            return set()
        own = {each.id for each in self.deal.roster if each.id == member.id}
        return own | self.deal.seats_of(member.player)

    def has_held_cards(self, member: Member) -> bool:
        return bool(self.seats_held(member))

    def is_player(self, member: Member) -> bool:
        """In the running game or, between games, wanting a seat."""
        return self.in_game(member.id) if self.running else member.plays

    def people(self) -> People:
        """While this stays the same, so does who the room knows, and as what."""
        return self.members, self.owner, self.deal, self.removed, self.left_muted

    def known_players(self) -> set[int]:
        """Everyone whose signing in or erasure changes this room, members or not."""
        members, _, deal, removed, left_muted = self.people()
        seated = (member.player for member in members + (deal.roster if deal else ()))
        seen = (player for player, _ in (deal.seen if deal else ()))
        return {p for p in (*seated, *seen, *removed, *left_muted) if p is not None}

    def waiting_for(self) -> tuple[str, ...]:
        return self.rules.waiting_for(self.game) if self.running else ()

    def idle(self, now: float) -> bool:
        return now - self.moved_at >= IDLE_SECONDS and self.running

    def with_member(self, member: Member, **changes: Any) -> "Room":
        members = (replace(m, **changes) if m.id == member.id else m for m in self.members)
        return replace(self, members=tuple(members))

    def led_by(self, owner: str | None, host: str | None) -> "Room":
        """An owner is never muted, since nobody could undo it."""
        room = replace(self, owner=owner, host=host)
        member = room.find(owner)
        return room.with_member(member, muted=False) if member and member.muted else room

    def passed_on(self, old: Member, new: Member) -> "Room":
        """The same person, in another seat, is still owner or host."""
        owner, host = (new.id if each == old.id else each for each in (self.owner, self.host))
        return self.led_by(owner, host)

    def with_setup(self, **changes: Any) -> "Room":
        return replace(self, setup=replace(self.setup, **changes))

    def told(self, type: str, by: Member | None, about: Member | None = None) -> "Room":
        notice = Notice(self.seq + 1, type, by.name if by else None, about.name if about else None)
        return replace(self, notices=(*self.notices[1 - NOTICES :], notice))

    def phrases(self) -> Iterator[int]:
        """The numbers of all phrases that a view can show, chat aside."""
        yield from (m.name for m in self.members + (self.deal.roster if self.deal else ()))
        named = [self.setup.name, *(n for each in self.notices for n in (each.by, each.about))]
        yield from (number for number in named if number is not None)
        if self.game:
            yield from self.rules.phrases(self.game)
