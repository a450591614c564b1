from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    """Django's own, with advice in place of a traceback."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.SENDS_EMAIL:
            raise CommandError("Set EMAIL_URL to the mail server.")
        try:
            super().handle(*args, **options)
        except OSError as fault:
            raise CommandError(f"It could not be sent ({fault}). Check EMAIL_URL.") from fault
        self.stdout.write("The mail server has accepted it.")
