"""Fills a new site through its forms and its API, and notes what each person should find there."""

import itertools
import re

from django.contrib.auth.models import Group

from content.categories.models import CategoryList
from content.guides.models import Question, Section, Twist
from content.moderation.models import Entry
from content.saved.models import key_of, title_of
from cooprules.accounts.models import User
from tests.content.categories.making import WORDS, browsing_as
from tests.content.guides.editors import add_twist, address, submit
from tests.content.moderation.queueing import QUEUE, as_read, newest
from tests.cooprules.accounts.people import PASSWORD
from tests.support.players import Person, finish_ito, finish_the_game

ids = itertools.count()


class Founder(Person):
    """Their command ids cannot clash with those that a later test sends."""

    def send(self, type, **fields):
        self.last = {"id": f"stored-{next(ids)}", "type": type, **fields}
        return super().send(**self.last)

    def form(self, path, **fields):
        answer = self.post(path, data=fields)
        assert answer.status_code == 302, answer.text
        return answer.headers["Location"]

    def sign_up(self, group=None):
        self.form("/accounts/signup/", username=self.name.lower(), password1=PASSWORD)
        self.user = User.objects.get(username=self.name.lower())
        self.user.groups.set(Group.objects.filter(name=group))
        return self


def page(who, path, *shows, hides=(), status=200):
    name = who.name if who else None
    return {"who": name, "path": path, "status": status, "shows": shows, "hides": hides}


def decide(moderator, decision, reason=""):
    moderator.form(QUEUE, entries=as_read(newest()), decision=decision, reason=reason)
    assert newest().state != Entry.State.WAITING


def lists(ada, bo, moderator):
    def make(name, *subjects):
        path = ada.form("/lists/mine/", name=name, language="en")
        for subject in subjects:
            ada.form(path, **WORDS | {"subject": subject, "tags": "clothes"})
        return path

    private = make("Family jokes", "Hats for Grandpa", "Crêpe fillings")
    ada.form(make("Seaside", "Things in a rock pool", "Sandcastle extras") + "submit/")
    decide(moderator, "approve")
    public = CategoryList.objects.get(name="Seaside").get_absolute_url()
    bo.form("/lists/suggest/", **WORDS, into="everyday-life")
    decide(moderator, "reject", "Too narrow a scale")
    ada.form(make("Allotment", "Things to dig up") + "submit/")
    return [
        page(ada, private, "Hats for Grandpa", "Crêpe fillings"),
        page(bo, private, status=404),
        page(None, public, "Things in a rock pool"),
        page(None, "/lists/", "Seaside", hides=["Family jokes", "Allotment"]),
        page(bo, "/lists/sent/", "Walrus hats", "Too narrow a scale"),
        page(moderator, QUEUE, "Allotment", "Things to dig up", hides=["Seaside"]),
        page(moderator, "/admin/moderation/action/", "Too narrow a scale"),
    ]


def guides(editor, ada):
    client = browsing_as(editor.user)
    advice = Section.objects.get(guide__slug="ito", slug="advice")
    expert = Twist.objects.get(slug="expert")
    gaps = Question.objects.get(slug="gaps")
    revisions = []
    for text in (advice, expert):
        for body in (f"First thoughts on {text.slug}", f"Second thoughts on {text.slug}"):
            assert submit(client, address(text), body=body).status_code == 302
        earlier = client.get(address(text, "history")).context["action_list"][1]["url"]
        revisions.append(page(editor, earlier, f"First thoughts on {text.slug}"))
    add_twist(client, name="Three numbers each", slug="three", option_ito_numbers_each=3)
    assert client.post(address(gaps, "delete"), {"post": "yes"}).status_code == 302
    for text, note in ((expert, "Won on a Tuesday"), (advice.guide, "Teach this first")):
        ada.form("/saved/change/", key=key_of(text), title=title_of(text), note=note)
    return [
        *revisions,
        page(None, "/games/ito/", "Second thoughts on advice", hides=[gaps.name]),
        page(None, "/games/ito/twists/", "Three numbers each"),
        page(None, "/games/the-game/twists/", "Second thoughts on expert"),
        page(editor, "/admin/guides/question/recover/", gaps.name),
        page(ada, "/saved/", "Won on a Tuesday", "Teach this first"),
    ]


def seat(people, game, *twists):
    host, *others = people
    host.open(game, twists)
    for person in others:
        person.join(host.code)


def latest_game(person):
    return person.http.get("/api/history").json()["games"][0]["url"]


def finished_games(ada, bo, guest, moderator):
    people = [ada, bo, guest]
    seat(people, "ito", "three")
    ada.do("configure", name="Friday club")
    ada.do("start")
    cards = finish_ito(people)["cards"]
    for card in cards:
        if card["owner"] == bo.id:
            report = {"ref": card["clue_ref"], "reason": "Unkind"}
            ada.post(f"/api/rooms/{ada.code}/reports", report).raise_for_status()
            decide(moderator, "hide")
    recap = latest_game(ada)
    ada.form(f"{recap}share/")
    link = re.search(r"/history/shared/\?key=[\w-]+", ada.http.get(recap).text)[0]

    ada.do("setup", game="the-game", twists=[])
    ada.do("add_bot")
    ada.do("start")
    ada.do("go_first")
    bo.do("leave")
    finish_the_game([ada, guest])
    clues, hidden = ["Something from Ada", "Something from Cy"], ["Something from Bo"]
    return [
        page(guest, recap, "Three numbers each", *clues, hides=hidden),
        page(None, link, *clues, hides=[*hidden, "Friday club"]),
        page(None, recap, status=404),
        page(bo, latest_game(bo), "The Game", "Ada", "Bo", "Cy"),
        page(ada, "/history/statistics/", "Three numbers each"),
        page(ada, "/history/export.csv", "Friday club"),
        page(ada, "/accounts/export.json", "Won on a Tuesday", "Family jokes", clues[0]),
        page(guest, "/rooms/", "Friday club"),
        page(moderator, f"{QUEUE}?decided=1", *hidden, "Unkind"),
    ]


def table(people, last):
    """A game as each player sees it, and the last command that was applied."""
    return {
        "code": last.code,
        "views": {
            person.name: {key: person.view()[key] for key in ("you", "game", "chat", "deal")}
            for person in people
        },
        "last": {"who": last.name, "command": last.last},
    }


def ito_in_mid_turn(people):
    ada, bo, _ = people
    seat(people, "ito", "two-numbers-each")
    ada.do("configure", filters={"lists": [CategoryList.objects.get(name="Family jokes").pk]})
    ada.do("start")
    ada.do("choose", offer=0, settle=True)
    bo.do("chat", text="Mine is tricky")
    for person in (ada, bo):
        card = person.game["can_clue"][0]
        person.do("clue", card=card, text="A first idea")
        person.do("place", card=card, after=None)
        person.do("clue", card=card, text=f"A better idea from {person.name}")
    return table(people, bo)


def the_game_in_mid_turn(people):
    host = people[0]
    seat(people, "the-game", "on-fire")
    host.do("start")
    while not (fires := [(p, card) for p in people for card in p.game["hand"] if burns(card)]):
        host.do("abandon")
        host.do("start")
    player, card = fires[0]
    player.do("go_first")
    for person, pile, kind in zip(people, (1, 2), ("mine", "small"), strict=True):
        person.do("mark", pile=pile, kind=kind)
    assert player.do("play", card=card, pile=0)["game"]["burning"]
    return table(people, player)


def burns(card):
    return card in range(22, 78, 11)


def fill(server):
    ada, bo = (Founder(server, name).sign_up() for name in ("Ada", "Bo"))
    editor = Founder(server, "Editor").sign_up("Editors")
    moderator = Founder(server, "Moderator").sign_up("Moderators")
    guest = Founder(server, "Cy")
    pages = guides(editor, ada) + finished_games(ada, bo, guest, moderator)
    pages += lists(ada, bo, moderator)
    tables = {
        "ito": ito_in_mid_turn([ada, bo, guest]),
        "the-game": the_game_in_mid_turn([ada, guest]),
    }
    people = (ada, bo, guest, editor, moderator)
    return {
        "account": {"login": "ada", "password": PASSWORD},
        "cookies": {person.name: person.http.cookies["sessionid"] for person in people},
        "pages": pages,
        "history": {p.name: p.http.get("/api/history").json()["games"] for p in (ada, bo, guest)},
        "tables": tables,
    }
