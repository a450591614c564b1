"""Prints what the database holds for each room. A new process, so no server's memory has a say."""

import json
import os
import sys

import django
import msgspec

os.environ["DJANGO_SETTINGS_MODULE"] = "cooprules.settings"
django.setup()

from content.phrases.models import Phrase  # noqa: E402
from games.history import facts  # noqa: E402
from games.history.models import Game, Tally  # noqa: E402
from games.live import snapshot, telling  # noqa: E402
from games.rules.moment import Presence  # noqa: E402


def stored(code):
    latest = snapshot.by_code(code)
    room, views = latest.room, telling.Views(latest, Presence())
    phrases = Phrase.objects.filter(room_key=latest.key).order_by("number")
    tallies = Tally.objects.filter(room_key=latest.key)
    return {
        "seq": room.seq,
        "games": {member.id: json.loads(views.view(member.id))["game"] for member in room.members},
        "running": [room.deals, room.rules.record(room.game)] if room.running else None,
        "laid": [[laid.card, laid.pile] for laid in getattr(room.game, "laid", ())],
        "history": [
            {
                "number": game.number,
                "outcome": game.outcome,
                "seats": len(game.seats.all()),
                "record": facts.unpack(game.stored_record, dict),
            }
            for game in Game.objects.filter(room_key=latest.key).prefetch_related("seats")
        ],
        "tallied": [tally.won + tally.lost + tally.abandoned for tally in tallies],
        "phrases": list(phrases.values_list("number", "kind", "text")),
    }


sys.stdout.buffer.write(msgspec.json.encode({code: stored(code) for code in sys.argv[1:]}))
