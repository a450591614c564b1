"""Commands picked by chance, and what must hold whatever they do."""

from copy import copy

import msgspec
from msgspec.structs import replace

from games.rules.refusal import Refused
from games.rules.room.state import Room
from games.rules.the_game.piles import CARDS
from games.rules.the_game.record import record
from games.rules.the_game.turns import ended
from tests.games.rules.table import TWISTS

TEXTS = ("Ant", "Bee", "37", "8 or 64", "", "\0", "x" * 400)
OWN_CATEGORY = {"low": "Soft", "high": "Loud"}


def some_twists(kind, random):
    return [twist.slug for twist in TWISTS[kind] if random.random() < 0.3]


def room_command(table, random):
    """Any command of the room, with arguments that may or may not make sense."""
    pick = random.choice
    ids = [member.id for member in table.room.members]
    member, flag, kind = pick([*ids, *ids, "nobody"]), random.random() < 0.7, pick([*TWISTS])
    leaver = {"member": member, "substitute": pick([None, "bot", pick(ids)])}
    bare = ("start", "again", "sit_out", "leave", "take_controls", "add_bot", "abandon")
    return pick(
        [
            *((type, {}) for type in bare),
            ("chat", {"text": pick(TEXTS), "confirm": flag}),
            ("watch", {"watching": not flag}),
            ("rename", {"name": pick(TEXTS)}),
            ("claim_seat", {"member": member}),
            ("answer_claim", {"member": member, "approve": flag}),
            ("setup", {"game": kind, "twists": some_twists(kind, random)}),
            ("configure", {"name": pick(TEXTS), "locked": not flag}),
            ("arrange", {"members": random.sample(ids, len(ids))}),
            ("kick", leaver),
            ("go_on", leaver),
            ("mute", {"member": member, "muted": flag}),
            ("hand_over", {"member": member}),
        ]
    )


def game_commands(table, name, random):
    """One or more of every move, each with whether this member's view offers it."""
    view, game = table.view(name), table.game
    if view["kind"] == "the-game":
        for card in {*view["hand"], random.choice(CARDS)}:
            for pile in range(4):
                yield "play", {"card": card, "pile": pile}, card in view["legal"][pile]
        assert ("play" in view["can"]) == any(view["legal"])
        moves = {
            "go_first": {},
            "take_back": {},
            "end_turn": {"confirm": True},
            "concede": {},
            "mark": {"pile": random.randrange(4), "kind": random.choice(["mine", "small", None])},
        }
    else:
        for card in (card.id for card in game.cards):
            after = random.choice([None, *(each for each in game.row if each != card)])
            yield "clue", {"card": card, "text": "Ant"}, card in view["can_clue"]
            yield "place", {"card": card, "after": after}, card in view["can_place"]
        moves = {
            "choose": {"offer": random.randrange(len(game.offers) or 1)},
            "redraw": {},
            "propose": {"subject": f"Noises {table.room.seq}", **OWN_CATEGORY},
            "agree": {"row_version": game.row_version},
            "withdraw": {},
            "exposed": {},
        }
    for type, fields in moves.items():
        yield type, fields, type in view["can"]


def move_on(table, random):
    """Someone whom the game waits for makes a move that their view offers, towards an end."""
    game, waiting = table.game, table.room.waiting_for()
    name = random.choice(waiting)
    view = table.view(name)
    if view["kind"] == "ito":
        if "choose" in view["can"]:
            return table.do(random.choice(game.players), "choose", offer=0)
        if "agree" in view["can"]:
            return table.do(name, "agree", row_version=view["row_version"])
        card = next(card for card in view["can_place"] if card not in view["row"])
        return table.do(name, "place", card=card, after=random.choice([None, *view["row"]]))
    for type in ("go_first", "end_turn", "concede"):
        if type in view["can"]:
            return table.do(name, type, confirm=True)
    _, card, pile = min(
        (abs(card - view["piles"][pile]), card, pile)
        for pile, cards in enumerate(view["legal"])
        for card in cards
    )
    return table.do(name, "play", card=card, pile=pile)


def any_move(table, random):
    name = random.choice([*table.room.waiting_for(), random.choice(table.room.members).id])
    moves = list(game_commands(table, name, random))
    wanted = random.choice([type for type, _, _ in moves if type not in ("play", "place")])
    type, fields, _ = random.choice([move for move in moves if move[0] in (wanted, "place")])
    if not table.refusal(name, type, **fields):
        table.do(name, type, **fields)


def twin(table, name, random):
    """The same table, but for all that this member may not know."""
    game, other = table.game, copy(table)
    if table.room.setup.kind == "ito":
        own = {card.number for card in game.cards if card.owner == name}
        numbers = iter(random.sample(sorted(set(range(1, 101)) - own), len(game.cards)))
        cards = (c if c.owner == name else replace(c, number=next(numbers)) for c in game.cards)
        game = replace(game, cards=tuple(cards))
    else:
        hands = {member: hand for member, hand in game.hands.items() if member != name}
        hidden = list(b"".join([game.deck, *hands.values()]))
        random.shuffle(hidden)
        hands = {m: bytes(sorted(hidden.pop() for _ in hand)) for m, hand in hands.items()}
        blank = [replace(s, hands=dict.fromkeys(s.hands, b""), deck=b"") for s in game.spreads]
        game = replace(game, hands=game.hands | hands, deck=bytes(hidden), spreads=tuple(blank))
    other.room = replace(table.room, game=game)
    return other


def answer(table, name, type, fields):
    result = table.attempt(name, type, **fields)
    return vars(result) if isinstance(result, Refused) else None


def check_secrets(table, name, random):
    other = twin(table, name, random)
    assert other.view(name) == table.view(name)
    assert other.surroundings() == table.surroundings()
    if name:
        moves = [(type, fields) for type, fields, _ in game_commands(table, name, random)]
        chat = ("chat", {"text": str(random.choice(CARDS))})
        for command in (*moves, chat, room_command(table, random)):
            assert answer(other, name, *command) == answer(table, name, *command)


def check_cards(game):
    if hasattr(game, "deck"):
        played = b"".join(turn.cards for turn in game.turns)
        laid = [] if game.outcome else [each.card for each in game.laid]
        assert sorted([*game.deck, *b"".join(game.hands.values()), *played, *laid]) == list(CARDS)
        assert set(game.hands) == set(game.players)
        if game.turn and not game.outcome:  # History works out the hands that were really held.
            last = record(ended(game, "abandoned")).turns[-1]
            assert (last.hand, last.deck) == (
                sorted([*game.hands[game.turn], *laid]),
                len(game.deck),
            )
            assert last.others == [len(game.hands[other]) for other in game.after(game.turn)]
    else:
        cards = game.cards + game.taken_out
        assert (
            len({card.number for card in cards}) == len({card.id for card in cards}) == len(cards)
        )
        owners = sorted(game.players * game.options.numbers_each)
        assert sorted(card.owner for card in game.cards) == owners
        assert sorted(game.row) == sorted({card.id for card in game.cards} & set(game.row))


def stored(room):
    return msgspec.msgpack.encode(room)


def check_storing(room):
    assert msgspec.msgpack.decode(stored(room), type=Room) == room
