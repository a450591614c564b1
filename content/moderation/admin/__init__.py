"""The moderators' pages. Lists and categories are here too, so that changes to them are logged."""

from content.moderation.admin import categories, lists, log, queue  # noqa: F401
