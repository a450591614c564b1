from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from content.categories.models import CategoryList, Words
from content.phrases.models import Phrase
from cooprules.accounts.models import Player

MAX_REASON = 500


class Entry(models.Model):
    """One thing for a moderator to decide: a list, a suggestion, or words that were reported."""

    class Kind(models.TextChoices):
        LIST = "list", _("List")
        SUGGESTION = "suggestion", _("Suggestion")
        REPORT = "report", _("Report")

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        APPROVED = "approved", _("Approved")
        REJECTED = "rejected", _("Rejected")
        UPHELD = "upheld", _("Upheld")
        DISMISSED = "dismissed", _("Dismissed")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    # Rises when what is waiting changes. A decision names the revision that the moderator read.
    revision = models.PositiveIntegerField(default=0)
    # A copy, which outlives hiding, editing and the room. Only its author's erasure removes it.
    evidence = models.TextField(blank=True)
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="entries")
    category_list = models.ForeignKey(
        CategoryList, models.SET_NULL, null=True, related_name="entries"
    )
    # Plain numbers: a report outlives its phrase, and drawn words outlive their category.
    phrase_key = models.BigIntegerField(null=True, db_index=True)
    category_key = models.BigIntegerField(null=True)
    phrase_kind = models.CharField(max_length=8, choices=Phrase.Kind, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    decided_at = models.DateTimeField(null=True)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    reason = models.CharField(max_length=MAX_REASON, blank=True)

    class Meta:
        verbose_name = _("queue entry")
        verbose_name_plural = _("queue")
        default_permissions = ("change",)
        indexes = [models.Index(fields=["state", "id"], name="queue_order")]
        constraints = [
            models.UniqueConstraint(
                fields=["phrase_key"], condition=Q(state="waiting"), name="phrase_waits_once"
            ),
            models.UniqueConstraint(
                fields=["category_list"],
                condition=Q(state="waiting", kind="list"),
                name="list_waits_once",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"


class Suggestion(Words):
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="suggestion")


class Report(models.Model):
    """One player's complaint. All those about the same words share an entry."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=MAX_REASON, blank=True)

    def __str__(self) -> str:
        return self.reason


class Action(models.Model):
    """A line of the audit log."""

    class Verb(models.TextChoices):
        APPROVE = "approve", _("Approved")
        REJECT = "reject", _("Rejected")
        DISMISS = "dismiss", _("Dismissed a report")
        UPHOLD = "uphold", _("Upheld a report")
        ADD = "add", _("Added")
        EDIT = "edit", _("Edited")
        DELETE = "delete", _("Deleted")
        IMPORT = "import", _("Imported")
        HIDE_PHRASE = "hide-phrase", _("Hid text")
        HIDE_CATEGORY = "hide-category", _("Hid a category")
        RETIRE_CATEGORY = "retire-category", _("Retired a category")
        RETIRE_LIST = "retire-list", _("Retired a list")
        SUSPEND = "suspend", _("Suspended an author")
        UNDO = "undo", _("Undid")

    at = models.DateTimeField(_("when"), default=timezone.now)
    moderator = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("moderator"),
    )
    verb = models.CharField(_("action"), max_length=16, choices=Verb)
    # The key of the phrase, category or list that the verb names. It may have gone since.
    target = models.BigIntegerField(null=True)
    words = models.TextField(_("words"), blank=True)
    author = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", verbose_name=_("author")
    )
    reason = models.CharField(_("reason"), max_length=MAX_REASON, blank=True)
    state_before = models.CharField(max_length=8, blank=True)
    undone = models.BooleanField(_("undone"), default=False)

    class Meta:
        verbose_name = _("audit log line")
        verbose_name_plural = _("audit log")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"{self.get_verb_display()} {self.pk}"
