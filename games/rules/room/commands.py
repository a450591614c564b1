"""The one way in: from a member's message to the room's next state."""

from collections.abc import Callable
from typing import Any, Union

import msgspec
from msgspec.structs import replace

from games.rules.catalog import GAMES
from games.rules.command import Command, CommandId
from games.rules.moment import Moment, Speaker
from games.rules.refusal import Refused, gettext_noop
from games.rules.room import dealing, hosting, members
from games.rules.room.state import Member, Room

MAX_COMMAND_BYTES = 8192

Handler = Callable[[Room, Member, Any, Moment], Room]
Change = Callable[[Room, Moment], Room]

FOR_MEMBERS: dict[type[Command], Handler] = {
    members.Chat: members.chat,
    members.Again: members.answer,
    members.SitOut: members.answer,
    members.Watch: members.watch,
    members.Rename: members.rename,
    members.Leave: members.leave,
    members.TakeControls: members.take_controls,
    members.ClaimSeat: members.claim_seat,
    members.AnswerClaim: members.answer_claim,
}
FOR_HOST: dict[type[Command], Handler] = {
    hosting.Start: hosting.start,
    hosting.ChooseGame: hosting.choose_game,
    hosting.Configure: hosting.configure,
    hosting.Arrange: hosting.arrange,
    hosting.AddBot: hosting.add_bot,
    hosting.Kick: hosting.kick,
    hosting.GoOn: hosting.go_on,
    hosting.Mute: hosting.mute,
    hosting.HandOver: hosting.hand_over,
    hosting.Abandon: hosting.abandon,
}
FOR_ROOM = FOR_MEMBERS | FOR_HOST

# One for each game, since two games may give a move the same name.
DECODERS: dict[str, msgspec.json.Decoder[Command]] = {
    kind: msgspec.json.Decoder(Union[(*FOR_ROOM, *game.moves)]) for kind, game in GAMES.items()
}
UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


class Envelope(msgspec.Struct):
    id: CommandId


def too_large() -> Refused:
    return Refused("too_large", gettext_noop("That message is too long."))


def decode(message: str | bytes, kind: str) -> Command:
    if len(message) > MAX_COMMAND_BYTES:
        raise too_large()
    try:
        return DECODERS[kind].decode(message)
    except UNREADABLE as fault:
        for decoder in DECODERS.values():
            try:
                return decoder.decode(message)  # Another game's move: refused, or a resend.
            except UNREADABLE:
                continue
        reason = gettext_noop("That command could not be read: %(fault)s.")
        raise Refused("malformed", reason, fault=str(fault)[:200]) from fault


def id_of(message: str | bytes) -> str | None:
    """The id to name in the refusal of a message that is no command."""
    try:
        return msgspec.json.decode(message, type=Envelope).id
    except UNREADABLE:
        return None


def apply(room: Room, member_id: str, command: Command, moment: Moment) -> Room:
    member = room.find(member_id)
    if member is None:
        raise Refused("not_member", gettext_noop("You are not in this room."))
    if command.seen is not None and command.seen < room.stage_seq:
        raise Refused("stale", gettext_noop("The game had moved on, so that was not played."))
    is_host = member.id == room.host
    moment.speaker = Speaker(member.id, member.player, member.name, is_host, member.muted)

    kind = type(command)
    if handler := FOR_ROOM.get(kind):
        if member.role == "screen" and kind is not members.Leave:
            raise Refused("watching", gettext_noop("A shared screen can only show the table."))
        if kind in FOR_HOST and not is_host:
            raise Refused("not_host", gettext_noop("Only the host can do that."))
        return handler(room, member, command, moment)

    game, move = room.game, room.rules.moves.get(kind)
    if game is None or game.outcome or move is None:
        raise Refused("no_game", gettext_noop("No game with that move is running."))
    if member.id not in game.players and not (is_host and command.open_to_host):
        raise Refused("watching", gettext_noop("You are watching this game."))
    return dealing.moved(room, move(game, member.id, command, moment), moment, member)


def use_hint(room: Room, member_id: str) -> Room:
    if not room.setup.hints or not room.rules.has_bots:
        raise Refused("no_hints", gettext_noop("The host has not allowed hints."))
    if room.waiting_for() != (member_id,) or not room.deal:
        raise Refused("not_your_turn", gettext_noop("A hint is for your own turn."))
    return replace(room, deal=replace(room.deal, hints=room.deal.hints + 1))


def advanced(room: Room, moment: Moment) -> Room:
    """Number a changed room, ready to be committed."""
    return replace(room, seq=room.seq + 1, next_phrase=moment.next_phrase)
