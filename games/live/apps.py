from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LiveConfig(AppConfig):
    name = "games.live"
    verbose_name = _("Rooms")

    def ready(self) -> None:
        from games.live import receivers, schemas  # noqa: F401
