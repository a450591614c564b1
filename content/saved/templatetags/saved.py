from typing import Any

from django import template

from content.guides.models import Guide, Twist
from content.saved import shelf
from content.saved.models import SavedItem, key_of, title_of

register = template.Library()
Saved = dict[str, SavedItem] | None


@register.simple_tag(takes_context=True)
def saved_items(context: template.RequestContext) -> Saved:
    """All of the reader's items in one query, however many `keep` tags follow."""
    return shelf.saved_by(context.request.user)


@register.inclusion_tag("saved/keep.html")
def keep(thing: Guide | Twist | SavedItem | None, saved: Saved) -> dict[str, Any]:
    """The Save button and the note. With no thing, a blank that the page's script fills in."""
    key, title = "", ""
    if isinstance(thing, SavedItem):
        key, title = thing.key, thing.title
    elif thing:
        key, title = key_of(thing), title_of(thing)
    return {
        "key": key,
        "title": title,
        "on_device": saved is None,
        "item": (saved or {}).get(key),
        "longest_note": shelf.LONGEST_NOTE,
    }
