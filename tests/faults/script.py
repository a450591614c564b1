"""What a scripted player does next, from their view alone."""

from tests.support.players import next_command


def next_move(view, chance):
    """A command without its id, or None to wait. Some are meant to be refused."""
    game, me = view["game"], view["you"]
    if game is None:
        return {"type": "start"} if view["host"] == me else None
    if game["outcome"]:
        answered = next(member["again"] for member in view["members"] if member["id"] == me)
        return None if answered else {"type": "again"}
    play = in_ito if game["kind"] == "ito" else in_the_game
    if move := play(game, me, chance):
        return move
    return {"type": "chat", **words(chance)} if chance.random() < 0.01 else None


def words(chance):
    """Never the same twice, so each can be looked for in the database."""
    return {"text": f"{chance.getrandbits(64):x}", "confirm": True}


def in_the_game(game, me, chance):
    if game["turn"] is None:
        return {"type": "go_first"} if game["players"][0] == me else None
    if game["turn"] != me:
        if game["hand"] and chance.random() < 0.005:
            return {"type": "play", "card": game["hand"][0], "pile": chance.randrange(4)}
        return None
    if "take_back" in game["can"] and chance.random() < 0.05:
        return {"type": "take_back"}
    return next_command(game)


def in_ito(game, me, chance):
    if game["phase"] == "choosing":
        return None if me in game["votes"] else {"type": "choose", "offer": 0}
    for card in game["cards"]:
        if card["owner"] == me and card["id"] not in game["row"]:
            if not card["clue"] or (card["wordings"] < 5 and chance.random() < 0.3):
                return {"type": "clue", "card": card["id"], **words(chance)}
            after = chance.choice([None, *game["row"]])
            return {"type": "place", "card": card["id"], "after": after}
    if "agree" not in game["can"]:
        return None
    if chance.random() < 0.1:
        return {"type": "place", "card": chance.choice(game["row"]), "after": None}
    return {"type": "agree", "row_version": game["row_version"]}
