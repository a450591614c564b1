"""Finished games, who sat in them, and the running totals that statistics are read from."""

import secrets
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from cooprules.accounts.models import Player
from games.history import facts

ALL_ROOMS = 0  # The `room_key` of a player's totals over every room.


class Outcome(models.TextChoices):
    WON = "won", _("Won")
    LOST = "lost", _("Lost")
    ABANDONED = "abandoned", _("Abandoned")


class RuleSet(models.Model):
    """A game with its twists as they were worded. An edit to a twist makes a new one."""

    id = models.BigIntegerField(primary_key=True)  # A digest of the other two.
    kind = models.CharField(max_length=50)
    stored_twists = models.TextField()

    def __str__(self) -> str:
        return " + ".join(twist.name for twist in self.twists)

    @cached_property
    def twists(self) -> list[facts.Twist]:
        return facts.read_twists(self.stored_twists)


class Game(models.Model):
    # Plain numbers, not foreign keys: a game outlives its room.
    room_key = models.BigIntegerField()
    number = models.IntegerField()
    room_code = models.CharField(max_length=20)
    room_name = models.IntegerField(null=True)  # A phrase number.
    rules = models.ForeignKey(RuleSet, on_delete=models.PROTECT, db_index=False)
    outcome = models.CharField(max_length=9, choices=Outcome)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField()
    size = models.SmallIntegerField()  # Players at the deal.
    bots = models.BooleanField()
    score = models.SmallIntegerField(null=True)  # Lower is better. None if abandoned.
    format = models.SmallIntegerField()
    stored_summary = models.TextField()
    stored_record = models.BinaryField()
    stored_review = models.TextField(blank=True)  # Written when first asked for.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room_key", "number"], name="one_game")]

    def __str__(self) -> str:
        return f"{self.room_code} {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("history:game", args=[self.pk])

    @cached_property
    def summary(self) -> facts.Summary:
        return facts.read_summary(self.stored_summary)


class Seat(models.Model):
    """A player held cards in a game. What filters need is repeated here, and in the indexes."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, db_index=False, related_name="seats")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, db_index=False, related_name="+")
    members = models.TextField()  # Their ids in the roster, separated by spaces.
    ended_at = models.DateTimeField()
    room_key = models.BigIntegerField()
    rules = models.ForeignKey(RuleSet, on_delete=models.PROTECT, db_index=False, related_name="+")
    outcome = models.CharField(max_length=9, choices=Outcome)
    bots = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_history_seat")]
        indexes = [
            models.Index(
                fields=["player", "ended_at", "game", "rules", "outcome", "bots"], name="my_games"
            ),
            models.Index(
                fields=["player", "room_key", "ended_at", "game", "rules", "outcome", "bots"],
                name="my_games_in_a_room",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.game_id}"


class Tally(models.Model):
    """A player's results under one rule set at one table size."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, db_index=False, related_name="+")
    room_key = models.BigIntegerField()
    rules = models.ForeignKey(RuleSet, on_delete=models.PROTECT, db_index=False, related_name="+")
    bots = models.BooleanField()
    size = models.SmallIntegerField()
    won = models.IntegerField()
    lost = models.IntegerField()
    abandoned = models.IntegerField()
    score_sum = models.BigIntegerField()
    best_score = models.SmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "room_key", "rules", "bots", "size"], name="one_tally"
            )
        ]

    def __str__(self) -> str:
        return f"{self.won} won, {self.lost} lost"


class Streak(models.Model):
    """A player's wins in a row at one game. These rows also list the rooms they have played in."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, db_index=False, related_name="+")
    room_key = models.BigIntegerField()
    kind = models.CharField(max_length=50)
    bots = models.BooleanField()
    latest = models.IntegerField()
    longest = models.IntegerField()
    # As at the last game.
    ended_at = models.DateTimeField()
    room_code = models.CharField(max_length=20)
    room_name = models.IntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "room_key", "kind", "bots"], name="one_streak"
            )
        ]
        indexes = [
            models.Index(fields=["player", "ended_at"], name="my_recent_rooms"),
            models.Index(fields=["player", "room_code", "ended_at"], name="my_room_by_code"),
        ]

    def __str__(self) -> str:
        return f"{self.latest} in a row"


def new_key() -> str:
    return secrets.token_urlsafe(18)


class ShareLink(models.Model):
    key = models.CharField(max_length=24, unique=True, default=new_key)
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="links")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Link to {self.game_id}"

    def get_absolute_url(self) -> str:
        # In the query, because error logs name a request by its path.
        return f"{reverse('history:shared')}?key={self.key}"
