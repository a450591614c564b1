from django.db import models
from django.utils import timezone

from cooprules.accounts.models import Player


class Room(models.Model):
    code = models.CharField(max_length=8, unique=True)
    seq = models.BigIntegerField(default=0)  # Every write names the number that it builds on.
    words_seq = models.BigIntegerField(default=0)  # When its phrases last changed.
    state = models.BinaryField()  # A format byte, then the rules' room as MessagePack.
    active_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Room {self.pk}"


class Receipt(models.Model):
    """An applied command. Its key is what makes a resend apply once."""

    # No index or constraint of its own: this row is written with every move.
    room = models.ForeignKey(Room, on_delete=models.CASCADE, db_index=False, db_constraint=False)
    member = models.CharField(max_length=12)
    command = models.CharField(max_length=64)
    deal = models.IntegerField()
    pk = models.CompositePrimaryKey("room_id", "member", "command")

    def __str__(self) -> str:
        return self.command


class Membership(models.Model):
    """Finds a player's rooms. The room's state is what decides who is a member."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, db_index=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE)

    class Standing(models.TextChoices):
        OWNER = "owner"
        MEMBER = "member"
        FORMER = "former"  # Removed, or gone from the game that is still on the table.

    standing = models.CharField(max_length=6, choices=Standing)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.room_id}"


class Lease(models.Model):
    """A member is online until their last lease runs out, and has been offline since then."""

    room_key = models.BigIntegerField()
    member = models.CharField(max_length=12)
    worker = models.CharField(max_length=32)
    held = models.BooleanField(default=False)  # The worker is still renewing it.
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room_key", "member", "worker"], name="one_lease")
        ]
        indexes = [models.Index(fields=["worker"], condition=models.Q(held=True), name="renewed")]

    def __str__(self) -> str:
        return f"{self.member} in {self.room_key}"
