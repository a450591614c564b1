import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cooprules.settings")
django.setup(set_prefix=False)

from cooprules import pages  # noqa: E402
from games.live import routing  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": URLRouter([*routing.http, routing.otherwise(pages.application())]),
        "websocket": URLRouter(routing.sockets),
    }
)
