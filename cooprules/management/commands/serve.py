import logging
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from uvicorn.supervisors import Multiprocess

from cooprules import assets
from cooprules.serving import listening, preflight, stopping
from cooprules.serving.welcome import welcome

MOST_WORKERS = 64
logger = logging.getLogger("cooprules.serve")


def configuration(workers: int) -> uvicorn.Config:
    return uvicorn.Config(
        "cooprules.asgi:application",
        workers=workers,
        http="cooprules.serving.stopping:Http",
        ws="cooprules.serving.sockets:Socket",
        lifespan="off",
        access_log=settings.LOG_REQUESTS,
        log_config=None,
        proxy_headers=False,  # The application reads them, so that daphne is covered too.
        server_header=False,
        timeout_graceful_shutdown=3,
        callback_notify=stopping.stop_if_orphaned,
        timeout_notify=0,  # Once a second.
        timeout_worker_healthcheck=30,  # A worker that is starting on a busy machine is not hung.
    )


class Command(BaseCommand):
    help = "Migrate, load the starter content and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--host", default="127.0.0.1", help="The address to listen on.")
        where.add_argument(
            "--lan",
            action="store_const",
            dest="host",
            const=listening.EVERYWHERE,
            help="Let phones on this network in, and print a QR code for them.",
        )
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="More than 1 needs REDIS_URL.")
        parser.add_argument(
            "--new-key",
            action="store_true",
            help="Accept a changed or lost secret key. Players stay signed in.",
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 1 to 65535, or 0 for any free port.")
        if not 1 <= workers <= MOST_WORKERS:
            raise CommandError(f"--workers must be from 1 to {MOST_WORKERS}.")
        with listening.explaining(host, port):
            listener = listening.bind(host, port)
        with listener, suppress(KeyboardInterrupt):
            host, port = listener.getsockname()[:2]
            preflight.check_layout(host, workers)
            call_command("migrate", verbosity=0, interactive=False)
            preflight.check_key(options["new_key"])
            # On SQLite it stays open, which is how `move_from_sqlite` sees a running server.
            if connection.vendor != "sqlite":
                connection.close()
            self.serve(listener, configuration(workers))

    def serve(self, listener: socket.socket, config: uvicorn.Config) -> None:
        host, port = listener.getsockname()[:2]
        listening.allow_many_sockets()
        assets.collected()
        if config.workers == 1:
            config.load()
        with listening.explaining(host, port):
            listener.listen(config.backlog)
        # A QR code's blocks are missing from some consoles' encodings.
        encoding = sys.stdout.encoding
        self.stdout.write(welcome(host, port).encode(encoding, "replace").decode(encoding))
        self.stdout.flush()
        redis = "with" if settings.REDIS_URL else "without"
        logger.info(
            "Serving on %s %s Redis, workers: %d", connection.display_name, redis, config.workers
        )
        if config.workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, [listener]).run()
