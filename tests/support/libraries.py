"""Imported once by the process that others are forked from. Nothing here reads the settings."""

import gc
import os
from importlib import import_module

LIBRARIES = """
    a2wsgi channels_redis.pubsub csp.middleware environ httptools markdown_it msgspec nh3 psutil
    segno servestatic tqdm uvicorn uvicorn.protocols.http.httptools_impl uvloop
    uvicorn.protocols.websockets.websockets_sansio_impl django_stubs_ext django.contrib.admin
    django.contrib.sitemaps django.core.handlers.wsgi django.core.mail django.core.serializers.json
    django.core.management.commands.migrate django.db.backends.postgresql.base
    django.db.backends.sqlite3.base django.template.defaulttags django.views.generic
"""

os.environ.pop("DJANGO_SETTINGS_MODULE", None)  # So that reading them would be an error.
for name in LIBRARIES.split():
    import_module(name)
gc.freeze()
