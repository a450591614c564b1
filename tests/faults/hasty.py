"""A server that is wrong on purpose: it acknowledges each move a moment before committing it."""

import os

import django
from django.core.management import execute_from_command_line

os.environ["DJANGO_SETTINGS_MODULE"] = "cooprules.settings"
django.setup()

from games.live.writer import Fate, Writer  # noqa: E402

commit = Writer.commit


def commit_later(writer, write):
    writer.loop.call_later(0.05, commit, writer, write)
    fate = writer.loop.create_future()
    writer.loop.call_soon(fate.set_result, Fate.COMMITTED)
    return fate


Writer.commit = commit_later
execute_from_command_line()
