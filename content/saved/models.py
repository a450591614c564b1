from django.conf import settings
from django.db import models

from content.guides.models import Guide, Twist

KEY_PATTERN = r"\A(guide|twist)-[1-9][0-9]{0,17}\Z"
LONGEST_TITLE = 250


def key_of(text: Guide | Twist) -> str:
    return f"{text._meta.model_name}-{text.pk}"


def title_of(text: Guide | Twist) -> str:
    return f"{text.guide.name}: {text.name}" if isinstance(text, Twist) else text.name


class SavedItem(models.Model):
    """A guide or a twist that an account has saved. A guest's stay in their browser."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    # Not a foreign key: a reader's note outlives whatever an editor does to the text.
    key = models.CharField(max_length=30)
    title = models.CharField(max_length=LONGEST_TITLE)  # Shown once the text itself is gone.
    note = models.TextField(blank=True)
    saved_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="saved_once")]

    def __str__(self) -> str:
        return self.title
