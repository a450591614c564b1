"""Two rooms differ only in Cy's cards and the deck. Nobody else can tell them apart."""

import json
import re

from msgspec.structs import replace

from games.rules.ito.state import Category
from games.rules.the_game import deal_from
from tests.games.live.tables import ask, both_games, rig, seen_by
from tests.support.players import Person, gather

# Each step is a seat and a command. Many are guesses at what Cy holds, and are refused.
ADA, BO, CY, WATCHER = range(4)
SCRIPTS = {
    "the-game": [
        (ADA, {"type": "go_first"}),
        *((who, {"type": "play", "card": 16, "pile": 0}) for who in (ADA, BO, WATCHER)),
        *((who, {"type": "chat", "text": "Who has 16?"}) for who in (BO, WATCHER)),
        (ADA, {"type": "concede"}),
        *((ADA, {"type": "play", "card": card, "pile": 0}) for card in (2, 3)),
        (ADA, {"type": "end_turn"}),
        *((BO, {"type": "play", "card": card, "pile": 0}) for card in (8, 9)),
        (BO, {"type": "end_turn"}),
        (CY, {"type": "mark", "pile": 1, "kind": "mine"}),
        *((CY, {"type": "play", "card": card, "pile": 0}) for card in (14, 15)),
        (CY, {"type": "take_back"}),
        (CY, {"type": "play", "card": 15, "pile": 0}),
        (CY, {"type": "end_turn"}),
        (ADA, {"type": "go_on", "member": "m3"}),
    ],
    "ito": [
        *((who, {"type": "choose", "offer": 0}) for who in (WATCHER, ADA, BO, CY)),
        *((who, {"type": "chat", "text": "Is it 16?"}) for who in (BO, WATCHER)),
        (BO, {"type": "clue", "card": "B", "text": "16"}),
        (BO, {"type": "clue", "card": "C", "text": "Tea"}),
        (CY, {"type": "clue", "card": "C", "text": "Tea"}),
        (BO, {"type": "place", "card": "C", "after": None}),
        *((who, {"type": "place", "card": "ABC"[who], "after": None}) for who in (ADA, BO, CY)),
        (BO, {"type": "place", "card": "C", "after": "A"}),
        *((who, {"type": "agree", "row_version": 4}) for who in (CY, BO, WATCHER)),
        (BO, {"type": "withdraw"}),
        (ADA, {"type": "go_on", "member": "m3"}),
    ],
}

NEW_EACH_TIME = (
    r"[A-Za-z0-9]{64}",  # A CSRF token.
    r"<time .*?</time>",
    r"\d{4}-\d\d-\d\dT[\d:.]+",
    r'(now|seq|ref)(&quot;|"): ?[\d.]+',
)


def dealing(low):
    """Cy's secrets are low in one room and high in the other."""

    def change(room, moment):
        game = room.game
        if room.setup.kind == "ito":
            numbers = (40, 60, 16 if low else 99)
            cards = (replace(c, number=n) for c, n in zip(game.cards, numbers, strict=True))
            offers = (Category(moment.say("category", f"{s}\nLow\nHigh")) for s in ("Cats", "Hats"))
            return replace(room, game=replace(game, cards=tuple(cards), offers=tuple(offers)))
        # Ada and Bo are dealt 2 to 13 and draw 50 to 53. Cy plays 14 and 15.
        rest = sorted({*range(16, 100)} - {50, 51, 52, 53}, reverse=not low)
        shuffle = bytes([*range(2, 16), *rest[:4], 50, 51, 52, 53, *rest[4:]])
        return replace(room, game=deal_from(game.options, game.players, shuffle))

    return change


def dealt(site, game, low):
    people = gather(
        site, game, ["publishers-rules"] if game == "the-game" else [], names=("Ada", "Bo", "Cy")
    )
    people[ADA].do("configure", hints=True)
    people[ADA].do("start")
    rig(people[ADA], dealing(low))
    return [*people, Person(site, "Di").join(people[ADA].code)]


def received(site, game, low):
    """All that reaches each viewer, by name."""
    people = ada, _, cy, _ = dealt(site, game, low)
    tv = Person(site, "TV")
    tv.code = ada.code
    assert tv.post(f"/api/rooms/{ada.code}/join", {"screen": True}).status_code == 200
    viewers = {person.name: (person, "") for person in (*people, tv)}
    viewers["Cy’s shared screen"] = (cy, "?screen=1")
    sockets = {name: person.new_socket(query) for name, (person, query) in viewers.items()}
    for socket in sockets.values():
        socket.view(lambda view: all(member["online"] for member in view["members"]))
        del socket.frames[:-1]

    heard = {name: [] for name in viewers}
    for number, (who, command) in enumerate(SCRIPTS[game]):
        heard[people[who].name].append(ask(people[who], {"id": f"s{number}", **command}))
        seq = seen_by(ada)["seq"]
        for name, (person, query) in viewers.items():
            sockets[name].view(lambda view, seq=seq: view["seq"] == seq)
            heard[name].append(person.http.get(f"/api/rooms/{ada.code}{query}").json())
    assert ada.game["players"] == ["m1", "m2"]
    assert ada.game["outcome"] is None
    heard["Ada"].append(ada.post(f"/api/rooms/{ada.code}/hint").json())
    rejoined = cy.post(f"/api/rooms/{ada.code}/join", {"screen": True})
    heard["Cy’s shared screen"].append(rejoined.json())
    return {
        name: timeless(json.dumps(heard[name] + sockets[name].frames)).replace(ada.code, "CODE")
        for name in viewers
    }


def timeless(text):
    return re.sub(r'"now": ?[\d.]+', "", text)


@both_games
def test_views_refusals_and_hints_do_not_depend_on_anyone_elses_secrets(site, game):
    low, high = received(site, game, low=True), received(site, game, low=False)
    assert [name for name in low if low[name] != high[name]] == ["Cy"]


@both_games
def test_no_page_or_export_depends_on_anyone_elses_secrets(site, game):
    ada, _, _, watcher = dealt(site, game, low=True)
    fields = {"username": "ada", "password1": "plum otter lantern"}
    assert ada.post("/accounts/signup/", data=fields).status_code == 302
    paths = [f"/r/{ada.code}/", f"/r/{ada.code}/tv/", "/rooms/", "/history/", "/api/history"]
    pages = [(person, path) for person in (ada, watcher) for path in paths]
    pages.append((ada, "/accounts/export.json"))

    def fetched():
        texts = [person.http.get(path).raise_for_status().text for person, path in pages]
        return [re.sub("|".join(NEW_EACH_TIME), "", text) for text in texts]

    fetched()  # Shows any one-time message.
    before = fetched()
    rig(ada, dealing(low=False))
    assert fetched() == before
