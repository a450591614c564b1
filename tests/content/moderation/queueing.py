"""Puts things in the queue, and decides them as a moderator's browser would."""

from content.moderation.models import Action, Entry
from content.moderation.reports import file_report
from content.phrases.models import Phrase
from cooprules.accounts.models import Player
from tests.content.categories.making import WORDS, text_of

QUEUE = "/admin/moderation/entry/"


def newest():
    return Entry.objects.latest("pk")


def submit(client, category_list):
    client.post(f"/lists/mine/{category_list.slug}/submit/")
    return newest()


def suggest(client, **words):
    client.post("/lists/suggest/", {**WORDS, "into": "everyday-life", **words})
    return newest()


def say(text, author=None, kind="chat", room=1, **more):
    number = Phrase.objects.count()
    return Phrase.objects.create(
        room_key=room, number=number, kind=kind, text=text, author=author, **more
    )


def drawn(category, room=1):
    words = f"{category.subject}\n{category.low}\n{category.high}"
    return say(words, category.author, "category", room, category_key=category.pk)


def report(phrase, reason="Rude"):
    file_report(Player.objects.create(), phrase, reason)
    return newest()


def as_read(*entries):
    return [f"{entry.pk}:{entry.revision}" for entry in entries]


def decide(client, decision, *entries, reason=""):
    form = {"entries": as_read(*entries), "decision": decision, "reason": reason}
    return text_of(client.post(QUEUE, form, follow=True))


def undo(client, verb):
    action = Action.objects.filter(verb=verb).latest("pk")
    return text_of(client.post(f"/admin/moderation/action/{action.pk}/undo/", follow=True))
