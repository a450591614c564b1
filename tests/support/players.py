"""People who play through the public API, by HTTP or by socket, and scripts for whole games."""

import itertools
import json
import time

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

ids = itertools.count()


class Person:
    """Sends commands over HTTP, or over a socket after `connect()`."""

    def __init__(self, server, name):
        self.server, self.name = server, name
        self.http = httpx.Client(base_url=server.url, timeout=60, verify=False, trust_env=False)
        self.http.get("/api/me").raise_for_status()
        self.code = self.id = self.socket = None

    def post(self, path, body=None, **options):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        return self.http.post(path, json=body, headers=headers, **options)

    def open(self, game="ito", twists=()):
        made = self.post("/api/rooms", {"name": self.name, "game": game, "twists": list(twists)})
        assert made.status_code == 201, made.text
        return self.join(made.json()["code"])

    def join(self, code):
        joined = self.post(f"/api/rooms/{code}/join", {"name": self.name})
        assert joined.status_code == 200, joined.text
        self.code, self.id = code, joined.json()["you"]
        return self

    def view(self, **params):
        got = self.http.get(f"/api/rooms/{self.code}", params=params)
        assert got.status_code == 200, got.text
        return got.json()

    @property
    def game(self):
        return self.view()["game"]

    def new_socket(self, query="", server=None, origin=None, headers=None):
        url = (server or self.server).url
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return Socket(
            connect(
                f"ws{url[4:]}/ws/rooms/{self.code}/{query}",
                origin=origin or url,
                additional_headers={"Cookie": cookie, **(headers or {})},
                proxy=None,
                max_queue=None,
                legacy=True,
            )
        )

    def connect(self, server=None):
        self.socket = self.new_socket(server=server)
        self.socket.wait(lambda frame: frame["type"] == "view")
        return self

    def send(self, type, **fields):
        """The ack's view, or the refusal."""
        command = {"id": f"c{next(ids)}", "type": type, **fields}
        if self.socket:
            return self.socket.ask(command)
        return self.post(f"/api/rooms/{self.code}/commands", command).json()

    def do(self, type, **fields):
        answer = self.send(type, **fields)
        assert answer["type"] == "view", answer
        return answer


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.frames = []

    def wait(self, wanted, seconds=30):
        """The first new frame that is wanted."""
        deadline = time.monotonic() + seconds
        while True:
            self.frames.append(json.loads(self.connection.recv(deadline - time.monotonic())))
            if wanted(self.frames[-1]):
                return self.frames[-1]

    def view(self, wanted=lambda view: True):
        """The latest view if it is wanted, or else the next that is."""
        views = [frame for frame in self.frames if frame["type"] == "view"]
        if views and wanted(views[-1]):
            return views[-1]
        return self.wait(lambda frame: frame["type"] == "view" and wanted(frame))

    def ask(self, command):
        self.connection.send(json.dumps(command))
        return self.wait(lambda frame: command["id"] in (frame.get("ack"), frame.get("id")))

    def closing(self):
        """Waits for the server to close it. Gives the close code and the last frame's code."""
        try:
            self.wait(lambda frame: False)
        except ConnectionClosed as closed:
            return closed.rcvd.code, self.frames[-1].get("code") if self.frames else None

    def close(self):
        self.connection.close()


def frame(first_byte, payload=b""):
    """A short frame as a client writes it, masked with zeros."""
    return bytes([first_byte, 0x80 | len(payload), 0, 0, 0, 0]) + payload


def gather(server, game="ito", twists=(), names=("Ada", "Bo"), sockets=False):
    """A room with these people in it. The first is its host."""
    host = Person(server, names[0]).open(game, twists)
    people = [host, *(Person(server, name).join(host.code) for name in names[1:])]
    return [person.connect() for person in people] if sockets else people


def next_command(game):
    """A plain way to play The Game, for the player on turn: the nearest card, and no extras."""
    if "end_turn" in game["can"]:
        return {"type": "end_turn", "confirm": True}
    if "play" not in game["can"]:
        return {"type": "concede"}
    plays = [(card, pile) for pile, cards in enumerate(game["legal"]) for card in cards]
    card, pile = min(plays, key=lambda p: (p[0] - game["piles"][p[1]]) * (1 if p[1] < 2 else -1))
    return {"type": "play", "card": card, "pile": pile}


def finish_the_game(people):
    """Plays a dealt game to its end, and gives the last view of it."""
    by_id = {person.id: person for person in people}
    game = people[0].game
    if game["turn"] is None:
        game = people[0].do("go_first")["game"]
    while not game["outcome"]:
        if player := by_id.get(game["turn"]):
            game = player.game
            while game["turn"] == player.id and not game["outcome"]:
                game = player.do(**next_command(game))["game"]
        else:  # A bot's turn.
            view = people[0].view()
            waits = view["game"]["turn"] not in by_id and not view["game"]["outcome"]
            game = (people[0].view(after=view["seq"]) if waits else view)["game"]
    return game


def finish_ito(people, win=True):
    """Plays a dealt game to its end, with a row that is right or back to front."""
    while (game := people[0].game)["phase"] != "over":
        if game["phase"] == "choosing":
            for person in people:
                person.do("choose", offer=0)
        cards = [
            (card["number"], card["id"], person)
            for person in people
            for card in person.game["cards"]
            if card["owner"] == person.id
        ]
        for _, card, person in sorted(cards, key=lambda each: each[0], reverse=win):
            if card in person.game["can_clue"]:
                person.do("clue", card=card, text=f"Something from {person.name}", confirm=True)
            version = person.do("place", card=card, after=None)["game"]["row_version"]
        for person in people:
            person.do("agree", row_version=version)
    return game
