from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.core.management import BaseCommand, call_command


class Command(BaseCommand):
    help = "Migrate, load the starter content and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1)

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        uvicorn.run(
            "cooprules.asgi:application",
            host=host,
            port=port,
            workers=workers,
            ws="websockets-sansio",
            ws_per_message_deflate=False,
            ws_max_size=1024 * 1024,
            lifespan="off",
            access_log=False,
            log_config=None,
            proxy_headers=False,
            timeout_graceful_shutdown=3,
        )
