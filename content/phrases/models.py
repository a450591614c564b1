"""People's words, stored once. Rooms and history point to them by room and number."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from content.phrases.signals import phrases_changed
from cooprules.accounts.models import Player


class PhraseQuerySet(models.QuerySet["Phrase"]):
    def hide(self) -> None:
        self._change(hidden=True)

    def unhide(self) -> None:
        self._change(hidden=False)

    def erase(self) -> None:
        self._change(text="", author=None, erased=True)

    def _change(self, **values: object) -> None:
        rooms = set(self.values_list("room_key", flat=True).distinct())
        self.update(**values)
        phrases_changed.send(Phrase, room_keys=rooms)

    def readable(self) -> dict[tuple[int, int], str | None]:
        """Text by room and number, with None for what is hidden or erased."""
        rows = self.values_list("room_key", "number", "text", "hidden", "erased")
        return {
            (room, number): None if hidden or erased else text
            for room, number, text, hidden, erased in rows
        }


class Phrase(models.Model):
    class Kind(models.TextChoices):
        NAME = "name", _("Name")
        ROOM = "room", _("Room name")
        CLUE = "clue", _("Clue")
        CHAT = "chat", _("Chat line")
        CATEGORY = "category", _("Category")  # Subject, low end and high end, a line each.

    # Plain numbers, not foreign keys: a phrase outlives its room and its category.
    room_key = models.BigIntegerField()
    number = models.IntegerField()
    category_key = models.BigIntegerField(null=True, blank=True)
    kind = models.CharField(max_length=8, choices=Kind)
    text = models.TextField()
    author = models.ForeignKey(Player, null=True, blank=True, on_delete=models.SET_NULL)
    member = models.CharField(max_length=12, blank=True)
    name_number = models.IntegerField(null=True, blank=True)  # The speaker's name at the time.
    hidden = models.BooleanField(default=False)
    erased = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = PhraseQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room_key", "number"], name="one_phrase")]
        indexes = [
            models.Index(
                fields=["room_key", "number"], condition=models.Q(kind="chat"), name="chat_lines"
            ),
            models.Index(
                fields=["category_key"],
                condition=models.Q(category_key__isnull=False),
                name="drawn_words",
            ),
        ]

    def __str__(self) -> str:
        return self.text
