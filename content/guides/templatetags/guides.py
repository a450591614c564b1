from django import template
from django.utils.safestring import SafeString

from content.guides import markup

register = template.Library()


@register.filter
def markdown(text: str, heading_level: int = 3) -> SafeString:
    return markup.render(text, heading_level)


@register.filter
def markdown_in_room(text: str) -> SafeString:
    """Links open in a new tab, so that following one does not leave the table."""
    return markup.render(text, heading_level=4, new_tab=True)


@register.filter
def opening(text: str) -> str:
    return markup.opening(text)
