import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.db.backends.signals import connection_created
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cooprules.settings")
django.setup(set_prefix=False)

from cooprules import database, health, pages  # noqa: E402
from games.live import routing  # noqa: E402

connection_created.connect(database.limit_waiting)

http = [*routing.http, *health.routes, routing.otherwise(pages.application())]
application: Any = ProtocolTypeRouter(
    {"http": URLRouter(http), "websocket": URLRouter(routing.sockets)}
)
if settings.PROXIES:
    application = ProxyHeadersMiddleware(application, settings.PROXIES)
