"""A server whose commits go through, but whose database never manages to say so."""

import os

import django
from django.core.management import execute_from_command_line

os.environ["DJANGO_SETTINGS_MODULE"] = "cooprules.settings"
django.setup()

from games.live import writer  # noqa: E402

commit_batch = writer.commit_batch
writer.commit_batch = lambda writes: [writer.Fate.UNCERTAIN for _ in commit_batch(writes)]
execute_from_command_line()
