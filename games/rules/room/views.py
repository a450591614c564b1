"""The part of a view that is the same for everyone in the room, and outlasts most moves."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from games.rules.moment import Presence, Words
from games.rules.options import Twist
from games.rules.refusal import Refused
from games.rules.room import dealing
from games.rules.room.members import stand_ins
from games.rules.room.state import Member, Role, Room


class ChatLine(Struct, frozen=True):
    number: int
    member: str
    name: int | None


class SeatView(Struct):
    id: str
    name: str
    name_ref: int  # What a report points to.
    colour: int
    bot: bool


class MemberView(SeatView):
    role: Role
    online: bool
    away: bool
    plays: bool
    muted: bool
    again: bool | None
    claims: str | None
    can_substitute: bool
    can_take_controls: bool


class LobbyView(Struct):
    """The next game."""

    players: list[str]  # Who would be dealt in now.
    yet_to_answer: list[str]
    fewest: int
    most: int
    problem: str | None  # Why it cannot start.
    advice: str | None
    bot_win_rate: float | None


class RoomView(Struct):
    code: str
    name: str | None
    name_ref: int | None
    game: str
    twists: tuple[Twist, ...]
    filters: dict[str, Any]
    locked: bool
    hide_code: bool
    hints: bool
    practice: bool


class DealView(Struct):
    number: int
    twists: tuple[Twist, ...]
    roster: list[SeatView]  # Leavers too.


class NoticeView(Struct):
    seq: int
    type: str
    by: str | None
    about: str | None


class ChatView(Struct):
    ref: int
    member: str
    name: str
    text: str | None  # None when hidden.


class Surroundings(Struct):
    host: str | None
    owner: str | None
    controls_free: bool
    idle: bool
    members: list[MemberView]
    room: RoomView
    lobby: LobbyView | None  # None while a game runs.
    deal: DealView | None
    notices: list[NoticeView]
    chat: list[ChatView]


class Telling(Struct):
    """What a view needs from outside the rules."""

    code: str
    words: Words
    chat: Iterable[ChatLine]
    presence: Presence
    now: float
    nameless: str  # Stands for a name that was hidden or erased.
    translate: Callable[[str], str]
    bot_win_rate: Callable[[Any, int], float | None]

    def name(self, phrase: int | None) -> str:
        return (self.words.get(phrase) if phrase else None) or self.nameless


def lobby_view(room: Room, telling: Telling) -> LobbyView:
    options = room.rules.options_for(room.setup.twists)
    players = dealing.next_players(room, telling.presence)
    problem = None
    try:
        dealing.require_enough(room, players)
    except Refused as refusal:
        problem = telling.translate(refusal.message) % refusal.params
    advice = room.rules.advice(options, len(players))
    return LobbyView(
        [member.id for member in players],
        [member.id for member in dealing.yet_to_answer(room, telling.presence)],
        *room.rules.table_size(options),
        problem,
        advice and telling.translate(advice),
        telling.bot_win_rate(options, len(players)) if room.rules.has_bots else None,
    )


def surroundings(room: Room, telling: Telling) -> Surroundings:
    setup, deal, presence = room.setup, room.deal, telling.presence
    substitutes = room.running and room.rules.takes_substitutes
    may_host = {member.id for member in stand_ins(room, presence, telling.now)}

    def seat(member: Member) -> tuple[str, str, int, int, bool]:
        name = telling.name(member.name)
        return member.id, name, member.name, member.colour, member.role == "bot"

    return Surroundings(
        host=room.host,
        owner=room.owner,
        controls_free=bool(may_host),
        idle=room.idle(telling.now),
        members=[
            MemberView(
                *seat(member),
                role=member.role,
                online=member.id in presence.online,
                away=member.id in presence.away,
                plays=member.plays,
                muted=member.muted,
                again=member.again,
                claims=member.claims,
                can_substitute=(
                    substitutes and member.role != "screen" and not room.has_held_cards(member)
                ),
                can_take_controls=member.id in may_host or room.host != member.id == room.owner,
            )
            for member in room.members
        ],
        room=RoomView(
            telling.code,
            telling.words.get(setup.name) if setup.name else None,
            setup.name,
            setup.kind,
            setup.twists,
            asdict(setup.filters),
            setup.locked,
            setup.hide_code,
            setup.hints,
            setup.practice,
        ),
        lobby=None if room.running else lobby_view(room, telling),
        deal=(
            DealView(deal.number, deal.twists, [SeatView(*seat(m)) for m in deal.roster])
            if deal
            else None
        ),
        notices=[
            NoticeView(
                each.seq,
                each.type,
                telling.name(each.by) if each.by else None,
                telling.name(each.about) if each.about else None,
            )
            for each in room.notices
        ],
        chat=[
            ChatView(
                line.number, line.member, telling.name(line.name), telling.words.get(line.number)
            )
            for line in telling.chat
        ],
    )
