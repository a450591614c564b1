from typing import Any, Self

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from content.categories import edition, likeness
from content.categories.text import tidy, tidy_tags, validate_readable, validate_tags
from cooprules.accounts.models import Player

# The state of a list that is being deleted, or that an import is still making.
UNSEEN = "unseen"


class SeenLists(models.Manager["CategoryList"]):
    def get_queryset(self) -> models.QuerySet["CategoryList"]:
        return super().get_queryset().exclude(state=UNSEEN)


class CategoryList(models.Model):
    class State(models.TextChoices):
        PRIVATE = "private", _("Private")
        REVIEW = "review", _("In review")
        PUBLIC = "public", _("Public")
        RETIRED = "retired", _("Retired")

    slug = models.SlugField(_("slug"), max_length=80, unique=True)
    name = models.CharField(_("name"), max_length=80, validators=[validate_readable])
    description = models.CharField(
        _("description"), max_length=300, blank=True, validators=[validate_readable]
    )
    language = models.CharField(
        _("language"),
        max_length=20,
        default="en",
        validators=[
            RegexValidator(r"^[a-z]{2,3}(-[a-z0-9]{2,8})*\Z", _("Use a code such as en or pt-br."))
        ],
    )
    # The site's own lists have no owner.
    owner = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="lists", verbose_name=_("owner")
    )
    state = models.CharField(_("state"), max_length=8, choices=State, default=State.PRIVATE)
    starter = models.BooleanField(default=False, editable=False)

    objects = SeenLists()
    stored = models.Manager["CategoryList"]()

    class Meta:
        verbose_name = _("list")
        verbose_name_plural = _("lists")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("categories:public", args=[self.slug])

    def clean_fields(self, exclude: Any = None) -> None:
        self.name, self.description = tidy(self.name), tidy(self.description)
        super().clean_fields(exclude)


class Haul(models.Model):
    """An import or a deletion that is under way. `hauling` explains."""

    category_list = models.ForeignKey(CategoryList, models.CASCADE, related_name="hauls")
    began_at = models.DateTimeField(default=timezone.now)
    abandoned = models.BooleanField(default=False)  # Its rows are to go.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Haul {self.pk}"


class Words(models.Model):
    """What is written on a category, or on a suggestion for one."""

    class Kind(models.TextChoices):
        SPOKEN = "spoken", _("Spoken")
        ACTION = "action", _("Action (mime or sound)")

    class Audience(models.TextChoices):
        ALL_AGES = "all-ages", _("All ages")
        ADULT = "adult", _("Adult")

    COLUMNS = ("subject", "low", "high", "kind", "audience", "tags")

    subject = models.CharField(_("subject"), max_length=200, validators=[validate_readable])
    low = models.CharField(_("low end"), max_length=100, validators=[validate_readable])
    high = models.CharField(_("high end"), max_length=100, validators=[validate_readable])
    kind = models.CharField(_("kind"), max_length=8, choices=Kind, default=Kind.SPOKEN)
    audience = models.CharField(
        _("audience"), max_length=8, choices=Audience, default=Audience.ALL_AGES
    )
    tags = models.CharField(
        _("tags"),
        max_length=320,
        blank=True,
        validators=[validate_tags],
        help_text=_("Subjects that a host might leave out, such as food; animals."),
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.subject} ({self.low} → {self.high})"

    def clean_fields(self, exclude: Any = None) -> None:
        self.subject, self.low, self.high = tidy(self.subject), tidy(self.low), tidy(self.high)
        self.tags = tidy_tags(self.tags)
        super().clean_fields(exclude)

    def clean(self) -> None:
        if self.low and likeness.folded(self.low) == likeness.folded(self.high):
            raise ValidationError({"high": _("The two ends of the scale must differ.")})

    def columns(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in self.COLUMNS}

    @property
    def tag_list(self) -> list[str]:
        return self.tags.split(";") if self.tags else []


IN_USE = Q(retired=False, hidden=False)
ARRIVING = Q(haul_key__in=Haul.objects.values("pk"))
COUNTS = ("offered", "chosen", "redrawn", "won", "reported")


class CategoryQuerySet(models.QuerySet["Category"]):
    def in_use(self) -> Self:
        return self.filter(IN_USE)

    def public(self) -> Self:
        """What strangers may see."""
        return self.filter(IN_USE, reviewed=True, category_list__state=CategoryList.State.PUBLIC)

    def search(self, query: str) -> Self:
        """Those that hold every word of the query."""
        return self.filter(*(Q(searchable__contains=word) for word in likeness.terms(query)))

    def update(self, **values: Any) -> int:
        changed = super().update(**values)
        if changed and values.keys() - COUNTS:
            edition.outdate()
        return changed

    def delete(self) -> tuple[int, dict[str, int]]:
        removed = super().delete()
        if removed[0]:
            edition.outdate()
        return removed


class ArrivedCategories(models.Manager["Category"]):
    def get_queryset(self) -> models.QuerySet["Category"]:
        return super().get_queryset().exclude(ARRIVING)


CategoryManager = ArrivedCategories.from_queryset(CategoryQuerySet)


class Category(Words):
    category_list = models.ForeignKey(
        CategoryList,
        models.CASCADE,
        related_name="categories",
        verbose_name=_("list"),
        db_index=False,  # `once_a_list` serves.
    )
    author = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, verbose_name=_("author")
    )
    reviewed = models.BooleanField(_("reviewed"), default=False)
    retired = models.BooleanField(_("retired"), default=False)
    hidden = models.BooleanField(_("hidden"), default=False)

    # A plain number, which outlasts the import that brought it.
    haul_key = models.BigIntegerField(null=True, editable=False)
    searchable = models.TextField(editable=False)  # SQLite ignores letter case in ASCII only.
    fingerprint = models.BigIntegerField(editable=False)
    bucket_1 = models.BigIntegerField(editable=False, db_index=True)
    bucket_2 = models.BigIntegerField(editable=False, db_index=True)
    bucket_3 = models.BigIntegerField(editable=False, db_index=True)

    offered = models.PositiveIntegerField(_("offered"), default=0, editable=False)
    chosen = models.PositiveIntegerField(_("chosen"), default=0, editable=False)
    redrawn = models.PositiveIntegerField(_("redrawn"), default=0, editable=False)
    won = models.PositiveIntegerField(_("won"), default=0, editable=False)
    reported = models.PositiveIntegerField(_("reported"), default=0, editable=False)

    BUCKETS = ("bucket_1", "bucket_2", "bucket_3")
    # What an edit saves. Rooms raise the counts meanwhile, and must not be overwritten.
    WRITTEN = (*Words.COLUMNS, "searchable", "fingerprint", *BUCKETS)

    objects = CategoryManager()
    stored = models.Manager["Category"]()

    class Meta:
        verbose_name = _("category")
        verbose_name_plural = _("categories")
        constraints = [
            models.UniqueConstraint(fields=["category_list", "fingerprint"], name="once_a_list")
        ]
        indexes = [
            # The order of a draw. It holds all that the filters and the lobby's counts read.
            models.Index(
                fields=[
                    "fingerprint",
                    "category_list",
                    "kind",
                    "audience",
                    "reviewed",
                    "retired",
                    "hidden",
                    "tags",
                    "haul_key",
                ],
                name="shuffle",
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.index_words()
        # An unfinished import's copy of these words gives way, as any duplicate would.
        twin = Q(category_list=self.category_list_id, fingerprint=self.fingerprint)
        Category.stored.filter(ARRIVING, twin).delete()
        super().save(*args, **kwargs)
        self._outdate_counts()

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        removed = super().delete(*args, **kwargs)
        self._outdate_counts()
        return removed

    def _outdate_counts(self) -> None:
        if self.category_list.state == CategoryList.State.PUBLIC:
            edition.outdate()

    def index_words(self) -> Self:
        """Fill the columns that follow from the words. `save` does; a bulk insert must ask."""
        self.searchable = likeness.folded(f"{self.subject} {self.low} {self.high} {self.tags}")
        self.fingerprint = likeness.fingerprint(self.subject, self.low, self.high)
        self.bucket_1, self.bucket_2, self.bucket_3 = likeness.buckets(self.subject)
        return self


class Seen(models.Model):
    """Words that a room has been offered, from whichever list."""

    room_key = models.BigIntegerField()
    fingerprint = models.BigIntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room_key", "fingerprint"], name="seen")]

    def __str__(self) -> str:
        return f"{self.fingerprint} in room {self.room_key}"
