import os

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cooprules.settings")
django.setup(set_prefix=False)

from cooprules import pages  # noqa: E402

application = ProtocolTypeRouter({"http": pages.application()})
