"""A guide and its parts. Each is edited, published and restored on its own."""

from typing import Self, TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from content.guides import registry

AnyPart = TypeVar("AnyPart", bound="Part")

LONGEST_TEXT = 20_000
MOST_PLAYERS = 99
# The pages use these ids themselves.
RESERVED_ANCHORS = frozenset({"main", "questions", "difficulty"})
MARKDOWN_HELP = _(
    "Markdown: **bold**, *italic*, [a link](/games/ito/), lists, tables and ## headings. "
    "HTML is shown as typed."
)


class Origin(models.TextChoices):
    PUBLISHED = "published", _("Published")
    ADAPTED = "adapted", _("Published, adapted")
    HOUSE = "house", _("House suggestion")


class Text(models.Model):
    published = models.BooleanField(
        _("published"), default=False, help_text=_("Until this is ticked, only editors see it.")
    )
    position = models.PositiveSmallIntegerField(
        _("position"),
        default=500,
        validators=[MaxValueValidator(9999)],
        help_text=_("Lower numbers come first. Leave gaps, to fit others in between."),
    )
    updated_at = models.DateTimeField(_("last saved"), auto_now=True)

    class Meta:
        abstract = True
        ordering = ["position", "pk"]

    def get_absolute_url(self) -> str:
        raise NotImplementedError


class Guide(Text):
    name = models.CharField(_("name"), max_length=80)
    slug = models.SlugField(
        _("slug"), unique=True, help_text=_("The guide’s address: /games/SLUG/.")
    )
    summary = models.CharField(
        _("summary"),
        max_length=200,
        help_text=_("A sentence or two for the finder, search engines and link previews."),
    )
    min_players = models.PositiveSmallIntegerField(
        _("fewest players"), validators=[MinValueValidator(1), MaxValueValidator(MOST_PLAYERS)]
    )
    max_players = models.PositiveSmallIntegerField(
        _("most players"), validators=[MinValueValidator(1), MaxValueValidator(MOST_PLAYERS)]
    )
    minutes = models.PositiveSmallIntegerField(
        _("minutes a game"), validators=[MinValueValidator(1), MaxValueValidator(600)]
    )
    players_note = models.CharField(
        _("note on players"),
        max_length=120,
        blank=True,
        help_text=_("Shown under the number of players, if it needs a word of explanation."),
    )
    cover = models.CharField(
        _("cover cards"),
        max_length=11,
        default="1 2 3",
        validators=[RegexValidator(r"^\S{1,3}( \S{1,3}){2}\Z", _("Give three, like 7 42 88."))],
        help_text=_("The three cards pictured beside the name, with spaces between them."),
    )
    twists_intro = models.TextField(
        _("introduction to the twists"),
        max_length=LONGEST_TEXT,
        blank=True,
        help_text=MARKDOWN_HELP,
    )

    class Meta(Text.Meta):
        verbose_name = _("guide")
        verbose_name_plural = _("guides")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("guides:guide", args=[self.slug])

    @property
    def playable(self) -> bool:
        return self.slug in registry.schemas

    def clean(self) -> None:
        if self.min_players and self.max_players and self.min_players > self.max_players:
            raise ValidationError({"max_players": _("This cannot be below the fewest players.")})


class PartQuerySet(models.QuerySet[AnyPart]):
    def public(self) -> Self:
        return self.filter(published=True, guide__published=True).select_related("guide")


def not_reserved(slug: str) -> None:
    if slug in RESERVED_ANCHORS:
        raise ValidationError(_("The page uses this anchor itself. Choose another."))


class Part(Text):
    guide = models.ForeignKey(
        Guide, models.CASCADE, verbose_name=_("guide"), related_name="%(class)ss"
    )
    name = models.CharField(_("name"), max_length=120)
    slug = models.SlugField(
        _("slug"),
        validators=[not_reserved],
        help_text=_("Links to it end with this, so changing it later breaks them."),
    )
    body = models.TextField(_("text"), max_length=LONGEST_TEXT, blank=True, help_text=MARKDOWN_HELP)
    origin = models.CharField(
        _("origin"),
        max_length=9,
        choices=Origin,
        blank=True,
        help_text=_("Where the rule comes from. Readers see it as a label."),
    )
    origin_note = models.CharField(
        _("origin note"),
        max_length=240,
        blank=True,
        help_text=_("The label’s second line. For an adapted rule, say what was changed."),
    )

    objects = PartQuerySet.as_manager()

    class Meta(Text.Meta):
        abstract = True
        unique_together = [("guide", "slug")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{self.guide.get_absolute_url()}#{self.anchor}"

    @property
    def anchor(self) -> str:
        return self.slug

    def clean(self) -> None:
        if self.published and self.origin == Origin.ADAPTED and not self.origin_note:
            raise ValidationError({"origin_note": _("Say what was changed from the rulebook.")})


class Section(Part):
    class Kind(models.TextChoices):
        QUICK = "quick", _("The quick version: first on the page, and shown in rooms")
        RULES = "rules", _("Rules and advice: on the page, and shown in rooms")
        PHYSICAL = "physical", _("For physical cards: on the page only")
        ABOUT = "about", _("About this guide: last on the page")

    kind = models.CharField(_("kind"), max_length=8, choices=Kind, default=Kind.RULES)

    class Meta(Part.Meta):
        verbose_name = _("section")
        verbose_name_plural = _("sections")


class Question(Part):
    class Meta(Part.Meta):
        verbose_name = _("question")
        verbose_name_plural = _("questions")

    @property
    def anchor(self) -> str:
        return f"q-{self.slug}"


class Twist(Part):
    summary = models.CharField(
        _("the rule"),
        max_length=300,
        help_text=_("The whole twist in one or two plain sentences. Rooms show this at the table."),
    )
    # Only the options that it sets. A twist with none is table etiquette.
    options = models.JSONField(_("options"), default=dict, blank=True, editable=False)

    class Meta(Part.Meta):
        verbose_name = _("twist")
        verbose_name_plural = _("twists")
        constraints = [
            models.CheckConstraint(
                name="published_twist_has_origin",
                condition=models.Q(published=False) | models.Q(origin__in=Origin.values),
            )
        ]

    def get_absolute_url(self) -> str:
        return f"{reverse('guides:twists', args=[self.guide.slug])}#{self.anchor}"

    def clean(self) -> None:
        if self.published and not self.origin:
            raise ValidationError({"origin": _("A twist cannot be published without its origin.")})
        super().clean()
        if self.guide_id and (reason := registry.why_unplayable(self.guide.slug, self.options)):
            raise ValidationError(_("This cannot be played. %(why)s"), params={"why": reason})
