"""Putting finished games into history.

Recording runs inside the transaction of a game's last move, so it is a few plain statements.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from hashlib import blake2b
from typing import NamedTuple

from django.db import connection
from django.db.backends.utils import CursorWrapper

from games.history import facts, tallies
from games.rules import ito, the_game
from games.rules.room.state import Finished

ADD_RULE_SET = """
    INSERT INTO history_ruleset (id, kind, stored_twists) VALUES (%s, %s, %s)
    ON CONFLICT DO NOTHING
"""
ADD_GAME = """
    INSERT INTO history_game (
        room_key, number, room_code, room_name, rules_id, outcome, started_at, ended_at,
        size, bots, score, format, stored_summary, stored_record, stored_review
    )
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, '')
    ON CONFLICT (room_key, number) DO NOTHING RETURNING id
"""
ADD_SEAT = """
    INSERT INTO history_seat
        (game_id, members, player_id, room_key, rules_id, bots, outcome, ended_at)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s)
"""


class Rules(NamedTuple):
    id: int
    kind: str
    twists: str


class Measures(NamedTuple):
    size: int
    score: int | None
    categories: list[int | None]


def record_games(games: Sequence[tuple[int, str, Finished]]) -> None:
    """Store (room key, room code, game)s, in the caller's transaction. A repeat changes nothing."""
    if not games:
        return
    games = sorted(games, key=lambda game: game[2].ended_at)
    rule_sets = [rules_of(finished) for _, _, finished in games]
    stamp = connection.ops.adapt_datetimefield_value
    seats, results = [], []
    with connection.cursor() as cursor:
        known = existing(cursor, {m.player for *_, f in games for m in f.deal.roster if m.player})
        cursor.executemany(ADD_RULE_SET, sorted(set(rule_sets)))
        for (room_key, code, finished), rules in zip(games, rule_sets, strict=True):
            deal, outcome, room_name = finished.deal, finished.outcome, finished.room_name
            size, score, categories = measures(finished)
            score = None if outcome == "abandoned" else score
            roster = [facts.Holder(m.id, m.name, m.colour, m.role == "bot") for m in deal.roster]
            bots = any(holder.bot for holder in roster)
            ended_at = datetime.fromtimestamp(finished.ended_at, UTC)
            started, ended = stamp(datetime.fromtimestamp(deal.started_at, UTC)), stamp(ended_at)
            summary = facts.as_text(facts.Summary(roster, deal.hints, categories))
            cursor.execute(
                ADD_GAME,
                (
                    *(room_key, deal.number, code, room_name, rules.id, outcome, started, ended),
                    *(size, bots, score, facts.FORMAT, summary, facts.pack(finished.record)),
                ),
            )
            if not (added := cursor.fetchone()):
                continue
            members = defaultdict(list)
            for member in deal.roster:
                if member.player and member.player in known:
                    members[member.player].append(member.id)
            for player, ids in members.items():
                seat = (player, room_key, rules.id, bots, outcome)
                seats.append((added[0], " ".join(ids), *seat, ended))
                results.append(
                    tallies.Result(*seat, ended_at, rules.kind, size, score, code, room_name)
                )
        cursor.executemany(ADD_SEAT, seats)
    tallies.count(results)


def existing(cursor: CursorWrapper, players: Collection[int]) -> set[int]:
    """Those who have not been erased or merged away, and now cannot be until we commit."""
    if not players:
        return set()
    lock = "FOR KEY SHARE" if connection.vendor == "postgresql" else ""
    places = ", ".join(["%s"] * len(players))
    cursor.execute(
        f"SELECT id FROM accounts_player WHERE id IN ({places}) ORDER BY id {lock}", list(players)
    )
    return {player for (player,) in cursor.fetchall()}


def rules_of(finished: Finished) -> Rules:
    twists = facts.as_text(
        [
            facts.Twist(t.slug, t.name, t.origin, t.origin_note, t.summary, t.options)
            for t in sorted(finished.deal.twists, key=lambda twist: twist.slug)
        ]
    )
    digest = blake2b(f"{finished.kind} {twists}".encode(), digest_size=8).digest()
    return Rules(int.from_bytes(digest, signed=True), finished.kind, twists)


def measures(finished: Finished) -> Measures:
    record, everyone = finished.record, len(finished.deal.roster)
    if isinstance(record, ito.Record):
        return Measures(everyone, len(record.out_of_place), [c.phrase for c in record.categories])
    if isinstance(record, the_game.Record):
        return Measures(len(record.players), record.cards_left, [])
    return Measures(everyone, None, [])
