"""daphne's command. Listing daphne as an app would make every other command load Twisted."""

from daphne.management.commands.runserver import Command

__all__ = ["Command"]
