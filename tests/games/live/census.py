"""A server that forgets idle rooms at once, and on SIGUSR1 counts its sockets and rooms."""

import gc
import os
import signal

import django
from django.core.management import execute_from_command_line

os.environ["DJANGO_SETTINGS_MODULE"] = "cooprules.settings"
django.setup()

from games.live import pulse  # noqa: E402


def count(*signalled):
    kinds = [type(each).__name__ for each in gc.get_objects()]
    os.write(1, f"sockets {kinds.count('Socket')}, rooms {kinds.count('LiveRoom')}\n".encode())


pulse.KEEP_SECONDS, pulse.CHECK_SECONDS = 0, 0.1
gc.disable()
gc.freeze = lambda: None  # Frozen objects would not be counted.
signal.signal(signal.SIGUSR1, count)
execute_from_command_line()
