"""The `cooprules` command, which is also `manage.py`."""

import atexit
import gc
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError


def main() -> None:
    # Starting up makes many lasting objects and little garbage: look seldom, and not at exit.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cooprules.settings")
    try:
        # Django would swallow a fault in the settings and report "unknown command".
        import_module(module)
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as fault:
        sys.exit(f"Cooprules cannot start. {fault}")
    except (OperationalError, ProgrammingError) as fault:
        if "--traceback" in sys.argv:
            raise
        reason = str(fault).partition("\n")[0]
        sys.exit(
            f"The database failed ({reason}). Check DATABASE_URL and COOPRULES_DATA_DIR. "
            "On a new or upgraded site, run `migrate` first. --traceback shows more."
        )
