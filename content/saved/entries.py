"""What the Saved page lists."""

from dataclasses import dataclass

from content.guides.models import Guide, Twist
from content.saved.models import SavedItem, key_of, title_of


@dataclass(frozen=True)
class Entry:
    text: Guide | Twist | None  # None once it is deleted or unpublished.
    item: SavedItem | None

    @property
    def key(self) -> str:
        return key_of(self.text) if self.text else ""

    @property
    def title(self) -> str:
        return title_of(self.text) if self.text else ""


def entries(saved: dict[str, SavedItem] | None) -> list[Entry]:
    """An account's items. For a guest, all that could be saved: their browser picks from it."""
    texts: list[Guide | Twist] = [
        *Guide.objects.filter(published=True),
        *Twist.objects.public().order_by("guide__position", "guide", "position", "pk"),
    ]
    if saved is None:
        return [Entry(text, None) for text in texts]
    public = {key_of(text): text for text in texts}
    return [Entry(text, saved[key]) for key, text in public.items() if key in saved] + [
        Entry(None, item) for key, item in saved.items() if key not in public
    ]
