"""Positions in a line: "Ada: 37 50 | Bo: 20" gives hands, and "37>0" plays 37 on pile 0."""

from msgspec.structs import replace

from games.rules.the_game.turns import spread
from tests.games.rules.table import Table


def numbers(text):
    return [int(word) for word in text.split()]


def read_hands(text):
    seats = (seat.split(":") for seat in text.split("|"))
    return {name.strip(): numbers(cards) for name, cards in seats}


class TheGame(Table):
    """The first player named is on turn. Cards that are not named have been played."""

    def __init__(self, hands, piles="1 1 100 100", deck="91 92 93 94 95 96 97 98", twists=""):
        hands = read_hands(hands)
        super().__init__("the-game", " ".join(hands), twists)
        self.started().do(self.room.host, "go_first")
        game = replace(
            self.game,
            hands={self.id(name): bytes(sorted(hand)) for name, hand in hands.items()},
            piles=tuple(numbers(piles)),
            deck=bytes(numbers(deck)),
        )
        self.room = replace(self.room, game=replace(game, spreads=(spread(game),)))

    def play(self, name, plays):
        for play in plays.split():
            card, pile = map(int, play.split(">"))
            self.do(name, "play", card=card, pile=pile)

    def turn(self, name, plays):
        self.play(name, plays)
        self.do(name, "end_turn")

    @property
    def on_turn(self):
        return self.names([self.game.turn])

    def hand(self, name):
        return " ".join(map(str, self.view(name)["hand"]))


class Ito(Table):
    """Just dealt. Cards are lettered from A in the order written."""

    def __init__(self, hands, twists="", categories=8):
        hands = read_hands(hands)
        super().__init__("ito", " ".join(hands), twists, categories=categories)
        secrets = [number for hand in hands.values() for number in hand]
        cards = zip(self.started().game.cards, secrets, strict=True)
        game = replace(self.game, cards=tuple(replace(card, number=n) for card, n in cards))
        self.room = replace(self.room, game=game)

    def all(self, type, **fields):
        self.do(" ".join(self.game.players), type, **fields)

    def chosen(self):
        self.all("choose", offer=0)
        return self

    def lay(self, row):
        owners, after = {card.id: card.owner for card in self.game.cards}, None
        for card in row.split():
            self.do(owners[card], "place", card=card, after=after)
            after = card
        return self

    def agree(self, names=None, **fields):
        names = names or " ".join(self.game.players)
        self.do(names, "agree", row_version=self.game.row_version, **fields)
        return self

    @property
    def row(self):
        return " ".join(self.game.row)

    def subjects(self):
        return [offer["subject"] for offer in self.view()["offers"]]

    def shown(self, name, field):
        return [card[field] for card in self.view(name)["cards"]]


def running(kind, names="Ada Bo Cy"):
    return Table(kind, names).started()


def ended(kind, names="Ada Bo Cy"):
    table = running(kind, names)
    table.do("Ada", "abandon")
    return table


def secrets_seen(table, name):
    view = table.view(name)
    if view["kind"] == "the-game":
        return view["hand"]
    return [card["number"] for card in view["cards"] if card["number"]]
